//! Verdicts.

use crate::{Solution, Stats};
use std::fmt;

/// What a search showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// There is exactly one solution.
    Unique,
    /// There are at least two solutions.
    Multiple,
    /// There is no solution.
    Unsatisfiable,
    /// The search was told to stop before it could tell one solution from several.
    Solved,
    /// Time, the budget or a cancellation stopped the search. This is no verdict.
    TimedOut,
}

impl Outcome {
    /// The name used in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Unsatisfiable => "unsatisfiable",
            Self::Solved => "solved",
            Self::TimedOut => "timed-out",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The result of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The verdict.
    pub outcome: Outcome,
    /// The solutions in the order found, if they were to be kept.
    pub solutions: Vec<Solution>,
    /// The number of solutions found: a lower bound unless the search is complete.
    pub count: u64,
    /// Whether it is proved that there are no further solutions.
    pub complete: bool,
    /// The work done.
    pub stats: Stats,
}

impl Report {
    pub(super) fn new(count: u64, complete: bool, interrupted: bool, stats: Stats) -> Self {
        let outcome = match (count, complete) {
            _ if interrupted => Outcome::TimedOut,
            (0, true) => Outcome::Unsatisfiable,
            (1, true) => Outcome::Unique,
            (0, false) => Outcome::TimedOut,
            (1, false) => Outcome::Solved,
            _ => Outcome::Multiple,
        };
        Self { outcome, solutions: Vec::new(), count, complete, stats }
    }

    pub(super) fn interrupted() -> Self {
        Self::new(0, false, true, Stats::default())
    }

    /// This search of the whole puzzle, with the solutions and the work of an earlier one that gave up.
    pub(super) fn following(mut self, earlier: &Self) -> Self {
        self.stats += earlier.stats;
        Self::new(self.count.max(earlier.count), self.complete, self.outcome == Outcome::TimedOut, self.stats)
    }
}
