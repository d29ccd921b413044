//! Knuth's estimate of the number of solutions: walk down at random, and multiply the choices met on the way.

use super::{Random, Search};
use crate::bits::{self, Mask};
use crate::cdcl::{Cdcl, Limit, Progress};
use crate::plan::Plan;
use crate::store::{Cause, Literal, Store, Word};
use crate::{Budget, Meter, Model, ModelError};
use rayon::prelude::*;
use std::sync::Arc;

/// Samples that share one store and one stream of random numbers.
const BATCH: u64 = 64;

/// A sampled number of solutions.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The base-10 logarithm of the estimate; minus infinity if no sample reached a solution.
    pub log10: f64,
    /// The standard error over the estimate. It tends to be too low when few samples reach a solution.
    pub relative_error: f64,
    /// The samples taken, which are fewer than asked for if time ran out.
    pub samples: u64,
}

/// Sums of the samples and of their squares, both scaled down by `10^scale` so that they cannot overflow.
#[derive(Clone, Copy, Default)]
struct Moments {
    scale: f64,
    sum: f64,
    squares: f64,
    samples: u64,
}

impl Moments {
    fn merge(self, other: Self) -> Self {
        let scale = self.scale.max(other.scale);
        let [own, others] = [self, other].map(|moments| 10f64.powf(moments.scale - scale));
        Self {
            scale,
            sum: self.sum * own + other.sum * others,
            squares: self.squares * own * own + other.squares * others * others,
            samples: self.samples + other.samples,
        }
    }

    fn estimate(self) -> Estimate {
        let samples = self.samples.max(1) as f64;
        let spread = (self.squares * samples / (self.sum * self.sum) - 1.0).max(0.0) / (samples - 1.0);
        let relative_error = if self.sum > 0.0 && self.samples > 1 { spread.sqrt() } else { f64::INFINITY };
        Estimate { log10: self.scale + (self.sum / samples).log10(), relative_error, samples: self.samples }
    }
}

impl Search {
    /// Estimates the number of solutions, without bias, from this many random walks.
    pub fn estimate(&self, model: Model, samples: u64) -> Result<Estimate, ModelError> {
        let Some((plan, store)) = Plan::prepare(model, &self.config)? else {
            return Ok(Estimate { log10: f64::NEG_INFINITY, relative_error: 0.0, samples });
        };
        let pool = self.thread_pool();
        let batch = |index: u64| self.sample(&plan, &store, index, BATCH.min(samples - index * BATCH));
        let batches = samples.div_ceil(BATCH);
        let mut total = Moments::default();
        for start in (0..batches).step_by(BATCH as usize).take_while(|_| !self.budget.has_expired()) {
            let round = start..batches.min(start + BATCH);
            let results: Vec<Moments> = match &pool {
                Some(pool) => pool.install(|| round.into_par_iter().map(batch).collect()),
                None => round.map(batch).collect(),
            };
            total = results.into_iter().fold(total, Moments::merge);
        }
        Ok(total.estimate())
    }

    fn sample(&self, plan: &Arc<Plan>, root: &Store, batch: u64, samples: u64) -> Moments {
        let mut sampler = Sampler {
            plan,
            root,
            store: root.clone(),
            random: Random::new(Some(self.seed.unwrap_or(0).rotate_left(32) ^ batch)),
            budget: &self.budget,
            meter: self.budget.meter(),
            completer: None,
        };
        let mut moments = Moments::default();
        for _ in 0..samples {
            let walk = sampler.walk_down();
            if sampler.meter.ran_out() {
                break;
            }
            let hit = f64::from(u8::from(walk.is_some()));
            moments = moments.merge(Moments { scale: walk.unwrap_or(0.0), sum: hit, squares: hit, samples: 1 });
            sampler.store.backtrack(0);
        }
        moments
    }
}

struct Sampler<'a> {
    plan: &'a Arc<Plan>,
    root: &'a Store,
    store: Store,
    random: Random,
    budget: &'a Budget,
    meter: Meter<'a>,
    /// Looks for values of the auxiliary variables, once a walk has fixed the answer.
    completer: Option<Cdcl>,
}

impl Sampler<'_> {
    /// The logarithm of the product of the choices, if the walk ends in a solution.
    /// Values that fail at once are not counted as choices, which lets far more walks get there.
    fn walk_down(&mut self) -> Option<f64> {
        let mut log10 = 0.0;
        while !self.meter.has_run_out(self.store.ticks) {
            let Some(word) = self.smallest_open_word() else { return self.can_complete().then_some(log10) };
            let mut viable = self.store.domain(word);
            for bit in bits::ones(viable) {
                if !self.assign(word, 1 << bit) {
                    viable &= !(1 << bit);
                }
                self.store.backtrack(self.store.level() - 1);
            }
            if viable == 0 {
                return None;
            }
            let value = self.random.pick(viable);
            if !self.assign(word, value) {
                return None;
            }
            log10 += f64::from(viable.count_ones()).log10();
        }
        None
    }

    fn smallest_open_word(&mut self) -> Option<Word> {
        self.store.ticks += self.store.domains.len() as u64 / 8;
        let is_answer = |&word: &Word| self.plan.projection.as_ref().is_none_or(|answer| answer.is_answer(word));
        self.store.open_words().filter(is_answer).min_by_key(|&word| self.store.domain(word).count_ones())
    }

    fn assign(&mut self, word: Word, value: Mask) -> bool {
        self.store.push_level();
        self.store.keep(word, value, Cause::DECISION).is_ok() && self.store.propagate(self.plan, &mut ()).is_ok()
    }

    /// Whether the fixed answer has a solution. A search that is cut short leaves the meter run out.
    fn can_complete(&mut self) -> bool {
        let Some(projection) = &self.plan.projection else { return true };
        if self.store.open_words().next().is_none() {
            return true;
        }
        let fixed = |&word: &Word| Literal { word, values: self.store.domain(word) };
        let answer: Vec<Literal> = projection.answer_words.iter().map(fixed).collect();
        let cdcl = self.completer.get_or_insert_with(|| Search::cdcl(self.plan.clone(), self.root.clone(), None));
        cdcl.stop_local_search();
        cdcl.assume(&answer);
        // CDCL counts ticks of its own, so it has a meter of its own.
        let mut meter = self.budget.meter();
        let progress = cdcl.run(Limit::NONE, &mut meter);
        if progress == Progress::Paused {
            self.meter = meter;
        }
        progress == Progress::Solution
    }
}
