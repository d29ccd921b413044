//! The portfolio's schedule: how depth-first search is faring, and what follows from that for its restarts, for
//! threads, and for CDCL's share of the time.
//!
//! On small models of digits, CDCL alone meets fewer dead ends, at several times the cost of each.

use super::dfs::TaskResult;
use crate::advice::{Advice, Learning};
use crate::plan::Plan;
use crate::store::Store;
use crate::{Config, Heuristic};

/// With more open words than this, guesses in one part of a model often have no bearing on a dead end in another.
const MOST_WORDS_OF_A_SMALL_MODEL: usize = 200;
/// The conflicts without a solution after which depth-first search has stalled on a model that prefers learning.
const EARLY_STALL: u64 = 8;
/// Depth-first search restarts with its better weights while it has finished less than this share of its tree.
const LITTLE_PROGRESS: f64 = 0.05;
/// On a small model CDCL gets an equal share once depth-first search has run for this many ticks (some seconds)...
const EQUAL_AT_TICKS: f64 = 2e8;
/// ...and expects to need this many. CDCL alone meets fewer dead ends there, but each costs several times as much.
const EQUAL_AT_FORECAST: f64 = 1e9;

pub struct Schedule<'a> {
    config: &'a Config,
    learning: Learning,
    is_small: bool,
    has_auxiliaries: bool,
    ticks: u64,
    /// The share of the tree that is finished.
    finished: f64,
    conflicts_since_solution: u64,
    next_restart: u64,
    /// The ticks that CDCL has earned and not yet had.
    owed: u64,
    /// The solutions that depth-first search found before CDCL did.
    pub solutions: usize,
}

impl<'a> Schedule<'a> {
    pub fn new(plan: &'a Plan, root: &Store) -> Self {
        Self {
            config: &plan.config,
            learning: Advice::for_model(plan, root).learning,
            is_small: root.open_words().count() <= MOST_WORDS_OF_A_SMALL_MODEL,
            has_auxiliaries: plan.projection.is_some(),
            ticks: 0,
            finished: 0.0,
            conflicts_since_solution: 0,
            next_restart: 0,
            owed: 0,
            solutions: 0,
        }
    }

    pub fn is_cdcl_alone(&self) -> bool {
        let skips_dfs = self.learning == Learning::Only || !self.config.uses(Heuristic::DepthFirst);
        skips_dfs && self.config.uses(Heuristic::Learning)
    }

    /// The ticks that CDCL gets first. If the model prefers it, probing and a few conflicts mostly settle it.
    pub fn head_start(&self, root: &Store) -> u64 {
        let is_preferred = self.learning != Learning::Optional;
        if is_preferred { self.config.thresholds.head_start_ticks * root.domains.len() as u64 } else { 0 }
    }

    /// The conflicts without a solution after which depth-first search counts as stalled.
    pub fn stall_conflicts(&self) -> u64 {
        if self.learning == Learning::Optional { self.config.thresholds.stall_conflicts } else { EARLY_STALL }
    }

    pub fn record(&mut self, result: &TaskResult, new_solutions: usize) {
        self.ticks += result.ticks;
        self.finished += result.finished;
        self.solutions += new_solutions;
        if result.count > 0 {
            self.conflicts_since_solution = 0;
        }
        self.conflicts_since_solution += result.stats.conflicts / (result.count + 1);
    }

    /// Whether solutions are so many that the weights may stay as they are, which makes all tasks independent.
    pub fn is_settled(&self) -> bool {
        self.solutions >= self.config.thresholds.settling_solutions
    }

    /// Whether depth-first search should drop its tree. Each try lasts longer, and none follows a solution.
    pub fn takes_restart(&mut self) -> bool {
        let may_restart = self.solutions == 0 && self.config.uses(Heuristic::Restarts);
        let due = may_restart && self.ticks > self.next_restart && self.finished < LITTLE_PROGRESS;
        if due {
            self.next_restart = 3 * self.ticks;
            self.finished = 0.0;
        }
        due
    }

    /// The ticks that CDCL gets after so many of depth-first search. It waits until they are worth a start.
    pub fn take_cdcl_turn(&mut self, ticks: u64) -> u64 {
        self.owed += (ticks as f64 * self.cdcl_share()) as u64;
        let is_worthwhile = self.learning != Learning::Optional || self.owed >= self.config.thresholds.shortest_turn;
        if is_worthwhile { std::mem::take(&mut self.owed) } else { 0 }
    }

    /// CDCL's ticks for each tick of depth-first search.
    fn cdcl_share(&self) -> f64 {
        if self.conflicts_since_solution < self.stall_conflicts() / 2 {
            return 0.0;
        }
        if self.learning != Learning::Optional {
            return 256.0;
        }
        if !self.is_small {
            return 16.0;
        }
        let ticks = self.ticks as f64;
        let forecast = ticks / self.finished.max(1e-300);
        // Depth-first search must fix the answer first, which may be a poor order. CDCL branches on any word.
        let least = if self.has_auxiliaries { 0.5 } else { 0.01 };
        (forecast / EQUAL_AT_FORECAST).sqrt().min(ticks / EQUAL_AT_TICKS).clamp(least, 64.0)
    }
}
