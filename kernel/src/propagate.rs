//! Singles and locked candidates, applied to the whole board at once.
//!
//! A sweep has no jumps and no queue of changes. Singles are found within boxes only: the triad step carries them
//! along rows and columns. A triad is the three cells that a box shares with a row or a column.

use crate::board::{Board, FULL};
use crate::lanes::Lanes;

/// Sweeps until nothing changes. Returns `false` on a contradiction.
#[inline(always)]
pub(crate) fn settle<V: Lanes>(board: &mut Board<V>) -> bool {
    // Stopping as soon as no new cell is fixed saves sweeps, but loses as much again in guesses.
    let mut before = checksum(board);
    loop {
        clear_naked_singles(board);
        match_triads(board);
        let (once, twice) = occurrences(board);
        let contradiction = has_gap(board, once);
        for cell in board.iter_mut() {
            *cell = cell.without(twice).or_else(*cell);
        }
        if contradiction {
            return false;
        }
        let after = checksum(board);
        if (after ^ before).is_zero() {
            return true;
        }
        before = after;
    }
}

/// Candidates only ever go, so the sum of the masks falls with every change.
#[inline(always)]
fn checksum<V: Lanes>(board: &Board<V>) -> V {
    let mut sum = board[0];
    for &cell in &board[1..] {
        sum = sum.plus(cell);
    }
    sum
}

/// Removes the digit of each fixed cell from the rest of its box.
///
/// The sum of distinct digits is their union. If a box repeats a digit the sum is wrong, but then the board has no
/// solution to lose, and [`has_gap`] fails it by the time the box is full.
#[inline(always)]
fn clear_naked_singles<V: Lanes>(board: &mut Board<V>) {
    let mut singles = *board;
    for cell in &mut singles {
        *cell = *cell & cell.without_lowest().where_zero();
    }
    let placed = checksum(&singles);
    for place in 0..9 {
        board[place] = board[place].without(placed.minus(singles[place]));
    }
}

/// In a band, a digit takes one triad of each row and of each box. So it may stay in a triad only if the other two
/// rows can still go to the other two boxes, one way round or the other. Likewise for the columns of a stack.
#[inline(always)]
fn match_triads<V: Lanes>(board: &mut Board<V>) {
    let [a, b, c, d, e, f, g, h, i] = *board;
    let rows = [a | b | c, d | e | f, g | h | i];
    let columns = [a | d | g, b | e | h, c | f | i];
    let (mut row_allows, mut column_allows) = (rows, columns);
    for line in 0..3 {
        let (one, other) = (rows[(line + 1) % 3], rows[(line + 2) % 3]);
        row_allows[line] = (one & other.next_across() | other & one.next_across()).next_across();
        let (one, other) = (columns[(line + 1) % 3], columns[(line + 2) % 3]);
        column_allows[line] = (one & other.next_down() | other & one.next_down()).next_down();
    }
    for place in 0..9 {
        board[place] = board[place] & row_allows[place / 3] & column_allows[place % 3];
    }
}

/// The digits that each box has at least once, and at least twice.
#[inline(always)]
fn occurrences<V: Lanes>(board: &Board<V>) -> (V, V) {
    #[inline(always)]
    fn of_three<V: Lanes>(a: V, b: V, c: V) -> (V, V) {
        (a | b | c, a & b | (a | b) & c)
    }
    let [a, b, c, d, e, f, g, h, i] = *board;
    let (top, middle, bottom) = (of_three(a, b, c), of_three(d, e, f), of_three(g, h, i));
    let (once, twice) = of_three(top.0, middle.0, bottom.0);
    (once, twice | top.1 | middle.1 | bottom.1)
}

/// Whether some cell has no digit, or some box has no cell for a digit.
#[inline(always)]
fn has_gap<V: Lanes>(board: &Board<V>, present: V) -> bool {
    let mut least = board[0];
    for &cell in &board[1..] {
        least = least.min(cell);
    }
    !V::from_words(FULL).without(present.without(least.where_zero())).is_zero()
}
