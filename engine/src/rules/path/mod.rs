//! A numbered path through every cell of a graph.
//!
//! A cell's possible numbers are split into blocks of 63, one word a block, with [`ELSEWHERE`] set while its number
//! may lie in another block. Only the words that the givens leave in reach exist. A link word for each edge says
//! whether the path uses it.

mod reach;
mod steps;
mod sweep;
mod trellis;
mod walks;

use super::count::Count;
use crate::bits::{self, Mask};
use crate::filter::{Cost, Filter, restrict};
use crate::lists::Lists;
use crate::model::{Character, Kind};
use crate::store::{NONE, Word};
use crate::{Model, ModelError, Rule, Value, Var};
use smallvec::SmallVec;

/// The bit of a word that stands for every number of the other blocks.
pub(crate) const ELSEWHERE: Mask = 1 << 63;
const BLOCK: usize = 63;
const UNLINKED: Mask = 0b01;
const LINKED: Mask = 0b10;

/// The cells hold 1 to their number, each once, and consecutive values lie in adjacent cells.
///
/// Adjacency may be any symmetric relation. The cells may have more than 64 values, if no other rule uses them.
#[derive(Clone, Debug)]
pub struct ConsecutiveAdjacency {
    cells: Vec<Var>,
    /// Sorted, each with its smaller end first.
    edges: Vec<[usize; 2]>,
}

impl ConsecutiveAdjacency {
    /// `adjacent` lists pairs of indices into `cells`, in either order.
    pub fn new(cells: impl IntoIterator<Item = Var>, adjacent: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut edges: Vec<_> =
            adjacent.into_iter().filter(|(a, b)| a != b).map(|(a, b)| [a.min(b), a.max(b)]).collect();
        edges.sort_unstable();
        edges.dedup();
        Self { cells: cells.into_iter().collect(), edges }
    }

    fn fault(&self, model: &Model) -> Option<ModelError> {
        let mut sorted = self.cells.clone();
        sorted.sort_unstable();
        let taken = |cell: &&Var| model.wide.get(&cell.index()).is_some_and(|wide| !wide.words.is_empty());
        if let Some(cell) = self.cells.iter().find(taken) {
            Some(ModelError::TooWide(cell.index()))
        } else if self.edges.iter().any(|edge| edge[1] >= self.cells.len())
            || sorted.windows(2).any(|two| two[0] == two[1])
        {
            Some(ModelError::BadRule("a path needs different cells, and adjacent pairs that index them"))
        } else if model.lowest() > 1 || self.cells.len() > 60_000 {
            Some(ModelError::BadRule("a path needs a model whose values start at 0 or 1, and at most 60,000 cells"))
        } else {
            None
        }
    }
}

impl Rule for ConsecutiveAdjacency {
    fn scope(&self) -> &[Var] {
        &self.cells
    }

    fn holds(&self, values: &[Value]) -> bool {
        let mut order: Vec<usize> = (0..values.len()).collect();
        order.sort_unstable_by_key(|&cell| values[cell]);
        order.iter().zip(1..).all(|(&cell, number)| usize::from(values[cell]) == number)
            && order.windows(2).all(|two| self.edges.binary_search(&[two[0].min(two[1]), two[0].max(two[1])]).is_ok())
    }

    fn post(self: Box<Self>, model: &mut Model) {
        if let Some(fault) = self.fault(model) {
            return model.reject(fault);
        }
        if self.cells.is_empty() {
            return;
        }
        let arcs = arcs_of(self.cells.len(), &self.edges);
        let narrowed = |mut layout| sweep::narrow(&mut layout, &arcs).map(|()| layout);
        let Some(mut layout) = reach::numbers_in_reach(&self.cells, &arcs, model).and_then(narrowed) else {
            model.impossible = true;
            return;
        };
        let edges = layout.open_edges(self.edges);
        layout.make_words(&self.cells, model);
        if (0..layout.cells).all(|cell| layout.is_done(cell)) {
            return;
        }
        let arcs = arcs_of(self.cells.len(), &edges);
        let links: Vec<Word> = edges.iter().map(|_| model.word(UNLINKED | LINKED)).collect();
        layout.post_houses(model);
        layout.post_degrees(&arcs, &links, model);
        let active = layout.words.chunks(layout.blocks).enumerate().filter(|&(cell, _)| !layout.is_done(cell));
        let words = active.flat_map(|(_, words)| words).filter(|&&word| word != NONE);
        let scope: Vec<Word> = words.chain(&links).copied().collect();
        model.character = if layout.bipartite { Character::AlternatingPath } else { Character::Path };
        let steps = steps::Steps::new(layout, &edges, arcs, links, model);
        model.post(scope, Kind::Global(Box::new(steps)));
    }
}

