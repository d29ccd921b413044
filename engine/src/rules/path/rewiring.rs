//! Local search for a long path with a handful of givens, by simulated annealing.
//!
//! The path always passes every cell once, and is rewired until each given has its own number. Rerouting works the other
//! way round, and is slow here, since a crowded area and an empty one can lie far apart.

use super::{Arcs, Layout};
use crate::filter::LocalSearch;
use crate::lists::Lists;
use crate::store::{Literal, NONE};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use smallvec::{SmallVec, smallvec};
use std::collections::HashSet;
use std::ops::Range;

/// With fewer cells than this for each given, rerouting is the quicker.
const FEWEST_CELLS_A_GIVEN: usize = 35;
/// The changes that are tried while the temperature first falls, for each cell and pair of givens. Each later fall takes
/// twice as long.
const FIRST_TRIES: f64 = 6.0;
const COLDEST: f64 = 0.5;

/// A stretch of the old path, and whether the new one takes it backwards.
type Piece = (Range<usize>, bool);
/// The pieces of the new path, in order.
type Change = SmallVec<[Piece; 5]>;

/// Numbers are counted from 0 here.
pub struct Rewiring {
    layout: Layout,
    near: Lists<u32>,
    /// For each number, its cell. It is short until a first path is found.
    path: Vec<u32>,
    /// For each cell, its number or `NONE`.
    numbers: Vec<u32>,
    /// Each cell, with the number that it should have.
    givens: Vec<(u32, usize)>,
    /// By how much the givens' numbers are out, in all.
    error: usize,
    temperature: f64,
    cooling: f64,
    found: HashSet<Vec<u32>>,
    random: Pcg32,
}

fn hottest(layout: &Layout) -> f64 {
    layout.cells as f64 / 12.0
}

impl Rewiring {
    /// `None` unless the givens are few and the graph is bipartite. With diagonal steps, rerouting does well.
    pub fn new(layout: &Layout, arcs: &Arcs, seed: u64) -> Option<Self> {
        let given = |(settled, cell): (&Option<(usize, _)>, u32)| Some((cell, settled.as_ref()?.0 - 1));
        let givens: Vec<(u32, usize)> = layout.settled.iter().zip(0..).filter_map(given).collect();
        if givens.is_empty() || layout.cells < FEWEST_CELLS_A_GIVEN * givens.len() || !layout.bipartite {
            return None;
        }
        let mut near = Lists::default();
        for (arcs, settled) in arcs.iter().zip(&layout.settled) {
            // A step between two givens has no arc.
            let is_next = |given: &&(u32, usize)| settled.is_some_and(|(own, _)| own.abs_diff(given.1 + 1) == 1);
            near.push(arcs.iter().map(|&(_, to)| to).chain(givens.iter().filter(is_next).map(|&(cell, _)| cell)));
        }
        let tries = FIRST_TRIES * layout.cells as f64 * givens.len().pow(2) as f64;
        let mut rewiring = Self {
            layout: layout.clone(),
            near,
            path: Vec::new(),
            numbers: vec![NONE; layout.cells],
            givens,
            error: usize::MAX,
            temperature: hottest(layout),
            cooling: (COLDEST / hottest(layout)).powf(tries.recip()),
            found: HashSet::new(),
            random: Pcg32::seed_from_u64(seed),
        };
        let corner = (0..layout.cells as u32).min_by_key(|&cell| rewiring.near[cell].len())?;
        rewiring.append(corner);
        Some(rewiring)
    }

    fn append(&mut self, cell: u32) {
        self.numbers[cell as usize] = self.path.len() as u32;
        self.path.push(cell);
    }

    /// Lengthens the path by Warnsdorff's rule or, if it is stuck, gives it another end (Pósa's rotation).
    fn grow(&mut self) -> u64 {
        let free = |cell: u32| self.near[cell].iter().copied().filter(|&it| self.numbers[it as usize] == NONE);
        let Some(next) = free(self.path[self.path.len() - 1]).min_by_key(|&cell| free(cell).count()) else {
            let change = if self.random.random_ratio(1, 8) { Some(self.turn_round()) } else { self.bite() };
            return change.map_or(1, |change| self.apply(&change));
        };
        self.append(next);
        if self.path.len() == self.layout.cells {
            // No other change alters which cells have the even numbers.
            let (cell, wanted) = self.givens[0];
            if (self.numbers[cell as usize] as usize + wanted) % 2 == 1 {
                self.apply(&self.turn_round());
            }
            self.error = self.error_after(&[(0..self.path.len(), false)]);
        }
        2
    }

    fn turn_round(&self) -> Change {
        smallvec![(0..self.path.len(), true)]
    }

    fn reverse(&self, stretch: Range<usize>) -> Change {
        smallvec![(0..stretch.start, false), (stretch.clone(), true), (stretch.end..self.path.len(), false)]
    }

