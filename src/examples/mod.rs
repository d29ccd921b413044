//! The built-in puzzles. Inkala's and the Miracle are credited in their files; the rest are the project's own.

use crate::{Grid, ReadOptions, read_str};

macro_rules! examples {
    ($($name:literal: $file:literal,)*) => { &[$(($name, include_str!(concat!($file, ".json")))),*] };
}

const EXAMPLES: &[(&str, &str)] = examples! {
    "m": "miracle",
    "t": "inkala",
};

/// A built-in puzzle, each with exactly one solution: `a` to `d` (killers), `f` (Futoshiki), `m` (Mitchell Lee's
/// Miracle Sudoku), `s` (Sudoku), `t` (Arto Inkala's of 2012), or the name of a family.
///
/// ```
/// let grid = gridpuzzle::example("kakuro").unwrap();
/// assert_eq!(grid.family(), gridpuzzle::Family::Kakuro);
/// ```
pub fn example(name: &str) -> Option<Grid> {
    read_str(text(name)?, &ReadOptions::default()).ok()?.pop()
}

/// The names that [`example`] takes.
pub fn names() -> impl Iterator<Item = &'static str> {
    EXAMPLES.iter().map(|&(name, _)| name)
}

pub(crate) fn text(name: &str) -> Option<&'static str> {
    EXAMPLES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, text)| text)
}
