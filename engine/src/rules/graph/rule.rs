//! How a graph rule enters a model: outright, under a condition, or reified.

use super::Graph;
use crate::bits::Mask;
use crate::blocks::Blocks;
use crate::constraint::Post;
use crate::filter::{Cost, Filter, restrict};
use crate::store::Word;
use crate::{Int, Lit, Model, ModelError};

pub trait GraphRule: Send + Sync + 'static {
    fn graph(&self) -> &Graph;

    /// The integers that it reads.
    fn integers(&self) -> Vec<Int> {
        Vec::new()
    }

    fn check(&self) -> Result<(), ModelError> {
        self.graph().check()
    }

    /// The plain definition, given each literal's truth and the values of [`Self::integers`].
    fn holds(&self, is_true: &dyn Fn(Lit) -> bool, integers: &[i64]) -> bool;

    /// Posts propagators for a rule that has passed its check.
    fn post(&self, condition: Lit, model: &mut Model);
}

impl<R: GraphRule> Post for R {
    fn post_if(self: Box<Self>, model: &mut Model, condition: Lit) {
        match self.check() {
            Ok(()) => self.post(condition, model),
            Err(fault) => model.reject(fault),
        }
    }

    fn reify(self: Box<Self>, model: &mut Model) -> Lit {
        if let Err(fault) = self.check() {
            model.reject(fault);
            return Lit::FALSE;
        }
        let flag = model.flag();
        self.post(flag, model);
        let integers: Vec<Blocks> = self.integers().into_iter().map(|int| model.blocks(int)).collect();
        let literals = self.graph().literals().chain([flag]).filter_map(Lit::as_literal);
        let mut words: Vec<Word> = literals.map(|literal| literal.word).collect();
        words.extend(integers.iter().flat_map(Blocks::words));
        words.sort_unstable();
        words.dedup();
        // A literal of another model has been reported by now, and must not be read.
        if model.fault.is_none() {
            model.post_filter(words.clone(), Box::new(Verdict { rule: *self, words, integers, flag }));
        }
        flag
    }
}

/// Sets a flag by the plain definition, once everything that the rule reads is known.
struct Verdict<R> {
    rule: R,
    /// The scope, in rising order.
    words: Vec<Word>,
    integers: Vec<Blocks>,
    flag: Lit,
}

impl<R: GraphRule> Filter for Verdict<R> {
    fn narrow(&self, domains: &mut [Mask], _: &mut [Mask]) -> Option<Mask> {
        let place = |word: Word| self.words.partition_point(|&other| other < word);
        let can_hold = |lit: Lit| match lit.as_literal() {
            Some(literal) => domains[place(literal.word)] & literal.values != 0,
            None => lit == Lit::TRUE,
        };
        if self.rule.graph().literals().any(|lit| can_hold(lit) && can_hold(!lit)) {
            return Some(0);
        }
        let value = |blocks: &Blocks| blocks.iter().find_map(|block| block.fixed(domains[place(block.word)]));
        let Some(values) = self.integers.iter().map(value).collect::<Option<Vec<i64>>>() else { return Some(0) };
        let verdict = if self.rule.holds(&can_hold, &values) { self.flag } else { !self.flag };
        let verdict = verdict.as_literal()?;
        restrict(&mut domains[place(verdict.word)], verdict.values)?;
        Some(0)
    }

    fn cost(&self) -> Cost {
        Cost::High
    }
}
