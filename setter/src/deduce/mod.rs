//! The simplest deductions of each family, on a puzzle that is known to have a solution.
//!
//! A generator asks hundreds of times whether some clues fix the answer. These answer in microseconds, because they
//! build no model, give no reasons, and carry on from a copy when clues are added. Each deduction is sound,
//! so reaching a full grid proves that the solution is unique.

mod cage;
mod digits;
mod edges;
mod path;
mod patterns;
mod search;

pub(crate) use cage::{Cage, Operation, Strength};
pub(crate) use digits::{Houses, Pencil};
pub(crate) use edges::Edges;
pub(crate) use path::Places;
pub(crate) use search::LARGEST_SEARCHED;

/// Bit `v` stands for the digit `v`.
pub(crate) type Digits = u32;

/// The place of a cell among those of its grid, in reading order.
pub(crate) type Place = usize;

pub(crate) fn each_digit(mut digits: Digits) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || (digits != 0).then(|| digits.trailing_zeros()).inspect(|_| digits &= digits - 1))
}

fn is_single(digits: Digits) -> bool {
    digits & digits.wrapping_sub(1) == 0
}
