//! The model of a Slitherlink: a variable for each edge, and one for each cell that says if it is inside the loop.

use crate::{Cell, ClueKind, Grid};
use gridpuzzle_engine::rules::{AllowedValueCount, Parity, SingleLoop};
use gridpuzzle_engine::{Model, Var};

pub(super) fn build(grid: &Grid) -> Model {
    let (rows, columns, mut model) = (grid.rows(), grid.columns(), Model::new(0));
    let mut flags = |count: usize| (0..count).map(|_| model.variable(0..=1)).collect::<Vec<Var>>();
    let (horizontal, vertical, inside) =
        (flags((rows + 1) * columns), flags(rows * (columns + 1)), flags(rows * columns));
    let above = |row: usize, column: usize| horizontal[row * columns + column];
    let left_of = |row: usize, column: usize| vertical[row * (columns + 1) + column];
    let point = |row: usize, column: usize| row * (columns + 1) + column;
    let face = |row: usize, column: usize| (row < rows && column < columns).then(|| inside[row * columns + column]);
    let every_point = grid.clues().iter().any(|clue| clue.kind == ClueKind::VisitsEveryPoint);
    let mut edges = Vec::with_capacity(horizontal.len() + vertical.len());
    for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column))) {
        let (up, back) = (row.wrapping_sub(1), column.wrapping_sub(1));
        let across = (column < columns).then(|| (above(row, column), point(row, column + 1), face(up, column)));
        let down = (row < rows).then(|| (left_of(row, column), point(row + 1, column), face(row, back)));
        // An edge is on the loop exactly when it parts the inside from the outside.
        for (edge, far_point, far_face) in across.into_iter().chain(down) {
            edges.push((edge, point(row, column), far_point));
            model.add(Parity::even([Some(edge), face(row, column), far_face].into_iter().flatten()));
        }
        if let Some(count) = grid.given(Cell::new(row, column)) {
            let sides = [above(row, column), above(row + 1, column), left_of(row, column), left_of(row, column + 1)];
            model.add(AllowedValueCount::new(sides, [1], [count.into()]));
        }
        if every_point {
            let arriving = [(row > 0).then(|| left_of(up, column)), (column > 0).then(|| above(row, back))];
            let leaving = [across, down].map(|edge| edge.map(|(edge, ..)| edge));
            model.add(AllowedValueCount::new(arriving.into_iter().chain(leaving).flatten(), [1], [2]));
        }
    }
    model.add(SingleLoop::new(edges));
    model
}
