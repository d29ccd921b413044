//! SudokuMaker's links, and the JSON in them. Its rules are data, apart from those that a setter codes in JavaScript.

mod board;
mod cosmetics;
mod dots;
mod fog;
mod rules;

use crate::error::{Fault, Parsed, quote};
use crate::findings::Findings;
use crate::fpuzzles::{entries, is_empty, lz};
use crate::json::node::{Node, Object};
use crate::{Entry, ReadOptions};
use board::{Board, Houses};
use gridpuzzle_families::{Clue, limits};

/// Keys of a puzzle that say nothing of its rules.
const HARMLESS: [&str; 6] = ["id", "creationTimestamp", "exportSettings", "messages", "settings", "version"];
/// Keys of a constraint that say nothing of its meaning.
const EDITORS_KEYS: [&str; 6] = ["name", "style", "id", "editor", "enabled", "solverIgnored"];

/// Reads the `puzzle` of a link, with its percent escapes undone.
pub(crate) fn read_payload(payload: &str, options: &ReadOptions) -> Parsed<Entry> {
    // The alphabet for URIs has `-` and `$` where Base64 has `/` and `=`.
    let json = lz::decompress_link(&payload.replace('-', "/").replace('$', "="));
    json.and_then(|json| read(Node::parse(&json)?.object()?, options)).map_err(|fault| fault.moved_to(payload))
}

pub(crate) fn recognises(object: &Object) -> bool {
    object.peek("formatVersion").is_some() && object.peek("puzzle").is_some_and(|node| node.text.starts_with('{'))
}

/// What the constraints have given so far.
struct Reading {
    board: Board,
    houses: Houses,
    clues: Vec<Clue>,
    negatives: dots::Negatives,
    findings: Findings,
}

impl Reading {
    fn add(&mut self, clue: Clue) {
        if !clue.cells.is_empty() {
            self.clues.push(clue);
        }
    }

    /// Notes a meaning that the format's schema leaves open, so that a stored solution has to confirm it.
    fn assume(&mut self, reading: &str) {
        if !self.findings.inferred.iter().any(|known| known == reading) {
            self.findings.inferred.push(reading.to_owned());
        }
    }

    fn constraint(&mut self, mut object: Object) -> Parsed<()> {
        let is_on = object.optional("enabled", Node::boolean)?.unwrap_or(true);
        if object.optional("disabled", Node::boolean)? == Some(true) || !is_on {
            return Ok(());
        }
        let type_node = object.require("type")?;
        let code: u32 = type_node.number()?;
        match code {
            0 => {}
            1 => self.houses.add_regions(&self.board, object.require("regions")?)?,
            2003 => self.houses.add_lines(&self.board, object.take("areas"))?,
            200..=202 => self.dots(code, &mut object)?,
            1000 => return Err(script(&object)),
            2000..=2002 => self.cosmetics(code, &mut object)?,
            4000 => self.fog_lights(&mut object)?,
            4001 => self.fog_triggers(&mut object)?,
            _ if self.rule(code, &mut object)? => {}
            _ => {
                return Err(Fault::unsupported(type_node.text, format!("the constraint type {code} is not supported")));
            }
        }
        if self.clues.len() > limits::RULES {
            return Err(Fault::new(
                type_node.text,
                format!("there are more rules than the limit of {}", limits::RULES),
            ));
        }
        let owner = format!("a SudokuMaker constraint of type {code}");
        object.finish(&owner, |key, value| EDITORS_KEYS.contains(&key) || is_empty(value))
    }
}

fn script(constraint: &Object) -> Fault {
    let name = constraint.peek("definition").and_then(|node| node.object().ok()?.peek("name")?.string().ok());
    let name = name.map_or_else(|| "with no name".to_owned(), |name| quote(&name).to_string());
    Fault::unsupported(constraint.node.text, format!("the custom constraint {name} is JavaScript, which is never run"))
}

pub(crate) fn read(mut file: Object, options: &ReadOptions) -> Parsed<Entry> {
    let version = file.require("formatVersion")?;
    if !version.token().starts_with("1.") {
        let message = format!("version {} of SudokuMaker's format is not supported", quote(version.token()));
        return Err(Fault::unsupported(version.text, message));
    }
    let mut puzzle = file.require("puzzle")?.object()?;
    let place = puzzle.node.text;
    let board = Board::read(&mut puzzle)?;
    let houses = Houses::of(&board);
    let mut reading =
        Reading { board, houses, clues: Vec::new(), negatives: Default::default(), findings: Findings::default() };
    let mut constraints =
        entries(puzzle.take("constraints"))?.into_iter().map(Node::object).collect::<Parsed<Vec<_>>>()?;
    // Region sum lines need the regions, wherever those are listed.
    constraints.sort_by_key(|constraint| constraint.peek("type").is_none_or(|node| node.text != "1"));
    constraints.into_iter().try_for_each(|constraint| reading.constraint(constraint))?;
    reading.add_negatives(place)?;

    let Reading { board, houses, clues, mut findings, .. } = reading;
    let mut builder = board.builder(houses).clues(clues);
    let mut text = |key| Ok::<_, Fault>(puzzle.optional(key, Node::string)?.filter(|text| !text.trim().is_empty()));
    if let Some(name) = text("name")? {
        builder = builder.name(name);
    }
    if let Some(author) = text("author")? {
        builder = builder.author(author);
    }
    findings.rules_are_data = true;
    findings.presentation.rules_text = text("comment")?;
    for (key, _) in puzzle.fields.iter().filter(|(key, value)| !HARMLESS.contains(&key.as_str()) && !is_empty(*value)) {
        findings.note_unread(format!("the key {}", quote(key)));
    }
    let mut entry = options.finish(builder, place)?;
    board.store_entries(&mut entry);
    findings.add_to(&mut entry, options, place)?;
    Ok(entry)
}
