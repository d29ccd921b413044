//! Looking for a solution of a sparse path by negotiated congestion, as routers of circuits do (McMurchie and
//! Ebeling's PathFinder).
//!
//! Every number always lies beside the one before it, but cells may hold several numbers or none. A crowded cell gets
//! dearer and an empty one cheaper, and the numbers near it are laid again the cheapest way, until no such cell is left.

use super::detour::{self, Detours, Request};
use super::{ELSEWHERE, LINKED, Layout};
use crate::bits::Mask;
use crate::filter::LocalSearch;
use crate::lists::Lists;
use crate::store::{Literal, NONE, Word};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use smallvec::SmallVec;
use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};

/// Distances are kept for every pair of cells.
const MOST_CELLS: usize = 4096;
/// How many numbers are laid again at a time, but for one move in [`MOVES_A_LONG_ONE`].
const USUAL_LENGTH: RangeInclusive<usize> = 6..=10;
const MOVES_A_LONG_ONE: u32 = 80;
/// A lone fault changes its cell's toll by this much in a round, where a second number in a cell costs 1. Each of many
/// changes it less, or they would multiply.
const TOLL_STEP: f32 = 0.56;
/// A toll that makes a solution break up.
const KICK: f32 = 2.0;
/// What is left of a toll after a round.
const TOLL_KEPT: f32 = 0.985;
/// A random part of each price, which breaks ties.
const NOISE: f32 = 0.1;

/// With this many cells for each open number it gets half of the time. Puzzles with one solution have fewer, and need a
/// proof; those with far more have many solutions, which the learner is slow to find.
const EVEN_PLACES: f32 = 12.0;
const LARGEST_SHARE: f32 = 16.0;

/// Numbers are counted from 0 here.
pub struct Rerouting {
    detours: Detours,
    /// For each number, its cell.
    path: Vec<u32>,
    /// For each number, the run of open numbers that it is in. Empty for a number that is fixed.
    stretches: Vec<Range<usize>>,
    /// For each cell, the numbers in it.
    holders: Vec<SmallVec<[u16; 8]>>,
    tolls: Vec<f32>,
    faults: Vec<u32>,
    /// The solutions that it has handed out.
    found: HashSet<Vec<u32>>,
    random: Pcg32,
    share: f32,
}

impl Rerouting {
    /// `None` if the grid is too large, or its numbers are all open or all fixed.
    pub fn new(layout: &Layout, arcs: &Lists<(u32, u32)>, links: &[Word], root: &[Mask]) -> Option<Self> {
        let cells = Some(layout.cells).filter(|&cells| cells <= MOST_CELLS)?;
        let numbers_of = |&word: &Word| root.get(word as usize).map_or(0, |domain| domain & !ELSEWHERE);
        let layout = Layout { masks: layout.words.iter().map(numbers_of).collect(), ..layout.clone() };
        let (mut path, mut near) = (vec![NONE; cells], Lists::default());
        let fixed: Vec<Option<usize>> = (0..cells).map(|cell| layout.number_in(cell, root)).collect();
        for (cell, arcs) in arcs.iter().enumerate() {
            fixed[cell].inspect(|number| path[number - 1] = cell as u32);
            let usable = arcs.iter().filter(|&&(edge, _)| root[links[edge as usize] as usize] & LINKED != 0);
            near.push(usable.map(|&(_, other)| other).filter(|&other| fixed[other as usize].is_none()));
        }
        let mut stretches = Vec::with_capacity(cells);
        for run in path.chunk_by(|&a, &b| (a == NONE) == (b == NONE)) {
            let numbers = stretches.len()..stretches.len() + run.len();
            stretches.resize(numbers.end, if run[0] == NONE { numbers } else { 0..0 });
        }
        let open = path.iter().filter(|&&cell| cell == NONE).count();
        let places = layout.masks.iter().map(|mask| mask.count_ones() as usize).sum::<usize>() - (cells - open);
        let places_a_number = places as f32 / Some(open).filter(|&open| open > 0)? as f32;
        let share = if layout.is_open() {
            // Warnsdorff's rule mostly fills these at once.
            0.5
        } else {
            (places_a_number / EVEN_PLACES).powi(3).clamp(1.0 / LARGEST_SHARE, LARGEST_SHARE)
        };
        let longest = stretches.iter().map(Range::len).max()?.min(detour::LONGEST);
        let mut bargain = Self {
            detours: Detours::new(layout, near, longest),
            path,
            stretches,
            holders: vec![SmallVec::new(); cells],
            tolls: vec![0.0; cells],
            faults: Vec::new(),
            found: HashSet::new(),
            share,
            random: Pcg32::seed_from_u64(0),
        };
        bargain.lay_roughly()?;
        Some(bargain)
    }

