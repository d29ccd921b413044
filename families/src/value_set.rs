//! Small sets of digits.

use crate::Value;
use std::{fmt, ops};

/// A set of digits. It holds numbers below 127; a larger one becomes 127, which no grid accepts.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ValueSet(u128);

impl ValueSet {
    /// The set in which bit `v` stands for the digit `v`.
    pub const fn from_bits(bits: u128) -> Self {
        Self(bits)
    }

    /// Bit `v` stands for the digit `v`.
    pub const fn bits(self) -> u128 {
        self.0
    }

    /// Whether the digit is in the set.
    pub fn contains(self, value: Value) -> bool {
        value < 128 && self.0 >> value & 1 == 1
    }

    /// The number of digits.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are no digits.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The smallest digit.
    pub fn min(self) -> Option<Value> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as Value)
    }

    /// The largest digit.
    pub fn max(self) -> Option<Value> {
        self.0.checked_ilog2().map(|bit| bit as Value)
    }

    /// The digits, smallest first.
    pub fn iter(self) -> impl Iterator<Item = Value> + Clone {
        let mut rest = self;
        std::iter::from_fn(move || rest.min().inspect(|_| rest.0 &= rest.0 - 1))
    }
}

impl FromIterator<Value> for ValueSet {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        Self(values.into_iter().fold(0, |bits, value| bits | 1 << value.min(127)))
    }
}

impl ops::BitAnd for ValueSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl ops::BitOr for ValueSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl ops::Sub for ValueSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Debug for ValueSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
