//! Which cells go together, worked out from rows and columns alone, so that the oracle does not inherit a mistake in
//! the product's own geometry.

use crate::{Cell, Family, Grid, Side};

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

/// Whether some cells are all joined by their sides. None at all are.
pub fn is_connected(cells: &[Cell]) -> bool {
    let mut cells = cells.to_vec();
    // The cells that have been reached are moved to the front.
    let mut reached = cells.len().min(1);
    let mut from = 0;
    while from < reached {
        let unreached = reached..cells.len();
        for at in unreached {
            if share_side(cells[from], cells[at]) {
                cells.swap(at, reached);
                reached += 1;
            }
        }
        from += 1;
    }
    reached == cells.len()
}

/// The number of groups into which some lines join some points.
pub fn groups(points: &[Cell], lines: &[[Cell; 2]]) -> usize {
    let mut labels: Vec<usize> = (0..points.len()).collect();
    for ends in lines {
        let [kept, dropped] = ends.map(|end| labels[points.iter().position(|&point| point == end).unwrap()]);
        labels.iter_mut().filter(|label| **label == dropped).for_each(|label| *label = kept);
    }
    (0..points.len()).filter(|label| labels.contains(label)).count()
}

/// Whether two cells share a side or a corner.
pub fn touch(a: Cell, b: Cell) -> bool {
    matches!(apart(a, b), (0, 1) | (1, 0) | (1, 1))
}

/// A row or a column, starting from one side.
pub fn from_side(grid: &Grid, side: Side, line: u16) -> Vec<Cell> {
    let row = grid.cells().filter(|cell| cell.row == line);
    let column = grid.cells().filter(|cell| cell.column == line);
    match side {
        Side::Left => row.collect(),
        Side::Top => column.collect(),
        Side::Right => Vec::from_iter(row).into_iter().rev().collect(),
        Side::Bottom => Vec::from_iter(column).into_iter().rev().collect(),
    }
}

/// The rows and the columns.
pub fn lines(grid: &Grid) -> Vec<Vec<Cell>> {
    let rows = (0..grid.rows() as u16).map(|row| from_side(grid, Side::Left, row));
    rows.chain((0..grid.columns() as u16).map(|column| from_side(grid, Side::Top, column))).collect()
}

/// The other cells of a cell's row and column that no wall hides from it.
pub fn in_sight(grid: &Grid, cell: Cell, walls: &[Cell]) -> impl Iterator<Item = Cell> {
    [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().flat_map(move |(down, right)| {
        let onwards = (1..).map_while(move |steps| cell.offset(steps * down, steps * right));
        onwards.take_while(|&other| grid.contains(other) && !walls.contains(&other))
    })
}

pub fn rooms(grid: &Grid) -> &[Vec<Cell>] {
    grid.custom_regions().unwrap()
}

pub fn room(grid: &Grid, cell: Cell) -> &[Cell] {
    rooms(grid).iter().find(|room| room.contains(&cell)).unwrap()
}
