//! Depth-first search, with no learning.
//!
//! It runs in tasks. A task that has visited its quota of leaves hands back the rest of its tree as smaller tasks, so
//! what a task yields depends on the task alone, and never on which thread ran it or when.
//!
//! With auxiliary variables it fixes the answer first, and then looks for just one way to complete it.

use super::branching::{Branch, Weights};
use super::state::{State, move_to_front};
use super::{Random, Search, Stats};
use crate::Value;
use crate::copying::{Board, FEW_VECTORS, MOST_VECTORS};
use crate::plan::Plan;
use crate::store::{Literal, Store, Word};
use std::sync::Arc;

/// The most values that one task buffers.
const MOST_BUFFERED_VALUES: usize = 1 << 19;

/// What the tasks split from one task have in common.
struct Parent {
    path: Vec<Literal>,
    random: Random,
}

/// One subtree.
pub struct Task {
    parent: Arc<Parent>,
    /// The subtree follows this much of the parent's path, and then takes `last_step`.
    shared_steps: usize,
    last_step: Option<Literal>,
    /// The share of the whole tree that it is guessed to be.
    share: f64,
    /// How many leaves it may visit.
    quota: u64,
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
    pub ticks: u64,
    pub stats: Stats,
    pub interrupted: bool,
}

impl TaskResult {
    /// Adds the results of a later task, but not what that left.
    pub fn absorb(&mut self, mut later: Self) {
        self.count += later.count;
        self.values.append(&mut later.values);
        self.finished += later.finished;
        self.ticks += later.ticks;
        self.stats += later.stats;
        self.interrupted |= later.interrupted;
    }
}

/// What all tasks of a search are run with.
#[derive(Clone, Copy)]
pub struct Errand<'a> {
    pub plan: &'a Plan,
    /// At its first fixpoint.
    pub root: &'a Store,
    pub search: &'a Search,
    pub wants_values: bool,
}

/// A guess whose other values are still to be tried.
struct ChoicePoint {
    /// Where the guess is in the path.
    depth: usize,
    /// The share of the tree that the other values have.
    share: f64,
    open_words: usize,
}

/// The point at which the answer became fixed, while auxiliary words were still open.
#[derive(Clone, Copy)]
struct FixedAnswer {
    depth: usize,
    choice_points: usize,
    level: u32,
    share: f64,
}

impl Task {
    pub fn root(random: Random, quota: u64) -> Self {
        let parent = Arc::new(Parent { path: Vec::new(), random });
        Self { parent, shared_steps: 0, last_step: None, share: 1.0, quota }
    }

    /// Searches the subtree, up to its quota or for about so many ticks, and raises the weights.
    pub fn run(&self, errand: Errand<'_>, weights: &mut Weights, ticks: u64) -> TaskResult {
        let Errand { plan, root, .. } = errand;
        match &plan.layout {
            None => self.run_on(&mut root.clone(), errand, weights, ticks),
            Some(layout) if layout.vectors == FEW_VECTORS => {
                self.run_on(&mut Board::<FEW_VECTORS>::new(plan, layout), errand, weights, ticks)
            }
            Some(layout) => self.run_on(&mut Board::<MOST_VECTORS>::new(plan, layout), errand, weights, ticks),
        }
    }

    fn run_on(&self, store: &mut impl State, errand: Errand<'_>, weights: &mut Weights, ticks: u64) -> TaskResult {
        let Errand { plan, root, search, wants_values } = errand;
        let first_tick = *store.ticks();
        let open: Vec<Word> = root.open_words().collect();
        let mut dfs = Dfs {
            plan,
            store,
            path: self.parent.path[..self.shared_steps].iter().copied().chain(self.last_step).collect(),
            weights,
            last_tick: first_tick.saturating_add(ticks),
            random: self.parent.random.clone(),
            open_words: open.len(),
            open,
            choice_points: Vec::new(),
            fixed_answer: None,
            share: self.share,
            result: TaskResult::default(),
        };
        let room = (MOST_BUFFERED_VALUES / plan.variable_count().max(1)).max(1) as u64;
        let most_solutions = room.min(search.max_solutions.unwrap_or(u64::MAX));
        dfs.explore(self.quota, most_solutions, search, wants_values);
        dfs.result.ticks = *dfs.store.ticks() - first_tick;
        dfs.split(self.quota.saturating_mul(2))
    }
}

struct Dfs<'a, S> {
    plan: &'a Plan,
    store: &'a mut S,
    /// The guesses and refuted guesses that lead here from the root.
    path: Vec<Literal>,
    weights: &'a mut Weights,
    /// The store's ticks at which it is to stop.
    last_tick: u64,
    random: Random,
    /// The first `open_words` of these may be unfixed.
    open: Vec<Word>,
    open_words: usize,
    choice_points: Vec<ChoicePoint>,
    /// Set while the search is completing a fixed answer.
    fixed_answer: Option<FixedAnswer>,
    /// The share of the whole tree that lies below here.
    share: f64,
    result: TaskResult,
}

