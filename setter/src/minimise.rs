//! Taking away the clues that a puzzle does not need.

use crate::Setter;
use crate::part::{Part, Unmarked, has_negative_rule, only};
use crate::setter::pool;
use gridpuzzle_families::{ClueKind, Family, Grid, Outcome, Report};
use rayon::prelude::*;

/// A puzzle without its spare clues.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Minimised {
    /// The verdict on the puzzle as it was. Unless it is unique, nothing is taken away.
    pub outcome: Outcome,
    /// The puzzle that is left. It has the same solution, and no other.
    pub grid: Grid,
    /// The parts that could each be left out, if all the others stayed.
    pub redundant: Vec<Part>,
    /// The parts that were left out together.
    pub removed: Vec<Part>,
    /// False if the time ran out, so that more might go.
    pub complete: bool,
}

impl Setter {
    /// Lists the spare clues, and removes them one by one while the solution stays the same and unique.
    /// Givens go first, then rules in their order. A map keeps its borders.
    pub fn minimise(&self, grid: &Grid) -> Minimised {
        self.minimise_only(grid, |_| true)
    }

    /// As [`Self::minimise`], but touches only the parts that `may_go` accepts.
    pub fn minimise_only(&self, grid: &Grid, may_go: impl Fn(&Part) -> bool) -> Minimised {
        let (clock, parts) = (self.clock(), Part::all(grid));
        let Report { outcome, solutions, .. } = clock.solver(2).processes(self.processes).solve(grid);
        let suspect =
            |&index: &usize| outcome == Outcome::Unique && may_go(&parts[index]) && !is_border(grid, &parts[index]);
        let suspects: Vec<usize> = (0..parts.len()).filter(suspect).collect();
        let without = |gone: &dyn Fn(usize) -> bool| {
            only(grid, (0..parts.len()).filter(|&index| !gone(index)).map(|index| &parts[index]), Unmarked::Constrained)
        };
        let can_lose = |gone: &dyn Fn(usize) -> bool, threads: usize| {
            let solve = |grid: Grid| clock.solver(2).processes(threads).solve(&grid);
            let report = (!clock.has_run_out()).then(|| without(gone)).flatten().map(solve);
            report.is_some_and(|report| report.outcome == Outcome::Unique && report.solutions == solutions)
        };
        let is_spare = |&index: &usize| can_lose(&|other| other == index, 1);
        let redundant: Vec<usize> = match pool(self.processes) {
            Some(pool) => pool.install(|| suspects.par_iter().copied().filter(is_spare).collect()),
            None => suspects.iter().copied().filter(is_spare).collect(),
        };
        // Under a negative rule a missing dot is a clue too, so one removal can allow another that was refused.
        let (mut gone, repeats) = (vec![false; parts.len()], has_negative_rule(grid.clues()));
        loop {
            let before = gone.clone();
            for &index in if repeats { &suspects } else { &redundant } {
                gone[index] = gone[index] || can_lose(&|other| other == index || gone[other], self.processes);
            }
            if !repeats || gone == before {
                break;
            }
        }
        Minimised {
            outcome,
            grid: without(&|index| gone[index]).unwrap_or_else(|| grid.clone()),
            redundant: redundant.iter().map(|&index| parts[index].clone()).collect(),
            removed: parts.iter().zip(&gone).filter(|(_, gone)| **gone).map(|(part, _)| part.clone()).collect(),
            complete: !clock.has_run_out(),
        }
    }
}

fn is_border(grid: &Grid, part: &Part) -> bool {
    grid.family() == Family::Map && matches!(part, Part::Rule(_, clue) if clue.kind == ClueKind::AllDifferent)
}
