//! Knuth's estimate of the number of solutions: walk down at random, and multiply the choices met on the way.

use super::{Random, Search};
use crate::bits;
use crate::plan::Plan;
use crate::store::{Cause, Store, Word};
use crate::{Meter, Model, ModelError};
use rayon::prelude::*;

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
        let pool = (self.threads > 1)
            .then(|| rayon::ThreadPoolBuilder::new().num_threads(self.threads).build().ok())
            .flatten();
        let batch = |index: u64| self.sample(&plan, store.clone(), index, BATCH.min(samples - index * BATCH));
        let (batches, mut total) = (samples.div_ceil(BATCH), Moments::default());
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

    fn sample(&self, plan: &Plan, mut store: Store, batch: u64, samples: u64) -> Moments {
        let mut random = Random::new(Some(self.seed.unwrap_or(0).rotate_left(32) ^ batch));
        let (mut clock, mut moments) = (self.budget.meter(), Moments::default());
        for _ in 0..samples {
            let walk = walk_down(plan, &mut store, &mut random, &mut clock);
            if clock.ran_out() {
                break;
            }
            let hit = f64::from(u8::from(walk.is_some()));
            moments = moments.merge(Moments { scale: walk.unwrap_or(0.0), sum: hit, squares: hit, samples: 1 });
            store.backtrack(0);
        }
        moments
    }
}

/// The logarithm of the product of the choices, if the walk ends in a solution.
/// Values that fail at once are not counted as choices, which lets far more walks get there.
fn walk_down(plan: &Plan, store: &mut Store, random: &mut Random, clock: &mut Meter<'_>) -> Option<f64> {
    let mut log10 = 0.0;
    let assign = |store: &mut Store, word, value| {
        store.push_level();
        store.keep(word, value, Cause::DECISION).and_then(|()| store.propagate(plan, &mut ())).is_ok()
    };
    while !clock.has_run_out(store.ticks) {
        store.ticks += store.domains.len() as u64 / 8;
        let open = (0..store.domains.len() as Word).filter(|&word| !bits::is_fixed(store.domain(word)));
        let Some(word) = open.min_by_key(|&word| store.domain(word).count_ones()) else { return Some(log10) };
        let mut viable = store.domain(word);
        for bit in bits::ones(viable) {
            viable &= !(u64::from(!assign(store, word, 1 << bit)) << bit);
            store.backtrack(store.level() - 1);
        }
        if viable == 0 || !assign(store, word, random.pick(viable)) {
            return None;
        }
        log10 += f64::from(viable.count_ones()).log10();
    }
    None
}
