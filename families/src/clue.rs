//! The rules that a setter writes into a puzzle.

use crate::{Cell, LayerRule, Value, ValueSet};
use gridpuzzle_model::Automaton;
use std::fmt;
use std::sync::Arc;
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

    /// The rule that all these groups of cells have one sum.
    pub fn equal_sums(groups: &[Vec<Cell>]) -> Self {
        let lengths = groups.iter().map(Vec::len).take(groups.len().saturating_sub(1));
        Self::new(ClueKind::EqualSums(lengths.collect()), groups.concat())
    }

    /// The groups that an equal-sums or a same-values rule compares; empty for any other.
    pub fn groups(&self) -> Vec<&[Cell]> {
        match &self.kind {
            ClueKind::EqualSums(lengths) => {
                let mut rest = &self.cells[..];
                let mut groups = Vec::new();
                for &length in lengths {
                    let (group, later) = rest.split_at(length.min(rest.len()));
                    groups.push(group);
                    rest = later;
                }
                groups.push(rest);
                groups
            }
            &ClueKind::SameValues(count) => self.cells.chunks((self.cells.len() / count.max(1)).max(1)).collect(),
            _ => Vec::new(),
        }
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

    /// Groups of cells have one sum. These are the lengths of all but the last; see [`Clue::equal_sums`].
    EqualSums(Vec<usize>),
    /// The cells are this many groups of one length, which hold each digit equally often.
    SameValues(usize),
    /// Each digit says how many of the cells hold it.
    CountingCircles,
    /// For each count and digit, exactly that many of the cells hold the digit.
    LookAndSay(Vec<(Value, Value)>),
    /// The first cell is the number of different digits in the others.
    CountDistinct,
    /// The cells differ, and no one or more of them add up to the target.
    Rellik(u64),
    /// The cells differ. Half are odd; half are in the lower half of the digits, and half in the upper.
    EqualityCage,
    /// The cells, each times its weight, add up to the target.
    WeightedSum(i32, Vec<i32>),
    /// Odd and even digits alternate along the line.
    ParityLine,
    /// All neighbours on the line differ by one amount.
    SameDifference,
    /// The line rises or falls in equal steps, which may be 0.
    Sequence,
    /// The line can be cut into pieces that each add up to the target.
    SumLine(u64),
    /// The same for a closed line, on which a piece may run from the last cell on to the first.
    SumLoop(u64),
    /// Each digit of the line is in one of these sets, and cells fewer steps apart than there are sets are in
    /// different ones.
    GroupLine(Vec<ValueSet>),
    /// Digit v at place i of the line puts i at place v.
    IndexLine,
    /// The inner cells add up to the two ends, read in either order as a decimal number.
    SplitPea,
    /// The cells differ, and those between the line's own lowest and highest digit add up to the target.
    Lunchbox(u64),
    /// With v in the second cell, the first cell's digit comes again v steps past the second.
    ValueIndex,
    /// Each two neighbours on the line, in order, are one of these pairs.
    Relation(Vec<[Value; 2]>),
    /// The whole line matches a regular expression, in which the letters are the digits from 10 on.
    Regex(String),
    /// The automaton accepts the line.
    Automaton(Arc<Automaton>),
    /// A line, from the clue's side: with N its first digit, its Nth digit is this one.
    NumberedRoom(Value),
    /// A line, from the clue's side: this is the first digit that does not exceed all before it.
    HiddenSkyscraper(Value),
    /// A row or column, from the clue's side, has this rank from 1 among all of them, read both ways as numbers.
    /// The flag allows others to equal it.
    FullRank(Value, bool),
    /// No two rows or columns read the same, either way. No cells.
    NoRankTies,
    /// Every 2x2 square has a digit from each of these sets. No cells.
    GlobalEntropy(Vec<ValueSet>),
    /// Two cells that hold v are never v side steps apart. No cells.
    AntiTaxicab,
    /// Every 5 has a 1 just above it or a 9 just below it. No cells.
    DutchFlatmates,
    /// A rule that ties digits to a shading, a line or regions; see [`LayerRule::at`].
    Layered(Box<LayerRule>),
}

impl ClueKind {
    /// Whether it is printed outside the grid, and its cells run from there.
    #[doc(hidden)]
    pub fn is_outside(&self) -> bool {
        use ClueKind::*;
        matches!(self, Sandwich(_) | LittleKiller(_) | XSum(_) | Skyscraper(_))
            || matches!(self, NumberedRoom(_) | HiddenSkyscraper(_) | FullRank(..))
    }

