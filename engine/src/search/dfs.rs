//! The light search: depth first, with no learning.
//!
//! It runs in tasks. A task that uses up its budget hands back the rest of its tree as smaller tasks, so what a task
//! yields depends on the task alone, and never on which thread ran it or when.

use super::branching::Weights;
use super::{Random, Search, Stats};
use crate::Value;
use crate::bits;
use crate::plan::Plan;
use crate::store::{Cause, Literal, Store, Word};
use std::sync::Arc;

/// The most leaves in one task: a few milliseconds of work.
const LARGEST_BUDGET: u64 = if cfg!(test) { 8 } else { 8192 };
/// The most values that one task buffers.
const LARGEST_YIELD: usize = 1 << 19;

/// What the tasks split from one task have in common.
struct Heritage {
    path: Vec<Literal>,
    random: Random,
}

/// One subtree.
pub struct Task {
    heritage: Arc<Heritage>,
    /// The subtree follows this much of the path, then takes the turn.
    shared: usize,
    turn: Option<Literal>,
    /// The share of the whole tree that it is guessed to be.
    weight: f64,
    /// How many leaves it may visit.
    budget: u64,
}

#[derive(Default)]
pub struct TaskResult {
    pub count: u64,
    /// The solutions, end to end, if they were asked for.
    pub values: Vec<Value>,
    /// What is left of the subtree, in the order of the search.
    pub rest: Vec<Task>,
    /// The share of the whole tree that was finished.
    pub finished: f64,
    /// The scores as the task left them.
    pub scores: Option<Weights>,
    pub ticks: u64,
    pub stats: Stats,
    pub interrupted: bool,
}

/// A guess whose other values are still to be tried.
struct Fork {
    place: usize,
    /// The weight of the other values.
    weight: f64,
    open_words: usize,
}

impl Task {
    pub fn root(random: Random, budget: u64) -> Self {
        let heritage = Arc::new(Heritage { path: Vec::new(), random });
        Self { heritage, shared: 0, turn: None, weight: 1.0, budget: budget.min(LARGEST_BUDGET) }
    }

    /// Searches the subtree from a store at its first fixpoint.
    pub fn run(&self, plan: &Plan, root: &Store, scores: &Weights, search: &Search, wants_values: bool) -> TaskResult {
        let mut walk = Walk {
            plan,
            store: root.clone(),
            path: self.heritage.path[..self.shared].iter().copied().chain(self.turn).collect(),
            scores: scores.clone(),
            random: self.heritage.random.clone(),
            open: (0..root.domains.len() as Word).filter(|&word| !bits::is_fixed(root.domain(word))).collect(),
            open_words: 0,
            forks: Vec::new(),
            weight: self.weight,
            result: TaskResult::default(),
        };
        walk.open_words = walk.open.len();
        let most_solutions = (LARGEST_YIELD / plan.variable_count().max(1)).max(1) as u64;
        walk.explore(self.budget, most_solutions.min(search.max_solutions.unwrap_or(u64::MAX)), search, wants_values);
        walk.result.ticks = walk.store.ticks - root.ticks;
        walk.split(LARGEST_BUDGET.min(2 * self.budget))
    }
}

struct Walk<'a> {
    plan: &'a Plan,
    store: Store,
    path: Vec<Literal>,
    scores: Weights,
    random: Random,
    /// The first `open_words` of these may be unfixed.
    open: Vec<Word>,
    open_words: usize,
    forks: Vec<Fork>,
    weight: f64,
    result: TaskResult,
}

impl Walk<'_> {
    fn explore(&mut self, budget: u64, most_solutions: u64, search: &Search, wants_values: bool) {
        let mut clock = search.budget.meter();
        if !self.path.is_empty() {
            self.store.push_level();
        }
        let mut alive = self.path.iter().all(|step| self.store.keep(step.word, step.values, Cause::DECISION).is_ok())
            && self.store.propagate(self.plan, &mut ()).is_ok();
        loop {
            if !alive {
                self.result.stats.conflicts += 1;
                if let Some(step) = self.path.last() {
                    self.scores.blame(self.plan, &self.store, step.word);
                }
            } else if let Some((guess, ways)) = self.choose() {
                if clock.has_run_out(self.store.ticks) {
                    self.result.interrupted = true;
                    return;
                }
                alive = self.guess(guess, ways);
                continue;
            } else {
                self.result.count += 1;
                if wants_values {
                    self.plan.decode(&self.store.domains, &mut self.result.values);
                }
            }
            self.result.finished += self.weight;
            if self.result.stats.conflicts + self.result.count >= budget || self.result.count >= most_solutions {
                return;
            }
            let Some(fork) = self.forks.pop() else { return };
            alive = self.refute(&fork);
        }
    }

    fn guess(&mut self, guess: Literal, ways: u32) -> bool {
        let share = self.weight / f64::from(ways);
        self.result.stats.guesses += 1;
        self.forks.push(Fork { place: self.path.len(), weight: self.weight - share, open_words: self.open_words });
        self.weight = share;
        self.store.push_level();
        self.step(guess)
    }

    fn refute(&mut self, fork: &Fork) -> bool {
        let guess = self.path[fork.place];
        self.path.truncate(fork.place);
        (self.weight, self.open_words) = (fork.weight, fork.open_words);
        self.store.backtrack(self.store.level() - 1);
        self.step(Literal { values: !guess.values, ..guess })
    }

    fn step(&mut self, step: Literal) -> bool {
        self.path.push(step);
        self.store
            .keep(step.word, step.values, Cause::DECISION)
            .and_then(|()| self.store.propagate(self.plan, &mut ()))
            .is_ok()
    }

    fn choose(&mut self) -> Option<(Literal, u32)> {
        self.store.ticks += self.open_words as u64 / 8;
        let mut still_open = 0;
        for place in 0..self.open_words {
            self.open.swap(place, still_open);
            still_open += usize::from(!bits::is_fixed(self.store.domain(self.open[still_open])));
        }
        self.open_words = still_open;
        self.scores.choose(self.plan, &self.store, &self.open[..still_open], &mut self.random)
    }

    fn split(self, budget: u64) -> TaskResult {
        let Self { path, scores, random, forks, mut result, .. } = self;
        let heritage = Arc::new(Heritage { path, random });
        result.scores = Some(scores);
        result.rest.extend(forks.iter().rev().map(|fork| {
            let guess = heritage.path[fork.place];
            let turn = Some(Literal { values: !guess.values, ..guess });
            Task { heritage: heritage.clone(), shared: fork.place, turn, weight: fork.weight, budget }
        }));
        result
    }
}
