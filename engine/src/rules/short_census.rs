//! How often each class of values occurs among a few places, with a lane of a vector for each class.

use crate::bits::Mask;
use crate::filter::{Filter, restrict};
use crate::vectors::union_of;
use wide::u16x8;

/// Every count has a bit in a mask, with room to spare.
const MOST_PLACES: usize = 32;

pub(super) struct ShortCensus {
    /// They have every value of the places between them.
    classes: u16x8,
    /// For each class, the least and the most places that take it.
    least: u16x8,
    most: u16x8,
}

impl ShortCensus {
    /// Each class is its values and its counts, as bits. `None` unless all are small, and the counts have no gaps.
    pub fn new(classes: &[(Mask, u64)], places: usize) -> Option<Self> {
        // For a class of one value it pays to know which places differ.
        if classes.len() > 8 || places > MOST_PLACES || classes.iter().any(|class| class.0.is_power_of_two()) {
            return None;
        }
        let mut census = Self { classes: u16x8::ZERO, least: u16x8::ZERO, most: u16x8::ZERO };
        for (lane, &(values, counts)) in classes.iter().enumerate() {
            let counts = counts & !(u64::MAX << 1 << places);
            let (least, most) = (counts.trailing_zeros(), counts.checked_ilog2()?);
            let values: u16 = values.try_into().ok().filter(|_| counts.count_ones() == most - least + 1)?;
            census.classes.as_mut_array()[lane] = values;
            census.least.as_mut_array()[lane] = least as u16;
            census.most.as_mut_array()[lane] = most as u16;
        }
        Some(census)
    }
}

impl Filter for ShortCensus {
    fn narrow(&self, domains: &mut [Mask], _: &mut [Mask]) -> Option<Mask> {
        // A comparison gives -1 where it holds.
        let mut may = u16x8::splat(domains.len() as u16);
        let mut must = u16x8::ZERO;
        for &domain in domains.iter() {
            let domain = u16x8::splat(domain as u16);
            may += (domain & self.classes).simd_eq(u16x8::ZERO);
            must -= (domain & self.classes).simd_eq(domain);
        }
        let (least, most) = (self.least.max(must), self.most.min(may));
        let places = domains.len() as u16;
        let spare = u16x8::splat(places.checked_sub(least.reduce_add())?);
        let excess = u16x8::splat(most.reduce_add().checked_sub(places)?);
        if least.simd_gt(most).any() {
            return None;
        }
        // The counts add up to the number of places.
        let (least, most) = (least.max(most.saturating_sub(excess)), most.min(least + spare));
        let full = Mask::from(union_of(self.classes & most.simd_eq(must)));
        let needed = self.classes & least.simd_eq(may);
        if ((most.simd_eq(must) | least.simd_eq(may)) & may.simd_gt(must)).none() {
            return Some(0);
        }
        for domain in domains.iter_mut() {
            let lanes = u16x8::splat(*domain as u16);
            let is_settled = (lanes & self.classes).simd_eq(lanes).any();
            let forbidden = union_of(!needed & !(lanes & needed).simd_eq(u16x8::ZERO));
            restrict(domain, !(Mask::from(forbidden) | if is_settled { 0 } else { full }))?;
        }
        Some(0)
    }
}
