//! One puzzle of a corpus, and what became of it. These types are the stored format: fields may only be added.

use crate::Error;
use gridpuzzle_families::{Outcome, Report, Stats};
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::time::Duration;

/// How a case ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// Proved to have one solution.
    Unique,
    /// Two solutions were found.
    Multiple,
    /// Proved to have none.
    Unsatisfiable,
    /// Out of time.
    TimedOut,
    /// It has a rule that gridpuzzle does not know.
    Unsupported,
    /// Unreadable, or its worker died.
    Error,
}

impl Verdict {
    /// Every verdict.
    pub const ALL: [Self; 6] =
        [Self::Unique, Self::Multiple, Self::Unsatisfiable, Self::TimedOut, Self::Unsupported, Self::Error];

    /// The name in reports.
    pub fn name(self) -> &'static str {
        ["unique", "multiple", "unsatisfiable", "timed-out", "unsupported", "error"][self as usize]
    }
}

/// The result of a case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// How it ended.
    pub outcome: Verdict,
    /// From the parsed puzzle to the verdict.
    pub seconds: f64,
    /// The search's choices.
    pub guesses: u64,
    /// The search's dead ends.
    pub conflicts: u64,
    /// The search's steps, which unlike its time are the same on every run. 0 in a report that has none.
    #[serde(default)]
    pub work: u64,
    /// The cause, where the solver gave no verdict of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The sentences and drawings that were given a meaning.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inferred: Vec<String>,
    /// Those that might be rules and were given none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<String>,
    /// What qualifies the outcome.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

impl Finding {
    /// The result of a search for two solutions.
    pub fn of(report: &Report, time: Duration) -> Self {
        let outcome = match report.outcome {
            Outcome::Unique => Verdict::Unique,
            Outcome::Multiple => Verdict::Multiple,
            Outcome::Unsatisfiable => Verdict::Unsatisfiable,
            _ => Verdict::TimedOut,
        };
        let Stats { guesses, conflicts, work, .. } = report.stats;
        Self { guesses, conflicts, work, ..Self::new(outcome, time) }
    }

    /// A case that got no verdict, and why.
    pub fn failed(outcome: Verdict, time: Duration, message: impl ToString) -> Self {
        Self { message: Some(message.to_string()), ..Self::new(outcome, time) }
    }

    fn new(outcome: Verdict, time: Duration) -> Self {
        Self {
            outcome,
            seconds: time.as_secs_f64(),
            guesses: 0,
            conflicts: 0,
            work: 0,
            message: None,
            inferred: Vec::new(),
            unread: Vec::new(),
            warnings: Vec::new(),
        }
    }
}

/// A puzzle and its result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case<F = Finding> {
    /// The path below the corpus folder, with `/` between its parts.
    pub file: String,
    /// Which puzzle of the file, from 1.
    pub number: u64,
    /// The line on which it starts, if it could be read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u64>,
    /// Its family, if it could be read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub family: Option<String>,
    /// A hash of the puzzle, which shows when it has been edited.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<String>,
    /// The result.
    #[serde(flatten)]
    pub finding: F,
}

impl<F> Case<F> {
    /// `file:line`, or `file #number` where the line is unknown.
    pub fn place(&self) -> String {
        match self.line {
            Some(line) => format!("{}:{line}", self.file),
            None => format!("{} #{}", self.file, self.number),
        }
    }

    pub(crate) fn key(&self) -> (&str, u64) {
        (&self.file, self.number)
    }

    pub(crate) fn with<G>(self, finding: G) -> Case<G> {
        let Self { file, number, line, family, fingerprint, finding: _ } = self;
        Case { file, number, line, family, fingerprint, finding }
    }
}

/// Cases in key order.
pub(crate) type Cases = Box<dyn Iterator<Item = Result<Case, Error>>>;

/// Key order, for joining streams. Errors come first, so that they stop a join at once.
pub(crate) fn stream_order(left: &Result<Case, Error>, right: &Result<Case, Error>) -> Ordering {
    left.as_ref().ok().map(Case::key).cmp(&right.as_ref().ok().map(Case::key))
}

/// FNV-1a. Shards and fingerprints must be the same in every release, which the standard hasher does not promise.
pub(crate) fn stable_hash(bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
