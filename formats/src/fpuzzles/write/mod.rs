//! Writing an f-puzzles link.

mod looks;
mod rules;
mod wording;

use super::cells::region_numbers;
use crate::json::rows_of;
use crate::limits::DECOMPRESSED_CHARS;
use crate::presentation::{Fog, Presentation};
use crate::shapes::usual_boxes;
use crate::writer::{Lost, Written, allowed_digits, require, require_usual_grid};
use crate::{Entry, ReadOptions};
use gridpuzzle_families::{Cell, Clue, ClueKind, Family, Grid, ValueSet};
use serde_json::{Map, Value as Json, json};
use std::collections::BTreeMap;

/// The keys of the puzzle's object.
#[derive(Default)]
struct Root(Map<String, Json>);

impl Root {
    fn set(&mut self, key: &str, value: impl Into<Json>) {
        self.0.insert(key.to_owned(), value.into());
    }

    fn push(&mut self, key: &str, entry: Json) {
        if let Some(list) = self.0.entry(key).or_insert(json!([])).as_array_mut() {
            list.push(entry);
        }
    }

    fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    fn list(&self, key: &str) -> &[Json] {
        self.0.get(key).and_then(Json::as_array).map_or(&[], Vec::as_slice)
    }
}

pub(crate) fn write(grid: &Grid, entry: Option<&Entry>) -> Written {
    require(grid.family().is_latin() && grid.family() != Family::ColouredSudoku, || Lost::family(grid))?;
    require_usual_grid(grid)?;
    let nothing = Presentation::default();
    let presentation = entry.and_then(Entry::presentation).unwrap_or(&nothing);
    let mut clues = Vec::new();
    flatten(grid.clues(), &mut clues);
    let allowed = allowed_digits(clues.iter().copied().filter(|clue| matches!(clue.kind, ClueKind::Allowed(_))))?;
    let mut root = rules::write(grid, &clues)?;
    looks::draw_add_ons(&mut root, grid.side());
    root.set("grid", cells(grid, &allowed, presentation));
    add_presentation(&mut root, presentation, Fog::of(grid, entry));
    let text = presentation.rules_text.clone().unwrap_or_else(|| wording::rules_text(&root, grid, !allowed.is_empty()));
    root.set("ruleset", text);
    if let Some(name) = grid.name() {
        root.set("title", name);
    }
    if let Some(author) = grid.author() {
        root.set("author", author);
    }
    if let Some(answer) = entry.and_then(Entry::answer) {
        root.set("solution", answer.values());
    }
    // With the size first, the payload begins like every other and is known by that.
    let text = format!("{{\"size\":{},{}", grid.side(), &Json::Object(root.0).to_string()[1..]);
    require(text.len() <= DECOMPRESSED_CHARS, || Lost::new("so many rules"))?;
    let payload = lz_str::compress_to_base64(&text);
    require_still_unread(entry.map_or(&[], Entry::unread), &payload)?;
    Ok(format!("https://f-puzzles.com/?load={payload}"))
}

/// What was not read may be a rule, so the link must still show it.
fn require_still_unread(unread: &[String], payload: &str) -> Written<()> {
    if unread.is_empty() {
        return Ok(());
    }
    let written = super::read_payload(payload, &ReadOptions::default());
    let kept = written.as_ref().map_or(&[][..], Entry::unread);
    unread.iter().find(|what| !kept.contains(what)).map_or(Ok(()), |what| Err(Lost::unread(what)))
}

fn flatten<'a>(clues: &'a [Clue], flat: &mut Vec<&'a Clue>) {
    for clue in clues {
        if let ClueKind::AllOf(parts) = &clue.kind { flatten(parts, flat) } else { flat.push(clue) }
    }
}

fn name(cell: &Cell) -> String {
    cell.to_string().to_uppercase()
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(name).collect()
}

fn cells(grid: &Grid, allowed: &BTreeMap<Cell, ValueSet>, presentation: &Presentation) -> Json {
    let regions = region_numbers(grid.regions());
    let usual = region_numbers(usual_boxes(grid.side()));
    let mut rows = rows_of(grid.side(), grid.side(), |cell| {
        let mut object = grid.given(cell).map_or(json!({}), |value| json!({"value": value, "given": true}));
        if regions.get(&cell) != usual.get(&cell) {
            object["region"] = json!(regions.get(&cell));
        }
        if let Some(set) = allowed.get(&cell) {
            object["givenPencilMarks"] = set.iter().collect();
        }
        object
    });
    for (cell, key, colour) in &presentation.cell_colours {
        rows[usize::from(cell.row)][usize::from(cell.column)][key] = colour.clone();
    }
    rows.into()
}

fn add_presentation(root: &mut Root, presentation: &Presentation, fog: Option<Fog>) {
    for (key, drawing) in &presentation.drawings {
        root.push(key, drawing.clone());
    }
    if let Some(message) = &presentation.success_message {
        root.push("cage", json!({"cells": [], "value": format!("msgcorrect: {message}")}));
    }
    let Some(fog) = &fog else { return };
    if fog.lit.is_empty() {
        root.push("negative", "foglight".into());
    }
    for cell in &fog.lit {
        root.push("foglight", name(cell).into());
    }
    for trigger in &fog.triggers {
        root.push("triggereffect", trigger.clone());
    }
}
