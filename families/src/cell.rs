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

/// No grid has this many rows. From here on, the rows name cells that are not in the grid.
const FIRST_EXTRA_ROW: u16 = 0xE000;
const FIRST_REGION_ROW: u16 = FIRST_EXTRA_ROW + ROWS_BESIDE;
const ROWS_BESIDE: u16 = 0x800;

impl Cell {
    /// One of a grid's [extra cells](crate::SudokuLayer::ExtraCells), such as `r1c2.extra`, by its row and column from
    /// 0. Each group starts on the row after the last of the group before it.
    pub fn extra(row: usize, column: usize) -> Self {
        Self::new(row, column).beside(FIRST_EXTRA_ROW)
    }

    /// Stands in a clue for the number of this cell's region, such as `r1c2.region`, where those are
    /// [to be found](crate::SudokuLayer::Regions). They are numbered in reading order, from the lowest digit.
    #[must_use]
    pub fn region(self) -> Self {
        self.beside(FIRST_REGION_ROW)
    }

    fn beside(self, first_row: u16) -> Self {
        Self { row: if self.row < ROWS_BESIDE { first_row + self.row } else { u16::MAX }, ..self }
    }

    /// Whether it was made by [`Self::extra`].
    #[doc(hidden)]
    #[inline]
    pub fn is_extra(self) -> bool {
        self.row.wrapping_sub(FIRST_EXTRA_ROW) < ROWS_BESIDE
    }

    /// Whether it was made by [`Self::region`].
    #[doc(hidden)]
    pub fn is_region(self) -> bool {
        self.row.wrapping_sub(FIRST_REGION_ROW) < ROWS_BESIDE
    }

    /// Whether it was made by neither.
    #[doc(hidden)]
    pub fn is_plain(self) -> bool {
        !self.is_extra() && !self.is_region()
    }

    /// The row and the column in its name.
    #[doc(hidden)]
    #[must_use]
    pub fn place(self) -> Self {
        if self.is_plain() { self } else { Self { row: self.row % ROWS_BESIDE, ..self } }
    }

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
        let suffix = match self {
            _ if self.is_extra() => ".extra",
            _ if self.is_region() => ".region",
            _ => "",
        };
        write!(f, "r{}c{}{suffix}", u32::from(self.place().row) + 1, u32::from(self.column) + 1)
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
            let (column, suffix) = column.split_at(column.find('.').unwrap_or(column.len()));
            let place = Self { row: index(row)?, column: index(column)? };
            match suffix {
                "" => Some(place).filter(|place| place.is_plain()),
                ".extra" => Some(place.beside(FIRST_EXTRA_ROW)).filter(|cell| cell.is_extra()),
                ".region" => Some(place.region()).filter(|cell| cell.is_region()),
                _ => None,
            }
        };
        parse().ok_or_else(|| CellNameError(name.to_owned()))
    }
}

/// What a cell of a Sudoku may be, besides its digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Flag {
    /// It is shaded.
    Shaded,
    /// It is a doubler.
    Doubler,
    /// It is a negator.
    Negator,
}

impl Flag {
    /// What follows the cell in the name of its key.
    pub fn name(self) -> &'static str {
        match self {
            Self::Shaded => "shaded",
            Self::Doubler => "doubler",
            Self::Negator => "negator",
        }
    }

    /// What follows "is" for a cell that lacks it, and for one that has it.
    #[doc(hidden)]
    pub fn states(self) -> [&'static str; 2] {
        match self {
            Self::Shaded => ["unshaded", "shaded"],
            Self::Doubler => ["no doubler", "a doubler"],
            Self::Negator => ["no negator", "a negator"],
        }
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
    /// 1 if a cell that has a digit is also shaded, a doubler or a negator, such as `r1c2.shaded`.
    Flag(Flag, Cell),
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
            Self::Cell(_) | Self::Colour(_) | Self::Horizontal(_) | Self::Vertical(_) | Self::Flag(..) => None,
        }
    }

    /// The cell in its name. That of an edge may lie just beyond the grid.
    #[doc(hidden)]
    pub fn cell(self) -> Cell {
        match self {
            Self::Cell(cell) | Self::Colour(cell) | Self::Bridge(cell, _) | Self::Flag(_, cell) => cell,
            Self::Horizontal(cell) | Self::Vertical(cell) | Self::Across(cell) | Self::Down(cell) => cell,
        }
    }

    /// Whether it is a piece of a line: an edge or a link.
    pub fn is_segment(self) -> bool {
        !matches!(self, Self::Cell(_) | Self::Colour(_) | Self::Flag(..))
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
            Self::Flag(flag, cell) => write!(f, "{cell}.{}", flag.name()),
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
        let flag = || {
            let (place, suffix) = name.split_once('.')?;
            let flag = [Flag::Shaded, Flag::Doubler, Flag::Negator].into_iter().find(|flag| flag.name() == suffix)?;
            Some(Self::Flag(flag, cell(place)?))
        };
        cell(name)
            .map(Self::Cell)
            .or_else(flag)
            .or_else(|| cell(name.strip_suffix(".colour")?).map(Self::Colour))
            .or_else(|| edge(['h', 'H']).map(Self::Horizontal))
            .or_else(|| edge(['v', 'V']).map(Self::Vertical))
            .or_else(link)
            .ok_or_else(|| KeyNameError(name.to_owned()))
    }
}
