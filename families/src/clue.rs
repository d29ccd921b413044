//! The rules that a setter writes into a puzzle.

use crate::{Cell, Value, ValueSet};
use std::fmt;
use strum::{EnumDiscriminants, VariantArray};

/// One rule of a puzzle, over some of its cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Clue {
    /// What the rule says.
    pub kind: ClueKind,
    /// Where it applies, in the order that its kind describes. Empty for a rule about the whole grid.
    pub cells: Vec<Cell>,
}

impl Clue {
    /// A rule over the given cells.
    pub fn new(kind: ClueKind, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { kind, cells: cells.into_iter().collect() }
    }

    /// The clues that a rule about rules speaks of; empty for any other.
    pub fn parts(&self) -> &[Clue] {
        match &self.kind {
            ClueKind::Not(clue) => std::slice::from_ref(clue),
            ClueKind::AllOf(clues) | ClueKind::AnyOf(clues) | ClueKind::Exactly(_, clues) => clues,
            _ => &[],
        }
    }
}

impl From<ClueKind> for Clue {
    fn from(kind: ClueKind) -> Self {
        Self::new(kind, [])
    }
}

/// What a clue says. Digits may repeat unless stated.
#[derive(Clone, Debug, PartialEq, Eq, Hash, EnumDiscriminants)]
#[strum_discriminants(name(Variant), vis(pub(self)), derive(VariantArray))]
#[non_exhaustive]
pub enum ClueKind {
    /// The cells differ, and add up to the target if there is one. A Kakuro run is a cage.
    Cage(Option<u64>),
    /// The cells differ: an extra region, or a border of a map.
    AllDifferent,
    /// The cells add up to the target.
    Sum(u64),
    /// The cells multiply to the target.
    Product(u64),
    /// Two cells: the larger minus the smaller is the target.
    Difference(u64),
    /// Two cells: one is the target times the other.
    Quotient(u64),
    /// The sum or the product is the target; or, with two cells, the difference or the quotient.
    AnyOperation(u64),
    /// Two cells: the first is smaller.
    Less,
    /// Each cell holds one of these digits.
    Allowed(ValueSet),
    /// Each cell is odd.
    Odd,
    /// Each cell is even.
    Even,
    /// Each cell is less than its side neighbours that are not listed.
    Minimum,
    /// Each cell is greater than its side neighbours that are not listed.
    Maximum,
    /// Each digit occurs in the cells at least as often as it is listed.
    Quadruple(Vec<Value>),
    /// The first half of the cells equals the second half, in order.
    Clone,
    /// Two cells differ by this much, usually 1.
    WhiteDot(Value),
    /// One of two cells is this many times the other, usually 2.
    BlackDot(Value),
    /// Two cells add up to this: 10 for an X, 5 for a V.
    Xv(Value),

    /// The line rises strictly from its first cell.
    Thermometer,
    /// The line never falls.
    SlowThermometer,
    /// This many cells, usually 1, are the bulb, read as a decimal number. The rest add up to it.
    Arrow(usize),
    /// The two ends add up to the same as the inner cells.
    DoubleArrow,
    /// The cells differ and form an unbroken range, in any order.
    Renban,
    /// Neighbours on the line differ by at least this much.
    Whispers(Value),
    /// The line reads the same from both ends.
    Palindrome,
    /// The inner cells lie strictly between the two ends.
    Between,
    /// The ends differ by at least this much, and the inner cells lie outside their closed range.
    Lockout(Value),
    /// Cut wherever the region changes, all pieces of the line have one sum.
    RegionSum,
    /// Cells one or two steps apart are in different thirds of the digits.
    Entropic,
    /// With this modulus `m`, cells fewer than `m` steps apart differ modulo `m`.
    Modular(Value),
    /// Any two cells of the line differ by at least 2.
    Nabner,
    /// Pairs equally far from the middle share one sum, which is the middle digit if there is one.
    Zipper,

    /// A line, from the clue's side: the digits between the grid's lowest and highest digit add up to the target.
    Sandwich(u64),
    /// A diagonal, from the clue's side: the cells add up to the target.
    LittleKiller(u64),
    /// A line, from the clue's side: with X its first digit, its first X digits add up to the target.
    XSum(u64),
    /// A line, from the clue's side: this many digits exceed all before them.
    Skyscraper(Value),

    /// Digit v in a listed cell (r, c) puts r at (v, c).
    RowIndex,
    /// Digit v in a listed cell (r, c) puts c at (r, v).
    ColumnIndex,
    /// Digit v in a listed cell, at place i of its region, puts i at place v of that region.
    BoxIndex,

