//! Sums across several long clues. Little killers that all run high, or all low, compete for the digits of the boxes
//! that they share, so their total can be far tighter than any one of them.
//!
//! Merging sums is an idea of the Interactive Sudoku Solver. Here a total is rated by its distance from the mean, in
//! standard deviations, as if each region were dealt its digits at random.

use super::implied_sums::sum_of;
use crate::{Cell, Grid, Lattice};
use gridpuzzle_model::Spec;
use gridpuzzle_model::constraint::sum;
use std::collections::BTreeSet;

/// Shorter sums, and those within two regions, are served by innies and outies.
const FEWEST_CELLS: usize = 4;
const FEWEST_REGIONS: usize = 3;
/// Further clues are left alone, since merging looks at each three of them.
const MOST_CLUES: usize = 32;
/// A sum knows which of its cells differ only among this many.
const MOST_CELLS: usize = 64;
/// The square of a rating below which a total seldom prunes.
const LEAST_SURPRISE: f64 = 9.0;
/// A total must be this much more surprising than its parts are together.
const LEAST_GAIN: f64 = 1.2;

#[derive(Clone)]
struct Total {
    /// The clues, as bits.
    members: u32,
    cells: BTreeSet<Cell>,
    /// How many of the cells each region has.
    spread: Vec<usize>,
    target: i64,
    /// The square of its rating, and the sum of those of its members.
    surprise: f64,
    members_surprise: f64,
}

/// The mean and the variance of one digit, and how many there are.
#[derive(Clone, Copy)]
struct Digits {
    mean: f64,
    variance: f64,
    count: f64,
}

impl Digits {
    fn of(grid: &Grid) -> Self {
        let count = grid.digits().len() as f64;
        let mean = grid.digits().iter().map(f64::from).sum::<f64>() / count;
        let variance = grid.digits().iter().map(|digit| (f64::from(digit) - mean).powi(2)).sum::<f64>() / count;
        Self { mean, variance, count }
    }

    fn surprise(self, spread: &[usize], target: i64) -> f64 {
        let without_replacement = |&cells: &usize| cells as f64 * (self.count - cells as f64) / (self.count - 1.0);
        let variance = self.variance * spread.iter().map(without_replacement).sum::<f64>();
        (target as f64 - self.mean * spread.iter().sum::<usize>() as f64).powi(2) / variance.max(1.0)
    }
}

pub(crate) fn imply(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let long = || grid.clues().iter().filter(|clue| clue.cells.len() >= FEWEST_CELLS && sum_of(clue).is_some());
    if long().nth(1).is_none() || grid.multipliers().next().is_some() {
        return;
    }
    let regions = grid.regions();
    let digits = Digits::of(grid);
    let mut region_at = vec![None; grid.rows() * grid.columns()];
    for (index, region) in regions.iter().enumerate() {
        region.iter().for_each(|&cell| region_at[grid.index(cell)] = Some(index));
    }
    let mut clues: Vec<Total> = Vec::new();
    for clue in long() {
        let mut spread = vec![0; regions.len()];
        clue.cells.iter().filter_map(|&cell| region_at[grid.index(cell)]).for_each(|region| spread[region] += 1);
        if spread.iter().filter(|&&cells| cells > 0).count() < FEWEST_REGIONS || clues.len() == MOST_CLUES {
            continue;
        }
        let cells: BTreeSet<Cell> = clue.cells.iter().copied().collect();
        if let Some(target) = sum_of(clue).filter(|_| cells.len() == clue.cells.len()) {
            let surprise = digits.surprise(&spread, target);
            clues.push(Total {
                members: 1 << clues.len(),
                cells,
                spread,
                target,
                surprise,
                members_surprise: surprise,
            });
        }
    }
    let mut stated = BTreeSet::new();
    for total in clues.iter().map(|first| grow(first, &clues, digits)) {
        let is_tight = total.surprise >= LEAST_SURPRISE.max(LEAST_GAIN * total.members_surprise);
        if is_tight && stated.insert(total.members) {
            spec.imply().that(sum(total.cells.iter().map(|&cell| lattice.number(cell)), total.target..=total.target));
        }
    }
}

/// Adds clues on other cells, the best first, for as long as the total gets more surprising.
fn grow(first: &Total, clues: &[Total], digits: Digits) -> Total {
    let mut total = first.clone();
    loop {
        let spread =
            |clue: &Total| -> Vec<usize> { total.spread.iter().zip(&clue.spread).map(|(a, b)| a + b).collect() };
        let fits =
            |clue: &&Total| total.cells.len() + clue.cells.len() <= MOST_CELLS && total.cells.is_disjoint(&clue.cells);
        let rated =
            clues.iter().filter(fits).map(|clue| (digits.surprise(&spread(clue), total.target + clue.target), clue));
        let best = rated.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|(surprise, _)| *surprise > total.surprise);
        let Some((surprise, clue)) = best else { return total };
        total = Total {
            members: total.members | clue.members,
            cells: &total.cells | &clue.cells,
            spread: spread(clue),
            target: total.target + clue.target,
            surprise,
            members_surprise: total.members_surprise + clue.surprise,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Clue, ClueKind, Family, Value};

    fn digit(cell: Cell) -> Value {
        (cell.row * 3 + cell.row / 3 + cell.column) % 9 + 1
    }

    /// A sum for each digit, over its places in the first six rows. The result is whether each implied statement holds.
    fn implied_by(digits: &[Value]) -> Vec<bool> {
        let blank = Grid::builder(Family::Sudoku, 9, 9).build().unwrap();
        let clue = |&wanted: &Value| {
            let cells = blank.cells().filter(|&cell| cell.row < 6 && digit(cell) == wanted);
            Clue::new(ClueKind::Sum(6 * u64::from(wanted)), cells)
        };
        let grid = blank.to_builder().clues(digits.iter().map(clue)).build().unwrap();
        let mut spec = grid.spec();
        let stated = spec.statements().len();
        imply(&grid, &grid.lattice(), &mut spec);
        let cells: Vec<Cell> = grid.cells().collect();
        let value_of = |variable: gridpuzzle_model::Var| digit(cells[variable.index()]).into();
        spec.statements()[stated..].iter().map(|statement| statement.primitive.holds(&value_of)).collect()
    }

    #[test]
    fn only_sums_that_lean_the_same_way_are_merged() {
        assert_eq!(implied_by(&[7, 8, 9]), [true]);
        assert_eq!(implied_by(&[1, 2, 3]), [true]);
        assert_eq!(implied_by(&[1, 9]), []);
        assert_eq!(implied_by(&[4, 5, 6]), []);
    }
}
