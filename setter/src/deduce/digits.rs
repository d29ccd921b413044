//! Naked and hidden singles, and the bounds that signs give.

use super::patterns::{Crossing, crossings};
use super::{Cage, Digits, Place, Strength, is_single};
use gridpuzzle_families::{Cell, Grid, Value};
use gridpuzzle_logic::Level;
use std::sync::OnceLock;

/// Which cells of a grid must differ.
#[derive(Clone, Debug)]
pub(crate) struct Houses {
    peers: Vec<Vec<u16>>,
    /// The groups that hold every digit.
    pub full: Vec<Vec<u16>>,
    digits: Digits,
    crossings: OnceLock<Vec<Crossing>>,
}

impl Houses {
    /// None unless the grid holds digits that fit a mask.
    pub fn of(grid: &Grid) -> Option<Self> {
        let digits = Digits::try_from(grid.digits().bits()).ok().filter(|digits| digits.count_ones() > 1)?;
        let cells: Vec<Cell> = grid.cells().collect();
        let places = |group: Vec<Cell>| -> Vec<u16> {
            group.iter().filter_map(|cell| cells.binary_search(cell).ok()).map(|place| place as u16).collect()
        };
        let mut full: Vec<_> = grid.houses().into_iter().map(|house| places(house.cells)).collect();
        let groups: Vec<_> = grid.clues().iter().flat_map(|clue| grid.distinct_groups(clue)).map(places).collect();
        let mut peers = vec![Vec::new(); cells.len()];
        for group in full.iter().chain(&groups) {
            for &place in group {
                peers[usize::from(place)].extend(group.iter().filter(|&&other| other != place));
            }
        }
        for list in &mut peers {
            list.sort_unstable();
            list.dedup();
        }
        full.retain(|house| house.len() == digits.count_ones() as usize);
        Some(Self { peers, full, digits, crossings: OnceLock::new() })
    }

    /// Cells of 1 to 9 that only cages relate.
    pub fn none(cells: usize) -> Self {
        Self { peers: vec![Vec::new(); cells], full: Vec::new(), digits: 0x3fe, crossings: OnceLock::new() }
    }

    pub(super) fn crossings(&self) -> &[Crossing] {
        self.crossings.get_or_init(|| crossings(&self.full))
    }

    pub fn must_differ(&self, a: Place, b: Place) -> bool {
        self.peers[a].contains(&(b as u16))
    }

    pub fn highest(&self) -> u32 {
        self.digits.ilog2()
    }
}

/// The candidates of each cell.
#[derive(Clone)]
pub(crate) struct Pencil<'a> {
    pub houses: &'a Houses,
    pub marks: Vec<Digits>,
    /// The cells in the order in which they were settled, with one slot to spare.
    settled: Vec<u16>,
    pub(super) count: usize,
    /// How many of the settled cells have been taken from their peers.
    pub(super) cleared: usize,
    /// The smaller cell, then the larger.
    pub(super) signs: Vec<[u16; 2]>,
}

impl<'a> Pencil<'a> {
    pub fn new(houses: &'a Houses) -> Self {
        let cells = houses.peers.len();
        let (marks, settled) = (vec![houses.digits; cells], vec![0; cells + 1]);
        Self { houses, marks, settled, count: 0, cleared: 0, signs: Vec::new() }
    }

    pub fn give(&mut self, place: Place, value: Value) {
        self.narrow(place, 1 << value);
    }

    pub fn add_sign(&mut self, smaller: Place, larger: Place) {
        self.signs.push([smaller as u16, larger as u16]);
    }

    pub fn is_open(&self, place: Place) -> bool {
        !is_single(self.marks[place])
    }

    pub fn open_cells(&self) -> impl Iterator<Item = Place> {
        (0..self.marks.len()).filter(|&place| self.is_open(place))
    }

    /// Keeps only these digits, and says whether any went. It does not branch, which halves the time of a solve.
    #[inline]
    pub(super) fn narrow(&mut self, place: Place, digits: Digits) -> bool {
        let (old, new) = (self.marks[place], self.marks[place] & digits);
        self.marks[place] = new;
        self.settled[self.count] = place as u16;
        self.count += usize::from(is_single(new) & !is_single(old));
        new != old
    }

    /// Deduces all it can, and says whether that fills the grid.
    pub fn solve(&mut self) -> bool {
        self.solve_with(&[], Strength::Easy)
    }

    /// The lower of the levels easy and medium whose deductions fill the grid.
    pub fn level(&mut self, cages: &[Cage]) -> Option<Level> {
        let levels = [(Strength::Easy, Level::Easy), (Strength::Medium, Level::Medium)];
        levels.into_iter().find(|&(strength, _)| self.solve_with(cages, strength)).map(|(_, level)| level)
    }

    pub fn solve_with(&mut self, cages: &[Cage], strength: Strength) -> bool {
        let mut last_seen = vec![0; cages.len()];
        loop {
            self.clear_peers();
            if self.count == self.marks.len() {
                return true;
            }
            let mut progress = self.read_signs();
            for (cage, seen) in cages.iter().zip(&mut last_seen) {
                if cage.fingerprint(self) != *seen {
                    progress |= cage.narrow(self, strength);
                    *seen = cage.fingerprint(self);
                }
            }
            if !(progress || self.hidden_singles() || strength == Strength::Medium && self.read_patterns()) {
                return false;
            }
        }
    }

    pub(super) fn clear_peers(&mut self) {
        while self.cleared < self.count && self.count < self.marks.len() {
            let place = usize::from(self.settled[self.cleared]);
            let others = !self.marks[place];
            self.cleared += 1;
            for &peer in &self.houses.peers[place] {
                self.narrow(peer.into(), others);
            }
        }
    }

    fn read_signs(&mut self) -> bool {
        let mut progress = false;
        for index in 0..self.signs.len() {
            let [smaller, larger] = self.signs[index].map(usize::from);
            let (low, high) = (self.marks[smaller], self.marks[larger]);
            let (below, above) = ((1 << (high | 1).ilog2()) - 1, !(low ^ low.wrapping_sub(1)));
            if (low & !below) | (high & !above) != 0 {
                progress |= self.narrow(smaller, below) | self.narrow(larger, above);
            }
        }
        progress
    }

    fn hidden_singles(&mut self) -> bool {
        let before = self.count;
        for house in &self.houses.full {
            let (mut once, mut twice) = (0, 0);
            for &place in house {
                let marks = self.marks[usize::from(place)];
                twice |= marks & if is_single(marks) { Digits::MAX } else { once };
                once |= marks;
            }
            self.place_lone_digits(house.iter().map(|&place| place.into()), once & !twice);
            self.clear_peers();
        }
        self.count > before
    }

    /// Each of the digits must go in the one cell that still allows it.
    #[inline]
    pub(super) fn place_lone_digits(&mut self, cells: impl Iterator<Item = Place>, lone: Digits) -> bool {
        let mut progress = false;
        for place in cells.take_while(|_| lone != 0) {
            progress |= self.marks[place] & lone != 0 && self.narrow(place, lone);
        }
        progress
    }
}
