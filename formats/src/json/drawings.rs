//! The drawings that were given no meaning, in SudokuPad's notation.

use super::node::Node;
use super::read::is_note;
use crate::drawing::{Drawing, List};
use crate::error::{Fault, Parsed};
use crate::limits::DRAWINGS;
use serde_json::{Map, Value as Json};

pub(super) fn read(node: Node) -> Parsed<Vec<Drawing>> {
    let mut lists = node.object()?;
    let mut drawings = Vec::new();
    for list in List::ALL {
        for item in lists.optional(list.key(), Node::list)?.unwrap_or_default() {
            let json = item.to_json()?;
            if !json.is_object() {
                return Err(item.expected("an object"));
            } else if drawings.len() == DRAWINGS {
                return Err(Fault::new(item.text, format!("there are more drawings than the limit of {DRAWINGS}")));
            }
            drawings.push(Drawing { list, json });
        }
    }
    lists.finish("the drawings", is_note)?;
    Ok(drawings)
}

/// The lists that are not empty, if there are any.
pub(super) fn write(drawings: &[Drawing]) -> Option<Map<String, Json>> {
    let list = |list: List| {
        let own: Vec<Json> = drawings.iter().filter(|it| it.list == list).map(|it| it.json.clone()).collect();
        (!own.is_empty()).then(|| (list.key().to_owned(), own.into()))
    };
    (!drawings.is_empty()).then(|| List::ALL.into_iter().filter_map(list).collect())
}
