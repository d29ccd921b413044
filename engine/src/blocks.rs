//! The direct encoding of an integer: one bit for each of its values.
//!
//! Up to 64 values fit one word. More are cut into blocks of 63, a word each, whose last bit says that the value lies
//! in another block. Rules remove only real values; [`OneBlock`] keeps the blocks in step.

use crate::Model;
use crate::bits::{self, Mask};
use crate::filter::{Cost, Filter, restrict};
use crate::model::Scope;
use crate::rules::ELSEWHERE;
use crate::store::{Cause, Conflict, Store, Word};
use smallvec::SmallVec;
use std::ops::{Deref, Range};

/// The values in each block of an integer that has several.
const BLOCK_LEN: usize = 63;

/// One word of an integer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Block {
    pub word: Word,
    /// The value of bit 0.
    pub first: i64,
    /// The bits that are values.
    pub real: Mask,
}

impl Block {
    /// The bit of a value, or nothing if the value lies outside the block.
    #[inline(always)]
    pub fn only(&self, value: i64) -> Mask {
        self.real & bits::only(value.saturating_sub(self.first))
    }

    /// The bits of the values from `low` to `high`, both included.
    #[inline(always)]
    pub fn between(&self, low: i64, high: i64) -> Mask {
        self.real & bits::span(low.saturating_sub(self.first), high.saturating_sub(self.first))
    }

    /// The values that a domain holds, smallest first.
    #[inline(always)]
    pub fn values(self, domain: Mask) -> impl Iterator<Item = i64> + Clone {
        bits::ones(domain & self.real).map(move |bit| self.first + bit as i64)
    }

    /// The integer's value, if this block's domain settles it.
    #[inline(always)]
    pub fn fixed(&self, domain: Mask) -> Option<i64> {
        (bits::is_fixed(domain) && domain & self.real != 0).then(|| self.first + bits::first(domain))
    }
}

/// The words of an integer, in the order of their values.
#[derive(Clone, Debug)]
pub struct Blocks(pub SmallVec<[Block; 2]>);

impl Deref for Blocks {
    type Target = [Block];

    fn deref(&self) -> &[Block] {
        &self.0
    }
}

impl Blocks {
    pub fn of_word(word: Word, first: i64) -> Self {
        Self(smallvec::smallvec![Block { word, first, real: Mask::MAX }])
    }

    /// The least and the greatest value left, if there is any.
    pub fn bounds(&self, domain: impl Fn(Word) -> Mask) -> Option<(i64, i64)> {
        bounds(self.iter().map(|block| (block, domain(block.word))))
    }

    pub fn words(&self) -> impl Iterator<Item = Word> {
        self.iter().map(|block| block.word)
    }

    /// Removes the values outside `low..=high`.
    pub fn keep_between(&self, store: &mut Store, low: i64, high: i64, cause: Cause) -> Result<(), Conflict> {
        self.iter().try_for_each(|block| store.keep(block.word, block.between(low, high) | !block.real, cause))
    }
}

/// The least and the greatest value in these blocks with these domains, if there is any.
#[inline(always)]
pub fn bounds<'a>(blocks: impl Iterator<Item = (&'a Block, Mask)>) -> Option<(i64, i64)> {
    let mut bounds = None;
    for (block, domain) in blocks {
        let values = domain & block.real;
        if values != 0 {
            let least = bounds.map_or(block.first + bits::first(values), |(least, _)| least);
            bounds = Some((least, block.first + bits::last(values)));
        }
    }
    bounds
}

impl Model {
    /// Makes the words for `count` values from `first` on.
    pub(crate) fn new_blocks(&mut self, first: i64, count: usize) -> Blocks {
        if count <= 64 {
            return Blocks::of_word(self.word(bits::up_to(count as i64 - 1)), first);
        }
        let block = |start: usize| {
            let word = self.word(bits::up_to((count - start) as i64 - 1) | ELSEWHERE);
            Block { word, first: first + start as i64, real: !ELSEWHERE }
        };
        let blocks = Blocks((0..count).step_by(BLOCK_LEN).map(block).collect());
        self.post_filter(blocks.words(), Box::new(OneBlock));
        blocks
    }
}

