//! Classic 9x9 Sudokus go to the kernel, with no model built.

use super::parts::KeepGoing;
use super::{Report, Solver};
use crate::{Cell, ClueKind, Grid, Stats};
use gridpuzzle_kernel::{Marks, Start, search};
use std::cell::OnceCell;
use std::ops::ControlFlow;
use std::sync::OnceLock;

/// About how many guesses the kernel makes between polls.
const GUESSES_A_POLL: u64 = 4096;
/// The guesses after which threads are worth starting: about 0.1 s. Only pencil marks need so many for a verdict.
const LONG_PROOF: u64 = 64 * GUESSES_A_POLL;
/// Each cut of a proof adds some work, so it has fewer parts than a count.
const PARTS_OF_A_PROOF_A_THREAD: usize = 8;

type Visitor<'a> = &'a mut dyn FnMut(&[u8; 81]) -> bool;
/// A guess and what follows from it, in the engine's ticks.
const WORK_A_GUESS: u64 = 20;

fn run(start: Start<'_>, limit: u64, keep_going: KeepGoing<'_>, visit: Option<Visitor<'_>>) -> Report {
    let mut guesses = 0;
    let mut interrupted = false;
    let mut poll = || {
        interrupted = !keep_going(guesses);
        guesses += GUESSES_A_POLL;
        !interrupted
    };
    let tally = search(start, limit, &mut poll, visit);
    let mut stats = Stats::default();
    stats.guesses = tally.guesses;
    stats.work = WORK_A_GUESS * (1 + tally.guesses);
    Report::new(tally.solutions, tally.complete, interrupted, stats)
}

impl Solver {
    /// The grid's pencil marks, if it has no rule but those of classic Sudoku.
    pub(super) fn classic_marks(&self, grid: &Grid) -> Option<Marks> {
        let is_plain = grid.custom_regions().is_none() && grid.custom_digits().is_none() && !grid.is_layered();
        if !(self.fast_paths.kernel && is_plain && grid.family().has_boxes() && (grid.rows(), grid.columns()) == (9, 9))
        {
            return None;
        }
        let mut marks: Marks = std::array::from_fn(|place| {
            grid.given(Cell::new(place / 9, place % 9)).map_or(0x1FF, |digit| 1 << (digit - 1))
        });
        for clue in grid.clues() {
            let ClueKind::Allowed(digits) = clue.kind else { return None };
            clue.cells.iter().for_each(|&cell| marks[grid.index(cell)] &= (digits.bits() >> 1) as u16);
        }
        Some(marks)
    }

    /// Like [`Self::for_each`] for a classic Sudoku, with no [`Grid`] built. Digits are in reading order; 0 is blank.
    #[doc(hidden)]
    pub fn for_each_classic(&self, givens: &[u8; 81], mut visit: impl FnMut(&[u8; 81]) -> ControlFlow<()>) -> Report {
        self.started().visit_classic(Start::Givens(givens), &mut visit)
    }

    pub(super) fn visit_classic(
        &self,
        start: Start<'_>,
        visit: &mut dyn FnMut(&[u8; 81]) -> ControlFlow<()>,
    ) -> Report {
        let mut visit = |digits: &[u8; 81]| visit(digits).is_continue();
        match start {
            Start::Marks(marks) if self.may_split() && self.limit() > 1 => {
                self.visit_with_threads(marks, LONG_PROOF, &mut visit)
            }
            _ => run(start, self.limit(), &|conflicts| self.budget.allows(conflicts), Some(&mut visit)),
        }
    }

    /// After so many guesses, threads try to prove that there is at most one solution, which leaves no order to keep.
    /// If they find two, the search goes on as it would have without them.
    pub(crate) fn visit_with_threads(&self, marks: &Marks, after_guesses: u64, visit: Visitor<'_>) -> Report {
        let visited = std::cell::Cell::new(0);
        let attempt = OnceCell::new();
        let keep_going = |guesses| {
            let is_due = guesses >= after_guesses && visited.get() < 2;
            let is_proved = is_due && attempt.get_or_init(|| self.prove_on_threads(marks)).0.complete;
            !is_proved && self.budget.allows(guesses)
        };
        let mut visit_and_count = |digits: &[u8; 81]| {
            visited.set(visited.get() + 1);
            visit(digits)
        };
        let first = run(Start::Marks(marks), self.limit(), &keep_going, Some(&mut visit_and_count));
        let Some((mut proof, solution)) = attempt.into_inner().filter(|(proof, _)| proof.complete) else {
            return first;
        };
        let went_on = solution.filter(|_| visited.get() == 0).is_none_or(|digits| visit(&digits));
        proof.stats += first.stats;
        Report::new(proof.count, went_on, false, proof.stats)
    }

    /// A count up to two, which is complete only if it finds fewer, and one of the solutions.
    fn prove_on_threads(&self, marks: &Marks) -> (Report, Option<[u8; 81]>) {
        let solution = OnceLock::new();
        let count = |part: &Marks, limit, keep_going: KeepGoing<'_>| {
            let mut keep = |digits: &[u8; 81]| {
                solution.get_or_init(|| *digits);
                true
            };
            run(Start::Marks(part), limit, keep_going, Some(&mut keep))
        };
        let report = self.count_parts(&split(marks, PARTS_OF_A_PROOF_A_THREAD * self.processes), 2, &count);
        (report, solution.into_inner())
    }

    pub(super) fn count_classic(&self, marks: &Marks) -> Report {
        let count = |marks: &Marks, limit, keep_going: KeepGoing<'_>| run(Start::Marks(marks), limit, keep_going, None);
        let first = count(marks, self.limit_of_one_thread(), &|conflicts| self.budget.allows(conflicts));
        self.count_on_threads(first, |wanted| split(marks, wanted), count)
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
    cells.sort_by_key(|&cell| (std::cmp::Reverse(settled_peers(cell)), marks[cell].count_ones()));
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
