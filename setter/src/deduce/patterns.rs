//! The patterns in houses that are rated medium: locked candidates, naked pairs and triples, and hidden pairs.

use super::{Digits, Pencil, each_digit};
use smallvec::SmallVec;

/// Two houses that share several cells.
#[derive(Clone, Debug)]
pub(super) struct Crossing {
    shared: Vec<u16>,
    /// The other cells of each.
    rests: [Vec<u16>; 2],
}

pub(super) fn crossings(houses: &[Vec<u16>]) -> Vec<Crossing> {
    let pairs = houses.iter().enumerate().flat_map(|(at, a)| houses[..at].iter().map(move |b| (a, b)));
    let crossing = |(a, b): (&Vec<u16>, &Vec<u16>)| {
        let shared: Vec<u16> = a.iter().copied().filter(|place| b.contains(place)).collect();
        let rest = |house: &Vec<u16>| house.iter().copied().filter(|place| !shared.contains(place)).collect();
        (shared.len() > 1).then(|| [a, b].map(rest)).map(|rests| Crossing { shared, rests })
    };
    pairs.filter_map(crossing).collect()
}

impl Pencil<'_> {
    /// Says whether a candidate went.
    pub(super) fn read_patterns(&mut self) -> bool {
        self.locked_candidates()
            || self.houses.full.iter().fold(false, |progress, house| self.subsets(house) | progress)
    }

    pub(super) fn digits_in(&self, cells: &[u16]) -> Digits {
        cells.iter().fold(0, |digits, &place| digits | self.marks[usize::from(place)])
    }

    fn narrow_all(&mut self, cells: impl Iterator<Item = u16>, digits: Digits) -> bool {
        cells.fold(false, |progress, place| self.narrow(place.into(), digits) | progress)
    }

    fn locked_candidates(&mut self) -> bool {
        let mut progress = false;
        for Crossing { shared, rests: [a, b] } in self.houses.crossings() {
            let locked = self.digits_in(shared) & (self.digits_in(a) ^ self.digits_in(b));
            progress |= locked != 0 && self.narrow_all(a.iter().chain(b).copied(), !locked);
        }
        progress
    }

    fn subsets(&mut self, house: &[u16]) -> bool {
        self.clear_peers();
        let open: SmallVec<[u16; 16]> = house.iter().copied().filter(|&place| self.is_open(place.into())).collect();
        if open.len() < 4 {
            return false;
        }
        let marks: SmallVec<[Digits; 16]> = open.iter().map(|&place| self.marks[usize::from(place)]).collect();
        let holders =
            |digits: Digits| marks.iter().rev().fold(0u32, |set, marks| set << 1 | u32::from(marks & digits != 0));
        let cells = |set: u32| each_digit(set).map(|at| open[at as usize]);
        let (mut progress, all) = (false, holders(Digits::MAX));
        // Any two cells of a naked pair or triple have all of its digits between them.
        for (at, first) in marks.iter().enumerate().filter(|(_, marks)| marks.count_ones() <= 3) {
            for digits in marks[..at].iter().map(|second| first | second).filter(|digits| digits.count_ones() <= 3) {
                let others = holders(!digits);
                progress |=
                    (all & !others).count_ones() == digits.count_ones() && self.narrow_all(cells(others), !digits);
            }
        }
        let [_, twice, thrice] =
            marks.iter().fold([0; 3], |[a, b, c], marks| [a | marks, b | a & marks, c | b & marks]);
        // Among five cells, a hidden pair is the other side of a naked subset.
        let rare = if open.len() > 5 { twice & !thrice } else { 0 };
        for first in each_digit(rare) {
            for digits in each_digit(rare & ((1 << first) - 1)).map(|second| 1 << first | 1 << second) {
                progress |= holders(digits).count_ones() == 2 && self.narrow_all(cells(holders(digits)), digits);
            }
        }
        progress
    }
}
