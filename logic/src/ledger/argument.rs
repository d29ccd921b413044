//! Some bounds, each times a whole number, added up. What they leave to spare limits every part of the sum.

use super::bounds::{Bound, Measure, Source};
use crate::model::Model;
use crate::search::{Read, View};
use crate::snapshot::{Mark, Snapshot, Var, bits};
use std::collections::BTreeMap;

/// A person takes no bound more often than this.
const LARGEST_MULTIPLE: i64 = 4;

pub(super) struct Argument {
    pub measure: Measure,
    pub bounds: Vec<(Bound, i64)>,
    /// The weights of the cells that do not cancel.
    pub rest: Vec<(Var, i64)>,
    /// By how much the most that those can add exceeds the least that the bounds ask for.
    pub spare: i64,
}

/// The terms of some bounds, added up, without the cells that cancel.
pub(super) fn added<'a>(bounds: impl Iterator<Item = &'a (Bound, i64)>) -> (Vec<(Var, i64)>, i64) {
    let mut weights: BTreeMap<Var, i64> = BTreeMap::new();
    let mut least = 0;
    for (bound, times) in bounds {
        bound.terms.iter().for_each(|&(var, weight)| *weights.entry(var).or_default() += times * weight);
        least += times * bound.least;
    }
    (weights.into_iter().filter(|&(_, weight)| weight != 0).collect(), least)
}

impl Argument {
    /// `None` unless the multipliers are in the ratio of small whole numbers.
    pub fn new(board: &Snapshot, measure: &Measure, multipliers: &[(&Bound, f64)]) -> Option<Self> {
        let smallest = multipliers.iter().map(|&(_, multiplier)| multiplier).reduce(f64::min)?;
        let scaled = |scale: f64| -> Option<Vec<(Bound, i64)>> {
            let whole = |&(bound, multiplier): &(&Bound, f64)| {
                let times = multiplier / smallest * scale;
                let fits = (times - times.round()).abs() < 0.02 && times.round() as i64 <= LARGEST_MULTIPLE;
                fits.then(|| (bound.clone(), times.round() as i64))
            };
            multipliers.iter().map(whole).collect()
        };
        let mut bounds = [1.0, 2.0, 3.0].into_iter().find_map(scaled)?;
        bounds.sort_by_key(|(bound, _)| bound.source);
        let (rest, least) = added(bounds.iter());
        let most: i64 = rest.iter().map(|&(var, weight)| most_of(board, measure, var, weight)).sum();
        Some(Self { measure: measure.clone(), bounds, rest, spare: most - least })
    }

    /// The candidates that would use up more than there is to spare.
    pub fn removals(&self, view: &View) -> Vec<Mark> {
        let (board, measure) = (view.board, &self.measure);
        let mut removed = Vec::new();
        for &(var, weight) in &self.rest {
            let most = most_of(board, measure, var, weight);
            removed.extend(board.marks(var).filter(|mark| most - weight * measure.of(mark.bit) > self.spare));
        }
        for (bound, times) in self.bounds.iter().filter(|(bound, _)| !bound.is_exact) {
            let ceiling = bound.least + self.spare / times;
            match bound.source {
                Source::Differing(_) => self.limit_differing(view, bound, ceiling, &mut removed),
                Source::Clue(id) => self.limit_clue(view.model, board, id, bound, ceiling, &mut removed),
                Source::House(_) | Source::Equation(_) => {}
            }
        }
        removed
    }

    /// The digits that must be gone from the cells which are left over, and from those that differ.
    pub fn digits_read(&self, view: &View) -> Vec<Read> {
        let (open, board) = (&view.model.open, view.board);
        let beyond = |&(var, weight): &(Var, i64)| {
            let most = most_of(board, &self.measure, var, weight);
            let larger = bits(open.mask(var)).filter(|&bit| weight * self.measure.of(bit) > most);
            Read::Digits(var, larger.fold(0, |digits, bit| digits | 1 << bit))
        };
        let mut reads: Vec<Read> = self.rest.iter().map(beyond).collect();
        for (bound, times) in self.bounds.iter().filter(|(bound, _)| matches!(bound.source, Source::Differing(_))) {
            let mut removed = Vec::new();
            if self.spare >= 0 {
                self.limit_differing(view, bound, bound.least + self.spare / times, &mut removed);
            }
            let mut masks: Vec<u64> = bound.terms.iter().map(|&(var, _)| board.mask(var)).collect();
            for (place, &(var, sign)) in bound.terms.iter().enumerate() {
                for bit in bits(open.mask(var) & !masks[place]).filter(|_| removed.is_empty()) {
                    masks[place] |= 1 << bit;
                    if self.measure.least(&masks, sign) != Some(bound.least) {
                        masks[place] &= !(1 << bit);
                    }
                }
                reads.push(Read::Digits(var, !masks[place]));
            }
        }
        reads
    }

    fn limit_differing(&self, view: &View, bound: &Bound, ceiling: i64, removed: &mut Vec<Mark>) {
        let cells: Vec<Var> = bound.terms.iter().map(|&(var, _)| var).collect();
        let masks: Vec<u64> = cells.iter().map(|&var| view.board.mask(var)).collect();
        let fits = |masks: &[u64]| self.measure.least(masks, bound.terms[0].1).is_some_and(|least| least <= ceiling);
        for (place, &var) in cells.iter().enumerate() {
            let mut trial = masks.clone();
            removed.extend(view.board.marks(var).filter(|mark| {
                trial[place] = 1 << mark.bit;
                !fits(&trial)
            }));
        }
        let digits = masks.iter().fold(0, |digits, mask| digits | mask);
        let is_needed = |&bit: &usize| !fits(&masks.iter().map(|mask| mask & !(1 << bit)).collect::<Vec<_>>());
        let open: Vec<Var> = cells.into_iter().filter(|&var| !view.board.is_placed(var)).collect();
        removed.extend(view.locked_out(&open, bits(digits).filter(is_needed).fold(0, |needed, bit| needed | 1 << bit)));
    }

    fn limit_clue(
        &self,
        model: &Model,
        board: &Snapshot,
        id: usize,
        bound: &Bound,
        ceiling: i64,
        removed: &mut Vec<Mark>,
    ) {
        if let Some((fillings, mut rows)) = model.wholes[id].fillings(board) {
            rows.retain(|row| bound.total(&self.measure, fillings, row) <= ceiling);
            fillings.unused(&rows, board, removed);
        }
    }
}

pub(super) fn most_of(board: &Snapshot, measure: &Measure, var: Var, weight: i64) -> i64 {
    let (low, high) = measure.range(board.mask(var));
    (weight * low).max(weight * high)
}
