//! What one puzzle's work may use.

use crate::{Cancel, Explainer, Setter, Solver};
use std::time::Duration;

/// More threads than this only cost memory.
const MOST_THREADS: usize = 256;
/// A century is as good as for ever, and can still be added to a clock.
const LONGEST_SECONDS: f64 = 3.2e9;

/// The threads, the time and the flag that stops the work.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// 0 and 1 mean one.
    pub threads: usize,
    /// For each puzzle.
    pub timeout: Option<Duration>,
    /// Stops the work as a timeout would.
    pub cancel: Cancel,
}

impl Limits {
    /// The threads that a user's number of processes stands for.
    pub fn threads_for(processes: usize) -> usize {
        processes.clamp(1, MOST_THREADS)
    }

    /// A user's timeout, if it is above 0.
    pub fn timeout_of(seconds: f64) -> Option<Duration> {
        (seconds > 0.0).then(|| Duration::from_secs_f64(seconds.min(LONGEST_SECONDS)))
    }

    /// The same limits, on another number of threads.
    pub fn on_threads(&self, threads: usize) -> Self {
        Self { threads, ..self.clone() }
    }

    /// A solver that keeps to the limits.
    pub fn solver(&self) -> Solver {
        Solver::new().processes(self.threads).timeout(self.timeout).cancel(self.cancel.clone())
    }

    pub(super) fn setter(&self) -> Setter {
        Setter::new().processes(self.threads).timeout(self.timeout).cancel(self.cancel.clone())
    }

    pub(super) fn explainer(&self) -> Explainer {
        Explainer::new().timeout(self.timeout).cancel(self.cancel.clone())
    }
}
