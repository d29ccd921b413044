//! f-puzzles JSON, and the compressed form of it in f-puzzles and SudokuPad links.

mod drawings;
mod lz;
mod rules;
mod write;

pub(crate) use write::write;

use crate::error::{Fault, Parsed, quote};
use crate::json::node::{Node, Object};
use crate::shapes::{all_cells, usual_boxes};
use crate::text::names_rule;
use crate::values::{self, require_size};
use crate::{Entry, Position, ReadOptions, answer};
use gridpuzzle_families::{Cell, Clue, ClueKind, Family, Grid, GridBuilder, Value, ValueSet, limits};
use std::collections::BTreeMap;

/// Keys that only steer the editor or the display.
const SETTINGS: [&str; 6] =
    ["disabledlogic", "truecandidatesoptions", "highlightConflicts", "fogofwar", "foglight", "triggereffect"];

/// How the JSON of every link begins once it is compressed.
const PAYLOAD_START: &str = "N4Ig";

/// The payload, if the line is one without its link.
pub(crate) fn bare_payload(line: &str) -> Option<&str> {
    let payload = line.strip_prefix("fpuzzles").or(line.strip_prefix("fpuz")).unwrap_or(line);
    payload.starts_with(PAYLOAD_START).then_some(payload)
}

pub(crate) fn read_payload(payload: &str, options: &ReadOptions) -> Parsed<Entry> {
    let json = lz::decompress(payload).or_else(|fault| {
        // Words may follow the link on its line.
        let end = payload.find([',', ';', '.', '\'']).unwrap_or(payload.len());
        lz::decompress(&payload[..end]).or(Err(fault))
    })?;
    Node::parse(&json).and_then(|node| read(node.object()?, options)).map_err(|fault| fault.moved_to(payload))
}

/// Whether a value says nothing at all.
fn is_empty(node: Node) -> bool {
    let is_hollow = node.text.starts_with(['[', '{']) && node.text[1..node.text.len() - 1].trim().is_empty();
    is_hollow || matches!(node.text, "null" | "false" | "\"\"")
}

pub(crate) fn read(mut object: Object, options: &ReadOptions) -> Parsed<Entry> {
    let size = object.require("size")?;
    let side = require_size(size.number()?, limits::SYMBOLS, size.text)?;
    let cells = Cells::read(side, object.require("grid")?)?;
    let mut warnings = cells.warnings.clone();
    let mut builder = cells.builder(side);
    for (key, set) in [("title", GridBuilder::name as fn(_, String) -> _), ("author", GridBuilder::author)] {
        if let Some(text) = object.take(key).and_then(|node| node.string().ok()).filter(|text| !text.is_empty()) {
            builder = set(builder, text);
        }
    }
    let names_variant = object.take("ruleset").is_some_and(|node| names_rule(node.text));
    let is_no_rule =
        |(key, value): &(String, Node)| key == "solution" || SETTINGS.contains(&&**key) || is_empty(*value);
    if names_variant && warnings.is_empty() && object.fields.iter().all(is_no_rule) && cells.are_plain(side) {
        warnings.push("the rule text names a variant, but the puzzle holds no such rule; none was applied".to_owned());
    }
    let drawn = drawings::read(&mut object, side, &mut warnings)?;
    let clues: Vec<Clue> = rules::read(&mut object, side, &mut warnings)?;
    let claimed = object.take("solution").map(|node| node.text.to_owned()).or(drawn.solution);
    let place = object.node.text;
    object.finish("an f-puzzles puzzle", |key, value| SETTINGS.contains(&key) || is_empty(value))?;
    let mut entry = options.finish(builder.clues(clues).clues(drawn.clues), place)?;
    let entered = all_cells(side, side).map(|cell| cells.values.get(&cell).copied()).collect();
    let claimed = claimed.and_then(|text| answer::from_text(entry.grid(), text.trim_matches(['[', ']'])).ok());
    if let Some(full) = claimed.into_iter().chain([entered]).find(|values: &Vec<_>| !values.contains(&None)) {
        entry.set_attempt(Ok(full));
    }
    entry.set_position(cells.position);
    warnings.into_iter().for_each(|warning| entry.warn(warning));
    Ok(entry)
}

