//! In a pandiagonal square, each digit's cells are queens on a torus that do not attack each other.

use crate::{Cell, Grid, Lattice};
use gridpuzzle_model::constraint::digits;
use gridpuzzle_model::{DigitRule, Lit, Spec};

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

/// Holds each digit to the patterns that fit the givens.
pub(crate) fn imply(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let order = grid.side();
    if grid.digits().len() != order {
        return;
    }
    // Pólya showed that there is no pattern if the order is a multiple of 2 or 3.
    if order.is_multiple_of(2) || order.is_multiple_of(3) {
        spec.imply().that(Lit::FALSE);
        return;
    }
    if order > LARGEST_LISTED {
        return;
    }
    let unshifted = unshifted_patterns(order);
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
        let places = places.flatten().map(|place| place as u16).collect();
        let rule = DigitRule::Patterns { value: digit.into(), len: order, places };
        spec.imply().that(digits(lattice.numbers_at(&cells), rule));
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
    use gridpuzzle_model::Primitive;
    for (order, published) in [(1, 1), (5, 10), (7, 28), (11, 88), (13, 4524)] {
        let grid = Grid::builder(crate::Family::PandiagonalLatinSquare, order, order).build().unwrap();
        let mut spec = Spec::wordless();
        imply(&grid, &grid.lattice(), &mut spec);
        let Primitive::Digits { rule: DigitRule::Patterns { places, .. }, .. } = &spec.statements()[0].primitive else {
            panic!("order {order} has no patterns");
        };
        let patterns: std::collections::HashSet<&[u16]> = places.chunks(order).collect();
        assert_eq!(patterns.len(), published);
        for pattern in patterns {
            // Rows, columns and the two kinds of broken diagonal.
            for (down, across) in [(1, 0), (0, 1), (1, 1), (order - 1, 1)] {
                let line = |&place: &u16| (usize::from(place) / order * down + usize::from(place) * across) % order;
                assert_eq!(pattern.iter().map(line).collect::<std::collections::HashSet<_>>().len(), order);
            }
        }
    }
}
