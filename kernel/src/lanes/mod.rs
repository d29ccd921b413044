//! A vector with one 16-bit lane for each box: all that the algorithm knows of the processor.
//!
//! ```text
//! lane   0  1  2  3 | 4  5  6  7 | 8  9 10 11 | 12 13 14 15
//! box    0  1  2  - | 3  4  5  - | 6  7  8  - |  -  -  -  -
//! ```

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(any(
    all(target_arch = "aarch64", target_endian = "little", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128")
))]
mod halves;
#[cfg(all(target_arch = "aarch64", target_endian = "little", target_feature = "neon"))]
mod neon;
// Where another backend is always there, only the tests use this one.
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;

use std::ops::{BitAnd, BitOr, BitXor};

use crate::tree::Search;
use crate::{Start, Tally};
pub(crate) use portable::Portable;

/// The lanes of a vector as plain numbers.
pub(crate) type Words = [u16; 16];

/// Lane-wise operations. Arithmetic wraps; a comparison gives all ones or zero.
///
/// Code that is generic over this trait must be `#[inline(always)]` and use loops rather than closures: whatever is
/// not inlined into [`Lanes::enable`] is compiled without the backend's instructions.
pub(crate) trait Lanes: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    fn from_words(words: Words) -> Self;
    fn words(self) -> Words;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    /// `self`, or `other` in the lanes where `self` is zero.
    fn or_else(self, other: Self) -> Self;
    fn shift_left<const BITS: i32>(self) -> Self;
    fn shift_right<const BITS: i32>(self) -> Self;
    /// Gives each box the lane of the next box to its right, wrapping round. Spare lanes are left unspecified.
    fn next_across(self) -> Self;
    /// Gives each box the lane of the next box below it, wrapping round.
    fn next_down(self) -> Self;
    fn is_zero(self) -> bool;
    /// The smallest lane.
    fn least(self) -> u16;

    /// Runs `work` in a function that is compiled with this backend's instructions.
    fn enable<T>(work: impl FnOnce() -> T) -> T;

    #[inline(always)]
    fn splat(word: u16) -> Self {
        Self::from_words([word; 16])
    }

    /// All ones in the lanes that are zero.
    #[inline(always)]
    fn where_zero(self) -> Self {
        self.equals(Self::splat(0))
    }

    /// Clears the lowest set bit of each lane.
    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.minus(Self::splat(1))
    }
}

/// Runs the search on the best backend that this processor has.
#[cfg_attr(not(target_arch = "x86_64"), allow(unreachable_code))]
pub(crate) fn run_fastest(mut search: Search, start: Start) -> Tally {
    #[cfg(target_arch = "x86_64")]
    if let Some(tally) = avx2::run(&mut search, start) {
        return tally;
    }
    #[cfg(all(target_arch = "aarch64", target_endian = "little", target_feature = "neon"))]
    return search.run::<halves::Halves<neon::Neon>>(start);
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    return search.run::<halves::Halves<simd128::Simd128>>(start);
    search.run::<Portable>(start)
}
