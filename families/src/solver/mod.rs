//! Solving a grid.

mod classic;
mod parts;
mod path;
mod report;
mod stages;

pub use report::{Outcome, Report};

use crate::model::{self, Implied};
use crate::{Cancel, Candidates, Estimate, Family, Grid, Solution, Value};
use gridpuzzle_engine::{Model, ModelError, Search, Summary};
use std::ops::ControlFlow;
use std::time::Duration;

type Visitor<'a> = &'a mut dyn FnMut(&[Value]) -> ControlFlow<()>;

/// The options of a search. The solutions and their order do not depend on the number of threads.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    processes: usize,
    max_solutions: Option<u64>,
    max_conflicts: Option<u64>,
    timeout: Option<Duration>,
    cancel: Option<Cancel>,
    seed: Option<u64>,
}

fn accepted<T>(result: Result<T, ModelError>) -> T {
    result.expect("a well-formed grid gives a well-formed model")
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
        Self { cancel: Some(cancel), ..self }
    }

    /// Tries values in a random order, which the seed makes repeatable.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Gives up after about this many dead ends. Unlike a timeout, it gives the same result every time.
    pub fn max_conflicts(self, max_conflicts: u64) -> Self {
        Self { max_conflicts: Some(max_conflicts), ..self }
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
        let mut solution = Solution::new(Vec::new());
        if let Some(marks) = classic::marks(grid).filter(|_| self.seed.is_none()) {
            return self.visit_classic(gridpuzzle_kernel::Start::Marks(&marks), &mut |digits| {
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
        match path::suits(grid) && self.seed.is_none() {
            true => self.visit_paths(grid, path::PATIENCE, &mut visit_values),
            false => self.visit_model(grid, &mut visit_values),
        }
    }

    /// Counts the solutions without storing them.
    pub fn count(&self, grid: &Grid) -> Report {
        match classic::marks(grid) {
            Some(marks) => self.count_classic(&marks),
            None if path::suits(grid) => self.count_paths(grid, path::PATIENCE),
            None => self.count_model(grid),
        }
    }

    /// Like [`Self::solve`], but only for solutions that agree with a partial answer in the order of [`Grid::keys`].
    #[doc(hidden)]
    pub fn complete(&self, grid: &Grid, partial: &[Option<Value>]) -> Report {
        let Some((search, mut model)) = self.prepare(Implied::Included, grid) else { return Report::interrupted() };
        let keys = key_count(grid);
        let known: Vec<_> = model
            .variables()
            .zip(partial)
            .take(keys)
            .filter_map(|(variable, &value)| Some((variable, value?)))
            .collect();
        known.into_iter().for_each(|(variable, value)| model.restrict(variable, [value]));
        let (solutions, summary) = accepted(search.solve(model));
        Report {
            solutions: solutions.iter().map(|values| Solution::new(values[..keys].to_vec())).collect(),
            ..summarise(summary)
        }
    }

    /// For each key, in the order of [`Grid::keys`], exactly the values that it has in some solution.
    pub fn candidates(&self, grid: &Grid) -> Candidates {
        let prepared = self.prepare(Implied::Included, grid);
        let was_built = prepared.is_some();
        let (search, model) = prepared.unwrap_or_else(|| (Search::new(), Model::new(1)));
        let mut candidates = accepted(search.candidates(model));
        candidates.values.resize(key_count(grid), Vec::new());
        candidates.complete &= was_built;
        candidates
    }

    /// Estimates the number of solutions from this many random walks.
    pub fn estimate(&self, grid: &Grid, samples: u64) -> Estimate {
        accepted(match self.prepare(Implied::Included, grid) {
            Some((search, model)) => search.estimate(model, samples),
            None => Search::new().estimate(Model::new(1), 0),
        })
    }

    fn visit_with(&self, implied: Implied, grid: &Grid, visit: Visitor<'_>) -> Report {
        let Some((search, model)) = self.prepare(implied, grid) else { return Report::interrupted() };
        let keys = key_count(grid);
        summarise(accepted(search.for_each(model, |values| visit(&values[..keys]))))
    }

    fn count_with(&self, implied: Implied, grid: &Grid) -> Report {
        self.prepare(implied, grid)
            .map_or_else(Report::interrupted, |(search, model)| summarise(accepted(search.count(model))))
    }

    /// The search and the model, which share the timeout. `None` if it ends before the model is built.
    fn prepare(&self, implied: Implied, grid: &Grid) -> Option<(Search, Model)> {
        let watchdog = self.watchdog();
        let model = model::build(grid, implied, &|| watchdog.allows(0))?;
        let search = Search::new().threads(self.processes).max_solutions(self.max_solutions).seed(self.seed);
        Some((search.max_conflicts(self.max_conflicts).deadline(watchdog.deadline).cancel(self.cancel.clone()), model))
    }
}

fn summarise(summary: Summary) -> Report {
    Report::new(summary.count, summary.complete, summary.interrupted, summary.stats)
}

fn key_count(grid: &Grid) -> usize {
    match grid.family() {
        Family::Slitherlink => 2 * grid.rows() * grid.columns() + grid.rows() + grid.columns(),
        Family::ColouredSudoku => 2 * grid.cells().count(),
        _ => grid.cells().count(),
    }
}
