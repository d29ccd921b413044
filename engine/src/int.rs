//! Integer variables of any range.
//!
//! | Values | Held as |
//! |---|---|
//! | Up to 64 | One word |
//! | Up to [`MOST_DIRECT_VALUES`] | [`Blocks`], with a bit for each value |
//! | More | Digits in base 64, a word each, which only linear rules read |

use crate::blocks::{Block, Blocks};
use crate::digits::Positional;
use crate::model::Wide;
use crate::rules::{ELSEWHERE, Linear};
use crate::store::{NONE, Word};
use crate::{Candidates, Lit, Model, ModelError, Value, Var};
use std::ops::RangeInclusive;

/// The most values that get a bit each.
pub(crate) const MOST_DIRECT_VALUES: usize = 4096;
/// No integer reaches beyond this, either side of 0, which leaves room to add and subtract in an `i64`.
const LARGEST_MAGNITUDE: i64 = 1 << 56;
const DIGIT_BITS: u32 = 6;

/// An integer variable of a [`Model`], whose range may be negative or wide. Every [`Var`] converts to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Int {
    /// The variable that holds it, or its least significant digit. Further digits are the variables that follow.
    var: Var,
    digits: u8,
    /// What to add to the value that the variables spell.
    offset: i64,
    /// False if the variable's own values are not the integer's.
    is_plain: bool,
}

impl From<Var> for Int {
    fn from(var: Var) -> Self {
        Self { var, digits: 1, offset: 0, is_plain: true }
    }
}

impl Int {
    /// Its value in a solution of its model.
    pub fn value(self, solution: &[Value]) -> i64 {
        self.digits().fold(self.offset, |sum, (weight, digit)| sum + weight * i64::from(solution[digit.index()]))
    }

    /// The same variable as a [`Var`], if its range lies among the 64 values from the model's lowest.
    pub fn as_var(self) -> Option<Var> {
        self.is_plain.then_some(self.var)
    }

    pub(crate) fn has_digits(self) -> bool {
        self.digits > 1
    }

    /// The integer is [`Self::offset`] plus each of these variables times its weight.
    pub(crate) fn digits(self) -> impl DoubleEndedIterator<Item = (i64, Var)> + Clone {
        (0..u32::from(self.digits)).map(move |place| (1 << (DIGIT_BITS * place), self.var.after(place)))
    }

    pub(crate) fn first_variable(self) -> Var {
        self.var
    }

    pub(crate) fn offset(self) -> i64 {
        self.offset
    }
}

impl Candidates {
    /// The values that an integer of the model has in some solution, smallest first.
    /// At most 65,536 are listed: if there are more, the candidates are not [`complete`](Self::complete).
    pub fn of(&self, variable: impl Into<Int>) -> Vec<i64> {
        let int = variable.into();
        if let Some((_, values)) = self.positional.iter().find(|(other, _)| *other == int) {
            return values.iter().copied().collect();
        }
        let values = self.values.get(int.var.index()).into_iter().flatten();
        values.map(|&value| int.offset + i64::from(value)).collect()
    }
}

impl Model {
    /// Makes an integer variable. Its range must lie within ±2<sup>56</sup>; an empty one leaves no solution.
    #[inline]
    pub fn integer(&mut self, values: RangeInclusive<i64>) -> Int {
        let low = *values.start();
        let high = *values.end();
        let lowest = self.lowest();
        let window = i64::from(lowest)..=i64::from(lowest.saturating_add(63));
        if window.contains(&low) && window.contains(&high) {
            return self.variable(low as Value..=high as Value).into();
        }
        if low > high {
            self.impossible = true;
        } else if low < -LARGEST_MAGNITUDE || high > LARGEST_MAGNITUDE {
            self.reject(ModelError::TooLarge("an integer must lie between -2^56 and 2^56"));
        } else if lowest > Value::MAX - 63 {
            self.reject(ModelError::TooLarge("integers need a model whose lowest value is at most 65,472"));
        } else if high - low < MOST_DIRECT_VALUES as i64 {
            return self.direct_integer(low, (high - low) as usize + 1);
        } else {
            return self.positional_integer(low, high);
        }
        self.variable(lowest..=lowest).into()
    }

    fn direct_integer(&mut self, low: i64, count: usize) -> Int {
        let blocks = self.new_blocks(0, count);
        if let [block] = &blocks[..] {
            let var = self.declare(block.word);
            return Int { var, digits: 1, offset: low - i64::from(self.lowest()), is_plain: false };
        }
        let var = self.declare(NONE);
        let words = blocks.iter().map(|block| (block.word, block.first as Value)).collect();
        self.wide.insert(var.index(), Wide { range: 0..=count as Value - 1, listed: None, words });
        Int { var, digits: 1, offset: low, is_plain: false }
    }

