//! A path holds each number once, next to the one before.

use super::{Layer, Violation, list};
use gridpuzzle_families::{Cell, Grid, Value};
use std::collections::BTreeMap;

pub(super) fn check(grid: &Grid, numbers: &Layer, found: &mut Vec<Violation>) {
    for (number, cells) in numbers.repeats(grid.cells()) {
        found.push(Violation::at("path", &cells, format!("{number} is repeated at {}", list(&cells))));
    }
    let places: BTreeMap<Value, Cell> = grid.cells().filter_map(|cell| Some((numbers.get(cell)?, cell))).collect();
    for (cell, number) in grid.cells().filter_map(|cell| Some((cell, numbers.get(cell)?))) {
        let touches_next = || grid.neighbours(cell).any(|other| numbers.get(other) == Some(number + 1));
        if let Some(&next) = places.get(&(number + 1)).filter(|_| !touches_next()) {
            let message = format!("{number} at {cell} does not touch {} at {next}", number + 1);
            found.push(Violation::at("path", &[cell, next], message));
        }
    }
}
