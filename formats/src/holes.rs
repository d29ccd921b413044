//! Which marks of a Hidato or a Numbrix stand for no cell, and which for an empty one.

use crate::error::{Fault, Parsed, quote};
use crate::values::{is_blank, is_null};

/// The marks that never mean an empty cell.
fn is_block(token: &str) -> bool {
    matches!(token, "B" | "b") || !token.is_empty() && token.chars().all(|ch| "#Xx".contains(ch))
}

/// The mark that a token is, with `_` for any run of underscores and `0` for any of zeros.
fn mark(token: &str) -> Option<&str> {
    if token.starts_with('_') && is_blank(token, 0) || token.parse() == Ok(0_u8) {
        Some(&token[..1])
    } else {
        (is_blank(token, 0) && !is_block(token)).then_some(token.trim())
    }
}

/// Whether each cell is a hole. Of two marks for a blank one is a hole, and the highest number tells which.
pub(crate) fn find(cells: &[&str], place: &str) -> Parsed<Vec<bool>> {
    let mut marks: Vec<_> = cells.iter().filter_map(|cell| mark(cell)).collect();
    marks.sort_unstable_by_key(|&mark| (is_mostly_blank(mark), mark));
    marks.dedup();
    let holes =
        |hole: Option<&str>| cells.iter().map(|cell| is_block(cell) || hole.is_some() && mark(cell) == hole).collect();
    let [first, second, ..] = marks[..] else { return Ok(holes(None)) };
    let highest = cells.iter().filter_map(|cell| cell.parse::<usize>().ok()).max().unwrap_or(0);
    let open = |holes: &Vec<bool>| holes.iter().filter(|&&is_hole| !is_hole).count();
    let readings: Vec<Vec<bool>> = marks.iter().copied().map(Some).chain([None]).map(holes).collect();
    let is_usual = marks.len() == 2 && (matches!(first, "." | "-1") || is_null(first)) && is_mostly_blank(second);
    let exact = readings.iter().find(|holes| open(holes) == highest);
    let usual = readings.first().filter(|holes| is_usual && open(holes) > highest);
    exact.or(usual).cloned().ok_or_else(|| {
        let marks = format!("{} and {}", quote(first), quote(second));
        Fault::new(place, format!("either of {marks} may be a hole or an empty cell; write the holes as `#`"))
    })
}

fn is_mostly_blank(mark: &str) -> bool {
    matches!(mark, "0" | "_" | "?")
}
