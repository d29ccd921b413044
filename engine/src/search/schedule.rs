//! How the light search is faring, and what follows from that: restarts, threads, and the learner's share of the time.

use super::dfs::TaskResult;
use crate::advice::{Advice, Learning};
use crate::bits;
use crate::plan::Plan;
use crate::store::Store;

/// With more open words than this, guesses in one part of a model often have no bearing on a dead end in another.
const MOST_WORDS_OF_A_SMALL_MODEL: usize = 200;
/// The light search starts again with its better scores while it has finished less than this share of its tree.
const LITTLE_PROGRESS: f64 = 0.005;
/// On a small model the learner draws level once the light search has run this long (some seconds)...
const LEVEL_AT_TICKS: f64 = 2e8;
/// ...and expects to need this long.
const LEVEL_AT_FORECAST: f64 = 1e9;
/// After this long (about a second) or this many solutions, the scores have little left to learn.
const SETTLING_TICKS: u64 = if cfg!(test) { 2000 } else { 1 << 26 };
const SETTLING_SOLUTIONS: usize = if cfg!(test) { 6 } else { 512 };

pub struct Schedule {
    learning: Learning,
    is_small: bool,
    ticks: u64,
    /// The share of the tree that is finished.
    finished: f64,
    conflicts_since_solution: u64,
    next_restart: u64,
    /// The solutions that the light search found before the learner did.
    pub solutions: usize,
    /// At first each task starts from the scores that the last one left, which only one thread can do. Once settled,
    /// the scores stay as they are and tasks are independent.
    pub settled: bool,
}

impl Schedule {
    pub fn new(plan: &Plan, root: &Store) -> Self {
        let open = root.domains.iter().filter(|&&domain| !bits::is_fixed(domain)).count();
        Self {
            learning: Advice::for_model(plan, root).learning,
            is_small: open <= MOST_WORDS_OF_A_SMALL_MODEL,
            ticks: 0,
            finished: 0.0,
            conflicts_since_solution: 0,
            next_restart: 0,
            solutions: 0,
            settled: false,
        }
    }

    /// Whether the light search's first descent would cost as much as the learner's whole search.
    pub fn is_hopeless(&self) -> bool {
        self.learning == Learning::Only
    }

    /// The conflicts without a solution after which the light search counts as stalled.
    pub fn patience(&self) -> u64 {
        if self.learning == Learning::Optional && !cfg!(test) { 100 } else { 8 }
    }

    pub fn record(&mut self, result: &TaskResult, new_solutions: usize) {
        self.ticks += result.ticks;
        self.finished += result.finished;
        self.solutions += new_solutions;
        self.conflicts_since_solution *= u64::from(result.count == 0);
        self.conflicts_since_solution += result.stats.conflicts / (result.count + 1);
        self.settled |=
            self.solutions >= SETTLING_SOLUTIONS || self.ticks > SETTLING_TICKS && self.learner_share() < 1.0;
    }

    /// Whether the light search should drop its tree. Each try lasts longer, and none follows a solution.
    pub fn restarts(&mut self) -> bool {
        let due =
            self.solutions == 0 && !self.settled && self.ticks > self.next_restart && self.finished < LITTLE_PROGRESS;
        if due {
            (self.next_restart, self.finished) = (3 * self.ticks, 0.0);
        }
        due
    }

    /// The learner's ticks for each tick of the light search.
    pub fn learner_share(&self) -> f64 {
        if self.conflicts_since_solution < self.patience() / 2 {
            0.0
        } else if self.learning != Learning::Optional {
            256.0
        } else if !self.is_small {
            16.0
        } else {
            let (ticks, forecast) = (self.ticks as f64, self.ticks as f64 / self.finished.max(1e-300));
            (forecast / LEVEL_AT_FORECAST).sqrt().min(ticks / LEVEL_AT_TICKS).clamp(0.01, 64.0)
        }
    }
}
