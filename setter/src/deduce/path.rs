//! Where each number of a path can go.

use super::Place;
use gridpuzzle_families::Value;

/// For each number a bitboard of cells, one word a row.
#[derive(Clone)]
pub(crate) struct Places {
    rows: usize,
    columns: usize,
    diagonal_steps: bool,
    boards: Vec<u64>,
    /// The cells that hold no number yet.
    free: Vec<u64>,
    /// The numbers, from 0, that have no cell yet.
    open: Vec<usize>,
}

impl Places {
    pub fn new(rows: usize, columns: usize, diagonal_steps: bool) -> Self {
        let (row, count) = ((1 << columns) - 1, rows * columns);
        let (boards, free) = (vec![row; count * rows], vec![row; rows]);
        Self { rows, columns, diagonal_steps, boards, free, open: (0..count).collect() }
    }

    pub fn give(&mut self, place: Place, value: Value) {
        self.put(usize::from(value) - 1, place / self.columns, 1 << (place % self.columns));
    }

    /// Deduces all it can, and says whether that places every number.
    pub fn solve(&mut self) -> bool {
        loop {
            let mut progress = false;
            for index in (0..self.open.len()).chain((0..self.open.len()).rev()) {
                progress |= self.narrow(self.open[index]);
            }
            progress |= self.place_lone_numbers();
            if self.open.is_empty() {
                return true;
            }
            if !progress && !self.fill_lone_cells() {
                return false;
            }
        }
    }

    fn board(&self, number: usize) -> &[u64] {
        &self.boards[number * self.rows..][..self.rows]
    }

    fn put(&mut self, number: usize, row: usize, bit: u64) {
        self.boards[number * self.rows..][..self.rows].fill(0);
        self.boards[number * self.rows + row] = bit;
        self.free[row] &= !bit;
        self.open.retain(|&other| other != number);
    }

    /// The cells of a row that are one step from a place of the number.
    fn beside(&self, number: usize, row: usize) -> u64 {
        let board = self.board(number);
        let across = board.get(row.wrapping_sub(1)).unwrap_or(&0) | board.get(row + 1).unwrap_or(&0);
        let along = if self.diagonal_steps { board[row] | across } else { board[row] };
        across | along << 1 | along >> 1
    }

    fn narrow(&mut self, number: usize) -> bool {
        let mut progress = false;
        for row in 0..self.rows {
            let old = self.boards[number * self.rows + row];
            if old != 0 {
                let steps = [number.wrapping_sub(1), number + 1].into_iter();
                let steps = steps.filter(|&other| other < self.rows * self.columns);
                let new = steps.fold(old & self.free[row], |cells, other| cells & self.beside(other, row));
                self.boards[number * self.rows + row] = new;
                progress |= new != old;
            }
        }
        progress
    }

    fn place_lone_numbers(&mut self) -> bool {
        let lone = |&number: &usize| {
            let mut rows = self.board(number).iter().enumerate().filter(|(_, cells)| **cells != 0);
            let (row, &cells) = rows.next()?;
            (cells.is_power_of_two() && rows.next().is_none()).then_some((number, row, cells))
        };
        self.put_all(self.open.iter().filter_map(lone).collect())
    }

    fn fill_lone_cells(&mut self) -> bool {
        let mut found = Vec::new();
        for row in 0..self.rows {
            let cells = || self.open.iter().map(|&number| (number, self.board(number)[row]));
            let (once, twice) = cells().fold((0, 0), |(once, twice), (_, cells)| (once | cells, twice | once & cells));
            let lone = cells().map(|(number, cells)| (number, row, cells & once & !twice));
            found.extend(lone.filter(|&(.., bit)| bit != 0));
        }
        self.put_all(found)
    }

    fn put_all(&mut self, found: Vec<(usize, usize, u64)>) -> bool {
        found.iter().for_each(|&(number, row, bit)| self.put(number, row, bit));
        !found.is_empty()
    }
}
