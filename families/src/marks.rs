//! What a puzzle prints outside its cells: numbers round the edge, numbers at points, and dots.

use crate::{Cell, Grid, Value};
use std::fmt;
use std::str::FromStr;

/// A side of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

impl Side {
    /// All four, in the order of their marks.
    pub const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        ["top", "bottom", "left", "right"][self as usize]
    }

    /// Whether its marks speak of rows, and not of columns.
    pub fn has_rows(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }
}

/// Where a mark is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Spot {
    /// Beside a row or a column, which is counted from 0. Its name counts from 1, as `left3` does.
    Outside(Side, u16),
    /// The top left corner of a cell, such as `p1c2`. The last points lie in a row and a column beyond the grid.
    Point(Cell),
    /// Halfway between two cells, the upper left one first: the centre of a cell, of an edge or of a 2x2 block. Its
    /// name is that of the cell, or such as `r1c1+r2c2`.
    Between(Cell, Cell),
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Outside(side, line) => write!(f, "{}{}", side.name(), u32::from(line) + 1),
            Self::Point(cell) => write!(f, "p{}c{}", u32::from(cell.row) + 1, u32::from(cell.column) + 1),
            Self::Between(first, last) if first == last => first.fmt(f),
            Self::Between(first, last) => write!(f, "{first}+{last}"),
        }
    }
}

/// Text that does not name a spot.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a name such as \"left3\", \"p1c2\", \"r1c2\" or \"r1c1+r2c2\"")]
pub struct SpotNameError(String);

impl FromStr for Spot {
    type Err = SpotNameError;

    fn from_str(name: &str) -> Result<Self, SpotNameError> {
        let outside = |side: Side| {
            let number: u16 = name.strip_prefix(side.name())?.parse().ok()?;
            Some(Self::Outside(side, number.checked_sub(1)?))
        };
        let point = || format!("r{}", name.strip_prefix('p')?).parse().ok().map(Self::Point);
        let (first, last) = name.split_once('+').unwrap_or((name, name));
        let between = || Some(Self::Between(first.parse().ok()?, last.parse().ok()?));
        Side::ALL
            .into_iter()
            .find_map(outside)
            .or_else(point)
            .or_else(between)
            .ok_or_else(|| SpotNameError(name.into()))
    }
}

/// The marks that a genre has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marks {
    /// It has none.
    None,
    /// A list of positive numbers, perhaps empty, above each column and left of each row.
    Lists,
    /// A number above each column and left of each row.
    Counts,
    /// A letter, as a number from 1, on any of the four sides.
    Letters,
    /// A number from 0 to 4 at a point.
    Points,
    /// Dots, which have no number.
    Dots,
}

impl Marks {
    /// The sides that they stand on.
    pub fn sides(self) -> &'static [Side] {
        match self {
            Self::Lists | Self::Counts => &[Side::Top, Side::Left],
            Self::Letters => &Side::ALL,
            Self::None | Self::Points | Self::Dots => &[],
        }
    }
}

impl Grid {
    /// The marks and their numbers, in the order of their spots. A line or a point with no mark is free.
    pub fn marks(&self) -> impl Iterator<Item = (Spot, &[Value])> + Clone {
        self.marks.iter().map(|(&spot, numbers)| (spot, &numbers[..]))
    }

    /// The numbers of the mark at a spot.
    pub fn mark(&self, spot: Spot) -> Option<&[Value]> {
        self.marks.get(&spot).map(|numbers| &numbers[..])
    }

    /// Whether the genre can have a mark at a spot.
    #[doc(hidden)]
    pub fn has_spot(&self, spot: Spot) -> bool {
        let marks = self.genre().marks;
        match spot {
            Spot::Outside(side, line) => marks.sides().contains(&side) && usize::from(line) < self.lines_beside(side),
            Spot::Point(Cell { row, column }) => {
                marks == Marks::Points && usize::from(row) <= self.rows && usize::from(column) <= self.columns
            }
            Spot::Between(first, last) => {
                let steps = [last.row.checked_sub(first.row), last.column.checked_sub(first.column)];
                marks == Marks::Dots && self.in_rectangle(last) && steps.iter().all(|step| matches!(step, Some(0 | 1)))
            }
        }
    }

    /// The spots round the edge or at the points that can have a mark, in order.
    #[doc(hidden)]
    pub fn spots(&self) -> Vec<Spot> {
        let beside = |&side: &Side| (0..self.lines_beside(side) as u16).map(move |line| Spot::Outside(side, line));
        let mut spots: Vec<Spot> = self.genre().marks.sides().iter().flat_map(beside).collect();
        if self.genre().marks == Marks::Points {
            let row = |row| (0..=self.columns).map(move |column| Spot::Point(Cell::new(row, column)));
            spots.extend((0..=self.rows).flat_map(row));
        }
        spots
    }

    /// The numbers that a mark of one number can have.
    #[doc(hidden)]
    pub fn mark_values(&self) -> std::ops::Range<Value> {
        match self.genre().marks {
            Marks::Counts => 0..self.rows.max(self.columns) as Value + 1,
            Marks::Letters => 1..self.max_value() + 1,
            Marks::Points => 0..5,
            Marks::None | Marks::Lists | Marks::Dots => 0..0,
        }
    }

    /// A mark as it is printed, such as `2 1 3` or `B`.
    #[doc(hidden)]
    pub fn mark_name(&self, numbers: &[Value]) -> String {
        match (self.genre().marks, numbers) {
            (Marks::Dots, _) => "dot".to_owned(),
            (_, []) => "0".to_owned(),
            (_, _) => numbers.iter().map(|&it| self.genre().look.number(it.into())).collect::<Vec<_>>().join(" "),
        }
    }

    fn lines_beside(&self, side: Side) -> usize {
        if side.has_rows() { self.rows } else { self.columns }
    }
}
