//! Names for the places of a puzzle.

use std::{fmt, str::FromStr};

/// A place in the grid. The fields count from 0; its name, such as `r1c1`, counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from the top.
    pub row: u16,
    /// The column, from the left.
    pub column: u16,
}

impl Cell {
    /// The cell at a row and a column counted from 0. Numbers too large for any grid saturate.
    pub fn new(row: usize, column: usize) -> Self {
        let narrow = |number| u16::try_from(number).unwrap_or(u16::MAX);
        Self { row: narrow(row), column: narrow(column) }
    }

    /// The cell some steps down and to the right, unless that is above or left of the grid.
    #[inline]
    pub fn offset(self, down: i16, right: i16) -> Option<Self> {
        Some(Self { row: self.row.checked_add_signed(down)?, column: self.column.checked_add_signed(right)? })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", u32::from(self.row) + 1, u32::from(self.column) + 1)
    }
}

/// Text that does not name a cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a cell name such as \"r1c2\"")]
pub struct CellNameError(String);

impl FromStr for Cell {
    type Err = CellNameError;

    fn from_str(name: &str) -> Result<Self, CellNameError> {
        let index = |digits: &str| digits.parse::<u16>().ok()?.checked_sub(1);
        let parse = || {
            let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
            Some(Self { row: index(row)?, column: index(column)? })
        };
        parse().ok_or_else(|| CellNameError(name.to_owned()))
    }
}

/// One unknown of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Key {
    /// The number in a cell.
    Cell(Cell),
    /// The colour of a cell: an index into [`Grid::colours`](crate::Grid::colours), from 1.
    Colour(Cell),
    /// The edge above a cell, such as `h1c2`. The bottom edges lie above a row beyond the grid.
    Horizontal(Cell),
    /// The edge left of a cell, such as `v1c2`. The rightmost edges lie left of a column beyond the grid.
    Vertical(Cell),
    /// The link from a cell to the one on its right, such as `r1c2-r1c3`.
    Across(Cell),
    /// The link from a cell to the one below it, such as `r1c2-r2c2`.
    Down(Cell),
    /// The bridge between two cells of a row or a column that are not neighbours, such as `r1c2-r1c5`.
    Bridge(Cell, Cell),
}

impl Key {
    /// The link between two cells, if they share a side.
    #[inline]
    pub fn link(a: Cell, b: Cell) -> Option<Self> {
        match (a.row.abs_diff(b.row), a.column.abs_diff(b.column)) {
            (0, 1) => Some(Self::Across(Cell { column: a.column.min(b.column), ..a })),
            (1, 0) => Some(Self::Down(Cell { row: a.row.min(b.row), ..a })),
            _ => None,
        }
    }

    /// The link or the bridge from a cell to a later one of its row or column.
    pub(crate) fn bridge(a: Cell, b: Cell) -> Self {
        Self::link(a, b).unwrap_or(Self::Bridge(a, b))
    }

    /// The two cells that it joins, if it is a link or a bridge.
    pub fn linked(self) -> Option<[Cell; 2]> {
        match self {
            Self::Across(cell) => Some([cell, cell.offset(0, 1)?]),
            Self::Down(cell) => Some([cell, cell.offset(1, 0)?]),
            Self::Bridge(a, b) => Some([a, b]),
            Self::Cell(_) | Self::Colour(_) | Self::Horizontal(_) | Self::Vertical(_) => None,
        }
    }

    /// The cell in its name. That of an edge may lie just beyond the grid.
    #[doc(hidden)]
    pub fn cell(self) -> Cell {
        match self {
            Self::Cell(cell) | Self::Colour(cell) | Self::Bridge(cell, _) => cell,
            Self::Horizontal(cell) | Self::Vertical(cell) | Self::Across(cell) | Self::Down(cell) => cell,
        }
    }

    /// Whether it is a piece of a line: an edge or a link.
    pub fn is_segment(self) -> bool {
        !matches!(self, Self::Cell(_) | Self::Colour(_))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers = |at: &Cell| (u32::from(at.row) + 1, u32::from(at.column) + 1);
        match self {
            Self::Cell(cell) => cell.fmt(f),
            Self::Colour(cell) => write!(f, "{cell}.colour"),
            Self::Horizontal(cell) => write!(f, "h{}c{}", numbers(cell).0, numbers(cell).1),
            Self::Vertical(cell) => write!(f, "v{}c{}", numbers(cell).0, numbers(cell).1),
            Self::Across(cell) => write!(f, "{cell}-r{}c{}", numbers(cell).0, numbers(cell).1 + 1),
            Self::Down(cell) => write!(f, "{cell}-r{}c{}", numbers(cell).0 + 1, numbers(cell).1),
            Self::Bridge(a, b) => write!(f, "{a}-{b}"),
        }
    }
}

/// Text that does not name an unknown.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a name such as \"r1c2\", \"h1c2\", \"v1c2\" or \"r1c2-r1c3\"")]
pub struct KeyNameError(String);

impl FromStr for Key {
    type Err = KeyNameError;

    fn from_str(name: &str) -> Result<Self, KeyNameError> {
        let cell = |name: &str| name.parse::<Cell>().ok();
        let edge = |letters: [char; 2]| cell(&format!("r{}", name.strip_prefix(letters)?));
        let link = || {
            let (a, b) = name.split_once('-')?;
            let [a, b] = [cell(a)?, cell(b)?];
            ((a.row == b.row) != (a.column == b.column)).then(|| Self::bridge(a.min(b), a.max(b)))
        };
        cell(name)
            .map(Self::Cell)
            .or_else(|| cell(name.strip_suffix(".colour")?).map(Self::Colour))
            .or_else(|| edge(['h', 'H']).map(Self::Horizontal))
            .or_else(|| edge(['v', 'V']).map(Self::Vertical))
            .or_else(link)
            .ok_or_else(|| KeyNameError(name.to_owned()))
    }
}
