//! Words beside a grid, which may state a rule that the grid does not show.

use crate::Entry;
use crate::error::quote;
use gridpuzzle_families::{ClueKind, Family, Grid};

/// How the names of rules begin.
const RULES: [&str; 22] = [
    "knight",
    "anti-",
    "antiking",
    "antiknight",
    "king's move",
    "kings move",
    "thermo",
    "sandwich",
    "arrow",
    "kropki",
    "windoku",
    "hyper sudoku",
    "hypersudoku",
    "x-sudoku",
    "sudoku-x",
    "sudoku x",
    "sudokux",
    "whisper",
    "renban",
    "palindrom",
    "disjoint",
    "nonconsecutive",
];
const CAGES: [&str; 2] = ["killer", "cage"];
const REGIONS: [&str; 3] = ["jigsaw", "irregular", "regions"];
const DIAGONALS: [&str; 2] = ["diagonal", "pandiagonal"];
const NEIGHBOURS: [&str; 1] = ["consecutive"];

/// The most remarks that are noted for one puzzle.
pub(crate) const MOST_REMARKS: usize = 5;

fn mentions(text: &str, groups: &[&[&str]]) -> bool {
    let text = text.to_lowercase();
    let starts_word = |(at, _): (usize, &str)| !text[..at].ends_with(char::is_alphabetic);
    groups.iter().copied().flatten().any(|name| text.contains(name) && text.match_indices(name).any(starts_word))
}

/// Whether the words suggest a rule that a bare grid does not show.
pub(crate) fn names_rule(text: &str) -> bool {
    mentions(text, &[&RULES, &CAGES, &REGIONS, &DIAGONALS, &NEIGHBOURS])
}

/// Whether the words suggest a rule other than those that this puzzle plainly has.
fn names_missing_rule(text: &str, grid: &Grid) -> bool {
    let family = grid.family();
    let has = |wanted: fn(&ClueKind) -> bool| grid.clues().iter().any(|clue| wanted(&clue.kind));
    let has_cages = family == Family::KenKen || has(|kind| matches!(kind, ClueKind::Cage(_)));
    let has_diagonals = matches!(family, Family::DiagonalLatinSquare | Family::PandiagonalLatinSquare)
        || has(|kind| *kind == ClueKind::Diagonal);
    let mut missing = vec![&RULES[..]];
    if family.is_latin() {
        missing.push(&NEIGHBOURS);
        missing.extend((!has_cages).then_some(&CAGES[..]));
        missing.extend((!has_diagonals).then_some(&DIAGONALS[..]));
        missing.extend(grid.custom_regions().is_none().then_some(&REGIONS[..]));
    }
    mentions(text, &missing)
}

/// Notes text that was given no meaning, whatever it says.
pub(crate) fn note(entry: &mut Entry, text: &str) {
    let what = format!("the text {}", quote(text.trim()));
    if !entry.unread().contains(&what) && entry.unread().len() < MOST_REMARKS {
        entry.warn_of_text(text);
        entry.note_unread(what);
    }
}

/// Notes those of the lines that name a rule which the puzzle lacks.
pub(crate) fn note_rules<'a>(entry: &mut Entry, lines: impl IntoIterator<Item = &'a str>) {
    for line in lines.into_iter().filter(|line| names_rule(line)).take(4 * MOST_REMARKS) {
        if names_missing_rule(line, entry.grid()) {
            note(entry, line);
        }
    }
}
