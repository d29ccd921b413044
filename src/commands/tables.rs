//! A grid's keys, laid out as a solution is in JSON.

use crate::{Cell, Grid, Key};

/// The keys of one kind, as a rectangle.
pub struct Table {
    /// Its name in JSON.
    pub name: &'static str,
    /// `None` where the grid has a hole.
    pub rows: Vec<Vec<Option<Key>>>,
}

/// The tables, in the order of [`Grid::keys`].
pub fn tables(grid: &Grid) -> Vec<Table> {
    let lattice = grid.lattice();
    let tables = lattice.tables().iter().map(|table| {
        let row = |row| (0..table.columns).map(|column| table.key(Cell::new(row, column))).collect();
        Table { name: table.name, rows: (0..table.rows).map(row).collect() }
    });
    tables.collect()
}
