//! The backend for 64-bit ARM.
//!
//! Safety: this module is compiled only for targets that have NEON. Every `unsafe` block relies on that, or transmutes
//! between plain 16-byte types.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::mem::transmute;

use super::halves::{Half, NEXT_ACROSS};

#[derive(Clone, Copy)]
pub(super) struct Neon(uint16x8_t);

macro_rules! lane_wise {
    ($($name:ident: $intrinsic:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    )*};
}

impl Half for Neon {
    lane_wise! {
        and: vandq_u16;
        or: vorrq_u16;
        xor: veorq_u16;
        without: vbicq_u16;
        plus: vaddq_u16;
        minus: vsubq_u16;
        equals: vceqq_u16;
        min: vminq_u16;
        last_and_first: vextq_u16::<4>;
    }

    #[inline(always)]
    fn from_words(words: [u16; 8]) -> Self {
        Self(unsafe { transmute::<[u16; 8], uint16x8_t>(words) })
    }

    #[inline(always)]
    fn words(self) -> [u16; 8] {
        unsafe { transmute::<uint16x8_t, [u16; 8]>(self.0) }
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        Self(unsafe { vshlq_n_u16::<BITS>(self.0) })
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        Self(unsafe { vshrq_n_u16::<BITS>(self.0) })
    }

    #[inline(always)]
    fn next_across(self) -> Self {
        unsafe {
            let sources = transmute::<[u8; 16], uint8x16_t>(NEXT_ACROSS);
            Self(vreinterpretq_u16_u8(vqtbl1q_u8(vreinterpretq_u8_u16(self.0), sources)))
        }
    }

    #[inline(always)]
    fn first_and_last(self, other: Self) -> Self {
        Self(unsafe { vcombine_u16(vget_low_u16(self.0), vget_high_u16(other.0)) })
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        unsafe { vmaxvq_u32(vreinterpretq_u32_u16(self.0)) == 0 }
    }

    #[inline(always)]
    fn least(self) -> u16 {
        unsafe { vminvq_u16(self.0) }
    }
}
