//! Which cells go together, worked out from rows and columns alone, so that the oracle does not inherit a mistake in
//! the product's own geometry.

use crate::{Cell, Family, Grid};

pub fn apart(a: Cell, b: Cell) -> (u16, u16) {
    (a.row.abs_diff(b.row), a.column.abs_diff(b.column))
}

pub fn share_side(a: Cell, b: Cell) -> bool {
    matches!(apart(a, b), (0, 1) | (1, 0))
}

/// Every two different cells, once.
pub fn pairs(grid: &Grid) -> Vec<(Cell, Cell)> {
    grid.cells().flat_map(|a| grid.cells().filter(move |&b| a < b).map(move |b| (a, b))).collect()
}

/// The height and the width of a box, as puzzle books have them.
fn box_shape(grid: &Grid) -> (u16, u16) {
    match grid.columns() {
        4 => (2, 2),
        6 => (2, 3),
        9 => (3, 3),
        side => panic!("the oracle knows no boxes for side {side}"),
    }
}

/// The cells of a cell's region, in reading order. Empty if it has none.
pub fn region(grid: &Grid, cell: Cell) -> Vec<Cell> {
    if let Some(regions) = grid.custom_regions() {
        let own = regions.iter().find(|region| region.contains(&cell));
        return grid.cells().filter(|other| own.is_some_and(|own| own.contains(other))).collect();
    }
    if ![Family::Sudoku, Family::KillerSudoku].contains(&grid.family()) {
        return Vec::new();
    }
    let (height, width) = box_shape(grid);
    let box_of = |cell: Cell| (cell.row / height, cell.column / width);
    grid.cells().filter(|&other| box_of(other) == box_of(cell)).collect()
}

/// Whether both are in one window: the shape of a box, one cell in from the rim and one cell from the next window.
pub fn share_window(grid: &Grid, a: Cell, b: Cell) -> bool {
    let (height, width) = box_shape(grid);
    let band = |at: u16, length: u16| {
        let band = at / (length + 1);
        let has_rim_after = usize::from((band + 1) * (length + 1)) < grid.columns();
        (!at.is_multiple_of(length + 1) && has_rim_after).then_some(band)
    };
    let window = |cell: Cell| band(cell.row, height).zip(band(cell.column, width));
    window(a).is_some() && window(a) == window(b)
}

pub fn on_diagonal(cell: Cell) -> bool {
    cell.row == cell.column
}

pub fn on_anti_diagonal(grid: &Grid, cell: Cell) -> bool {
    usize::from(cell.row + cell.column) + 1 == grid.columns()
}

/// Whether the rules of a square's family say that two cells differ.
pub fn share_house(grid: &Grid, a: Cell, b: Cell) -> bool {
    let side = grid.columns() as u16;
    let on_one_long = on_diagonal(a) && on_diagonal(b) || on_anti_diagonal(grid, a) && on_anti_diagonal(grid, b);
    let on_one_broken = (a.row + a.column) % side == (b.row + b.column) % side
        || (a.row + b.column) % side == (b.row + a.column) % side;
    a.row == b.row
        || a.column == b.column
        || region(grid, a).contains(&b)
        || grid.family() == Family::DiagonalLatinSquare && on_one_long
        || grid.family() == Family::PandiagonalLatinSquare && on_one_broken
}

/// The groups of some cells that are joined by their sides.
pub fn islands(mut cells: Vec<Cell>) -> Vec<Vec<Cell>> {
    let mut islands = Vec::new();
    while let Some(first) = cells.pop() {
        let mut island = vec![first];
        while let Some(next) = cells.iter().position(|&cell| island.iter().any(|&own| share_side(cell, own))) {
            island.push(cells.swap_remove(next));
        }
        islands.push(island);
    }
    islands
}
