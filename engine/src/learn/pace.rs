//! When to restart and when to clean up.
//!
//! The search alternates between two modes, in stretches that grow. The restless mode restarts whenever recent clauses
//! are worse than usual, which suits proofs. The steady mode restarts seldom and heads back to its deepest assignment,
//! which suits finding solutions.

const FIRST_STRETCH: u64 = 1000;
const FIRST_CLEAN_UP: u64 = if cfg!(test) { 20 } else { 2000 };

pub struct Pace {
    conflicts: u64,
    recent_glue: f64,
    usual_glue: f64,
    last_restart: u64,
    steady_restarts: u64,
    stretches: u64,
    stretch_end: u64,
    clean_ups: u64,
    next_clean_up: u64,
}

impl Default for Pace {
    fn default() -> Self {
        Self {
            conflicts: 0,
            recent_glue: 0.0,
            usual_glue: 0.0,
            last_restart: 0,
            steady_restarts: 1,
            stretches: 0,
            stretch_end: FIRST_STRETCH,
            clean_ups: 0,
            next_clean_up: FIRST_CLEAN_UP,
        }
    }
}

/// 1, 1, 2, 1, 1, 2, 4, ..., from index 1.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

impl Pace {
    /// Returns whether a new stretch begins.
    pub fn record_conflict(&mut self, glue: u32) -> bool {
        self.conflicts += 1;
        let follow = |mean: f64, window: u64| mean + (f64::from(glue) - mean) / self.conflicts.min(window) as f64;
        (self.recent_glue, self.usual_glue) = (follow(self.recent_glue, 32), follow(self.usual_glue, 8192));
        let stretch_ends = self.conflicts >= self.stretch_end;
        if stretch_ends {
            self.stretches += 1;
            self.stretch_end += FIRST_STRETCH * (1 + self.stretches / 2);
        }
        stretch_ends
    }

    pub fn is_steady(&self) -> bool {
        self.stretches % 2 == 1
    }

    pub fn wants_restart(&mut self) -> bool {
        let since = self.conflicts - self.last_restart;
        let due = match self.is_steady() {
            true => since >= 256 * luby(self.steady_restarts),
            false => since >= 16 && self.recent_glue > 1.1 * self.usual_glue,
        };
        if due {
            self.last_restart = self.conflicts;
            self.steady_restarts += u64::from(self.is_steady());
        }
        due
    }

    pub fn wants_clean_up(&mut self, full: bool) -> bool {
        let due = self.conflicts >= self.next_clean_up || full && self.conflicts.is_multiple_of(64);
        if due {
            self.clean_ups += 1;
            self.next_clean_up = self.conflicts + FIRST_CLEAN_UP + FIRST_CLEAN_UP / 8 * self.clean_ups.isqrt();
        }
        due
    }
}
