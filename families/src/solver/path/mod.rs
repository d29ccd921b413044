//! Hidato and Numbrix start on bit boards, with no model built: a board of cells for each number.
//!
//! That search learns nothing, so a puzzle on which it stalls goes to the engine.

mod board;
mod places;
mod search;

use super::parts::KeepGoing;
use super::{FastPaths, Outcome, Report, Solver, Visitor};
use crate::{Grid, Value};
use gridpuzzle_engine::Budget;
use search::{Descent, Event, Placing, Search};
use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};

const MOST_CELLS: usize = 1024;
/// A step down a row is a shift within a word.
const MOST_COLUMNS: usize = 63;
/// About half a millisecond.
const WORK_BETWEEN_LOOKS: u64 = 1 << 17;

/// A search, and how many solutions it has found.
struct Run {
    search: Box<dyn Search>,
    count: u64,
    /// With this many it never stalls.
    many_solutions: u64,
}

impl Run {
    fn new(grid: &Grid, many_solutions: u64) -> Self {
        let search: Box<dyn Search> = match (grid.rows() * grid.columns()).div_ceil(64) {
            ..=1 => Box::new(Descent::<1>::new(grid)),
            2 => Box::new(Descent::<2>::new(grid)),
            3 | 4 => Box::new(Descent::<4>::new(grid)),
            5..=7 => Box::new(Descent::<7>::new(grid)),
            _ => Box::new(Descent::<{ MOST_CELLS / 64 }>::new(grid)),
        };
        Self { search, count: 0, many_solutions }
    }

    /// Goes on until it has `limit` solutions in all. `None` if it stalls.
    fn go(&mut self, limit: u64, work: u64, keep_going: KeepGoing<'_>, mut visit: Option<Visitor>) -> Option<Report> {
        let mut values = Vec::new();
        let mut next_look = WORK_BETWEEN_LOOKS;
        while self.count < limit {
            let stalls_at = match self.count < self.many_solutions {
                true => work.saturating_add((work / 64).saturating_mul(self.count)),
                false => u64::MAX,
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
                Event::Paused if !keep_going(self.search.stats().conflicts) => {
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
    fn split(&self, grid: &Grid, wanted: usize, budget: &Budget) -> Vec<Vec<Placing>> {
        let mut parts = VecDeque::from([Vec::new()]);
        let mut solved = Vec::new();
        while parts.len() + solved.len() < wanted
            && !budget.has_expired()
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
    pub(super) fn has_bit_boards_for(&self, grid: &Grid) -> bool {
        self.fast_paths.bit_boards
            && grid.family().is_path()
            && grid.rows() * grid.columns() <= MOST_CELLS
            && grid.columns() <= MOST_COLUMNS
    }

    pub(super) fn visit_paths(&self, grid: &Grid, visit: Visitor<'_>) -> Report {
        let FastPaths { board_work, many_solutions, .. } = self.fast_paths;
        let mut run = Run::new(grid, many_solutions);
        let mut known = Vec::new();
        let mut remember = |values: &[Value]| {
            if known.len() < many_solutions as usize {
                known.push(values.to_vec());
            }
            visit(values)
        };
        run.go(self.limit(), board_work, &|conflicts| self.budget.allows(conflicts), Some(&mut remember))
            .unwrap_or_else(|| self.visit_rest(grid, known, &run.report(false, false), visit))
    }

    pub(super) fn count_paths(&self, grid: &Grid) -> Report {
        let mut run = Run::new(grid, self.fast_paths.many_solutions);
        let first = match self.count_alone(grid, &mut run) {
            Continue(first) => first,
            Break(by_engine) => return by_engine,
        };
        let count = |part: &Vec<Placing>, limit, keep_going: KeepGoing<'_>| {
            let mut part = Run { search: run.search.part(grid, part), count: 0, ..run };
            part.go(limit, u64::MAX, keep_going, None).unwrap_or_else(Report::interrupted)
        };
        self.count_on_threads(first, |wanted| run.split(grid, wanted, &self.budget), count)
    }

    /// Counts on the boards until threads may take over. It breaks with the engine's count if they stall.
    fn count_alone(&self, grid: &Grid, run: &mut Run) -> ControlFlow<Report, Report> {
        let FastPaths { board_work, many_solutions, second_chance, .. } = self.fast_paths;
        let keep_going = |conflicts| self.budget.allows(conflicts);
        let limit = self.limit_of_one_thread();
        if let Some(report) = run.go(limit, board_work, &keep_going, None) {
            return Continue(report);
        }
        let stalled = run.report(false, false);
        let few = self.after(&stalled).max_solutions(Some(self.limit().min(many_solutions))).count_model(grid);
        if self.is_answered_by(&few) || few.outcome == Outcome::TimedOut {
            return Break(few.following(&stalled));
        }
        if let Some(report) = run.go(limit, board_work.saturating_mul(second_chance), &keep_going, None) {
            return Continue(report.following(&few));
        }
        let so_far = run.report(false, false).following(&few);
        Break(self.after(&so_far).count_model(grid).following(&so_far))
    }
}
