//! OpenSudoku's XML: a `game` element for each Sudoku, in a collection or in the app's export.

use crate::classic::line;
use crate::error::{Fault, Parsed};
use crate::shapes::all_cells;
use crate::text::number;
use crate::{Entry, Position, ReadOptions};
use gridpuzzle_families::{Value, ValueSet};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

pub(crate) fn recognises(text: &str) -> bool {
    text.contains("<opensudoku")
}

fn game(event: Event<'_>) -> Option<BytesStart<'_>> {
    match event {
        Event::Start(tag) | Event::Empty(tag) if tag.name().0 == "game" => Some(tag),
        _ => None,
    }
}

/// The tag of each game. What is not XML makes a last part.
pub(crate) fn split(text: &str) -> Vec<&str> {
    let mut reader = Reader::from_str(text);
    let mut parts = Vec::new();
    loop {
        let start = reader.buffer_position() as usize;
        match reader.read_event() {
            Ok(Event::Eof) => return parts,
            Ok(event) => parts.extend(game(event).and_then(|_| text.get(start..reader.buffer_position() as usize))),
            Err(_) => {
                parts.push(text.get(start..).unwrap_or(text));
                return parts;
            }
        }
    }
}

pub(crate) fn read(tag: &str, options: &ReadOptions) -> Parsed<Entry> {
    let broken = |error: quick_xml::Error| Fault::new(tag, format!("the XML is broken: {error}"));
    let game = game(Reader::from_str(tag).read_event().map_err(broken)?);
    let game = game.ok_or_else(|| Fault::expected("a `game` element", tag.trim_start()))?;
    let data = game.try_get_attribute("data").map_err(|error| broken(error.into()))?;
    let data = data.ok_or_else(|| Fault::expected("a game with the attribute `data`", tag))?;
    let data = data.normalized_value(XmlVersion::Implicit1_0).map_err(broken)?;
    let entry = match data.trim().strip_prefix("version:") {
        Some(rest) => played(rest.trim_start(), options),
        None => cells(&data.split_whitespace().collect::<String>(), options),
    };
    entry.map_err(|fault| fault.moved_to(tag))
}

fn cells(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    if text.len() != 81 {
        return Err(Fault::new(text, format!("expected 81 cells, found {}", text.len())));
    }
    line::pair(text, None, options)
}

/// A game in progress: the version, then for each cell `value|marks|editable|`. Later versions have two sets of marks.
fn played(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    let (version, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let fields: Vec<_> = rest.trim().split_terminator('|').map(str::trim).take(5 * 81).collect();
    if fields.len() != 3 * 81 && fields.len() != 4 * 81 {
        return Err(Fault::new(text, format!("expected 3 or 4 fields for each of 81 cells, found {}", fields.len())));
    }
    let mut givens = String::new();
    let mut position = Position::default();
    for (cell, fields) in all_cells(9, 9).zip(fields.chunks(fields.len() / 81)) {
        let value = digit(fields[0])?;
        let is_given = value > 0 && fields[fields.len() - 1] == "0";
        givens += if is_given { fields[0] } else { "." };
        let marks = marks(&fields[1..fields.len() - 1], version)?;
        if value > 0 && !is_given {
            position.placed.push((cell, value));
        } else if value == 0 && !marks.is_empty() {
            position.candidates.push((cell, marks));
        }
    }
    let mut entry = cells(&givens, options)?;
    entry.set_position(position);
    Ok(entry)
}

fn digit(text: &str) -> Parsed<Value> {
    text.parse().ok().filter(|_| text.len() == 1).ok_or_else(|| Fault::expected("a digit", text))
}

/// Version 1 lists the marks between commas. The others have a mask, with bit 0 for the digit 1.
fn marks(fields: &[&str], version: &str) -> Parsed<ValueSet> {
    let mut bits = 0;
    for item in fields.iter().flat_map(|field| field.split(',')).filter(|item| !matches!(*item, "" | "-")) {
        bits |= if version == "1" { 1 << digit(item)? } else { u128::from(number::<u16>(item, "pencil marks")?) << 1 };
    }
    Ok(ValueSet::from_bits(bits) & (1..=9).collect())
}
