//! The ways to fill a clue, as a table whose rows are picked out by bit sets.

use super::Whole;
use crate::model::Model;
use crate::snapshot::{Mark, Snapshot, Var, bits, marks_in};
use smallvec::SmallVec;

const MOST_ROWS: usize = 3_072;
/// The partial fillings that are tried before giving up.
const MOST_TRIES: usize = 12_000;
/// With a larger product of numbers of candidates, no clue has few enough fillings to be worth the try.
const LARGEST_PRODUCT: f64 = 600_000.0;

/// Some rows of a table.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Rows(SmallVec<[u64; 16]>);

impl Rows {
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        self.0.iter().enumerate().flat_map(|(at, &word)| bits(word).map(move |bit| 64 * at + bit))
    }

    pub fn emptied(&self) -> Self {
        Self(smallvec::smallvec![0; self.0.len()])
    }

    /// Each word that has a row, with its index.
    pub fn words(&self) -> impl Iterator<Item = (usize, u64)> + '_ {
        self.0.iter().copied().enumerate().filter(|&(_, word)| word != 0)
    }

    pub fn add_word(&mut self, at: usize, word: u64) {
        self.0[at] |= word;
    }

    pub fn retain(&mut self, mut keep: impl FnMut(usize) -> bool) {
        for (at, word) in self.0.iter_mut().enumerate() {
            *word = bits(*word).filter(|bit| keep(64 * at + bit)).fold(0, |kept, bit| kept | 1 << bit);
        }
    }
}

/// A place is an index into [`Self::vars`].
pub(crate) struct Fillings {
    pub vars: Vec<Var>,
    /// The candidates from which it was listed. It says nothing of a position that has others.
    listed_from: Vec<u64>,
    /// The bit of each place, row after row.
    digits: Vec<u8>,
    all: Rows,
    /// For each place and bit, the rows that have it there.
    having: Vec<u64>,
    width: usize,
}

struct Listing<'a> {
    model: &'a Model,
    whole: &'a Whole,
    board: Snapshot,
    digits: Vec<u8>,
    tries: usize,
    removed: Vec<Mark>,
}

impl Listing<'_> {
    /// `None` if there are too many.
    fn extend(&mut self, place: usize) -> Option<()> {
        let vars = &self.whole.vars;
        let Some(&var) = vars.get(place) else {
            self.digits.extend(vars.iter().map(|&var| self.board.mask(var).trailing_zeros() as u8));
            return (self.digits.len() <= MOST_ROWS * vars.len()).then_some(());
        };
        let before: SmallVec<[u64; 12]> = vars[place..].iter().map(|&var| self.board.mask(var)).collect();
        for bit in bits(before[0]) {
            self.tries += 1;
            if self.tries > MOST_TRIES {
                return None;
            }
            if self.try_digit(Mark { var, bit }, &vars[place + 1..]) {
                self.extend(place + 1)?;
            }
            vars[place..].iter().zip(&before).for_each(|(&var, &mask)| self.board.row_mut(var)[0] = mask);
        }
        Some(())
    }

    fn try_digit(&mut self, mark: Mark, later: &[Var]) -> bool {
        self.board.row_mut(mark.var)[0] = 1 << mark.bit;
        for &var in later.iter().filter(|&&var| self.model.sees(mark.var, var)) {
            self.board.remove(Mark { var, ..mark });
        }
        for part in self.whole.parts.iter().filter(|part| part.scope().contains(&mark.var)) {
            self.removed.clear();
            if !part.narrow(&self.board, &mut self.removed) || self.removed.iter().any(|it| !later.contains(&it.var)) {
                return false;
            }
            self.removed.iter().for_each(|&gone| self.board.remove(gone));
        }
        true
    }
}

impl Fillings {
    /// `None` if they are too many.
    pub(super) fn list(model: &Model, board: &Snapshot, whole: &Whole, product: f64) -> Option<Self> {
        if product > LARGEST_PRODUCT {
            return None;
        }
        let mut listing =
            Listing { model, whole, board: board.clone(), digits: Vec::new(), tries: 0, removed: Vec::new() };
        listing.extend(0)?;
        let count = listing.digits.len() / whole.vars.len();
        let words = count.div_ceil(64);
        let mut all = Rows(smallvec::smallvec![0; words]);
        let mut having = vec![0; whole.vars.len() * board.width() * words];
        for (row, digits) in listing.digits.chunks(whole.vars.len()).enumerate() {
            all.0[row / 64] |= 1 << (row % 64);
            for (place, &bit) in digits.iter().enumerate() {
                having[(place * board.width() + usize::from(bit)) * words + row / 64] |= 1 << (row % 64);
            }
        }
        let listed_from = whole.vars.iter().map(|&var| board.mask(var)).collect();
        Some(Self { vars: whole.vars.clone(), listed_from, digits: listing.digits, all, having, width: board.width() })
    }

    pub fn having(&self, place: usize, bit: usize) -> &[u64] {
        let words = self.all.0.len();
        &self.having[(place * self.width + bit) * words..][..words]
    }

    pub(super) fn allowed(&self, board: &Snapshot) -> Option<Rows> {
        let mut rows = self.all.clone();
        for (place, (&var, &listed)) in self.vars.iter().zip(&self.listed_from).enumerate() {
            if board.mask(var) & !listed != 0 {
                return None;
            }
            bits(listed & !board.mask(var)).for_each(|bit| self.forbid(&mut rows, 1 << place, bit));
        }
        Some(rows)
    }

    /// The bit of each place.
    pub fn row(&self, row: usize) -> &[u8] {
        &self.digits[row * self.vars.len()..][..self.vars.len()]
    }

    /// The digits that a row has at some places.
    pub fn digits_at(&self, row: usize, places: u64) -> u64 {
        let digits = self.row(row);
        bits(places).fold(0, |set, place| set | 1 << digits[place])
    }

    /// Drops the rows that have a digit at any of some places.
    pub fn forbid(&self, rows: &mut Rows, places: u64, bit: usize) {
        for place in bits(places) {
            rows.0.iter_mut().zip(self.having(place, bit)).for_each(|(word, having)| *word &= !having);
        }
    }

    /// Whether each of the rows has a digit at one of some places.
    pub fn needs(&self, rows: &Rows, places: u64, bit: usize) -> bool {
        let covered = |word: usize| bits(places).fold(0, |covered, place| covered | self.having(place, bit)[word]);
        rows.0.iter().enumerate().all(|(word, &rows)| rows == 0 || rows & !covered(word) == 0)
    }

    /// Lists the candidates that none of the rows has.
    pub fn unused(&self, rows: &Rows, board: &Snapshot, removed: &mut Vec<Mark>) {
        for (place, &var) in self.vars.iter().enumerate() {
            let is_unused = |mark: &Mark| rows.0.iter().zip(self.having(place, mark.bit)).all(|(a, b)| a & b == 0);
            removed.extend(marks_in(var, board.mask(var)).filter(is_unused));
        }
    }

    /// The different sets of digits that the rows have at some places, each with its repeats, in order.
    pub fn combinations(&self, rows: &Rows, places: u64) -> Vec<Vec<u8>> {
        let combination = |row: usize| {
            let mut digits: Vec<u8> = bits(places).map(|place| self.row(row)[place]).collect();
            digits.sort_unstable();
            digits
        };
        let all: std::collections::BTreeSet<Vec<u8>> = rows.iter().map(combination).collect();
        all.into_iter().collect()
    }

    pub fn every_place(&self) -> u64 {
        u64::MAX >> (64 - self.vars.len())
    }
}
