//! Choosing a writer, and refusing a format that would lose a rule.

use crate::{json, values};
use gridpuzzle_families::{Family, Grid};
use std::fmt;

/// A format that puzzles can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// The native JSON, on one line. It holds every puzzle.
    Json,
    /// Class-prefixed text.
    Pzl,
    /// A CSP-Rules form.
    Clp,
    /// A Sudoku on one line.
    Line,
    /// A link to f-puzzles.
    FPuzzles,
    /// A link to SudokuPad.
    SudokuPad,
    /// A link to puzz.link.
    PuzzLink,
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Json => "JSON",
            Self::Pzl => "a .pzl file",
            Self::Clp => "a .clp file",
            Self::Line => "a one-line Sudoku",
            Self::FPuzzles => "an f-puzzles link",
            Self::SudokuPad => "a SudokuPad link",
            Self::PuzzLink => "a puzz.link link",
        })
    }
}

/// The format cannot hold some part of the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{target} cannot hold {lost}; JSON holds every puzzle")]
pub struct WriteError {
    target: Target,
    lost: String,
}

/// Writes a puzzle, with no line end after it. A format may drop the title and the author, but never a rule.
pub fn write(grid: &Grid, target: Target) -> Result<String, WriteError> {
    let plain = grid.family() == Family::Sudoku
        && grid.clues().is_empty()
        && grid.grids().is_empty()
        && grid.custom_regions().is_none()
        && grid.custom_digits().is_none();
    let text = match target {
        Target::Json => Some(json::write(grid)),
        Target::Line if plain => grid.cells().map(|cell| values::symbol(grid.given(cell))).collect(),
        _ => None,
    };
    text.ok_or_else(|| WriteError { target, lost: format!("this {}", grid.family()) })
}
