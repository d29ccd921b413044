//! How a family's puzzles are generated, as data that the generator follows.

mod regions;
mod sample;

pub(crate) use regions::{groups, rooms};
pub use sample::{Printed, Sample};

use crate::{Grid, Lattice};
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
    /// Prints a puzzle from random numbers, and rolls again wherever it is ambiguous.
    Sampled(Sampled),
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

/// What [`Method::Sampled`] needs to know of a genre.
#[derive(Clone, Copy, Debug)]
pub struct Sampled {
    /// Prints a puzzle that has a solution.
    pub print: fn(&Sample) -> Printed,
    /// What is then done with it.
    pub finish: Finish,
    /// The random answer that it is printed from, if it needs one.
    pub answer: Option<RandomAnswer>,
    /// Whether it needs a random Latin square, whose side is at most 31.
    pub needs_latin_square: bool,
}

impl Sampled {
    pub(crate) const fn new(print: fn(&Sample) -> Printed, finish: Finish) -> Self {
        Self { print, finish, answer: None, needs_latin_square: false }
    }

    /// From a shading, in which about so many of a hundred cells are shaded if the rules allow it.
    pub(crate) const fn shading(self, rules: fn(&Grid, &Lattice, &mut Spec), percent: u32) -> Self {
        Self { answer: Some(RandomAnswer { is_loop: false, rules, percent }), ..self }
    }

    /// From a loop through the cells, which has about so many of a hundred links if it can.
    pub(crate) const fn one_loop(self, percent: u32) -> Self {
        Self { answer: Some(RandomAnswer { is_loop: true, rules: crate::genres::loops::one_loop, percent }), ..self }
    }

    pub(crate) const fn latin_square(self) -> Self {
        Self { needs_latin_square: true, ..self }
    }

    pub(crate) const fn recipe(self, usual_side: usize, sides: RangeInclusive<usize>) -> Option<Recipe> {
        Recipe::new(Method::Sampled(self), usual_side, sides)
    }
}

/// A random shading or loop.
#[derive(Clone, Copy, Debug)]
pub struct RandomAnswer {
    /// Whether it is a line between the centres of the cells, and not a shading.
    pub is_loop: bool,
    /// States the rules that it obeys whatever is printed.
    pub rules: fn(&Grid, &Lattice, &mut Spec),
    /// The chance in a hundred that a key is wished to be 1.
    pub percent: u32,
}

/// What is done with a printed puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// It keeps every clue.
    AsPrinted,
    /// It loses the clues that propagation can do without.
    Thin,
    /// It also loses those that a short search can do without, since propagation alone needs too many.
    ThinByProof,
    /// It has only rooms, each with a fixed number of shaded cells. Their walls move until it has one solution.
    MoveWalls,
    /// It is a layout, which may have no solution, for [`Method::LoneClues`].
    AddClues,
}
