//! Solutions as JSON: one list of rows for each table of the lattice.

use super::node::Node;
use super::read::{colour, labels, table};
use super::write::{colour_name, rows_of};
use crate::answer::{self, tables};
use crate::error::{Fault, Parsed};
use crate::rooms;
use gridpuzzle_families::{Grid, Key, Lattice, Layer, Solution, Table, Value};
use serde_json::Value as Json;

/// The key of an answer that cuts the grid into regions.
const REGIONS: &str = "regions";

/// A solution as rows: `values` for numbers or shading, `colours`, `horizontal` and `vertical` for a line or for
/// bridges, `regions` for walls, and a key for each other layer of a Sudoku.
pub fn solution_json(grid: &Grid, solution: &Solution) -> Json {
    let lattice = grid.lattice();
    let value = |key| solution.values().get(lattice.index(key)?).copied();
    let regions = lattice.has(Layer::Walls).then(|| (REGIONS, region_labels(grid, solution).into()));
    let rows = |table: &Table| {
        let rows: Vec<Vec<Json>> = rows_of(table.rows, table.columns, |place| match table.key(place) {
            None if matches!(table.layer, Layer::Links | Layer::Bridges) && grid.custom().is_none() => 0.into(),
            None => Json::Null,
            Some(key @ Key::Colour(_)) => value(key).and_then(|value| colour_name(grid, value)).cloned().into(),
            Some(key) => value(key).map(|value| grid.number(key, value)).into(),
        });
        (table.name, Json::from(rows))
    };
    lattice.tables().iter().filter(|table| table.layer != Layer::Walls).map(rows).chain(regions).collect()
}

/// The regions that a solution's walls make, as rows of labels, counted from 1 in reading order.
#[doc(hidden)]
pub fn region_labels(grid: &Grid, solution: &Solution) -> Vec<Vec<usize>> {
    let lattice = grid.lattice();
    let is_wall =
        |cells| lattice.index(rooms::edge_between(cells)).and_then(|at| solution.values().get(at)) != Some(&0);
    let walls = rooms::inner_edges(grid.rows(), grid.columns()).map(is_wall);
    let numbers = rooms::numbers(&rooms::by_walls(grid.rows(), grid.columns(), walls));
    rows_of(grid.rows(), grid.columns(), |cell| numbers[&cell] + 1)
}

/// Reads a solution object, a result that holds one, bare rows, or a string of cells.
pub(crate) fn read_solution(grid: &Grid, mut node: Node) -> Parsed<Vec<Option<Value>>> {
    if node.text.starts_with('"') {
        return match node.text.contains('\\') {
            true => answer::from_text(grid, &node.string()?).map_err(|fault| fault.moved_to(node.text)),
            false => answer::from_text(grid, node.text.trim_matches('"')),
        };
    }
    if let Some(list) = node.object().ok().and_then(|mut result| result.take("solutions")) {
        node = *list.list()?.first().ok_or_else(|| list.expected("a solution"))?;
    }
    let lattice = grid.lattice();
    let mut found = vec![None; lattice.len()];
    let mut object = if node.text.starts_with('[') { None } else { Some(node.object()?) };
    if grid.has_digits() && lattice.has(Layer::Walls) {
        if let Some(rows) = object.as_mut().and_then(|object| object.take(REGIONS)) {
            found = tables::read_regions(&lattice, &tokens(rows, [grid.rows(), grid.columns()])?);
        }
    } else if lattice.has(Layer::Walls) && object.as_ref().is_none_or(|object| object.peek("horizontal").is_none()) {
        let rows = object.map_or(Ok(node), |mut object| object.require(REGIONS))?;
        return Ok(tables::read_regions(&lattice, &tokens(rows, [grid.rows(), grid.columns()])?));
    }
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

/// The items of a rectangle that must have this size.
fn tokens(node: Node<'_>, [height, width]: [usize; 2]) -> Parsed<Vec<&str>> {
    let (tokens, [rows, columns]) = labels(node)?;
    if rows != height || rows > 0 && columns != width {
        return Err(Fault::new(
            node.text,
            format!("expected {height} rows of {width}, found {rows} rows of {columns}"),
        ));
    }
    Ok(tokens)
}

fn read_table(grid: &Grid, lattice: &Lattice, wanted: &Table, node: Node, found: &mut [Option<Value>]) -> Parsed<()> {
    let tokens = tokens(node, [wanted.rows, wanted.columns])?;
    if wanted.layer != Layer::Colours {
        return tables::read_table(grid, lattice, wanted, &tokens, found);
    }
    for (place, item) in table(node)?.0 {
        if let Some(index) = wanted.key(place).and_then(|key| lattice.index(key)) {
            found[index] = colour(grid.colours(), item)?;
        }
    }
    Ok(())
}
