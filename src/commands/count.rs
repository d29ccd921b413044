//! `count`: the number of solutions, exact or sampled.

use super::{Conclusion, Request, Status};
use crate::{Estimate, Report};
use serde::ser::{Serialize, SerializeMap, Serializer};
use std::time::Duration;
use web_time::Instant;

/// The result of `count`.
pub struct Counted {
    /// The count and the verdict.
    pub report: Report,
    /// From the parsed puzzle to the verdict.
    pub time: Duration,
}

/// The result of `count --estimate`.
pub struct Estimated {
    /// The figures.
    pub estimate: Estimate,
    samples_wanted: u64,
}

impl Request<'_> {
    /// Counts up to `cap` solutions.
    pub fn count(&self, cap: Option<u64>) -> Counted {
        let started = Instant::now();
        let report = match &self.standing.search {
            Some(report) => report.clone(),
            None => self.limits.solver().max_solutions(cap).count(self.grid),
        };
        Counted { report, time: self.spent + started.elapsed() }
    }

    /// Estimates the number of solutions from random walks.
    pub fn estimate(&self, samples: u64, seed: Option<u64>) -> Estimated {
        let mut solver = self.limits.solver();
        if let Some(seed) = seed {
            solver = solver.seed(seed);
        }
        Estimated { estimate: solver.estimate(self.grid, samples), samples_wanted: samples }
    }
}

impl Conclusion for Counted {
    fn status(&self) -> Status {
        self.report.outcome.into()
    }
}

impl Serialize for Counted {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("outcome", self.report.outcome.name())?;
        map.serialize_entry("count", &self.report.count)?;
        map.serialize_entry("complete", &self.report.complete)?;
        map.serialize_entry("seconds", &self.time.as_secs_f64())?;
        map.end()
    }
}

impl Estimated {
    /// Whether any walk reached a solution.
    pub fn has_hits(&self) -> bool {
        self.estimate.log10.is_finite()
    }

    /// With no hits, only an error of zero proves that there is no solution.
    pub fn is_impossible(&self) -> bool {
        !self.has_hits() && self.estimate.relative_error == 0.0
    }
}

impl Conclusion for Estimated {
    fn status(&self) -> Status {
        match self.is_impossible() {
            true => Status::NoSolution,
            false if self.estimate.samples < self.samples_wanted => Status::TimedOut,
            false => Status::Success,
        }
    }
}

impl Serialize for Estimated {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_known = self.has_hits() || self.is_impossible();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("complete", &self.is_impossible())?;
        map.serialize_entry("estimate", &is_known.then(|| 10f64.powf(self.estimate.log10)))?;
        map.serialize_entry("log10", &self.estimate.log10)?;
        map.serialize_entry("relative_error", &self.estimate.relative_error)?;
        map.serialize_entry("samples", &self.estimate.samples)?;
        map.end()
    }
}
