//! What depth-first search guesses next: dom/wdeg, with the weights on words rather than on rules.
//!
//! Weighting values as well as words, and branching on a value's two places in a house, are credited in docs/engine.md.
//! Rating each value by its impact instead did worse on most hard models, and weighting only the last guess of a dead
//! end made trees three to ten times larger.

use super::Random;
use super::state::{Ratios, State};
use crate::Heuristic;
use crate::bits::{self, Mask};
use crate::digits;
use crate::model::Kind;
use crate::plan::Plan;
use crate::store::{Literal, Store, Word};

/// At the start, each rule other than a house shares this weight among its open words.
const RULE_WEIGHT: f32 = 64.0;
/// A dead end adds 1 to the word of the step that led to it, and shares this among the words that the step fixed...
const WEIGHT_FOR_FIXED: f32 = 16.0;
/// ...and this among the words of the rule that failed.
const WEIGHT_FOR_FAILED: f32 = 2.0;
/// Only this many of the fixed words, the latest, get a share.
const MOST_FIXED_WORDS: usize = 31;
/// A dead end at this depth has its nominal weight. Shallower ones cut off more, and weigh more.
const USUAL_DEPTH: f32 = 12.0;
/// Each dead end counts for this much more than the one before.
const GROWTH: f32 = 1.002;
/// The part of its weight that the heaviest value adds to each word that has it.
const VALUE_BONUS: f32 = 0.2;

/// How much each word and each value has had to do with dead ends.
#[derive(Clone)]
pub struct Weights {
    /// Filled up to whole vectors.
    pub words: Vec<f32>,
    values: [f32; 64],
    /// The bit of the value with the highest weight.
    heaviest_value: usize,
    increment: f32,
}

#[derive(Clone, Copy)]
pub struct Branch {
    pub guess: Literal,
    /// Into how many like parts the guess and its alternatives split the tree.
    pub ways: u32,
}

impl Weights {
    /// Words start with a weight for the rules that bear on them; short rules weigh most.
    pub fn new(plan: &Plan, store: &Store, random: &mut Random) -> Self {
        let mut words: Vec<f32> = store.domains.iter().map(|_| 1.0 + random.jitter()).collect();
        for propagator in plan.propagators.iter().filter(|propagator| !propagator.is_implied()) {
            let open = plan.scopes[propagator.scope].iter().filter(|&&word| !bits::is_fixed(store.domain(word)));
            let share = match &propagator.kind {
                Kind::Filter(_) => RULE_WEIGHT / open.clone().count() as f32,
                Kind::House(_) => 1.0,
                Kind::Global(rule) => {
                    rule.as_counters().inspect(|counters| counters.add_weights(store, &mut words));
                    continue;
                }
            };
            open.for_each(|&word| words[word as usize] += share);
        }
        words.resize(words.len().next_multiple_of(Ratios::LANES), 0.0);
        Self { words, values: [0.0; 64], heaviest_value: 0, increment: 1.0 }
    }

    /// Raises the weights of what led to the store's failure.
    /// Raising the step's word alone gives trees three to ten times larger.
    pub fn record_conflict(&mut self, plan: &Plan, store: &impl State, step: Word) {
        if !plan.config.uses(Heuristic::ConflictWeights) {
            return;
        }
        let weight = self.increment * USUAL_DEPTH / (store.level() + 1) as f32;
        self.raise(store, step, weight);
        let mut fixed = [0; MOST_FIXED_WORDS + 1];
        let count = store.latest_fixed(&mut fixed);
        for &word in &fixed[..count] {
            self.raise(store, word, weight * WEIGHT_FOR_FIXED / count as f32);
        }
        let failed = store.failed_words(plan);
        let share = weight * WEIGHT_FOR_FAILED / failed.len() as f32;
        for &word in failed {
            self.words[word as usize] += share;
        }
        self.increment *= GROWTH;
        if self.increment > 1e20 {
            self.words.iter_mut().chain(&mut self.values).for_each(|weight| *weight = *weight * 1e-20 + 1e-6);
            self.increment *= 1e-20;
        }
    }

    fn raise(&mut self, store: &impl State, word: Word, share: f32) {
        self.words[word as usize] += share;
        if store.domain(word).is_power_of_two() {
            let value = store.domain(word).trailing_zeros() as usize;
            self.values[value] += share;
            if self.values[value] > self.values[self.heaviest_value] {
                self.heaviest_value = value;
            }
        }
    }

    /// A guess at the open word with the highest ratio of weight to domain size.
    pub fn choose(&self, plan: &Plan, store: &impl State, open: &[Word], random: &mut Random) -> Option<Branch> {
        let bonus = self.values[self.heaviest_value] * VALUE_BONUS;
        let heaviest: Mask = Mask::from(bonus > 0.0) << self.heaviest_value;
        let (word, ratio) = store.highest_ratio(open, Ratios { weights: &self.words, value: heaviest, bonus })?;
        let word = digits::leading_word(&plan.positional, word, |digit| store.domain(digit));
        let domain = store.domain(word);
        let ways = domain.count_ones();
        if ways > 2
            && plan.config.uses(Heuristic::PlaceBranching)
            && let Some(guess) = store.heaviest_place(plan, open, &self.words, 2.0 * ratio)
        {
            return Some(Branch { guess, ways: 2 });
        }
        let values = if domain & heaviest == 0 { random.pick(domain) } else { heaviest };
        Some(Branch { guess: Literal { word, values }, ways })
    }
}
