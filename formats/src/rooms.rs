//! Rooms, from their walls or their labels, and back.

use crate::shapes::all_cells;
use gridpuzzle_families::{Cell, Grid, Key};
use petgraph::unionfind::UnionFind;
use std::collections::HashMap;
use std::hash::Hash;

/// The cells that have each label, in the order of their first cells.
pub(crate) fn by_label<L: Eq + Hash>(labels: impl IntoIterator<Item = (Cell, L)>) -> Vec<Vec<Cell>> {
    let mut rooms: Vec<Vec<Cell>> = Vec::new();
    let mut numbers = HashMap::new();
    for (cell, label) in labels {
        let number = *numbers.entry(label).or_insert(rooms.len());
        rooms.resize(rooms.len().max(number + 1), Vec::new());
        rooms[number].push(cell);
    }
    rooms
}

/// Each two cells that share a side: first those of a row, then those of a column, in reading order.
pub(crate) fn inner_edges(rows: usize, columns: usize) -> impl Iterator<Item = [Cell; 2]> + Clone {
    let in_rows = all_cells(rows, columns - 1).map(|cell| [cell, Cell { column: cell.column + 1, ..cell }]);
    let in_columns = all_cells(rows - 1, columns).map(|cell| [cell, Cell { row: cell.row + 1, ..cell }]);
    in_rows.chain(in_columns)
}

/// The parts that walls cut a rectangle into. `walls` follows [`inner_edges`].
pub(crate) fn by_walls(rows: usize, columns: usize, walls: impl IntoIterator<Item = bool>) -> Vec<Vec<Cell>> {
    let index = |cell: Cell| usize::from(cell.row) * columns + usize::from(cell.column);
    let mut parts = UnionFind::<usize>::new(rows * columns);
    for ([a, b], _) in inner_edges(rows, columns).zip(walls).filter(|&(_, is_wall)| !is_wall) {
        parts.union(index(a), index(b));
    }
    by_label(all_cells(rows, columns).zip(parts.into_labeling()))
}

/// The number of each cell's room, from 0.
pub(crate) fn numbers(rooms: &[Vec<Cell>]) -> HashMap<Cell, usize> {
    let numbered = rooms.iter().enumerate();
    numbered.flat_map(|(number, room)| room.iter().map(move |&cell| (cell, number))).collect()
}

/// Whether each of the [`inner_edges`] lies between two of a grid's rooms.
pub(crate) fn walls(grid: &Grid) -> Vec<bool> {
    let numbers = numbers(grid.custom_regions().unwrap_or_default());
    inner_edges(grid.rows(), grid.columns()).map(|[a, b]| numbers.get(&a) != numbers.get(&b)).collect()
}

/// The key of one of the [`inner_edges`].
pub(crate) fn edge_between([first, second]: [Cell; 2]) -> Key {
    if first.row == second.row { Key::Vertical(second) } else { Key::Horizontal(second) }
}
