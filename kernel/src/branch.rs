//! The choice of a guess.

use crate::board::Board;
use crate::lanes::Lanes;

/// Moves one digit of an open cell to a board of its own, or returns `None` if every cell is fixed.
#[inline(always)]
pub(crate) fn split<V: Lanes>(board: &mut Board<V>) -> Option<Board<V>> {
    let cells = (0..9 * 16).map(|cell| (board[cell / 16].words()[cell % 16].count_ones(), cell));
    let (_, cell) = cells.filter(|&(count, _)| count > 1).min()?;
    let (place, lane) = (cell / 16, cell % 16);
    let mut guess = *board;
    let mut words = board[place].words();
    let digits = words[lane];
    words[lane] = digits & digits.wrapping_neg();
    guess[place] = V::from_words(words);
    words[lane] ^= digits;
    board[place] = V::from_words(words);
    Some(guess)
}
