//! The built-in puzzles. Inkala's and the Miracle are credited in their files; the rest are the project's own.

use crate::{Grid, ReadOptions, read_str};

macro_rules! examples {
    ($($name:literal: $file:literal,)*) => { &[$(($name, include_str!(concat!($file, ".json")))),*] };
}

const EXAMPLES: &[(&str, &str)] = examples! {
    "a": "killer-a",
    "b": "killer-b",
    "c": "killer-c",
    "d": "killer-d",
    "f": "futoshiki",
    "m": "miracle",
    "s": "sudoku",
    "t": "inkala",
    "sudoku": "sudoku",
    "killersudoku": "killer-a",
    "kenken": "kenken",
    "futoshiki": "futoshiki",
    "latinsquare": "latinsquare",
    "diagonallatinsquare": "diagonallatinsquare",
    "pandiagonallatinsquare": "pandiagonallatinsquare",
    "hidato": "hidato",
    "numbrix": "numbrix",
    "kakuro": "kakuro",
    "slitherlink": "slitherlink",
    "map": "map",
    "colouredsudoku": "colouredsudoku",
    "towers": "towers",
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
