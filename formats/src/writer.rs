//! Choosing a writer, and refusing a format that would lose a rule.

use crate::error::quote;
use crate::shapes::usual_boxes;
use crate::values::symbol;
use crate::{Entry, classic, clp, fpuzzles, json, non, puzzlink, pzl, sudokupad};
use gridpuzzle_families::genre::Shape;
use gridpuzzle_families::{Cell, Clue, ClueKind, Grid, ValueSet};
use std::collections::{BTreeMap, BTreeSet};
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
    /// A save file of the player behind puzz.link.
    Pzprv3,
    /// A `.non` file, which holds the lists of runs beside a grid.
    Non,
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
            Self::Pzprv3 => "a pzprv3 file",
            Self::Non => "a .non file",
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

/// Writes a puzzle, with no line end after it. A format may drop the title, the author and the fog, but never a rule.
pub fn write(grid: &Grid, target: Target) -> Result<String, WriteError> {
    text(grid, None, target).map_err(|Lost(lost)| WriteError { target, lost })
}

/// As [`write()`], with what was stored beside the puzzle.
///
/// JSON and the links to f-puzzles and SudokuPad keep the solution, the rules text, the fog and what was unread.
/// The other formats drop the solution and the text, and refuse a puzzle that has fog or anything unread.
pub fn write_entry(entry: &Entry, target: Target) -> Result<String, WriteError> {
    text(entry.grid(), Some(entry), target).map_err(|Lost(lost)| WriteError { target, lost })
}

fn text(grid: &Grid, entry: Option<&Entry>, target: Target) -> Written {
    let text = match target {
        Target::Json => return Ok(json::write(grid, entry)),
        _ if grid.custom().is_some() => return Err(Lost::family(grid)),
        Target::SudokuPad => return sudokupad::write(grid, entry),
        _ if grid.is_layered() => return Err(Lost::layers(grid)),
        _ if matches!(grid.genre().shape, Shape::Open { .. }) => return Err(Lost::family(grid)),
        Target::FPuzzles => return fpuzzles::write(grid, entry),
        Target::Pzl => pzl::write(grid)?,
        Target::Clp => clp::write(grid)?,
        Target::Line => classic::write(grid)?,
        Target::PuzzLink => puzzlink::write(grid)?,
        Target::Pzprv3 => puzzlink::write_file(grid)?,
        Target::Non => non::write(grid)?,
    };
    if let Some(entry) = entry {
        require(grid.fog().is_none(), || Lost::new("fog"))?;
        entry.unread().first().map_or(Ok(()), |what| Err(Lost::unread(what)))?;
    }
    Ok(text)
}

/// The part of a puzzle that a format has no way to say.
pub(crate) struct Lost(String);

pub(crate) type Written<T = String> = Result<T, Lost>;

impl Lost {
    pub(crate) fn new(what: impl Into<String>) -> Self {
        Self(what.into())
    }

    pub(crate) fn family(grid: &Grid) -> Self {
        match grid.custom() {
            Some(custom) => Self(format!("the custom puzzle {}", quote(&custom.genre))),
            None => Self(format!("a {}", grid.family())),
        }
    }

    fn layers(grid: &Grid) -> Self {
        match (grid.layers().first(), grid.clues().iter().find(|clue| clue.is_about_layers())) {
            (None, Some(clue)) => Self::rule(clue),
            (layer, _) => Self(format!("the layer {}", layer.map_or("", |layer| layer.name()))),
        }
    }

    pub(crate) fn unread(what: &str) -> Self {
        Self(format!("{what}, which may be a rule and was not read"))
    }

    pub(crate) fn rule(clue: &Clue) -> Self {
        Self(format!("the rule {}", quote(&clue.to_string())))
    }
}

/// Fails unless the condition holds.
pub(crate) fn require(condition: bool, lost: impl FnOnce() -> Lost) -> Written<()> {
    if condition { Ok(()) } else { Err(lost()) }
}

/// One grid with the family's own digits.
pub(crate) fn require_usual_grid(grid: &Grid) -> Written<()> {
    require(grid.grids().is_empty(), || Lost::new("overlapping grids"))?;
    require(grid.custom_digits().is_none(), || Lost::new(format!("the digits {:?}", grid.digits())))
}

/// One grid with the family's own digits and boxes.
pub(crate) fn require_usual_layout(grid: &Grid) -> Written<()> {
    require_usual_grid(grid)?;
    let sorted = |regions: &[Vec<Cell>]| -> BTreeSet<BTreeSet<Cell>> {
        regions.iter().map(|region| region.iter().copied().collect()).collect()
    };
    let usual = || if grid.family().has_boxes() { usual_boxes(grid.side()) } else { Vec::new() };
    require(grid.custom_regions().is_none_or(|regions| sorted(regions) == sorted(&usual())), || {
        Lost::new("irregular regions")
    })
}

pub(crate) fn require_no_clues(grid: &Grid) -> Written<()> {
    grid.clues().first().map_or(Ok(()), |clue| Err(Lost::rule(clue)))
}

/// The digits that the `allowed` rules leave to each cell that they name.
pub(crate) fn allowed_digits<'a>(clues: impl IntoIterator<Item = &'a Clue>) -> Written<BTreeMap<Cell, ValueSet>> {
    let mut sets = BTreeMap::<Cell, ValueSet>::new();
    for clue in clues {
        let ClueKind::Allowed(set) = clue.kind else { return Err(Lost::rule(clue)) };
        for &cell in &clue.cells {
            let left = sets.entry(cell).and_modify(|left| *left = *left & set).or_insert(set);
            require(!left.is_empty(), || Lost::new(format!("{cell}, which may hold no digit")))?;
        }
    }
    Ok(sets)
}

/// The rows of the rectangle, one a line.
pub(crate) fn rows(grid: &Grid, separator: &str, token: impl Fn(Cell) -> String) -> String {
    let row = |row| (0..grid.columns()).map(|column| token(Cell::new(row, column))).collect::<Vec<_>>().join(separator);
    (0..grid.rows()).map(row).collect::<Vec<_>>().join("\n")
}

/// The givens as numbers between spaces, with `.` for a blank and `B` for a blocked cell.
pub(crate) fn number_rows(grid: &Grid) -> String {
    let blank = |cell| if grid.contains(cell) { "." } else { "B" }.to_owned();
    rows(grid, " ", |cell| grid.given(cell).map_or_else(|| blank(cell), |value| value.to_string()))
}

/// The givens of a square: one character each while the letters are unmistakable, and numbers beyond that.
pub(crate) fn given_rows(grid: &Grid) -> String {
    if grid.side() > 25 {
        number_rows(grid)
    } else {
        rows(grid, "", |cell| symbol(grid.given(cell)).into_iter().collect())
    }
}
