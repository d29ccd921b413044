//! `--format json`: one object a puzzle, written in parts so that solutions can be streamed.

use super::View;
use crate::cli::plumbing::{Job, Out};
use crate::{Explanation, Grid, Report, Solution, solution_json};
use std::cell::Cell;
use std::time::Duration;

pub struct Json<'a> {
    job: &'a Job<'a>,
    grid: &'a Grid,
    explanation: Option<&'a Explanation>,
    wrote_outcome: Cell<bool>,
}

impl<'a> Json<'a> {
    pub fn new(job: &'a Job, grid: &'a Grid, explanation: Option<&'a Explanation>) -> Self {
        Self { job, grid, explanation, wrote_outcome: Cell::new(false) }
    }

    fn outcome(&self, report: &Report, out: &mut Out) {
        if !self.wrote_outcome.replace(true) {
            write!(out, r#","outcome":"{}""#, report.outcome.name());
        }
    }
}

impl View for Json<'_> {
    fn begin(&self, report: Option<&Report>, out: &mut Out) {
        write!(out, r#"{{"family":"{}""#, self.grid.family());
        if let Some(name) = self.grid.name() {
            out.bytes(br#","name":"#);
            out.json(&name);
        }
        if let Some(report) = report {
            self.outcome(report, out);
        }
        out.bytes(br#","solutions":["#);
    }

    fn solution(&self, number: u64, solution: &Solution, out: &mut Out) {
        if number > 1 {
            out.bytes(b",");
        }
        out.json(&solution_json(self.grid, solution));
    }

    fn end(&self, report: &Report, time: Duration, out: &mut Out) {
        out.bytes(b"]");
        self.outcome(report, out);
        if let Some(explanation) = self.explanation {
            write!(out, r#","guesses":{},"steps":"#, explanation.guesses());
            out.json(&explanation.steps);
        }
        let warnings = self.job.entry.warnings();
        if !warnings.is_empty() {
            out.bytes(br#","warnings":"#);
            out.json(&warnings);
        }
        writeln!(out, r#","complete":{},"seconds":{}}}"#, report.complete, time.as_secs_f64());
    }
}