/// For each cell, its edges and where they lead.
fn arcs_of(cells: usize, edges: &[[usize; 2]]) -> Lists<(u32, u32)> {
    let both_ways = |(&[a, b], edge): (&[usize; 2], u32)| [(a as u32, (edge, b as u32)), (b as u32, (edge, a as u32))];
    Lists::grouped(cells, edges.iter().zip(0..).flat_map(both_ways))
}

/// Where each number of each cell is kept. Number `n` is bit `(n - lowest) % 63` of block `(n - lowest) / 63`.
struct Layout {
    cells: usize,
    blocks: usize,
    lowest: usize,
    bipartite: bool,
    /// For each cell and block, the numbers that it starts with.
    masks: Vec<Mask>,
    /// For each cell and block, its word or `NONE`.
    words: Vec<Word>,
    /// For each cell that starts with one number, which no other cell can hold: that number, and whether its step
    /// back and its step on need no link, being off the end or to another such cell.
    settled: Vec<Option<(usize, [bool; 2])>>,
}

impl Layout {
    /// The block and the bit of a number.
    fn locate(&self, number: usize) -> (usize, Mask) {
        ((number - self.lowest) / BLOCK, 1 << ((number - self.lowest) % BLOCK))
    }

    fn word(&self, cell: usize, block: usize) -> Word {
        if block < self.blocks { self.words[cell * self.blocks + block] } else { NONE }
    }

    /// Whether the search has nothing to do with a cell.
    fn is_done(&self, cell: usize) -> bool {
        matches!(self.settled[cell], Some((_, [true, true])))
    }

    /// Finds the settled cells, and keeps the edges that the path may or may not use.
    fn open_edges(&mut self, mut edges: Vec<[usize; 2]>) -> Vec<[usize; 2]> {
        let of_block = |block| self.masks.iter().skip(block).step_by(self.blocks).copied();
        let shared: Vec<Mask> = (0..self.blocks).map(|block| bits::once_and_twice(of_block(block)).1).collect();
        let settle = |masks: &[Mask]| {
            let number = reach::sole_number(masks, self.lowest)?;
            let (block, bit) = self.locate(number);
            (shared[block] & bit == 0).then_some((number, [number == 1, number == self.cells]))
        };
        self.settled = self.masks.chunks(self.blocks).map(settle).collect();
        edges.retain(|&edge| match self.settled.get_disjoint_mut(edge) {
            Ok([Some((a, steps_of_a)), Some((b, steps_of_b))]) => {
                steps_of_a[usize::from(a < b)] |= a.abs_diff(*b) == 1;
                steps_of_b[usize::from(b < a)] |= a.abs_diff(*b) == 1;
                false
            }
            _ => self.may_step(edge),
        });
        edges
    }

    /// The numbers of one block of a cell that need no step back, and those that need no step on.
    fn ends(&self, cell: usize, block: usize) -> [Mask; 2] {
        let here = |number| Some(self.locate(number)).filter(|at| at.0 == block).map_or(0, |at| at.1);
        match self.settled[cell] {
            Some((number, made)) => made.map(|made| if made { here(number) } else { 0 }),
            None => [1, self.cells].map(here),
        }
    }