/// Exactly one block holds the value.
struct OneBlock;

impl Filter for OneBlock {
    fn narrow(&self, domains: &mut [Mask], _: &mut [Mask]) -> Option<Mask> {
        let holder = match domains.iter().position(|domain| domain & ELSEWHERE == 0) {
            Some(holder) => holder,
            None => {
                let mut possible = (0..domains.len()).filter(|&place| domains[place] != ELSEWHERE);
                let first = possible.next()?;
                if possible.next().is_some() {
                    return Some(0);
                }
                first
            }
        };
        for (place, domain) in domains.iter_mut().enumerate() {
            restrict(domain, if place == holder { !ELSEWHERE } else { ELSEWHERE })?;
        }
        Some(0)
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    /// Blames two blocks that both claim the value. Otherwise none can hold it, and every block matters.
    fn relax(&self, domains: &mut [Mask], widest: &[Mask], _: &mut [Mask]) {
        if domains.iter().filter(|&domain| domain & ELSEWHERE == 0).count() < 2 {
            return;
        }
        let mut needed = 2;
        for (domain, &wide) in domains.iter_mut().zip(widest) {
            let is_blamed = needed > 0 && *domain & ELSEWHERE == 0;
            needed -= u32::from(is_blamed);
            *domain = if is_blamed { wide & !ELSEWHERE } else { wide };
        }
    }
}

/// The scope of a filter over integers: their blocks end to end, one at each place.
#[derive(Clone, Default)]
pub struct Columns {
    pub blocks: Vec<Block>,
    /// For each integer, its places.
    pub places: Vec<Range<usize>>,
}

impl Columns {
    pub fn push(&mut self, blocks: &[Block]) {
        let start = self.blocks.len();
        self.blocks.extend_from_slice(blocks);
        self.places.push(start..self.blocks.len());
    }

    /// The scope, and the filter that `build` makes for it.
    pub fn into_filter<F: Filter + 'static>(self, build: impl FnOnce(Self) -> F) -> (Scope, Box<dyn Filter>) {
        let scope: Scope = self.blocks.iter().map(|block| block.word).collect();
        let wide: Vec<Range<usize>> = self.places.iter().filter(|places| places.len() > 1).cloned().collect();
        let filter = build(self);
        if wide.is_empty() {
            return (scope, Box::new(filter));
        }
        let width = scope.len();
        (scope, Box::new(OverBlocks { filter, wide, width }))
    }
}

/// A filter over integers of several blocks. To explain a removal, the engine supposes the removed values in one
/// block; this tells the filter that the integer's other blocks are then empty.
struct OverBlocks<F> {
    filter: F,
    wide: Vec<Range<usize>>,
    width: usize,
}

impl<F> OverBlocks<F> {
    /// The places that cannot hold a value because another block surely does.
    fn vacated(&self, domains: &[Mask]) -> impl Iterator<Item = usize> {
        self.wide.iter().flat_map(|places| {
            let holder = places.clone().find(|&place| domains[place] & ELSEWHERE == 0);
            places.clone().filter(move |&place| holder.is_some_and(|holder| holder != place))
        })
    }
}

impl<F: Filter> Filter for OverBlocks<F> {
    fn narrow(&self, domains: &mut [Mask], scratch: &mut [Mask]) -> Option<Mask> {
        self.filter.narrow(domains, scratch)
    }

    fn scratch_len(&self) -> usize {
        self.width + self.filter.scratch_len()
    }

    fn cost(&self) -> Cost {
        self.filter.cost()
    }

    fn relax(&self, domains: &mut [Mask], widest: &[Mask], scratch: &mut [Mask]) {
        let (supposed, scratch) = scratch.split_at_mut(self.width);
        supposed.copy_from_slice(widest);
        for place in self.vacated(widest) {
            supposed[place] = ELSEWHERE;
            domains[place] = ELSEWHERE;
        }
        self.filter.relax(domains, supposed, scratch);
        for place in self.vacated(widest) {
            domains[place] = widest[place];
        }
    }
}
