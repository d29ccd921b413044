//! Small helpers for vectors of 16-bit domains.

use wide::{bytemuck, u16x8, u16x16};

/// A bit for each lane that is not zero.
#[inline(always)]
pub fn filled_lanes(vector: u16x16) -> u32 {
    vector.simd_eq(u16x16::ZERO).to_bitmask() ^ 0xFFFF
}

/// Ones in each lane that is zero.
#[inline(always)]
pub fn is_zero(lanes: u16x8) -> u16x8 {
    lanes.simd_eq(u16x8::ZERO)
}

/// The values in any of eight lanes.
#[inline(always)]
pub fn union_of(lanes: u16x8) -> u16 {
    let [low, high]: [u64; 2] = bytemuck::cast(lanes);
    let half = (low | high) | (low | high) >> 32;
    (half | half >> 16) as u16
}

/// The values in any of sixteen lanes.
#[inline(always)]
pub fn union_of_all(lanes: u16x16) -> u16 {
    let [low, high]: [u16x8; 2] = bytemuck::cast(lanes);
    union_of(low | high)
}
