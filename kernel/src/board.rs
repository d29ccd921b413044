//! The candidates of all 81 cells, and their conversion from and to reading order.

use crate::lanes::{Lanes, Words};
use crate::{Digits, Start};

/// The mask of all nine digits.
pub(crate) const ALL: u16 = 0x1ff;

/// All digits in the lanes that hold a box, and none in the spare lanes.
pub(crate) const FULL: Words = [ALL, ALL, ALL, 0, ALL, ALL, ALL, 0, ALL, ALL, ALL, 0, 0, 0, 0, 0];

/// One vector for each place in a box, in reading order. Spare lanes are always zero.
pub(crate) type Board<V> = [V; 9];

/// The mark for each possible byte of a [`Digits`].
static MARK_OF_GIVEN: [u16; 256] = {
    let mut marks = [0; 256];
    marks[0] = ALL;
    let mut digit = 1;
    while digit <= 9 {
        marks[digit] = 1 << (digit - 1);
        digit += 1;
    }
    marks
};

/// The lane of each box, and the position of its first cell in reading order.
const BOXES: [(usize, usize); 9] = [(0, 0), (1, 3), (2, 6), (4, 27), (5, 30), (6, 33), (8, 54), (9, 57), (10, 60)];

/// The distance in reading order from the first cell of a box to each of its places.
const PLACES: [usize; 9] = [0, 1, 2, 9, 10, 11, 18, 19, 20];

#[inline(always)]
pub(crate) fn load<V: Lanes>(start: Start) -> Board<V> {
    let mut board = [V::splat(0); 9];
    for (cells, offset) in board.iter_mut().zip(PLACES) {
        let mut words = [0; 16];
        for (lane, corner) in BOXES {
            words[lane] = match start {
                Start::Givens(digits) => MARK_OF_GIVEN[usize::from(digits[corner + offset])],
                Start::Marks(marks) => marks[corner + offset] & ALL,
            };
        }
        *cells = V::from_words(words);
    }
    board
}

/// The digits of a solved board.
#[inline(always)]
pub(crate) fn digits<V: Lanes>(board: &Board<V>) -> Digits {
    let mut digits = [0; 81];
    for (cells, offset) in board.iter().zip(PLACES) {
        let words = cells.words();
        for (lane, corner) in BOXES {
            digits[corner + offset] = words[lane].trailing_zeros() as u8 + 1;
        }
    }
    digits
}

/// Copies vector by vector, which stays in registers; a plain copy of this size calls `memcpy`.
#[inline(always)]
pub(crate) fn copy<V: Lanes>(board: &Board<V>) -> Board<V> {
    let &[a, b, c, d, e, f, g, h, i] = board;
    [a, b, c, d, e, f, g, h, i]
}
