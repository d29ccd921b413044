//! Knowing when to stop.

use gridpuzzle_families::Cancel;
use std::cell::Cell;
use std::time::{Duration, Instant};

/// The timeout and the cancel switch of one call. Without a timeout it never reads the time.
pub(crate) struct Clock {
    deadline: Option<Instant>,
    cancel: Cancel,
    stopped: Cell<bool>,
}

impl Clock {
    pub fn start(timeout: Option<Duration>, cancel: Cancel) -> Self {
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Self { deadline, cancel, stopped: Cell::new(false) }
    }

    /// Whether to stop. Once true, it stays true.
    pub fn is_up(&self) -> bool {
        let up = self.stopped.get() || self.cancel.is_cancelled() || self.left().is_some_and(|left| left.is_zero());
        self.stopped.set(up);
        up
    }

    /// Whether any work was cut short.
    pub fn has_stopped(&self) -> bool {
        self.stopped.get()
    }

    pub fn left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }
}
