//! A clue's own deductions, outside any search.

use super::Board;
use crate::{Cell, Family, Grid, Value, ValueSet};
use gridpuzzle_engine::Deducer;

/// The engine's propagation for one clue, or for one piece of a large clue.
pub struct Narrower {
    clue: usize,
    cells: Vec<Cell>,
    deducer: Deducer,
    lowest: Value,
}

impl std::fmt::Debug for Narrower {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Narrower").field("clue", &self.clue).field("cells", &self.cells).finish_non_exhaustive()
    }
}

impl Narrower {
    /// The index of the clue.
    pub fn clue(&self) -> usize {
        self.clue
    }

    /// The cells that it reads. One may occur twice.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Narrows the candidates of [`Self::cells`]. False if the clue cannot hold.
    /// It relies on the cells of each house and distinct group being different.
    pub fn narrow(&self, candidates: &mut [ValueSet]) -> bool {
        let mut masks: smallvec::SmallVec<[u64; 16]> =
            candidates.iter().map(|set| (set.bits() >> self.lowest) as u64).collect();
        let possible = self.deducer.narrow(&mut masks);
        for (set, mask) in candidates.iter_mut().zip(masks).filter(|_| possible) {
            *set = ValueSet::from_bits(u128::from(mask) << self.lowest);
        }
        possible
    }
}

impl Grid {
    /// What the clues can deduce one at a time, beyond their [distinct groups](Self::distinct_groups).
    #[doc(hidden)]
    pub fn narrowers(&self) -> Vec<Narrower> {
        if self.clues().is_empty() || self.family() == Family::Slitherlink {
            return Vec::new();
        }
        let (board, mut model) = Board::of_digits(self, |_| None);
        let groups = self.clues().iter().flat_map(|clue| self.distinct_groups(clue));
        for group in self.family_houses().into_iter().map(|house| house.cells).chain(groups) {
            board.add_distinct(&group, &mut model);
        }
        let (all_cells, lowest) = (self.cells().collect::<Vec<_>>(), self.digits().min().unwrap_or(1).min(1));
        let mut narrowers = Vec::new();
        for (index, clue) in self.clues().iter().enumerate() {
            board.rules(clue, &mut |rule| {
                let cells = rule.scope().iter().map(|variable| all_cells[variable.index()]).collect();
                narrowers.push(Narrower { clue: index, cells, deducer: Deducer::new(rule, &model), lowest });
            });
        }
        narrowers
    }
}
