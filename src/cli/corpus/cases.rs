//! A case's way to the commands: its provenance travels to the worker beside its grid.

use crate::commands::{Counted, Limits, Provenance, Request, json};
use crate::{Entry, Grid};
use gridpuzzle_corpus::{Finding, Verdict};
use std::time::{Duration, Instant};

/// In the runner: what came with the puzzle, if anything did.
pub fn annotate<const AS_READ: bool>(entry: &Entry) -> Option<String> {
    let provenance = Provenance::of(entry, AS_READ);
    (provenance != Provenance::default()).then(|| json::to_string(&provenance))
}

/// In the worker: the verdict, as `count` would give it.
pub fn solve(grid: &Grid, annotation: Option<&str>, timeout: Duration) -> Finding {
    let provenance: Provenance = match annotation.map(serde_json::from_str).transpose() {
        Ok(provenance) => provenance.unwrap_or_default(),
        Err(error) => return Finding::failed(Verdict::Error, Duration::ZERO, error),
    };
    let started = Instant::now();
    let limits = Limits { timeout: Some(timeout), ..Limits::default() };
    let mut finding = match Request::new(grid, &provenance, limits) {
        Ok(request) => {
            let Counted { report, time } = request.count(Some(2));
            let warnings = [&provenance.warnings, request.warnings()].concat();
            Finding { warnings, ..Finding::of(&report, time) }
        }
        Err(refusal) => Finding::failed(Verdict::Unsupported, started.elapsed(), refusal.advising("--as-read")),
    };
    finding.inferred = provenance.inferred().to_vec();
    finding.unread = provenance.unread().to_vec();
    finding
}
