//! Slitherlink: the shape of the board, and its rules. An edge is an unknown whose bit 0 is "off" and bit 1 is "on".

mod corner;
mod count;
mod early_loop;
mod sides;

use super::Rules;
use crate::snapshot::{Mark, Snapshot, Var};
use gridpuzzle_families::{Cell, ClueKind, Grid};
use std::rc::Rc;

const OFF: u64 = 0b01;
const ON: u64 = 0b10;
const UNDECIDED: u64 = 0b11;

/// The candidate that must go for an edge to be on, or off.
fn deciding(var: Var, on: bool) -> Mark {
    Mark { var, bit: usize::from(!on) }
}

/// Cells and points are numbered in reading order. The cell past the last stands for everything round the board.
struct Board {
    rows: usize,
    columns: usize,
    clues: Vec<Option<usize>>,
    /// The edges at each point.
    spokes: Vec<Vec<Var>>,
    /// The two points of each edge.
    ends: Vec<[usize; 2]>,
    /// The two cells of each edge.
    sides: Vec<[usize; 2]>,
    visits_every_point: bool,
}

impl Board {
    fn new(grid: &Grid) -> Self {
        let (rows, columns) = (grid.rows(), grid.columns());
        let clue = |cell: usize| grid.given(Cell::new(cell / columns, cell % columns)).map(usize::from);
        let mut board = Self {
            rows,
            columns,
            clues: (0..=rows * columns).map(clue).collect(),
            spokes: vec![Vec::new(); (rows + 1) * (columns + 1)],
            ends: Vec::new(),
            sides: Vec::new(),
            visits_every_point: grid.clues().iter().any(|clue| clue.kind == ClueKind::VisitsEveryPoint),
        };
        for (down, right) in [(0, 1), (1, 0)] {
            for (row, column) in
                (0..=rows - down).flat_map(|row| (0..=columns - right).map(move |column| (row, column)))
            {
                let ends = [board.point(row, column), board.point(row + down, column + right)];
                ends.iter().for_each(|&point| board.spokes[point].push(board.ends.len()));
                board.ends.push(ends);
                board
                    .sides
                    .push([board.cell(row, column), board.cell(row.wrapping_sub(right), column.wrapping_sub(down))]);
            }
        }
        board
    }

    fn outside(&self) -> usize {
        self.rows * self.columns
    }

    fn cell(&self, row: usize, column: usize) -> usize {
        if row < self.rows && column < self.columns { row * self.columns + column } else { self.outside() }
    }

    fn point(&self, row: usize, column: usize) -> usize {
        row * (self.columns + 1) + column
    }

    /// The edges above, below, left and right of a cell.
    fn edges(&self, cell: usize) -> [Var; 4] {
        let left = (self.rows + 1) * self.columns + cell + cell / self.columns;
        [cell, cell + self.columns, left, left + 1]
    }

    /// Each cell with a clue, and the clue.
    fn clued(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.clues.iter().enumerate().filter_map(|(cell, &clue)| Some((cell, clue?)))
    }

    fn far_end(&self, edge: Var, point: usize) -> usize {
        self.ends[edge][0] + self.ends[edge][1] - point
    }

    /// How many edges of the loop may meet at a point, as bits.
    fn degrees(&self) -> u8 {
        if self.visits_every_point { 0b100 } else { 0b101 }
    }

    /// Such as `the 3 at r1c2`.
    fn clue_name(&self, cell: usize) -> String {
        format!("the {} at {}", self.clues[cell].unwrap_or(0), Cell::new(cell / self.columns, cell % self.columns))
    }

    /// A point is named by a cell that it is a corner of.
    fn point_name(&self, point: usize) -> String {
        let (row, column) = (point / (self.columns + 1), point % (self.columns + 1));
        let corner = [["top left", "top right"], ["bottom left", "bottom right"]];
        let cell = Cell::new(row.min(self.rows - 1), column.min(self.columns - 1));
        format!("the {} corner of {cell}", corner[usize::from(row == self.rows)][usize::from(column == self.columns)])
    }
}

/// How many of some edges are on, and how many undecided.
fn tally(position: &Snapshot, edges: &[Var]) -> (usize, usize) {
    let count = |state| edges.iter().filter(|&&edge| position.mask(edge) == state).count();
    (count(ON), count(UNDECIDED))
}

pub(super) fn add(grid: &Grid, rules: &mut Rules) {
    let board = Rc::new(Board::new(grid));
    count::add(&board, rules);
    early_loop::add(&board, rules);
    corner::add(&board, rules);
    sides::add(&board, rules);
}
