//! Saved games: one record a line, each `KEY:length:value`.

use super::build_game;
use crate::error::{Fault, Parsed};
use crate::text::{cut_before, number};
use crate::{Entry, Position, ReadOptions};
use gridpuzzle_families::{Cell, Grid, Value, ValueSet};
use std::collections::BTreeMap;

struct Record<'a> {
    key: &'a str,
    length: &'a str,
    value: &'a str,
}

fn records(text: &str) -> impl Iterator<Item = Record<'_>> {
    text.lines().filter_map(|line| {
        let (key, rest) = line.split_once(':')?;
        let (length, value) = rest.split_once(':')?;
        Some(Record { key: key.trim(), length, value: value.trim() })
    })
}

fn starts(text: &str) -> impl Iterator<Item = &str> {
    records(text).map(|record| record.key).filter(|&key| key == "SAVEFILE")
}

pub(crate) fn recognises(text: &str) -> bool {
    text.contains("SAVEFILE:") && starts(text).next().is_some()
}

pub(crate) fn split(text: &str) -> Vec<&str> {
    cut_before(text, starts(text))
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    let find = |key: &str| records(text).find(|record| record.key == key);
    let require = |key: &str| {
        let record = find(key).ok_or_else(|| Fault::new(text, format!("the saved game has no {key} line")))?;
        if record.length.parse() != Ok(record.value.len()) {
            let what = format!("the {} characters that this line announces", record.length.escape_default());
            return Err(Fault::expected(what, record.value));
        }
        Ok(record.value)
    };
    // PARAMS are those of the next new game.
    let params = require(if find("CPARAMS").is_some() { "CPARAMS" } else { "PARAMS" })?;
    let description = require("DESC")?;
    let mut entry = options.finish(build_game(require("GAME")?, params, description)?, description)?;
    // The states after STATEPOS have been undone.
    let states = find("STATEPOS").map_or(Ok(usize::MAX), |record| number(record.value, "the number of a state"))?;
    let moves = records(text).filter(|record| matches!(record.key, "MOVE" | "SOLVE" | "RESTART"));
    entry.set_position(replay(entry.grid(), moves.take(states.saturating_sub(1))));
    Ok(entry)
}

/// The digits and pencil marks that the player's moves leave. Moves of other kinds are passed over.
fn replay<'a>(grid: &Grid, moves: impl Iterator<Item = Record<'a>>) -> Position {
    let mut placed = BTreeMap::new();
    let mut marks = BTreeMap::<Cell, ValueSet>::new();
    let mut unmarked = ValueSet::default();
    for record in moves {
        if record.key != "MOVE" {
            placed.clear();
        }
        if record.key != "MOVE" || record.value == "M" {
            marks.clear();
            unmarked = if record.value == "M" { grid.digits() } else { ValueSet::default() };
        }
        match digit_move(grid, record.value) {
            Some(("P", cell, digit)) if digit > 0 => {
                let set = marks.entry(cell).or_insert(unmarked);
                *set = ValueSet::from_bits(set.bits() ^ 1 << digit);
            }
            Some(("R" | "P", cell, digit)) => {
                marks.insert(cell, ValueSet::default());
                placed.insert(cell, digit);
            }
            _ => {}
        }
    }
    placed.retain(|_, digit| *digit > 0);
    marks.retain(|cell, set| !set.is_empty() && !placed.contains_key(cell));
    Position { placed: placed.into_iter().collect(), candidates: marks.into_iter().collect() }
}

/// A letter, then the column, the row and the digit, as in `R2,1,4`. The digit 0 clears the cell.
fn digit_move<'a>(grid: &Grid, text: &'a str) -> Option<(&'a str, Cell, Value)> {
    let (kind, rest) = text.split_at_checked(1)?;
    let numbers: Vec<u8> = rest.splitn(3, ',').map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let [column, row, digit] = numbers[..] else { return None };
    let cell = Cell::new(row.into(), column.into());
    let is_open = grid.family().is_latin() && grid.contains(cell) && grid.given(cell).is_none();
    (is_open && Value::from(digit) <= grid.max_value()).then_some((kind, cell, digit.into()))
}
