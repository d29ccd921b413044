//! One puzzle, ready for a command.

use super::provenance::{Doubts, Standing};
use super::{Conclusion, Failure, Limits, Provenance};
use crate::{Grid, Outcome};
use serde::Serialize;
use serde_json::Map;
use std::time::Duration;
use web_time::Instant;

/// A puzzle on which a verdict may be given. Every command starts from one, so none can overlook an unread rule.
pub struct Request<'a> {
    pub(super) grid: &'a Grid,
    provenance: &'a Provenance,
    pub(super) standing: Standing,
    /// What is left of the caller's limits.
    pub(super) limits: Limits,
    /// The time that went into confirming the reading, if that took a search.
    pub(super) spent: Duration,
    deadline: Option<Instant>,
}

#[derive(Serialize)]
struct Record<'a, T> {
    family: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(flatten)]
    result: &'a T,
    #[serde(flatten)]
    doubts: &'a Doubts,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<&'a String>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    columns: &'a Map<String, serde_json::Value>,
}

impl<'a> Request<'a> {
    /// Fails as `unsupported` if the stored solution shows that the puzzle was not read in full. Finding that out
    /// may take a search, whose time counts towards the timeout.
    pub fn new(grid: &'a Grid, provenance: &'a Provenance, mut limits: Limits) -> Result<Self, Failure> {
        let started = Instant::now();
        let deadline = limits.timeout.and_then(|timeout| started.checked_add(timeout));
        let standing = provenance.standing(grid, &limits)?;
        let mut spent = Duration::ZERO;
        if let Some(search) = &standing.search {
            spent = started.elapsed();
            limits.timeout = match search.outcome {
                Outcome::TimedOut => Some(Duration::ZERO),
                _ => limits.timeout.map(|timeout| timeout.saturating_sub(spent)),
            };
        }
        Ok(Self { grid, provenance, standing, limits, spent, deadline })
    }

    /// The puzzle.
    pub fn grid(&self) -> &'a Grid {
        self.grid
    }

    /// What must be said with any result. The reader's own warnings are in the [`Provenance`].
    pub fn warnings(&self) -> &[String] {
        &self.standing.warnings
    }

    /// Whether the results hold only for the rules as read.
    pub fn is_as_read(&self) -> bool {
        self.standing.is_as_read
    }

    /// The warnings as sentences, for a picture or a page that will be seen without them.
    pub fn caption(&self) -> String {
        let sentences: Vec<_> = self.warnings().iter().map(|warning| format!("Note: {warning}.")).collect();
        sentences.join(" ")
    }

    /// Whether the puzzle has had its time, or the work is cancelled.
    pub fn is_out_of_time(&self) -> bool {
        self.limits.cancel.is_cancelled() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// The puzzle's object of JSON: its family and name, the keys of the result, then any doubts and warnings.
    pub fn record<'b>(&'b self, result: &'b impl Conclusion) -> impl Serialize + 'b {
        Record {
            family: self.grid.family().name(),
            name: self.grid.name(),
            result,
            doubts: &self.provenance.doubts,
            warnings: self.provenance.warnings.iter().chain(self.warnings()).collect(),
            columns: &self.provenance.columns,
        }
    }
}
