//! The AVX2 backend.
//!
//! Safety: `Avx2` is private to this module, and only [`run`] hands it to the algorithm, after checking the processor.
//! Every `unsafe` block below relies on that check, or transmutes between plain 32-byte types.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor};

use super::{Lanes, Words};
use crate::tree::Search;
use crate::{Start, Tally};

/// Runs the search, unless the processor lacks the instructions.
pub(super) fn run(search: &mut Search, start: Start) -> Option<Tally> {
    let supported = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1");
    supported.then(|| search.run::<Avx2>(start))
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

macro_rules! lane_wise {
    ($($name:ident: $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    )*};
}

impl BitAnd for Avx2 {
    type Output = Self;
    lane_wise! { bitand: _mm256_and_si256; }
}

impl BitOr for Avx2 {
    type Output = Self;
    lane_wise! { bitor: _mm256_or_si256; }
}

impl BitXor for Avx2 {
    type Output = Self;
    lane_wise! { bitxor: _mm256_xor_si256; }
}

impl Lanes for Avx2 {
    lane_wise! {
        plus: _mm256_add_epi16;
        minus: _mm256_sub_epi16;
        equals: _mm256_cmpeq_epi16;
        min: _mm256_min_epu16;
    }

    #[inline(always)]
    fn from_words(words: Words) -> Self {
        Self(unsafe { transmute::<Words, __m256i>(words) })
    }

    #[inline(always)]
    fn words(self) -> Words {
        unsafe { transmute::<__m256i, Words>(self.0) }
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn or_else(self, other: Self) -> Self {
        Self(unsafe { _mm256_blendv_epi8(self.0, other.0, self.where_zero().0) })
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        Self(unsafe { _mm256_slli_epi16::<BITS>(self.0) })
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        Self(unsafe { _mm256_srli_epi16::<BITS>(self.0) })
    }

    #[inline(always)]
    fn next_across(self) -> Self {
        // Zeroing the spare lanes keeps the compiler from splitting this byte shuffle into two word shuffles.
        const BYTES: [i8; 16] = [2, 3, 4, 5, 0, 1, -1, -1, 10, 11, 12, 13, 8, 9, -1, -1];
        Self(unsafe { _mm256_shuffle_epi8(self.0, transmute::<[[i8; 16]; 2], __m256i>([BYTES; 2])) })
    }

    #[inline(always)]
    fn next_down(self) -> Self {
        Self(unsafe { _mm256_permute4x64_epi64::<0b11_00_10_01>(self.0) })
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        unsafe { _mm256_testz_si256(self.0, self.0) != 0 }
    }

    #[inline(always)]
    fn least(self) -> u16 {
        unsafe {
            let halves = _mm_min_epu16(_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            _mm_cvtsi128_si32(_mm_minpos_epu16(halves)) as u16
        }
    }

    #[inline(always)]
    fn enable<T>(work: impl FnOnce() -> T) -> T {
        #[inline]
        #[target_feature(enable = "avx2,bmi1")]
        fn call<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        unsafe { call(work) }
    }
}
