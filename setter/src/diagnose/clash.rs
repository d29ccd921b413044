//! A minimal set of parts that has no solution.

use crate::Setter;
use crate::check::violations;
use crate::part::{Part, Unmarked, only};
use crate::shrink::shrink_by;
use gridpuzzle_families::{Budget, Grid, Key, Outcome, Solver};
use std::collections::HashSet;

/// A clash that shows within this many dead ends is small and quick to find, so such a one is looked for first.
const SHALLOW_CONFLICTS: u64 = 2;

/// The puzzle must have no solution.
pub(super) fn find(setter: &Setter, grid: &Grid, budget: &Budget) -> Vec<Part> {
    let mut all = Part::all(grid);
    all.extend(Part::statements(grid));
    let exact = setter.solver(budget, 1);
    let shallow = exact.clone().processes(1).max_conflicts(SHALLOW_CONFLICTS);
    let clashes = |parts: &[&Part]| !budget.has_expired() && has_no_solution(grid, parts, &exact);
    let clashes_soon = |parts: &[&Part]| !budget.has_expired() && has_no_solution(grid, parts, &shallow);
    let suspects = match [plain_clash(grid, &all), all.iter().collect()].into_iter().find(|parts| clashes_soon(parts)) {
        Some(parts) => shrink_by(&parts, &clashes_soon),
        None => all.iter().collect(),
    };
    shrink_by(&suspects, &clashes).into_iter().cloned().collect()
}

fn has_no_solution(whole: &Grid, parts: &[&Part], solver: &Solver) -> bool {
    let Some(grid) = only(whole, parts.iter().copied(), Unmarked::Exempt) else { return false };
    if grid.custom().is_none() {
        return solver.count(&grid).outcome == Outcome::Unsatisfiable;
    }
    // The description begins with the author's statements that need no clue, in their order.
    let kept: HashSet<usize> = parts.iter().filter_map(|part| part.statement_index()).collect();
    let is_kept: Vec<bool> = Part::statement_indices(&grid).map(|index| kept.contains(&index)).collect();
    let mut spec = grid.spec();
    spec.retain(|statement| statement.sentence.and_then(|sentence| is_kept.get(sentence)) != Some(&false));
    solver.solve_spec(&grid, spec).outcome == Outcome::Unsatisfiable
}

/// The parts behind the first rule that the givens break outright, such as two fives in a row.
fn plain_clash<'a>(grid: &Grid, parts: &'a [Part]) -> Vec<&'a Part> {
    let Some(broken) = violations(grid, &vec![None; grid.keys().len()]).into_iter().next() else { return Vec::new() };
    let is_involved = |part: &&Part| match **part {
        Part::Given(cell, _) | Part::Symbol(cell, ..) => broken.keys.contains(&Key::Cell(cell)),
        Part::Colour(cell, _) => broken.keys.contains(&Key::Colour(cell)),
        Part::Rule(index, _) => broken.clue == Some(index),
        Part::Statement(..) | Part::Mark(..) => false,
    };
    parts.iter().filter(is_involved).collect()
}
