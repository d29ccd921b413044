//! The kinds of puzzle.

use std::{fmt, str::FromStr};

/// A kind of puzzle, which sets the rules that need not be written down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Family {
    /// Rows, columns and regions hold each digit once.
    Sudoku,
    /// A Sudoku with cages.
    KillerSudoku,
    /// A Latin square with arithmetic cages.
    KenKen,
    /// A Latin square with inequality signs.
    Futoshiki,
    /// Rows and columns hold each digit once.
    LatinSquare,
    /// A Latin square whose two long diagonals hold each digit once.
    DiagonalLatinSquare,
    /// A Latin square whose broken diagonals all hold each digit once.
    PandiagonalLatinSquare,
    /// Consecutive numbers touch at a side or a corner.
    Hidato,
    /// Consecutive numbers touch at a side.
    Numbrix,
    /// Runs of different digits with given sums.
    Kakuro,
    /// One loop along the cell edges.
    Slitherlink,
    /// Map colouring: one row of countries, with an all-different clue for each border.
    Map,
    /// A Latin square in which side neighbours differ in colour, and the higher colour holds the larger number.
    ColouredSudoku,
    /// A Latin square with skyscraper clues.
    Towers,
}

const NAMES: [(Family, &str); 14] = [
    (Family::Sudoku, "sudoku"),
    (Family::KillerSudoku, "killersudoku"),
    (Family::KenKen, "kenken"),
    (Family::Futoshiki, "futoshiki"),
    (Family::LatinSquare, "latinsquare"),
    (Family::DiagonalLatinSquare, "diagonallatinsquare"),
    (Family::PandiagonalLatinSquare, "pandiagonallatinsquare"),
    (Family::Hidato, "hidato"),
    (Family::Numbrix, "numbrix"),
    (Family::Kakuro, "kakuro"),
    (Family::Slitherlink, "slitherlink"),
    (Family::Map, "map"),
    (Family::ColouredSudoku, "colouredsudoku"),
    (Family::Towers, "towers"),
];

const ALIASES: [(Family, &str); 9] = [
    (Family::KillerSudoku, "killer"),
    (Family::LatinSquare, "latin"),
    (Family::DiagonalLatinSquare, "diagonallatin"),
    (Family::PandiagonalLatinSquare, "pandiagonal"),
    (Family::Map, "mapcolouring"),
    (Family::Map, "mapcoloring"),
    (Family::ColouredSudoku, "coloured"),
    (Family::ColouredSudoku, "coloredsudoku"),
    (Family::Towers, "skyscrapers"),
];

impl Family {
    /// Every family.
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.iter().map(|&(family, _)| family)
    }

    /// The name used in JSON and on the command line.
    pub fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    /// Whether rows and columns hold different digits.
    pub fn is_latin(self) -> bool {
        !matches!(self, Self::Hidato | Self::Numbrix | Self::Kakuro | Self::Slitherlink | Self::Map)
    }

    /// Whether the grid has boxes unless it is given other regions.
    pub fn has_boxes(self) -> bool {
        matches!(self, Self::Sudoku | Self::KillerSudoku)
    }

    /// Whether the answer is one path through every cell.
    pub fn is_path(self) -> bool {
        matches!(self, Self::Hidato | Self::Numbrix)
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Text that does not name a family.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a family; expected one of {names}", names = NAMES.map(|(_, name)| name).join(", "))]
pub struct FamilyNameError(String);

impl FromStr for Family {
    type Err = FamilyNameError;

    /// Ignores case, spaces, hyphens and underscores.
    fn from_str(text: &str) -> Result<Self, FamilyNameError> {
        let plain = text.replace([' ', '-', '_'], "").to_ascii_lowercase();
        let found = NAMES.iter().chain(&ALIASES).find(|(_, name)| *name == plain);
        found.map(|&(family, _)| family).ok_or_else(|| FamilyNameError(text.to_owned()))
    }
}
