//! SudokuPad's own formats. In `scl` and `ctc`, every clue but the givens and the regions is only a drawing.

mod fog;
mod layout;
mod scf;
mod shortened;
mod write;

pub(crate) use write::write;

use crate::drawing::{Drawing, List};
use crate::error::{Fault, Parsed, quote};
use crate::findings::Findings;
use crate::fpuzzles::{Metadata, entries, is_empty, lz, store_solution, text_of};
use crate::json::node::{Node, Object};
use crate::limits::DRAWINGS;
use crate::{Entry, ReadOptions, infer};
use layout::Layout;
use std::borrow::Cow;

/// Keys that say nothing of the rules.
const HARMLESS: [&str; 6] = ["id", "cellSize", "videos", "settings", "duration", "source"];

/// The notes that SudokuPad takes out of a cage even if it has cells.
const NOTES: [&str; 5] = ["title", "author", "rules", "solution", "msgcorrect"];

/// The site's short keys are at most this long, and a few begin like a format's prefix.
const LONGEST_KEY: usize = 20;

/// Whether the id in a link holds a puzzle in one of these formats.
pub(crate) fn is_payload(id: &str) -> bool {
    ["scl", "ctc", "scf"].iter().any(|prefix| id.starts_with(prefix)) && id.len() > LONGEST_KEY
}

/// Whether a line is such an id without its link.
pub(crate) fn is_bare_payload(line: &str) -> bool {
    is_payload(line) && line.chars().all(|ch| ch.is_ascii_alphanumeric() || "+/=".contains(ch))
}

/// Reads an id for which [`is_payload`] holds, with its percent escapes undone.
pub(crate) fn read_payload(id: &str, options: &ReadOptions) -> Parsed<Entry> {
    let (prefix, payload) = id.split_at(3);
    if prefix == "scf" {
        return scf::read(payload, options);
    }
    let text = if payload.starts_with('{') { Cow::from(payload) } else { lz::decompress_link(payload)?.into() };
    read_text(&text, options).map_err(|fault| fault.moved_to(payload))
}

fn read_text(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    match Node::parse(text) {
        Ok(node) => read(node.object()?, options),
        Err(_) => read(Node::parse(&shortened::expand(text)?)?.object()?, options),
    }
}

/// Whether a JSON object is a puzzle of this site, whose cells are objects.
pub(crate) fn recognises(object: &Object) -> bool {
    object.peek("cells").is_some_and(|cells| cells.text.starts_with('[') && cells.text.contains('{'))
}

pub(crate) fn read(mut object: Object, options: &ReadOptions) -> Parsed<Entry> {
    if let Some(stored) = write::read_stored(&object, options) {
        return stored;
    }
    let place = object.node.text;
    let mut findings = Findings::default();
    let layout = Layout::read(&mut object, &mut findings)?;
    let mut metadata = Metadata::default();
    let mut drawings = drawings(&mut object, &mut metadata, &mut findings)?;
    read_metadata(&mut object, &mut metadata, &mut findings)?;
    findings.presentation.fog = fog::read(&mut object, &mut drawings, &layout)?;
    drawings.extend(layout.labels());
    if layout.has_frame() {
        drawings.iter_mut().for_each(|drawing| drawing.move_origin(layout.origin()));
    }
    for (key, _) in object.fields.iter().filter(|(key, value)| !HARMLESS.contains(&key.as_str()) && !is_empty(*value)) {
        findings.note_unread(format!("the key {}", quote(key)));
    }
    let rules_text = findings.presentation.rules_text.as_deref().unwrap_or_default();
    let digits = infer::digits(rules_text, layout.side, options);
    let builder = metadata.add_to(layout.builder(digits, &mut findings));
    let mut entry = options.finish(builder, place)?;
    findings.presentation.unread_drawings = drawings;
    if let Some(text) = metadata.solution {
        store_solution(&mut entry, &layout.without_frame(&text).unwrap_or(text), &mut findings);
    }
    findings.add_to(&mut entry, options, place)?;
    Ok(entry)
}

/// Takes the drawings out. Cages that only carry a note, such as `title: ...`, go to the metadata.
fn drawings(object: &mut Object, metadata: &mut Metadata, findings: &mut Findings) -> Parsed<Vec<Drawing>> {
    let mut drawings = Vec::new();
    for list in List::ALL {
        for node in entries(object.take(list.key()))?.into_iter().filter(|node| !is_empty(*node)) {
            if drawings.len() == DRAWINGS {
                return Err(Fault::new(node.text, format!("there are more drawings than the limit of {DRAWINGS}")));
            }
            let drawing = Drawing { list, json: node.to_json()? };
            if !drawing.json.is_object() {
                return Err(node.expected(format_args!("an object in `{}`", list.key())));
            }
            match note(&drawing) {
                Some((name, text)) => metadata.add(&name, text, node, findings)?,
                None => drawings.push(drawing),
            }
        }
    }
    Ok(drawings)
}

fn note(cage: &Drawing) -> Option<(String, String)> {
    let value = cage.text("value");
    let (name, text) = value.split_once(':').filter(|_| cage.list == List::Cages)?;
    let is_name = name != "foglight" && !name.is_empty() && name.chars().all(|ch| ch.is_ascii_alphabetic());
    let has_no_cells = cage.points("cells").is_none_or(|cells| cells.is_empty());
    (is_name && (has_no_cells || NOTES.contains(&name))).then(|| (name.to_owned(), text.trim().to_owned()))
}

fn read_metadata(object: &mut Object, metadata: &mut Metadata, findings: &mut Findings) -> Parsed<()> {
    for flag in entries(object.take("global"))? {
        metadata.add(&text_of(flag), "true".to_owned(), flag, findings)?;
    }
    metadata.take_keys(object, findings)?;
    findings.presentation.rules_text = metadata.rules_text();
    Ok(())
}
