//! Why a puzzle has no solution, or several.

mod clash;
mod fixes;

use crate::{Part, Setter};
use gridpuzzle_families::{Grid, Key, Outcome, Report, Solution, Value};

/// What is wrong with a puzzle, if anything.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The verdict on the puzzle.
    pub outcome: Outcome,
    /// The solution, or two of several.
    pub solutions: Vec<Solution>,
    /// If there is no solution: parts that cannot all hold, though they can without any one of them.
    /// It is empty if even the bare grid has no solution.
    pub clash: Vec<Part>,
    /// If there are several: where the two differ.
    pub differences: Vec<Difference>,
    /// If there are several: every given that would, added alone, leave just one.
    pub fixes: Vec<Part>,
    /// False if the time ran out. The clash is still one but may not be minimal, and there may be more fixes.
    pub complete: bool,
}

/// A place where two solutions differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The cell, colour or edge.
    pub key: Key,
    /// Its value in each solution.
    pub values: [Value; 2],
    /// The [numbers](Grid::number) that those stand for.
    pub numbers: [i32; 2],
}

impl Setter {
    /// Says why a puzzle does not have exactly one solution.
    pub fn diagnose(&self, grid: &Grid) -> Diagnosis {
        let budget = self.budget();
        let Report { outcome, solutions, .. } = self.solver(&budget, 2).solve(grid);
        let mut clash = Vec::new();
        let mut differences = Vec::new();
        let mut fixes = Vec::new();
        match (outcome, &solutions[..]) {
            (Outcome::Unsatisfiable, _) => clash = clash::find(self, grid, &budget),
            (Outcome::Multiple, [first, second]) => {
                differences = compare(grid, first, second);
                fixes = fixes::find(self, grid, &differences, &budget);
            }
            _ => {}
        }
        let complete = outcome == Outcome::Unique || !budget.has_expired();
        Diagnosis { outcome, solutions, clash, differences, fixes, complete }
    }
}

fn compare(grid: &Grid, first: &Solution, second: &Solution) -> Vec<Difference> {
    let pairs = first.values().iter().zip(second.values()).map(|(&a, &b)| [a, b]);
    let differing = grid.keys().into_iter().zip(pairs).filter(|(_, [a, b])| a != b);
    differing.map(|(key, values)| Difference { key, values, numbers: values.map(|it| grid.number(key, it)) }).collect()
}
