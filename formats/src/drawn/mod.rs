//! Drawings of puzzles that have more than a value in each cell.

pub(crate) mod cage_map;
mod cages;
pub(crate) mod clues;
pub(crate) mod futoshiki;
pub(crate) mod headed;
pub(crate) mod janko;
pub(crate) mod kakuro;
mod overlapping;

use crate::text::{has_word, is_comment};

/// Whether a line is a title or a comment. A row may start with `#`, for a black cell, or with a spreadsheet's `;`.
fn is_note(line: &str) -> bool {
    has_word(line) || is_comment(line) && !line.trim_start().starts_with(['#', ';'])
}

/// Whether a line is only the top or the bottom of a frame.
fn is_frame(line: &str) -> bool {
    let is_rule = ["---", "===", "──", "══", "━━"].iter().any(|rule| line.contains(rule));
    is_rule && line.chars().all(|ch| "-=+|:* ".contains(ch) || ('─'..='╿').contains(&ch))
}

/// Whether a line has something to read.
fn is_content(line: &str) -> bool {
    !line.chars().all(|ch| ch.is_whitespace() || ",;\"".contains(ch)) && !is_note(line) && !is_frame(line)
}

fn notes(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| is_note(line))
}