    /// Walks away from the first fixed number in both directions, by the emptiest cells. Propagation has left every
    /// step a way on.
    fn lay_roughly(&mut self) -> Option<()> {
        let first = self.path.iter().position(|&cell| cell != NONE)?;
        let forwards = (first..self.path.len()).map(|number| (number, number.wrapping_sub(1)));
        for (number, from) in forwards.chain((0..first).rev().map(|number| (number, number + 1))) {
            if self.path[number] == NONE {
                let Detours { layout, near, .. } = &self.detours;
                let (block, bit) = layout.locate(number + 1);
                let options = near[self.path[from]].iter().map(|&cell| cell as usize);
                let options = options.filter(|&cell| layout.masks[cell * layout.blocks + block] & bit != 0);
                self.path[number] = options.min_by_key(|&cell| self.holders[cell].len())? as u32;
            }
            self.holders[self.path[number] as usize].push(number as u16);
        }
        Some(())
    }

    /// One round: a move at each fault, and a new toll if that leaves it.
    fn haggle(&mut self) {
        let step = TOLL_STEP / (self.faults.len() as f32).sqrt().sqrt();
        self.tolls.iter_mut().for_each(|toll| *toll *= TOLL_KEPT);
        for index in 0..self.faults.len() {
            let cell = self.faults[index];
            if self.holders[cell as usize].len() != 1 {
                self.mend(cell);
                self.tolls[cell as usize] += step * (self.holders[cell as usize].len() as f32 - 1.0);
            }
        }
    }

    /// Lays again some numbers in or beside a faulty cell.
    fn mend(&mut self, cell: u32) -> Option<()> {
        let is_empty = self.holders[cell as usize].is_empty();
        let crowded = if is_empty { *self.detours.near[cell].choose(&mut self.random)? } else { cell };
        let number = usize::from(*self.holders[crowded as usize].choose(&mut self.random)?);
        let is_long = self.random.random_ratio(1, MOVES_A_LONG_ONE);
        let length = if is_long { detour::LONGEST } else { self.random.random_range(USUAL_LENGTH) };
        let (stretch, before) = (self.stretches[number].clone(), length / 4 + self.random.random_range(0..=length / 2));
        let length = Some(length.min(stretch.len())).filter(|&length| length > 0)?;
        let first = number.saturating_sub(before).clamp(stretch.start, stretch.end - length);
        self.lay_again(first..first + length)
    }

    fn lay_again(&mut self, numbers: Range<usize>) -> Option<()> {
        let ends = [numbers.start.wrapping_sub(1), numbers.end].map(|number| self.path.get(number).copied());
        let mut order: SmallVec<[usize; detour::LONGEST]> = numbers.map(|number| number + 1).collect();
        let ends = match ends {
            [Some(before), after] => (before, after),
            [None, after] => {
                order.reverse();
                (after?, None)
            }
        };
        let mut walk: SmallVec<[u32; detour::LONGEST]> = order.iter().map(|number| self.path[number - 1]).collect();
        for (&number, &cell) in order.iter().zip(&walk) {
            self.holders[cell as usize].retain(|held| usize::from(*held) != number - 1);
        }
        self.detours.improve(&Request { numbers: &order, ends }, &mut walk, |cell| {
            let is_taken = !self.holders[cell as usize].is_empty();
            self.tolls[cell as usize] + f32::from(is_taken) + NOISE * self.random.random::<f32>()
        });
        for (&number, &cell) in order.iter().zip(&walk) {
            self.holders[cell as usize].push(number as u16 - 1);
            self.path[number - 1] = cell;
        }
        Some(())
    }
}

impl LocalSearch for Rerouting {
    fn share(&self) -> f32 {
        self.share
    }

    fn explore(&mut self, ticks: u64) -> Option<Vec<Literal>> {
        let until = self.detours.work + ticks;
        while self.detours.work < until {
            self.detours.work += 1 + self.path.len() as u64 / 16;
            self.faults.clear();
            self.faults.extend(self.holders.iter().zip(0..).filter(|(held, _)| held.len() != 1).map(|(_, cell)| cell));
            if !self.faults.is_empty() {
                self.haggle();
            } else if self.found.contains(&self.path) {
                let cell = self.random.random_range(0..self.path.len());
                self.tolls[cell] += KICK;
                self.mend(cell as u32);
            } else {
                self.found.insert(self.path.clone());
                let numbers = self.path.iter().zip(1..);
                return numbers.map(|(&cell, number)| self.detours.layout.literal(cell as usize, number)).collect();
            }
        }
        None
    }
}
