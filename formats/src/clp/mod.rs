//! CSP-Rules files: notes, then a CLIPS form, then often a transcript.

mod forms;
mod kakuro;
mod write;

pub(crate) use write::write;

use crate::error::{Fault, Parsed, build, quote};
use crate::text::offset;
use crate::{Entry, ReadOptions, classic, remarks};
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

pub(crate) fn read(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    let mut entry = first_puzzle(text, options)?;
    let is_plain = matches!(entry.grid().family(), Family::Sudoku | Family::LatinSquare);
    let Some(line) = text.lines().find(|line| shows_diagonals(line)).filter(|_| is_plain) else { return Ok(entry) };
    // No pandiagonal square has a side that 2 or 3 divides.
    let side = entry.grid().side();
    if options.class.is_some() || side.is_multiple_of(2) || side.is_multiple_of(3) {
        remarks::note(&mut entry, line);
        return Ok(entry);
    }
    let mut entry = Entry::from(build(entry.grid().to_builder().family(Family::PandiagonalLatinSquare), line)?);
    let choice = "`--class latinsquare` reads it without them";
    entry.note_inferred(format!("{} shows a pandiagonal square, with every broken diagonal; {choice}", quote(line)));
    Ok(entry)
}

/// Whether a note names a pandiagonal square, or a step of LatinRules uses a diagonal. The form itself never says.
fn shows_diagonals(line: &str) -> bool {
    let names_diagonal = |word: &str| matches!(word.as_bytes(), [b'd' | b'a', b'1'..=b'9', ..]) && word.contains('{');
    let is_step = line.contains(" ==> r") && (line.contains("diagonal") || line.split(' ').any(names_diagonal));
    is_step || ["andiagonal", "ANDIAGONAL"].iter().any(|word| line.contains(word))
}

/// The first form that holds a puzzle or, with none, the first line that is a Sudoku.
fn first_puzzle(text: &str, options: &ReadOptions) -> Parsed<Entry> {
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