impl<S: State> Dfs<'_, S> {
    fn explore(&mut self, quota: u64, most_solutions: u64, search: &Search, wants_values: bool) {
        let mut meter = search.budget.meter();
        let mut consistent = self.replay_path();
        loop {
            if !consistent {
                self.record_conflict();
            } else if let Some(branch) = self.choose() {
                if meter.has_run_out(*self.store.ticks()) {
                    self.result.interrupted = true;
                    return;
                }
                consistent = self.guess(branch);
                continue;
            } else {
                self.record_solution(wants_values);
            }
            self.result.finished += self.share;
            // A fixed answer would be started again, so only the growing quota may interrupt it.
            let is_late = *self.store.ticks() >= self.last_tick && self.fixed_answer.is_none();
            let leaves = self.result.stats.conflicts + self.result.count;
            if is_late || leaves >= quota || self.result.count >= most_solutions {
                return;
            }
            let Some(choice_point) = self.choice_points.pop() else { return };
            consistent = self.refute(&choice_point);
        }
    }

    /// Goes down to the top of the task's subtree. False if that is a dead end.
    fn replay_path(&mut self) -> bool {
        if !self.path.is_empty() {
            self.store.push_level();
        }
        self.store.assume(self.plan, &self.path).is_ok()
    }

    fn record_conflict(&mut self) {
        self.result.stats.conflicts += 1;
        if let Some(step) = self.path.last() {
            self.weights.record_conflict(self.plan, self.store, step.word);
        }
        if self.fixed_answer.is_some_and(|answer| answer.choice_points == self.choice_points.len()) {
            self.leave_answer();
        }
    }

    fn record_solution(&mut self, wants_values: bool) {
        self.result.count += 1;
        if wants_values {
            self.plan.decode(self.store.domains(), &mut self.result.values);
        }
        self.leave_answer();
    }

    /// Drops the untried completions of a fixed answer, and makes the answer as a whole the current leaf.
    fn leave_answer(&mut self) {
        if let Some(answer) = self.fixed_answer.take() {
            self.choice_points.truncate(answer.choice_points);
            self.store.backtrack(answer.level);
            self.share = answer.share;
        }
    }

    fn guess(&mut self, branch: Branch) -> bool {
        let share = self.share / f64::from(branch.ways);
        self.result.stats.guesses += 1;
        self.choice_points.push(ChoicePoint {
            depth: self.path.len(),
            share: self.share - share,
            open_words: self.open_words,
        });
        self.share = share;
        self.store.push_level();
        self.step(branch.guess)
    }

    fn refute(&mut self, choice_point: &ChoicePoint) -> bool {
        let guess = self.path[choice_point.depth];
        self.path.truncate(choice_point.depth);
        self.share = choice_point.share;
        self.open_words = choice_point.open_words;
        self.store.backtrack(self.store.level() - 1);
        self.step(!guess)
    }

    fn step(&mut self, step: Literal) -> bool {
        self.path.push(step);
        self.store.assume(self.plan, &[step]).is_ok()
    }

    fn choose(&mut self) -> Option<Branch> {
        self.open_words = self.store.keep_open(&mut self.open[..self.open_words]);
        let eligible = self.eligible_words();
        self.weights.choose(self.plan, self.store, &self.open[..eligible], &mut self.random)
    }

    /// How many words at the front of `open` may be guessed: those of the answer, as long as any is open.
    fn eligible_words(&mut self) -> usize {
        let Some(projection) = &self.plan.projection else { return self.open_words };
        if self.fixed_answer.is_some() {
            return self.open_words;
        }
        let answer_words = move_to_front(&mut self.open[..self.open_words], |word| projection.is_answer(word));
        if answer_words > 0 {
            return answer_words;
        }
        self.fixed_answer = Some(FixedAnswer {
            depth: self.path.len(),
            choice_points: self.choice_points.len(),
            level: self.store.level(),
            share: self.share,
        });
        // Only whole answers count as progress.
        self.share = 0.0;
        self.open_words
    }

    /// Hands back what is left of the tree as tasks.
    fn split(self, quota: u64) -> TaskResult {
        let Self { plan, path, random, mut choice_points, fixed_answer, mut result, .. } = self;
        let parent = Arc::new(Parent { path, random });
        if let Some(answer) = fixed_answer {
            // Separate tasks could each complete the same answer. So one task starts that again, with no cap on the
            // growth of its quota.
            choice_points.truncate(answer.choice_points);
            let parent = parent.clone();
            result.rest.push(Task { parent, shared_steps: answer.depth, last_step: None, share: answer.share, quota });
        }
        result.rest.extend(choice_points.iter().rev().map(|choice_point| Task {
            parent: parent.clone(),
            shared_steps: choice_point.depth,
            last_step: Some(!parent.path[choice_point.depth]),
            share: choice_point.share,
            quota: quota.min(plan.config.thresholds.task_leaves),
        }));
        result
    }
}
