//! The backend for any processor: plain arrays, which the compiler vectorises as it can.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor};

use super::{Lanes, Words};

#[derive(Clone, Copy)]
pub(crate) struct Portable(Words);

macro_rules! lane_wise {
    ($($name:ident: |$a:ident, $b:ident| $result:expr;)*) => {$(
        #[inline(always)]
        fn $name(mut self, other: Self) -> Self {
            for lane in 0..16 {
                let ($a, $b) = (self.0[lane], other.0[lane]);
                self.0[lane] = $result;
            }
            self
        }
    )*};
}

impl BitAnd for Portable {
    type Output = Self;
    lane_wise! { bitand: |a, b| a & b; }
}

impl BitOr for Portable {
    type Output = Self;
    lane_wise! { bitor: |a, b| a | b; }
}

impl BitXor for Portable {
    type Output = Self;
    lane_wise! { bitxor: |a, b| a ^ b; }
}

impl Lanes for Portable {
    lane_wise! {
        without: |a, b| a & !b;
        plus: |a, b| a.wrapping_add(b);
        minus: |a, b| a.wrapping_sub(b);
        equals: |a, b| if a == b { u16::MAX } else { 0 };
        min: |a, b| a.min(b);
        or_else: |a, b| if a == 0 { b } else { a };
    }

    #[inline(always)]
    fn from_words(words: Words) -> Self {
        Self(words)
    }

    #[inline(always)]
    fn words(self) -> Words {
        self.0
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        Self(self.0.map(|word| word << BITS))
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        Self(self.0.map(|word| word >> BITS))
    }

    #[inline(always)]
    fn least(self) -> u16 {
        self.0.into_iter().fold(u16::MAX, u16::min)
    }

    #[inline(always)]
    fn next_across(self) -> Self {
        Self(from_fn(|lane| self.0[lane / 4 * 4 + [1, 2, 0, 3][lane % 4]]))
    }

    #[inline(always)]
    fn next_down(self) -> Self {
        Self(from_fn(|lane| self.0[[1, 2, 0, 3][lane / 4] * 4 + lane % 4]))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0 == [0; 16]
    }

    #[inline]
    fn enable<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}
