//! Rules for small numbers that are worth a propagator of their own, and their plain meaning.
//!
//! Their variables must lie within 0 to 63 or within 1 to 64, except in a numbered path.

use crate::Number;
use petgraph::unionfind::UnionFind;
use std::sync::Arc;

/// What is said of some digits, in order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum DigitRule {
    /// Two digits: the first is smaller.
    Less,
    /// Two digits differ by this much.
    Difference(u64),
    /// One of two digits is this many times the other.
    Ratio(u64),
    /// Two digits: the first is the first number exactly when the second is the second.
    Together([Number; 2]),
    /// Two digits are a pair of the table.
    Pair(Arc<PairTable>),
    /// The digits differ and add up to this.
    DistinctSum(u64),
    /// The digits multiply to this.
    Product(u64),
    /// The digits differ and form an unbroken range, in any order.
    Consecutive,
    /// The digits differ and form one of these sets, in which bit `d` stands for the digit `d`.
    OneOfSets(Arc<[u128]>),
    /// Of at most 63 digits: for each of some disjoint sets, the number that lie in it is one of a set of counts.
    Occurrences(Arc<[(u128, u64)]>),
    /// The line can be cut into pieces that each add up to `sum`, which is 1 to 63. A closed line has no ends.
    Pieces { sum: u32, is_closed: bool },
    /// Each of the `crusts` occurs once, and the digits between them add up to `sum`.
    Sandwich { crusts: [Number; 2], sum: u64 },
    /// The digits differ, and those between the lowest and the highest add up to this. There are at most 12 in all.
    Lunchbox(u64),
    /// So many digits exceed all before them.
    Visible(u16),
    /// In each group of lines just one begins as `line` does, and `lower` of those are less than it as numbers. The rest
    /// are greater, unless they `may_tie`. A line is a list of places, and a group has its lines end to end.
    Rank { line: Arc<[u16]>, groups: Arc<[Vec<u16>]>, lower: u8, may_tie: bool },
    /// The first two digits differ by at least `gap`, and the rest lie outside their closed range.
    Outside { gap: u16 },
    /// The places that hold `value` are those of one pattern. The `places` list the patterns, `len` places to each.
    Patterns { value: Number, len: usize, places: Arc<[u16]> },
    /// A digit for each node is followed by a variable for each link. The first so many links are `edges`, whose variable
    /// is a wall. The walls cut the nodes into regions of `size` different digits, and stand only between regions. The
    /// variable of any other link is 1 if its nodes share a region, and else 0.
    Regions { size: usize, links: Arc<[[u8; 2]]>, edges: usize },
    /// The numbers run from 1, each once, and consecutive ones lie in one of these pairs of places.
    NumberedPath(Arc<[(usize, usize)]>),
}

/// The pairs of digits that go together.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PairTable {
    /// Bit `b` of row `a` stands for the pair of `a` and `b`.
    rows: Vec<u128>,
}

impl PairTable {
    /// Those pairs of `digits`, which must be below 128, that fit.
    pub fn new(digits: impl Iterator<Item = u16> + Clone, fits: impl Fn(u16, u16) -> bool) -> Self {
        let mut rows = vec![0; digits.clone().max().map_or(0, |highest| usize::from(highest) + 1)];
        for a in digits.clone() {
            rows[usize::from(a)] = digits.clone().fold(0, |row, b| row | u128::from(fits(a, b)) << b);
        }
        Self { rows }
    }

    /// The digits that go with a first one, as bits.
    #[doc(hidden)]
    pub fn row(&self, a: u16) -> u128 {
        self.rows.get(usize::from(a)).copied().unwrap_or(0)
    }

    /// Whether the digits go together.
    #[inline]
    pub fn contains(&self, a: u16, b: u16) -> bool {
        b < 128 && self.row(a) >> b & 1 == 1
    }
}

