//! Writing a puzzle as the native JSON.

use super::{custom, drawings, layers, marks, solution_json};
use crate::Entry;
use crate::presentation::Fog;
use gridpuzzle_families::genre::Givens;
use gridpuzzle_families::{Cell, Clue, ClueKind, Grid, Value};
use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

/// Writes the grid, and what its entry has stored beside it.
pub(crate) fn write(grid: &Grid, entry: Option<&Entry>) -> String {
    serde_json::to_string(&Puzzle { grid, entry }).expect("strings and numbers always serialise")
}

/// What `item` gives for each place of a rectangle, as rows.
pub(crate) fn rows_of<T>(rows: usize, columns: usize, mut item: impl FnMut(Cell) -> T) -> Vec<Vec<T>> {
    (0..rows).map(|row| (0..columns).map(|column| item(Cell::new(row, column))).collect()).collect()
}

pub(super) fn colour_name(grid: &Grid, colour: Value) -> Option<&String> {
    grid.colours().get(usize::from(colour).checked_sub(1)?)
}

/// A printed clue: its name if it has one, and otherwise its number.
pub(super) fn clue(grid: &Grid, value: Value) -> serde_json::Value {
    grid.kind_of_givens().name(value).map_or(value.into(), Into::into)
}

pub(super) fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(Cell::to_string).collect()
}

/// Writes the entry only if there is a value.
fn optional<M: SerializeMap>(map: &mut M, key: &str, value: Option<impl Serialize>) -> Result<(), M::Error> {
    value.map_or(Ok(()), |value| map.serialize_entry(key, &value))
}

fn unless_empty<T>(items: Vec<T>) -> Option<Vec<T>> {
    (!items.is_empty()).then_some(items)
}

struct Puzzle<'a> {
    grid: &'a Grid,
    entry: Option<&'a Entry>,
}

impl Serialize for Puzzle<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let grid = self.grid;
        let mut map = serializer.serialize_map(None)?;
        let (rows, columns) = (grid.rows(), grid.columns());
        optional(&mut map, "name", grid.name())?;
        optional(&mut map, "author", grid.author())?;
        map.serialize_entry("family", grid.family().name())?;
        optional(&mut map, "digits", grid.custom_digits().map(|digits| digits.iter().collect::<Vec<_>>()))?;
        if let Some(stated) = grid.custom() {
            custom::fields(grid, stated).iter().try_for_each(|(key, item)| map.serialize_entry(key, item))?;
        } else if grid.genre().givens == Givens::None {
            map.serialize_entry("size", &[rows, columns])?;
        } else if !grid.givens_are_answers() {
            let clue = |cell| grid.given(cell).map(|value| clue(grid, value));
            map.serialize_entry("clues", &rows_of(rows, columns, clue))?;
        } else {
            let given = |cell| grid.contains(cell).then(|| grid.given(cell).unwrap_or(0));
            map.serialize_entry("givens", &rows_of(rows, columns, given))?;
            let zeros: Vec<_> = grid.cells().filter(|&cell| grid.given(cell) == Some(0)).collect();
            optional(&mut map, "given_zeros", unless_empty(names(&zeros)))?;
        }
        if let Some(parameter) = grid.genre().parameter {
            optional(&mut map, parameter.name, grid.parameter())?;
        }
        marks::fields(grid).iter().try_for_each(|(key, item)| map.serialize_entry(key, item))?;
        if !grid.colours().is_empty() {
            map.serialize_entry("colours", grid.colours())?;
            let name = |cell| colour_name(grid, grid.given_colour(cell)?);
            map.serialize_entry("given_colours", &rows_of(rows, columns, name))?;
        }
        let regions = grid.custom_regions().map(|regions| regions.iter().map(|cells| names(cells)).collect::<Vec<_>>());
        optional(&mut map, "regions", regions.filter(|_| grid.custom().is_none()))?;
        optional(&mut map, "grids", unless_empty(names(grid.grids())))?;
        optional(&mut map, "layers", unless_empty(grid.layers().iter().map(layers::layer_json).collect()))?;
        optional(&mut map, "rules", unless_empty(grid.clues().iter().map(Rule).collect()))?;
        optional(&mut map, "fog", Fog::of(grid, self.entry).as_ref().map(fog))?;
        if let Some(entry) = self.entry {
            beside_the_grid(&mut map, entry)?;
        }
        map.end()
    }
}

