//! What the searches need to know about integers that are held as digits.

use crate::bits::{self, Mask};
use crate::cdcl::{Cdcl, Limit, Progress};
use crate::store::{Literal, Word};
use crate::{Int, Meter, Model};
use std::collections::BTreeSet;
use std::ops::Range;

/// Listing the candidates of one such integer stops at this many.
const MOST_CANDIDATES: usize = 1 << 16;

/// An integer that is held as digits.
#[derive(Clone, Debug)]
pub struct Positional {
    pub int: Int,
    /// Least significant first.
    words: Range<Word>,
}

impl Positional {
    pub fn new(int: Int, model: &Model) -> Self {
        let first = model.variables[int.first_variable().index()];
        Self { int, words: first..first + int.digits().count() as Word }
    }

    /// Adds each value that the integer has in some solution. False if the budget ran out, or there are too many.
    pub fn list_values(
        &self,
        cdcl: &mut Cdcl,
        limit: Limit,
        meter: &mut Meter<'_>,
        values: &mut BTreeSet<i64>,
    ) -> bool {
        // The leading digits that are settled, then the values of the next digit that are still to be tried.
        let mut assumed = vec![Literal { word: self.words.end - 1, values: Mask::MAX }];
        let mut untried: Vec<Mask> = Vec::new();
        let mut solution = Vec::new();
        while values.len() < MOST_CANDIDATES {
            cdcl.assume(&assumed);
            let last = assumed.len() - 1;
            let Literal { word, values: allowed } = assumed[last];
            match cdcl.run(limit, meter) {
                Progress::Paused => return false,
                Progress::Exhausted => {
                    let Some(others) = untried.pop() else { return true };
                    assumed.pop();
                    assumed[last - 1].values = others;
                }
                Progress::Solution if word == self.words.start => {
                    solution.clear();
                    cdcl.plan.decode(&cdcl.store.domains, &mut solution);
                    values.insert(self.int.value(&solution));
                    assumed[last].values = allowed & !cdcl.store.domain(word);
                }
                Progress::Solution => {
                    let digit = cdcl.store.domain(word);
                    untried.push(allowed & !digit);
                    assumed[last].values = digit;
                    assumed.push(Literal { word: word - 1, values: Mask::MAX });
                }
            }
        }
        false
    }
}

/// The word to branch on in place of an open one: itself or, if it is a digit, its integer's leading open digit.
/// Bounds say nothing about a digit while a higher one is open, so a guess there could not be refuted.
#[inline]
pub fn leading_word(integers: &[Positional], word: Word, domain: impl Fn(Word) -> Mask) -> Word {
    let next = integers.partition_point(|integer| integer.words.end <= word);
    let Some(integer) = integers.get(next).filter(|integer| integer.words.contains(&word)) else { return word };
    integer.words.clone().rfind(|&digit| !bits::is_fixed(domain(digit))).unwrap_or(word)
}