    /// In each grid, the diagonal from the top left differs. No cells.
    Diagonal,
    /// In each grid, the diagonal from the top right differs. No cells.
    AntiDiagonal,
    /// In each grid, the windows set one cell in from the edge and one cell apart differ. No cells.
    Windoku,
    /// In each grid, the k-th cells of all regions differ. No cells.
    DisjointGroups,
    /// Cells a knight's move apart differ. No cells.
    AntiKnight,
    /// Cells a king's move apart differ. No cells.
    AntiKing,
    /// None of these digits occurs twice on any diagonal. No cells.
    AntiQueen(ValueSet),
    /// Side neighbours are never consecutive. No cells.
    NonConsecutive,
    /// Anti-knight, anti-king and non-consecutive together. No cells.
    Miracle,
    /// Side neighbours with no dot of either colour do not differ by this much.
    /// The cells, if any, list further exempt pairs, two by two.
    NegativeWhiteDot(Value),
    /// Side neighbours with no dot of either colour are not in this ratio. Cells as for [`Self::NegativeWhiteDot`].
    NegativeBlackDot(Value),
    /// Side neighbours with no X or V add up to neither 5 nor 10. Cells as for [`Self::NegativeWhiteDot`].
    NegativeXv,
    /// The loop passes through every grid point or, if it links cells, every cell. No cells.
    VisitsEveryPoint,

    /// The clue is broken. No cells.
    Not(Box<Clue>),
    /// All of the clues hold. No cells.
    AllOf(Vec<Clue>),
    /// At least one of the clues holds. No cells.
    AnyOf(Vec<Clue>),
    /// Exactly this many of the clues hold. No cells.
    Exactly(usize, Vec<Clue>),
}

impl ClueKind {
    /// One of every kind, with whichever of these arguments it takes. The compiler keeps the list whole, so use it
    /// in place of a list of your own. `not` is left out if there are no `parts`.
    #[doc(hidden)]
    pub fn every<'a>(number: Value, digits: &'a [Value], parts: &'a [Clue]) -> impl Iterator<Item = Self> + 'a {
        Variant::VARIANTS.iter().filter_map(move |variant| {
            Some(match variant {
                Variant::Cage => Self::Cage(Some(number.into())),
                Variant::AllDifferent => Self::AllDifferent,
                Variant::Sum => Self::Sum(number.into()),
                Variant::Product => Self::Product(number.into()),
                Variant::Difference => Self::Difference(number.into()),
                Variant::Quotient => Self::Quotient(number.into()),
                Variant::AnyOperation => Self::AnyOperation(number.into()),
                Variant::Less => Self::Less,
                Variant::Allowed => Self::Allowed(digits.iter().copied().collect()),
                Variant::Odd => Self::Odd,
                Variant::Even => Self::Even,
                Variant::Minimum => Self::Minimum,
                Variant::Maximum => Self::Maximum,
                Variant::Quadruple => Self::Quadruple(digits.to_vec()),
                Variant::Clone => Self::Clone,
                Variant::WhiteDot => Self::WhiteDot(number),
                Variant::BlackDot => Self::BlackDot(number),
                Variant::Xv => Self::Xv(number),
                Variant::Thermometer => Self::Thermometer,
                Variant::SlowThermometer => Self::SlowThermometer,
                Variant::Arrow => Self::Arrow(number.into()),
                Variant::DoubleArrow => Self::DoubleArrow,
                Variant::Renban => Self::Renban,
                Variant::Whispers => Self::Whispers(number),
                Variant::Palindrome => Self::Palindrome,
                Variant::Between => Self::Between,
                Variant::Lockout => Self::Lockout(number),
                Variant::RegionSum => Self::RegionSum,
                Variant::Entropic => Self::Entropic,
                Variant::Modular => Self::Modular(number),
                Variant::Nabner => Self::Nabner,
                Variant::Zipper => Self::Zipper,
                Variant::Sandwich => Self::Sandwich(number.into()),
                Variant::LittleKiller => Self::LittleKiller(number.into()),
                Variant::XSum => Self::XSum(number.into()),
                Variant::Skyscraper => Self::Skyscraper(number),
                Variant::RowIndex => Self::RowIndex,
                Variant::ColumnIndex => Self::ColumnIndex,
                Variant::BoxIndex => Self::BoxIndex,
                Variant::Diagonal => Self::Diagonal,
                Variant::AntiDiagonal => Self::AntiDiagonal,
                Variant::Windoku => Self::Windoku,
                Variant::DisjointGroups => Self::DisjointGroups,
                Variant::AntiKnight => Self::AntiKnight,
                Variant::AntiKing => Self::AntiKing,
                Variant::AntiQueen => Self::AntiQueen(digits.iter().copied().collect()),
                Variant::NonConsecutive => Self::NonConsecutive,
                Variant::Miracle => Self::Miracle,
                Variant::NegativeWhiteDot => Self::NegativeWhiteDot(number),
                Variant::NegativeBlackDot => Self::NegativeBlackDot(number),
                Variant::NegativeXv => Self::NegativeXv,
                Variant::VisitsEveryPoint => Self::VisitsEveryPoint,
                Variant::Not => Self::Not(Box::new(parts.first()?.clone())),
                Variant::AllOf => Self::AllOf(parts.to_vec()),
                Variant::AnyOf => Self::AnyOf(parts.to_vec()),
                Variant::Exactly => Self::Exactly(number.into(), parts.to_vec()),
            })
        })
    }

