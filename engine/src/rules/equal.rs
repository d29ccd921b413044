//! Equality of two integers.

use super::Linear;
use crate::bits::{self, Mask};
use crate::blocks::Block;
use crate::constraint::{Post, into_constraint};
use crate::filter::{Cost, Filter, restrict};
use crate::{Int, Lit, Model};

/// Two integers are equal. If they were made with the same range, this is far cheaper to reify than a [`Linear`].
#[derive(Clone, Copy, Debug)]
pub struct Equal([Int; 2]);

impl Equal {
    /// `a == b`.
    pub fn new(a: impl Into<Int>, b: impl Into<Int>) -> Self {
        Self([a.into(), b.into()])
    }

    fn as_sum(self) -> Linear {
        Linear::new([(1, self.0[0]), (-1, self.0[1])], 0..=0)
    }

    /// The blocks of the two, side by side, if equal values have the same bit.
    fn aligned(self, model: &mut Model) -> Option<Vec<[Block; 2]>> {
        if self.0[0] == self.0[1] || self.0.iter().any(|int| int.has_digits()) {
            return None;
        }
        let [a, b] = self.0.map(|int| model.blocks(int));
        let is_aligned =
            a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| a.first == b.first && a.real == b.real);
        is_aligned.then(|| a.iter().zip(b.iter()).map(|(&a, &b)| [a, b]).collect())
    }
}

into_constraint!(Equal);

impl Post for Equal {
    fn post_if(self: Box<Self>, model: &mut Model, condition: Lit) {
        model.post_if(condition, self.as_sum());
    }

    fn reify(self: Box<Self>, model: &mut Model) -> Lit {
        let flag = model.flag();
        model.post_equal_iff(flag, *self);
        flag
    }
}

impl Model {
    /// Requires that the literal holds exactly when the two are equal, with no further variable.
    pub fn post_equal_iff(&mut self, literal: Lit, equal: Equal) {
        let Some(pairs) = equal.aligned(self) else {
            let flag = self.reify(equal.as_sum());
            return self.define_any_of(literal, &[flag]);
        };
        let flag = self.resolve(literal);
        for [a, b] in pairs {
            self.post_filter([a.word, b.word, flag.word], Box::new(SameBlock { real: a.real, holds: flag.values }));
        }
    }
}

/// One block of each integer, and the flag. If that holds the blocks are equal; if not, they share no real value.
struct SameBlock {
    real: Mask,
    holds: Mask,
}

impl Filter for SameBlock {
    fn narrow(&self, domains: &mut [Mask], _: &mut [Mask]) -> Option<Mask> {
        let [a, b, flag] = domains else { return None };
        let shared = *a & *b;
        if shared == 0 {
            restrict(flag, !self.holds)?;
        } else if bits::if_fixed(*a | *b) & self.real != 0 {
            restrict(flag, self.holds)?;
        }
        if *flag & !self.holds == 0 {
            *a = shared;
            *b = shared;
        } else if *flag & self.holds == 0 {
            restrict(a, !(bits::if_fixed(*b) & self.real))?;
            restrict(b, !(bits::if_fixed(*a) & self.real))?;
        }
        Some(0)
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    /// If the blocks must be equal, all that matters is that the second lacks the first's values, or the reverse.
    fn relax(&self, domains: &mut [Mask], widest: &[Mask], _: &mut [Mask]) {
        let [a, b, flag] = domains else { return };
        if *flag & !self.holds != 0 || *a & *b != 0 {
            return;
        }
        if a.count_ones() <= b.count_ones() {
            *b = widest[1] & !*a;
            *a = widest[0] & !*b;
        } else {
            *a = widest[0] & !*b;
            *b = widest[1] & !*a;
        }
    }
}
