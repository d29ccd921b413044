//! Taking away the clues that a puzzle does not need.

use crate::Setter;
use crate::part::{Part, Unmarked, has_negative_rule, only};
use crate::setter::pool;
use gridpuzzle_families::genre::Shape;
use gridpuzzle_families::{ClueKind, Grid, Outcome, Report};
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
    /// Givens go first, then rules in their order. A map keeps its borders. Where clues act together, as
    /// the sizes of islands do, a spare number becomes a `?`.
    pub fn minimise(&self, grid: &Grid) -> Minimised {
        self.minimise_only(grid, |_| true)
    }

    /// As [`Self::minimise`], but touches only the parts that `may_go` accepts.
    pub fn minimise_only(&self, grid: &Grid, may_go: impl Fn(&Part) -> bool) -> Minimised {
        let budget = self.budget();
        let parts = Part::all(grid);
        let Report { outcome, solutions, .. } = self.solver(&budget, 2).solve(grid);
        let suspect =
            |&index: &usize| outcome == Outcome::Unique && may_go(&parts[index]) && !is_border(grid, &parts[index]);
        let suspects: Vec<usize> = (0..parts.len()).filter(suspect).collect();
        let without = |gone: &dyn Fn(usize) -> bool| {
            only(grid, (0..parts.len()).filter(|&index| !gone(index)).map(|index| &parts[index]), Unmarked::Constrained)
        };
        let can_lose = |gone: &dyn Fn(usize) -> bool, threads: usize| {
            let Some(smaller) = without(gone).filter(|_| !budget.has_expired()) else { return false };
            let report = self.solver(&budget, 2).processes(threads).solve(&smaller);
            report.outcome == Outcome::Unique && report.solutions == solutions
        };
        let is_spare = |&index: &usize| can_lose(&|other| other == index, 1);
        let redundant: Vec<usize> = match pool(self.processes) {
            Some(pool) => pool.install(|| suspects.par_iter().copied().filter(is_spare).collect()),
            None => suspects.iter().copied().filter(is_spare).collect(),
        };
        // Under a negative rule a missing dot is a clue too, so one removal can allow another that was refused.
        let repeats = has_negative_rule(grid.clues());
        let mut gone = vec![false; parts.len()];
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
            complete: !budget.has_expired(),
        }
    }
}

fn is_border(grid: &Grid, part: &Part) -> bool {
    grid.genre().shape == Shape::Countries && matches!(part, Part::Rule(_, clue) if clue.kind == ClueKind::AllDifferent)
}
