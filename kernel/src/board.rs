//! The candidates of all 81 cells, and their conversion from and to reading order.

use crate::lanes::{Lanes, Words};
use crate::{Digits, Start};

/// The mask of all nine digits.
pub(crate) const ALL: u16 = 0x1ff;

/// All digits in the lanes that hold a box, and none in the spare lanes.
pub(crate) const FULL: Words = [ALL, ALL, ALL, 0, ALL, ALL, ALL, 0, ALL, ALL, ALL, 0, 0, 0, 0, 0];

/// One vector for each place in a box, in reading order. Spare lanes are always zero.
pub(crate) type Board<V> = [V; 9];

/// The place and the lane of the cell at a row and column.
const fn locate(row: usize, column: usize) -> (usize, usize) {
    (row % 3 * 3 + column % 3, row / 3 * 4 + column / 3)
}

#[inline(always)]
pub(crate) fn load<V: Lanes>(start: Start) -> Board<V> {
    let mut words = [[0; 16]; 9];
    for cell in 0..81 {
        let (place, lane) = locate(cell / 9, cell % 9);
        words[place][lane] = match start {
            Start::Givens(digits) => match digits[cell] {
                0 => ALL,
                digit @ 1..=9 => 1 << (digit - 1),
                _ => 0,
            },
            Start::Marks(marks) => marks[cell] & ALL,
        };
    }
    words.map(V::from_words)
}

/// The digits of a solved board.
#[inline(always)]
pub(crate) fn digits<V: Lanes>(board: &Board<V>) -> Digits {
    std::array::from_fn(|cell| {
        let (place, lane) = locate(cell / 9, cell % 9);
        board[place].words()[lane].trailing_zeros() as u8 + 1
    })
}
