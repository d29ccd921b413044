//! Grids in which `+` marks a digit that the player has placed, as HoDoKu and the forums write them.

use crate::error::{Fault, Parsed, build};
use crate::text::{is_digits, offset};
use crate::values::{self, TOO_MANY_CELLS};
use crate::{Entry, Position, ReadOptions};
use gridpuzzle_families::{Cell, Value, ValueSet};
use std::collections::BTreeMap;

/// Each character of a run of cells, but `+6` as one.
pub(super) fn cells(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let length = match rest.as_bytes() {
            [b'+', b'1'..=b'9', ..] => 2,
            _ => rest.chars().next()?.len_utf8(),
        };
        let (cell, after) = rest.split_at(length);
        rest = after;
        Some(cell)
    })
}

pub(super) fn placed_digit(cell: &str) -> Option<Value> {
    cell.strip_prefix('+')?.parse().ok().filter(|&digit| digit > 0 && cell.len() == 2)
}

/// Whether a field is 81 cells of which some are placed.
pub(super) fn is_run(field: &str) -> bool {
    field.len() > 81 && field.contains('+') && cells(field).take(82).count() == 81
}

/// The puzzle of the givens, with the placed digits as the player's position.
pub(super) fn square(cells: &[&str], place: &str, options: &ReadOptions) -> Parsed<Entry> {
    let side = values::require_side(cells.len(), place)?;
    let mut givens = cells.to_vec();
    let mut position = Position::default();
    for (index, cell) in givens.iter_mut().enumerate() {
        if let Some(digit) = placed_digit(cell).filter(|&digit| usize::from(digit) <= side) {
            position.placed.push((values::cell_at(index, side, options), digit));
            *cell = "";
        }
    }
    let mut entry = Entry::from(build(values::square(&givens, place, options.bare_family(), options)?, place)?);
    entry.set_position(position);
    Ok(entry)
}

/// A line of HoDoKu's library: `:code:digits:grid:removed:...`.
pub(super) fn library_line(line: &str, options: &ReadOptions) -> Parsed<Entry> {
    let parts: Vec<_> = line.splitn(6, ':').collect();
    with_removed(parts[3], parts[4], options)
}

/// A run of cells cut from such a line, perhaps with `:` and the removed candidates after it.
pub(super) fn run(field: &str, line: &str, options: &ReadOptions) -> Parsed<Entry> {
    let tail = &line[offset(line, field) + field.len()..];
    let removed = tail.strip_prefix(':').and_then(|rest| rest.split(':').next());
    let is_list = |text: &&str| text.split_whitespace().all(|word| word.len() == 3 && is_digits(word));
    with_removed(field, removed.filter(is_list).unwrap_or_default(), options)
}

fn with_removed(field: &str, removed: &str, options: &ReadOptions) -> Parsed<Entry> {
    let cells: Vec<_> = cells(field).take(TOO_MANY_CELLS).collect();
    if cells.len() != 81 {
        return Err(Fault::new(field, format!("expected 81 cells, found {}", cells.len())));
    }
    let mut entry = square(&cells, field, options)?;
    let mut candidates = BTreeMap::new();
    for triple in removed.split_whitespace() {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = triple.as_bytes() else {
            return Err(Fault::expected("a removed candidate as digit, row and column", triple));
        };
        let cell = Cell::new((row - b'1').into(), (column - b'1').into());
        let set = candidates.entry(cell).or_insert(entry.grid().digits());
        *set = *set - ValueSet::from_bits(1 << (digit - b'0'));
    }
    let mut position = entry.position().cloned().unwrap_or_default();
    position.candidates = candidates.into_iter().collect();
    entry.set_position(position);
    Ok(entry)
}
