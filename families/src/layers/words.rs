//! Layers and their rules in words.

use super::{LayerRule, Selector, SudokuLayer, Tally, Total};
use crate::{Clue, ClueKind};
use std::fmt;

impl Selector {
    /// A plural noun phrase, with no article.
    pub(crate) fn cells(self) -> String {
        let phrase = match self {
            Self::Shaded => "shaded cells",
            Self::Unshaded => "unshaded cells",
            Self::OnLine => "cells on the line",
            Self::OffLine => "cells off the line",
            Self::LineEnds => "ends of the line",
            Self::Turns => "turns of the line",
            Self::Straights => "cells that the line runs straight through",
            Self::Doublers => "doublers",
            Self::Negators => "negators",
            Self::SameColour => "cells of the same colour",
            Self::SameRegion => "cells of the same region",
            Self::Digits(digits) => return format!("cells that hold one of {digits:?}"),
        };
        phrase.to_owned()
    }
}

impl SudokuLayer {
    /// What it asks, as a puzzle book would print it.
    #[doc(hidden)]
    pub fn rules(&self) -> String {
        const LINE: &str = "between the centres of side neighbours, which never branches or crosses itself";
        const ONE_EACH: &str = "One cell of each row, column and region is";
        match self {
            Self::Shading => "Shade some cells.".to_owned(),
            Self::ConnectedShading => "Shade some cells, which are connected.".to_owned(),
            Self::YinYang => {
                "Shade some cells. They are connected, so are the others, and every 2x2 block has both.".to_owned()
            }
            Self::Cave => {
                "Shade some cells. The others are connected, and shaded cells are joined to the edge.".to_owned()
            }
            Self::Loop => format!("Draw one loop {LINE}."),
            Self::Path => format!("Draw one path {LINE}."),
            Self::Regions(size) => {
                format!("Cut the grid into connected regions of {size} cells, in which no digit repeats.")
            }
            Self::Doublers => format!("{ONE_EACH} a doubler, which counts twice. Their digits differ."),
            Self::Negators => format!("{ONE_EACH} a negator, which counts as minus its digit. Their digits differ."),
            Self::Multiplied(of, factor) => format!("The {} count as {factor} times their digits.", of.cells()),
            Self::ExtraCells { name, count: 1, .. } => format!("The extra cell {name:?} takes a digit."),
            Self::ExtraCells { name, count, .. } => format!("The {count} extra cells {name:?} take digits."),
        }
    }
}

impl Tally {
    fn says(self, of: Selector, place: &str) -> String {
        let total = match self.total {
            Total::Own => "Its first digit".to_owned(),
            Total::In(cell) => format!("The digit in {cell}"),
            Total::Is(number) => number.to_string(),
        };
        let measure = if self.adds { "sum" } else { "number" };
        let own = if self.skips_own { "without" } else { "including" };
        format!("{total} is the {measure} of the {} {place}, {own} its first cell", of.cells())
    }
}

/// What a clue asks, as a clause.
fn clause(clue: &Clue) -> String {
    let parts = |joint| clue.parts().iter().map(clause).collect::<Vec<_>>().join(joint);
    match &clue.kind {
        ClueKind::Not(_) => format!("it is not so that {}", parts("")),
        ClueKind::AllOf(_) => parts(", and "),
        ClueKind::AnyOf(_) => parts(", or "),
        ClueKind::Exactly(count, _) => format!("exactly {count} of these hold: {}", parts("; ")),
        kind => {
            let mut meaning = kind.meaning();
            meaning[..1].make_ascii_lowercase();
            meaning
        }
    }
}

impl LayerRule {
    /// What it asks, speaking of its clue as "it".
    pub(crate) fn meaning(&self) -> String {
        match self {
            Self::Are(of) => format!("Its cells are {}", of.cells()),
            &Self::Count(of, tally) => tally.says(of, "that it covers"),
            &Self::Sight(of, tally) => tally.says(of, "that it sees in an unbroken line"),
            Self::Area(of) => format!("Its digit is the size of its area of {}", of.cells()),
            Self::Connected(of, None) => format!("The {} form one connected area", of.cells()),
            Self::Connected(of, Some(size)) => format!("The {} form one connected area of {size}", of.cells()),
            Self::NoBlock(of) => format!("No 2x2 block is all {}", of.cells()),
            Self::Apart(of, corners) => {
                let how = if *corners { ", even at a corner" } else { " along a side" };
                match of {
                    Selector::OnLine => format!("The line does not touch itself{how}"),
                    _ => format!("No two {} touch{how}", of.cells()),
                }
            }
            Self::Only(of, clue) => format!("Taking only its {}, {}", of.cells(), clause(clue)),
            Self::EachRun(of, clue) => format!("For each run of {} on it, {}", of.cells(), clause(clue)),
            Self::Along(Selector::OnLine, clue) => format!("Along the line, {}", clause(clue)),
            Self::Along(of, clue) => format!("For neighbouring {}, {}", of.cells(), clause(clue)),
            Self::EqualRuns(of) => format!("The runs of {} on it have one sum", of.cells()),
            Self::RunSums(of, sums) => format!("The runs of {} on it add up to {sums:?}, in order", of.cells()),
            Self::Joined => "The line runs from each of its cells to the next".to_owned(),
            Self::OfDigits(clue) => format!("Counting digits and not values, {}", clause(clue)),
        }
    }

    /// Its arguments, as they follow its name.
    pub(crate) fn write_arguments(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.selector() {
            Some(Selector::Digits(digits)) => write!(f, " {digits:?}")?,
            Some(of) => write!(f, " {}", of.name())?,
            None => {}
        }
        match self {
            Self::Count(_, tally) | Self::Sight(_, tally) => {
                f.write_str(if tally.adds { " added up" } else { "" })?;
                f.write_str(if tally.skips_own { " without its own cell" } else { "" })?;
                match tally.total {
                    Total::Own => Ok(()),
                    Total::In(cell) => write!(f, " = {cell}"),
                    Total::Is(number) => write!(f, " = {number}"),
                }
            }
            Self::Connected(_, Some(size)) => write!(f, " of size {size}"),
            Self::Apart(_, true) => f.write_str(" even at corners"),
            Self::RunSums(_, sums) => write!(f, " {sums:?}"),
            _ => self.inner().map_or(Ok(()), |clue| write!(f, " ({clue})")),
        }
    }
}
