//! Random ways to cut a grid into regions.

use super::{Printed, Sample};
use crate::{Cell, Lattice, Value};
use petgraph::algo::maximum_matching;
use petgraph::graph::UnGraph;
use petgraph::unionfind::UnionFind;
use std::collections::BinaryHeap;

/// The purposes of the rolls.
const GROWTH: usize = 100;
const SIZE: usize = 101;
const WAY: usize = 102;

const NO_ROOM: usize = usize::MAX;

/// The groups of cells that some pairs of neighbours join, each in reading order.
pub(crate) fn groups(lattice: &Lattice, are_joined: impl Fn(Cell, Cell) -> bool) -> Vec<Vec<Cell>> {
    let mut sets = UnionFind::new(lattice.cells().count());
    for [a, b] in lattice.side_pairs().filter(|&[a, b]| are_joined(a, b)) {
        sets.union(lattice.node(a), lattice.node(b));
    }
    rooms(lattice, &sets.into_labeling())
}

/// From a label for each cell, which is below the number of cells.
pub(crate) fn rooms(lattice: &Lattice, labels: &[usize]) -> Vec<Vec<Cell>> {
    let mut rooms = vec![Vec::new(); labels.len()];
    lattice.cells().zip(labels).for_each(|(cell, &label)| rooms[label].push(cell));
    rooms.retain(|room| !room.is_empty());
    rooms
}

impl Sample<'_> {
    /// Lets each seed spread at random until the grid is full. Returns the seed of each cell.
    pub(crate) fn spread(&self, seeds: &[Vec<Cell>]) -> Vec<usize> {
        let mut room_of = vec![NO_ROOM; self.rolls.len()];
        let members = seeds.iter().enumerate().flat_map(|(room, cells)| cells.iter().map(move |&cell| (room, cell)));
        let mut frontier: BinaryHeap<_> = members.map(|(room, cell)| (usize::MAX, room, cell)).collect();
        while let Some((_, room, cell)) = frontier.pop() {
            if room_of[self.lattice.node(cell)] == NO_ROOM {
                room_of[self.lattice.node(cell)] = room;
                frontier
                    .extend(self.lattice.neighbours(cell).map(|other| (self.roll(other, GROWTH + room), room, other)));
            }
        }
        room_of
    }

    /// Rooms that each hold one of the answer's shaded cells, or two.
    pub(crate) fn rooms_round_shading(&self, in_pairs: bool) -> Printed {
        let seeds: Vec<Vec<Cell>> =
            self.lattice.cells().filter(|&cell| self.is_shaded(cell)).map(|cell| vec![cell]).collect();
        if seeds.is_empty() {
            return Err(self.lattice.cells().collect());
        }
        let mut room_of = self.spread(&seeds);
        if in_pairs {
            let mut borders: Vec<[Cell; 2]> = self.lattice.side_pairs().collect();
            borders.sort_by_cached_key(|&[a, b]| self.roll(a, WAY) ^ self.roll(b, SIZE));
            let ends = borders.into_iter().map(|pair| pair.map(|cell| room_of[self.lattice.node(cell)] as u32));
            let graph = UnGraph::<(), ()>::from_edges(ends.filter(|[a, b]| a != b).map(<(u32, u32)>::from));
            let matching = maximum_matching(&graph);
            let mate = |seed: usize| matching.mate((seed as u32).into()).map(|mate| mate.index());
            let unpaired: Vec<Cell> =
                (0..seeds.len()).filter(|&seed| mate(seed).is_none()).map(|seed| seeds[seed][0]).collect();
            if !unpaired.is_empty() {
                return Err(unpaired);
            }
            room_of.iter_mut().for_each(|room| *room = mate(*room).unwrap_or(*room).min(*room));
        }
        Ok(self.builder().regions(rooms(self.lattice, &room_of)))
    }

    /// Rectangles of about these areas, or else the cells that are left on their own.
    pub(crate) fn rectangles(&self, areas: &[usize]) -> Result<Vec<Vec<Cell>>, Vec<Cell>> {
        let lattice = self.lattice;
        let mut room_of = vec![NO_ROOM; self.rolls.len()];
        let mut rectangles: Vec<Vec<Cell>> = Vec::new();
        // Moves one side out by a step, if the cells there are free.
        let widen = |cells: &mut Vec<Cell>, room: usize, step, room_of: &mut [usize]| {
            let beyond = cells.iter().map(|&cell| lattice.step(cell, step));
            let strip = beyond.filter(|other| other.is_none_or(|it| room_of[lattice.node(it)] != room));
            let strip: Option<Vec<Cell>> =
                strip.map(|other| other.filter(|&it| room_of[lattice.node(it)] == NO_ROOM)).collect();
            strip.iter().flatten().for_each(|&cell| room_of[lattice.node(cell)] = room);
            strip.map(|strip| cells.extend(strip)).is_some()
        };
        for seed in self.shuffled_cells() {
            if room_of[lattice.node(seed)] != NO_ROOM {
                continue;
            }
            let room = rectangles.len();
            let area = self.pick(seed, SIZE, areas).unwrap_or(1);
            let mut cells = vec![seed];
            room_of[lattice.node(seed)] = room;
            let mut steps = vec![(-1, 0), (1, 0), (0, -1), (0, 1)];
            while cells.len() < area && !steps.is_empty() {
                let way = self.roll(seed, WAY + cells.len()) % steps.len();
                if !widen(&mut cells, room, steps[way], &mut room_of) {
                    steps.remove(way);
                }
            }
            rectangles.push(cells);
        }
        let alone: Vec<Cell> = rectangles.iter().filter(|cells| cells.len() == 1).map(|cells| cells[0]).collect();
        if alone.is_empty() { Ok(rectangles) } else { Err(alone) }
    }

    /// Rooms that are numbered from 1, with every number given. They grow a cell at a time, up to a size.
    /// `allows` says whether a cell can take a number, given those of the others, which are 0 at first.
    pub(crate) fn numbered_rooms(&self, largest: Value, allows: impl Fn(&[Value], Cell, Value) -> bool) -> Printed {
        let lattice = self.lattice;
        let mut numbers = vec![0; self.rolls.len()];
        let mut room_of = vec![NO_ROOM; self.rolls.len()];
        let mut sizes: Vec<Value> = Vec::new();
        let mut free = self.shuffled_cells();
        // The smallest rooms grow first, which keeps the sizes alike.
        let rounds = (1..=largest).chain([largest; 2]);
        for most in rounds {
            free.retain(|&cell| {
                let beside =
                    lattice.neighbours(cell).map(|other| room_of[lattice.node(other)]).filter(|&room| room != NO_ROOM);
                let growing = beside.filter(|&room| sizes[room] < most && allows(&numbers, cell, sizes[room] + 1));
                let room = match growing.min_by_key(|&room| sizes[room]) {
                    Some(room) => room,
                    None if (most == 1 && !self.roll(cell, SIZE).is_multiple_of(3) || most == largest)
                        && allows(&numbers, cell, 1) =>
                    {
                        sizes.push(0);
                        sizes.len() - 1
                    }
                    None => return true,
                };
                sizes[room] += 1;
                numbers[lattice.node(cell)] = sizes[room];
                room_of[lattice.node(cell)] = room;
                false
            });
        }
        if free.is_empty() { Ok(self.builder().regions(rooms(lattice, &room_of)).givens(&numbers)) } else { Err(free) }
    }
}
