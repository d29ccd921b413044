//! How a family's puzzles are generated, as data that the generator follows.

use crate::{Cell, GridBuilder, Lattice, Value};
use gridpuzzle_model::Spec;
use std::ops::RangeInclusive;

/// How to make a family's puzzles from nothing.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// The way to go about it.
    pub method: Method,
    /// The side of a puzzle whose size was not asked for.
    pub usual_side: usize,
    /// The sides that can be asked for.
    pub sides: RangeInclusive<usize>,
    /// Whether setters usually give its clues a half turn's symmetry.
    pub symmetric: bool,
}

impl Recipe {
    /// With no symmetry.
    pub(crate) const fn new(method: Method, usual_side: usize, sides: RangeInclusive<usize>) -> Option<Self> {
        Some(Self { method, usual_side, sides, symmetric: false })
    }

    /// With a half turn's symmetry.
    pub(crate) const fn symmetric(method: Method, usual_side: usize, sides: RangeInclusive<usize>) -> Option<Self> {
        Some(Self { method, usual_side, sides, symmetric: true })
    }
}

/// A way to make puzzles. The first two work from the description, and are for new genres. The rest have quick
/// deductions of their own.
#[derive(Clone, Copy, Debug)]
pub enum Method {
    /// Adds as many [lone clues](crate::Genre::clue) as go together, then takes away those that are spare.
    LoneClues,
    /// For clues that act together: prints them from a random shading, and rolls again wherever that is ambiguous.
    FromShading(FromShading),
    /// Givens from a full square.
    Givens,
    /// Inequality signs, and a few givens.
    Signs,
    /// The counts of towers round the outside, and a few givens.
    Views,
    /// Cages whose digits differ, with their sums.
    SumCages,
    /// Cages with any of the four operations.
    ArithmeticCages,
    /// Blocks, and the sums of the runs between them.
    Runs,
    /// Givens along a path.
    Path,
    /// Counts of the sides of a cell that lie on one loop.
    SideCounts,
}

/// What [`Method::FromShading`] needs to know of a genre.
#[derive(Clone, Copy, Debug)]
pub struct FromShading {
    /// States the rules that a shading obeys whatever is printed.
    pub rules: fn(&Lattice, &mut Spec),
    /// Of a hundred cells, how many are shaded if the rules allow it.
    pub percent: u32,
    /// Prints clues that have the sample as a solution. A change in one place should change little elsewhere.
    pub print: fn(&Sample, GridBuilder) -> GridBuilder,
}

/// A random shading, and random numbers for the choices that printing its clues needs.
#[derive(Clone, Copy, Debug)]
pub struct Sample<'a> {
    /// The cells.
    pub lattice: &'a Lattice,
    /// 1 for each cell that is shaded, in reading order.
    pub shading: &'a [Value],
    /// A random number for each cell.
    pub rolls: &'a [u32],
    /// The rows of a random Latin square that covers the grid.
    pub latin_square: &'a [Vec<Value>],
}

impl Sample<'_> {
    pub(crate) fn is_shaded(&self, cell: Cell) -> bool {
        self.shading[self.lattice.node(cell)] == 1
    }

    pub(crate) fn roll(&self, cell: Cell) -> u32 {
        self.rolls[self.lattice.node(cell)]
    }

    /// A number that no other cell of the row or the column has.
    pub(crate) fn distinct_number(&self, cell: Cell) -> Value {
        self.latin_square[usize::from(cell.row)][usize::from(cell.column)]
    }

    /// The connected groups of unshaded cells.
    pub(crate) fn unshaded_regions(&self) -> Vec<Vec<Cell>> {
        let mut is_done: Vec<bool> = self.lattice.cells().map(|cell| self.is_shaded(cell)).collect();
        let mut is_new = |cell: &Cell| !std::mem::replace(&mut is_done[self.lattice.node(*cell)], true);
        let mut regions = Vec::new();
        for start in self.lattice.cells() {
            let mut region = Vec::from_iter(Some(start).filter(&mut is_new));
            let mut next = 0;
            while let Some(&cell) = region.get(next) {
                region.extend(self.lattice.neighbours(cell).filter(&mut is_new));
                next += 1;
            }
            regions.extend(Some(region).filter(|region| !region.is_empty()));
        }
        regions
    }
}
