//! Lines, shapes and text that impose no rule by themselves, but may stand for one.

use super::metadata::{hidden_note, is_fog_cage};
use super::rules::is_add_on;
use super::{Findings, entries, is_empty, text_of, value_text};
use crate::error::Parsed;
use crate::json::node::{Node, Object};
use gridpuzzle_families::{Cell, Clue, ClueKind};
use std::collections::BTreeSet;

/// The `fromConstraint` of the text that shows given pencil marks, which SudokuPad does not draw itself.
pub(super) const GIVEN_MARKS: &str = "Given Pencil Marks";

/// How older userscripts mark a line as their own, without saying of which rule.
const OLD_FLAGS: [&str; 2] = ["isNewConstraint", "fromRangskSolver"];

/// Takes the drawings out, and returns the rules that they state.
/// The other rules must still be in the object, to tell which drawings only show them.
pub(super) fn read(
    object: &mut Object,
    side: usize,
    has_given_marks: bool,
    findings: &mut Findings,
) -> Parsed<Vec<Clue>> {
    let add_ons = AddOns::read(object, has_given_marks)?;
    let mut clues = Vec::new();
    for key in ["line", "rectangle", "circle", "text", "cage"] {
        for node in entries(object.take(key))? {
            let mut drawing = node.object()?;
            let is_cage = key == "cage";
            let is_invisible = match key {
                "text" => value_text(&drawing).is_empty(),
                _ => is_cage && (is_fog_cage(&drawing) || hidden_note(&drawing).is_some()),
            };
            if is_invisible || add_ons.are_shown_by(&drawing) {
                continue;
            }
            let root = value_text(&drawing).strip_prefix("DR").and_then(|root| root.parse().ok());
            if let Some(root) = root.filter(|_| is_cage) {
                if clues.len() >= 2 * side * side {
                    return Err(node.expected("no more digital-root cages than cells"));
                }
                let cells = drawing.require("cells")?.cells()?;
                let meaning = format!("its digits differ, and their sum has the digital root {root}");
                findings.inferred.push(format!("the cage marked `DR{root}`: {meaning}"));
                clues.extend(digital_root(root, cells, side));
            } else {
                findings.presentation.drawings.push((key, node.to_json()?));
            }
        }
    }
    Ok(clues)
}

fn digital_root(root: u64, cells: Vec<Cell>, side: usize) -> [Clue; 2] {
    let sums = (1..=(side * (side + 1) / 2) as u64).filter(|sum| (sum - 1) % 9 + 1 == root);
    let sums = sums.map(|sum| Clue::new(ClueKind::Sum(sum), cells.iter().take(side + 1).copied())).collect();
    [ClueKind::AnyOf(sums).into(), Clue::new(ClueKind::Cage(None), cells)]
}

/// The rules that the sites show only through drawings.
struct AddOns {
    /// Their keys, cut down to what the name of each has in it.
    stems: Vec<String>,
    paths: BTreeSet<Vec<Cell>>,
}

/// A name such as `Region Sum Line`, in the style of a key.
fn as_key(name: &str) -> String {
    name.to_lowercase().replace([' ', '-'], "")
}

impl AddOns {
    fn read(object: &Object, has_given_marks: bool) -> Parsed<Self> {
        let mut add_ons = Self { stems: Vec::new(), paths: BTreeSet::new() };
        if has_given_marks {
            add_ons.stems.push(as_key(GIVEN_MARKS));
        }
        for (key, list) in object.fields.iter().filter(|(key, list)| is_add_on(key) && !is_empty(*list)) {
            add_ons.stems.push(key.trim_end_matches("line").trim_end_matches('s').to_owned());
            for entry in list.list()? {
                add_ons.paths.extend(paths(&entry.object()?).unwrap_or_default());
            }
        }
        Ok(add_ons)
    }

    fn are_shown_by(&self, drawing: &Object) -> bool {
        let name = match drawing.peek("fromConstraint") {
            Some(name) => Some(as_key(&text_of(name))),
            None => drawing.peek("isLLConstraint").map(|_| "lockout".to_owned()),
        };
        let names_a_rule = name.as_ref().map(|name| self.stems.iter().any(|stem| name.contains(stem)));
        let follows_a_rule = paths(drawing).map(|paths| paths.iter().all(|path| self.paths.contains(path)));
        match names_a_rule {
            Some(names_a_rule) => names_a_rule && follows_a_rule != Some(false),
            None => OLD_FLAGS.iter().any(|flag| drawing.peek(flag).is_some()) && follows_a_rule == Some(true),
        }
    }
}

fn paths(entry: &Object) -> Option<Vec<Vec<Cell>>> {
    entry.peek("lines")?.list_of(Node::cells).ok()
}
