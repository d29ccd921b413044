//! In a pandiagonal square, each digit's cells are queens on a torus that do not attack each other.

use super::Board;
use crate::Cell;
use gridpuzzle_engine::Model;
use gridpuzzle_engine::rules::Patterns;

/// Order 13 has 4,524 patterns; the next order that has any, 17, has 140,692.
const LARGEST_LISTED: usize = 13;

/// For each row, the queen's column.
type Pattern = [u8; LARGEST_LISTED];

/// Holds each digit to the patterns that fit the givens. Every digit must occur in every row.
pub(super) fn add_patterns(board: &Board<'_>, model: &mut Model) {
    let (grid, order) = (board.grid, board.grid.side());
    // Pólya showed that there is no pattern if the order is a multiple of 2 or 3.
    let has_patterns = !order.is_multiple_of(2) && !order.is_multiple_of(3);
    if has_patterns && order > LARGEST_LISTED {
        return;
    }
    let patterns = if has_patterns { all_patterns(order) } else { Vec::new() };
    let mut fitting = vec![Vec::new(); usize::from(grid.max_value()) + 1];
    let mut unplaced = Vec::new();
    let givens: Vec<_> = grid.cells().map(|cell| grid.given(cell)).collect();
    for pattern in &patterns {
        let mut covered = (0..order).filter_map(|row| givens[row * order + usize::from(pattern[row])]);
        match covered.next() {
            None => unplaced.push(pattern),
            Some(digit) if covered.all(|other| other == digit) => fitting[usize::from(digit)].push(pattern),
            Some(_) => {}
        }
    }
    let cells: Vec<Cell> = grid.cells().collect();
    for digit in grid.digits().iter() {
        let own: Vec<usize> = (0..cells.len()).filter(|&place| givens[place] == Some(digit)).collect();
        let listed = if own.is_empty() { &unplaced } else { &fitting[usize::from(digit)] };
        let complete = listed
            .iter()
            .filter(|pattern| own.iter().all(|place| usize::from(pattern[place / order]) == place % order));
        let places = complete.map(|pattern| (0..order).map(|row| row * order + usize::from(pattern[row])));
        model.add(Patterns::new(board.vars(&cells), digit, places));
    }
}

/// Only patterns with the first queen in column 0 and the second in the left half are searched for; the others are
/// their shifts and mirror images.
fn all_patterns(order: usize) -> Vec<Pattern> {
    let mut found = Vec::new();
    place_queens(order, 0, [0; 3], &mut [0; LARGEST_LISTED], &mut found);
    let wrap = |column: usize| (if column < order { column } else { column - order }) as u8;
    let mirrored =
        found.iter().filter(|_| order > 1).map(|pattern| pattern.map(|column| wrap(order - usize::from(column))));
    let anchored: Vec<Pattern> = found.iter().copied().chain(mirrored).collect();
    (0..order)
        .flat_map(|shift| anchored.iter().map(move |pattern| pattern.map(|column| wrap(usize::from(column) + shift))))
        .collect()
}

/// `attacked` holds the row's cells that share a column, a falling diagonal or a rising one with an earlier queen.
fn place_queens(order: usize, row: usize, attacked: [u32; 3], pattern: &mut Pattern, found: &mut Vec<Pattern>) {
    if row == order {
        return found.push(*pattern);
    }
    let (all, [columns, falling, rising]) = ((1 << order) - 1, attacked);
    let allowed = [1, (2 << (order / 2)) - 1].get(row).copied().unwrap_or(all);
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
        place_queens(order, row + 1, next, pattern, found);
    }
}

#[test]
fn patterns_number_as_published() {
    assert_eq!([1, 5, 7, 11, 13].map(|order| all_patterns(order).len()), [1, 10, 28, 88, 4524]);
}
