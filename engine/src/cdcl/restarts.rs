//! The restart policy: when to restart, to change mode and to delete learnt clauses.
//!
//! No one way of searching suits every problem, so CDCL cycles through modes, and each cycle lasts longer.

use crate::advice::Advice;
use crate::plan::Plan;
use crate::store::Store;
use crate::{Config, Heuristic};

/// The conflicts that the two moving averages of glue look back over.
const FAST_WINDOW: u64 = 32;
const SLOW_WINDOW: u64 = 8192;
/// The focused mode restarts once the fast average exceeds the slow one by this factor.
const RESTART_MARGIN: f64 = 1.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Restarts whenever recent clauses are worse than usual, as Glucose does. It suits proofs.
    Focused,
    /// Restarts seldom and heads back to its deepest assignment. It suits finding solutions.
    Stable,
    /// Restarts like the focused mode, but follows a guide instead of activity.
    Guided,
}

pub struct RestartPolicy {
    modes: &'static [Mode],
    conflicts: u64,
    fast_glue: f64,
    slow_glue: f64,
    /// The number of conflicts at the last restart.
    last_restart: u64,
    luby_index: u64,
    mode_changes: usize,
    /// The mode ends once both of these are reached.
    mode_end_ticks: u64,
    mode_end_conflicts: u64,
    next_rephasing: u64,
    reductions: u64,
    next_reduction: u64,
}

/// 1, 1, 2, 1, 1, 2, 4, ..., from index 1.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

fn modes_for(plan: &Plan, root: &Store) -> &'static [Mode] {
    use Mode::{Focused, Guided, Stable};
    if !plan.config.uses(Heuristic::ModeSwitching) {
        &[Focused]
    } else if let Some(advised) = Advice::for_model(plan, root).modes {
        advised
    } else if !plan.is_all_houses() {
        &[Focused, Stable]
    } else if plan.has_third_houses() {
        // They make short cycles, which mislead beliefs. Local search gives better phases.
        &[Stable]
    } else {
        &[Stable, Guided]
    }
}

impl RestartPolicy {
    pub fn new(plan: &Plan, root: &Store) -> Self {
        let thresholds = &plan.config.thresholds;
        Self {
            modes: modes_for(plan, root),
            conflicts: 0,
            fast_glue: 0.0,
            slow_glue: 0.0,
            last_restart: 0,
            luby_index: 1,
            mode_changes: 0,
            // The very first mode is short, so that an easy problem soon meets the one that suits it.
            mode_end_ticks: root.ticks + thresholds.mode_ticks / 8,
            mode_end_conflicts: thresholds.mode_conflicts,
            next_rephasing: 0,
            reductions: 0,
            next_reduction: thresholds.first_reduction,
        }
    }

    /// Goes on from where another policy is, but so many modes ahead of it.
    pub fn follow(&mut self, leader: &Self, ahead: usize) {
        self.mode_changes = leader.mode_changes + ahead;
    }

    pub fn mode(&self) -> Mode {
        self.modes[self.mode_changes % self.modes.len()]
    }

    pub fn record_conflict(&mut self, glue: u32) {
        self.conflicts += 1;
        let conflicts = self.conflicts;
        let follow = |mean: f64, window: u64| mean + (f64::from(glue) - mean) / conflicts.min(window) as f64;
        self.fast_glue = follow(self.fast_glue, FAST_WINDOW);
        self.slow_glue = follow(self.slow_glue, SLOW_WINDOW);
    }

    /// Moves on to the next mode, if that is due.
    pub fn takes_next_mode(&mut self, config: &Config, ticks: u64) -> bool {
        let due = ticks >= self.mode_end_ticks && self.conflicts >= self.mode_end_conflicts;
        if due {
            self.mode_changes += 1;
            self.last_restart = self.conflicts;
            let cycle = 1 + (self.mode_changes / self.modes.len()) as u64;
            self.mode_end_ticks = ticks + config.thresholds.mode_ticks * cycle * cycle.min(4);
            self.mode_end_conflicts = self.conflicts + config.thresholds.mode_conflicts;
        }
        due
    }

    /// Counts a restart, if one is due.
    pub fn takes_restart(&mut self, config: &Config) -> bool {
        let run = self.conflicts - self.last_restart;
        let is_stable = self.mode() == Mode::Stable;
        let due = if is_stable {
            run >= config.thresholds.luby_unit * luby(self.luby_index)
        } else {
            run >= config.thresholds.shortest_run && self.fast_glue > RESTART_MARGIN * self.slow_glue
        };
        if due {
            self.last_restart = self.conflicts;
            self.luby_index += u64::from(is_stable);
        }
        due
    }

    /// Counts a rephasing, if one is due. It is asked at a restart.
    pub fn takes_rephasing(&mut self, config: &Config) -> bool {
        let due = self.mode() == Mode::Stable && self.conflicts >= self.next_rephasing;
        if due {
            self.next_rephasing = self.conflicts + config.thresholds.rephasing_conflicts;
            self.luby_index = 1;
        }
        due && config.uses(Heuristic::Rephasing)
    }

    /// Counts a deletion of learnt clauses, if one is due.
    pub fn takes_reduction(&mut self, config: &Config, is_full: bool) -> bool {
        let due = self.conflicts >= self.next_reduction || is_full && self.conflicts.is_multiple_of(64);
        if due {
            let first = config.thresholds.first_reduction;
            self.reductions += 1;
            self.next_reduction = self.conflicts + first + first / 8 * self.reductions.isqrt();
        }
        due && config.uses(Heuristic::ClauseDeletion)
    }
}
