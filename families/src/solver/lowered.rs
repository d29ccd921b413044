//! Searching a grid's description with the engine.

use super::{Report, Solver, Visitor};
use crate::describe::Implied;
use crate::{Candidates, Estimate, Grid, Key, Solution, Value};
use gridpuzzle_engine::{Int, Model, ModelError, Search, Summary};
use gridpuzzle_model::{Spec, Var};

/// Where a grid's keys are in an engine model.
struct Keys {
    integers: Vec<Int>,
    /// What is taken from the numbers of the first so many keys, the cells, to give their values.
    offset: (usize, i64),
}

impl Keys {
    fn value(&self, index: usize, number: i64) -> Value {
        let (cells, offset) = self.offset;
        (number - if index < cells { offset } else { 0 }) as Value
    }

    fn read(&self, solution: &[Value], values: &mut Vec<Value>) {
        values.clear();
        values.extend(self.integers.iter().enumerate().map(|(index, key)| self.value(index, key.value(solution))));
    }
}

fn accepted<T>(result: Result<T, ModelError>) -> T {
    result.expect("a well-formed grid gives a well-formed model")
}

fn summarise(summary: Summary) -> Report {
    Report::new(summary.count, summary.complete, summary.interrupted, summary.stats)
}

impl Solver {
    pub(super) fn visit_with(&self, implied: Implied, grid: &Grid, visit: Visitor<'_>) -> Report {
        self.describe(implied, grid).map_or_else(Report::interrupted, |spec| self.visit_spec(grid, spec, visit))
    }

    pub(super) fn count_with(&self, implied: Implied, grid: &Grid) -> Report {
        match self.prepare(implied, grid) {
            Some((model, _)) => summarise(accepted(self.search().count(model))),
            None => Report::interrupted(),
        }
    }

    pub(super) fn complete_with(&self, grid: &Grid, partial: &[Option<Value>]) -> Report {
        let Some(mut spec) = self.describe(Implied::Included, grid) else { return Report::interrupted() };
        let known = grid.keys().into_iter().zip(partial).enumerate();
        for (index, number) in known.filter_map(|(index, (key, &value))| Some((index, grid.number(key, value?)))) {
            let declared = spec.variables()[index];
            let fits = declared.given.map_or(declared.low..=declared.high, |given| given..=given).contains(&number);
            if !fits {
                return Report::new(0, true, false, Default::default());
            }
            spec.give(Var::from_index(index), Some(number));
        }
        self.solve_spec(grid, spec)
    }

    /// Like [`Self::solve`], for a changed description of the grid that keeps its first variables.
    #[doc(hidden)]
    pub fn solve_spec(&self, grid: &Grid, spec: Spec) -> Report {
        let mut solutions = Vec::new();
        let report = self.started().visit_spec(grid, spec, &mut |values| {
            solutions.push(Solution::new(values.to_vec()));
            std::ops::ControlFlow::Continue(())
        });
        Report { solutions, ..report }
    }

    pub(super) fn candidates_with(&self, grid: &Grid) -> Candidates {
        let Some((model, keys)) = self.prepare(Implied::Included, grid) else {
            let mut none = accepted(Search::new().candidates(Model::new(1)));
            none.values = vec![Vec::new(); grid.lattice().len()];
            none.complete = false;
            return none;
        };
        let mut candidates = accepted(self.search().candidates(model));
        let values_of = |(index, &key)| candidates.of(key).into_iter().map(|it| keys.value(index, it)).collect();
        candidates.values = keys.integers.iter().enumerate().map(values_of).collect();
        candidates
    }

    pub(super) fn estimate_with(&self, implied: Implied, grid: &Grid, samples: u64) -> Estimate {
        accepted(match self.prepare(implied, grid) {
            Some((model, _)) => self.search().estimate(model, samples),
            None => Search::new().estimate(Model::new(1), 0),
        })
    }

    fn visit_spec(&self, grid: &Grid, spec: Spec, visit: Visitor<'_>) -> Report {
        let Some((model, keys)) = self.lower(grid, spec) else { return Report::interrupted() };
        let mut values = Vec::new();
        summarise(accepted(self.search().for_each(model, |solution| {
            keys.read(solution, &mut values);
            visit(&values)
        })))
    }

    fn search(&self) -> Search {
        let search = Search::new().threads(self.processes).max_solutions(self.max_solutions).seed(self.seed);
        search.budget(self.budget.clone()).config(self.config.clone())
    }

    /// `None` if the budget ends first, as for the next two.
    fn prepare(&self, implied: Implied, grid: &Grid) -> Option<(Model, Keys)> {
        self.lower(grid, self.describe(implied, grid)?)
    }

    fn describe(&self, implied: Implied, grid: &Grid) -> Option<Spec> {
        // Rules about digits are seldom clauses or counts, unless the regions are to be found.
        let empty = if grid.has_digits() && grid.found_region_size().is_none() {
            Spec::for_search()
        } else {
            Spec::for_lowering()
        };
        grid.describe_for_search(empty, implied, &|| !self.budget.has_expired())
    }

    /// It takes the description, so that its memory is free during the search.
    fn lower(&self, grid: &Grid, spec: Spec) -> Option<(Model, Keys)> {
        let (model, mut integers) = spec.lower(&|| !self.budget.has_expired())?.into_parts();
        integers.truncate(spec.answer_len());
        let offset = match grid.offset() {
            0 => (0, 0),
            offset => (grid.keys().iter().filter(|key| matches!(key, Key::Cell(_))).count(), offset.into()),
        };
        Some((model, Keys { integers, offset }))
    }
}
