//! Sixteen lanes as two 128-bit vectors, for processors that have nothing wider.
//!
//! The first holds the top two rows of boxes. The second holds the third, and four spare lanes.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor};

use super::{Lanes, Words};

/// For [`Half::next_across`]: where each byte comes from. An index past the end gives zero.
pub(super) const NEXT_ACROSS: [u8; 16] = [2, 3, 4, 5, 0, 1, 255, 255, 10, 11, 12, 13, 8, 9, 255, 255];

/// Eight lanes. Operations that [`Lanes`] has too mean the same.
pub(super) trait Half: Copy {
    fn from_words(words: [u16; 8]) -> Self;
    fn words(self) -> [u16; 8];
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn shift_left<const BITS: i32>(self) -> Self;
    fn shift_right<const BITS: i32>(self) -> Self;
    fn next_across(self) -> Self;
    /// The last four lanes of `self`, then the first four of `other`.
    fn last_and_first(self, other: Self) -> Self;
    /// The first four lanes of `self`, then the last four of `other`.
    fn first_and_last(self, other: Self) -> Self;
    fn is_zero(self) -> bool;
    fn least(self) -> u16;
}

#[derive(Clone, Copy)]
pub(super) struct Halves<H>(H, H);

macro_rules! half_wise {
    ($($name:ident: $half:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(self.0.$half(other.0), self.1.$half(other.1))
        }
    )*};
}

impl<H: Half> BitAnd for Halves<H> {
    type Output = Self;
    half_wise! { bitand: and; }
}

impl<H: Half> BitOr for Halves<H> {
    type Output = Self;
    half_wise! { bitor: or; }
}

impl<H: Half> BitXor for Halves<H> {
    type Output = Self;
    half_wise! { bitxor: xor; }
}

impl<H: Half> Lanes for Halves<H> {
    half_wise! {
        without: without;
        plus: plus;
        minus: minus;
        equals: equals;
        min: min;
    }

    #[inline(always)]
    fn from_words(words: Words) -> Self {
        Self(H::from_words(from_fn(|lane| words[lane])), H::from_words(from_fn(|lane| words[8 + lane])))
    }

    #[inline(always)]
    fn words(self) -> Words {
        let halves = [self.0.words(), self.1.words()];
        from_fn(|lane| halves[lane / 8][lane % 8])
    }

    #[inline(always)]
    fn or_else(self, other: Self) -> Self {
        self | other & self.where_zero()
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        Self(self.0.shift_left::<BITS>(), self.1.shift_left::<BITS>())
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        Self(self.0.shift_right::<BITS>(), self.1.shift_right::<BITS>())
    }

    #[inline(always)]
    fn next_across(self) -> Self {
        Self(self.0.next_across(), self.1.next_across())
    }

    #[inline(always)]
    fn next_down(self) -> Self {
        Self(self.0.last_and_first(self.1), self.0.first_and_last(self.1))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0.or(self.1).is_zero()
    }

    #[inline(always)]
    fn least(self) -> u16 {
        self.0.min(self.1).least()
    }

    #[inline]
    fn enable<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}
