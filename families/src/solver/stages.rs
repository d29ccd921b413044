//! Searching in two stages: a cheap try that settles most puzzles, then the engine with its whole model.

use super::parts::Watchdog;
use super::{Report, Solver, Visitor};
use crate::model::{self, Implied};
use crate::{Grid, Value};
use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Instant;

/// The dead ends that take about as long as working out the innies and outies would.
const CONFLICTS_OF_A_TRY: u64 = if cfg!(test) { 1 } else { 24 };

impl Solver {
    pub(super) fn visit_model(&self, grid: &Grid, visit: Visitor<'_>) -> Report {
        if !model::has_small_cages(grid) {
            return self.visit_with(Implied::Included, grid, visit);
        }
        let (watchdog, mut known, mut is_wanted) = (self.watchdog(), Vec::new(), true);
        let first = self.first_try().visit_with(Implied::LeftOut, grid, &mut |values| {
            known.push(values.to_vec());
            is_wanted = visit(values).is_continue();
            if is_wanted { Continue(()) } else { Break(()) }
        });
        if !is_wanted || self.is_answered_by(&first) {
            first
        } else {
            self.visit_rest(grid, known, &first, &watchdog, visit)
        }
    }

    pub(super) fn count_model(&self, grid: &Grid) -> Report {
        if !model::has_small_cages(grid) {
            return self.count_with(Implied::Included, grid);
        }
        let (watchdog, first) = (self.watchdog(), self.first_try().count_with(Implied::LeftOut, grid));
        match self.is_answered_by(&first) {
            true => first,
            false => self.after(&first, &watchdog).count_with(Implied::Included, grid).following(&first),
        }
    }

    /// Hands out the solutions that an earlier stage has not.
    pub(super) fn visit_rest(
        &self,
        grid: &Grid,
        known: Vec<Vec<Value>>,
        earlier: &Report,
        watchdog: &Watchdog<'_>,
        visit: Visitor<'_>,
    ) -> Report {
        let (known, mut count): (HashSet<_>, _) = (known.into_iter().collect(), earlier.count);
        let mut visit_new = |values: &[Value]| -> ControlFlow<()> {
            if known.contains(values) {
                return Continue(());
            }
            count += 1;
            visit(values)?;
            if count == self.limit() { Break(()) } else { Continue(()) }
        };
        let rest = self.after(earlier, watchdog).visit_with(Implied::Included, grid, &mut visit_new);
        rest.following(&Report { count, ..earlier.clone() })
    }

    /// The same options, with what is left of the time and of the budget.
    pub(super) fn after(&self, spent: &Report, watchdog: &Watchdog<'_>) -> Self {
        Self {
            timeout: watchdog.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now())),
            max_conflicts: self.max_conflicts.map(|most| most.saturating_sub(spent.stats.conflicts)),
            ..self.clone()
        }
    }

    /// Enough to tell a verdict. Its first solutions are the same whatever the limit, and so the order is.
    fn first_try(&self) -> Self {
        let conflicts = self.max_conflicts.map_or(CONFLICTS_OF_A_TRY, |most| most.min(CONFLICTS_OF_A_TRY));
        self.clone().processes(1).max_solutions(Some(self.limit().min(2))).max_conflicts(conflicts)
    }

    pub(super) fn is_answered_by(&self, report: &Report) -> bool {
        report.complete || report.count == self.limit()
    }
}
