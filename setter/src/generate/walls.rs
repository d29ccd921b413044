//! Genres whose rooms are their only clues, and in which a room holds a fixed number of shaded cells.
//!
//! A rival solution shades a cell that ours does not. Giving that cell to the next room keeps ours and breaks the rival.

use super::Random;
use super::judge::{Attempt, Draft, Judge, Start, shuffled};
use gridpuzzle_families::{Cell, Grid, Outcome, Solution, Value};
use rand::seq::IndexedRandom;

/// An attempt ends after this many moves for each cell.
const MOVES_A_CELL: usize = 4;

pub(super) fn finish(grid: Grid, judge: &mut Judge, random: &mut Random) -> Attempt {
    let Some(solution) = judge.prove(&grid)?.solutions.pop() else { return Ok(None) };
    let mut draft = Rooms { grid, solution };
    for _ in 0..MOVES_A_CELL * draft.solution.values().len() {
        let report = judge.prove(&draft.grid)?;
        if report.outcome == Outcome::Unique {
            return judge.finish(draft, Start::Deduced, random);
        }
        let rival = report.solutions.iter().find(|&other| *other != draft.solution);
        let suspects = shuffled(draft.unshaded(rival.map(Solution::values)), random);
        let moved = suspects.iter().find_map(|cell| draft.after(cell, random));
        // If each of them holds its room together, a move nearby may free one.
        let nearby = || suspects.iter().flat_map(|&cell| draft.grid.neighbours(cell)).collect::<Vec<_>>();
        let moved = moved.or_else(|| shuffled(nearby(), random).iter().find_map(|cell| draft.after(cell, random)));
        let Some(moved) = moved else { break };
        draft = moved;
    }
    Ok(None)
}

struct Rooms {
    grid: Grid,
    solution: Solution,
}

impl Rooms {
    /// The cells that are unshaded in the solution, and shaded in the rival if there is one.
    fn unshaded(&self, rival: Option<&[Value]>) -> Vec<Cell> {
        let is_suspect =
            |place: usize| self.solution.values()[place] == 0 && rival.is_none_or(|rival| rival[place] == 1);
        self.grid.cells().enumerate().filter(|&(place, _)| is_suspect(place)).map(|(_, cell)| cell).collect()
    }

    /// The pieces of a room without one of its cells.
    fn pieces(&self, room: &[Cell], gone: Cell) -> Vec<Vec<Cell>> {
        let mut left: Vec<Cell> = room.iter().copied().filter(|&cell| cell != gone).collect();
        let mut pieces = Vec::new();
        while let Some(start) = left.pop() {
            let mut piece = vec![start];
            let mut next = 0;
            while let Some(&cell) = piece.get(next) {
                piece.extend(
                    left.extract_if(.., |other| cell.row.abs_diff(other.row) + cell.column.abs_diff(other.column) == 1),
                );
                next += 1;
            }
            pieces.push(piece);
        }
        pieces
    }

    fn is_shaded(&self, cell: Cell) -> bool {
        self.solution.values()[usize::from(cell.row) * self.grid.columns() + usize::from(cell.column)] == 1
    }
}

impl Draft for Rooms {
    type Move = Cell;

    fn grid(&self) -> Grid {
        self.grid.clone()
    }

    fn solution(&self) -> Solution {
        self.solution.clone()
    }

    fn moves(&self) -> Vec<Cell> {
        self.unshaded(None).repeat(MOVES_A_CELL)
    }

    /// Gives an unshaded cell to a room beside it, with whatever hangs on it and has no shaded cell.
    fn after(&self, &cell: &Cell, random: &mut Random) -> Option<Self> {
        let rooms = self.grid.custom_regions().filter(|_| !self.is_shaded(cell))?;
        let room_of = |cell: Cell| rooms.iter().position(|room| room.binary_search(&cell).is_ok());
        let own = room_of(cell)?;
        let (mut kept, loose): (Vec<_>, Vec<_>) =
            self.pieces(&rooms[own], cell).into_iter().partition(|piece| piece.iter().any(|&it| self.is_shaded(it)));
        let moving = [loose.concat(), vec![cell]].concat();
        let beside = moving.iter().flat_map(|&cell| self.grid.neighbours(cell)).filter_map(room_of);
        let &other =
            beside.filter(|&room| room != own).collect::<Vec<_>>().choose(random).filter(|_| kept.len() == 1)?;
        let mut rooms = rooms.to_vec();
        rooms[own] = kept.remove(0);
        rooms[other].extend(moving);
        Some(Self { grid: self.grid.to_builder().regions(rooms).build().ok()?, solution: self.solution.clone() })
    }
}
