//! The lines and boxes of a square grid that is not built yet.

use gridpuzzle_families::{Cell, Spot};

pub(crate) fn row(side: usize, row: usize) -> Vec<Cell> {
    (0..side).map(|column| Cell::new(row, column)).collect()
}

pub(crate) fn column(side: usize, column: usize) -> Vec<Cell> {
    (0..side).map(|row| Cell::new(row, column)).collect()
}

/// Every cell of a rectangle, in reading order.
pub(crate) fn all_cells(rows: usize, columns: usize) -> impl Iterator<Item = Cell> + Clone {
    (0..rows * columns).map(move |index| Cell::new(index / columns, index % columns))
}

/// The cells from `start` to the edge in equal steps.
pub(crate) fn ray(side: usize, start: Option<Cell>, (down, right): (i16, i16)) -> Vec<Cell> {
    let steps = std::iter::successors(start, |cell| cell.offset(down, right));
    steps.take_while(|cell| usize::from(cell.row.max(cell.column)) < side).take(side).collect()
}

/// The height and width of the usual boxes.
pub(crate) fn box_shape(side: usize) -> (usize, usize) {
    let height = (2..=side.isqrt()).rfind(|&height| side.is_multiple_of(height)).unwrap_or(1);
    (height, side / height)
}

/// The boxes of a grid whose side is their area, in reading order.
pub(crate) fn boxes(height: usize, width: usize) -> Vec<Vec<Cell>> {
    let cell = |number: usize, place: usize| {
        Cell::new(number / height * height + place / width, number % height * width + place % width)
    };
    (0..height * width).map(|number| (0..height * width).map(|place| cell(number, place)).collect()).collect()
}

pub(crate) fn usual_boxes(side: usize) -> Vec<Vec<Cell>> {
    let (height, width) = box_shape(side);
    boxes(height, width)
}

pub(crate) fn share_a_side(a: Cell, b: Cell) -> bool {
    u32::from(a.row.abs_diff(b.row)) + u32::from(a.column.abs_diff(b.column)) == 1
}

/// The dot at a place that is counted in half cells from the centre of the first.
pub(crate) fn dot_at(Cell { row, column }: Cell) -> Spot {
    Spot::Between(Cell { row: row / 2, column: column / 2 }, Cell { row: row.div_ceil(2), column: column.div_ceil(2) })
}
