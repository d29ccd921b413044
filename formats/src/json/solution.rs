//! Solutions as JSON: one list of rows for each table of the lattice.

use super::node::Node;
use super::read::{colour, table};
use super::write::{colour_name, rows_of};
use crate::answer;
use crate::error::{Fault, Parsed};
use gridpuzzle_families::{Grid, Key, Lattice, Solution, Table, Value};
use serde_json::Value as Json;

/// A solution as rows: `values` for numbers or shading, `colours`, and `horizontal` and `vertical` for a line.
pub fn solution_json(grid: &Grid, solution: &Solution) -> Json {
    let mut values = solution.values().iter().copied();
    let rows = |table: &Table| {
        let rows = rows_of(table.rows, table.columns, |place| match table.key(place) {
            None => Json::Null,
            Some(Key::Colour(_)) => values.next().and_then(|value| colour_name(grid, value)).cloned().into(),
            Some(key) => values.next().map(|value| grid.number(key, value)).into(),
        });
        (table.name, rows)
    };
    grid.lattice().tables().iter().map(rows).collect()
}

/// Reads a solution object, a result that holds one, bare rows, or a string of cells.
pub(crate) fn read_solution(grid: &Grid, mut node: Node) -> Parsed<Vec<Option<Value>>> {
    if node.text.starts_with('"') {
        return answer::from_text(grid, node.text.trim_matches('"'));
    }
    if let Some(list) = node.object().ok().and_then(|mut result| result.take("solutions")) {
        node = *list.list()?.first().ok_or_else(|| list.expected("a solution"))?;
    }
    let lattice = grid.lattice();
    let mut found = vec![None; lattice.len()];
    let mut object = if node.text.starts_with('[') { None } else { Some(node.object()?) };
    for (index, table) in lattice.tables().iter().enumerate() {
        let rows = match &mut object {
            Some(object) if index == 0 => Some(object.take("givens").map_or_else(|| object.require(table.name), Ok)?),
            Some(object) => object.take(table.name),
            None => (index == 0).then_some(node),
        };
        if let Some(rows) = rows {
            read_table(grid, &lattice, table, rows, &mut found)?;
        }
    }
    Ok(found)
}

fn read_table(grid: &Grid, lattice: &Lattice, wanted: &Table, node: Node, found: &mut [Option<Value>]) -> Parsed<()> {
    let (items, rows, columns) = table(node)?;
    if rows != wanted.rows || rows > 0 && columns != wanted.columns {
        let message = format!("expected {} rows of {}, found {rows} rows of {columns}", wanted.rows, wanted.columns);
        return Err(Fault::new(node.text, message));
    }
    for (place, item) in items.into_iter().filter(|(_, item)| !item.is_null()) {
        let Some((key, index)) = wanted.key(place).and_then(|key| Some((key, lattice.index(key)?))) else { continue };
        found[index] = match key {
            Key::Colour(_) => colour(grid.colours(), item)?,
            _ => answer::value(grid, lattice, key, item.text.trim_matches('"'))?,
        };
    }
    Ok(())
}
