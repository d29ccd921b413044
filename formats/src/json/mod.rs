//! The native JSON format.

mod custom;
mod drawings;
mod layers;
mod marks;
pub(crate) mod node;
mod read;
mod rules;
mod solution;
mod templates;
mod write;

pub use read::is_note_key;
pub use templates::rule_templates;

pub(crate) use read::{puzzle as read_native, table};
pub(crate) use solution::read_solution;
pub use solution::{region_labels, solution_json};
pub(crate) use write::{rows_of, write};

use crate::classic::{rows, table::PUZZLE_NAMES};
use crate::error::Parsed;
use crate::{Entry, ReadOptions, findings, fpuzzles, link, record, sudokumaker, sudokupad};
use gridpuzzle_families::limits;
use node::{Node, Object};
use std::borrow::Cow;

/// Whether a line begins a JSON object. No pasted grid does, so such a line needs none of the checks for one.
pub(crate) fn opens_object(line: &str) -> bool {
    let key = line.trim_start().strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
    key.and_then(|key| key.split_once('"')).is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// Reads one JSON value.
pub(crate) fn read(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    let node = Node::parse(text)?;
    if node.text.starts_with(['"', '[']) {
        return bare_grid(node, options);
    }
    let object = node.object()?;
    let has = |name: &str| object.fields.iter().any(|(key, _)| key == name);
    let is_native =
        has("family") || object.fields.iter().any(|(key, node)| key == "givens" && node.text.starts_with('['));
    match PUZZLE_NAMES.into_iter().find(|name| has(name)) {
        _ if has("link") && !is_native && !PUZZLE_NAMES.into_iter().any(has) => finished_link(object, options),
        _ if has("grid") && has("size") => fpuzzles::read(object, options),
        _ if sudokumaker::recognises(&object) => sudokumaker::read(object, options),
        _ if !is_native && sudokupad::recognises(&object) => sudokupad::read(object, options),
        Some(name) if !is_native => data_set_row(object, name, options),
        _ => read::puzzle(object, options),
    }
}

/// A link, with the user's sentences that finish its reading.
fn finished_link(mut object: Object, options: &ReadOptions) -> Parsed<Entry> {
    let mut options = options.clone();
    for (key, sentences) in [("read_as", &mut options.read_as), ("ignore", &mut options.ignore)] {
        for node in object.take(key).map(Node::one_or_many).unwrap_or_default() {
            sentences.push(node.string()?);
        }
    }
    let node = object.require("link")?;
    object.finish("a link with its reading", read::is_note)?;
    let text = node.string()?;
    let link = link::find(&text).ok_or_else(|| node.expected("a link"))?;
    let entry = link::read(link, &options).and_then(|entry| findings::finish(entry, &options, link));
    entry.map_err(|fault| fault.moved_to(node.text))
}

/// A puzzle in a string, or a list of rows.
fn bare_grid(node: Node, options: &ReadOptions) -> Parsed<Entry> {
    let text = match node.string() {
        Ok(text) if text.trim_start().starts_with('{') => return Err(node.expected("a grid")),
        Ok(text) => text,
        Err(_) => {
            let row = |row: &Node| row.text.split([',', '[', ']', '"']).map(str::trim).collect::<Vec<_>>().join(" ");
            node.list()?.iter().map(|node| row(node).replace("null", "0") + "\n").collect()
        }
    };
    let entry = if text.trim().contains('\n') { rows::read(&text, options) } else { record::read(&text, options) };
    entry.map_err(|fault| fault.moved_to(node.text))
}

/// An object whose keys are named like the columns of a CSV data set.
fn data_set_row(mut object: Object, name: &str, options: &ReadOptions) -> Parsed<Entry> {
    let mut entry = bare_grid(object.require(name)?, options)?;
    if let Some(node) = ["solution", "answer"].into_iter().find_map(|name| object.take(name)) {
        entry.set_attempt(read_solution(entry.grid(), node));
    }
    let is_count = |key: &str, node: Node| key == "clues" && node.number::<u64>().is_ok();
    object.finish("a data set's row", |key, node| read::is_note(key, node) || is_count(key, node))?;
    Ok(entry)
}

/// Undoes a word processor's changes, unless the text is good JSON, whose strings must stay as they are.
pub(crate) fn tidy(text: &str) -> Cow<'_, str> {
    let text = text.trim_end();
    let is_good = || text.find(['{', '[']).is_some_and(|start| Node::parse_prefix(&text[start..]).is_some());
    if text.is_ascii() || is_good() {
        text.trim_matches(['\u{feff}', '\u{1a}']).into()
    } else {
        crate::text::tidy(text)
    }
}

/// Whether an item of a list is more than a row.
fn is_whole_puzzle(item: &str) -> bool {
    let is_long_string = item.starts_with('"') && item.len() > limits::SYMBOLS + 2;
    item.starts_with('{')
        || is_long_string
        || item.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('['))
}

/// Splits a text into its puzzles: objects one after another, or in a list. What is not JSON makes a last part.
pub(crate) fn split(text: &str) -> Vec<&str> {
    let (mut parts, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let Some(node) = Node::parse_prefix(rest) else {
            parts.push(rest);
            break;
        };
        match node.list() {
            Ok(items) if items.first().is_some_and(|item| is_whole_puzzle(item.text)) => {
                parts.extend(items.iter().map(|item| item.text));
            }
            _ => parts.push(node.text),
        }
        rest = rest[node.text.len()..].trim_start_matches(|ch: char| ch.is_whitespace() || ch == ',');
    }
    parts
}
