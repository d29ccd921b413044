//! The title, the rules text, the solution, the fog and the flags.
//!
//! Each may stand in a key of its own, under `metadata`, or in a hidden cage with a value such as `rules: ...`.

use super::{Findings, entries, is_empty, text_of, value_text};
use crate::error::{Fault, Parsed, quote};
use crate::json::node::{Node, Object};
use crate::presentation::Fog;
use gridpuzzle_families::{Cell, Clue, ClueKind, GridBuilder};

/// The keys of the puzzle itself that are metadata.
const OWN_KEYS: [&str; 5] = ["title", "author", "ruleset", "solution", "successMessage"];

/// Names that say nothing of the rules. Nor do those that begin with `msg`.
const HARMLESS: [&str; 8] = ["source", "customstyle", "foganim", "id", "date", "url", "difficulty", "bgimageopacity"];

#[derive(Default)]
pub(crate) struct Metadata {
    title: Option<String>,
    author: Option<String>,
    pub(crate) solution: Option<String>,
    pub(super) rules: Vec<Clue>,
    /// The parts of the rules text.
    paragraphs: Vec<String>,
}

impl Metadata {
    /// Takes the keys out. The cages stay, to be skipped by whoever reads their lists.
    pub(super) fn read(object: &mut Object, side: usize, findings: &mut Findings) -> Parsed<Self> {
        let mut metadata = Self::default();
        metadata.take_keys(object, findings)?;
        for node in [entries(object.peek("cage"))?, entries(object.peek("killercage"))?].concat() {
            if let Some((name, text)) = hidden_note(&node.object()?) {
                metadata.add(&name, text, node, findings)?;
            }
        }
        findings.presentation.rules_text = metadata.rules_text();
        findings.presentation.fog = fog(object, side)?;
        Ok(metadata)
    }

    /// Takes out the keys of the puzzle itself, and those under `metadata`.
    pub(crate) fn take_keys(&mut self, object: &mut Object, findings: &mut Findings) -> Parsed<()> {
        let mut fields = Vec::new();
        for key in OWN_KEYS {
            fields.extend(object.take(key).map(|node| (key.to_owned(), node)));
        }
        if let Some(node) = object.take("metadata").filter(|node| !is_empty(*node)) {
            fields.extend(node.object()?.fields);
        }
        for (name, node) in fields.into_iter().filter(|(_, node)| !is_empty(*node)) {
            let lines = node.list_of(Node::string).ok().filter(|_| name.starts_with("rules"));
            let text = lines.map_or_else(|| text_of(node), |lines| lines.join("\n"));
            self.add(&name, text, node, findings)?;
        }
        Ok(())
    }

    pub(crate) fn rules_text(&self) -> Option<String> {
        (!self.paragraphs.is_empty()).then(|| self.paragraphs.join("\n"))
    }

    /// Gives the puzzle its title, its author and the rules that the flags switch on.
    pub(crate) fn add_to(&self, mut builder: GridBuilder) -> GridBuilder {
        if let Some(title) = &self.title {
            builder = builder.name(title);
        }
        if let Some(author) = &self.author {
            builder = builder.author(author);
        }
        builder.clues(self.rules.clone())
    }

    pub(crate) fn add(&mut self, name: &str, text: String, place: Node, findings: &mut Findings) -> Parsed<()> {
        let is_on = text.eq_ignore_ascii_case("true") || text == "1";
        match name.to_lowercase().as_str() {
            _ if text.is_empty() || text.eq_ignore_ascii_case("false") => {}
            "title" => self.title = self.title.take().or(Some(text)),
            "author" => self.author = self.author.take().or(Some(text)),
            "solution" => self.solution = Some(text),
            "rules" | "ruleset" => {
                // The same text is often stored in two places.
                if self.paragraphs.first() != Some(&text) {
                    self.paragraphs.push(text);
                }
            }
            "successmessage" | "msgcorrect" => findings.presentation.success_message = Some(text),
            "antiknight" if is_on => self.rules.push(ClueKind::AntiKnight.into()),
            "antiking" if is_on => self.rules.push(ClueKind::AntiKing.into()),
            "norowcol" if is_on => {
                let message = "`norowcol`, which lets digits repeat in rows and columns, is not supported";
                return Err(Fault::unsupported(place.text, message));
            }
            "gridpuzzle" => {
                findings.warn("the link was changed after it was written, so only what it shows was read".into())
            }
            name if HARMLESS.contains(&name) || name.starts_with("msg") => {}
            _ => findings.note_unread(format!("the metadata {}", quote(&format!("{name}: {text}")))),
        }
        Ok(())
    }
}

/// The name and the text of a cage that SudokuPad takes for metadata and does not draw.
pub(super) fn hidden_note(cage: &Object) -> Option<(String, String)> {
    let value = value_text(cage);
    let (name, text) = value.split_once(':')?;
    let is_name = !name.is_empty() && name.chars().all(|ch| ch.is_ascii_alphabetic());
    let has_no_cells = cage.peek("cells").is_none_or(is_empty);
    let is_known = ["title", "author", "rules", "solution", "antiknight", "antiking", "msgcorrect"].contains(&name);
    let is_clear = |key| cage.peek(key).is_none_or(|colour| is_transparent(&text_of(colour)));
    let is_hidden = has_no_cells || is_known || is_clear("outlineC") && is_clear("fontC");
    (is_name && is_hidden).then(|| (name.to_owned(), text.trim().to_owned()))
}

fn is_transparent(colour: &str) -> bool {
    colour.len() == 5 && colour.ends_with('0') || colour.len() == 9 && colour.ends_with("00")
}

pub(super) fn is_fog_cage(cage: &Object) -> bool {
    matches!(value_text(cage).as_str(), "FOW" | "FOGLIGHT")
}

/// `foglight` and `FOGLIGHT` clear their cells. `fogofwar` and `FOW` are lamps, which clear the cells around too.
fn fog(object: &mut Object, side: usize) -> Parsed<Option<Fog>> {
    let mut lit = entries(object.take("foglight"))?;
    let mut lamps = entries(object.take("fogofwar"))?;
    for node in entries(object.peek("cage"))? {
        let cage = node.object()?;
        if is_fog_cage(&cage) {
            if value_text(&cage) == "FOW" { &mut lamps } else { &mut lit }.extend(entries(cage.peek("cells"))?);
        }
    }
    let mut fog = Fog::default();
    for node in lit {
        fog.lit.insert(node.cell()?);
    }
    for node in lamps {
        let lamp = node.cell()?;
        let around = (0..9).filter_map(|step| lamp.offset(step / 3 - 1, step % 3 - 1));
        fog.lit.extend(around.filter(|cell: &Cell| usize::from(cell.row.max(cell.column)) < side));
    }
    for node in entries(object.take("triggereffect"))? {
        fog.triggers.push(node.to_json()?);
    }
    let covers_all = entries(object.peek("negative"))?.iter().any(|node| node.text == "\"foglight\"");
    Ok((covers_all || fog != Fog::default()).then_some(fog))
}
