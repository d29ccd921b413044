//! Genres whose rooms are their only clues, and in which a room holds a fixed number of shaded cells.
//!
//! The cells that rival solutions shade are *pinned*: taken to be unshaded, so that one solution is left. Walls then move
//! round each pinned cell, as long as it stays the only one, until the pin can go.

use super::judge::{Attempt, Draft, Judge, Start, shuffled};
use super::{GenerateError, Random};
use gridpuzzle_families::{Cell, Grid, Implied, Key, Outcome, Solution, Value};
use rand::seq::IndexedRandom;

/// An attempt ends after this many moves for each cell.
const MOVES_A_CELL: usize = 4;

pub(super) fn finish(grid: Grid, judge: &mut Judge, random: &mut Random) -> Attempt {
    let Some(solution) = judge.prove(&grid)?.solutions.pop() else { return Ok(None) };
    let mut draft = Rooms { grid, solution };
    let mut pins = Vec::new();
    while let Some(suspects) = draft.rival_cells(&pins, judge)? {
        let Some(&cell) = suspects.choose(random) else { return Ok(None) };
        pins.push(cell);
    }
    for _ in 0..MOVES_A_CELL * draft.solution.values().len() {
        let Some(pin) = pins.pop() else { return judge.finish(draft, Start::Deduced, random) };
        let Some(suspects) = draft.rival_cells(&pins, judge)? else { continue };
        // Giving a cell that a rival shades to the next room breaks that rival, and keeps our solution.
        let beside = suspects.iter().flat_map(|&cell| draft.grid.neighbours(cell)).collect::<Vec<_>>();
        let cells = [shuffled(suspects, random), shuffled(beside, random)].concat();
        let moved = cells.iter().find_map(|cell| draft.after(cell, random));
        pins.push(pin);
        if let Some(moved) = moved
            && moved.rival_cells(&pins, judge)?.is_none()
        {
            draft = moved;
        }
        pins.rotate_right(1);
    }
    Ok(None)
}

struct Rooms {
    grid: Grid,
    solution: Solution,
}

impl Rooms {
    /// The cells that only a rival shades, if it leaves the pins unshaded. They are none if the search gave up.
    fn rival_cells(&self, pins: &[Cell], judge: &mut Judge) -> Result<Option<Vec<Cell>>, GenerateError> {
        let lattice = self.grid.lattice();
        let mut spec = self.grid.search_spec(Implied::Included, &|| true).expect("nothing tells it to stop");
        pins.iter().for_each(|&pin| spec.give(lattice.variable(Key::Cell(pin)), Some(0)));
        let report = judge.prove_spec(&self.grid, spec)?;
        let rival = report.solutions.iter().find(|&other| *other != self.solution);
        let cells = rival.map(|rival| self.unshaded(Some(rival.values()))).unwrap_or_default();
        Ok((report.outcome != Outcome::Unique).then_some(cells))
    }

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
