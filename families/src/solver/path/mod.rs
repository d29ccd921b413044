//! Hidato and Numbrix start on bit boards, with no model built: a board of cells for each number.
//!
//! That search learns nothing, so a puzzle on which it stalls goes to the engine.

mod board;
mod places;
mod search;

use super::parts::Watchdog;
use super::{Outcome, Report, Solver, Visitor};
use crate::{Family, Grid, Value};
use search::{Descent, Event, Placing, Search};
use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};

const MOST_CELLS: usize = 1024;
/// A step down a row is a shift within a word.
const MOST_COLUMNS: usize = 63;
/// The search has stalled after this much work, about ten milliseconds, and a 64th more for each solution.
pub(super) const PATIENCE: u64 = 1 << 21;
/// With this many solutions it goes on to the end, so that they need not all be remembered.
const MANY_SOLUTIONS: u64 = if cfg!(test) { 24 } else { 1024 };
/// The boards count far faster than the engine, so once that has found many solutions they get this much more patience.
const SECOND_CHANCE: u64 = if cfg!(test) { 4 } else { 256 };
/// About half a millisecond.
const WORK_BETWEEN_LOOKS: u64 = 1 << 17;

pub(super) fn suits(grid: &Grid) -> bool {
    matches!(grid.family(), Family::Hidato | Family::Numbrix)
        && grid.rows() * grid.columns() <= MOST_CELLS
        && grid.columns() <= MOST_COLUMNS
}

/// A search, and how many solutions it has found.
struct Run {
    search: Box<dyn Search>,
    count: u64,
}

impl Run {
    fn new(grid: &Grid) -> Self {
        let search: Box<dyn Search> = match (grid.rows() * grid.columns()).div_ceil(64) {
            ..=1 => Box::new(Descent::<1>::new(grid)),
            2 => Box::new(Descent::<2>::new(grid)),
            3 | 4 => Box::new(Descent::<4>::new(grid)),
            5..=7 => Box::new(Descent::<7>::new(grid)),
            _ => Box::new(Descent::<{ MOST_CELLS / 64 }>::new(grid)),
        };
        Self { search, count: 0 }
    }

    /// Goes on until it has `limit` solutions in all. `None` if it stalls.
    fn go(&mut self, limit: u64, patience: u64, watchdog: &Watchdog<'_>, mut visit: Option<Visitor>) -> Option<Report> {
        let (mut values, mut next_look) = (Vec::new(), WORK_BETWEEN_LOOKS);
        while self.count < limit {
            let stalls_at = match self.count {
                count @ ..MANY_SOLUTIONS => patience.saturating_add((patience / 64).saturating_mul(count)),
                _ => u64::MAX,
            };
            match self.search.advance(next_look.min(stalls_at)) {
                Event::Exhausted => return Some(self.report(true, false)),
                Event::Solution => {
                    self.count += 1;
                    if let Some(visit) = &mut visit {
                        self.search.write_solution(&mut values);
                        if visit(&values).is_break() {
                            break;
                        }
                    }
                }
                Event::Paused if !watchdog.allows(self.search.stats().conflicts) => {
                    return Some(self.report(false, true));
                }
                Event::Paused if self.search.work() > stalls_at => return None,
                Event::Paused => next_look = self.search.work() + WORK_BETWEEN_LOOKS,
            }
        }
        Some(self.report(false, false))
    }

    fn report(&self, complete: bool, interrupted: bool) -> Report {
        Report::new(self.count, complete, interrupted, self.search.stats())
    }

    /// Cuts the puzzle into at least `wanted` parts that share no solution, if its tree is that wide.
    fn split(&self, grid: &Grid, wanted: usize, watchdog: &Watchdog<'_>) -> Vec<Vec<Placing>> {
        let (mut parts, mut solved) = (VecDeque::from([Vec::new()]), Vec::new());
        while parts.len() + solved.len() < wanted
            && watchdog.allows(0)
            && let Some(part) = parts.pop_front()
        {
            match self.search.part(grid, &part).first_choices() {
                Some(choices) => parts.extend(choices.into_iter().map(|choice| [&part[..], &[choice]].concat())),
                None => solved.push(part),
            }
        }
        parts.into_iter().chain(solved).collect()
    }
}

impl Solver {
    pub(crate) fn visit_paths(&self, grid: &Grid, patience: u64, visit: Visitor<'_>) -> Report {
        let (watchdog, mut run, mut known) = (self.watchdog(), Run::new(grid), Vec::new());
        let mut remember = |values: &[Value]| {
            if known.len() < MANY_SOLUTIONS as usize {
                known.push(values.to_vec());
            }
            visit(values)
        };
        run.go(self.limit(), patience, &watchdog, Some(&mut remember))
            .unwrap_or_else(|| self.visit_rest(grid, known, &run.report(false, false), &watchdog, visit))
    }

    pub(crate) fn count_paths(&self, grid: &Grid, patience: u64) -> Report {
        let (watchdog, mut run) = (self.watchdog(), Run::new(grid));
        let first = match self.count_alone(grid, &mut run, patience, &watchdog) {
            Continue(first) => first,
            Break(by_engine) => return by_engine,
        };
        let count = |part: &Vec<Placing>, limit, watchdog: &Watchdog<'_>| {
            let mut part = Run { search: run.search.part(grid, part), count: 0 };
            part.go(limit, u64::MAX, watchdog, None).unwrap_or_else(Report::interrupted)
        };
        self.count_on_threads(first, &watchdog, |wanted| run.split(grid, wanted, &watchdog), count)
    }

    /// Counts on the boards until threads may take over. It breaks with the engine's count if they stall.
    fn count_alone(
        &self,
        grid: &Grid,
        run: &mut Run,
        patience: u64,
        watchdog: &Watchdog<'_>,
    ) -> ControlFlow<Report, Report> {
        let limit = self.limit_of_one_thread();
        if let Some(report) = run.go(limit, patience, watchdog, None) {
            return Continue(report);
        }
        let stalled = run.report(false, false);
        let few =
            self.after(&stalled, watchdog).max_solutions(Some(self.limit().min(MANY_SOLUTIONS))).count_model(grid);
        if self.is_answered_by(&few) || few.outcome == Outcome::TimedOut {
            return Break(few.following(&stalled));
        }
        if let Some(report) = run.go(limit, patience.saturating_mul(SECOND_CHANCE), watchdog, None) {
            return Continue(report.following(&few));
        }
        let so_far = run.report(false, false).following(&few);
        Break(self.after(&so_far, watchdog).count_model(grid).following(&so_far))
    }
}
