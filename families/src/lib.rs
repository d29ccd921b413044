//! The puzzle families of gridpuzzle: what a puzzle is, how it is described, and how it is solved.
//!
//! A [`Grid`] holds what a setter printed. Its family's [`Genre`] and its clues turn that into a description, from which
//! solving, checking, explaining and generating all work.

mod builder;
mod cell;
mod clue;
mod custom;
mod describe;
#[doc(hidden)]
pub mod draw;
mod family;
mod fog;
pub mod genre;
mod genres;
mod geometry;
mod givens;
mod grid;
mod lattice;
mod layers;
mod look;
mod marks;
mod narrower;
mod printed;
pub mod recipe;
mod solution;
mod solver;
#[cfg(test)]
mod tests;
mod transform;
mod validate;
mod value_set;

pub use builder::GridBuilder;
pub use cell::{Cell, CellNameError, Flag, Key, KeyNameError};
pub use clue::{Clue, ClueKind};
pub use custom::{Custom, Puzzle};
pub use describe::{Implied, Source};
pub use family::{Family, FamilyNameError};
pub use fog::{Fog, FogTrigger};
pub use genre::Genre;
pub use geometry::{House, HouseKind};
pub use grid::Grid;
pub use gridpuzzle_engine::{Budget, Cancel, Candidates, Estimate, Stats};
pub use lattice::{Lattice, Layer, Segment, Table};
pub use layers::{LayerRule, Selector, SudokuLayer, Tally, Total};
pub use marks::{Side, Spot, SpotNameError};
#[doc(hidden)]
pub use narrower::Narrower;
pub use solution::Solution;
pub use solver::{FastPaths, Outcome, Report, Solver};
#[doc(hidden)]
pub use transform::Turn;
pub use validate::{GridError, limits};
pub use value_set::ValueSet;

/// A number in a cell; for a shaded cell or a piece of a line, 1 if it is there and 0 if not.
pub type Value = u16;
