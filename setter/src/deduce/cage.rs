//! What a cage's arithmetic allows.

use super::{Digits, Pencil, Place, each_digit};
use smallvec::SmallVec;
use std::sync::LazyLock;

/// The sets of the digits 1 to 9, by size and sum.
static SETS: LazyLock<[[Vec<Digits>; 46]; 10]> = LazyLock::new(|| {
    let mut sets: [[Vec<Digits>; 46]; 10] = std::array::from_fn(|_| std::array::from_fn(|_| Vec::new()));
    for set in (0..512u32).map(|set| set << 1) {
        sets[set.count_ones() as usize][each_digit(set).sum::<u32>() as usize].push(set);
    }
    sets
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    /// A sum of different digits.
    Distinct,
    Sum,
    Product,
    Difference,
    Quotient,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strength {
    /// Reads a cage once it has at most three open cells, which is all that is rated easy.
    Easy,
    /// Also reads four open cells, and the patterns in houses.
    Medium,
    /// As easy, but reads sums of different digits of any length.
    Full,
}

#[derive(Clone, Debug)]
pub(crate) struct Cage {
    pub cells: SmallVec<[u16; 12]>,
    pub operation: Operation,
    pub target: u32,
}

impl Cage {
    /// The cage whose target suits a solution.
    pub fn new(cells: impl IntoIterator<Item = Place>, operation: Operation, values: &[u16]) -> Self {
        let mut cage = Self { cells: cells.into_iter().map(|place| place as u16).collect(), operation, target: 0 };
        cage.retarget(values);
        cage
    }

    pub fn retarget(&mut self, values: &[u16]) {
        let digits = self.places().map(|place| u32::from(values[place]));
        self.target = match self.operation {
            Operation::Distinct | Operation::Sum => digits.sum(),
            Operation::Product => digits.product(),
            Operation::Difference => digits.reduce(u32::abs_diff).unwrap_or(0),
            Operation::Quotient => digits.reduce(|a, b| a.max(b) / a.min(b)).unwrap_or(0),
        };
    }

    pub fn places(&self) -> impl Iterator<Item = Place> + Clone + '_ {
        self.cells.iter().map(|&place| place.into())
    }

    /// Changes whenever one of the cells loses a candidate.
    pub(super) fn fingerprint(&self, pencil: &Pencil) -> u32 {
        self.places().fold(0, |total, place| total.wrapping_add(pencil.marks[place]))
    }

    /// Says whether a candidate went.
    pub(super) fn narrow(&self, pencil: &mut Pencil, strength: Strength) -> bool {
        if let (Operation::Difference | Operation::Quotient, &[a, b]) = (self.operation, &self.cells[..]) {
            let [a, b] = [a, b].map(usize::from);
            let [first, second] = self.pair([pencil.marks[a], pencil.marks[b]], self.target, true);
            return pencil.narrow(a, first) | pencil.narrow(b, second);
        }
        let (mut open, mut rest, mut free) = (SmallVec::<[Place; 9]>::new(), self.target, Digits::MAX);
        for place in self.places() {
            if pencil.is_open(place) {
                open.push(place);
                continue;
            }
            let digit = pencil.marks[place].trailing_zeros();
            rest = self.without(rest, digit).unwrap_or(0);
            free &= !(Digits::from(self.operation == Operation::Distinct) << digit);
        }
        let marks = |place: Place| pencil.marks[place] & free;
        let differ = |a, b| self.operation == Operation::Distinct || pencil.houses.must_differ(a, b);
        let mut kept = [free; 9];
        match open[..] {
            [] => {}
            [_] => kept[0] = 1 << rest,
            [a, b] => kept[..2].copy_from_slice(&self.pair([a, b].map(marks), rest, differ(a, b))),
            [a, b, c] => {
                let differ = [differ(a, b), differ(a, c), differ(b, c)];
                kept[..3].copy_from_slice(&self.triple([a, b, c].map(marks), rest, differ));
            }
            [a, b, c, d]
                if strength == Strength::Medium || strength == Strength::Full && pencil.houses.highest() > 9 =>
            {
                let (first, others) =
                    ([b, c, d].map(|other| differ(a, other)), [differ(b, c), differ(b, d), differ(c, d)]);
                kept[..4].copy_from_slice(&self.quadruple([a, b, c, d].map(marks), rest, first, others));
            }
            _ if strength == Strength::Full
                && self.operation == Operation::Distinct
                && pencil.houses.highest() <= 9 =>
            {
                return narrow_by_sets(pencil, &open, rest, free);
            }
            _ => {}
        }
        open.iter().zip(kept).fold(false, |progress, (&place, kept)| pencil.narrow(place, kept) | progress)
    }

    /// What the other cells must make.
    fn without(&self, target: u32, digit: u32) -> Option<u32> {
        match self.operation {
            Operation::Product => target.is_multiple_of(digit).then(|| target / digit),
            _ => target.checked_sub(digit),
        }
    }

    fn pair(&self, [a, b]: [Digits; 2], target: u32, differ: bool) -> [Digits; 2] {
        let bit = |digit: u32| 1u32.checked_shl(digit).unwrap_or(0);
        match self.operation {
            Operation::Distinct | Operation::Sum => {
                let mirror = |digits: Digits| (u64::from(digits).reverse_bits() >> (63 - target.min(63))) as Digits;
                let half = if differ && target.is_multiple_of(2) { bit(target / 2) } else { 0 };
                let first = a & mirror(b) & !half;
                [first, mirror(first)]
            }
            Operation::Difference => [a & (b << target | b >> target), b & (a << target | a >> target)],
            Operation::Product | Operation::Quotient => each_digit(a).fold([0, 0], |[first, second], digit| {
                let exact = |whole: u32, part: u32| if whole.is_multiple_of(part) { bit(whole / part) } else { 0 };
                let partners = match self.operation {
                    Operation::Product => exact(target, digit) & !(Digits::from(differ) << digit),
                    _ => exact(digit, target) | bit(digit * target),
                };
                [first | Digits::from(b & partners != 0) << digit, second | b & partners]
            }),
        }
    }

    /// `differ` is for the first and second cell, the first and third, and the second and third.
    fn triple(&self, [a, b, c]: [Digits; 3], target: u32, differ: [bool; 3]) -> [Digits; 3] {
        each_digit(a).fold([0; 3], |kept, digit| {
            let Some(rest) = self.without(target, digit) else { return kept };
            let others = [b & !(Digits::from(differ[0]) << digit), c & !(Digits::from(differ[1]) << digit)];
            let [second, third] = self.pair(others, rest, differ[2]);
            [kept[0] | Digits::from(second != 0) << digit, kept[1] | second, kept[2] | third]
        })
    }

    /// `first` says which of the other cells the first differs from, and `differ` is as for a triple of those.
    fn quadruple(&self, marks: [Digits; 4], target: u32, first: [bool; 3], differ: [bool; 3]) -> [Digits; 4] {
        each_digit(marks[0]).fold([0; 4], |kept, digit| {
            let Some(rest) = self.without(target, digit) else { return kept };
            let others = [0, 1, 2].map(|at| marks[at + 1] & !(Digits::from(first[at]) << digit));
            let [b, c, d] = self.triple(others, rest, differ);
            [kept[0] | Digits::from(b != 0) << digit, kept[1] | b, kept[2] | c, kept[3] | d]
        })
    }
}

/// Keeps the digits of the sets that could make the sum, and places those that all of them need.
fn narrow_by_sets(pencil: &mut Pencil, open: &[Place], sum: u32, free: Digits) -> bool {
    let mut progress = false;
    loop {
        let marks = || open.iter().map(|&place| pencil.marks[place]);
        let (once, twice) = marks().fold((0, 0), |(once, twice), marks| (once | marks, twice | once & marks));
        let fits = |&&set: &&Digits| set & !(once & free) == 0 && marks().all(|marks| marks & set != 0);
        let sets = SETS[open.len()][sum as usize].iter().filter(fits);
        let (any, all) = sets.fold((0, Digits::MAX), |(any, all), set| (any | set, all & set));
        let narrowed = open.iter().fold(false, |narrowed, &place| pencil.narrow(place, any) | narrowed);
        if !(pencil.place_lone_digits(open.iter().copied(), all & !twice) | narrowed) {
            return progress;
        }
        progress = true;
        let settled = open.iter().filter(|&&place| !pencil.is_open(place)).fold(0, |all, &at| all | pencil.marks[at]);
        for &place in open {
            pencil.narrow(place, if pencil.is_open(place) { !settled } else { Digits::MAX });
        }
    }
}
