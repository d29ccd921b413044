//! Overlapping Sudokus in a rectangle whose gaps look like blanks, so that only its size and its givens name the shape.

use crate::error::{Fault, Parsed};
use crate::shapes::all_cells;
use crate::values::is_blank;
use crate::{Entry, ReadOptions};
use gridpuzzle_families::{Cell, Family, Grid, Value};

struct Shape {
    name: &'static str,
    size: (usize, usize),
    /// The top left cell of each grid, from 0.
    corners: &'static [(u16, u16)],
}

#[rustfmt::skip]
const SHAPES: [Shape; 7] = [
    Shape { name: "Butterfly", size: (12, 12), corners: &[(0, 0), (0, 3), (3, 0), (3, 3)] },
    Shape { name: "Samurai", size: (21, 21), corners: &[(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)] },
    Shape { name: "Sohei", size: (21, 21), corners: &[(0, 6), (6, 0), (6, 12), (12, 6)] },
    Shape { name: "Windmill", size: (21, 21), corners: &[(0, 3), (3, 12), (6, 6), (9, 0), (12, 9)] },
    Shape { name: "Gattai-8", size: (21, 33), corners: &[
        (0, 0), (0, 12), (0, 24), (6, 6), (6, 18), (12, 0), (12, 12), (12, 24),
    ] },
    Shape { name: "Shogun", size: (21, 45), corners: &[
        (0, 0), (0, 12), (0, 24), (0, 36), (6, 6), (6, 18), (6, 30), (12, 0), (12, 12), (12, 24), (12, 36),
    ] },
    Shape { name: "Sumo", size: (33, 33), corners: &[
        (0, 0), (0, 12), (0, 24), (6, 6), (6, 18), (12, 0), (12, 12), (12, 24), (18, 6), (18, 18), (24, 0), (24, 12),
        (24, 24),
    ] },
];

impl Shape {
    fn covers(&self, cell: Cell) -> bool {
        let is_inside = |start: u16, at: u16| (start..start + 9).contains(&at);
        self.corners.iter().any(|&(row, column)| is_inside(row, cell.row) && is_inside(column, cell.column))
    }
}

/// Reads a table that is larger than 9x9 but has only the digits 1 to 9, if it has the size of such a puzzle.
pub(super) fn read(rows: &[Vec<&str>], place: &str, options: &ReadOptions) -> Option<Parsed<Entry>> {
    let size = (rows.len(), rows.first()?.len());
    let filled = all_cells(size.0, size.1).zip(rows.concat()).filter(|(_, token)| !is_blank(token, 9) && *token != "0");
    let digit = |token: &str| token.parse::<Value>().ok().filter(|&digit| digit <= 9);
    let givens: Vec<_> = filled.map(|(cell, token)| Some((cell, digit(token)?))).collect::<Option<_>>()?;
    if givens.is_empty() || size != (27, 27) && SHAPES.iter().all(|shape| shape.size != size) {
        return None;
    }
    let fits = |shape: &&Shape| shape.size == size && givens.iter().all(|&(cell, _)| shape.covers(cell));
    let [shape] = SHAPES.iter().filter(fits).collect::<Vec<_>>()[..] else {
        let message = "these givens do not show how the 9x9 grids lie; list their corners under `grids` in JSON";
        return Some(Err(Fault::unsupported(place, message)));
    };
    let corners = shape.corners.iter().map(|&(row, column)| Cell::new(row.into(), column.into()));
    let builder = Grid::builder(Family::Sudoku, size.0, size.1).grids(corners);
    let builder = givens.into_iter().fold(builder, |builder, (cell, digit)| builder.given(cell, digit));
    Some(options.finish(builder, place).map(|mut entry| {
        entry.note_inferred(format!("a {}x{} grid of the digits 1 to 9 is a {} Sudoku", size.0, size.1, shape.name));
        entry
    }))
}
