//! Where each number of a path can lie, and what follows from that. Numbers are counted from 0 here.
//!
//! Keeping links between cells as well saves dead ends, but no time.

use super::board::{Board, Moves};
use crate::genre::Shape;
use crate::{Cell, Grid};
use std::ops::Range;

/// A stretch with more cells of its own has the grid largely to itself, and routing it costs more than it finds.
const MOST_CELLS_ROUTED: usize = 12;

/// A dead end, with the numbers that met it, if it was not a cell that did.
pub struct DeadEnd(pub Range<usize>);

/// All that a guess changes, but for the cells of the numbers.
#[derive(Clone, Copy)]
pub struct Progress<const WORDS: usize> {
    /// The numbers that are not placed.
    pub open: Board<WORDS>,
    /// The cells that hold no placed number.
    pub free: Board<WORDS>,
    /// The cells that their one stretch has been led through.
    routed: Board<WORDS>,
    trail: usize,
}

pub struct Places<const WORDS: usize> {
    pub moves: Moves<WORDS>,
    /// For each number, the cells where it can lie.
    pub cells: Vec<Board<WORDS>>,
    pub progress: Progress<WORDS>,
    /// Boards handled so far.
    pub work: u64,
    /// The numbers to look at again.
    waiting: Board<WORDS>,
    /// The numbers that have lost cells since their stretch was routed.
    shrunk: Board<WORDS>,
    /// What numbers' cells were before each change, once there is a guess to take back.
    trail: Option<Vec<(usize, Board<WORDS>)>>,
    scratch: Vec<Board<WORDS>>,
}

impl<const WORDS: usize> Places<WORDS> {
    pub fn new(grid: &Grid) -> Self {
        let (mut free, mut blank) = (Board::EMPTY, Board::EMPTY);
        let place = |cell: Cell| grid.index(cell);
        for cell in grid.cells() {
            free.insert(place(cell));
            if grid.given(cell).is_none() {
                blank.insert(place(cell));
            }
        }
        let mut cells = vec![blank; free.len()];
        for (cell, number) in grid.cells().filter_map(|cell| Some((cell, usize::from(grid.given(cell)?) - 1))) {
            let is_repeated = cells[number] != blank;
            cells[number] = if is_repeated { Board::EMPTY } else { Board::only(place(cell)) };
        }
        let open = Board::below(cells.len());
        Self {
            moves: Moves::new(grid.rows(), grid.columns(), grid.genre().shape == (Shape::Path { corners: true })),
            cells,
            progress: Progress { open, free, routed: Board::EMPTY, trail: 0 },
            work: 0,
            waiting: open,
            shrunk: open,
            trail: None,
            scratch: Vec::new(),
        }
    }

    /// The present fixpoint, to come back to.
    pub fn mark(&mut self) -> Progress<WORDS> {
        Progress { trail: self.trail.get_or_insert_default().len(), ..self.progress }
    }

    pub fn return_to(&mut self, mark: Progress<WORDS>) {
        for (number, cells) in self.trail.get_or_insert_default().drain(mark.trail..).rev() {
            self.cells[number] = cells;
        }
        (self.progress, self.waiting, self.shrunk) = (mark, Board::EMPTY, Board::EMPTY);
    }

    /// Narrows an open number. [`Self::deduce`] finds out if that leaves it no cell.
    #[inline(always)]
    pub fn keep(&mut self, number: usize, kept: Board<WORDS>) {
        let before = self.cells[number];
        if before.meets(!kept) {
            if let Some(trail) = &mut self.trail {
                trail.push((number, before));
            }
            self.cells[number] = before & kept;
            let changed = Board::only(number);
            self.waiting = self.waiting | changed | changed.raised(1) | changed.lowered(1);
            self.shrunk = self.shrunk | changed;
        }
    }

    /// Draws every conclusion, the cheap ones first.
    pub fn deduce(&mut self) -> Result<(), DeadEnd> {
        loop {
            self.follow_steps()?;
            if self.progress.open.is_empty() {
                return Ok(());
            }
            self.fill_cells()?;
            if self.waiting.is_empty() {
                self.route_stretches()?;
            }
            if self.waiting.is_empty() {
                return Ok(());
            }
        }
    }

