//! How many of some literals hold.

use super::count::Count;
use crate::constraint::{Post, into_constraint};
use crate::{Lit, Model, ModelError};
use smallvec::SmallVec;

/// A list of counts may be this much longer than there are counts to reach. It stops an endless range.
const MOST_SPARE_COUNTS: usize = 1 << 16;

/// The number of literals that hold is among the allowed counts. A literal listed twice counts twice.
#[derive(Clone, Debug)]
pub struct Cardinality {
    literals: SmallVec<[Lit; 4]>,
    /// For each count from 0 to the number of literals, whether it is allowed.
    allowed: SmallVec<[bool; 16]>,
    has_too_many_counts: bool,
}

impl Cardinality {
    /// The number of `literals` that hold is one of `allowed_counts`, which must be a finite list.
    pub fn new(literals: impl IntoIterator<Item = Lit>, allowed_counts: impl IntoIterator<Item = usize>) -> Self {
        let literals: SmallVec<[Lit; 4]> = literals.into_iter().collect();
        let mut allowed = smallvec::smallvec![false; literals.len() + 1];
        let mut counts = allowed_counts.into_iter().fuse();
        for count in counts.by_ref().take(literals.len() + MOST_SPARE_COUNTS) {
            if let Some(is_allowed) = allowed.get_mut(count) {
                *is_allowed = true;
            }
        }
        Self { literals, allowed, has_too_many_counts: counts.next().is_some() }
    }

    /// Drops the literals that are decided.
    fn simplify(&mut self, model: &mut Model) {
        if self.has_too_many_counts {
            model.reject(ModelError::TooLarge("a cardinality lists far more counts than it has literals"));
        }
        let mut sure = 0;
        self.literals.retain(|&mut lit| {
            let truth = model.truth_of(lit);
            sure += usize::from(truth == Some(true));
            truth.is_none()
        });
        self.allowed.drain(..sure);
        self.allowed.truncate(self.literals.len() + 1);
    }

    /// The literals of the clause that says the same, if one does.
    fn as_clause(&self) -> Option<impl Iterator<Item = Lit>> {
        let mut forbidden = (0..self.allowed.len()).filter(|&count| !self.allowed[count]);
        let is_negated = match (forbidden.next()?, forbidden.next()) {
            (0, None) => false,
            (count, None) if count == self.literals.len() => true,
            _ => return None,
        };
        Some(self.literals.iter().map(move |&lit| if is_negated { !lit } else { lit }))
    }

    /// The allowed counts as a bit set, as far as one goes.
    fn counts(&self) -> u64 {
        self.allowed.iter().take(64).rev().fold(0, |counts, &is_allowed| counts << 1 | u64::from(is_allowed))
    }

    fn post_simplified(&self, model: &mut Model, condition: Lit) {
        if condition == Lit::FALSE || !self.allowed.contains(&false) {
            return;
        }
        if !self.allowed.contains(&true) {
            return model.post_clause([!condition]);
        }
        if let Some(literals) = self.as_clause() {
            return model.post_clause(literals.chain([!condition]));
        }
        if model.post_short_count(&self.literals, self.counts(), condition) {
            return;
        }
        let literals = self.literals.iter().filter_map(|lit| lit.as_literal());
        let counts = (0..self.allowed.len()).filter(|&count| self.allowed[count]);
        if condition == Lit::TRUE {
            let most = counts.clone().max().unwrap_or(0);
            model.spans.note_at_most(most, self.literals.iter().map(|&lit| lit.as_literal().unwrap_or_default()));
        }
        let filter = Count::new(literals.clone().map(|literal| literal.values), counts);
        model.post_filter_if(condition, literals.map(|literal| literal.word).collect(), Box::new(filter));
    }
}

impl Model {
    /// Like posting a [`Cardinality`] whose counts are a bit set, with nothing to build. Posts nothing and returns false
    /// unless the literals are few, and on yes-or-no words.
    #[doc(hidden)]
    pub fn post_short_count(&mut self, literals: &[Lit], counts: u64, condition: Lit) -> bool {
        if condition != Lit::TRUE {
            return self.try_post_count(literals, condition, [u64::MAX, counts]);
        }
        // A counter would take a literal that counts twice for two, and so deduce less.
        if let [ref others @ .., twice, again] = *literals
            && twice == again
            && literals.len() < 64
        {
            return self.try_post_count(others, twice, [counts, counts >> 2]);
        }
        let is_posted = self.try_post_count(literals, Lit::TRUE, [counts; 2]);
        if is_posted && counts != 0 {
            let literals = literals.iter().filter_map(|lit| lit.as_literal());
            self.spans.note_at_most(counts.ilog2() as usize, literals);
        }
        is_posted
    }
}

into_constraint!(Cardinality);

impl Post for Cardinality {
    fn post_if(mut self: Box<Self>, model: &mut Model, condition: Lit) {
        self.simplify(model);
        self.post_simplified(model, condition);
    }

    fn reify(mut self: Box<Self>, model: &mut Model) -> Lit {
        self.simplify(model);
        if self.allowed.iter().all(|&is_allowed| is_allowed == self.allowed[0]) {
            return self.allowed[0].into();
        }
        let flag = model.flag();
        if !model.try_post_count(&self.literals, flag, [!self.counts(), self.counts()]) {
            self.post_simplified(model, flag);
            self.allowed.iter_mut().for_each(|is_allowed| *is_allowed = !*is_allowed);
            self.post_simplified(model, !flag);
        }
        flag
    }
}
