//! What depth-first search guesses next: dom/wdeg, with the weights on words rather than on rules.
//!
//! Weighting values as well as words, and branching on a value's two places in a house, are credited in docs/engine.md.
//! Rating each value by its impact instead did worse on most hard models, and weighting only the last guess of a dead
//! end made trees three to ten times larger.

use super::Random;
use crate::Heuristic;
use crate::bits::{self, Mask};
use crate::digits;
use crate::model::Kind;
use crate::plan::Plan;
use crate::store::{Literal, NONE, Store, Word};

/// At the start, each rule other than a house shares this weight among its open words.
const RULE_WEIGHT: f32 = 16.0;
/// A dead end adds 1 to the word of the step that led to it, and shares this among the words that the step fixed...
const WEIGHT_FOR_FIXED: f32 = 10.0;
/// ...and this among the words of the rule that failed.
const WEIGHT_FOR_FAILED: f32 = 2.0;
/// Only this many of the fixed words, the latest, get a share.
const MOST_FIXED_WORDS: usize = 31;
/// A dead end at this depth has its nominal weight. Shallower ones cut off more, and weigh more.
const USUAL_DEPTH: f32 = 12.0;
/// Each dead end counts for this much more than the one before.
const GROWTH: f32 = 1.0002;
/// The part of its weight that the heaviest value adds to each word that has it.
const VALUE_BONUS: f32 = 0.2;

/// The sizes of small domains, since a portable build has no instruction that counts bits.
static SIZES: [u8; 512] = {
    let mut sizes = [0; 512];
    let mut domain = 0usize;
    while domain < sizes.len() {
        sizes[domain] = domain.count_ones() as u8;
        domain += 1;
    }
    sizes
};

/// How much each word and each value has had to do with dead ends.
#[derive(Clone)]
pub struct Weights {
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
            let share = match propagator.kind {
                Kind::Filter(_) => RULE_WEIGHT / open.clone().count() as f32,
                Kind::House(_) => 1.0,
                Kind::Global(_) => continue,
            };
            open.for_each(|&word| words[word as usize] += share);
        }
        Self { words, values: [0.0; 64], heaviest_value: 0, increment: 1.0 }
    }

    /// Raises the weights of what led to the store's failure.
    /// Raising the step's word alone gives trees three to ten times larger.
    pub fn record_conflict(&mut self, plan: &Plan, store: &Store, step: Word) {
        if !plan.config.uses(Heuristic::ConflictWeights) {
            return;
        }
        let weight = self.increment * (USUAL_DEPTH / (store.level() + 1) as f32).powi(2);
        self.raise(store, step, weight);
        self.raise_fixed_words(store, weight);
        let failed = match (store.failure.word, plan.propagators.get(store.failure.cause.source as usize)) {
            (NONE, Some(propagator)) => &plan.scopes[propagator.scope],
            (NONE, None) => &[],
            _ => std::slice::from_ref(&store.failure.word),
        };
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

    /// Shares a weight among the words that were fixed since the last step.
    fn raise_fixed_words(&mut self, store: &Store, weight: f32) {
        let mut fixed = [0; MOST_FIXED_WORDS + 1];
        let mut count = 0;
        for (position, entry) in store.trail.iter().enumerate().rev() {
            if entry.cause.is_decision() || count == MOST_FIXED_WORDS {
                break;
            }
            // Written always and kept by counting, which needs no branch.
            fixed[count] = entry.word;
            let is_latest = store.latest[entry.word as usize] as usize == position;
            count += usize::from(is_latest & bits::is_fixed(store.domain(entry.word)));
        }
        for &word in &fixed[..count] {
            self.raise(store, word, weight * WEIGHT_FOR_FIXED / count as f32);
        }
    }

    fn raise(&mut self, store: &Store, word: Word, share: f32) {
        self.words[word as usize] += share;
        if bits::is_fixed(store.domain(word)) {
            let value = store.domain(word).trailing_zeros() as usize;
            self.values[value] += share;
            if self.values[value] > self.values[self.heaviest_value] {
                self.heaviest_value = value;
            }
        }
    }

    /// A guess at the open word with the highest ratio of weight to domain size.
    pub fn choose(&self, plan: &Plan, store: &Store, open: &[Word], random: &mut Random) -> Option<Branch> {
        let bonus = self.values[self.heaviest_value] * VALUE_BONUS;
        let heaviest: Mask = Mask::from(bonus > 0.0) << self.heaviest_value;
        // The ratio goes in the high half and the word in the low. Ratios are positive, so their bits sort as they do,
        // and comparing integers needs no branch.
        let rank = |&word: &Word| {
            let domain = store.domain(word);
            let weight = self.words[word as usize] + bonus * f32::from(domain & heaviest != 0);
            let size = SIZES.get(domain as usize).map_or_else(|| domain.count_ones(), |&size| size.into());
            u64::from((weight / size as f32).to_bits()) << 32 | u64::from(!word)
        };
        let highest = open.iter().map(rank).max()?;
        let word = digits::leading_word(&plan.positional, !highest as Word, store);
        let ratio = f32::from_bits((highest >> 32) as u32);
        let domain = store.domain(word);
        let ways = domain.count_ones();
        if ways > 2
            && plan.config.uses(Heuristic::PlaceBranching)
            && let Some(branch) = self.choose_place(plan, store, open, 2.0 * ratio)
        {
            return Some(branch);
        }
        let values = if domain & heaviest == 0 { random.pick(domain) } else { heaviest };
        Some(Branch { guess: Literal { word, values }, ways })
    }

    /// The heaviest word above `bar` that is one of just two places for a value in a house.
    fn choose_place(&self, plan: &Plan, store: &Store, open: &[Word], mut bar: f32) -> Option<Branch> {
        let mut branch = None;
        for &word in open {
            if self.words[word as usize] <= bar {
                continue;
            }
            let mut with_two_places = 0;
            for &house in &plan.houses()[word] {
                let others =
                    plan.scopes[house].iter().map(|&other| if other == word { 0 } else { store.domain(other) });
                let (_, twice_elsewhere) = bits::once_and_twice(others);
                with_two_places |= store.domain(word) & !twice_elsewhere;
            }
            if with_two_places != 0 {
                bar = self.words[word as usize];
                branch = Some(Branch { guess: Literal { word, values: bits::lowest(with_two_places) }, ways: 2 });
            }
        }
        branch
    }
}