    /// One of every kind, with whichever of these arguments it takes. The compiler keeps the list whole, so use it
    /// in place of a list of your own. `not` is left out if there are no `parts`, and so are the rules about layers.
    #[doc(hidden)]
    pub fn every<'a>(number: Value, digits: &'a [Value], parts: &'a [Clue]) -> impl Iterator<Item = Self> + 'a {
        let sets = move || {
            let listed: ValueSet = digits.iter().copied().collect();
            vec![listed, (1..=2).collect::<ValueSet>() - listed].into_iter().filter(|set| !set.is_empty()).collect()
        };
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
                Variant::EqualSums => Self::EqualSums(vec![usize::from(number % 3) + 1]),
                Variant::SameValues => Self::SameValues(usize::from(number % 2) + 2),
                Variant::CountingCircles => Self::CountingCircles,
                Variant::LookAndSay => Self::LookAndSay(digits.iter().map(|&digit| (number % 3, digit)).collect()),
                Variant::CountDistinct => Self::CountDistinct,
                Variant::Rellik => Self::Rellik(number.into()),
                Variant::EqualityCage => Self::EqualityCage,
                Variant::WeightedSum => Self::WeightedSum(number.into(), vec![2, -1]),
                Variant::ParityLine => Self::ParityLine,
                Variant::SameDifference => Self::SameDifference,
                Variant::Sequence => Self::Sequence,
                Variant::SumLine => Self::SumLine(number.into()),
                Variant::SumLoop => Self::SumLoop(number.into()),
                Variant::GroupLine => Self::GroupLine(sets()),
                Variant::IndexLine => Self::IndexLine,
                Variant::SplitPea => Self::SplitPea,
                Variant::Lunchbox => Self::Lunchbox(number.into()),
                Variant::ValueIndex => Self::ValueIndex,
                Variant::Relation => {
                    Self::Relation(digits.iter().flat_map(|&a| digits.iter().map(move |&b| [a, b])).skip(1).collect())
                }
                Variant::Regex => Self::Regex(format!(".*{}[^2]?", number % 10)),
                Variant::Automaton => Self::Automaton(Arc::new(Automaton::new(
                    [(0, 0..=9, 0), (0, 1..=number.into(), 1), (1, 2..=3, 1)],
                    [1],
                ))),
                Variant::NumberedRoom => Self::NumberedRoom(number),
                Variant::HiddenSkyscraper => Self::HiddenSkyscraper(number),
                Variant::FullRank => Self::FullRank(number, digits.len() == 2),
                Variant::NoRankTies => Self::NoRankTies,
                Variant::GlobalEntropy => Self::GlobalEntropy(sets()),
                Variant::AntiTaxicab => Self::AntiTaxicab,
                Variant::DutchFlatmates => Self::DutchFlatmates,
                Variant::Layered => return None,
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
            Self::EqualSums(_) => "equal-sums",
            Self::SameValues(_) => "same-values",
            Self::CountingCircles => "counting-circles",
            Self::LookAndSay(_) => "look-and-say",
            Self::CountDistinct => "count-distinct",
            Self::Rellik(_) => "rellik",
            Self::EqualityCage => "equality-cage",
            Self::WeightedSum(..) => "weighted-sum",
            Self::ParityLine => "parity-line",
            Self::SameDifference => "same-difference",
            Self::Sequence => "sequence",
            Self::SumLine(_) => "sum-line",
            Self::SumLoop(_) => "sum-loop",
            Self::GroupLine(_) => "group-line",
            Self::IndexLine => "index-line",
            Self::SplitPea => "split-pea",
            Self::Lunchbox(_) => "lunchbox",
            Self::ValueIndex => "value-index",
            Self::Relation(_) => "relation",
            Self::Regex(_) => "regex",
            Self::Automaton(_) => "automaton",
            Self::NumberedRoom(_) => "numbered-room",
            Self::HiddenSkyscraper(_) => "hidden-skyscraper",
            Self::FullRank(..) => "full-rank",
            Self::NoRankTies => "no-rank-ties",
            Self::GlobalEntropy(_) => "global-entropy",
            Self::AntiTaxicab => "anti-taxicab",
            Self::DutchFlatmates => "dutch-flatmates",
            Self::Layered(rule) => rule.name(),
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
            Rellik(target) | SumLine(target) | SumLoop(target) | Lunchbox(target) => Some(target),
            NumberedRoom(n) | HiddenSkyscraper(n) | FullRank(n, _) => Some(n.into()),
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
            ClueKind::GroupLine(sets) | ClueKind::GlobalEntropy(sets) => write!(f, " {sets:?}")?,
            ClueKind::LookAndSay(counts) => write!(f, " {counts:?}")?,
            ClueKind::WeightedSum(target, weights) => write!(f, " {target} with weights {weights:?}")?,
            ClueKind::Relation(pairs) => write!(f, " {pairs:?}")?,
            ClueKind::Layered(rule) => rule.write_arguments(f)?,
            ClueKind::Regex(pattern) => write!(f, " {pattern:?}")?,
            ClueKind::FullRank(_, true) => f.write_str(" with ties")?,
            _ => {}
        }
        if !self.cells.is_empty() {
            f.write_str(" at")?;
        }
        let groups = self.groups();
        for cell in groups.first().copied().unwrap_or(&self.cells) {
            write!(f, " {cell}")?;
        }
        for group in groups.iter().skip(1) {
            f.write_str(" =")?;
            group.iter().try_for_each(|cell| write!(f, " {cell}"))?;
        }
        self.parts().iter().try_for_each(|part| write!(f, " ({part})"))
    }
}
