//! A vector with one 16-bit lane for each box: all that the algorithm knows of the processor.
//!
//! ```text
//! lane   0  1  2  3 | 4  5  6  7 | 8  9 10 11 | 12 13 14 15
//! box    0  1  2  - | 3  4  5  - | 6  7  8  - |  -  -  -  -
//! ```

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

use std::ops::{BitAnd, BitOr, BitXor, ControlFlow};

use crate::board::Board;
use crate::tree::Search;
use crate::{Start, Tally};
pub(crate) use portable::Portable;

/// The lanes of a vector as plain numbers.
pub(crate) type Words = [u16; 16];

/// Lane-wise operations. Arithmetic wraps; a comparison gives all ones or zero.
pub(crate) trait Lanes: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    fn from_words(words: Words) -> Self;
    fn words(self) -> Words;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    /// Gives each box the lane of the next box to its right, wrapping round.
    fn next_across(self) -> Self;
    /// Gives each box the lane of the next box below it, wrapping round.
    fn next_down(self) -> Self;
    fn is_zero(self) -> bool;

    /// Calls [`Search::explore`]. Recursion cannot be inlined, so each level must enable the instructions anew.
    fn explore(search: &mut Search, board: &Board<Self>) -> ControlFlow<()>;

    #[inline(always)]
    fn splat(word: u16) -> Self {
        Self::from_words([word; 16])
    }
}

/// Runs the search on the best backend that this processor has.
pub(crate) fn run_fastest(mut search: Search, start: Start) -> Tally {
    #[cfg(target_arch = "x86_64")]
    if let Some(tally) = avx2::run(&mut search, start) {
        return tally;
    }
    search.run::<Portable>(start)
}
