//! The backend for WebAssembly that is built with `-C target-feature=+simd128`.
//!
//! Safety: every `unsafe` block transmutes between plain 16-byte types.
#![allow(unsafe_code)]

use std::arch::wasm32::*;
use std::mem::transmute;

use super::halves::{Half, NEXT_ACROSS};

#[derive(Clone, Copy)]
pub(super) struct Simd128(v128);

macro_rules! lane_wise {
    ($($name:ident: $intrinsic:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self($intrinsic(self.0, other.0))
        }
    )*};
}

impl Half for Simd128 {
    lane_wise! {
        and: v128_and;
        or: v128_or;
        xor: v128_xor;
        without: v128_andnot;
        plus: u16x8_add;
        minus: u16x8_sub;
        equals: u16x8_eq;
        min: u16x8_min;
        last_and_first: u64x2_shuffle::<1, 2>;
        first_and_last: u64x2_shuffle::<0, 3>;
    }

    #[inline(always)]
    fn from_words(words: [u16; 8]) -> Self {
        Self(unsafe { transmute::<[u16; 8], v128>(words) })
    }

    #[inline(always)]
    fn words(self) -> [u16; 8] {
        unsafe { transmute::<v128, [u16; 8]>(self.0) }
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        Self(u16x8_shl(self.0, BITS as u32))
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        Self(u16x8_shr(self.0, BITS as u32))
    }

    #[inline(always)]
    fn next_across(self) -> Self {
        Self(u8x16_swizzle(self.0, unsafe { transmute::<[u8; 16], v128>(NEXT_ACROSS) }))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        !v128_any_true(self.0)
    }

    #[inline(always)]
    fn least(self) -> u16 {
        let four = u16x8_min(self.0, u64x2_shuffle::<1, 1>(self.0, self.0));
        let two = u16x8_min(four, u64x2_shr(four, 32));
        u16x8_extract_lane::<0>(u16x8_min(two, u64x2_shr(two, 16)))
    }
}
