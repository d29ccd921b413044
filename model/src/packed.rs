//! Clauses and short counts, end to end. They are most of a pencil puzzle, and keeping each as a statement would be a
//! good part of the time that it takes to solve.

use crate::{Lit, Primitive};

/// A set of counts is one bit set.
const LONGEST_COUNT: usize = 63;

/// What is said of some literals, if the condition holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tally {
    pub condition: Lit,
    /// Bit `n` is set if `n` of the literals may hold. `None` for a clause.
    pub counts: Option<u64>,
    len: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Packed {
    tallies: Vec<Tally>,
    literals: Vec<Lit>,
}

/// The allowed counts of so many literals as a bit set, which is whole only for a short count.
#[inline]
pub(crate) fn count_bits(allowed: &[usize], literals: usize) -> u64 {
    let most = literals.min(LONGEST_COUNT);
    allowed.iter().filter(|&&count| count <= most).fold(0, |counts, count| counts | 1 << count)
}

impl Packed {
    pub fn reserve(&mut self, statements: usize) {
        self.tallies.reserve(statements);
        self.literals.reserve(3 * statements);
    }

    /// False if it is not of a kind that is packed.
    #[inline]
    pub fn push(&mut self, primitive: &Primitive) -> bool {
        let (condition, part) = match primitive {
            Primitive::If(condition, part) => (*condition, &**part),
            whole => (Lit::TRUE, whole),
        };
        let (literals, counts) = match part {
            Primitive::Clause(literals) => (literals, None),
            Primitive::Count { literals, allowed } if literals.len() <= LONGEST_COUNT => {
                (literals, Some(count_bits(allowed, literals.len())))
            }
            _ => return false,
        };
        self.tallies.push(Tally { condition, counts, len: literals.len() });
        self.literals.extend_from_slice(literals);
        true
    }

    #[inline]
    pub fn push_clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        let len = self.extend(literals);
        self.tallies.push(Tally { condition: Lit::TRUE, counts: None, len });
    }

    /// Gives the literals back if there are too many.
    #[inline]
    pub fn push_count(
        &mut self,
        condition: Lit,
        literals: impl IntoIterator<Item = Lit>,
        allowed: &[usize],
    ) -> Result<(), Vec<Lit>> {
        let len = self.extend(literals);
        if len > LONGEST_COUNT {
            return Err(self.literals.split_off(self.literals.len() - len));
        }
        self.tallies.push(Tally { condition, counts: Some(count_bits(allowed, len)), len });
        Ok(())
    }

    #[inline]
    fn extend(&mut self, literals: impl IntoIterator<Item = Lit>) -> usize {
        let before = self.literals.len();
        literals.into_iter().for_each(|literal| self.literals.push(literal));
        self.literals.len() - before
    }

    pub fn iter(&self) -> impl Iterator<Item = (Tally, &[Lit])> {
        let mut rest = &self.literals[..];
        self.tallies.iter().map(move |&tally| {
            let (literals, later) = rest.split_at(tally.len);
            rest = later;
            (tally, literals)
        })
    }
}
