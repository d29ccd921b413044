//! LITS: one tetromino in each room.

use super::{rooms, shading};
use crate::genre::{Body, Genre, Givens, Link};
use crate::{Cell, Grid, Lattice, Layer};
use gridpuzzle_model::constraint::{clause, table};
use gridpuzzle_model::{Number, Role, Spec, Var};

pub(super) static GENRE: Genre = Genre {
    name: "lits",
    title: "LITS",
    rules: |_| {
        "Shade four connected cells in each room. All shaded cells are connected, and cover no 2x2 block. \
         Tetrominoes of one shape, however they are turned or flipped, do not share a side."
            .to_owned()
    },
    givens: Givens::None,
    rooms: true,
    answer: &[Layer::Shading],
    state,
    link: Some(Link { names: &["lits"], body: Body::Rooms }),
    ..Genre::PLAIN
};

/// L, I, T and S.
const SHAPES: [[(i16, i16); 4]; 4] = [
    [(0, 0), (1, 0), (2, 0), (2, 1)],
    [(0, 0), (1, 0), (2, 0), (3, 0)],
    [(0, 0), (1, 0), (2, 0), (1, 1)],
    [(0, 0), (1, 0), (1, 1), (2, 1)],
];

/// The 18 ways that they can lie, each as steps from its first cell, with its place in [`SHAPES`].
fn orientations() -> Vec<([(i16, i16); 4], Number)> {
    let mut all = Vec::new();
    for (mut cells, shape) in SHAPES.into_iter().zip(0..) {
        // Two reflections in turn reach all eight motions.
        for motion in 0..8 {
            cells = cells.map(|(row, column)| if motion % 2 == 0 { (column, row) } else { (-row, column) });
            cells.sort_unstable();
            all.push((cells.map(|(row, column)| (row - cells[0].0, column - cells[0].1)), shape));
        }
    }
    all.sort_unstable();
    all.dedup();
    all
}

fn state(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let orientations = orientations();
    let mut shape_at =
        |cell| spec.one_of(&["L", "I", "T", "S"], Role::Determined, format_args!("the shape in the room of {cell}"));
    let shapes: Vec<Var> = grid.rooms().iter().map(|room| shape_at(room[0])).collect();
    for (room, &shape) in grid.rooms().iter().zip(&shapes) {
        let placing = |first: Cell, (steps, shape): ([(i16, i16); 4], Number)| {
            let place = |(down, right)| room.binary_search(&first.offset(down, right)?).ok();
            let places = [place(steps[1])?, place(steps[2])?, place(steps[3])?, place(steps[0])?];
            let mut row = vec![0; room.len() + 1];
            places.into_iter().for_each(|place| row[place] = 1);
            row[room.len()] = shape;
            Some(row)
        };
        let placings = room.iter().flat_map(|&first| orientations.iter().filter_map(move |&it| placing(first, it)));
        spec.say(format_args!("The shaded cells of the room of {} form an L, an I, a T or an S", room[0]))
            .named("tetromino")
            .that(table(lattice.numbers_at(room).chain([shape]), placings));
    }
    for pair in rooms::borders(grid, lattice) {
        let [a, b] = pair.map(|cell| !lattice.shaded(cell));
        let [first, second] = pair.map(|cell| shapes[grid.room_of(cell)]);
        spec.say(format_args!("Tetrominoes that touch at {} and {} differ in shape", pair[0], pair[1]))
            .named("shape")
            .each((0..4).map(|shape| clause([a, b, !first.is(shape), !second.is(shape)])));
    }
    shading::no_shaded_block(lattice, spec);
    shading::shaded_cells_connect(lattice, spec);
}
