//! The options that checking, diagnosing and minimising share.

use crate::clock::Clock;
use gridpuzzle_families::Cancel;
use std::time::Duration;

/// Checks answers, and diagnoses and minimises puzzles. The results do not depend on the number of threads.
///
/// ```
/// use gridpuzzle_families::{Family, Grid};
/// use gridpuzzle_setter::Setter;
///
/// let grid = Grid::builder(Family::LatinSquare, 3, 3).givens(&[1, 0, 0, 0, 2, 0, 1, 0, 0]).build()?;
/// let clash: Vec<String> = Setter::new().diagnose(&grid).clash.iter().map(ToString::to_string).collect();
/// assert_eq!(clash, ["given 1 at r1c1", "given 1 at r3c1"]);
/// # Ok::<(), gridpuzzle_families::GridError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Setter {
    pub(crate) processes: usize,
    timeout: Option<Duration>,
    cancel: Cancel,
}

impl Setter {
    /// Works on one thread, with no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Spreads each call over this many threads. 0 and 1 mean one.
    pub fn processes(self, processes: usize) -> Self {
        Self { processes, ..self }
    }

    /// Limits the time of each call, which then returns what it has proved so far.
    pub fn timeout(self, timeout: Option<Duration>) -> Self {
        Self { timeout, ..self }
    }

    /// Lets another thread stop a call, which then ends as after a timeout.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    pub(crate) fn clock(&self) -> Clock {
        Clock::start(self.timeout, &self.cancel)
    }
}

/// A pool of threads, if more than one is wanted and the system allows it.
pub(crate) fn pool(threads: usize) -> Option<rayon::ThreadPool> {
    (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(16 << 20).build().ok())?
}
