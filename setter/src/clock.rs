//! One time limit over many searches.

use gridpuzzle_families::{Cancel, Solver};
use std::time::{Duration, Instant};

pub(crate) struct Clock {
    deadline: Option<Instant>,
    pub cancel: Cancel,
}

impl Clock {
    pub fn start(timeout: Option<Duration>, cancel: &Cancel) -> Self {
        Self { deadline: timeout.and_then(|timeout| Instant::now().checked_add(timeout)), cancel: cancel.clone() }
    }

    pub fn left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn has_run_out(&self) -> bool {
        self.cancel.is_cancelled() || self.left() == Some(Duration::ZERO)
    }

    /// A solver that stops at this many solutions, or when the clock does.
    pub fn solver(&self, max_solutions: u64) -> Solver {
        Solver::new().max_solutions(Some(max_solutions)).timeout(self.left()).cancel(self.cancel.clone())
    }
}
