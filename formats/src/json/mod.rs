//! The native JSON format.

pub(crate) mod node;
mod read;
mod rules;
mod solution;
mod write;

pub(crate) use read::table;
pub(crate) use solution::read_solution;
pub use solution::solution_json;
pub(crate) use write::{rows_of, write};

use crate::error::Parsed;
use crate::{Entry, ReadOptions, fpuzzles};
use node::Node;
use std::borrow::Cow;

/// Reads one JSON object.
pub(crate) fn read(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    let object = Node::parse(text)?.object()?;
    let has = |name| object.fields.iter().any(|(key, _)| key == name);
    if has("grid") && has("size") { fpuzzles::read(object, options) } else { read::puzzle(object, options) }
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

/// Splits a text into its puzzles: objects one after another, or in a list. What is not JSON makes a last part.
pub(crate) fn split(text: &str) -> Vec<&str> {
    let (mut parts, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let Some(node) = Node::parse_prefix(rest) else {
            parts.push(rest);
            break;
        };
        match node.list() {
            Ok(items) if items.first().is_some_and(|item| item.text.starts_with('{')) => {
                parts.extend(items.iter().map(|item| item.text));
            }
            _ => parts.push(node.text),
        }
        rest = rest[node.text.len()..].trim_start_matches(|ch: char| ch.is_whitespace() || ch == ',');
    }
    parts
}
