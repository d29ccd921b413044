//! What a grid of digits can ask for besides its digits.

mod rule;
mod words;

pub use rule::{LayerRule, Selector, Tally, Total};

use crate::{Cell, Clue, ClueKind, Flag, Grid};

/// Something to be found along with the digits. It is part of a solution, and a [`LayerRule`] ties it to them.
///
/// A grid has at most one shading, one line and one set of regions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SudokuLayer {
    /// Some cells are shaded, with no rule of their own.
    Shading,
    /// The shaded cells are connected, if there are any.
    ConnectedShading,
    /// The shaded cells are connected, so are the others, and every 2x2 block has both.
    YinYang,
    /// The unshaded cells are connected, and every shaded cell is joined to the edge of the grid.
    Cave,
    /// One loop runs between the centres of side neighbours, and never branches or crosses itself.
    Loop,
    /// The same for a line with two ends.
    Path,
    /// The grid is cut into connected regions of this many cells, in which no digit repeats: chaos construction.
    Regions(usize),
    /// One cell of each house counts double, and those cells hold different digits.
    Doublers,
    /// The same for cells that count as the negative of their digit.
    Negators,
    /// The selected cells count as their digit times this.
    Multiplied(Selector, i8),
    /// A group of cells beside the grid, which take its digits and are in no house. See [`Cell::extra`].
    ExtraCells {
        /// What the group is called in a picture.
        name: String,
        /// The number of its cells. Its last row may be short.
        count: usize,
        /// The number of cells in a row.
        columns: usize,
    },
}

impl SudokuLayer {
    /// Its `type` in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Shading => "shading",
            Self::ConnectedShading => "connected-shading",
            Self::YinYang => "yin-yang",
            Self::Cave => "cave",
            Self::Loop => "loop",
            Self::Path => "path",
            Self::Regions(_) => "regions",
            Self::Doublers => "doublers",
            Self::Negators => "negators",
            Self::Multiplied(..) => "multiplied",
            Self::ExtraCells { .. } => "extra-cells",
        }
    }

    /// What it says of each cell, if that is yes or no.
    pub(crate) fn flag(&self) -> Option<Flag> {
        match self {
            Self::Shading | Self::ConnectedShading | Self::YinYang | Self::Cave => Some(Flag::Shaded),
            Self::Doublers => Some(Flag::Doubler),
            Self::Negators => Some(Flag::Negator),
            Self::Loop | Self::Path | Self::Regions(_) | Self::Multiplied(..) | Self::ExtraCells { .. } => None,
        }
    }

    pub(crate) fn is_line(&self) -> bool {
        matches!(self, Self::Loop | Self::Path)
    }
}

impl ClueKind {
    /// Whether a doubler counts twice in it. Where it only says that cells differ, their digits do.
    pub(crate) fn reads_values(&self) -> bool {
        use ClueKind::*;
        let is_sum = matches!(self, Cage(Some(_)) | Sum(_) | LittleKiller(_) | WeightedSum(..) | Sandwich(_));
        let is_equal_sum = matches!(self, Arrow(_) | DoubleArrow | RegionSum | EqualSums(_) | Zipper);
        let is_pair = matches!(self, Difference(_) | Quotient(_) | Less | WhiteDot(_) | BlackDot(_) | Xv(_));
        let is_negative = matches!(self, NonConsecutive | NegativeWhiteDot(_) | NegativeBlackDot(_) | NegativeXv);
        let is_line = matches!(self, Thermometer | SlowThermometer | Whispers(_) | ParityLine | Modular(_))
            || matches!(self, Nabner | Renban | Palindrome | Between);
        is_sum || is_equal_sum || is_pair || is_negative || is_line || matches!(self, Product(_))
    }
}

impl Clue {
    /// Whether it or a part of it is a [`LayerRule`], or names a cell that is not in the grid.
    #[doc(hidden)]
    pub fn is_about_layers(&self) -> bool {
        matches!(self.kind, ClueKind::Layered(_))
            || self.cells.iter().any(|cell| !cell.is_plain())
            || self.parts().iter().any(Self::is_about_layers)
    }
}

impl Grid {
    /// What is to be found besides the digits.
    pub fn layers(&self) -> &[SudokuLayer] {
        &self.layers
    }

    /// Whether it has a layer or a [`LayerRule`], so that its rules can only be had from its description.
    #[doc(hidden)]
    pub fn is_layered(&self) -> bool {
        self.is_layered
    }

    /// The name and the cells of each group of extra cells.
    #[doc(hidden)]
    pub fn extra_groups(&self) -> Vec<(&str, Vec<Cell>)> {
        let mut first_row = 0;
        let mut groups = Vec::new();
        for layer in &self.layers {
            if let SudokuLayer::ExtraCells { ref name, count, columns } = *layer {
                let cells = (0..count).map(|place| Cell::extra(first_row + place / columns, place % columns));
                groups.push((name.as_str(), cells.collect()));
                first_row += count.div_ceil(columns);
            }
        }
        groups
    }

    /// The size of the regions that are to be found, if any are.
    pub(crate) fn found_region_size(&self) -> Option<usize> {
        self.layers.iter().find_map(|layer| if let SudokuLayer::Regions(size) = *layer { Some(size) } else { None })
    }

    /// The cells whose value is not their digit, and what the digit is multiplied by.
    pub(crate) fn multipliers(&self) -> impl Iterator<Item = (Selector, i8)> + '_ {
        self.layers.iter().filter_map(|layer| match *layer {
            SudokuLayer::Doublers => Some((Selector::Doublers, 2)),
            SudokuLayer::Negators => Some((Selector::Negators, -1)),
            SudokuLayer::Multiplied(selector, factor) => Some((selector, factor)),
            _ => None,
        })
    }
}
