//! The depth-first search, its limits and its callbacks.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::board::{self, Board};
use crate::lanes::Lanes;
use crate::{Digits, Start, Tally, branch, propagate};

const GUESSES_PER_POLL: u64 = 4096;

type OnSolution<'a> = &'a mut dyn FnMut(&Digits) -> bool;

pub(crate) struct Search<'a> {
    limit: u64,
    keep_going: &'a mut dyn FnMut() -> bool,
    on_solution: Option<OnSolution<'a>>,
    tally: Tally,
}

impl<'a> Search<'a> {
    pub(crate) fn new<'b: 'a>(
        limit: u64,
        keep_going: &'a mut dyn FnMut() -> bool,
        on_solution: Option<OnSolution<'b>>,
    ) -> Self {
        Self { limit, keep_going, on_solution: on_solution.map(|report| report as _), tally: Tally::default() }
    }

    #[inline(always)]
    pub(crate) fn run<V: Lanes>(&mut self, start: Start) -> Tally {
        self.tally.complete = self.limit > 0 && V::explore(self, &board::load(start)).is_continue();
        self.tally
    }

    /// Searches everything below `board`. Each level of recursion fixes a cell, which bounds the depth.
    #[inline(always)]
    pub(crate) fn explore<V: Lanes>(&mut self, board: &Board<V>) -> ControlFlow<()> {
        let mut board = *board;
        while propagate::settle(&mut board) {
            let Some(guess) = branch::split(&mut board) else { return self.record(&board) };
            self.tally.guesses += 1;
            if self.tally.guesses.is_multiple_of(GUESSES_PER_POLL) && !(self.keep_going)() {
                return Break(());
            }
            V::explore(self, &guess)?;
        }
        Continue(())
    }

    #[inline(always)]
    fn record<V: Lanes>(&mut self, solved: &Board<V>) -> ControlFlow<()> {
        self.tally.solutions += 1;
        let wanted = match &mut self.on_solution {
            Some(report) => report(&board::digits(solved)),
            None => true,
        };
        if wanted && self.tally.solutions < self.limit { Continue(()) } else { Break(()) }
    }
}
