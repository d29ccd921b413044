//! The words that hold a path's numbers, and the simple rules over them.

use super::{Arcs, BLOCK, ELSEWHERE, LINKED, reach};
use crate::advice::{Advice, Learning};
use crate::bits::{self, Mask};
use crate::cdcl::Mode;
use crate::filter::{Cost, Filter, restrict};
use crate::model::Kind;
use crate::rules::count::Count;
use crate::store::{Literal, NONE, Word};
use crate::{Model, Value, Var};
use smallvec::SmallVec;

const FEWEST_CELLS_OF_AN_OPEN_PATH: usize = 100;

/// Where each number of each cell is kept. Number `n` is bit `(n - lowest) % 63` of block `(n - lowest) / 63`.
#[derive(Clone)]
pub struct Layout {
    pub cells: usize,
    pub blocks: usize,
    pub lowest: usize,
    pub bipartite: bool,
    /// For each cell and block, the numbers that it starts with.
    pub masks: Vec<Mask>,
    /// For each cell and block, its word or `NONE`.
    pub words: Vec<Word>,
    /// For each cell that starts with one number, which no other cell can hold: that number, and whether its step
    /// back and its step on need no link, being off the end or to another such cell.
    pub settled: Vec<Option<(usize, [bool; 2])>>,
}

impl Layout {
    /// The block and the bit of a number.
    pub fn locate(&self, number: usize) -> (usize, Mask) {
        ((number - self.lowest) / BLOCK, 1 << ((number - self.lowest) % BLOCK))
    }

    pub fn word(&self, cell: usize, block: usize) -> Word {
        if block < self.blocks { self.words[cell * self.blocks + block] } else { NONE }
    }

    /// That a cell holds a number, if it has a word for it.
    pub fn literal(&self, cell: usize, number: usize) -> Option<Literal> {
        let (block, values) = self.locate(number);
        Some(Literal { word: self.word(cell, block), values }).filter(|literal| literal.word != NONE)
    }

    /// The literals that number the cells of a path from 1, if each can take its number.
    pub fn literals(&self, path: &[u32]) -> Option<Vec<Literal>> {
        path.iter().zip(1..).map(|(&cell, number)| self.literal(cell as usize, number)).collect()
    }

    /// Whether the path is long and has hardly any givens.
    pub fn is_open(&self) -> bool {
        self.cells >= FEWEST_CELLS_OF_AN_OPEN_PATH && self.settled.iter().flatten().count() <= 2
    }

    /// Local search finds most solutions of a hard path, which leaves CDCL the proofs.
    pub fn advice(&self) -> Advice {
        use Mode::{Focused, Guided, Stable};
        if self.is_open() {
            return Advice { learning: Learning::Only, modes: Some(&[Guided, Guided, Stable]) };
        }
        Advice { learning: Learning::Preferred, modes: Some(&[Stable, Focused, Focused]) }
    }

    /// The number that a cell is fixed to.
    pub fn number_in(&self, cell: usize, domains: &[Mask]) -> Option<usize> {
        (0..self.blocks).find_map(|block| {
            let bit = bits::if_fixed(*domains.get(self.word(cell, block) as usize)?) & !ELSEWHERE;
            (bit != 0).then(|| self.lowest + block * BLOCK + bit.trailing_zeros() as usize)
        })
    }

    /// Whether the search has nothing to do with a cell.
    pub fn is_done(&self, cell: usize) -> bool {
        matches!(self.settled[cell], Some((_, [true, true])))
    }

    /// Finds the settled cells, and keeps the edges that the path may or may not use.
    pub fn open_edges(&mut self, mut edges: Vec<[usize; 2]>) -> Vec<[usize; 2]> {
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
    pub fn ends(&self, cell: usize, block: usize) -> [Mask; 2] {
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

    pub fn make_words(&mut self, cells: &[Var], model: &mut Model) {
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
    pub fn post_houses(&self, model: &mut Model) {
        for block in 0..self.blocks {
            let first = 1 - (self.lowest + block * BLOCK) as i64;
            let last = (self.cells - self.lowest) as i64 - (block * BLOCK) as i64;
            let mut required = bits::span(first, last) & !ELSEWHERE;
            let mut words = Vec::new();
            for cell in (0..self.cells).filter(|&cell| self.word(cell, block) != NONE) {
                match self.settled[cell] {
                    Some(_) => required &= !self.masks[cell * self.blocks + block],
                    None => words.push(self.word(cell, block)),
                }
            }
            model.post_kind(words, Kind::House(required));
        }
    }

    /// A cell has two links, less one for each step that needs none.
    pub fn post_degrees(&self, arcs: &Arcs, links: &[Word], model: &mut Model) {
        for (cell, arcs) in arcs.iter().enumerate().filter(|&(cell, _)| !self.is_done(cell)) {
            let mut terms: SmallVec<[(Word, Mask); 10]> =
                arcs.iter().map(|&(edge, _)| (links[edge as usize], LINKED)).collect();
            for (side, number) in [1, self.cells].into_iter().enumerate() {
                let block = self.locate(self.settled[cell].map_or(number, |(own, _)| own)).0;
                let end = self.ends(cell, block)[side] & self.masks[cell * self.blocks + block];
                if end != 0 {
                    terms.push((self.word(cell, block), end));
                }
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
        let elsewhere = if *whole & !here == 0 { 0 } else { ELSEWHERE };
        restrict(part, (*whole & here) >> shift | elsewhere)?;
        let other_block = if *part & ELSEWHERE == 0 { 0 } else { !here };
        restrict(whole, (*part & !ELSEWHERE) << shift | other_block)?;
        Some(0)
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
