//! Sets of cells as bits in reading order, and the moves between them.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

/// A set of cells, or of numbers: a path has no more numbers than cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> BitAnd for Board<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> BitOr for Board<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> Not for Board<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(from_fn(|word| !self.0[word]))
    }
}

impl<const WORDS: usize> Board<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    pub fn only(member: usize) -> Self {
        Self(from_fn(|word| u64::from(word == member / 64) << (member % 64)))
    }

    /// The members below `end`.
    #[inline(always)]
    pub fn below(end: usize) -> Self {
        Self(from_fn(|word| u64::MAX.checked_shl(end.saturating_sub(64 * word) as u32).map_or(u64::MAX, Not::not)))
    }

    #[inline(always)]
    pub fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn has_several(self) -> bool {
        let step = |(seen, several): (bool, bool), &word: &u64| {
            (seen | (word != 0), several | seen & (word != 0) | (word & word.wrapping_sub(1) != 0))
        };
        self.0.iter().fold((false, false), step).1
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    #[inline(always)]
    pub fn last(self) -> Option<usize> {
        let word = self.0.iter().rposition(|&word| word != 0)?;
        Some(64 * word + self.0[word].ilog2() as usize)
    }

    #[inline(always)]
    pub fn members(self) -> impl Iterator<Item = usize> {
        let (mut word, mut bits) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let member = 64 * word + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(member)
        })
    }

    /// Adds 1 to 63 to each member.
    #[inline(always)]
    pub fn raised(self, by: u32) -> Self {
        Self(from_fn(|word| self.0[word] << by | word.checked_sub(1).map_or(0, |lower| self.0[lower] >> (64 - by))))
    }

    /// Takes 1 to 63 from each member.
    #[inline(always)]
    pub fn lowered(self, by: u32) -> Self {
        Self(from_fn(|word| self.0[word] >> by | self.0.get(word + 1).map_or(0, |higher| higher << (64 - by))))
    }
}

/// A rectangle of up to 63 columns, with its steps. What they reach may include bits beyond the last row.
#[derive(Clone, Copy)]
pub struct Moves<const WORDS: usize> {
    width: u32,
    diagonal: bool,
    not_leftmost: Board<WORDS>,
    not_rightmost: Board<WORDS>,
}

impl<const WORDS: usize> Moves<WORDS> {
    pub fn new(rows: usize, columns: usize, diagonal: bool) -> Self {
        let (all, mut leftmost) = (Board::below(rows * columns), Board::EMPTY);
        (0..rows).for_each(|row| leftmost.insert(row * columns));
        let not_leftmost = all & !leftmost;
        Self { width: columns as u32, diagonal, not_leftmost, not_rightmost: not_leftmost.lowered(1) }
    }

    /// The cells that are next to at least one of these, and those that are next to at least two.
    #[inline(always)]
    pub fn once_and_twice(&self, cells: Board<WORDS>) -> (Board<WORDS>, Board<WORDS>) {
        let (right, left) = (cells.raised(1) & self.not_leftmost, cells.lowered(1) & self.not_rightmost);
        let (beside, between) = (left | right, left & right);
        // What a row offers to the rows above and below it.
        let (one, two) = if self.diagonal { (beside | cells, between | beside & cells) } else { (cells, Board::EMPTY) };
        let (under, over) = (one.raised(self.width), one.lowered(self.width));
        let from_one_row = between | two.raised(self.width) | two.lowered(self.width);
        (beside | under | over, from_one_row | beside & (under | over) | under & over)
    }

    #[inline(always)]
    pub fn around(&self, cells: Board<WORDS>) -> Board<WORDS> {
        self.once_and_twice(cells).0
    }
}
