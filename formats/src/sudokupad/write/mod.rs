//! Writing a SudokuPad link, in `scl`: drawings and a rules text, which are all that a player is shown.
//!
//! Those cannot say every rule exactly, so the metadata also has the puzzle as native JSON. A reader takes that only
//! if writing it again gives what the link shows.

mod board;
mod cages;
mod colours;
mod lines;
mod marks;
mod outside;
mod sheet;
mod stored;
mod wording;

pub(super) use stored::read_stored;

use crate::drawing::List;
use crate::fog::Fog;
use crate::json::node::Node;
use crate::limits::{DECOMPRESSED_CHARS, DRAWINGS};
use crate::presentation::Presentation;
use crate::writer::{Lost, Written, require};
use crate::{Entry, ReadOptions, json};
use gridpuzzle_families::{Cell, Clue, ClueKind, Grid, Outcome, Solver};
use serde_json::{Value as Json, json};
use sheet::Sheet;
use std::collections::HashSet;

/// The search for a solution to store gives up after this many conflicts, and is not tried on more cells.
const MOST_CONFLICTS: u64 = 200_000;
const MOST_CELLS_SOLVED: usize = 625;
/// No player would read a longer text.
const LONGEST_TEXT: usize = 20_000;

pub(crate) fn write(grid: &Grid, entry: Option<&Entry>) -> Written {
    board::require_digits(grid)?;
    let mut entry = entry.cloned().unwrap_or_else(|| grid.clone().into());
    add_solution(&mut entry);
    let mut payload = payload(&entry)?;
    payload["metadata"][stored::KEY] = json::write(grid, Some(&entry)).into();
    payload["id"] = id(&payload).into();
    let text = payload.to_string();
    require(text.len() <= DECOMPRESSED_CHARS, || Lost::new("so many rules"))?;
    Ok(format!("https://sudokupad.app/scl{}", lz_str::compress_to_base64(&text)))
}