    /// The `type` of the rule in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Cage(_) => "cage",
            Self::AllDifferent => "all-different",
            Self::Sum(_) => "sum",
            Self::Product(_) => "product",
            Self::Difference(_) => "difference",
            Self::Quotient(_) => "quotient",
            Self::AnyOperation(_) => "any-operation",
            Self::Less => "less",
            Self::Allowed(_) => "allowed",
            Self::Odd => "odd",
            Self::Even => "even",
            Self::Minimum => "minimum",
            Self::Maximum => "maximum",
            Self::Quadruple(_) => "quadruple",
            Self::Clone => "clone",
            Self::WhiteDot(_) => "white-dot",
            Self::BlackDot(_) => "black-dot",
            Self::Xv(_) => "xv",
            Self::Thermometer => "thermometer",
            Self::SlowThermometer => "slow-thermometer",
            Self::Arrow(_) => "arrow",
            Self::DoubleArrow => "double-arrow",
            Self::Renban => "renban",
            Self::Whispers(_) => "whispers",
            Self::Palindrome => "palindrome",
            Self::Between => "between",
            Self::Lockout(_) => "lockout",
            Self::RegionSum => "region-sum",
            Self::Entropic => "entropic",
            Self::Modular(_) => "modular",
            Self::Nabner => "nabner",
            Self::Zipper => "zipper",
            Self::Sandwich(_) => "sandwich",
            Self::LittleKiller(_) => "little-killer",
            Self::XSum(_) => "x-sum",
            Self::Skyscraper(_) => "skyscraper",
            Self::RowIndex => "row-index",
            Self::ColumnIndex => "column-index",
            Self::BoxIndex => "box-index",
            Self::Diagonal => "diagonal",
            Self::AntiDiagonal => "anti-diagonal",
            Self::Windoku => "windoku",
            Self::DisjointGroups => "disjoint-groups",
            Self::AntiKnight => "anti-knight",
            Self::AntiKing => "anti-king",
            Self::AntiQueen(_) => "anti-queen",
            Self::NonConsecutive => "non-consecutive",
            Self::Miracle => "miracle",
            Self::NegativeWhiteDot(_) => "negative-white-dot",
            Self::NegativeBlackDot(_) => "negative-black-dot",
            Self::NegativeXv => "negative-xv",
            Self::VisitsEveryPoint => "visits-every-point",
            Self::Not(_) => "not",
            Self::AllOf(_) => "all-of",
            Self::AnyOf(_) => "any-of",
            Self::Exactly(..) => "exactly",
        }
    }

    /// The number that the clue shows, if it shows one.
    pub fn target(&self) -> Option<u64> {
        use ClueKind::*;
        match *self {
            Cage(target) => target,
            Sum(target) | Product(target) | Difference(target) | Quotient(target) | AnyOperation(target) => {
                Some(target)
            }
            Sandwich(target) | LittleKiller(target) | XSum(target) => Some(target),
            WhiteDot(n) | BlackDot(n) | Xv(n) | Whispers(n) | Lockout(n) | Modular(n) | Skyscraper(n) => Some(n.into()),
            NegativeWhiteDot(n) | NegativeBlackDot(n) => Some(n.into()),
            Exactly(count, _) => Some(count as u64),
            _ => None,
        }
    }
}

impl fmt::Display for Clue {
    /// Such as `cage 10 at r1c1 r1c2`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind.name())?;
        if let Some(target) = self.kind.target() {
            write!(f, " {target}")?;
        }
        match &self.kind {
            ClueKind::Allowed(values) | ClueKind::AntiQueen(values) => write!(f, " {values:?}")?,
            ClueKind::Quadruple(values) => write!(f, " {values:?}")?,
            _ => {}
        }
        if !self.cells.is_empty() {
            f.write_str(" at")?;
        }
        self.cells.iter().try_for_each(|cell| write!(f, " {cell}"))?;
        self.parts().iter().try_for_each(|part| write!(f, " ({part})"))
    }
}
