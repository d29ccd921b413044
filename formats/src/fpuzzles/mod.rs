//! f-puzzles JSON, and the compressed form of it in f-puzzles and SudokuPad links.

mod cells;
mod drawings;
mod lz;
mod metadata;
mod rules;
mod write;

pub(crate) use write::{Site, write};

use crate::error::{Fault, Parsed};
use crate::json::node::{Node, Object};
use crate::presentation::Presentation;
use crate::values::require_size;
use crate::{Entry, ReadOptions, answer, prose};
use cells::Cells;
use gridpuzzle_families::{Cell, Clue, ClueKind, Grid, Value, limits};
use metadata::Metadata;

/// Keys that only steer the editor.
const SETTINGS: [&str; 3] = ["disabledlogic", "truecandidatesoptions", "highlightConflicts"];

/// How the JSON of every link begins once it is compressed.
const PAYLOAD_START: &str = "N4Ig";

/// The most drawings and values that are listed as unread. One is enough to put the verdict in doubt.
const MOST_UNREAD: usize = 20;

/// The payload, if the line is one without its link.
pub(crate) fn bare_payload(line: &str) -> Option<&str> {
    let payload = line.strip_prefix("fpuzzles").or(line.strip_prefix("fpuz")).unwrap_or(line);
    payload.starts_with(PAYLOAD_START).then_some(payload)
}

pub(crate) fn read_payload(payload: &str, options: &ReadOptions) -> Parsed<Entry> {
    let json = lz::decompress(payload).or_else(|fault| {
        // Words may follow the link on its line.
        let end = payload.find([',', ';', '.', '\'', ')', '(', '!']).unwrap_or(payload.len());
        lz::decompress(&payload[..end]).or(Err(fault))
    })?;
    Node::parse(&json).and_then(|node| read(node.object()?, options)).map_err(|fault| fault.moved_to(payload))
}

/// What the parts of the reader find beside the clues.
#[derive(Default)]
struct Findings {
    warnings: Vec<String>,
    inferred: Vec<String>,
    unread: Vec<String>,
    presentation: Presentation,
}

impl Findings {
    fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    fn note_unread(&mut self, what: String) {
        if self.unread.len() < MOST_UNREAD && !self.unread.contains(&what) {
            self.unread.push(what);
        }
    }

    /// Adds the findings to the entry, and with them each sentence that its rules do not account for.
    fn add_to(self, entry: &mut Entry) {
        if let Some(text) = &self.presentation.rules_text {
            let sentences = prose::unread(text, entry.grid(), self.presentation.fog.is_some());
            sentences.into_iter().for_each(|sentence| entry.note_unread(sentence));
        }
        self.unread.into_iter().for_each(|what| entry.note_unread(what));
        self.inferred.into_iter().for_each(|reading| entry.note_inferred(reading));
        self.warnings.into_iter().for_each(|warning| entry.warn(warning));
        entry.set_presentation(self.presentation);
    }
}

pub(crate) fn read(mut object: Object, options: &ReadOptions) -> Parsed<Entry> {
    let size = object.require("size")?;
    let side = require_size(size.number()?, limits::SQUARE_SIDE, size.text)?;
    let mut findings = Findings::default();
    let cells = Cells::read(side, object.require("grid")?, &mut findings)?;
    let metadata = Metadata::read(&mut object, side, &mut findings)?;
    let drawn = drawings::read(&mut object, side, cells.has_given_marks(), &mut findings)?;
    let mut clues = rules::read(&mut object, side, &mut findings)?;
    for clue in metadata.rules {
        if !clues.contains(&clue) {
            clues.push(clue);
        }
    }
    let mut builder = cells.builder(side).clues(clues).clues(drawn);
    if let Some(title) = metadata.title {
        builder = builder.name(title);
    }
    if let Some(author) = metadata.author {
        builder = builder.author(author);
    }
    let place = object.node.text;
    object.finish("an f-puzzles puzzle", |key, value| SETTINGS.contains(&key) || is_empty(value))?;
    let mut entry = options.finish(builder, place)?;
    if let Some(text) = metadata.solution.filter(|text| !is_blank_solution(text)) {
        let attempt = solution(entry.grid(), &text);
        if attempt.as_ref().map_or(true, |values| values.contains(&None)) {
            findings.note_unread(format!("a stored solution that is not a full grid of the digits 1 to {side}"));
        }
        entry.set_attempt(attempt);
    } else if let Some(values) = cells.full_grid(side) {
        entry.set_attempt(Ok(values.into_iter().map(Some).collect()));
    }
    entry.set_position(cells.position);
    findings.add_to(&mut entry);
    Ok(entry)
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
fn is_empty(node: Node) -> bool {
    let is_hollow = node.text.starts_with(['[', '{']) && node.text[1..node.text.len() - 1].trim().is_empty();
    is_hollow || matches!(node.text, "null" | "false" | "\"\"")
}

/// The items of a list that may be absent or empty.
fn entries(list: Option<Node<'_>>) -> Parsed<Vec<Node<'_>>> {
    list.filter(|node| !is_empty(*node)).map_or(Ok(Vec::new()), Node::list)
}

fn clue(kind: ClueKind, cells: Vec<Cell>) -> Option<Clue> {
    (!cells.is_empty()).then(|| Clue::new(kind, cells))
}

/// A string without its quotes, or any other value as it is written.
fn text_of(node: Node) -> String {
    node.string().unwrap_or_else(|_| node.text.to_owned()).trim().to_owned()
}

/// The text of an entry's `value`, which may be a string or a number.
fn value_text(entry: &Object) -> String {
    entry.peek("value").map_or_else(String::new, text_of)
}
