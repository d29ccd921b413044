//! Counting on several threads, for the searches outside the engine.

use super::{Report, Solver};
use crate::Stats;
use rayon::prelude::*;
use std::sync::atomic::{AtomicU64, Ordering};

/// A count that ends below this is not worth starting threads for.
const FEW_SOLUTIONS: u64 = 10_000;
/// Parts that a count is cut into for each thread, so that they finish together.
const PARTS_A_THREAD: usize = 64;

/// Whether a search that has met this many dead ends may go on.
pub(super) type KeepGoing<'a> = &'a dyn Fn(u64) -> bool;

/// Counts one part up to a limit.
type Counter<'a, Part> = &'a (dyn Fn(&Part, u64, KeepGoing<'_>) -> Report + Sync);

impl Solver {
    /// A limit on dead ends must give the same result every time, so it keeps the search on one thread.
    pub(super) fn may_split(&self) -> bool {
        self.processes > 1 && self.budget.conflict_limit().is_none()
    }

    /// How far to count before [`Self::count_on_threads`].
    pub(super) fn limit_of_one_thread(&self) -> u64 {
        if self.may_split() { self.limit().min(FEW_SOLUTIONS) } else { self.limit() }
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
        let all = self.count_parts(&split(PARTS_A_THREAD * self.processes), limit, &count);
        let mut stats = first.stats;
        stats += all.stats;
        Report::new(all.count.max(first.count), all.complete, !all.complete && all.count < limit, stats)
    }

    /// Counts the parts side by side, until they have `limit` solutions in all.
    pub(super) fn count_parts<Part: Sync>(&self, parts: &[Part], limit: u64, count: Counter<'_, Part>) -> Report {
        let total = AtomicU64::new(0);
        let count_part = |part: &Part| {
            let left = || limit.saturating_sub(total.load(Ordering::Relaxed));
            let keep_going = |conflicts| self.budget.allows(conflicts) && left() > 0;
            let report = if keep_going(0) { count(part, left(), &keep_going) } else { Report::interrupted() };
            total.fetch_add(report.count, Ordering::Relaxed);
            report
        };
        let reports: Vec<Report> = match rayon::ThreadPoolBuilder::new().num_threads(self.processes).build() {
            Ok(pool) => pool.install(|| parts.par_iter().with_max_len(1).map(count_part).collect()),
            Err(_) => parts.iter().map(count_part).collect(),
        };
        let found = total.into_inner().min(limit);
        let mut stats = Stats::default();
        reports.iter().for_each(|report| stats += report.stats);
        let complete = found < limit && reports.iter().all(|report| report.complete);
        Report::new(found, complete, !complete && found < limit, stats)
    }
}
