//! The kinds of puzzle.

use crate::genre::{Houses, Shape};
use std::{fmt, str::FromStr};
use strum::VariantArray;

/// A kind of puzzle, which sets the rules that need not be written down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, VariantArray)]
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
    /// A puzzle whose rules its author states, through [`Puzzle`](crate::Puzzle).
    Custom,
    /// Shade cells until no number repeats in a line.
    Hitori,
    /// One loop through white and black circles.
    Masyu,
    /// A connected sea round islands of given sizes.
    Nurikabe,
    /// Shade the runs that are listed beside each line.
    Nonogram,
    /// Shade cells in rooms, so that no unshaded line spans three.
    Heyawake,
    /// Shade cells so that each number sees that many.
    Kurodoko,
    /// One tetromino in each room.
    Lits,
    /// Dominoes, with two shaded cells in each room.
    Norinori,
    /// A wall whose runs round each clue are given.
    Tapa,
    /// A cave in which each number sees that many cells.
    Cave,
    /// Two connected colours.
    YinYang,
    /// Bulbs that light every cell, and not each other.
    Akari,
    /// Stars that do not touch, equally many in each line and room.
    StarBattle,
    /// A tent beside each tree.
    Tents,
    /// A diagonal in each cell, with no loop.
    Slant,
    /// Regions whose cells hold their size.
    Fillomino,
    /// Rooms numbered from 1, where equal numbers do not touch.
    Suguru,
    /// Rooms numbered from 1, where equal numbers keep their distance.
    RippleEffect,
    /// Each letter once in a line, with gaps.
    EasyAsAbc,
    /// One loop round shaded cells, which arrows count.
    Yajilin,
    /// One loop that passes through each room once.
    CountryRoad,
    /// One loop through every free cell.
    SimpleLoop,
    /// Bridges that join all the islands.
    Hashi,
    /// Rectangles of given areas.
    Shikaku,
    /// Regions that are symmetric about their dots.
    Galaxies,
    /// A Sudoku of any height and width, with no boxes but the regions that it lists, which may have any size.
    RectangularSudoku,
    /// Digits in a rectangle, with no houses but the regions that it lists.
    Freeform,
}

impl Family {
    /// Every family whose rules are built in.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied().filter(|&family| family != Self::Custom)
    }

    /// The name used in JSON and on the command line.
    pub fn name(self) -> &'static str {
        self.genre().name
    }

    /// Whether rows and columns hold different digits.
    pub fn is_latin(self) -> bool {
        matches!(self.genre().shape, Shape::Square(_))
    }

    /// Whether the grid has boxes unless it is given other regions.
    pub fn has_boxes(self) -> bool {
        self.genre().shape == Shape::Square(Houses::Boxes)
    }

    /// Whether the answer is one path through every cell.
    pub fn is_path(self) -> bool {
        matches!(self.genre().shape, Shape::Path { .. })
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Text that does not name a family.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a family; expected one of {names}", names = names())]
pub struct FamilyNameError(String);

fn names() -> String {
    Family::all().map(Family::name).collect::<Vec<_>>().join(", ")
}

impl FromStr for Family {
    type Err = FamilyNameError;

    /// Ignores case, spaces, hyphens and underscores.
    fn from_str(text: &str) -> Result<Self, FamilyNameError> {
        let plain = text.replace([' ', '-', '_'], "").to_ascii_lowercase();
        let is_named = |family: &&Self| family.name() == plain || family.genre().aliases.contains(&&*plain);
        Self::VARIANTS.iter().find(is_named).copied().ok_or_else(|| FamilyNameError(text.to_owned()))
    }
}