    /// A random number that lies beside another.
    fn beside(&mut self, number: usize) -> Option<usize> {
        let &cell = self.near[self.path[number]].choose(&mut self.random)?;
        Some(self.numbers[cell as usize] as usize).filter(|&other| other < self.path.len())
    }

    fn touch(&self, a: usize, b: usize) -> bool {
        self.near[self.path[a]].contains(&self.path[b])
    }

    /// An end joins a neighbour, and the loop so made is cut open.
    fn bite(&mut self) -> Option<Change> {
        let len = self.path.len();
        let stretch = if self.random.random() { 0..self.beside(0)? } else { self.beside(len - 1)? + 1..len };
        Some(self.reverse(stretch))
    }

    /// Takes a short cut. What it leaves out is walked backwards, or else closed into a loop that goes elsewhere.
    fn cut_short(&mut self) -> Option<Change> {
        let from = self.random.random_range(0..self.path.len());
        let to = self.beside(from).filter(|&to| to > from + 1)?;
        if to + 1 == self.path.len() || self.touch(from + 1, to + 1) {
            return Some(self.reverse(from + 1..to + 1));
        }
        self.touch(from + 1, to - 1).then(|| self.move_loop(from + 1..to))?
    }

    /// Opens a loop at a random place, and splices it into a step that runs beside that.
    fn move_loop(&mut self, ring: Range<usize>) -> Option<Change> {
        let len = self.path.len();
        let last = self.random.random_range(ring.clone());
        let first = if last + 1 == ring.end { ring.start } else { last + 1 };
        let by_last = self.beside(last)?;
        let is_backwards = self.random.random();
        let by_first = if is_backwards { by_last + 1 } else { by_last.checked_sub(1)? };
        if ring.contains(&by_last) || ring.contains(&by_first) || by_first == len || !self.touch(first, by_first) {
            return None;
        }
        let mut opened = [(first..ring.end, is_backwards), (ring.start..first, is_backwards)];
        if is_backwards {
            opened.reverse();
        }
        let [head, tail] = opened;
        let place = by_first.max(by_last);
        Some(if place < ring.start {
            smallvec![(0..place, false), head, tail, (place..ring.start, false), (ring.end..len, false)]
        } else {
            smallvec![(0..ring.start, false), (ring.end..place, false), head, tail, (place..len, false)]
        })
    }

    fn error_after(&self, change: &[Piece]) -> usize {
        let mut error = 0;
        let mut start = 0;
        for (stretch, is_backwards) in change {
            for &(cell, wanted) in &self.givens {
                let number = self.numbers[cell as usize] as usize;
                if stretch.contains(&number) {
                    let offset = if *is_backwards { stretch.end - 1 - number } else { number - stretch.start };
                    error += wanted.abs_diff(start + offset);
                }
            }
            start += stretch.len();
        }
        error
    }

    /// Returns the ticks that it took.
    fn apply(&mut self, change: &[Piece]) -> u64 {
        let mut path = Vec::with_capacity(self.layout.cells);
        let mut moved = 0;
        for (stretch, is_backwards) in change {
            let start = path.len();
            path.extend_from_slice(&self.path[stretch.clone()]);
            if *is_backwards {
                path[start..].reverse();
            }
            if *is_backwards || start != stretch.start {
                path[start..]
                    .iter()
                    .zip(start as u32..)
                    .for_each(|(&cell, number)| self.numbers[cell as usize] = number);
                moved += stretch.len();
            }
        }
        self.path = path;
        4 + moved as u64 / 16
    }

    fn anneal(&mut self) -> u64 {
        self.temperature *= self.cooling;
        if self.temperature < COLDEST {
            self.temperature = hottest(&self.layout);
            self.cooling = self.cooling.sqrt();
        }
        let change = if self.random.random_ratio(1, 8) { self.bite() } else { self.cut_short() };
        let Some(change) = change else { return 2 };
        let error = self.error_after(&change);
        let tolerated = -self.temperature * self.random.random::<f64>().ln();
        if error as f64 > self.error as f64 + tolerated {
            return 4;
        }
        self.error = error;
        self.apply(&change)
    }
}

impl LocalSearch for Rewiring {
    fn explore(&mut self, ticks: u64) -> Option<Vec<Literal>> {
        let mut spent = 0;
        while spent < ticks {
            spent += if self.path.len() < self.layout.cells { self.grow() } else { self.anneal() };
            if self.error == 0 && self.found.insert(self.path.clone()) {
                return self.layout.literals(&self.path);
            }
        }
        None
    }

    fn take_nearest(&mut self) -> Option<Vec<Literal>> {
        None
    }

    fn share(&self) -> f32 {
        8.0
    }
}
