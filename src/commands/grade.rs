//! Grading a reply that may hold an answer.

use super::{Conclusion, Request, Status};
use crate::{Checked, Value, Verdict, Violation, find_answer};
use serde::Serialize;

/// A wrong answer to a puzzle with several solutions is held against the nearest of so many.
const MOST_SOLUTIONS: u64 = 100;

/// The result of `check --reply`.
#[derive(Serialize)]
pub struct Graded {
    /// `right`, `wrong` or `unreadable`; or `timed-out`.
    pub grade: &'static str,
    /// Of the unknowns that are not given, the share that the answer has right.
    pub share: f64,
    /// The unknowns that it leaves open.
    pub blanks: usize,
    /// The rules that it breaks.
    pub violations: Vec<Violation>,
}

impl Request<'_> {
    /// Finds the answer in a reply, and holds it against the rules. Any solution is right.
    pub fn grade(&self, reply: &str) -> Graded {
        let Some(answer) = find_answer(self.grid, reply) else {
            return Graded { grade: "unreadable", share: 0.0, blanks: self.grid.keys().len(), violations: Vec::new() };
        };
        let Checked { verdict, blanks, violations, .. } = self.check(&answer);
        let (grade, share) = match verdict {
            Verdict::Correct => ("right", 1.0),
            Verdict::TimedOut if blanks == 0 => ("timed-out", 0.0),
            Verdict::Completable => ("wrong", self.share(&answer, |_, value| value.is_some())),
            _ => ("wrong", self.nearest_share(&answer)),
        };
        Graded { grade, share, blanks, violations }
    }

    fn nearest_share(&self, answer: &[Option<Value>]) -> f64 {
        let solutions = self.solve(Some(MOST_SOLUTIONS)).report.solutions;
        let shares = solutions.iter().map(|it| self.share(answer, |at, value| value == Some(it.values()[at])));
        shares.fold(0.0, f64::max)
    }

    fn share(&self, answer: &[Option<Value>], is_right: impl Fn(usize, Option<Value>) -> bool) -> f64 {
        let keys = self.grid.keys();
        let open = (0..keys.len()).filter(|&at| self.grid.printed(keys[at]).is_none());
        open.clone().filter(|&at| is_right(at, answer[at])).count() as f64 / open.count().max(1) as f64
    }
}

impl Conclusion for Graded {
    fn status(&self) -> Status {
        match self.grade {
            "right" => Status::Success,
            "timed-out" => Status::TimedOut,
            _ => Status::NoSolution,
        }
    }
}
