//! Classic 9x9 Sudokus go to the kernel, with no model built.

use super::{Report, Solver};
use crate::{Cancel, Cell, ClueKind, Grid, Stats};
use gridpuzzle_kernel::{Marks, Start, Tally, search};
use rayon::prelude::*;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

/// A count that ends below this is not worth starting threads for.
const FEW_SOLUTIONS: u64 = 10_000;
/// Parts that a count is cut into for each thread, so that they finish together.
const PARTS_A_THREAD: usize = 64;

/// The grid's pencil marks, if it has no rule but those of classic Sudoku.
pub(super) fn marks(grid: &Grid) -> Option<Marks> {
    let plain = grid.custom_regions().is_none() && grid.custom_digits().is_none();
    (grid.family().has_boxes() && (grid.rows(), grid.columns()) == (9, 9) && plain).then_some(())?;
    let mut marks = std::array::from_fn(|place| {
        grid.given(Cell::new(place / 9, place % 9)).map_or(0x1FF, |digit| 1 << (digit - 1))
    });
    for clue in grid.clues() {
        let ClueKind::Allowed(digits) = clue.kind else { return None };
        let marks: &mut Marks = &mut marks;
        clue.cells.iter().for_each(|&cell| marks[grid.index(cell)] &= (digits.bits() >> 1) as u16);
    }
    Some(marks)
}

/// Decides whether the kernel may go on.
struct Watchdog<'a> {
    solver: &'a Solver,
    deadline: Option<Instant>,
    polls: u64,
    barked: bool,
}

impl Watchdog<'_> {
    fn keep_going(&mut self) -> bool {
        /// About how many guesses the kernel makes between polls.
        const GUESSES_A_POLL: u64 = 4096;
        self.polls += 1;
        self.barked = self.solver.cancel.as_ref().is_some_and(Cancel::is_cancelled)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.solver.max_conflicts.is_some_and(|most| (self.polls - 1) * GUESSES_A_POLL > most);
        !self.barked
    }
}

fn report(tally: &Tally, interrupted: bool) -> Report {
    let mut stats = Stats::default();
    stats.guesses = tally.guesses;
    Report::new(tally.solutions, tally.complete, interrupted, stats)
}

impl Solver {
    /// Like [`Self::for_each`] for a classic Sudoku, with no [`Grid`] built. Digits are in reading order; 0 is blank.
    #[doc(hidden)]
    pub fn for_each_classic(&self, givens: &[u8; 81], mut visit: impl FnMut(&[u8; 81]) -> ControlFlow<()>) -> Report {
        self.visit_classic(Start::Givens(givens), &mut visit)
    }

    pub(super) fn visit_classic(
        &self,
        start: Start<'_>,
        visit: &mut dyn FnMut(&[u8; 81]) -> ControlFlow<()>,
    ) -> Report {
        let mut watchdog = self.watchdog(self.deadline());
        let limit = self.max_solutions.unwrap_or(u64::MAX);
        let tally =
            search(start, limit, &mut || watchdog.keep_going(), Some(&mut |digits| visit(digits).is_continue()));
        report(&tally, watchdog.barked)
    }

    pub(super) fn count_classic(&self, marks: &Marks) -> Report {
        let (limit, deadline) = (self.max_solutions.unwrap_or(u64::MAX), self.deadline());
        let count = |marks: &Marks, limit: u64, wanted: &dyn Fn() -> bool| {
            let mut watchdog = self.watchdog(deadline);
            let tally = search(Start::Marks(marks), limit, &mut || wanted() && watchdog.keep_going(), None);
            report(&tally, watchdog.barked)
        };
        let threaded = self.processes > 1 && limit > FEW_SOLUTIONS && self.max_conflicts.is_none();
        let first = count(marks, if threaded { FEW_SOLUTIONS } else { limit }, &|| true);
        if !threaded || first.count < FEW_SOLUTIONS {
            return first;
        }
        let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(self.processes).build() else {
            return count(marks, limit, &|| true);
        };
        let total = AtomicU64::new(0);
        let parts = split(marks, PARTS_A_THREAD * self.processes);
        let reports: Vec<Report> = pool.install(|| {
            let count_part = |part: &Marks| {
                let left = limit.saturating_sub(total.load(Ordering::Relaxed));
                let report = count(part, left, &|| total.load(Ordering::Relaxed) < limit);
                total.fetch_add(report.count, Ordering::Relaxed);
                report
            };
            parts.par_iter().with_max_len(1).map(count_part).collect()
        });
        let (found, mut stats) = (total.into_inner().min(limit), first.stats);
        reports.iter().for_each(|report| stats += report.stats);
        let complete = found < limit && reports.iter().all(|report| report.complete);
        Report::new(found.max(first.count), complete, !complete && found < limit, stats)
    }

    fn watchdog(&self, deadline: Option<Instant>) -> Watchdog<'_> {
        Watchdog { solver: self, deadline, polls: 0, barked: false }
    }
}

/// Cuts a puzzle into at least `wanted` parts that have solutions and share none, if it has that many.
fn split(marks: &Marks, wanted: usize) -> Vec<Marks> {
    let mut parts = vec![*marks];
    let mut cells: Vec<usize> = (0..81).collect();
    let settled_peers = |cell: usize| {
        let sees = |other: usize| {
            other / 9 == cell / 9 || other % 9 == cell % 9 || (other / 27, other % 9 / 3) == (cell / 27, cell % 9 / 3)
        };
        (0..81).filter(|&other| sees(other) && marks[other].is_power_of_two()).count()
    };
    cells.sort_by_key(|&cell| std::cmp::Reverse(settled_peers(cell)));
    for cell in cells {
        if parts.len() >= wanted {
            break;
        }
        let with_digit = |mut part: Marks, digit: u16| {
            part[cell] &= 1 << digit;
            let probe = search(Start::Marks(&part), 1, &mut || false, None);
            (probe.solutions > 0 || !probe.complete).then_some(part)
        };
        parts = parts.iter().flat_map(|&part| (0..9).filter_map(move |digit| with_digit(part, digit))).collect();
    }
    parts
}
