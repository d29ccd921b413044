//! One deduction, as data and as a sentence.

use crate::Technique;
use gridpuzzle_families::{Key, Value};
use gridpuzzle_model::Number;
use std::fmt;

/// A value that a cell, a colour or an edge might have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    /// Where.
    pub key: Key,
    /// The value: 1 for a shaded cell or a drawn line, and 0 if not.
    /// [`Grid::number`](gridpuzzle_families::Grid::number) gives the number that it stands for.
    pub value: Value,
}

impl fmt::Display for Candidate {
    /// Such as `r1c2=5`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key, self.value)
    }
}

/// One inference of a chain or a net. An end with several candidates is a group, true if any of them is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// Where it starts.
    pub from: Vec<Candidate>,
    /// Where it leads.
    pub to: Vec<Candidate>,
    /// Whether `to` then holds. If not, it fails.
    pub strong: bool,
    /// Whether that is because `from` holds, and not because it fails. Along a chain it is the opposite of `strong`.
    pub from_holds: bool,
    /// The line of [`Step::proof`] that tells it, from 0.
    pub line: usize,
}

/// One deduction.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// Its kind.
    pub technique: Technique,
    /// How hard it is, on Sudoku Explainer's scale.
    pub rating: f64,
    /// A sentence that says why, and what follows.
    pub reason: String,
    /// The candidates that the argument rests on.
    pub premises: Vec<Candidate>,
    /// The cells or edges of the pattern.
    pub cells: Vec<Key>,
    /// The links of a chain or a net, in order.
    pub links: Vec<Link>,
    /// The working of a forcing step, one inference a line. Nested nets are indented.
    pub proof: Vec<String>,
    /// The values that it fixes.
    pub placements: Vec<Candidate>,
    /// The candidates that it rules out.
    pub eliminations: Vec<Candidate>,
    /// The candidates that its placements clear without comment: the cell's others, and the value where it would clash.
    pub cleared: Vec<Candidate>,
    /// What is added to the value of a cell to give its number.
    pub(crate) offset: Number,
    /// If it is a single, how a run of singles tells it.
    pub(crate) single: Option<String>,
}

impl fmt::Display for Step {
    /// The technique's name and the reason.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.technique, self.reason)
    }
}
