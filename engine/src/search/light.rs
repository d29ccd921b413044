//! The light search: depth first, with no learning.
//!
//! It runs in tasks. A task that uses up its budget hands back the rest of its tree as smaller tasks, so what a task
//! yields depends on the task alone, and never on which thread ran it or when.

use super::{Clock, Random, Search, Stats};
use crate::Value;
use crate::bits::{self, Mask};
use crate::model::Kind;
use crate::plan::Plan;
use crate::store::{Cause, Literal, NONE, Store, Word};
use std::sync::Arc;

/// The most leaves in one task: a few milliseconds of work.
const LARGEST_BUDGET: u64 = if cfg!(test) { 8 } else { 8192 };
/// The most values that one task buffers.
const LARGEST_YIELD: usize = 1 << 19;

/// What the tasks split from one task have in common.
struct Heritage {
    path: Vec<Literal>,
    scores: Vec<f32>,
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
pub struct Yield {
    pub count: u64,
    /// The solutions, end to end, if they were asked for.
    pub values: Vec<Value>,
    /// What is left of the subtree, in the order of the search.
    pub rest: Vec<Task>,
    /// The share of the whole tree that was finished.
    pub finished: f64,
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
    pub fn root(plan: &Plan, store: &Store, search: &Search, budget: u64) -> Self {
        let mut random = Random::new(search.seed);
        let mut scores = pressure(plan, store);
        scores.iter_mut().for_each(|score| *score += random.jitter());
        let heritage = Arc::new(Heritage { path: Vec::new(), scores, random });
        Self { heritage, shared: 0, turn: None, weight: 1.0, budget: budget.min(LARGEST_BUDGET) }
    }

    pub fn scores(&self) -> &[f32] {
        &self.heritage.scores
    }

    /// Searches the subtree from a store at its first fixpoint.
    pub fn run(&self, plan: &Plan, root: &Store, search: &Search, wants_values: bool) -> Yield {
        let mut walk = Walk {
            plan,
            store: root.clone(),
            path: self.heritage.path[..self.shared].iter().copied().chain(self.turn).collect(),
            scores: self.heritage.scores.clone(),
            random: self.heritage.random.clone(),
            open: (0..root.domains.len() as Word).filter(|&word| !bits::is_fixed(root.domain(word))).collect(),
            open_words: 0,
            forks: Vec::new(),
            weight: self.weight,
            result: Yield::default(),
        };
        walk.open_words = walk.open.len();
        let most_solutions = (LARGEST_YIELD / plan.variable_count().max(1)).max(1) as u64;
        walk.explore(self.budget, most_solutions.min(search.max_solutions.unwrap_or(u64::MAX)), search, wants_values);
        walk.result.ticks = walk.store.ticks - root.ticks;
        walk.split(LARGEST_BUDGET.min(2 * self.budget))
    }
}

/// Words start with a score for the rules that bear on them; short rules weigh most.
fn pressure(plan: &Plan, store: &Store) -> Vec<f32> {
    let mut scores = vec![1.0; store.domains.len()];
    for propagator in &plan.propagators {
        let open = plan.scopes[propagator.scope].iter().filter(|&&word| !bits::is_fixed(store.domain(word)));
        let share = match propagator.kind {
            Kind::Filter(_) => 16.0 / open.clone().count() as f32,
            Kind::House(_) => 1.0,
            Kind::Global(_) => continue,
        };
        open.for_each(|&word| scores[word as usize] += share);
    }
    scores
}

struct Walk<'a> {
    plan: &'a Plan,
    store: Store,
    path: Vec<Literal>,
    scores: Vec<f32>,
    random: Random,
    /// The first `open_words` of these may be unfixed.
    open: Vec<Word>,
    open_words: usize,
    forks: Vec<Fork>,
    weight: f64,
    result: Yield,
}

impl Walk<'_> {
    fn explore(&mut self, budget: u64, most_solutions: u64, search: &Search, wants_values: bool) {
        let mut clock = Clock::new(search);
        if !self.path.is_empty() {
            self.store.push_level();
        }
        let mut alive = self.path.iter().all(|step| self.store.keep(step.word, step.values, Cause::DECISION).is_ok())
            && self.store.propagate(self.plan, &mut ()).is_ok();
        loop {
            if !alive {
                self.result.stats.conflicts += 1;
                self.blame();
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

    /// Raises the scores of the words that led to a dead end.
    fn blame(&mut self) {
        if let Some(step) = self.path.last() {
            self.scores[step.word as usize] += 1.0;
        }
        let failure = self.store.failure;
        let w = 0.0;
        if failure.word != NONE {
            self.scores[failure.word as usize] += w;
        } else if let Some(propagator) = self.plan.propagators.get(failure.cause.source as usize) {
            let scope = &self.plan.scopes[propagator.scope];
            scope.iter().for_each(|&word| self.scores[word as usize] += w / scope.len() as f32);
        }
    }

    /// The open word with the highest score for each of its values, a value to try, and how many there are.
    fn choose(&mut self) -> Option<(Literal, u32)> {
        let (mut best, mut best_score, mut best_size) = (NONE, -1.0, 1.0);
        let mut place = 0;
        self.store.ticks += self.open_words as u64 / 8;
        while place < self.open_words {
            let word = self.open[place];
            let domain: Mask = self.store.domain(word);
            if bits::is_fixed(domain) {
                self.open_words -= 1;
                self.open.swap(place, self.open_words);
                continue;
            }
            let (score, size) = (self.scores[word as usize], domain.count_ones() as f32);
            if score * best_size > best_score * size {
                (best, best_score, best_size) = (word, score, size);
            }
            place += 1;
        }
        (best != NONE)
            .then(|| (Literal { word: best, values: self.random.pick(self.store.domain(best)) }, best_size as u32))
    }

    fn split(self, budget: u64) -> Yield {
        let Self { path, scores, random, forks, mut result, .. } = self;
        let heritage = Arc::new(Heritage { path, scores, random });
        result.rest.extend(forks.iter().rev().map(|fork| {
            let guess = heritage.path[fork.place];
            let turn = Some(Literal { values: !guess.values, ..guess });
            Task { heritage: heritage.clone(), shared: fork.place, turn, weight: fork.weight, budget }
        }));
        result
    }
}
