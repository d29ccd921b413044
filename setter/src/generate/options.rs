//! Symmetries and difficulties.

use gridpuzzle_families::Cell;
use gridpuzzle_logic::Level;
use smallvec::{SmallVec, smallvec};
use std::{fmt, str::FromStr};

/// Text that names no symmetry or difficulty.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct OptionError(String);

/// What leaves the pattern of a puzzle's clues unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Nothing need.
    None,
    /// A half turn.
    Rotate180,
    /// A quarter turn.
    Rotate90,
    /// Swapping left and right.
    Mirror,
    /// Swapping top and bottom.
    Flip,
    /// Swapping rows and columns.
    Diagonal,
    /// Every turn and reflection.
    Full,
}

const NAMES: [(Symmetry, &str); 7] = [
    (Symmetry::None, "none"),
    (Symmetry::Rotate180, "rotate180"),
    (Symmetry::Rotate90, "rotate90"),
    (Symmetry::Mirror, "mirror"),
    (Symmetry::Flip, "flip"),
    (Symmetry::Diagonal, "diagonal"),
    (Symmetry::Full, "full"),
];

impl Symmetry {
    pub(super) fn needs_square(self) -> bool {
        matches!(self, Self::Rotate90 | Self::Diagonal | Self::Full)
    }

    /// Where each of the symmetry's motions takes a cell, the cell itself first.
    pub(super) fn images(self, cell: Cell, rows: usize, columns: usize) -> SmallVec<[Cell; 8]> {
        let (r, c) = (usize::from(cell.row), usize::from(cell.column));
        let (up, back) = (rows - 1 - r, columns - 1 - c);
        let images: SmallVec<[_; 8]> = match self {
            Self::None => smallvec![(r, c)],
            Self::Rotate180 => smallvec![(r, c), (up, back)],
            Self::Rotate90 => smallvec![(r, c), (c, up), (up, back), (back, r)],
            Self::Mirror => smallvec![(r, c), (r, back)],
            Self::Flip => smallvec![(r, c), (up, c)],
            Self::Diagonal => smallvec![(r, c), (c, r)],
            Self::Full => smallvec![(r, c), (c, up), (up, back), (back, r), (r, back), (up, c), (c, r), (back, up)],
        };
        images.into_iter().map(|(row, column)| Cell::new(row, column)).collect()
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].1)
    }
}

impl FromStr for Symmetry {
    type Err = OptionError;

    /// Ignores case and hyphens, and also takes `180`, `90` and `rotational`.
    fn from_str(text: &str) -> Result<Self, OptionError> {
        let plain = text.replace(['-', '_'], "").to_ascii_lowercase();
        let aliases = [(Self::Rotate180, "180"), (Self::Rotate180, "rotational"), (Self::Rotate90, "90")];
        let found = NAMES.iter().chain(&aliases).find(|(_, name)| *name == plain);
        let expected = || OptionError(format!("one of {}", NAMES.map(|(_, name)| name).join(", ")));
        found.map(|&(symmetry, _)| symmetry).ok_or_else(expected)
    }
}

/// A range of ratings, both ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difficulty {
    pub(super) lowest: f64,
    pub(super) highest: f64,
}

impl Difficulty {
    /// Whatever results from taking away all the clues that uniqueness does not need.
    pub const ANY: Self = Self { lowest: 0.0, highest: f64::INFINITY };

    /// The ratings from `lowest` to `highest`.
    pub fn between(lowest: f64, highest: f64) -> Self {
        Self { lowest, highest }
    }

    /// No step is rated below 1.
    pub(super) fn covers(self, level: Level) -> bool {
        let level = Self::from(level);
        self.lowest <= level.lowest.max(1.0) && self.highest >= level.highest
    }
}

impl From<Level> for Difficulty {
    fn from(level: Level) -> Self {
        let below = Level::all().take_while(|&other| other < level).last();
        Self::between(below.map_or(0.0, |below| (below.ceiling() * 10.0 + 1.0).round() / 10.0), level.ceiling())
    }
}

impl FromStr for Difficulty {
    type Err = OptionError;

    /// Reads `any`, a level, a rating, or a range of either such as `3.2-4.5`, `medium..hard` or `7-`.
    fn from_str(text: &str) -> Result<Self, OptionError> {
        let end = |word: &str| match word.trim() {
            word if word.is_empty() || word.eq_ignore_ascii_case("any") => Some(Self::ANY),
            word => word.parse::<Level>().map(Self::from).ok().or_else(|| {
                word.parse().ok().filter(|rating: &f64| *rating >= 0.0).map(|rating| Self::between(rating, rating))
            }),
        };
        let (from, to) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
        let range = end(from).zip(end(to)).map(|(from, to)| Self::between(from.lowest, to.highest));
        range.filter(|range| range.lowest <= range.highest && !text.is_empty()).ok_or_else(|| {
            let levels: Vec<_> = Level::all().map(Level::name).collect();
            OptionError(format!("{}, any, or a rising range of ratings such as 3.2-4.5", levels.join(", ")))
        })
    }
}
