//! The native puzzle in the metadata of our own links, and the test that it is what the link shows.

use crate::error::Parsed;
use crate::json::node::{Node, Object};
use crate::{Entry, ReadOptions, json};
use serde_json::Value as Json;

pub(super) const KEY: &str = "gridpuzzle";

/// The stored puzzle, if there is one and writing it gives this payload. Any edit to the link leaves it unused.
pub(in crate::sudokupad) fn read_stored(object: &Object, options: &ReadOptions) -> Option<Parsed<Entry>> {
    let text = object.peek("metadata")?.object().ok()?.peek(KEY)?.string().ok()?;
    let read = |options: &ReadOptions| json::read_native(Node::parse(&text)?.object()?, options);
    let mut shown = object.node.to_json().ok()?;
    shown["metadata"].as_object_mut()?.remove(KEY);
    shown.as_object_mut()?.remove("id");
    let written = super::payload(&read(&ReadOptions::default()).ok()?).ok()?;
    (plain(written) == plain(shown)).then(|| read(options).map_err(|fault| fault.moved_to(object.node.text)))
}

/// Without what the site changes when it shortens a link: empty lists, the quotes of numbers, and the case of colours.
fn plain(json: Json) -> Json {
    match json {
        Json::Object(fields) => {
            let kept = fields.into_iter().filter(|(_, value)| value.as_array().is_none_or(|items| !items.is_empty()));
            kept.map(|(key, value)| (key, plain(value))).collect()
        }
        Json::Array(items) => items.into_iter().map(plain).collect(),
        Json::Number(number) => number.as_f64().map_or(Json::Null, |number| number.to_string().into()),
        Json::String(text) if text.starts_with('#') => text.to_ascii_lowercase().into(),
        other => other,
    }
}
