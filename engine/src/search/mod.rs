//! Asking a model questions: its solutions, their number, and the values that occur in them.

mod branching;
mod candidates;
mod dfs;
mod estimate;
mod incremental;
mod lanes;
mod lookahead;
mod portfolio;
mod random;
mod schedule;
mod state;
mod team;

pub use candidates::Candidates;
pub use estimate::Estimate;
pub use incremental::{Answer, Incremental, Propagated};
pub(crate) use random::Random;
pub(crate) use state::{Ratios, State};

use crate::cdcl::{Cdcl, Limit};
use crate::plan::Plan;
use crate::store::Store;
use crate::{Budget, Cancel, Config, Heuristic, Model, ModelError, Value};
use branching::Weights;
use portfolio::{Portfolio, Visitor};
use std::ops::ControlFlow;
use std::sync::Arc;
use web_time::Instant;

/// How much searching an answer took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Values that were tried rather than deduced.
    pub guesses: u64,
    /// Dead ends.
    pub conflicts: u64,
    /// Steps of roughly equal time, some 15 nanoseconds each. Unlike time, it is the same on every run.
    pub work: u64,
}

impl std::ops::AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.guesses += other.guesses;
        self.conflicts += other.conflicts;
        self.work += other.work;
    }
}

/// How a search ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The number of solutions found.
    pub count: u64,
    /// Whether it is proved that there are no others.
    pub complete: bool,
    /// Whether the deadline, the budget of conflicts or a cancellation stopped the search.
    pub interrupted: bool,
    /// The work done.
    pub stats: Stats,
}

/// Which search runs: a shorthand for switching off [`Heuristic::Learning`] or [`Heuristic::DepthFirst`].
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strategy {
    #[default]
    Both,
    Light,
    Learning,
}

/// The options of a search. The solutions and their order do not depend on the number of threads.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Search {
    threads: usize,
    max_solutions: Option<u64>,
    budget: Budget,
    config: Config,
    seed: Option<u64>,
}

impl Search {
    /// A search for every solution, on one thread, with no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Splits the search over this many threads. 0 and 1 mean one.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Stops after this many solutions.
    pub fn max_solutions(self, max_solutions: Option<u64>) -> Self {
        Self { max_solutions, ..self }
    }

    /// Gives up after about this many dead ends. Unlike a deadline, it gives the same result every time.
    pub fn max_conflicts(self, max_conflicts: Option<u64>) -> Self {
        Self { budget: self.budget.max_conflicts(max_conflicts), ..self }
    }

    /// Gives up at this time.
    pub fn deadline(self, deadline: Option<Instant>) -> Self {
        Self { budget: self.budget.deadline(deadline), ..self }
    }

    /// Gives up once this is cancelled.
    pub fn cancel(self, cancel: Option<Cancel>) -> Self {
        Self { budget: self.budget.cancel(cancel), ..self }
    }

    /// Sets the deadline, the cancellation flag and the limit on dead ends, all at once.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Chooses the heuristics.
    pub fn config(self, config: Config) -> Self {
        Self { config, ..self }
    }

    /// Tries values in a random order, which the seed makes repeatable.
    pub fn seed(self, seed: Option<u64>) -> Self {
        Self { seed, ..self }
    }

    #[doc(hidden)]
    pub fn strategy(self, strategy: Strategy) -> Self {
        let config = match strategy {
            Strategy::Both => self.config,
            Strategy::Light => self.config.without(Heuristic::Learning),
            Strategy::Learning => self.config.without(Heuristic::DepthFirst),
        };
        Self { config, ..self }
    }

    /// Collects the solutions. Each has a value for every variable, at [`Var::index`](crate::Var::index).
    ///
    /// Assignments that differ only in auxiliary variables are one solution, which any one of them stands for.
    pub fn solve(&self, model: Model) -> Result<(Vec<Vec<Value>>, Summary), ModelError> {
        let mut solutions = Vec::new();
        let summary = self.for_each(model, |values| {
            solutions.push(values.to_vec());
            ControlFlow::Continue(())
        })?;
        Ok((solutions, summary))
    }

    /// Hands each solution to `visit`, until that breaks.
    pub fn for_each(
        &self,
        model: Model,
        mut visit: impl FnMut(&[Value]) -> ControlFlow<()>,
    ) -> Result<Summary, ModelError> {
        self.run(model, Some(&mut visit))
    }

    /// Counts the solutions without storing them.
    pub fn count(&self, model: Model) -> Result<Summary, ModelError> {
        self.run(model, None)
    }

    /// `None` for one thread, or if the system gives no more.
    fn thread_pool(&self) -> Option<rayon::ThreadPool> {
        if self.threads <= 1 {
            return None;
        }
        rayon::ThreadPoolBuilder::new().num_threads(self.threads).build().ok()
    }

    /// A CDCL search of its own, outside the portfolio.
    fn cdcl(plan: Arc<Plan>, root: Store, seed: Option<u64>) -> Cdcl {
        let mut random = Random::new(seed);
        let weights = Weights::new(&plan, &root, &mut random);
        Cdcl::new(plan, root, &weights.words, random)
    }

    /// The limit for a call that begins now, which CDCL reaches once it has met more conflicts than the budget allows.
    fn limit(cdcl: &Cdcl, budget: &Budget) -> Limit {
        let allowed = budget.conflict_limit().unwrap_or(u64::MAX);
        Limit { conflicts: cdcl.stats.conflicts.saturating_add(allowed).saturating_add(1), ..Limit::NONE }
    }

    /// Whether propagation has left one solution, and nothing would stop a search before it had proved that.
    fn may_end_at(&self, root: &Store) -> bool {
        root.open_words().next().is_none()
            && self.max_solutions.is_none_or(|most| most > 1)
            && !self.budget.has_expired()
    }

    /// Most published puzzles end here, and setting up a search would be a good part of their time.
    fn end_at(&self, plan: &Plan, root: &Store, visit: Option<Visitor<'_>>) -> Summary {
        let mut values = Vec::new();
        plan.decode(&root.domains, &mut values);
        let complete = visit.is_none_or(|visit| visit(&values).is_continue());
        Summary { count: 1, complete, ..Summary::default() }
    }

    fn run(&self, model: Model, visit: Option<Visitor<'_>>) -> Result<Summary, ModelError> {
        let Some((plan, mut root)) = Plan::for_portfolio(model, &self.config)? else {
            return Ok(Summary { complete: true, ..Summary::default() });
        };
        let mut so_far = self.look_ahead(&plan, &mut root);
        so_far.stats.work += root.ticks;
        Ok(if so_far.complete {
            so_far
        } else if self.may_end_at(&root) {
            Summary { stats: so_far.stats, ..self.end_at(&plan, &root, visit) }
        } else {
            Portfolio::new(self, &plan, &root, visit).run(so_far)
        })
    }
}
