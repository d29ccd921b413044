//! Sums across several long clues. Little killers that all run high, or all low, compete for the digits of the boxes
//! that they share, so their total can be far tighter than any one of them.
//!
//! Merging sums is an idea of the Interactive Sudoku Solver. Here a total is rated by its distance from the mean, in
//! standard deviations, as if each region were dealt its digits at random.

use super::implied_sums::sum_of;
use crate::{Grid, Lattice};
use gridpuzzle_model::Spec;
use gridpuzzle_model::constraint::sum;
use smallvec::SmallVec;

/// Shorter sums, and those within one region, are served by innies and outies.
const FEWEST_CELLS: usize = 4;
const FEWEST_REGIONS: usize = 2;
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
    /// The clues that share a cell with them.
    overlapping: u32,
    /// How many of the cells each region has.
    spread: SmallVec<[usize; 9]>,
    target: i64,
    /// The square of its rating, and the sum of those of its members.
    surprise: f64,
    members_surprise: f64,
}

impl Total {
    fn spread_with<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + 'a {
        self.spread.iter().zip(&other.spread).map(|(own, more)| own + more)
    }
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

    fn surprise(self, spread: impl Iterator<Item = usize>, target: i64) -> f64 {
        let (cells, squares) = spread.fold((0, 0), |(cells, squares), more| (cells + more, squares + more * more));
        // Each region's cells are drawn without replacement.
        let variance = self.variance * (self.count * cells as f64 - squares as f64) / (self.count - 1.0);
        (target as f64 - self.mean * cells as f64).powi(2) / variance.max(1.0)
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
    let mut clues = Vec::new();
    let mut totals: Vec<Total> = Vec::new();
    let mut clues_at = vec![0u32; region_at.len()];
    for clue in long() {
        let mut spread: SmallVec<[usize; 9]> = smallvec::smallvec![0; regions.len()];
        clue.cells.iter().filter_map(|&cell| region_at[grid.index(cell)]).for_each(|region| spread[region] += 1);
        let spans_regions = spread.iter().filter(|&&cells| cells > 0).count() >= FEWEST_REGIONS;
        let Some(target) = sum_of(clue).filter(|_| spans_regions && clues.len() < MOST_CLUES) else { continue };
        let members = 1 << clues.len();
        clue.cells.iter().for_each(|&cell| clues_at[grid.index(cell)] |= members);
        let surprise = digits.surprise(spread.iter().copied(), target);
        totals.push(Total { members, overlapping: 0, spread, target, surprise, members_surprise: surprise });
        clues.push(clue);
    }
    for (total, clue) in totals.iter_mut().zip(&clues) {
        total.overlapping = clue.cells.iter().fold(0, |all, &cell| all | clues_at[grid.index(cell)]);
    }
    let mut stated = Vec::new();
    for total in totals.iter().map(|first| grow(first, &totals, digits)) {
        let is_tight = total.surprise >= LEAST_SURPRISE.max(LEAST_GAIN * total.members_surprise);
        if is_tight && !stated.contains(&total.members) {
            stated.push(total.members);
            let members = clues.iter().enumerate().filter(|(index, _)| total.members >> index & 1 == 1);
            let cells = members.flat_map(|(_, clue)| lattice.numbers_at(&clue.cells));
            spec.imply().that(sum(cells, total.target..=total.target));
        }
    }
}

/// Adds clues on other cells, the best first, for as long as the total gets more surprising.
fn grow(first: &Total, clues: &[Total], digits: Digits) -> Total {
    let mut total = first.clone();
    loop {
        let fits = |clue: &&Total| {
            clue.members & total.overlapping == 0 && total.spread_with(clue).sum::<usize>() <= MOST_CELLS
        };
        let rate = |clue: &Total| digits.surprise(total.spread_with(clue), total.target + clue.target);
        let best = clues.iter().filter(fits).map(|clue| (rate(clue), clue)).max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((surprise, clue)) = best.filter(|(surprise, _)| *surprise > total.surprise) else { return total };
        total = Total {
            members: total.members | clue.members,
            overlapping: total.overlapping | clue.overlapping,
            spread: total.spread_with(clue).collect(),
            target: total.target + clue.target,
            surprise,
            members_surprise: total.members_surprise + clue.surprise,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, Clue, ClueKind, Family, Value};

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
