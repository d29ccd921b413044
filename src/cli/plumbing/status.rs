//! How a piece of work ends.

use crate::{Outcome, ReadError};
use std::fmt;

/// The exit status. Where several apply, the highest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Success = 0,
    NoSolution = 1,
    BadInput = 2,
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

/// Why a puzzle, or a whole command, could not be dealt with. It gives [`Status::BadInput`].
#[derive(Clone, Debug)]
pub struct Failure {
    message: String,
    unsupported: bool,
}

impl Failure {
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), unsupported: false }
    }

    /// The `outcome` of the puzzle's record.
    pub fn outcome(&self) -> &'static str {
        if self.unsupported { "unsupported" } else { "error" }
    }

    pub(super) fn prefixed(self, prefix: &str) -> Self {
        Self { message: format!("{prefix}{}", self.message), ..self }
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        Self { message: error.to_string(), unsupported: error.is_unsupported() }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
