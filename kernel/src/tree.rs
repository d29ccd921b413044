//! The depth-first search, its limits and its callbacks.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::board::{self, Board};
use crate::branch::{self, Activity};
use crate::lanes::Lanes;
use crate::{Digits, Start, Tally, propagate};

const GUESSES_PER_POLL: u64 = 4096;

/// Evaluates an expression with the backend's instructions enabled.
macro_rules! enabled {
    ($lanes:ty, $work:expr) => {
        <$lanes>::enable(
            #[inline(always)]
            || $work,
        )
    };
}

type OnSolution<'a> = &'a mut dyn FnMut(&Digits) -> bool;

pub(crate) struct Search<'a> {
    limit: u64,
    keep_going: &'a mut dyn FnMut() -> bool,
    on_solution: Option<OnSolution<'a>>,
    tally: Tally,
    activity: Activity,
}

impl<'a> Search<'a> {
    pub(crate) fn new<'b: 'a>(
        limit: u64,
        keep_going: &'a mut dyn FnMut() -> bool,
        on_solution: Option<OnSolution<'b>>,
    ) -> Self {
        Self {
            limit,
            keep_going,
            on_solution: on_solution.map(|report| report as _),
            tally: Tally::default(),
            activity: Activity::default(),
        }
    }

    pub(crate) fn run<V: Lanes>(&mut self, start: Start) -> Tally {
        let board: Board<V> = enabled!(V, board::load(start));
        self.tally.complete = self.limit > 0 && self.descend(&board).is_continue();
        self.tally
    }

    /// Each level of recursion fixes a cell, which bounds the depth. An explicit stack is slower: it must be cleared.
    fn descend<V: Lanes>(&mut self, board: &Board<V>) -> ControlFlow<()> {
        enabled!(V, self.explore(board))
    }

    /// The inner uses of `enabled!` keep the big steps out of this frame in unoptimised builds, where the recursion
    /// would otherwise need megabytes of stack.
    #[inline(always)]
    fn explore<V: Lanes>(&mut self, board: &Board<V>) -> ControlFlow<()> {
        let mut unsettled = board::copy(board);
        loop {
            let mut board = board::copy(&unsettled);
            if !enabled!(V, propagate::settle(&mut board)) {
                enabled!(V, self.activity.blame(&unsettled, &board));
                return Continue(());
            }
            let Some(guess) = enabled!(V, branch::choose(&board, &self.activity)) else { return self.record(&board) };
            self.count_guess()?;
            let found_before = self.tally.solutions;
            unsettled = board::copy(&board);
            unsettled[guess.place] = guess.taken;
            self.descend(&unsettled)?;
            if guess.mirrored && self.on_solution.is_none() {
                return self.count_solutions(self.tally.solutions - found_before);
            }
            unsettled[guess.place] = guess.refused;
        }
    }

    #[inline(always)]
    fn count_guess(&mut self) -> ControlFlow<()> {
        self.tally.guesses += 1;
        continue_if(!self.tally.guesses.is_multiple_of(GUESSES_PER_POLL) || (self.keep_going)())
    }

    #[inline(always)]
    fn count_solutions(&mut self, more: u64) -> ControlFlow<()> {
        self.tally.solutions = self.tally.solutions.saturating_add(more).min(self.limit);
        continue_if(self.tally.solutions < self.limit)
    }

    #[inline(always)]
    fn record<V: Lanes>(&mut self, solved: &Board<V>) -> ControlFlow<()> {
        let below_limit = self.count_solutions(1);
        if let Some(report) = &mut self.on_solution {
            continue_if(report(&board::digits(solved)))?;
        }
        below_limit
    }
}

#[inline(always)]
fn continue_if(condition: bool) -> ControlFlow<()> {
    if condition { Continue(()) } else { Break(()) }
}
