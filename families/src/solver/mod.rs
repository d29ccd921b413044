//! Solving a grid.

mod classic;
mod cyclic;
mod lowered;
mod parts;
mod path;
mod report;
mod stages;

pub use report::{Outcome, Report};
pub use stages::FastPaths;

use crate::describe::Implied;
use crate::{Cancel, Candidates, Estimate, Grid, Solution, Value};
use gridpuzzle_engine::{Budget, Config};
use std::borrow::Cow;
use std::ops::ControlFlow;
use std::time::Duration;

type Visitor<'a> = &'a mut dyn FnMut(&[Value]) -> ControlFlow<()>;

/// The options of a search. The solutions and their order do not depend on the number of threads.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    processes: usize,
    max_solutions: Option<u64>,
    /// Becomes the budget's deadline when a call starts.
    timeout: Option<Duration>,
    budget: Budget,
    seed: Option<u64>,
    config: Config,
    fast_paths: FastPaths,
}

impl Solver {
    /// A search for every solution, on one thread, with no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Splits each search over this many threads. 0 and 1 mean one.
    pub fn processes(self, processes: usize) -> Self {
        Self { processes, ..self }
    }

    /// Stops after this many solutions. Two are enough to tell whether a puzzle is unique.
    pub fn max_solutions(self, max_solutions: Option<u64>) -> Self {
        Self { max_solutions, ..self }
    }

    /// Gives up on each call after this long.
    pub fn timeout(self, timeout: Option<Duration>) -> Self {
        Self { timeout, ..self }
    }

    /// Gives up once this is cancelled.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { budget: self.budget.cancel(Some(cancel)), ..self }
    }

    /// Tries values in a random order, which the seed makes repeatable.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Gives up after about this many dead ends. Unlike a timeout, it gives the same result every time.
    pub fn max_conflicts(self, max_conflicts: u64) -> Self {
        Self { budget: self.budget.max_conflicts(Some(max_conflicts)), ..self }
    }

    /// Replaces the timeout, the cancellation and the limit on dead ends by a budget that several calls can share.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, timeout: None, ..self }
    }

    /// Chooses the engine's heuristics.
    pub fn config(self, config: Config) -> Self {
        Self { config, ..self }
    }

    /// Chooses the short cuts that are tried before the engine.
    #[doc(hidden)]
    pub fn fast_paths(self, fast_paths: FastPaths) -> Self {
        Self { fast_paths, ..self }
    }

    /// Finds the solutions and keeps them.
    pub fn solve(&self, grid: &Grid) -> Report {
        let mut solutions = Vec::new();
        let report = self.for_each(grid, |solution| {
            solutions.push(solution.clone());
            ControlFlow::Continue(())
        });
        Report { solutions, ..report }
    }

    /// Hands each solution to `visit`, until that breaks, and keeps none.
    pub fn for_each(&self, grid: &Grid, mut visit: impl FnMut(&Solution) -> ControlFlow<()>) -> Report {
        let solver = self.started();
        let mut solution = Solution::new(Vec::new());
        // Only the engine can shuffle its guesses.
        let is_unshuffled = self.seed.is_none();
        if is_unshuffled && let Some(marks) = self.classic_marks(grid) {
            return solver.visit_classic(gridpuzzle_kernel::Start::Marks(&marks), &mut |digits| {
                solution.values.clear();
                solution.values.extend(digits.map(Value::from));
                visit(&solution)
            });
        }
        let mut visit_values = |values: &[Value]| {
            solution.values.clear();
            solution.values.extend(values);
            visit(&solution)
        };
        if is_unshuffled && self.has_bit_boards_for(grid) {
            solver.visit_paths(grid, &mut visit_values)
        } else {
            solver.visit_model(grid, &mut visit_values)
        }
    }

    /// Counts the solutions without storing them.
    pub fn count(&self, grid: &Grid) -> Report {
        let solver = self.started();
        match self.classic_marks(grid) {
            Some(marks) => solver.count_classic(&marks),
            None if self.has_bit_boards_for(grid) => solver.count_paths(grid),
            None => solver.count_model(grid),
        }
    }

    /// Like [`Self::solve`], but only for solutions that agree with a partial answer in the order of [`Grid::keys`].
    #[doc(hidden)]
    pub fn complete(&self, grid: &Grid, partial: &[Option<Value>]) -> Report {
        self.started().complete_with(grid, partial)
    }

    /// For each key, in the order of [`Grid::keys`], exactly the values that it has in some solution.
    pub fn candidates(&self, grid: &Grid) -> Candidates {
        self.started().candidates_with(grid)
    }

    /// Estimates the number of solutions from this many random walks.
    pub fn estimate(&self, grid: &Grid, samples: u64) -> Estimate {
        self.started().estimate_with(Implied::Included, grid, samples)
    }

    /// The options for one call, whose clock starts now. The private methods all expect this.
    fn started(&self) -> Cow<'_, Self> {
        match self.timeout {
            None => Cow::Borrowed(self),
            Some(_) => Cow::Owned(self.clone().budget(self.budget.clone().timeout(self.timeout))),
        }
    }

    fn limit(&self) -> u64 {
        self.max_solutions.unwrap_or(u64::MAX)
    }
}
