//! Fog of war as the formats write it. All but SudokuMaker use SudokuPad's `triggereffect` entries.

use crate::Entry;
use gridpuzzle_families::{Cell, Grid};
use serde_json::{Value as Json, json};
use std::collections::BTreeSet;

/// The fog that a reader has found.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Fog {
    /// The cells that are clear from the start.
    pub(crate) lit: BTreeSet<Cell>,
    /// The `triggereffect` entries.
    pub(crate) triggers: Vec<Json>,
}

impl Fog {
    /// Puts the fog on a grid. Returns the entries that do something other than clear fog.
    pub(crate) fn cover(self, grid: Grid) -> (Grid, Vec<Json>) {
        let mut fog = gridpuzzle_families::Fog::new(self.lit);
        let mut others = Vec::new();
        for entry in self.triggers {
            match trigger_cells(&entry) {
                Some([cells, clears]) => fog = fog.trigger(cells, clears),
                None => others.push(entry),
            }
        }
        (grid.with_fog(Some(fog)), others)
    }

    /// The reverse of [`Self::cover`].
    pub(crate) fn of(grid: &Grid, entry: Option<&Entry>) -> Option<Self> {
        let fog = grid.fog()?;
        let known = fog.triggers.iter().map(|it| trigger(&it.cells, &it.clears));
        let others = entry.and_then(Entry::presentation).into_iter().flat_map(|shown| shown.other_triggers.clone());
        Some(Self { lit: fog.lit.clone(), triggers: known.chain(others).collect() })
    }
}

/// The entry by which correct digits in `cells` clear some fog.
pub(crate) fn trigger(cells: &[Cell], clears: &[Cell]) -> Json {
    let run_together = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect::<String>();
    json!({
        "trigger": {"type": "cellvalue", "cell": run_together(cells)},
        "effect": {"type": "foglight", "cells": run_together(clears)},
    })
}

/// The reverse of [`trigger`].
pub(crate) fn trigger_cells(entry: &Json) -> Option<[Vec<Cell>; 2]> {
    let (trigger, effect) = (&entry["trigger"], &entry["effect"]);
    if trigger["type"] != "cellvalue" || effect["type"] != "foglight" {
        return None;
    }
    Some([named_cells(trigger["cell"].as_str()?)?, named_cells(effect["cells"].as_str()?)?])
}

/// Names run together, such as `r1c1r1c2`.
fn named_cells(text: &str) -> Option<Vec<Cell>> {
    let names = text.split(['r', 'R']).map(|name| name.trim_matches([' ', ','])).filter(|name| !name.is_empty());
    names.map(|name| format!("r{name}").parse().ok()).collect()
}
