//! Domains as bit sets. Bit `i` of a mask stands for the model's lowest value plus `i`.

/// A set of values.
pub type Mask = u64;

/// Whether at most one value is left.
#[inline(always)]
pub fn is_fixed(mask: Mask) -> bool {
    mask & mask.wrapping_sub(1) == 0
}

#[inline(always)]
pub fn lowest(mask: Mask) -> Mask {
    mask & mask.wrapping_neg()
}

#[inline(always)]
pub fn first(mask: Mask) -> i64 {
    mask.trailing_zeros().into()
}

#[inline(always)]
pub fn last(mask: Mask) -> i64 {
    63 - i64::from(mask.leading_zeros())
}

/// The bit at `index`, or nothing if no mask has such a bit.
#[inline(always)]
pub fn only(index: i64) -> Mask {
    if (0..64).contains(&index) { 1 << index } else { 0 }
}

/// The bits from 0 to `index`, both included.
#[inline(always)]
pub fn up_to(index: i64) -> Mask {
    if index < 0 { 0 } else { Mask::MAX >> (63 - index.min(63)) }
}

/// The bits from `low` to `high`, both included.
#[inline(always)]
pub fn span(low: i64, high: i64) -> Mask {
    up_to(high) & !up_to(low.saturating_sub(1))
}

/// The indices of the set bits, lowest first.
#[inline(always)]
pub fn ones(mut mask: Mask) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let index = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(index)
    })
}

/// The values that occur in at least one of the masks, and those that occur in at least two.
#[inline(always)]
pub fn once_and_twice(masks: impl Iterator<Item = Mask>) -> (Mask, Mask) {
    masks.fold((0, 0), |(once, twice), mask| (once | mask, twice | once & mask))
}

/// The mask itself if one value is left, or else nothing.
#[inline(always)]
pub fn if_fixed(mask: Mask) -> Mask {
    if is_fixed(mask) { mask } else { 0 }
}
