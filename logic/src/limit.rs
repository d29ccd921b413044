//! The largest puzzle that has steps.

use gridpuzzle_families::{Grid, Layer};

/// Steps list the candidates that they remove, and nets keep a few words for each. Digits and paths are within it.
pub(crate) const MOST_CANDIDATES: usize = 1 << 23;

/// A puzzle whose unknowns, times the values that they range over, are too many to explain.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the puzzle has {candidates} candidates, and steps are limited to {MOST_CANDIDATES}")]
pub struct TooLarge {
    candidates: usize,
}

impl TooLarge {
    /// Fails if the puzzle gets a verdict, but no steps and no rating.
    pub fn check(grid: &Grid) -> Result<(), Self> {
        let lattice = (!grid.has_digits() && !grid.family().is_path()).then(|| grid.lattice());
        let Some(lattice) = lattice.filter(|lattice| lattice.has(Layer::Numbers)) else { return Ok(()) };
        let candidates = lattice.len().saturating_mul(crate::model::values(grid, &lattice).len());
        if candidates > MOST_CANDIDATES { Err(Self { candidates }) } else { Ok(()) }
    }
}