    fn positional_integer(&mut self, low: i64, high: i64) -> Int {
        let span = high - low;
        let digits = span.ilog2() / DIGIT_BITS + 1;
        let lowest = self.lowest();
        let var = self.variable(lowest..=lowest + 63);
        let mut offset = low - i64::from(lowest);
        for place in 1..digits {
            let largest = (span >> (DIGIT_BITS * place)).min(63);
            self.variable(lowest..=lowest + largest as Value);
            offset = offset.wrapping_sub(i64::from(lowest).wrapping_shl(DIGIT_BITS * place));
        }
        let int = Int { var, digits: digits as u8, offset, is_plain: false };
        if i128::from(lowest) << (DIGIT_BITS * (digits - 1)) > i128::from(LARGEST_MAGNITUDE) {
            self.reject(ModelError::TooLarge("an integer is too wide for a model with so high a lowest value"));
            return var.into();
        }
        self.positional.push(Positional::new(int, self));
        self.post(Linear::new([(1, int)], i64::MIN..=high));
        int
    }

    /// Makes a variable auxiliary: solutions that differ only in such variables count as one solution.
    pub fn auxiliary(&mut self, variable: impl Into<Int>) {
        for (_, digit) in variable.into().digits() {
            if self.accepts(&[digit]) {
                self.auxiliary_variables.push(digit);
            }
        }
    }

    /// The words of a variable of this model.
    pub(crate) fn words_of(&self, variable: Var) -> impl Iterator<Item = Word> {
        let plain = Some(self.variables[variable.index()]).filter(|&word| word != NONE);
        let wide = self.wide.get(&variable.index()).into_iter().flat_map(|wide| &wide.words);
        plain.into_iter().chain(wide.map(|&(word, _)| word))
    }

    /// The words of an integer that has a bit for each value. Any other is a fault, and gets a stand-in.
    pub(crate) fn blocks(&mut self, int: Int) -> Blocks {
        if int.has_digits() {
            self.reject(ModelError::TooLarge("this rule takes integers of at most 4,096 values"));
        } else if self.accepts(&[int.var]) {
            let word = self.variables[int.var.index()];
            if word != NONE {
                return Blocks::of_word(word, int.offset + i64::from(self.lowest()));
            }
            let block =
                |&(word, first): &(Word, Value)| Block { word, first: int.offset + i64::from(first), real: !ELSEWHERE };
            let blocks = Blocks(self.wide[&int.var.index()].words.iter().map(block).collect());
            if !blocks.is_empty() {
                return blocks;
            }
            self.reject(ModelError::TooWide(int.var.index()));
        }
        Blocks::of_word(self.constant_word(), 0)
    }

    /// The blocks of any integer, for a rule that only tells these ranges of values apart.
    pub(crate) fn classify(&mut self, int: Int, ranges: impl Iterator<Item = RangeInclusive<i64>>) -> Classes {
        if !int.has_digits() {
            return Classes { blocks: self.blocks(int), starts: None };
        }
        let ends = ranges.flat_map(|range| [*range.start(), range.end().saturating_add(1)]);
        let mut starts: Vec<i64> = ends.chain([i64::MIN]).collect();
        starts.sort_unstable();
        starts.dedup();
        if starts.len() > MOST_DIRECT_VALUES {
            self.reject(ModelError::TooLarge("a rule tells more than 4,096 ranges of a wide integer apart"));
            starts.truncate(1);
        }
        let blocks = self.new_blocks(0, starts.len());
        for (class, &start) in (0..).zip(&starts).skip(1) {
            let reaches: Lit = self.literal_on_blocks(&blocks, [class..=i64::MAX]);
            self.post_if(reaches, Linear::new([(1, int)], start..=i64::MAX));
            self.post_if(!reaches, Linear::new([(1, int)], i64::MIN..=start - 1));
        }
        Classes { blocks, starts: Some(starts) }
    }
}

/// An integer as a table or an automaton reads it: by its values, or by the range that a value lies in.
pub(crate) struct Classes {
    pub blocks: Blocks,
    /// Where each range starts, unless the blocks hold the values themselves.
    starts: Option<Vec<i64>>,
}

impl Classes {
    /// What the blocks hold when the integer has this value.
    pub fn of(&self, value: i64) -> i64 {
        self.starts.as_ref().map_or(value, |starts| starts.partition_point(|&start| start <= value) as i64 - 1)
    }
}
