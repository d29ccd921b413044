//! Tools for setters: checking an answer, diagnosing and minimising a puzzle, and generating new ones.

mod clock;
mod deduce;
mod generate;
mod shrink;

pub use generate::{Difficulty, GenerateError, Generated, Generator, OptionError, Symmetry};
