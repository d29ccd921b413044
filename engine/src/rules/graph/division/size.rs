//! The size of a component, as bounds on an integer.

use crate::bits::Mask;
use crate::blocks::{Block, Blocks};
use crate::rules::graph::network::View;
use crate::rules::graph::refutation::Refutation;
use crate::store::{Cause, Conflict, Literal, Store, Word};

pub struct Size(pub Blocks);

impl Size {
    pub fn words(&self) -> impl Iterator<Item = Word> + Clone {
        self.0.iter().map(|block| block.word)
    }

    /// The blocks that may hold the value: all of them, unless it is supposed to lie in one.
    fn blocks(&self, view: &(impl View + ?Sized)) -> &[Block] {
        let is_holder = |block: &&Block| view.supposes(block.word) && view.values(block.word) & !block.real == 0;
        self.0.iter().find(is_holder).map_or(&self.0, std::slice::from_ref)
    }

    /// The least and the greatest value, clamped. With no value left, the least is above the greatest.
    fn bounds(&self, view: &(impl View + ?Sized)) -> [u32; 2] {
        let domains = self.blocks(view).iter().map(|block| (block, view.values(block.word)));
        let (least, most) = crate::blocks::bounds(domains).unwrap_or((i64::MAX, 0));
        [least, most].map(|bound| bound.clamp(0, i32::MAX.into()) as u32)
    }

    pub fn least(&self, view: &(impl View + ?Sized)) -> u32 {
        self.bounds(view)[0]
    }

    pub fn most(&self, view: &(impl View + ?Sized)) -> u32 {
        self.bounds(view)[1]
    }

    pub fn keep_at_least(&self, least: u32, store: &mut Store, cause: Cause) -> Result<(), Conflict> {
        self.0.keep_between(store, least.into(), i64::MAX, cause)
    }

    pub fn keep_at_most(&self, most: u32, store: &mut Store, cause: Cause) -> Result<(), Conflict> {
        self.0.keep_between(store, i64::MIN, most.into(), cause)
    }

    pub fn cite_above(&self, bound: u32, refutation: &mut Refutation<'_>) {
        self.cite_not_between(i64::MIN, bound.into(), refutation);
    }

    pub fn cite_at_most(&self, most: u32, refutation: &mut Refutation<'_>) {
        self.cite_not_between(i64::from(most) + 1, i64::MAX, refutation);
    }

    fn cite_not_between(&self, low: i64, high: i64, refutation: &mut Refutation<'_>) {
        for block in self.blocks(refutation) {
            refutation.cite_false(Literal { word: block.word, values: block.between(low, high) });
        }
    }

    /// The words of two sizes, if each has just one and equal values have the same bit.
    pub fn aligned_with(&self, other: &Self) -> Option<[Word; 2]> {
        match (&self.0[..], &other.0[..]) {
            ([a], [b]) if a.first == b.first && a.real & b.real == Mask::MAX => Some([a.word, b.word]),
            _ => None,
        }
    }
}
