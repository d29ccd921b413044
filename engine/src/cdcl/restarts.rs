//! When to restart, to change mode and to clean up.
//!
//! No one way of searching suits every problem, so the learner takes turns between modes, in stretches that grow.

/// The stretches of the first round last this many ticks, some milliseconds; the very first is shorter.
const STRETCH: u64 = if cfg!(test) { 50 } else { 1 << 20 };
/// A stretch also lasts this many conflicts, so that a long descent that is going well is not cut short.
const FEWEST_CONFLICTS: u64 = if cfg!(test) { 2 } else { 100 };
const FIRST_CLEAN_UP: u64 = if cfg!(test) { 20 } else { 2000 };
/// The steady mode restarts after this many conflicts times the next Luby number.
const STEADY_UNIT: u64 = 256;
/// The other modes let this many conflicts pass between restarts.
const SHORTEST_RUN: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Restarts whenever recent clauses are worse than usual, which suits proofs.
    Focused,
    /// Restarts seldom and heads back to its deepest assignment, which suits finding solutions.
    Stable,
    /// Restarts like the restless mode, but follows beliefs instead of activity.
    Guided,
}

pub struct RestartPolicy {
    modes: &'static [Mode],
    conflicts: u64,
    recent_glue: f64,
    usual_glue: f64,
    last_restart: u64,
    steady_restarts: u64,
    stretches: usize,
    /// The ticks and the conflicts that must both be reached for the stretch to end.
    stretch_end: (u64, u64),
    clean_ups: u64,
    next_clean_up: u64,
}

/// 1, 1, 2, 1, 1, 2, 4, ..., from index 1.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

impl RestartPolicy {
    pub fn new(modes: &'static [Mode], ticks: u64) -> Self {
        Self {
            modes,
            conflicts: 0,
            recent_glue: 0.0,
            usual_glue: 0.0,
            last_restart: 0,
            steady_restarts: 1,
            stretches: 0,
            stretch_end: (ticks + STRETCH / 8, FEWEST_CONFLICTS),
            clean_ups: 0,
            next_clean_up: FIRST_CLEAN_UP,
        }
    }

    pub fn mode(&self) -> Mode {
        self.modes[self.stretches % self.modes.len()]
    }

    pub fn record_conflict(&mut self, glue: u32) {
        self.conflicts += 1;
        let follow = |mean: f64, window: u64| mean + (f64::from(glue) - mean) / self.conflicts.min(window) as f64;
        (self.recent_glue, self.usual_glue) = (follow(self.recent_glue, 32), follow(self.usual_glue, 8192));
    }

    /// Moves on to the next mode if the stretch is over.
    pub fn begins_stretch(&mut self, ticks: u64) -> bool {
        let due = ticks >= self.stretch_end.0 && self.conflicts >= self.stretch_end.1;
        if due {
            self.stretches += 1;
            self.last_restart = self.conflicts;
            let round = 1 + (self.stretches / self.modes.len()) as u64;
            self.stretch_end = (ticks + STRETCH * round * round.min(4), self.conflicts + FEWEST_CONFLICTS);
        }
        due
    }

    pub fn wants_restart(&mut self) -> bool {
        let (since, steady) = (self.conflicts - self.last_restart, self.mode() == Mode::Stable);
        let due = match steady {
            true => since >= STEADY_UNIT * luby(self.steady_restarts),
            false => since >= SHORTEST_RUN && self.recent_glue > 1.1 * self.usual_glue,
        };
        if due {
            self.last_restart = self.conflicts;
            self.steady_restarts += u64::from(steady);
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
