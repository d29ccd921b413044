//! Literals: yes-or-no statements about one variable.

use crate::bits::{self, Mask};
use crate::blocks::{Block, Blocks};
use crate::rules::Linear;
use crate::store::{Literal, NONE, Word};
use crate::{Int, Model, ModelError};
use smallvec::SmallVec;
use std::ops::{Not, RangeInclusive};

/// The statement that a variable takes one of some values. [`Model::literal`] makes one, and `!` negates it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lit {
    /// `NONE` for the two constants.
    word: Word,
    values: Mask,
}

impl Lit {
    /// The literal that always holds.
    pub const TRUE: Self = Self { word: NONE, values: Mask::MAX };
    /// The literal that never holds.
    pub const FALSE: Self = Self { word: NONE, values: 0 };

    pub(crate) fn from_literal(literal: Literal) -> Self {
        Self { word: literal.word, values: literal.values }
    }

    /// The word and its values, unless this is a constant.
    pub(crate) fn as_literal(self) -> Option<Literal> {
        (self.word != NONE).then_some(Literal { word: self.word, values: self.values })
    }
}

impl Not for Lit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self { values: !self.values, ..self }
    }
}

impl From<bool> for Lit {
    fn from(holds: bool) -> Self {
        if holds { Self::TRUE } else { Self::FALSE }
    }
}

impl Model {
    /// The literal that holds when the variable lies in one of these ranges.
    pub fn literal(&mut self, variable: impl Into<Int>, values: impl IntoIterator<Item = RangeInclusive<i64>>) -> Lit {
        let int = variable.into();
        if int.has_digits() {
            let in_range = |range| self.reify(Linear::new([(1, int)], range));
            let parts: Vec<Lit> = values.into_iter().map(in_range).collect();
            return self.any_of(&parts);
        }
        if let Some(&word) = int.as_var().and_then(|it| self.variables.get(it.index())).filter(|&&word| word != NONE) {
            let block = Block { word, first: self.lowest().into(), real: Mask::MAX };
            let bits = values.into_iter().fold(0, |bits, range| bits | block.between(*range.start(), *range.end()));
            return self.literal_on_word(word, bits);
        }
        let blocks = self.blocks(int);
        self.literal_on_blocks(&blocks, values)
    }

    /// With the least work, a variable of the two lowest values. `higher` becomes the literal of the second.
    #[doc(hidden)]
    #[inline]
    pub fn zero_or_one(&mut self, higher: &mut Lit) -> crate::Var {
        let word = self.word(0b11);
        *higher = Lit { word, values: 0b10 };
        self.declare(word)
    }

    pub(crate) fn literal_on_blocks(
        &mut self,
        blocks: &Blocks,
        values: impl IntoIterator<Item = RangeInclusive<i64>>,
    ) -> Lit {
        let mut masks: SmallVec<[Mask; 4]> = smallvec::smallvec![0; blocks.len()];
        for range in values {
            for (mask, block) in masks.iter_mut().zip(blocks.iter()) {
                *mask |= block.between(*range.start(), *range.end());
            }
        }
        if let [block] = &blocks[..] {
            return self.literal_on_word(block.word, masks[0]);
        }
        let parts = |side: fn(&Block, Mask) -> Mask| -> Vec<Lit> {
            let each = blocks.iter().zip(&masks);
            let parts = each.map(|(block, &mask)| self.literal_on_word(block.word, side(block, mask)));
            parts.filter(|&part| part != Lit::FALSE).collect()
        };
        let inside = parts(|_, mask| mask);
        let outside = parts(|block, mask| block.real & !mask);
        if inside.len() <= 1 {
            return self.any_of(&inside);
        }
        if outside.len() <= 1 {
            return !self.any_of(&outside);
        }
        let flag = self.any_of(&inside);
        self.define_any_of(!flag, &outside);
        flag
    }

    /// Bits outside the domain go with its lowest value, so that opposite literals are exact negations.
    #[inline]
    fn literal_on_word(&self, word: Word, values: Mask) -> Lit {
        let domain = self.domains[word as usize];
        if values & domain == 0 {
            Lit::FALSE
        } else if domain & !values == 0 {
            Lit::TRUE
        } else if values & bits::lowest(domain) == 0 {
            Lit { word, values: values & domain }
        } else {
            Lit { word, values: values | !domain }
        }
    }

    /// A literal on a new word of two values. The variables must determine it, or counts go wrong.
    pub(crate) fn flag(&mut self) -> Lit {
        Lit { word: self.word(0b11), values: 0b10 }
    }

    /// Whether the literal holds, if the model's domains already decide that. One from another model is a fault.
    #[inline]
    pub(crate) fn truth_of(&mut self, lit: Lit) -> Option<bool> {
        if lit.word == NONE {
            return Some(lit == Lit::TRUE);
        }
        let Some(&domain) = self.domains.get(lit.word as usize) else {
            self.reject(ModelError::ForeignLiteral);
            return Some(false);
        };
        if domain & lit.values == 0 { Some(false) } else { (domain & !lit.values == 0).then_some(true) }
    }

    /// The literal on a word of this model. A constant gets a word of one value.
    #[inline]
    pub(crate) fn resolve(&mut self, lit: Lit) -> Literal {
        let Some(holds) = self.truth_of(lit) else {
            return Literal { word: lit.word, values: lit.values };
        };
        let word = self.constant_word();
        Literal { word, values: if holds { 0b01 } else { 0b10 } }
    }
}
