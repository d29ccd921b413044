//! The puzzle families of gridpuzzle: what a puzzle is, what its clues mean, and how it becomes an engine model.

mod builder;
mod cell;
mod clue;
mod definition;
#[doc(hidden)]
pub mod draw;
mod family;
mod geometry;
mod grid;
mod model;
mod solution;
mod solver;
#[cfg(test)]
mod tests;
mod validate;
mod value_set;

pub use builder::GridBuilder;
pub use cell::{Cell, CellNameError, Key};
pub use clue::{Clue, ClueKind};
pub use family::{Family, FamilyNameError};
pub use geometry::{House, HouseKind};
pub use grid::Grid;
pub use gridpuzzle_engine::{Cancel, Candidates, Estimate, Stats};
#[doc(hidden)]
pub use model::Narrower;
pub use solution::Solution;
pub use solver::{Outcome, Report, Solver};
pub use validate::{GridError, limits};
pub use value_set::ValueSet;

/// A number in a cell; for an edge, 1 if it is on the loop and 0 if not.
pub type Value = u16;
