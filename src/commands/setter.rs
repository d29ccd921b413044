//! `check`, `diagnose` and `minimise`.

use super::solve::Solutions;
use super::{Conclusion, Request, Status};
use crate::{Checked, Diagnosis, Grid, Minimised, Part, Target, Value, Verdict, write};
use serde::ser::{Error, Serialize, Serializer};

/// The result of `diagnose`.
pub struct Diagnosed<'a> {
    grid: &'a Grid,
    /// What was found.
    pub diagnosis: Diagnosis,
}

/// The result of `minimise`.
pub struct Reduced {
    /// The smaller puzzle, and what was taken from it.
    pub minimised: Minimised,
}

/// The clues that `minimise` can be kept to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClueGroup {
    /// What is printed in the cells.
    Givens,
    /// The rest.
    Rules,
}

impl<'a> Request<'a> {
    /// Holds a full or partial answer against the rules.
    pub fn check(&self, answer: &[Option<Value>]) -> Checked {
        self.limits.setter().check(self.grid, answer)
    }

    /// Says why the puzzle does not have exactly one solution.
    pub fn diagnose(&self) -> Diagnosed<'a> {
        Diagnosed { grid: self.grid, diagnosis: self.limits.setter().diagnose(self.grid) }
    }

    /// Removes clues while the solution stays unique.
    pub fn minimise(&self, only: Option<ClueGroup>) -> Reduced {
        let group = |part: &Part| if matches!(part, Part::Rule(..)) { ClueGroup::Rules } else { ClueGroup::Givens };
        let may_go = |part: &Part| only.is_none_or(|only| group(part) == only);
        Reduced { minimised: self.limits.setter().minimise_only(self.grid, may_go) }
    }
}

impl Conclusion for Checked {
    fn status(&self) -> Status {
        match self.verdict {
            Verdict::Correct | Verdict::Completable => Status::Success,
            Verdict::TimedOut => Status::TimedOut,
            _ => Status::NoSolution,
        }
    }
}

impl Conclusion for Diagnosed<'_> {
    fn status(&self) -> Status {
        Status::of_work(self.diagnosis.outcome, self.diagnosis.complete)
    }
}

impl Serialize for Diagnosed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Keys<'a> {
            #[serde(flatten)]
            diagnosis: &'a Diagnosis,
            solutions: Solutions<'a>,
        }
        let solutions = Solutions(self.grid, &self.diagnosis.solutions);
        Keys { diagnosis: &self.diagnosis, solutions }.serialize(serializer)
    }
}

impl Conclusion for Reduced {
    fn status(&self) -> Status {
        Status::of_work(self.minimised.outcome, self.minimised.complete)
    }
}

impl Serialize for Reduced {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Keys<'a> {
            #[serde(flatten)]
            minimised: &'a Minimised,
            puzzle: serde_json::Value,
        }
        let text = write(&self.minimised.grid, Target::Json).map_err(Error::custom)?;
        let puzzle = serde_json::from_str(&text).map_err(Error::custom)?;
        Keys { minimised: &self.minimised, puzzle }.serialize(serializer)
    }
}
