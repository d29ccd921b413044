//! Tools for setters: checking an answer, diagnosing and minimising a puzzle, and generating new ones.
//!
//! Start at [`Setter`] or [`Generator`].

mod check;
mod deduce;
mod diagnose;
mod generate;
mod json;
mod minimise;
mod part;
mod setter;
mod shrink;
#[cfg(test)]
mod tests;

pub use check::{Checked, Verdict, Violation};
pub use diagnose::{Diagnosis, Difference};
pub use generate::{Difficulty, GenerateError, Generated, Generator, OptionError, Symmetry};
pub use minimise::Minimised;
pub use part::Part;
pub use setter::Setter;
