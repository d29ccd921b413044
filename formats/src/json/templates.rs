//! Each type of rule as JSON with sample arguments, for an editor to offer.

use super::node::Node;
use super::{rules, write};
use gridpuzzle_families::{Clue, ClueKind};
use serde_json::{Value as Json, json};

/// A rule that needs no arguments has its usual ones. None has cells.
pub fn rule_templates() -> Vec<(ClueKind, Json)> {
    let parts = [Clue::from(ClueKind::Diagonal)];
    let template = |sample: ClueKind| {
        let bare = json!({"type": sample.name()}).to_string();
        let usual = Node::parse(&bare).and_then(|node| rules::read(node, 0)).ok();
        // A cage may go without a total, but mostly has one.
        let kind = usual.map(|clue| clue.kind).filter(|kind| *kind != ClueKind::Cage(None)).unwrap_or(sample);
        let json = write::rule_json(&kind.clone().into());
        (kind, json)
    };
    ClueKind::every(5, &[1, 2], &parts).map(template).collect()
}
