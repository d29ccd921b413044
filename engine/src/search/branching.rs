//! What the light search guesses next.
//!
//! Scoring values as well as words, and guessing between a value's two places in a house, are ideas from the
//! Interactive Sudoku Solver.

use super::Random;
use crate::bits::{self, Mask};
use crate::model::Kind;
use crate::plan::Plan;
use crate::store::{Cause, Literal, NONE, Store, Word};

/// Each rule other than a house shares this score among its open words at the start.
const PRESSURE: f32 = 16.0;
/// A dead end scores 1 for the step that led to it, and shares this among the words that the step fixed...
const BLAME_FOR_FIXED: f32 = 10.0;
/// ...and this among the words of the rule that failed.
const BLAME_FOR_FAILED: f32 = 2.0;
/// Only this many of the fixed words, the latest, are blamed.
const MOST_BLAMED: usize = 31;
/// A dead end at this depth has its nominal weight. Shallower ones cut off more, and weigh more.
const USUAL_DEPTH: f32 = 12.0;
/// Each dead end counts for this much more than the one before.
const GROWTH: f32 = 1.0002;
/// The part of its score that the most blamed value adds to each word that has it.
const VALUE_BONUS: f32 = 0.2;

/// The sizes of small domains, since a portable build has no instruction that counts bits.
static SIZES: [u8; 512] = {
    let (mut sizes, mut domain) = ([0; 512], 0usize);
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
    /// The bit of the value with the highest score.
    worst_value: usize,
    increment: f32,
}

/// A guess, and into how many like parts it splits the tree.
pub type Choice = (Literal, u32);

impl Weights {
    /// Words start with a score for the rules that bear on them; short rules weigh most.
    pub fn from_pressure(plan: &Plan, store: &Store, random: &mut Random) -> Self {
        let mut words: Vec<f32> = store.domains.iter().map(|_| 1.0 + random.jitter()).collect();
        for propagator in plan.propagators.iter().filter(|propagator| !propagator.is_implied()) {
            let open = plan.scopes[propagator.scope].iter().filter(|&&word| !bits::is_fixed(store.domain(word)));
            let share = match propagator.kind {
                Kind::Filter(_) | Kind::Truth(_) => PRESSURE / open.clone().count() as f32,
                Kind::House(_) => 1.0,
                Kind::Global(_) => continue,
            };
            open.for_each(|&word| words[word as usize] += share);
        }
        Self { words, values: [0.0; 64], worst_value: 0, increment: 1.0 }
    }

    /// Raises the scores of what led to the store's failure. Blaming the step alone gives trees several times larger.
    pub fn blame(&mut self, plan: &Plan, store: &Store, step: Word) {
        let weight = self.increment * (USUAL_DEPTH / (store.level() + 1) as f32).powi(2);
        self.raise(store, step, weight);
        let (mut fixed, mut count) = ([0; MOST_BLAMED + 1], 0);
        for (position, entry) in store.trail.iter().enumerate().rev() {
            if entry.cause == Cause::DECISION || count == MOST_BLAMED {
                break;
            }
            fixed[count] = entry.word;
            let is_latest = store.latest[entry.word as usize] as usize == position;
            count += usize::from(is_latest & bits::is_fixed(store.domain(entry.word)));
        }
        fixed[..count].iter().for_each(|&word| self.raise(store, word, weight * BLAME_FOR_FIXED / count as f32));
        let failed = match (store.failure.word, plan.propagators.get(store.failure.cause.source as usize)) {
            (NONE, Some(propagator)) => &plan.scopes[propagator.scope],
            (NONE, None) => &[],
            _ => std::slice::from_ref(&store.failure.word),
        };
        let share = weight * BLAME_FOR_FAILED / failed.len() as f32;
        failed.iter().for_each(|&word| self.words[word as usize] += share);
        self.increment *= GROWTH;
        if self.increment > 1e20 {
            self.words.iter_mut().chain(&mut self.values).for_each(|score| *score = *score * 1e-20 + 1e-6);
            self.increment *= 1e-20;
        }
    }

    fn raise(&mut self, store: &Store, word: Word, share: f32) {
        self.words[word as usize] += share;
        if bits::is_fixed(store.domain(word)) {
            let value = store.domain(word).trailing_zeros() as usize;
            self.values[value] += share;
            if self.values[value] > self.values[self.worst_value] {
                self.worst_value = value;
            }
        }
    }

    /// A value of the open word with the highest score for each value that it has.
    pub fn choose(&self, plan: &Plan, store: &Store, open: &[Word], random: &mut Random) -> Option<Choice> {
        let bonus = self.values[self.worst_value] * VALUE_BONUS;
        let suspect: Mask = Mask::from(bonus > 0.0) << self.worst_value;
        // Scores are positive, so their bits sort as they do. Comparing integers needs no branch.
        let rank = |&word: &Word| {
            let domain = store.domain(word);
            let score = self.words[word as usize] + bonus * f32::from(domain & suspect != 0);
            let size = SIZES.get(domain as usize).map_or_else(|| domain.count_ones(), |&size| size.into());
            u64::from((score / size as f32).to_bits()) << 32 | u64::from(!word)
        };
        let highest = open.iter().map(rank).max()?;
        let (best, best_score) = (!highest as Word, f32::from_bits((highest >> 32) as u32));
        let domain = store.domain(best);
        let pair = (domain.count_ones() > 2).then(|| self.choose_place(plan, store, open, 2.0 * best_score));
        pair.flatten().or_else(|| {
            let values = if domain & suspect == 0 { random.pick(domain) } else { suspect };
            Some((Literal { word: best, values }, domain.count_ones()))
        })
    }

    /// The word with the highest score above `bar` that is one of just two places for a value in a house.
    fn choose_place(&self, plan: &Plan, store: &Store, open: &[Word], mut bar: f32) -> Option<Choice> {
        let mut choice = None;
        for &word in open {
            if self.words[word as usize] <= bar {
                continue;
            }
            let pairs = plan.houses[word].iter().fold(0, |pairs, &house| {
                let others =
                    plan.scopes[house].iter().map(|&other| if other == word { 0 } else { store.domain(other) });
                pairs | store.domain(word) & !bits::once_and_twice(others).1
            });
            if pairs != 0 {
                (bar, choice) = (self.words[word as usize], Some((Literal { word, values: bits::lowest(pairs) }, 2)));
            }
        }
        choice
    }
}
