//! The native JSON format.

pub(crate) mod node;
mod read;
mod rules;
mod solution;
mod write;

pub(crate) use solution::read_solution;
pub use solution::solution_json;
pub(crate) use write::write;

use crate::error::Parsed;
use crate::{Entry, ReadOptions};
use node::Node;

/// Reads one JSON object.
pub(crate) fn read(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    read::puzzle(Node::parse(text)?.object()?, options)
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
