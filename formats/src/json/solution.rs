//! Solutions as JSON.

use super::node::Node;
use super::read::{colour, table};
use super::write::{colour_name, rows_of};
use crate::answer;
use crate::error::{Fault, Parsed};
use gridpuzzle_families::{Cell, Family, Grid, Key, Solution, Value};
use std::collections::BTreeMap;

/// One table of a solution.
struct Layer {
    name: &'static str,
    key: fn(Cell) -> Key,
    rows: usize,
    columns: usize,
}

/// The tables, in the order of the grid's keys.
fn layers(grid: &Grid) -> Vec<Layer> {
    let layer = |name, key, down, right| Layer { name, key, rows: grid.rows() + down, columns: grid.columns() + right };
    let values = layer("values", Key::Cell as fn(Cell) -> Key, 0, 0);
    match grid.family() {
        Family::Slitherlink => vec![layer("horizontal", Key::Horizontal, 1, 0), layer("vertical", Key::Vertical, 0, 1)],
        Family::ColouredSudoku => vec![values, layer("colours", Key::Colour, 0, 0)],
        _ => vec![values],
    }
}

/// A solution as rows: `values`, with `colours` for a Coloured Sudoku, or a Slitherlink's `horizontal` and `vertical`.
pub fn solution_json(grid: &Grid, solution: &Solution) -> serde_json::Value {
    let mut values = solution.values().iter().copied();
    let table = |layer: Layer| {
        let rows = rows_of(layer.rows, layer.columns, |cell| match (layer.key)(cell) {
            Key::Cell(_) if !grid.contains(cell) => serde_json::Value::Null,
            Key::Colour(_) => values.next().and_then(|value| colour_name(grid, value)).cloned().into(),
            _ => values.next().into(),
        });
        (layer.name, rows)
    };
    layers(grid).into_iter().map(table).collect()
}

/// Reads a solution object, a result that holds one, bare rows, or a string of cells.
pub(crate) fn read_solution(grid: &Grid, mut node: Node) -> Parsed<Vec<Option<Value>>> {
    if node.text.starts_with('"') {
        return answer::from_text(grid, node.text.trim_matches('"'));
    }
    if let Some(list) = node.object().ok().and_then(|mut result| result.take("solutions")) {
        node = *list.list()?.first().ok_or_else(|| list.expected("a solution"))?;
    }
    let mut found = BTreeMap::new();
    let mut object = if node.text.starts_with('[') { None } else { Some(node.object()?) };
    for (index, layer) in layers(grid).into_iter().enumerate() {
        let rows = match &mut object {
            Some(object) if index == 0 => Some(object.take("givens").map_or_else(|| object.require(layer.name), Ok)?),
            Some(object) => object.take(layer.name),
            None => (index == 0).then_some(node),
        };
        if let Some(rows) = rows {
            read_layer(grid, &layer, rows, &mut found)?;
        }
    }
    Ok(grid.keys().iter().map(|key| found.get(key).copied()).collect())
}

fn read_layer(grid: &Grid, layer: &Layer, node: Node, found: &mut BTreeMap<Key, Value>) -> Parsed<()> {
    let (items, rows, columns) = table(node)?;
    if (rows, columns) != (layer.rows, layer.columns) {
        let message = format!("expected {} rows of {}, found {rows} rows of {columns}", layer.rows, layer.columns);
        return Err(Fault::new(node.text, message));
    }
    for (cell, item) in items.into_iter().filter(|(_, item)| !item.is_null()) {
        let key = (layer.key)(cell);
        let value = match key {
            Key::Colour(_) => colour(grid.colours(), item)?,
            _ => answer::value(grid, item.text.trim_matches('"'))?,
        };
        found.extend(value.map(|value| (key, value)));
    }
    Ok(())
}
