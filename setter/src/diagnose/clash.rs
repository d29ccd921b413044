//! A minimal set of parts that has no solution.

use crate::check::violations;
use crate::clock::Clock;
use crate::part::{Part, Unmarked, only};
use crate::shrink::{Evidence, shrink};
use gridpuzzle_families::{Grid, Key, Outcome};

/// A clash that shows within this many dead ends is small and quick to find, so such a one is looked for first.
const SHALLOW_CONFLICTS: u64 = 2;

#[derive(Clone)]
struct Trial<'a> {
    grid: &'a Grid,
    clock: &'a Clock,
    threads: usize,
    max_conflicts: Option<u64>,
    parts: Vec<&'a Part>,
}

impl<'a> Evidence<&'a Part> for Trial<'a> {
    fn take(&mut self, parts: &[&'a Part]) {
        self.parts.extend(parts);
    }

    fn is_enough(&mut self) -> bool {
        let solver = self.clock.solver(1).processes(self.threads);
        let solver = self.max_conflicts.into_iter().fold(solver, |solver, most| solver.max_conflicts(most));
        let subset = || only(self.grid, self.parts.iter().copied(), Unmarked::Exempt);
        !self.clock.has_run_out() && subset().is_some_and(|grid| solver.count(&grid).outcome == Outcome::Unsatisfiable)
    }
}

/// The puzzle must have no solution.
pub(super) fn find(grid: &Grid, clock: &Clock, threads: usize) -> Vec<Part> {
    let all = Part::all(grid);
    let exact = Trial { grid, clock, threads, max_conflicts: None, parts: Vec::new() };
    let shallow = Trial { threads: 1, max_conflicts: Some(SHALLOW_CONFLICTS), ..exact.clone() };
    let is_shallow = |parts: &Vec<_>| Trial { parts: parts.clone(), ..shallow.clone() }.is_enough();
    let suspects = match [plain_clash(grid, &all), all.iter().collect()].into_iter().find(is_shallow) {
        Some(parts) => shrink(shallow.clone(), &parts),
        None => all.iter().collect(),
    };
    shrink(exact, &suspects).into_iter().cloned().collect()
}

/// The parts behind the first rule that the givens break outright, such as two fives in a row.
fn plain_clash<'a>(grid: &Grid, parts: &'a [Part]) -> Vec<&'a Part> {
    let Some(broken) = violations(grid, &vec![None; grid.keys().len()]).into_iter().next() else { return Vec::new() };
    let is_involved = |part: &&Part| match **part {
        Part::Given(cell, _) => broken.keys.contains(&Key::Cell(cell)),
        Part::Colour(cell, _) => broken.keys.contains(&Key::Colour(cell)),
        Part::Rule(index, _) => broken.clue == Some(index),
    };
    parts.iter().filter(is_involved).collect()
}
