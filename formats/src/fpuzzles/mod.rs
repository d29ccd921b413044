//! f-puzzles JSON, and the compressed form of it in f-puzzles and SudokuPad links.

mod cells;
pub(crate) mod cosmetics;
mod drawings;
pub(crate) mod lz;
mod metadata;
mod rules;
mod write;

pub(crate) use metadata::Metadata;
pub(crate) use write::write;

use crate::error::{Fault, Parsed};
use crate::findings::Findings;
use crate::json::node::{Node, Object};
use crate::values::require_size;
use crate::{Entry, ReadOptions, answer};
use cells::Cells;
use gridpuzzle_families::{Cell, Clue, ClueKind, Grid, Value, limits};

/// Keys that only steer the editor.
const SETTINGS: [&str; 3] = ["disabledlogic", "truecandidatesoptions", "highlightConflicts"];

/// How the JSON of every link begins once it is compressed.
const PAYLOAD_START: &str = "N4Ig";

/// The payload, if the line is one without its link.
pub(crate) fn bare_payload(line: &str) -> Option<&str> {
    let payload = line.strip_prefix("fpuzzles").or(line.strip_prefix("fpuz")).unwrap_or(line);
    payload.starts_with(PAYLOAD_START).then_some(payload)
}

/// The JSON in a compressed payload, or why there is none.
pub fn fpuzzles_json(payload: &str) -> Result<String, String> {
    lz::decompress_link(payload).map_err(Fault::into_message)
}

pub(crate) fn read_payload(payload: &str, options: &ReadOptions) -> Parsed<Entry> {
    let json = lz::decompress_link(payload)?;
    Node::parse(&json).and_then(|node| read(node.object()?, options)).map_err(|fault| fault.moved_to(payload))
}

pub(crate) fn read(mut object: Object, options: &ReadOptions) -> Parsed<Entry> {
    let size = object.require("size")?;
    let side = require_size(size.number()?, limits::SQUARE_SIDE, size.text)?;
    let mut findings = Findings::default();
    let cells = Cells::read(side, object.require("grid")?, &mut findings)?;
    let mut metadata = Metadata::read(&mut object, side, &mut findings)?;
    let drawn = drawings::read(&mut object, side, cells.has_given_marks(), &mut findings)?;
    let clues = rules::read(&mut object, side, &mut findings)?;
    metadata.rules.retain(|clue| !clues.contains(clue));
    let builder = metadata.add_to(cells.builder(side).clues(clues)).clues(drawn);
    let place = object.node.text;
    object.finish("an f-puzzles puzzle", |key, value| SETTINGS.contains(&key) || is_empty(value))?;
    let mut entry = options.finish(builder, place)?;
    if let Some(text) = metadata.solution.filter(|text| !is_blank_solution(text)) {
        store_solution(&mut entry, &text, &mut findings);
    } else if let Some(values) = cells.full_grid(side) {
        entry.set_attempt(Ok(values.into_iter().map(Some).collect()));
    }
    entry.set_position(cells.position);
    findings.add_to(&mut entry, options, place)?;
    Ok(entry)
}

/// Keeps the solution that a link stores, and notes one that does not fit the grid.
pub(crate) fn store_solution(entry: &mut Entry, text: &str, findings: &mut Findings) {
    if is_blank_solution(text) {
        return;
    }
    let attempt = solution(entry.grid(), text);
    if attempt.as_ref().map_or(true, |values| values.contains(&None)) {
        let digits = entry.grid().digits();
        let [low, high] = [digits.min(), digits.max()].map(Option::unwrap_or_default);
        findings.note_unread(format!("a stored solution that is not a full grid of the digits {low} to {high}"));
    }
    entry.set_attempt(attempt);
}

/// Editors store all `.` or all `0` when there is no solution.
fn is_blank_solution(text: &str) -> bool {
    !text.replace("null", "").contains(|ch: char| ch.is_alphanumeric() && ch != '0')
}

/// `.` and `?` are cells that the site does not check. A 0 is a digit there, and so a sign that the rules differ.
fn solution(grid: &Grid, text: &str) -> Parsed<Vec<Option<Value>>> {
    let text = text.trim_matches(['[', ']']);
    let values = answer::from_text(grid, text)?;
    let unchecked = text.matches(['.', '?']).count();
    if values.iter().filter(|value| value.is_none()).count() > unchecked {
        return Err(Fault::new(text, "it holds 0, which is not a digit of the grid"));
    }
    Ok(values)
}

/// Whether a value says nothing at all.
pub(crate) fn is_empty(node: Node) -> bool {
    let is_hollow = node.text.starts_with(['[', '{']) && node.text[1..node.text.len() - 1].trim().is_empty();
    is_hollow || matches!(node.text, "null" | "false" | "\"\"")
}

/// The items of a list that may be absent or empty.
pub(crate) fn entries(list: Option<Node<'_>>) -> Parsed<Vec<Node<'_>>> {
    list.filter(|node| !is_empty(*node)).map_or(Ok(Vec::new()), Node::list)
}

fn clue(kind: ClueKind, cells: Vec<Cell>) -> Option<Clue> {
    (!cells.is_empty()).then(|| Clue::new(kind, cells))
}

/// A string without its quotes, or any other value as it is written.
pub(crate) fn text_of(node: Node) -> String {
    node.string().unwrap_or_else(|_| node.text.to_owned()).trim().to_owned()
}

/// The text of an entry's `value`, which may be a string or a number.
fn value_text(entry: &Object) -> String {
    entry.peek("value").map_or_else(String::new, text_of)
}
