//! In a pandiagonal square, each digit's cells are queens on a torus that do not attack each other.

use super::Board;
use crate::Cell;
use gridpuzzle_engine::Model;
use gridpuzzle_engine::rules::Patterns;

/// Order 13 has 4,524 patterns; the next order that has any, 17, has 140,692.
const LARGEST_LISTED: usize = 13;

/// For each row, the queen's column.
type Pattern = [u8; LARGEST_LISTED];

/// The patterns with the first queen in column 0 and the second in the left half. The others are their shifts and
/// mirror images.
struct Anchored {
    patterns: [Pattern; 174],
    count: usize,
}

/// Found by the compiler, since the search would be a fifth of the work of solving a puzzle.
static OF_THE_LARGEST: Anchored = Anchored::of_order(LARGEST_LISTED);

/// Holds each digit to the patterns that fit the givens. Every digit must occur in every row.
pub(super) fn add_patterns(board: &Board<'_>, model: &mut Model) {
    let (grid, order) = (board.grid, board.grid.side());
    // Pólya showed that there is no pattern if the order is a multiple of 2 or 3.
    let has_patterns = !order.is_multiple_of(2) && !order.is_multiple_of(3);
    if has_patterns && order > LARGEST_LISTED {
        return;
    }
    let unshifted = if has_patterns { unshifted_patterns(order) } else { Vec::new() };
    let cells: Vec<Cell> = grid.cells().collect();
    let givens: Vec<_> = cells.iter().map(|&cell| grid.given(cell)).collect();
    let place =
        |pattern: &Pattern, shift: usize, row: usize| row * order + wrap(usize::from(pattern[row]) + shift, order);
    for digit in grid.digits().iter() {
        let own = (0..cells.len()).filter(|&at| givens[at] == Some(digit));
        let own: Vec<(usize, usize)> = own.map(|at| (at / order, at)).collect();
        // A given leaves each pattern one shift.
        let shifts = |pattern: &Pattern| match own.first() {
            Some(&(row, at)) => {
                let shift = wrap(at - row * order + order - usize::from(pattern[row]), order);
                shift..shift + 1
            }
            None => 0..order,
        };
        let fits = |&(pattern, shift): &(&Pattern, usize)| {
            own.iter().all(|&(row, at)| place(pattern, shift, row) == at)
                && (0..order).all(|row| givens[place(pattern, shift, row)].is_none_or(|given| given == digit))
        };
        let shifted = unshifted.iter().flat_map(|pattern| shifts(pattern).map(move |shift| (pattern, shift)));
        let places = shifted.filter(fits).map(|(pattern, shift)| (0..order).map(move |row| place(pattern, shift, row)));
        model.add(Patterns::new(board.vars(&cells), digit, places));
    }
}

/// A column below twice the order, on the torus.
fn wrap(column: usize, order: usize) -> usize {
    if column < order { column } else { column - order }
}

/// The patterns with the first queen in column 0.
fn unshifted_patterns(order: usize) -> Vec<Pattern> {
    let anchored = if order == LARGEST_LISTED { &OF_THE_LARGEST } else { &Anchored::of_order(order) };
    let found = &anchored.patterns[..anchored.count];
    let mirror = |pattern: &Pattern| pattern.map(|column| wrap(order - usize::from(column), order) as u8);
    found.iter().copied().chain(found.iter().filter(|_| order > 1).map(mirror)).collect()
}

impl Anchored {
    const fn of_order(order: usize) -> Self {
        let mut found = Self { patterns: [[0; LARGEST_LISTED]; _], count: 0 };
        found.place_queens(order, 0, [0; 3], &mut [0; LARGEST_LISTED]);
        found
    }

    /// `attacked` holds the row's cells that share a column, a falling diagonal or a rising one with an earlier queen.
    const fn place_queens(&mut self, order: usize, row: usize, attacked: [u32; 3], pattern: &mut Pattern) {
        if row == order {
            self.patterns[self.count] = *pattern;
            self.count += 1;
            return;
        }
        let (all, [columns, falling, rising]) = ((1 << order) - 1, attacked);
        let allowed = match row {
            0 => 1,
            1 => (2 << (order / 2)) - 1,
            _ => all,
        };
        let mut free = allowed & !(columns | falling | rising);
        while free != 0 {
            let queen = free & free.wrapping_neg();
            free ^= queen;
            pattern[row] = queen.trailing_zeros() as u8;
            let (falling, rising) = (falling | queen, rising | queen);
            let next = [
                columns | queen,
                (falling << 1 | falling >> (order - 1)) & all,
                (rising >> 1 | rising << (order - 1)) & all,
            ];
            self.place_queens(order, row + 1, next, pattern);
        }
    }
}

#[test]
fn patterns_number_as_published() {
    assert_eq!([1, 5, 7, 11, 13].map(|order| order * unshifted_patterns(order).len()), [1, 10, 28, 88, 4524]);
}
