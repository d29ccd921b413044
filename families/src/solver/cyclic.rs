//! A first guess for a large square with hardly any givens: each row is the one above, shifted.
//!
//! Search is slow to fill such a square, or never does, though its solutions are past counting. Trying the symmetric ones
//! first is Gomes and Sellmann's streamlining. What it finds is checked against the houses, and it proves nothing.

use crate::{Cell, Grid, House, Value, ValueSet};

/// Search fills smaller squares at once.
const SMALLEST_SIDE: usize = 11;

/// Up to two solutions, which differ by swapping two digits.
pub(super) fn solutions(grid: &Grid) -> Vec<Vec<Value>> {
    let side = grid.side();
    let is_plain_square = grid.family().is_latin()
        && grid.clues().is_empty()
        && grid.colours().is_empty()
        && !grid.is_layered()
        && grid.grids().is_empty()
        && grid.digits().len() == side;
    if side < SMALLEST_SIDE || !is_plain_square || grid.printed_cells().nth(side).is_some() {
        return Vec::new();
    }
    let houses = grid.family_houses();
    // A Sudoku needs one more step after each band of boxes.
    let bands = (2..=side).rev().filter(|&band| side.is_multiple_of(band));
    let patterns = bands.flat_map(|band| (1..side).map(move |shift| Pattern { side, shift, band }));
    let mut fitting = patterns.filter(|pattern| houses.iter().all(|house| pattern.fills(house)));
    fitting.find_map(|pattern| pattern.labelled(grid)).unwrap_or_default()
}

#[derive(Clone, Copy)]
struct Pattern {
    side: usize,
    shift: usize,
    band: usize,
}

impl Pattern {
    fn symbol(self, cell: Cell) -> usize {
        let row = usize::from(cell.row);
        (usize::from(cell.column) + row * self.shift + row / self.band) % self.side
    }

    fn fills(self, house: &House) -> bool {
        let mut seen = 0u128;
        house.cells.iter().map(|&cell| 1 << self.symbol(cell)).all(|bit| {
            let is_new = seen & bit == 0;
            seen |= bit;
            is_new
        })
    }

    /// The pattern with digits for its symbols, unless the givens disagree with it.
    fn labelled(self, grid: &Grid) -> Option<Vec<Vec<Value>>> {
        let mut digits = vec![None; self.side];
        for (cell, given) in grid.printed_cells() {
            if digits[self.symbol(cell)].replace(given).is_some_and(|earlier| earlier != given) {
                return None;
            }
        }
        let used: ValueSet = digits.iter().flatten().copied().collect();
        let mut spare: Vec<Value> = (grid.digits() - used).iter().collect();
        if spare.len() != digits.iter().filter(|digit| digit.is_none()).count() {
            return None;
        }
        let square = |spare: &[Value]| -> Vec<Value> {
            let mut spare = spare.iter().copied();
            let digits: Vec<Value> = digits.iter().filter_map(|digit| digit.or_else(|| spare.next())).collect();
            grid.cells().map(|cell| digits[self.symbol(cell)]).collect()
        };
        let mut squares = vec![square(&spare)];
        if spare.len() > 1 {
            spare.swap(0, 1);
            squares.push(square(&spare));
        }
        Some(squares)
    }
}

#[cfg(test)]
mod tests {
    use crate::{Cell, Family, Grid, Outcome, Solver};

    #[test]
    fn large_sparse_squares_get_two_solutions_without_search() {
        let squares =
            [(Family::PandiagonalLatinSquare, 13), (Family::PandiagonalLatinSquare, 17), (Family::Sudoku, 12)];
        for (family, side) in squares.into_iter().chain([(Family::Sudoku, 81), (Family::LatinSquare, 20)]) {
            let grid = Grid::builder(family, side, side).given(Cell::new(3, 5), 7).build().unwrap();
            let report = Solver::new().max_solutions(Some(2)).solve(&grid);
            assert_eq!((report.outcome, report.stats.guesses), (Outcome::Multiple, 0));
            assert_ne!(report.solutions[0], report.solutions[1]);
            for solution in &report.solutions {
                let value_of = |variable: gridpuzzle_model::Var| solution.values()[variable.index()].into();
                assert!(grid.spec().statements().iter().all(|statement| statement.primitive.holds(&value_of)));
                assert_eq!(solution.values()[3 * side + 5], 7);
            }
        }
    }

    #[test]
    fn search_goes_on_from_the_guess_without_repeating_it() {
        let grid = Grid::builder(Family::LatinSquare, 11, 11).build().unwrap();
        let found = Solver::new().max_solutions(Some(5)).solve(&grid).solutions;
        let different: std::collections::HashSet<_> = found.iter().map(|solution| solution.values()).collect();
        assert_eq!(different.len(), 5);
    }
}
