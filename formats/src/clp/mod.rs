//! CSP-Rules files: notes, then a CLIPS form, then often a transcript.

mod forms;
mod kakuro;
mod write;

pub(crate) use write::write;

use crate::error::{Fault, Parsed, build};
use crate::text::offset;
use crate::{Entry, ReadOptions, classic};
use gridpuzzle_families::Family;

/// The most forms that are tried before the file is refused.
const MOST_FORMS: usize = 200;

fn opens_form(line: &str) -> bool {
    let name = line.trim_start().strip_prefix('(').map(str::trim_start);
    name.and_then(|name| name.get(..5)).is_some_and(|name| name.eq_ignore_ascii_case("solve"))
}

/// Whether only a CSP-Rules file would have this line.
pub(crate) fn gives_away(line: &str) -> bool {
    opens_form(line) || line.contains("based on CSP-Rules") && line.starts_with("***") || line.contains(" ==> r")
}

/// The first form that holds a puzzle or, with none, the first line that is a Sudoku.
pub(crate) fn read(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    let banner = if text.contains("LatinRules") { Family::LatinSquare } else { Family::Sudoku };
    let mut first_fault = None;
    for line in text.lines().filter(|line| opens_form(line)).take(MOST_FORMS) {
        let form = text[offset(text, line)..].trim_start();
        match forms::read(form, banner, options) {
            Ok(Some(builder)) => return build(builder, form).map(Entry::from),
            Ok(None) => {}
            Err(fault) => first_fault = first_fault.or(Some(fault)),
        }
    }
    // A line elsewhere may be another puzzle, so it must not stand in for a form with a typing error.
    first_fault.map_or(Ok(()), Err)?;
    let options = ReadOptions { class: options.class.or(Some(banner)), ..options.clone() };
    match text.lines().find(|line| classic::line::is_long_puzzle(line)) {
        Some(line) => classic::line::read(line, &options),
        None => {
            let place = text.lines().find(|line| opens_form(line)).unwrap_or(text).trim_start();
            Err(Fault::expected("a (solve ...) form that holds a puzzle, or a line of 81 cells", place))
        }
    }
}
