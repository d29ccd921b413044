//! The built-in puzzles. Inkala's and the Miracle are credited in their files; the rest are the project's own.

use crate::{Family, Grid, ReadOptions, read_str};

/// One line for each family.
const FAMILIES: &str = include_str!("families.jsonl");

enum Example {
    Of(Family),
    Own(&'static str),
}

const LETTERS: [(&str, Example); 8] = [
    ("a", Example::Of(Family::KillerSudoku)),
    ("b", Example::Own(include_str!("killer-b.json"))),
    ("c", Example::Own(include_str!("killer-c.json"))),
    ("d", Example::Own(include_str!("killer-d.json"))),
    ("f", Example::Of(Family::Futoshiki)),
    ("m", Example::Own(include_str!("miracle.json"))),
    ("s", Example::Of(Family::Sudoku)),
    ("t", Example::Own(include_str!("inkala.json"))),
];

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
    LETTERS.iter().map(|&(name, _)| name).chain(Family::all().map(Family::name))
}

pub(crate) fn text(name: &str) -> Option<&'static str> {
    match LETTERS.iter().find(|(letter, _)| letter.eq_ignore_ascii_case(name)) {
        Some((_, Example::Own(text))) => Some(text),
        Some(&(_, Example::Of(family))) => of(family),
        None => of(Family::all().find(|family| family.name().eq_ignore_ascii_case(name))?),
    }
}

fn of(family: Family) -> Option<&'static str> {
    let key = format!("\"family\":\"{family}\"");
    FAMILIES.lines().find(|line| line.contains(&key))
}
