//! The order in which values are tried.

use crate::bits::{self, Mask};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// Lowest value first, unless there is a seed.
#[derive(Clone)]
pub struct Random(Option<Pcg32>);

impl Random {
    pub fn new(seed: Option<u64>) -> Self {
        Self(seed.map(Pcg32::seed_from_u64))
    }

    /// One bit of a non-empty mask.
    #[inline]
    pub fn pick(&mut self, mask: Mask) -> Mask {
        let Some(generator) = &mut self.0 else { return bits::lowest(mask) };
        let skipped = generator.random_range(0..mask.count_ones());
        bits::lowest((0..skipped).fold(mask, |rest, _| rest & (rest - 1)))
    }

    /// A number below 1 to break ties with; 0 if there is no seed.
    pub fn jitter(&mut self) -> f32 {
        self.0.as_mut().map_or(0.0, Rng::random)
    }
}
