//! What the user says about the input.

use crate::Entry;
use crate::error::{Fault, Parsed, build};
use gridpuzzle_families::{Family, GridBuilder};

/// How to read input that does not describe itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The family, for input that does not say or says less. A bare grid is otherwise a Sudoku.
    pub class: Option<Family>,
    /// Bare values are numbers between spaces, never one character each.
    pub space_separated: bool,
    /// Bare values run down the columns.
    pub column_wise: bool,
    /// Sentences that are read as if they were in the puzzle's rules, such as `the grey lines are palindromes`.
    pub read_as: Vec<String>,
    /// A sentence or a kind of drawing is left out of the reading if it has one of these in it, in any case.
    pub ignore: Vec<String>,
    /// Whether [`Entry::columns`] is filled in, which makes a table slower to read.
    pub keeps_columns: bool,
}

impl ReadOptions {
    /// The family of a bare grid.
    pub(crate) fn bare_family(&self) -> Family {
        self.class.unwrap_or(Family::Sudoku)
    }

    /// Whether a line of 81 cells means a classic Sudoku in reading order.
    pub(crate) fn is_classic(&self) -> bool {
        self.bare_family() == Family::Sudoku && !self.column_wise
    }

    pub(crate) fn finishes_readings(&self) -> bool {
        !self.read_as.is_empty() || !self.ignore.is_empty()
    }

    /// Whether the user has left this sentence, or these drawings, out of the reading.
    pub(crate) fn ignores(&self, text: &str) -> bool {
        self.ignore
            .iter()
            .any(|part| !part.trim().is_empty() && text.to_lowercase().contains(&part.trim().to_lowercase()))
    }

    /// Builds a puzzle that states its family, which the user's class may refine.
    pub(crate) fn finish(&self, builder: GridBuilder, place: &str) -> Parsed<Entry> {
        let grid = build(builder, place)?;
        match self.refine(grid.family(), place)? {
            family if family == grid.family() => Ok(grid.into()),
            family => build(GridBuilder::from(grid).family(family), place).map(Entry::from),
        }
    }

    /// Whichever says more of the family that the input states at `place` and the user's class.
    pub(crate) fn refine(&self, stated: Family, place: &str) -> Parsed<Family> {
        match self.class {
            Some(class) if implies(class, stated) => Ok(class),
            Some(class) if !implies(stated, class) => {
                Err(Fault::new(place, format!("this is a {stated}, but the class was given as {class}")))
            }
            _ => Ok(stated),
        }
    }
}

/// Whether every rule of `general` is a rule of `special`.
fn implies(special: Family, general: Family) -> bool {
    match general {
        Family::LatinSquare => special.is_latin(),
        Family::Sudoku => special.has_boxes(),
        Family::DiagonalLatinSquare => special == general || special == Family::PandiagonalLatinSquare,
        _ => special == general,
    }
}