fn beside_the_grid<M: SerializeMap>(map: &mut M, entry: &Entry) -> Result<(), M::Error> {
    if let Some(presentation) = entry.presentation() {
        optional(map, "rules_text", presentation.rules_text.as_ref())?;
        optional(map, "success_message", presentation.success_message.as_ref())?;
        optional(map, "drawings", drawings::write(&presentation.all_drawings()))?;
    }
    optional(map, "inferred", unless_empty(entry.inferred().to_vec()))?;
    optional(map, "unread", unless_empty(entry.unread().to_vec()))?;
    optional(map, "solution", entry.answer().map(|answer| solution_json(entry.grid(), &answer)))
}

fn fog(fog: &Fog) -> serde_json::Value {
    let lit: Vec<_> = fog.lit.iter().map(Cell::to_string).collect();
    let mut object = serde_json::json!({ "lit": lit });
    if !fog.triggers.is_empty() {
        object["triggers"] = fog.triggers.clone().into();
    }
    object
}

pub(super) fn rule_json(clue: &Clue) -> serde_json::Value {
    serde_json::json!(Rule(clue))
}

struct Rule<'a>(&'a Clue);

impl Serialize for Rule<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use ClueKind::*;
        let (clue, mut map) = (self.0, serializer.serialize_map(None)?);
        map.serialize_entry("type", clue.kind.name())?;
        optional(&mut map, "target", clue.kind.target())?;
        match &clue.kind {
            Allowed(digits) | AntiQueen(digits) => map.serialize_entry("digits", &digits.iter().collect::<Vec<_>>())?,
            Quadruple(digits) => map.serialize_entry("digits", digits)?,
            Arrow(bulb) if *bulb != 1 => map.serialize_entry("bulb", bulb)?,
            Not(part) => map.serialize_entry("rule", &Rule(part))?,
            AllOf(parts) | AnyOf(parts) | Exactly(_, parts) => {
                map.serialize_entry("rules", &parts.iter().map(Rule).collect::<Vec<_>>())?;
            }
            EqualSums(_) | SameValues(_) => {
                map.serialize_entry("groups", &clue.groups().into_iter().map(names).collect::<Vec<_>>())?;
                return map.end();
            }
            LookAndSay(counts) => map.serialize_entry("counts", counts)?,
            WeightedSum(target, weights) => {
                map.serialize_entry("target", target)?;
                map.serialize_entry("weights", weights)?;
            }
            GroupLine(sets) | GlobalEntropy(sets) => {
                map.serialize_entry("sets", &sets.iter().map(|set| Vec::from_iter(set.iter())).collect::<Vec<_>>())?;
            }
            Relation(pairs) => map.serialize_entry("pairs", pairs)?,
            Layered(rule) => {
                layers::rule_fields(rule).iter().try_for_each(|(key, value)| map.serialize_entry(key, value))?;
                optional(&mut map, "rule", rule.inner().map(Rule))?;
            }
            Regex(pattern) => map.serialize_entry("pattern", pattern)?,
            Automaton(automaton) => {
                let transitions = automaton.transitions().iter();
                let transitions = transitions.map(|(from, read, to)| (from, [read.start(), read.end()], to));
                map.serialize_entry("transitions", &transitions.collect::<Vec<_>>())?;
                map.serialize_entry("accepting", automaton.accepting())?;
            }
            FullRank(_, true) => map.serialize_entry("ties", &true)?,
            _ => {}
        }
        optional(&mut map, "cells", unless_empty(names(&clue.cells)))?;
        map.end()
    }
}
