//! How many values of a line exceed all before them, as in Skyscrapers.

use crate::bits::Mask;
use crate::filter::{Filter, restrict};
use crate::{Model, Rule, Value, Var};

/// So many of the values are greater than all that come before them.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Skyline {
    line: Vec<Var>,
    count: usize,
}

impl Skyline {
    /// The rule over a line, which is seen from its first variable.
    pub fn new(line: impl IntoIterator<Item = Var>, count: usize) -> Self {
        Self { line: line.into_iter().collect(), count }
    }
}

impl Rule for Skyline {
    fn scope(&self) -> &[Var] {
        &self.line
    }

    fn holds(&self, values: &[Value]) -> bool {
        let is_seen = |&at: &usize| values[..at].iter().all(|&before| before < values[at]);
        (0..values.len()).filter(is_seen).count() == self.count
    }

    fn into_filter(self: Box<Self>, model: &Model) -> Box<dyn Filter> {
        let are_distinct = model.must_all_differ(&self.line);
        // Values that differ need room below their highest.
        let without_lowest = |&left: &Mask| Some(if are_distinct { left & left.wrapping_sub(1) } else { left });
        let peaks = std::iter::successors(Some(model.union(&self.line)), without_lowest);
        let count = self.count.min(self.line.len() + 1);
        Box::new(Peaks { count, are_distinct, possible: peaks.take(self.line.len()).collect() })
    }
}

/// An automaton whose state is the number seen and the highest so far, the *peak*. The peaks of a state are one mask.
struct Peaks {
    count: usize,
    are_distinct: bool,
    /// For each place, what the peak can be there.
    possible: Vec<Mask>,
}

/// The bits above the lowest of a mask, and those below its highest. There are none for an empty one.
#[inline(always)]
fn above(mask: Mask) -> Mask {
    (mask | mask.wrapping_neg()) << 1
}

#[inline(always)]
fn below(mask: Mask) -> Mask {
    (Mask::MAX >> 1).unbounded_shr(mask.leading_zeros())
}

impl Peaks {
    /// The peaks that can hide one of the values.
    #[inline(always)]
    fn hiding(&self, values: Mask) -> Mask {
        above(values) | if self.are_distinct { 0 } else { values }
    }
}

impl Filter for Peaks {
    fn narrow(&self, domains: &mut [Mask], scratch: &mut [Mask]) -> Option<Mask> {
        let count = self.count;
        if domains.is_empty() || count == 0 {
            return (domains.is_empty() && count == 0).then_some(0);
        }
        // A row for each place, in which entry `n` has the peaks with `n + 1` seen.
        let (peaks, alive) = scratch[..self.scratch_len()].split_at_mut(count * domains.len());
        peaks[..count].fill(0);
        peaks[0] = domains[0];
        for (place, &domain) in domains.iter().enumerate().skip(1) {
            let (before, here) = peaks[(place - 1) * count..].split_at_mut(count);
            let mut rising = 0;
            for (here, &before) in here.iter_mut().zip(&*before) {
                *here = (before & self.hiding(domain) | rising) & self.possible[place];
                rising = domain & above(before);
            }
        }
        alive.fill(0);
        alive[count - 1] = peaks[peaks.len() - 1];
        for (domain, before) in domains[1..].iter_mut().zip(peaks.chunks(count)).rev() {
            let mut kept = 0;
            for seen in 0..count {
                let staying = before[seen] & alive[seen] & self.hiding(*domain);
                let rising = alive.get(seen + 1).map_or(0, |&higher| higher & *domain & above(before[seen]));
                kept |= rising | below(staying) | if self.are_distinct { 0 } else { staying };
                alive[seen] = staying | before[seen] & below(rising);
            }
            restrict(domain, kept)?;
        }
        restrict(&mut domains[0], alive[0])?;
        Some(0)
    }

    fn scratch_len(&self) -> usize {
        self.count * (self.possible.len() + 1)
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