    /// Revises the waiting numbers, up the path and down again, since each one's loss bears on the next.
    fn follow_steps(&mut self) -> Result<(), DeadEnd> {
        let (mut rising, mut ahead) = (true, !Board::EMPTY);
        loop {
            self.waiting = self.waiting & self.progress.open;
            let due = self.waiting & ahead;
            match if rising { due.first() } else { due.last() } {
                Some(number) => {
                    self.revise(number)?;
                    ahead = if rising { !Board::below(number) } else { Board::below(number) };
                }
                None if self.waiting.is_empty() => return Ok(()),
                None => (rising, ahead) = (!rising, !Board::EMPTY),
            }
        }
    }

    /// A number needs a free cell that has the number before and the number after on two different neighbours.
    #[inline(always)]
    fn revise(&mut self, number: usize) -> Result<(), DeadEnd> {
        self.work += 4;
        let steps = match (self.cells.get(number.wrapping_sub(1)), self.cells.get(number + 1)) {
            (Some(&before), Some(&after)) => {
                self.moves.around(before) & self.moves.around(after) & self.moves.once_and_twice(before | after).1
            }
            (Some(&next), None) | (None, Some(&next)) => self.moves.around(next),
            (None, None) => !Board::EMPTY,
        };
        let left = self.cells[number] & steps & self.progress.free;
        if left.is_empty() {
            return Err(DeadEnd(number..number + 1));
        }
        self.keep(number, left);
        self.waiting = self.waiting & !Board::only(number);
        if !left.has_several() {
            self.progress.open = self.progress.open & !Board::only(number);
            self.progress.free = self.progress.free & !left;
        }
        Ok(())
    }

    /// Filled cells leave the open numbers, and every free cell needs a number.
    fn fill_cells(&mut self) -> Result<(), DeadEnd> {
        let Progress { open, free, .. } = self.progress;
        let (mut once, mut twice) = (Board::EMPTY, Board::EMPTY);
        for number in open.members() {
            self.work += 1;
            self.keep(number, free);
            (once, twice) = (once | self.cells[number], twice | once & self.cells[number]);
        }
        if once != free {
            return Err(DeadEnd(0..0));
        }
        let lonely = free & !twice;
        for number in (if lonely.is_empty() { Board::EMPTY } else { open }).members() {
            match self.cells[number] & lonely {
                own if own.has_several() => return Err(DeadEnd(0..0)),
                own if own.is_empty() => {}
                own => self.keep(number, own),
            }
        }
        Ok(())
    }

    /// A stretch is a run of open numbers. It must pass every cell that no other stretch can reach.
    fn route_stretches(&mut self) -> Result<(), DeadEnd> {
        let open = self.progress.open;
        let (firsts, lasts) = (open & !open.raised(1), open & !open.lowered(1));
        let stretches = || firsts.members().zip(lasts.members()).map(|(first, last)| first..last + 1);
        let reach = |cells: &[Board<WORDS>]| cells.iter().fold(Board::EMPTY, |reach, &cells| reach | cells);
        let (once, twice) = stretches().fold((Board::EMPTY, Board::EMPTY), |(once, twice), stretch| {
            let reach = reach(&self.cells[stretch]);
            (once | reach, twice | once & reach)
        });
        let shrunk = std::mem::replace(&mut self.shrunk, Board::EMPTY);
        let routed = std::mem::replace(&mut self.progress.routed, once & !twice);
        for stretch in stretches() {
            let own = reach(&self.cells[stretch.clone()]) & !twice;
            self.work += stretch.len() as u64;
            if own.len() > stretch.len() {
                return Err(DeadEnd(stretch));
            }
            if own.len() > MOST_CELLS_ROUTED {
                continue;
            }
            let has_shrunk = shrunk.meets(Board::below(stretch.end) & !Board::below(stretch.start));
            for cell in (if has_shrunk { own } else { own & !routed }).members() {
                self.route(stretch.clone(), Board::only(cell));
            }
        }
        Ok(())
    }

    /// Each number of the stretch lies on a walk to the cell, or on a walk from it.
    fn route(&mut self, stretch: Range<usize>, via: Board<WORDS>) {
        let mut beyond = std::mem::take(&mut self.scratch);
        beyond.extend(self.cells[stretch.clone()].iter().scan(Board::EMPTY, |reached, &cells| {
            *reached = (self.moves.around(*reached) | via) & cells;
            Some(*reached)
        }));
        self.work += 2 * beyond.len() as u64;
        let mut approaching = Board::EMPTY;
        for (number, beyond) in stretch.rev().zip(beyond.drain(..).rev()) {
            approaching = (self.moves.around(approaching) | via) & self.cells[number];
            self.keep(number, approaching | beyond);
        }
        self.scratch = beyond;
    }
}
