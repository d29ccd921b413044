//! Lines, shapes and text that impose no rule by themselves, but may stand for one.

use super::{is_empty, value_text};
use crate::error::Parsed;
use crate::json::node::{Node, Object};
use gridpuzzle_families::{Clue, ClueKind};

/// What the drawings say after all.
#[derive(Default)]
pub(super) struct Drawn {
    pub(super) solution: Option<String>,
    pub(super) clues: Vec<Clue>,
}

pub(super) fn warning(what: &str) -> String {
    format!("the puzzle has {what}, which may stand for a rule that is only in its text; no such rule was applied")
}

/// Takes the drawings out. The rules must still be in the object, to tell which drawings are their copies.
pub(super) fn read(object: &mut Object, side: usize, warnings: &mut Vec<String>) -> Parsed<Drawn> {
    let present = object.fields.iter().filter(|(_, value)| !is_empty(*value));
    let rules: Vec<_> = present.map(|(key, _)| key.clone()).filter(|key| super::rules::is_add_on(key)).collect();
    let mut drawn = Drawn::default();
    for key in ["line", "rectangle", "circle", "text", "cage"] {
        let mut unexplained = 0;
        for node in object.optional(key, Node::list)?.unwrap_or_default() {
            let mut entry = node.object()?;
            let explained = is_copy(&mut entry, &rules) || key == "cage" && drawn.take_cage(entry, side)?;
            unexplained += usize::from(!explained);
        }
        if unexplained > 0 {
            warnings.push(warning(&format!("{unexplained} cosmetic `{key}` drawing(s)")));
        }
    }
    Ok(drawn)
}

/// Whether an add-on drew this for one of the rules that are present.
fn is_copy(entry: &mut Object, rules: &[String]) -> bool {
    match entry.take("fromConstraint").and_then(|node| node.string().ok()) {
        Some(name) => {
            let name = name.to_lowercase().replace([' ', '-'], "");
            rules.iter().any(|rule| name.contains(rule.trim_end_matches("line").trim_end_matches('s')))
        }
        None => entry.take("isNewConstraint").is_some() && !rules.is_empty(),
    }
}

impl Drawn {
    /// Whether the cage is metadata, fog or a digital root.
    fn take_cage(&mut self, mut entry: Object, side: usize) -> Parsed<bool> {
        let value = value_text(&mut entry);
        if let Some(root) = value.strip_prefix("DR").and_then(|root| root.parse::<u64>().ok()) {
            let cells = entry.require("cells")?.cells()?;
            let sums = (1..=(side * (side + 1) / 2) as u64).filter(|sum| (sum - 1) % 9 + 1 == root);
            let sums = sums.map(|sum| Clue::new(ClueKind::Sum(sum), cells.iter().take(side + 1).copied())).collect();
            self.clues.extend([ClueKind::AnyOf(sums).into(), Clue::new(ClueKind::Cage(None), cells)]);
            let few = self.clues.len() <= 2 * side * side;
            return if few { Ok(true) } else { Err(entry.node.expected("no more digital-root cages than cells")) };
        }
        if let Some(digits) = value.strip_prefix("solution:") {
            self.solution = Some(digits.to_owned());
        }
        let is_hidden = ["cells", "outlineC"].into_iter().any(|key| entry.take(key).is_none_or(is_empty));
        Ok(matches!(value.as_str(), "FOW" | "FOGLIGHT") || is_hidden && value.contains(':'))
    }
}
