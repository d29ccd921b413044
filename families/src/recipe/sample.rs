//! The random numbers that a genre prints a puzzle from.

use crate::{Cell, Grid, GridBuilder, Lattice, Value};
use gridpuzzle_model::Lit;

/// A puzzle that has a solution, or the cells that stand in the way of one.
pub type Printed = Result<GridBuilder, Vec<Cell>>;

/// Random numbers, and perhaps a random answer. The same sample must give the same puzzle, and one that differs in a
/// few cells should give a puzzle that differs only near them.
#[derive(Clone, Copy, Debug)]
pub struct Sample<'a> {
    /// The empty puzzle.
    pub blank: &'a Grid,
    /// Its cells, with the layer of the random answer.
    pub lattice: &'a Lattice,
    /// A value for each key of the lattice, if the recipe asks for them.
    pub answer: &'a [Value],
    /// A random number for each cell.
    pub rolls: &'a [u32],
    /// For each cell, the first of those that the symmetry maps it to.
    pub leaders: &'a [usize],
    /// The rows of a random Latin square that covers the grid, if the recipe asks for one.
    pub latin_square: &'a [Vec<Value>],
}

impl Sample<'_> {
    pub(crate) fn builder(&self) -> GridBuilder {
        self.blank.to_builder()
    }

    /// Whether a literal of the lattice holds in the answer.
    pub(crate) fn holds(&self, literal: Lit) -> bool {
        literal.holds(&|variable| self.answer[variable.index()].into())
    }

    pub(crate) fn is_shaded(&self, cell: Cell) -> bool {
        self.answer[self.lattice.node(cell)] == 1
    }

    pub(crate) fn is_on_loop(&self, cell: Cell) -> bool {
        self.lattice.links_at(cell).any(|link| self.holds(link))
    }

    /// One of a cell's many random numbers. Each `purpose` has its own.
    pub(crate) fn roll(&self, cell: Cell, purpose: usize) -> usize {
        mixed(self.rolls[self.lattice.node(cell)], purpose)
    }

    /// A random number that the cell shares with its images under the symmetry.
    pub(crate) fn symmetric_roll(&self, cell: Cell) -> usize {
        mixed(self.rolls[self.leaders[self.lattice.node(cell)]], 0)
    }

    /// One of some choices, by a cell's roll.
    pub(crate) fn pick<T: Copy>(&self, cell: Cell, purpose: usize, choices: &[T]) -> Option<T> {
        choices.get(self.roll(cell, purpose).checked_rem(choices.len())?).copied()
    }

    /// Every cell, in a random order.
    pub(crate) fn shuffled_cells(&self) -> Vec<Cell> {
        let mut cells: Vec<(u32, Cell)> = self.rolls.iter().copied().zip(self.lattice.cells()).collect();
        cells.sort_unstable_by_key(|&(roll, _)| roll);
        cells.into_iter().map(|(_, cell)| cell).collect()
    }

    /// A number that no other cell of the row or the column has.
    pub(crate) fn distinct_number(&self, cell: Cell) -> Value {
        self.latin_square[usize::from(cell.row)][usize::from(cell.column)]
    }

    /// Prints a clue in each cell that has one.
    pub(crate) fn givens(&self, clue: impl Fn(Cell) -> Option<Value>) -> GridBuilder {
        let clues = self.lattice.cells().filter_map(|cell| Some((cell, clue(cell)?)));
        clues.fold(self.builder(), |builder, (cell, value)| builder.given(cell, value))
    }
}

/// The finaliser of SplitMix64, cut to 31 bits so that every platform agrees.
fn mixed(roll: u32, purpose: usize) -> usize {
    let mut bits = (u64::from(roll) << 32 | purpose as u64).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    (bits >> 33) as usize
}