    /// Whether two cells can hold consecutive numbers.
    fn may_step(&self, cells: [usize; 2]) -> bool {
        let [a, b] = cells.map(|cell| &self.masks[cell * self.blocks..][..self.blocks]);
        let carries = |low: &[Mask], high: &[Mask]| {
            low.iter().zip(&high[1..]).any(|(low, high)| low >> (BLOCK - 1) & high & 1 != 0)
        };
        a.iter().zip(b).any(|(a, b)| (a << 1 | a >> 1) & b != 0) || carries(a, b) || carries(b, a)
    }

    fn make_words(&mut self, cells: &[Var], model: &mut Model) {
        for (cell, masks) in cells.iter().zip(self.masks.chunks(self.blocks)) {
            let own = model.variables[cell.index()];
            if own != NONE && self.blocks == 1 {
                model.keep(own, masks[0]);
                self.words.push(own);
                continue;
            }
            let elsewhere = if masks.iter().filter(|&&mask| mask != 0).count() > 1 { ELSEWHERE } else { 0 };
            let start = self.words.len();
            self.words.extend(masks.iter().map(|&mask| if mask == 0 { NONE } else { model.word(mask | elsewhere) }));
            let present = self.words[start..].iter().zip(0..).filter(|&(&word, _)| word != NONE);
            if elsewhere != 0 {
                let words = present.clone().map(|(&word, _)| word);
                model.post_filter(words.clone(), Box::new(Count::new(words.map(|_| !ELSEWHERE), [1])));
            }
            match model.wide.get_mut(&cell.index()) {
                Some(wide) => {
                    wide.words = present.map(|(&word, block)| (word, (self.lowest + block * BLOCK) as Value)).collect()
                }
                None => present.for_each(|(&word, block)| model.post_filter([own, word], Box::new(Channel { block }))),
            }
        }
    }

    /// Each number has a cell.
    fn post_houses(&self, model: &mut Model) {
        for block in 0..self.blocks {
            let (first, last) =
                (1 - (self.lowest + block * BLOCK) as i64, (self.cells - self.lowest) as i64 - (block * BLOCK) as i64);
            let (mut required, mut words) = (bits::span(first, last) & !ELSEWHERE, Vec::new());
            for cell in (0..self.cells).filter(|&cell| self.word(cell, block) != NONE) {
                match self.settled[cell] {
                    Some(_) => required &= !self.masks[cell * self.blocks + block],
                    None => words.push(self.word(cell, block)),
                }
            }
            model.post(words, Kind::House(required));
        }
    }

    /// A cell has two links, less one for each step that needs none.
    fn post_degrees(&self, arcs: &Lists<(u32, u32)>, links: &[Word], model: &mut Model) {
        for (cell, arcs) in arcs.iter().enumerate().filter(|&(cell, _)| !self.is_done(cell)) {
            let mut terms: SmallVec<[(Word, Mask); 10]> =
                arcs.iter().map(|&(edge, _)| (links[edge as usize], LINKED)).collect();
            for (side, number) in [1, self.cells].into_iter().enumerate() {
                let block = self.locate(self.settled[cell].map_or(number, |(own, _)| own)).0;
                let end = self.ends(cell, block)[side] & self.masks[cell * self.blocks + block];
                terms.extend((end != 0).then(|| (self.word(cell, block), end)));
            }
            let degree = Count::new(terms.iter().map(|term| term.1), [2]);
            model.post_filter(terms.iter().map(|term| term.0), Box::new(degree));
        }
    }
}

/// Ties a variable that fits in one word to one of its two blocks.
struct Channel {
    block: usize,
}

impl Filter for Channel {
    fn narrow(&self, domains: &mut [Mask], _: &mut [Mask]) -> Option<Mask> {
        let [whole, part] = domains else { return None };
        let shift = self.block * BLOCK;
        let here = !ELSEWHERE << shift;
        restrict(part, (*whole & here) >> shift | if *whole & !here == 0 { 0 } else { ELSEWHERE })?;
        restrict(whole, (*part & !ELSEWHERE) << shift | if *part & ELSEWHERE == 0 { 0 } else { !here }).map(|()| 0)
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
