//! The protocol's `step` and `solvepath`.

use super::protocol::Puzzle;
use crate::commands::Failure;
use crate::{Cancel, Clue, ClueKind, Entry, Explainer, Form, Grid, Key, Snapshot, Step, Technique};
use serde_json::{Value as Json, json};

/// The userscript's names for kinds of logic. Ours are taken too.
const KINDS: &[(&str, &[Technique])] = {
    use Technique::*;
    &[
        ("tuples", &[NakedSubset, HiddenSubset]),
        ("pointing", &[LockedCandidates, CluePointing]),
        ("fishes", &[Fish, FinnedFish]),
        ("wings", &[XyWing, XyzWing, WWing, AlsXz, AlsXyWing]),
        ("aic", &[Skyscraper, TwoStringKite, EmptyRectangle, XChain, XyChain, Aic]),
        ("contradictions", &[Nishio, ForcingChain, ForcingNet]),
    ]
};

fn explainer(puzzle: &Puzzle, cancel: &Cancel) -> Explainer {
    let usual = Explainer::new().cancel(cancel.clone()).disable(Technique::Guess).disable(Technique::NestedForcingNet);
    let forms = |name: &String| -> Vec<Form> {
        match KINDS.iter().find(|(kind, _)| kind == name) {
            Some((_, techniques)) => techniques.iter().copied().map(Form::from).collect(),
            None => name.parse().into_iter().collect(),
        }
    };
    let disabled = puzzle.disabled_logic.iter().flat_map(forms);
    disabled.fold(usual.every_step(true), |explainer, form| explainer.switch(form, false))
}

/// The puzzle with the setter's entries as givens, and if wanted the centre marks as the only candidates.
pub(super) fn with_progress(entry: &Entry, with_marks: bool) -> Result<Grid, Failure> {
    let progress = entry.position().cloned().unwrap_or_default();
    let entered = progress.placed.iter().fold(entry.grid().to_builder(), |all, &(cell, value)| all.given(cell, value));
    let marks = progress.candidates.iter().filter(|_| with_marks);
    let grid = entered.clues(marks.map(|&(cell, digits)| Clue::new(ClueKind::Allowed(digits), [cell]))).build();
    Ok(grid.map_err(Failure::new)?.with_fog(None))
}

fn replayed(mut position: Snapshot, steps: &[Step]) -> Snapshot {
    steps.iter().for_each(|step| position.apply(step));
    position
}

pub(super) fn left_by_logic(puzzle: &Puzzle, cancel: &Cancel) -> Snapshot {
    let explanation = explainer(puzzle, cancel).explain(&puzzle.entry.grid().clone().with_fog(None));
    replayed(explanation.start, &explanation.steps)
}

/// One step, or all that logic finds.
pub(super) fn reply(puzzle: &Puzzle, to_the_end: bool, cancel: &Cancel) -> Result<Json, Failure> {
    let grid = with_progress(&puzzle.entry, true)?;
    let start = Snapshot::new(&grid);
    if !to_the_end && !shows(&puzzle.entry, &grid, &start) {
        return Ok(logical(&grid, &start, "Initial candidates.".to_owned(), true));
    }
    let explainer = explainer(puzzle, cancel);
    let mut steps = if to_the_end { Vec::new() } else { explainer.hint(&grid, &start).steps };
    // A hint stops at the news that there is no solution, but a setter wants the steps that show it.
    if steps.is_empty() {
        steps = explainer.explain(&grid).steps;
        steps.truncate(if to_the_end { usize::MAX } else { 1 });
    }
    let end = replayed(start, &steps);
    let mut lines: Vec<String> = Vec::new();
    for step in &steps {
        lines.push(step.to_string());
        lines.extend(step.proof.iter().map(|line| format!("    {line}")));
    }
    let is_valid = steps.iter().all(|step| step.technique != Technique::Contradiction);
    if is_valid && end.is_full() {
        lines.push("Solved!".to_owned());
    } else if is_valid && (to_the_end || steps.is_empty()) {
        lines.push("No logical steps found.".to_owned());
    }
    Ok(logical(&grid, &end, lines.join("\n"), is_valid))
}

/// Whether the setter's centre marks are just the candidates of the open cells.
fn shows(entry: &Entry, grid: &Grid, start: &Snapshot) -> bool {
    let marks = entry.position().map_or(&[][..], |progress| &progress.candidates);
    grid.cells().filter(|&cell| grid.given(cell).is_none()).all(|cell| {
        let shown = marks.iter().filter(|(own, _)| *own == cell).flat_map(|(_, digits)| digits.iter());
        shown.eq(start.candidates(Key::Cell(cell)))
    })
}

fn logical(grid: &Grid, position: &Snapshot, message: String, is_valid: bool) -> Json {
    let cell = |key: Key| match position.value(key) {
        Some(value) => json!({"value": value}),
        None => json!({"value": 0, "candidates": position.candidates(key)}),
    };
    let cells: Json = grid.cells().map(Key::Cell).map(cell).collect();
    json!({"type": "logical", "cells": cells, "message": message + "\n", "isValid": is_valid})
}
