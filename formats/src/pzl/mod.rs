//! Class-prefixed text: `Class::payload`.

mod cages;
mod write;

pub(crate) use cages::operation;
pub(crate) use write::write;

use crate::error::{Fault, Parsed, build, quote};
use crate::text::{characters, cut_before, offset};
use crate::values::{self, TOO_MANY_CELLS};
use crate::{Entry, ReadOptions, signs};
use gridpuzzle_families::{Family, GridBuilder};

/// The word before each `::` that stands at the start of its line.
fn class_names(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices("::").filter_map(|(at, _)| {
        let before = text[..at].trim_end();
        let lead = before.trim_end_matches(|ch: char| ch.is_ascii_alphabetic() || " \t_-".contains(ch));
        let name = before[lead.len()..].trim_start();
        (name.starts_with(char::is_alphabetic) && (lead.is_empty() || lead.ends_with('\n'))).then_some(name)
    })
}

/// Whether text without comments is class-prefixed.
pub(crate) fn recognises(text: &str) -> bool {
    class_names(text).any(|name| name.parse::<Family>().is_ok() || text[..offset(text, name)].trim().is_empty())
}

/// One part for each class name. Whatever comes before the first is a title.
pub(crate) fn split(text: &str) -> Vec<&str> {
    cut_before(text, class_names(text))
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    let (name, payload) = text.split_once("::").ok_or_else(|| Fault::expected("a class and `::`", text))?;
    let stated = name.trim().parse::<Family>().map_err(|_| {
        let known = "Sudoku, KillerSudoku, Futoshiki, KenKen, LatinSquare, DiagonalLatinSquare, PandiagonalLatinSquare";
        Fault::unsupported(name, format!("the class {} is not supported; expected one of {known}", quote(name.trim())))
    })?;
    let family = options.refine(stated, name)?;
    build(payload_of(stated, payload.trim(), options)?.family(family), text).map(Entry::from)
}

/// Whether the text has more than values, so that only [`read_payload`] can read it.
pub(crate) fn is_payload(family: Family, text: &str) -> bool {
    match family {
        Family::KillerSudoku | Family::KenKen => text.contains(':'),
        Family::Futoshiki => text.contains(['<', '>']) || text.trim_end().ends_with("--"),
        _ => false,
    }
}

/// Reads a payload whose class the user has named.
pub(crate) fn read_payload(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    build(payload_of(options.bare_family(), text.trim(), options)?, text).map(Entry::from)
}

fn payload_of(family: Family, payload: &str, options: &ReadOptions) -> Parsed<GridBuilder> {
    match family {
        Family::KillerSudoku | Family::KenKen => cages::read(family, payload, options),
        Family::Futoshiki => futoshiki(payload, options),
        _ => values::square(&values::split(payload, options), payload, family, options),
    }
}

fn futoshiki(payload: &str, options: &ReadOptions) -> Parsed<GridBuilder> {
    let (givens, rest) = payload.split_at(payload.find(['<', '>', '-']).unwrap_or(payload.len()));
    let cells = values::split(givens, options);
    let side = values::require_side(cells.len(), payload)?;
    let signs: Vec<_> = values::tokens(rest).flat_map(characters).take(2 * TOO_MANY_CELLS).collect();
    Ok(values::square(&cells, payload, Family::Futoshiki, options)?.clues(signs::read(&signs, side, rest)?))
}
