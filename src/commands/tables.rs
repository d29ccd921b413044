//! A grid's keys, laid out as a solution is in JSON.

use super::Failure;
use crate::{Cell, Grid, Key};

/// The keys of one kind, as a rectangle.
pub struct Table {
    /// Its name in JSON.
    pub name: &'static str,
    /// `None` where the grid has a hole.
    pub rows: Vec<Vec<Option<Key>>>,
}

/// The tables, in the order of [`Grid::keys`].
pub fn tables(grid: &Grid) -> Result<Vec<Table>, Failure> {
    let mut tables: Vec<Table> = Vec::new();
    for key in grid.keys() {
        let (name, Cell { row, column }, more_rows, more_columns) = match key {
            Key::Cell(cell) => ("values", cell, 0, 0),
            Key::Colour(cell) => ("colours", cell, 0, 0),
            Key::Horizontal(cell) => ("horizontal", cell, 1, 0),
            Key::Vertical(cell) => ("vertical", cell, 0, 1),
            _ => return Err(Failure::unsupported(format!("{key} has no place in a table"))),
        };
        if tables.last().is_none_or(|table| table.name != name) {
            let empty_row = vec![None; grid.columns() + more_columns];
            tables.push(Table { name, rows: vec![empty_row; grid.rows() + more_rows] });
        }
        let last = tables.len() - 1;
        tables[last].rows[usize::from(row)][usize::from(column)] = Some(key);
    }
    Ok(tables)
}
