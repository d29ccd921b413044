//! Keeping the number of givens within a range.

use super::judge::{Attempt, Judge, shuffled};
use super::plan::Plan;
use super::{Generated, Random};
use gridpuzzle_families::Key;
use std::ops::RangeInclusive;

/// The puzzle if it has that many givens, or can be given more and keep its difficulty.
pub(super) fn within(
    plan: &Plan,
    range: &RangeInclusive<usize>,
    puzzle: Generated,
    judge: &mut Judge,
    random: &mut Random,
) -> Attempt {
    let Generated { mut grid, solution } = puzzle;
    let count = |grid: &gridpuzzle_families::Grid| grid.printed_cells().count();
    if count(&grid) >= *range.start() || !grid.givens_are_answers() {
        return Ok(range.contains(&count(&grid)).then_some(Generated { grid, solution }));
    }
    let values = grid.values_by_key(&solution);
    let wanted = shuffled(*range.start()..=plan.cells.len().min(*range.end()), random).pop().unwrap_or(0);
    for orbit in shuffled(plan.orbits(), random) {
        let cells = orbit.iter().map(|&place| plan.cells[place]);
        let given = cells.fold(grid.to_builder(), |builder, cell| builder.given(cell, values[&Key::Cell(cell)]));
        let Some(easier) = given.build().ok().filter(|easier| count(easier) <= wanted) else { continue };
        if count(&easier) > count(&grid) && judge.still_fits(&easier, &solution)? {
            grid = easier;
        }
    }
    Ok(range.contains(&count(&grid)).then_some(Generated { grid, solution }))
}
