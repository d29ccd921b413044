//! Input that has one puzzle a line.

use crate::classic::line;
use crate::error::Parsed;
use crate::json::node::Node;
use crate::text::is_comment;
use crate::{Entry, ReadOptions, json};

/// What a line looks like by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Look {
    /// Blank, or a comment.
    Nothing,
    /// A puzzle that cannot be a part of anything else.
    Puzzle,
    /// A puzzle with this few cells, which could also be one row of a large grid.
    Small(usize),
    /// Meant as a puzzle, but faulty.
    Broken,
    Other,
}

/// Whether a line has nothing to read. A spreadsheet saves an empty row as its separators.
pub(crate) fn is_skipped(line: &str) -> bool {
    is_comment(line) || line.bytes().all(|byte| b" \t,\"".contains(&byte))
}

pub(crate) fn look(line: &str) -> Look {
    let line = line.trim();
    if is_skipped(line) {
        return Look::Nothing;
    }
    if line.starts_with('{') {
        return if Node::parse(line).is_ok() { Look::Puzzle } else { Look::Other };
    }
    match line::side(line) {
        Some(9..) => Look::Puzzle,
        Some(side) => Look::Small(side * side),
        None if line::puzzle_field(line).is_some_and(|field| field.len() > 64) => Look::Broken,
        None => Look::Other,
    }
}

pub(crate) fn read(line: &str, options: &ReadOptions) -> Parsed<Entry> {
    if line.trim_start().starts_with('{') {
        return json::read(line, options);
    }
    line::read(line, options)
}
