//! Sets of the words of a small model.
//!
//! `V` is the number of vectors that the model's domains take. With few, only the lower half of a set is looked at.

use crate::store::Word;
use crate::vectors::filled_lanes;
use std::ops::{BitAnd, BitOrAssign, Not};
use wide::{bytemuck, u16x8, u16x16};

pub const MOST_WORDS: usize = 256;
const VECTORS_A_HALF: usize = 8;

/// For each byte, a lane of ones for each of its bits.
static SPREAD: [u16x8; 256] = {
    let mut spread = [u16x8::ZERO; 256];
    let mut byte = 0;
    while byte < 256 {
        let mut lanes = [0; 8];
        let mut bit = 0;
        while bit < 8 {
            lanes[bit] = (byte as u16 >> bit & 1).wrapping_neg();
            bit += 1;
        }
        spread[byte] = u16x8::new(lanes);
        byte += 1;
    }
    spread
};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Words([u128; 2]);

impl Words {
    pub const ALL: Self = Self([u128::MAX; 2]);

    pub fn of(words: &[Word]) -> Self {
        let mut parts = [0u64; 4];
        words.iter().for_each(|&word| parts[word as usize / 64 % 4] |= 1 << (word % 64));
        Self([0, 2].map(|low| u128::from(parts[low + 1]) << 64 | u128::from(parts[low])))
    }

    #[inline(always)]
    pub fn only<const V: usize>(word: u8) -> Self {
        let bit = 1 << (word % 128);
        Self(if V > VECTORS_A_HALF && word >= 128 { [0, bit] } else { [bit, 0] })
    }

    #[inline(always)]
    pub fn add<const V: usize>(&mut self, other: Self) {
        (0..V.div_ceil(VECTORS_A_HALF)).for_each(|half| self.0[half] |= other.0[half]);
    }

    /// The words whose lanes are not zero.
    #[inline(always)]
    pub fn of_lanes<const V: usize>(mut vector: impl FnMut(usize) -> u16x16) -> Self {
        let mut set = Self::default();
        for index in 0..V {
            set.0[index / VECTORS_A_HALF] |= u128::from(filled_lanes(vector(index))) << (index % VECTORS_A_HALF * 16);
        }
        set
    }

    /// A lane of ones for each member among the words of one vector.
    #[inline(always)]
    pub fn lanes(&self, vector: usize) -> u16x16 {
        let members = self.0[vector / VECTORS_A_HALF] >> (vector % VECTORS_A_HALF * 16);
        bytemuck::cast([members as u8, (members >> 8) as u8].map(|byte| SPREAD[usize::from(byte)]))
    }

    pub fn len(self) -> usize {
        (self.0[0].count_ones() + self.0[1].count_ones()) as usize
    }

    #[inline(always)]
    fn halves<const V: usize>(self) -> [u128; 2] {
        [self.0[0], if V > VECTORS_A_HALF { self.0[1] } else { 0 }]
    }

    #[inline(always)]
    pub fn is_empty<const V: usize>(self) -> bool {
        let [low, high] = self.halves::<V>();
        low | high == 0
    }

    #[inline(always)]
    pub fn first<const V: usize>(self) -> u8 {
        let [low, high] = self.halves::<V>();
        (if V > VECTORS_A_HALF && low == 0 { 128 + high.trailing_zeros() } else { low.trailing_zeros() }) as u8
    }

    /// The members of a set of two or three, of which the second may be the last.
    #[inline(always)]
    pub fn first_two_and_last<const V: usize>(self) -> [u8; 3] {
        let [low, high] = self.halves::<V>();
        let rest = Self([low & low.wrapping_sub(1), if low == 0 { high & high.wrapping_sub(1) } else { high }]);
        let last = if high == 0 { 127 - (low | 1).leading_zeros() } else { 255 - high.leading_zeros() };
        [self.first::<V>(), rest.first::<V>(), last as u8]
    }

    /// Visits the members, lowest first.
    #[inline(always)]
    pub fn for_each<const V: usize>(self, mut visit: impl FnMut(u8)) {
        for half in 0..V.div_ceil(VECTORS_A_HALF) {
            let mut left = self.0[half];
            while left != 0 {
                visit((128 * half) as u8 + left.trailing_zeros() as u8);
                left &= left - 1;
            }
        }
    }
}

impl BitAnd for Words {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }
}

impl BitOrAssign for Words {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 = [self.0[0] | other.0[0], self.0[1] | other.0[1]];
    }
}

impl Not for Words {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self([!self.0[0], !self.0[1]])
    }
}
