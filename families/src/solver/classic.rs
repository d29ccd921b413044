//! Classic 9x9 Sudokus go to the kernel, with no model built.

use super::parts::Watchdog;
use super::{Report, Solver};
use crate::{Cell, ClueKind, Grid, Stats};
use gridpuzzle_kernel::{Marks, Start, search};
use std::ops::ControlFlow;

/// About how many guesses the kernel makes between polls.
const GUESSES_A_POLL: u64 = 4096;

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

type Visitor<'a> = &'a mut dyn FnMut(&[u8; 81]) -> bool;

fn run(start: Start<'_>, limit: u64, watchdog: &Watchdog<'_>, visit: Option<Visitor<'_>>) -> Report {
    let (mut guesses, mut interrupted) = (0, false);
    let mut keep_going = || {
        interrupted = !watchdog.allows(guesses);
        guesses += GUESSES_A_POLL;
        !interrupted
    };
    let (tally, mut stats) = (search(start, limit, &mut keep_going, visit), Stats::default());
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
        run(start, self.limit(), &self.watchdog(), Some(&mut |digits| visit(digits).is_continue()))
    }

    pub(super) fn count_classic(&self, marks: &Marks) -> Report {
        let count = |marks: &Marks, limit, watchdog: &Watchdog<'_>| run(Start::Marks(marks), limit, watchdog, None);
        let watchdog = self.watchdog();
        let first = count(marks, self.limit_of_one_thread(), &watchdog);
        self.count_on_threads(first, &watchdog, |wanted| split(marks, wanted), count)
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
