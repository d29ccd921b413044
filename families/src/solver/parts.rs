//! Counting on several threads, for the searches outside the engine.

use super::{Report, Solver};
use rayon::prelude::*;
use std::sync::atomic::{AtomicU64, Ordering};

/// A count that ends below this is not worth starting threads for.
const FEW_SOLUTIONS: u64 = 10_000;
/// Parts that a count is cut into for each thread, so that they finish together.
const PARTS_A_THREAD: usize = 64;

/// Whether a search that has met this many dead ends may go on.
pub(super) type KeepGoing<'a> = &'a dyn Fn(u64) -> bool;

impl Solver {
    /// How far to count before [`Self::count_on_threads`].
    pub(super) fn limit_of_one_thread(&self) -> u64 {
        let may_split = self.processes > 1 && self.budget.conflict_limit().is_none();
        if may_split { self.limit().min(FEW_SOLUTIONS) } else { self.limit() }
    }

    /// Counts again in parts, if the first count stopped only to let threads take over.
    ///
    /// `split` makes about so many parts, and `count` counts one of them up to a limit.
    pub(super) fn count_on_threads<Part: Sync>(
        &self,
        first: Report,
        split: impl FnOnce(usize) -> Vec<Part>,
        count: impl Fn(&Part, u64, KeepGoing<'_>) -> Report + Sync,
    ) -> Report {
        let limit = self.limit();
        if first.count < self.limit_of_one_thread() || first.count == limit {
            return first;
        }
        let total = AtomicU64::new(0);
        let count_part = |part: &Part| {
            let left = || limit.saturating_sub(total.load(Ordering::Relaxed));
            let keep_going = |conflicts| self.budget.allows(conflicts) && left() > 0;
            let report = if keep_going(0) { count(part, left(), &keep_going) } else { Report::interrupted() };
            total.fetch_add(report.count, Ordering::Relaxed);
            report
        };
        let parts = split(PARTS_A_THREAD * self.processes);
        let reports: Vec<Report> = match rayon::ThreadPoolBuilder::new().num_threads(self.processes).build() {
            Ok(pool) => pool.install(|| parts.par_iter().with_max_len(1).map(count_part).collect()),
            Err(_) => parts.iter().map(count_part).collect(),
        };
        let found = total.into_inner().min(limit);
        let mut stats = first.stats;
        reports.iter().for_each(|report| stats += report.stats);
        let complete = found < limit && reports.iter().all(|report| report.complete);
        Report::new(found.max(first.count), complete, !complete && found < limit, stats)
    }
}