impl DigitRule {
    /// The plain definition. No value is negative.
    pub(crate) fn holds(&self, values: &[Number]) -> bool {
        match self {
            Self::Less => values[0] < values[1],
            Self::Difference(gap) => u64::from(values[0].abs_diff(values[1])) == *gap,
            Self::Ratio(ratio) => {
                let is_multiple = |large, small| i128::from(large) == i128::from(small) * i128::from(*ratio);
                is_multiple(values[0], values[1]) || is_multiple(values[1], values[0])
            }
            Self::Together([first, second]) => (values[0] == *first) == (values[1] == *second),
            Self::Pair(table) => table.contains(values[0] as u16, values[1] as u16),
            Self::DistinctSum(sum) => all_differ(values) && adds_up(values, *sum),
            Self::Product(0) => values.contains(&0),
            Self::Product(product) => {
                values.iter().try_fold(1u64, |so_far, &value| so_far.checked_mul(value as u64)) == Some(*product)
            }
            Self::Consecutive => sorted(values).windows(2).all(|two| two[0] + 1 == two[1]),
            Self::OneOfSets(sets) => all_differ(values) && sets.iter().any(|&set| is_all_of(set, values)),
            Self::Occurrences(classes) => classes.iter().all(|&(set, counts)| counts >> count_in(set, values) & 1 == 1),
            &Self::Pieces { sum, is_closed } => {
                let mut starts = 0..if is_closed { values.len() } else { 1 };
                starts.any(|start| is_in_pieces(&[&values[start..], &values[..start]].concat(), sum as Number))
            }
            Self::Sandwich { crusts, sum } => filling(values, *crusts).is_some_and(|inner| adds_up(inner, *sum)),
            Self::Lunchbox(sum) => {
                let crusts = values.iter().min().zip(values.iter().max());
                let inner = crusts.and_then(|(&low, &high)| filling(values, [low, high]));
                all_differ(values) && inner.is_some_and(|inner| adds_up(inner, *sum))
            }
            Self::Rank { line, groups, lower, may_tie } => {
                let read = |line: &[u16]| -> Vec<Number> { line.iter().map(|&at| values[usize::from(at)]).collect() };
                let own = read(line);
                let rival = |group: &Vec<u16>| {
                    let mut rivals = group.chunks(own.len()).map(read).filter(|rival| rival[0] == own[0]);
                    rivals.next().filter(|rival| rivals.next().is_none() && (*may_tie || *rival != own))
                };
                let rivals: Option<Vec<_>> = groups.iter().map(rival).collect();
                rivals.is_some_and(|rivals| rivals.iter().filter(|&rival| *rival < own).count() == usize::from(*lower))
            }
            Self::Visible(count) => {
                let is_visible = |&at: &usize| values[..at].iter().all(|&before| before < values[at]);
                (0..values.len()).filter(is_visible).count() == usize::from(*count)
            }
            Self::Outside { gap } => {
                let ends = values[0].min(values[1])..=values[0].max(values[1]);
                values[0].abs_diff(values[1]) >= (*gap).into() && !values[2..].iter().any(|value| ends.contains(value))
            }
            Self::Patterns { value, len, places } => places
                .chunks(*len)
                .any(|pattern| values.iter().zip(0..).all(|(held, place)| (held == value) == pattern.contains(&place))),
            Self::Regions { size, links, edges } => are_regions(values, *size, links, *edges),
            Self::NumberedPath(pairs) => {
                let steps = pairs.iter().filter(|&&(a, b)| values[a].abs_diff(values[b]) == 1);
                let mut linked: Vec<Number> = steps.map(|&(a, b)| values[a].min(values[b])).collect();
                linked.sort_unstable();
                linked.dedup();
                sorted(values).into_iter().eq(1..=values.len() as Number) && linked.len() + 1 >= values.len()
            }
        }
    }
}

fn are_regions(values: &[Number], size: usize, links: &[[u8; 2]], edges: usize) -> bool {
    let (digits, said) = values.split_at(values.len() - links.len());
    let mut joined = UnionFind::new(digits.len());
    for (&[a, b], _) in links.iter().zip(&said[..edges]).filter(|&(_, &wall)| wall == 0) {
        joined.union(usize::from(a), usize::from(b));
    }
    let regions = joined.into_labeling();
    let mut members: Vec<_> = regions.iter().zip(digits).collect();
    members.sort_unstable();
    members.dedup();
    let is_right = |(link, &[a, b]): (usize, &[u8; 2])| {
        let are_together = regions[usize::from(a)] == regions[usize::from(b)];
        said[link] == Number::from(are_together == (link >= edges))
    };
    members.len() == digits.len()
        && members.chunk_by(|a, b| a.0 == b.0).all(|region| region.len() == size)
        && links.iter().enumerate().all(is_right)
}

fn count_in(set: u128, values: &[Number]) -> usize {
    values.iter().filter(|&&value| set >> value & 1 == 1).count()
}

fn is_all_of(set: u128, values: &[Number]) -> bool {
    count_in(set, values) == values.len() && set.count_ones() as usize == values.len()
}

fn is_in_pieces(values: &[Number], sum: Number) -> bool {
    values.iter().try_fold(0, |piece, value| (piece + value <= sum).then(|| (piece + value) % sum)) == Some(0)
}

fn sorted(values: &[Number]) -> Vec<Number> {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    sorted
}

pub(crate) fn all_differ(values: &[Number]) -> bool {
    sorted(values).windows(2).all(|two| two[0] != two[1])
}

fn adds_up(values: &[Number], sum: u64) -> bool {
    values.iter().map(|&value| i128::from(value)).sum::<i128>() == sum.into()
}

/// The values between the crusts, if those are different and each occurs once.
fn filling(values: &[Number], crusts: [Number; 2]) -> Option<&[Number]> {
    let places: Vec<usize> = (0..values.len()).filter(|&at| crusts.contains(&values[at])).collect();
    match places[..] {
        [start, end] if values[start] != values[end] => Some(&values[start + 1..end]),
        _ => None,
    }
}