/// The site keeps a player's progress under this name, so each puzzle needs its own. It is an FNV-1a hash.
fn id(payload: &Json) -> String {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("gridpuzzle-{:016x}", payload.to_string().bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}

/// The site checks answers and lifts fog by the solution. One found from rules in doubt would pass for their proof.
fn add_solution(entry: &mut Entry) {
    let grid = entry.grid();
    let cells = grid.cells().count();
    if entry.answer().is_some() || cells > MOST_CELLS_SOLVED {
        return;
    }
    let solver = Solver::new().max_solutions(Some(2)).max_conflicts(MOST_CONFLICTS);
    let report = match entry.attempt() {
        // A site's solution has the digits, and nothing of a layer.
        Some(Ok(stored)) if stored.len() >= cells && !stored[..cells].contains(&None) => solver.complete(grid, &stored),
        _ if entry.inferred().is_empty() && entry.unread().is_empty() => solver.solve(grid),
        _ => return,
    };
    if report.outcome == Outcome::Unique {
        entry.set_attempt(Ok(report.solutions[0].values().iter().copied().map(Some).collect()));
    }
}

/// All that the site shows or checks.
fn payload(entry: &Entry) -> Written<Json> {
    let grid = entry.grid();
    board::require_digits(grid)?;
    let nothing = Presentation::default();
    let presentation = entry.presentation().unwrap_or(&nothing);
    let unread = presentation.all_drawings();
    require_unread_shown(entry, presentation.rules_text.is_some(), !unread.is_empty())?;
    let mut sheet = Sheet::new(grid, &unread);
    sheet.draw_board();
    sheet.draw_clues()?;
    require(sheet.drawings.len() <= DRAWINGS, || Lost::new(format!("more than {DRAWINGS} drawings")))?;

    let mut payload = json!({"cellSize": sheet::PIXELS, "cells": board::cells(grid), "metadata": sheet.metadata});
    payload["regions"] = grid.regions().iter().map(|region| places(region)).collect();
    for list in List::ALL {
        let own = sheet.drawings.iter().filter(|drawing| drawing.list == list);
        payload[list.key()] = own.map(|drawing| drawing.json.clone()).collect();
    }
    if let Some(fog) = Fog::of(grid, Some(entry)) {
        payload["foglight"] = places(&Vec::from_iter(fog.lit));
        payload["triggereffect"] = fog.triggers.into();
        // The site's own shortening drops an empty list, and the fog with it.
        if let Some(cages) = payload["cages"].as_array_mut().filter(|_| grid.fog().is_some_and(|it| it.lit.is_empty()))
        {
            cages.push(json!({"cells": [], "value": "FOGLIGHT"}));
        }
    }
    let solution = entry.answer().map(|answer| board::solution(grid, &answer));
    let message = presentation.success_message.as_deref();
    for (key, text) in
        [("title", grid.name()), ("author", grid.author()), ("solution", solution.as_deref()), ("msgcorrect", message)]
    {
        if let Some(text) = text {
            payload["metadata"][key] = text.into();
        }
    }
    let written = sheet.sentences.join("\n");
    require(written.len() <= LONGEST_TEXT, || Lost::new("so many rules that can only be given in words"))?;
    payload["metadata"]["rules"] = match &presentation.rules_text {
        Some(own) if states_the_rules(own, &payload, entry) => own.clone(),
        Some(own) => format!("{written}\n\n{}", further_words(own, entry)).trim_end().to_owned(),
        None => written,
    }
    .into();
    Ok(payload)
}

fn places(cells: &[Cell]) -> Json {
    cells.iter().map(|cell| json!([cell.row, cell.column])).collect()
}

/// What was not read may be a rule, so the player must still see it.
fn require_unread_shown(entry: &Entry, has_text: bool, has_drawings: bool) -> Written<()> {
    // Drawings are listed with their number first. A stored solution is a fault of the link, and no rule.
    let is_shown = |what: &&String| {
        has_text && what.starts_with("the sentence")
            || has_drawings && what.starts_with(|first: char| first.is_ascii_digit())
            || what.starts_with("a stored solution")
    };
    entry.unread().iter().find(|what| !is_shown(what)).map_or(Ok(()), |what| Err(Lost::unread(what)))
}

/// Whether the setter's own text, read against our drawings, gives the puzzle's rules. It may name other colours.
fn states_the_rules(text: &str, payload: &Json, entry: &Entry) -> bool {
    let mut trial = payload.clone();
    trial["metadata"]["rules"] = text.into();
    let trial = trial.to_string();
    let read = Node::parse(&trial).and_then(|node| super::read(node.object()?, &ReadOptions::default()));
    let gist = |grid: &Grid| {
        let houses = grid.houses().into_iter().map(|house| Clue::new(ClueKind::AllDifferent, house.cells));
        let clues = houses.chain(grid.clues().iter().cloned()).flat_map(|clue| plainest(grid, clue));
        (grid.digits(), grid.layers().to_vec(), clues.collect::<HashSet<_>>())
    };
    read.is_ok_and(|read| gist(read.grid()) == gist(entry.grid()))
}

/// The clue in a form that does not depend on how it was split up or listed. Its drawing fixes the order of its cells.
fn plainest(grid: &Grid, mut clue: Clue) -> Vec<Clue> {
    use ClueKind::*;
    let cells = clue.cells.clone();
    let rim = cells.iter().flat_map(|&cell| grid.neighbours(cell).map(move |other| [cell, other]));
    let rim = rim.filter(|[_, other]| !cells.contains(other));
    match clue.kind {
        Odd | Even => cells.iter().map(|&cell| Clue::new(clue.kind.clone(), [cell])).collect(),
        Minimum => rim.map(|pair| Clue::new(Less, pair)).collect(),
        Maximum => rim.map(|[inside, outside]| Clue::new(Less, [outside, inside])).collect(),
        Miracle => vec![AntiKnight.into(), AntiKing.into(), NonConsecutive.into()],
        // The houses have these.
        Diagonal | AntiDiagonal | Windoku => Vec::new(),
        Less => vec![clue],
        _ => {
            clue.cells.sort_unstable();
            vec![clue]
        }
    }
}

/// What a setter's text adds to ours. If rules were inferred from it, it speaks of drawings that we have replaced, and
/// only its paragraphs with something unread are kept.
fn further_words(text: &str, entry: &Entry) -> String {
    let quoted = entry.unread().iter().filter_map(|what| what.split('`').nth(1));
    let starts: Vec<&str> = quoted.map(|sentence| sentence.trim_end_matches('…')).collect();
    let is_traced = starts.iter().all(|start| text.lines().any(|line| line.contains(start)));
    if entry.inferred().is_empty() || !is_traced {
        return text.to_owned();
    }
    text.lines().filter(|line| starts.iter().any(|start| line.contains(start))).collect::<Vec<_>>().join("\n")
}
