//! How a command ends.

use super::provenance::Doubts;
use crate::{Outcome, ReadError};
use serde::Serialize;
use std::fmt;

/// The exit status. Where several apply, the highest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// The puzzle has a solution, or the answer breaks no rule.
    #[default]
    Success = 0,
    /// It has none, or the answer is wrong.
    NoSolution = 1,
    /// There was a [`Failure`].
    BadInput = 2,
    /// The result is only what had been found when the time ran out.
    TimedOut = 3,
}

impl From<Outcome> for Status {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Unsatisfiable => Self::NoSolution,
            Outcome::TimedOut => Self::TimedOut,
            _ => Self::Success,
        }
    }
}

impl Status {
    /// Work that the clock cut short is a timeout, even if the verdict on the puzzle is known.
    pub(super) fn of_work(outcome: Outcome, complete: bool) -> Self {
        if complete { outcome.into() } else { Self::TimedOut }
    }
}

/// The result of a command. It serialises as the command's own keys of the JSON object.
pub trait Conclusion: Serialize {
    /// How the command ended.
    fn status(&self) -> Status;
}

/// Why a puzzle, or a whole command, could not be dealt with. It serialises as the puzzle's line of JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Failure {
    outcome: &'static str,
    message: String,
    #[serde(flatten)]
    doubts: Option<Box<Doubts>>,
}

const UNSUPPORTED: &str = "unsupported";

impl Failure {
    /// Bad input or usage.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { outcome: "error", message: message.to_string(), doubts: None }
    }

    /// A puzzle that may be sound, but that gridpuzzle cannot take.
    pub fn unsupported(message: impl fmt::Display) -> Self {
        Self { outcome: UNSUPPORTED, ..Self::new(message) }
    }

    pub(super) fn doubting(self, doubts: &Doubts) -> Self {
        Self { doubts: Some(Box::new(doubts.clone())), ..self }
    }

    /// `error` or `unsupported`.
    pub fn outcome(&self) -> &'static str {
        self.outcome
    }

    /// Whether the outcome is `unsupported`.
    pub fn is_unsupported(&self) -> bool {
        self.outcome == UNSUPPORTED
    }

    /// Puts a place before the message.
    pub fn prefixed(self, prefix: &str) -> Self {
        Self { message: format!("{prefix}{}", self.message), ..self }
    }

    /// Ends the message with the front end's own way to ask for the verdict all the same.
    pub fn advising(self, as_read: &str) -> Self {
        Self { message: format!("{}. {as_read} gives the verdict for the rules as read", self.message), ..self }
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        if error.is_unsupported() { Self::unsupported(error) } else { Self::new(error) }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
