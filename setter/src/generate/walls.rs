//! Genres whose rooms are their only clues, and in which a room holds a fixed number of shaded cells.
//!
//! Walls first move freely, each to break one rival solution. If rivals keep coming, the cells that they shade are
//! *pinned*: taken to be unshaded, so that one solution is left. Walls then move only if it stays the only one, until
//! every pin can go.

use super::judge::{Attempt, Draft, Judge, Start, shuffled};
use super::{GenerateError, Random};
use gridpuzzle_families::{Cell, Grid, Implied, Key, Outcome, Solution};
use rand::{Rng, seq::IndexedRandom};

/// To make a puzzle harder, each cell is moved up to this many times.
const MOVES_A_CELL: usize = 4;

pub(super) fn finish(grid: Grid, judge: &mut Judge, random: &mut Random) -> Attempt {
    let Some(solution) = judge.prove(&grid)?.solutions.pop() else { return Ok(None) };
    let cells = solution.values().len();
    let mut draft = Rooms { grid, solution };
    for _ in 0..cells {
        let Rival::Found(rival) = draft.rival(&[], judge)? else { break };
        let Some(moved) = draft.without(&rival, random) else { break };
        draft = moved;
    }
    let mut pins = Vec::new();
    while let Rival::Found(rival) = draft.rival(&pins, judge)? {
        let Some(&cell) = draft.unshaded(Some(&rival)).choose(random) else { return Ok(None) };
        pins.push(cell);
    }
    // Most pins go at once and the rest seldom do, so a fresh attempt is better than a long one.
    for _ in 0..cells {
        let Some(pin) = pins.pop() else { break };
        match draft.rival(&pins, judge)? {
            Rival::None => {}
            Rival::Unknown => return Ok(None),
            Rival::Found(rival) => {
                let mut kept = pin;
                if let Some((next, next_pin)) = draft.step(pin, rival, random)
                    && next.rival(&[&pins[..], &[next_pin]].concat(), judge)? == Rival::None
                {
                    draft = next;
                    kept = next_pin;
                }
                pins.insert(0, kept);
            }
        }
    }
    if draft.rival(&[], judge)? == Rival::None { judge.finish(draft, Start::Deduced, random) } else { Ok(None) }
}

#[derive(PartialEq, Eq)]
enum Rival {
    None,
    Found(Solution),
    /// The search gave up.
    Unknown,
}

struct Rooms {
    grid: Grid,
    solution: Solution,
}

impl Rooms {
    /// Another solution that leaves the pins unshaded.
    fn rival(&self, pins: &[Cell], judge: &mut Judge) -> Result<Rival, GenerateError> {
        let lattice = self.grid.lattice();
        let mut spec = self.grid.search_spec(Implied::Included, &|| true).expect("nothing tells it to stop");
        pins.iter().for_each(|&pin| spec.give(lattice.variable(Key::Cell(pin)), Some(0)));
        let report = judge.prove_spec(&self.grid, spec)?;
        let rival = report.solutions.into_iter().find(|other| *other != self.solution);
        Ok(if report.outcome == Outcome::Unique { Rival::None } else { rival.map_or(Rival::Unknown, Rival::Found) })
    }

    /// A change that may let a pin go, and the pin that stands in for it meanwhile. Some ambiguities survive every
    /// move of a wall, so now and then the rival becomes the solution.
    fn step(&self, pin: Cell, rival: Solution, random: &mut Random) -> Option<(Self, Cell)> {
        if random.random_ratio(1, 4) {
            let swapped = Self { grid: self.grid.clone(), solution: rival };
            let next_pin = *swapped.unshaded(Some(&self.solution)).choose(random)?;
            return Some((swapped, next_pin));
        }
        Some((self.without(&rival, random)?, pin))
    }

    /// Giving a cell that a rival shades to the next room breaks that rival, and keeps the solution. A move nearby may
    /// break it too, or free such a cell if it holds its room together.
    fn without(&self, rival: &Solution, random: &mut Random) -> Option<Self> {
        let suspects = self.unshaded(Some(rival));
        let beside: Vec<Cell> = suspects.iter().flat_map(|&cell| self.grid.neighbours(cell)).collect();
        [shuffled(suspects, random), shuffled(beside, random)].concat().iter().find_map(|cell| self.after(cell, random))
    }

    /// The cells that are unshaded in the solution, and shaded in the rival if there is one.
    fn unshaded(&self, rival: Option<&Solution>) -> Vec<Cell> {
        let is_suspect =
            |place: usize| self.solution.values()[place] == 0 && rival.is_none_or(|it| it.values()[place] == 1);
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
