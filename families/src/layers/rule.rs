//! The rules that tie digits to layers.

use crate::{Cell, Clue, ClueKind, ValueSet};

/// The cells that a [`LayerRule`] speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Selector {
    /// The shaded cells.
    Shaded,
    /// The cells that are not shaded.
    Unshaded,
    /// The cells that the loop or the path visits.
    OnLine,
    /// The cells that it does not visit.
    OffLine,
    /// The two ends of the path.
    LineEnds,
    /// The cells in which the line turns.
    Turns,
    /// The cells that the line passes straight through.
    Straights,
    /// The doublers.
    Doublers,
    /// The negators.
    Negators,
    /// The cells that are shaded like the rule's first cell; along a line, like the cell before.
    SameColour,
    /// The same for the regions that are to be found.
    SameRegion,
    /// The cells that hold one of these digits. It needs no layer.
    Digits(ValueSet),
}

impl Selector {
    /// Those that their names say all of.
    #[doc(hidden)]
    pub const NAMED: [Self; 11] = [
        Self::Shaded,
        Self::Unshaded,
        Self::OnLine,
        Self::OffLine,
        Self::LineEnds,
        Self::Turns,
        Self::Straights,
        Self::Doublers,
        Self::Negators,
        Self::SameColour,
        Self::SameRegion,
    ];

    /// Its name in JSON, where digits are a list.
    pub fn name(self) -> &'static str {
        match self {
            Self::Shaded => "shaded",
            Self::Unshaded => "unshaded",
            Self::OnLine => "on-line",
            Self::OffLine => "off-line",
            Self::LineEnds => "line-ends",
            Self::Turns => "turns",
            Self::Straights => "straights",
            Self::Doublers => "doublers",
            Self::Negators => "negators",
            Self::SameColour => "same-colour",
            Self::SameRegion => "same-region",
            Self::Digits(_) => "digits",
        }
    }

    /// Whether it compares a cell with another.
    pub(crate) fn is_relative(self) -> bool {
        matches!(self, Self::SameColour | Self::SameRegion)
    }
}

/// What a [`Tally`] must come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Total {
    /// The digit in the rule's first cell.
    #[default]
    Own,
    /// The digit in this cell.
    In(Cell),
    /// This number.
    Is(u64),
}

/// How the selected cells are counted. By default the digit in the rule's first cell counts them, itself included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tally {
    /// What they come to.
    pub total: Total,
    /// The first cell is left out, even if it is selected.
    pub skips_own: bool,
    /// Their digits are added up, in place of counting them.
    pub adds: bool,
}

/// A rule about some selected cells. A clue that it holds has no cells: it is given those that it is to hold of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LayerRule {
    /// Every listed cell is selected.
    Are(Selector),
    /// The selected cells among the listed ones. A lone cell stands for itself and the up to eight round it.
    Count(Selector, Tally),
    /// The selected cells that the first cell sees along some arms, each up to its first cell that is not selected.
    /// Naming the first cell again starts the next arm. A lone cell looks along its row and column, both ways.
    Sight(Selector, Tally),
    /// Each listed cell is selected, and its digit is the size of its connected area of selected cells.
    Area(Selector),
    /// The selected cells form one connected area, which is not empty, of this size if there is one. With no cells
    /// listed, it speaks of the whole grid.
    Connected(Selector, Option<usize>),
    /// No 2x2 block is all selected. No cells.
    NoBlock(Selector),
    /// No two selected cells share a side or, with the flag, a corner. Of the line: it does not touch itself. No cells.
    Apart(Selector, bool),
    /// The clue holds of the selected cells among the listed ones, in order.
    Only(Selector, Clue),
    /// The clue holds of each unbroken run of selected cells along the listed line.
    EachRun(Selector, Clue),
    /// The clue holds of selected side neighbours, or along the line. No cells.
    Along(Selector, Clue),
    /// All runs of selected cells along the listed line have one sum.
    EqualRuns(Selector),
    /// The runs of selected cells along the listed line have these sums, in order: Japanese sums.
    RunSums(Selector, Vec<u64>),
    /// The line runs from each listed cell straight to the next.
    Joined,
    /// The clue holds of the listed cells' digits, whatever their values are.
    OfDigits(Clue),
}

impl LayerRule {
    /// The rule as a clue over some cells.
    pub fn at(self, cells: impl IntoIterator<Item = Cell>) -> Clue {
        Clue::new(ClueKind::Layered(Box::new(self)), cells)
    }

    /// Its `type` in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Are(_) => "are",
            Self::Count(..) => "count",
            Self::Sight(..) => "sight",
            Self::Area(_) => "area",
            Self::Connected(..) => "connected",
            Self::NoBlock(_) => "no-block",
            Self::Apart(..) => "apart",
            Self::Only(..) => "only",
            Self::EachRun(..) => "each-run",
            Self::Along(..) => "along",
            Self::EqualRuns(_) => "equal-runs",
            Self::RunSums(..) => "run-sums",
            Self::Joined => "joined",
            Self::OfDigits(_) => "of-digits",
        }
    }

    /// The cells that it speaks of, unless its kind says.
    pub fn selector(&self) -> Option<Selector> {
        match *self {
            Self::Are(of) | Self::Area(of) | Self::NoBlock(of) | Self::EqualRuns(of) => Some(of),
            Self::Count(of, _) | Self::Sight(of, _) => Some(of),
            Self::Only(of, _) | Self::EachRun(of, _) | Self::Along(of, _) => Some(of),
            Self::Connected(of, _) | Self::Apart(of, _) | Self::RunSums(of, _) => Some(of),
            Self::Joined | Self::OfDigits(_) => None,
        }
    }

    /// The clue that it holds, if it holds one.
    pub fn inner(&self) -> Option<&Clue> {
        match self {
            Self::Only(_, clue) | Self::EachRun(_, clue) | Self::Along(_, clue) | Self::OfDigits(clue) => Some(clue),
            _ => None,
        }
    }
}

impl Clue {
    /// The same rule over other cells; for a rule about rules, each of its parts is.
    pub(crate) fn over(&self, cells: &[Cell]) -> Self {
        let parts = || self.parts().iter().map(|part| part.over(cells)).collect();
        match &self.kind {
            ClueKind::Not(part) => ClueKind::Not(Box::new(part.over(cells))).into(),
            ClueKind::AllOf(_) => ClueKind::AllOf(parts()).into(),
            ClueKind::AnyOf(_) => ClueKind::AnyOf(parts()).into(),
            &ClueKind::Exactly(count, _) => ClueKind::Exactly(count, parts()).into(),
            kind => Self::new(kind.clone(), cells.iter().copied()),
        }
    }

    /// The most cells in a row that it compares on a line, if it is a rule about neighbours.
    pub(crate) fn window(&self) -> Option<usize> {
        use ClueKind::*;
        match &self.kind {
            Whispers(_) | ParityLine | WhiteDot(_) | BlackDot(_) | Xv(_) | Difference(_) | Quotient(_) => Some(2),
            AllDifferent | Sum(_) | Product(_) | Relation(_) => Some(2),
            Entropic => Some(3),
            &Modular(modulus) => Some(usize::from(modulus).max(2)),
            GroupLine(sets) => Some(sets.len().max(2)),
            Not(_) | AllOf(_) | AnyOf(_) | Exactly(..) => {
                self.parts().iter().all(|part| part.window() == Some(2)).then_some(2)
            }
            _ => None,
        }
    }
}
