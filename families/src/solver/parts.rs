//! What the searches outside the engine share: when to give up, and counting on several threads.

use super::{Report, Solver};
use crate::Cancel;
use rayon::prelude::*;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

/// A count that ends below this is not worth starting threads for.
const FEW_SOLUTIONS: u64 = 10_000;
/// Parts that a count is cut into for each thread, so that they finish together.
const PARTS_A_THREAD: usize = 64;

/// Decides whether a search may go on.
#[derive(Clone, Copy)]
pub(super) struct Watchdog<'a> {
    solver: &'a Solver,
    pub deadline: Option<Instant>,
    /// The solutions of all the parts that have been counted.
    total: Option<&'a AtomicU64>,
}

impl Watchdog<'_> {
    pub fn allows(&self, conflicts: u64) -> bool {
        !self.solver.cancel.as_ref().is_some_and(Cancel::is_cancelled)
            && self.deadline.is_none_or(|deadline| Instant::now() < deadline)
            && self.solver.max_conflicts.is_none_or(|most| conflicts <= most)
            && self.total.is_none_or(|total| total.load(Ordering::Relaxed) < self.solver.limit())
    }
}

impl Solver {
    /// Starts the clock.
    pub(super) fn watchdog(&self) -> Watchdog<'_> {
        let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Watchdog { solver: self, deadline, total: None }
    }

    pub(super) fn limit(&self) -> u64 {
        self.max_solutions.unwrap_or(u64::MAX)
    }

    /// How far to count before [`Self::count_on_threads`].
    pub(super) fn limit_of_one_thread(&self) -> u64 {
        if self.processes > 1 && self.max_conflicts.is_none() { self.limit().min(FEW_SOLUTIONS) } else { self.limit() }
    }

    /// Counts again in parts, if the first count stopped only to let threads take over.
    ///
    /// `split` makes about so many parts, and `count` counts one of them up to a limit.
    pub(super) fn count_on_threads<Part: Sync>(
        &self,
        first: Report,
        watchdog: &Watchdog<'_>,
        split: impl FnOnce(usize) -> Vec<Part>,
        count: impl Fn(&Part, u64, &Watchdog<'_>) -> Report + Sync,
    ) -> Report {
        let (limit, total) = (self.limit(), AtomicU64::new(0));
        if first.count < self.limit_of_one_thread() || first.count == limit {
            return first;
        }
        let count_part = |part: &Part| {
            let left = limit.saturating_sub(total.load(Ordering::Relaxed));
            let watchdog = Watchdog { total: Some(&total), ..*watchdog };
            let report = if watchdog.allows(0) { count(part, left, &watchdog) } else { Report::interrupted() };
            total.fetch_add(report.count, Ordering::Relaxed);
            report
        };
        let parts = split(PARTS_A_THREAD * self.processes);
        let reports: Vec<Report> = match rayon::ThreadPoolBuilder::new().num_threads(self.processes).build() {
            Ok(pool) => pool.install(|| parts.par_iter().with_max_len(1).map(count_part).collect()),
            Err(_) => parts.iter().map(count_part).collect(),
        };
        let (found, mut stats) = (total.into_inner().min(limit), first.stats);
        reports.iter().for_each(|report| stats += report.stats);
        let complete = found < limit && reports.iter().all(|report| report.complete);
        Report::new(found.max(first.count), complete, !complete && found < limit, stats)
    }
}
