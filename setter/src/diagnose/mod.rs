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
}

impl Setter {
    /// Says why a puzzle does not have exactly one solution.
    pub fn diagnose(&self, grid: &Grid) -> Diagnosis {
        let clock = self.clock();
        let Report { outcome, solutions, .. } = clock.solver(2).processes(self.processes).solve(grid);
        let (mut clash, mut differences, mut fixes) = (Vec::new(), Vec::new(), Vec::new());
        match (outcome, &solutions[..]) {
            (Outcome::Unsatisfiable, _) => clash = clash::find(grid, &clock, self.processes),
            (Outcome::Multiple, [first, second]) => {
                let values = first.values().iter().zip(second.values());
                let all = grid.keys().into_iter().zip(values).map(|(key, (&a, &b))| Difference { key, values: [a, b] });
                differences.extend(all.filter(|difference| difference.values[0] != difference.values[1]));
                fixes = fixes::find(grid, &clock, self.processes);
            }
            _ => {}
        }
        let complete = outcome == Outcome::Unique || !clock.has_run_out();
        Diagnosis { outcome, solutions, clash, differences, fixes, complete }
    }
}
