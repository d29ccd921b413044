//! Fog of war, which hides a puzzle's clues until correct digits clear it. It changes no verdict.

mod revealed;

use crate::{Cell, Grid};
use std::collections::BTreeSet;

/// Where a puzzle's fog is clear at the start, and what clears the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Fog {
    /// The cells that are clear from the start.
    pub lit: BTreeSet<Cell>,
    /// With none, each correct digit clears its own cell and the eight round it. With some, only they clear fog.
    pub triggers: Vec<FogTrigger>,
}

/// Fog that lifts once some cells are all correct.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FogTrigger {
    /// The cells that must be correct.
    pub cells: Vec<Cell>,
    /// The cells that they clear.
    pub clears: Vec<Cell>,
}

impl Fog {
    /// Fog over all but these cells.
    pub fn new(lit: impl IntoIterator<Item = Cell>) -> Self {
        Self { lit: lit.into_iter().collect(), triggers: Vec::new() }
    }

    /// Adds a trigger.
    #[must_use]
    pub fn trigger(mut self, cells: impl IntoIterator<Item = Cell>, clears: impl IntoIterator<Item = Cell>) -> Self {
        self.triggers.push(FogTrigger { cells: cells.into_iter().collect(), clears: clears.into_iter().collect() });
        self
    }
}

impl Grid {
    /// The fog of war, if the puzzle has any.
    pub fn fog(&self) -> Option<&Fog> {
        self.fog.as_deref()
    }

    /// The same puzzle under this fog, or under none. Cells that it lacks are never lit, cleared or correct.
    #[must_use]
    pub fn with_fog(mut self, fog: Option<Fog>) -> Self {
        self.fog = fog.map(|mut fog| {
            fog.lit.retain(|&cell| self.contains(cell));
            fog.triggers.iter_mut().for_each(|trigger| trigger.clears.retain(|&cell| self.contains(cell)));
            Box::new(fog)
        });
        self
    }

    /// The cells that fog still covers once a player has entered the right digits in `correct`, in reading order.
    pub fn cells_under_fog(&self, correct: &[Cell]) -> Vec<Cell> {
        let Some(fog) = self.fog() else { return Vec::new() };
        let correct: BTreeSet<Cell> = correct.iter().copied().filter(|&cell| self.contains(cell)).collect();
        let mut clear = fog.lit.clone();
        if fog.triggers.is_empty() {
            clear.extend(correct.iter().flat_map(|cell| (0..9).filter_map(|at| cell.offset(at / 3 - 1, at % 3 - 1))));
        }
        for trigger in fog.triggers.iter().filter(|trigger| trigger.cells.iter().all(|cell| correct.contains(cell))) {
            clear.extend(&trigger.clears);
        }
        self.cells().filter(|cell| !clear.contains(cell)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Family;

    #[test]
    fn digits_clear_their_neighbours_unless_there_are_triggers() {
        let plain = Grid::builder(Family::Sudoku, 4, 4).build().unwrap();
        let [first, second, last] = [Cell::new(0, 0), Cell::new(0, 1), Cell::new(3, 3)];
        assert_eq!(plain.cells_under_fog(&[]), []);

        let usual = plain.clone().with_fog(Some(Fog::new([last, Cell::new(9, 9)])));
        assert_eq!(usual.fog(), Some(&Fog::new([last])));
        assert_eq!([&[][..], &[first], &[second]].map(|correct| usual.cells_under_fog(correct).len()), [15, 11, 9]);
        assert_eq!(usual.format_puzzle().matches('░').count(), 15);

        let staged = plain.with_fog(Some(Fog::new([]).trigger([first, second], [last])));
        assert_eq!(staged.cells_under_fog(&[first]).len(), 16);
        assert_eq!(staged.cells_under_fog(&[first, second]), Vec::from_iter(staged.cells().take(15)));
    }
}
