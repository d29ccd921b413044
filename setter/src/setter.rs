//! The options that checking, diagnosing and minimising share.

use gridpuzzle_families::{Budget, Cancel, Solver};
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
#[derive(Clone, Debug)]
#[must_use]
pub struct Setter {
    pub(crate) processes: usize,
    timeout: Option<Duration>,
    cancel: Cancel,
    /// To find the givens that would help, up to this many solutions are simply listed.
    pub(crate) solutions_listed: u64,
}

impl Default for Setter {
    fn default() -> Self {
        Self { processes: 0, timeout: None, cancel: Cancel::new(), solutions_listed: 500 }
    }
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

    /// The budget of one call, whose clock starts now.
    pub(crate) fn budget(&self) -> Budget {
        Budget::new().timeout(self.timeout).cancel(Some(self.cancel.clone()))
    }

    /// A solver that stops at this many solutions, or when the budget does.
    pub(crate) fn solver(&self, budget: &Budget, max_solutions: u64) -> Solver {
        Solver::new().max_solutions(Some(max_solutions)).processes(self.processes).budget(budget.clone())
    }
}

/// A pool of threads, if more than one is wanted and the system allows it.
pub(crate) fn pool(threads: usize) -> Option<rayon::ThreadPool> {
    if threads <= 1 {
        return None;
    }
    rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(16 << 20).build().ok()
}
