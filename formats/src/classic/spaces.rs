//! Sudokus whose blanks are spaces, with no frame to measure from.

use crate::error::{Fault, Parsed};
use crate::shapes::box_shape;
use crate::text::{has_word, is_comment};
use std::borrow::Cow;
use std::collections::BTreeSet;

fn is_digits_and_spaces(line: &str) -> bool {
    line.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'))
}

/// Whether the line is the 81 cells of a 9x9, and not a row of nine groups of pencil marks.
pub(crate) fn is_line(line: &str) -> bool {
    line.len() == 81 && is_digits_and_spaces(line) && line.contains("  ") && line.split_whitespace().count() > 9
}

pub(crate) fn with_dots(line: &str) -> Cow<'_, str> {
    line.replace(' ', ".").into()
}

/// The cells of the text, if it is one grid of digits among spaces. Each digit's column says where it belongs.
pub(super) fn cells(text: &str, needs_boxes: bool) -> Option<Parsed<Vec<&str>>> {
    let lines = text.lines().filter(|line| !is_comment(line) && !has_word(line));
    let lines: Vec<_> = lines.take(100).collect();
    if lines.len() == 100 || !lines.iter().all(|line| line.len() < 100 && is_digits_and_spaces(line)) {
        return None;
    }
    let digits = || lines.iter().flat_map(|line| line.bytes().enumerate()).filter(|&(_, byte)| byte != b' ');
    let columns: BTreeSet<_> = digits().map(|(column, _)| column).collect();
    let least_side = usize::from(digits().map(|(_, digit)| digit - b'0').max()?).max(columns.len());
    let is_side = |side: usize| (least_side.max(4)..=9).contains(&side) && (!needs_boxes || box_shape(side).0 > 1);
    let rows = choices_of_rows(&lines).into_iter().find(|rows| is_side(rows.len()))?;
    // A full grid with a digit missing has a typing error, not a blank.
    if 4 * digits().count() > 3 * rows.len().pow(2) {
        return None;
    }
    let Some(places) = places(&columns, &rows) else {
        let message = "a column has no digit, so the spaces do not show where the cells lie; write blanks as `.`";
        return Some(Err(Fault::new(rows[0], message)));
    };
    let cells = rows.iter().flat_map(|row| places.iter().map(|&at| row.get(at..=at).unwrap_or(" ")));
    Some(Ok(cells.collect()))
}

/// The lines with digits; those and the lines of spaces; and every line from the first digit to the last.
fn choices_of_rows<'a>(lines: &[&'a str]) -> [Vec<&'a str>; 3] {
    let has_digit = |line: &&str| !line.trim().is_empty();
    let first = lines.iter().position(has_digit).unwrap_or(0);
    let end = lines.iter().rposition(has_digit).map_or(0, |last| last + 1);
    [
        lines.iter().copied().filter(has_digit).collect(),
        lines.iter().copied().filter(|line| !line.is_empty()).collect(),
        lines[first..end].to_vec(),
    ]
}

/// The place in a line of each column of the grid, given those that hold a digit.
fn places(used: &BTreeSet<usize>, rows: &[&str]) -> Option<Vec<usize>> {
    let side = rows.len();
    if used.len() == side {
        return Some(used.iter().copied().collect());
    }
    let first = *used.first()?;
    let last = *used.last()?;
    let has_length = |length: usize| rows.iter().all(|row| row.len() == length);
    (1..=4).rev().find_map(|stride| {
        let span = stride * (side - 1);
        let origin = if last - first == span { first } else { 0 };
        let places: Vec<_> = (0..side).map(|column| origin + column * stride).collect();
        let is_fixed = first == origin || last == span || has_length(span + 1);
        (is_fixed && used.iter().all(|column| places.contains(column))).then_some(places)
    })
}