/// What the cells of `grid` say.
#[derive(Default)]
struct Cells {
    /// Givens and the player's entries alike.
    values: BTreeMap<Cell, Value>,
    givens: Vec<(Cell, Value)>,
    allowed: Vec<(Cell, ValueSet)>,
    regions: BTreeMap<usize, Vec<Cell>>,
    position: Position,
    warnings: Vec<String>,
}

impl Cells {
    fn read(side: usize, node: Node) -> Parsed<Self> {
        let (items, rows, columns) = crate::json::table(node)?;
        if (rows, columns) != (side, side) {
            let message = format!("expected {side} rows of {side} cells, found {rows} rows of {columns}");
            return Err(Fault::new(node.text, message));
        }
        let numbered = usual_boxes(side).into_iter().enumerate();
        let boxes: BTreeMap<_, _> =
            numbered.flat_map(|(at, cells)| cells.into_iter().map(move |cell| (cell, at))).collect();
        let mut cells = Self::default();
        for (cell, item) in items {
            cells.add(cell, item.object()?, side, boxes[&cell])?;
        }
        cells.warnings.sort_unstable();
        cells.warnings.dedup();
        Ok(cells)
    }

    fn add(&mut self, cell: Cell, mut object: Object, side: usize, usual_region: usize) -> Parsed<()> {
        let digit = |node: Node| match node.number::<Value>() {
            Ok(digit) if (1..=side).contains(&digit.into()) => Ok(digit),
            _ => Err(node.expected(format_args!("a digit from 1 to {side} in {cell}"))),
        };
        let marks = |node: Node| Ok(node.list_of(digit)?.into_iter().collect::<ValueSet>());
        let stated = object.fields.iter().any(|(key, _)| key == "region");
        if let Some(region) = object.optional("region", Node::number)?.or((!stated).then_some(usual_region)) {
            self.regions.entry(region).or_default().push(cell);
        }
        let is_given = object.take("given").is_some_and(|node| !is_empty(node) && node.text != "0");
        if let Some(node) = object.take("value").filter(|node| node.text != "0" && !is_empty(*node)) {
            let value = digit(node)?;
            self.values.insert(cell, value);
            if is_given { &mut self.givens } else { &mut self.position.placed }.push((cell, value));
        }
        let nonempty = |set: Option<ValueSet>| set.filter(|set| !set.is_empty()).map(|set| (cell, set));
        self.allowed.extend(nonempty(object.optional("givenPencilMarks", marks)?));
        self.position.candidates.extend(nonempty(object.take("centerPencilMarks").and_then(|node| marks(node).ok())));
        for (key, _) in object.fields.iter().filter(|(_, value)| !is_empty(*value)) {
            match key.as_str() {
                "cornerPencilMarks" | "candidates" => {}
                "c" | "cArray" | "highlight" => self.warnings.push(drawings::warning("coloured cells")),
                _ => self.warnings.push(drawings::warning(&format!("cells with the key {}", quote(key)))),
            }
        }
        Ok(())
    }

    fn regions(&self) -> Vec<Vec<Cell>> {
        let mut regions: Vec<_> = self.regions.values().cloned().collect();
        regions.sort_unstable();
        regions
    }

    fn are_plain(&self, side: usize) -> bool {
        self.allowed.is_empty() && self.regions() == usual_boxes(side)
    }

    fn builder(&self, side: usize) -> GridBuilder {
        let (mut builder, regions) = (Grid::builder(Family::Sudoku, side, side), self.regions());
        if regions != usual_boxes(side) {
            builder = builder.regions(regions);
        }
        builder = self.givens.iter().fold(builder, |builder, &(cell, value)| builder.given(cell, value));
        // Even a single mark stays a rule, for the cell may have a given as well.
        builder.clues(values::allowed_clues(self.allowed.iter().copied()))
    }
}

fn clue(kind: ClueKind, cells: Vec<Cell>) -> Option<Clue> {
    (!cells.is_empty()).then(|| Clue::new(kind, cells))
}

/// The text of an entry's `value`, which may be a string or a number.
fn value_text(entry: &mut Object) -> String {
    entry
        .take("value")
        .map_or_else(String::new, |node| node.string().unwrap_or_else(|_| node.text.to_owned()).trim().to_owned())
}
