//! The AVX2 backend.
//!
//! Safety: `Avx2` is private to this module, and only [`run`] hands it to the algorithm, after checking the processor.
//! Every intrinsic below relies on that check.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor, ControlFlow};

use super::{Lanes, Words};
use crate::board::Board;
use crate::tree::Search;
use crate::{Start, Tally};

/// Runs the search, unless the processor lacks the instructions.
pub(super) fn run(search: &mut Search, start: Start) -> Option<Tally> {
    let supported = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1");
    // SAFETY: the features were just detected.
    supported.then(|| unsafe { run_enabled(search, start) })
}

#[target_feature(enable = "avx2,bmi1")]
fn run_enabled(search: &mut Search, start: Start) -> Tally {
    search.run::<Avx2>(start)
}

#[target_feature(enable = "avx2,bmi1")]
fn explore_enabled(search: &mut Search, board: &Board<Avx2>) -> ControlFlow<()> {
    search.explore(board)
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
    fn next_across(self) -> Self {
        Self(unsafe { _mm256_shufflehi_epi16::<0b11_00_10_01>(_mm256_shufflelo_epi16::<0b11_00_10_01>(self.0)) })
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
    fn explore(search: &mut Search, board: &Board<Self>) -> ControlFlow<()> {
        unsafe { explore_enabled(search, board) }
    }
}
