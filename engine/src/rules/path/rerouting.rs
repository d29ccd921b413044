//! Local search for a path with few givens, by negotiated congestion.
//!
//! Every number always lies beside the one before it, but cells, the resources, may hold several numbers or none.
//! A repair lays the numbers near such a cell again, the cheapest way.
//!
//! It does not replace beliefs over walks: alone it is twice as slow on hard bipartite paths with one solution.

use super::detour::{self, Detours, Request};
use super::{Arcs, ELSEWHERE, LINKED, Layout};
use crate::bits::Mask;
use crate::lists::Lists;
use crate::negotiation::{Assignment, Negotiation, Prices};
use crate::store::{Literal, NONE, Word};
use rand::{Rng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use smallvec::SmallVec;
use std::ops::{Range, RangeInclusive};

/// Distances are kept for every pair of cells, so a larger graph gets no local search.
const MOST_CELLS: usize = 4096;
/// How many numbers a repair usually lays again. Laying whole gaps between givens is three to six times slower.
const USUAL_LENGTH: RangeInclusive<usize> = 6..=10;
/// One repair in this many lays as many numbers as it can.
const REPAIRS_A_LONG_ONE: u32 = 80;
/// With this many cells for each open number it gets half of the time. Paths with one solution have fewer, and need a
/// proof; those with far more have many solutions, which CDCL is slow to find.
const EVEN_PLACES: f32 = 12.0;
const LARGEST_SHARE: f32 = 16.0;

/// Numbers are counted from 0 here.
pub struct Route {
    detours: Detours,
    /// For each number, its cell.
    path: Vec<u32>,
    /// For each number, the gap between givens that it is in. Empty for a number that is fixed.
    gaps: Vec<Range<usize>>,
    /// For each cell, the numbers in it.
    holders: Vec<SmallVec<[u16; 8]>>,
}

/// `None` if the graph is too large, or its numbers are all open or all fixed.
pub fn new(layout: &Layout, arcs: &Arcs, links: &[Word], root: &[Mask], seed: u64) -> Option<Negotiation<Route>> {
    let cells = layout.cells;
    if cells > MOST_CELLS {
        return None;
    }
    let numbers_of = |&word: &Word| root.get(word as usize).map_or(0, |domain| domain & !ELSEWHERE);
    let layout = Layout { masks: layout.words.iter().map(numbers_of).collect(), ..layout.clone() };
    let fixed: Vec<Option<usize>> = (0..cells).map(|cell| layout.number_in(cell, root)).collect();
    let mut path = vec![NONE; cells];
    let mut near = Lists::default();
    for (cell, arcs) in arcs.iter().enumerate() {
        if let Some(number) = fixed[cell] {
            path[number - 1] = cell as u32;
        }
        let usable = arcs.iter().filter(|&&(edge, _)| root[links[edge as usize] as usize] & LINKED != 0);
        near.push(usable.map(|&(_, other)| other).filter(|&other| fixed[other as usize].is_none()));
    }
    let share = share_of_time(&layout, &path)?;
    let gaps = gaps(&path);
    let longest = gaps.iter().map(Range::len).max()?.min(detour::LONGEST);
    let detours = Detours::new(layout, near, longest);
    let mut route = Route { detours, path, gaps, holders: vec![SmallVec::new(); cells] };
    route.lay_roughly()?;
    Some(Negotiation::new(route, (0..cells as u32).collect(), Prices::new::<Route>(cells, seed), share))
}

fn gaps(path: &[u32]) -> Vec<Range<usize>> {
    let mut gaps = Vec::with_capacity(path.len());
    for run in path.chunk_by(|&a, &b| (a == NONE) == (b == NONE)) {
        let numbers = gaps.len()..gaps.len() + run.len();
        gaps.resize(numbers.end, if run[0] == NONE { numbers } else { 0..0 });
    }
    gaps
}

/// `None` if no number is open.
fn share_of_time(layout: &Layout, path: &[u32]) -> Option<f32> {
    let open = path.iter().filter(|&&cell| cell == NONE).count();
    if open == 0 {
        return None;
    }
    if layout.is_open() {
        // Warnsdorff's rule mostly fills these at once.
        return Some(0.5);
    }
    let all_places: usize = layout.masks.iter().map(|mask| mask.count_ones() as usize).sum();
    let places_a_number = (all_places - (path.len() - open)) as f32 / open as f32;
    Some((places_a_number / EVEN_PLACES).powi(3).clamp(1.0 / LARGEST_SHARE, LARGEST_SHARE))
}

impl Route {
    /// Walks away from the first fixed number in both directions, by the emptiest cells. Propagation has left every
    /// step a way on.
    fn lay_roughly(&mut self) -> Option<()> {
        let first = self.path.iter().position(|&cell| cell != NONE)?;
        let forwards = (first..self.path.len()).map(|number| (number, number.wrapping_sub(1)));
        let backwards = (0..first).rev().map(|number| (number, number + 1));
        for (number, from) in forwards.chain(backwards) {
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

    /// A few consecutive open numbers, one of which lies in the cell or, if that is empty, beside it.
    fn numbers_around(&self, cell: u32, random: &mut Pcg32) -> Option<Range<usize>> {
        let is_empty = self.holders[cell as usize].is_empty();
        let occupied = if is_empty { *self.detours.near[cell].choose(random)? } else { cell };
        let number = usize::from(*self.holders[occupied as usize].choose(random)?);
        let is_long = random.random_ratio(1, REPAIRS_A_LONG_ONE);
        let length = if is_long { detour::LONGEST } else { random.random_range(USUAL_LENGTH) };
        let before = length / 4 + random.random_range(0..=length / 2);
        let gap = &self.gaps[number];
        if gap.is_empty() {
            return None;
        }
        let length = length.min(gap.len());
        let first = number.saturating_sub(before).clamp(gap.start, gap.end - length);
        Some(first..first + length)
    }

    fn lay_again(&mut self, numbers: Range<usize>, prices: &mut Prices) {
        let cell_before = self.path.get(numbers.start.wrapping_sub(1)).copied();
        let cell_after = self.path.get(numbers.end).copied();
        // A request counts numbers from 1.
        let mut order: SmallVec<[usize; detour::LONGEST]> = numbers.map(|number| number + 1).collect();
        let request = match (cell_before, cell_after) {
            (Some(start), end) => Request { numbers: &order, start, end },
            (None, Some(start)) => {
                order.reverse();
                Request { numbers: &order, start, end: None }
            }
            (None, None) => return,
        };
        let mut walk: SmallVec<[u32; detour::LONGEST]> = order.iter().map(|number| self.path[number - 1]).collect();
        for (&number, &cell) in order.iter().zip(&walk) {
            self.holders[cell as usize].retain(|held| usize::from(*held) != number - 1);
        }
        let price = |cell: u32| prices.of(cell as usize, !self.holders[cell as usize].is_empty());
        self.detours.improve(&request, &mut walk, price);
        for (&number, &cell) in order.iter().zip(&walk) {
            self.holders[cell as usize].push(number as u16 - 1);
            self.path[number - 1] = cell;
        }
    }
}

impl Assignment for Route {
    type Choice = u32;

    const TOLL_STEP: f32 = 0.56;
    const TOLL_KEPT: f32 = 0.985;
    const NOISE: f32 = 0.1;
    const HAS_SMALL_REPAIRS: bool = false;
    const GIVES_PHASES: bool = false;

    fn load(&self, cell: u32) -> usize {
        self.holders[cell as usize].len()
    }

    fn repair(&mut self, cell: u32, prices: &mut Prices) -> u64 {
        let before = self.detours.ticks;
        if let Some(numbers) = self.numbers_around(cell, &mut prices.random) {
            self.lay_again(numbers, prices);
        }
        self.detours.ticks - before
    }

    fn choices(&self) -> &[u32] {
        &self.path
    }

    fn literals(&self, path: &[u32]) -> Option<Vec<Literal>> {
        self.detours.layout.literals(path)
    }
}
