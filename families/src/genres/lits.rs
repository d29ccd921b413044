//! LITS: one tetromino in each room.

use super::{rooms, shading};
use crate::genre::{Body, Genre, Givens, Link};
use crate::recipe::{self, Finish, Printed, Sample, Sampled};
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
    literals: Some(|grid| grid.rooms().iter().map(|room| 18 * room.len().pow(2)).sum()),
    link: Some(Link { names: &["lits"], body: Body::Rooms }),
    recipe: Sampled::new(print, Finish::MoveWalls).recipe(10, 4..=12),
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
    shading::one_wall(grid, lattice, spec);
}

/// Adds tetrominoes to the wall until none fits, and grows a room round each.
fn print(sample: &Sample) -> Printed {
    let lattice = sample.lattice;
    let orientations = orientations();
    let mut shape_at: Vec<Option<Number>> = vec![None; sample.rolls.len()];
    let mut pieces: Vec<Vec<Cell>> = Vec::new();
    let fits = |cells: &[Cell], shape: Number, shape_at: &[Option<Number>]| {
        let shape_of = |cell: Cell| shape_at[lattice.node(cell)];
        let mut touched = cells.iter().flat_map(|&cell| lattice.neighbours(cell)).filter_map(shape_of).peekable();
        let is_shaded =
            |cell: Cell, step| lattice.step(cell, step).is_some_and(|it| cells.contains(&it) || shape_of(it).is_some());
        let fills_block = |&cell: &Cell| {
            let is_full =
                |(down, right)| [(down, 0), (0, right), (down, right)].into_iter().all(|step| is_shaded(cell, step));
            [(-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter().any(is_full)
        };
        cells.iter().all(|&cell| shape_of(cell).is_none())
            && (touched.peek().is_some() || shape_at.iter().all(Option::is_none))
            && touched.all(|other| other != shape)
            && !cells.iter().any(fills_block)
    };
    let mut before = None;
    while before.replace(pieces.len()) != Some(pieces.len()) {
        for first in sample.shuffled_cells() {
            let turned =
                orientations.iter().cycle().skip(sample.roll(first, 0) % orientations.len()).take(orientations.len());
            let placed = |&(steps, shape): &([(i16, i16); 4], Number)| {
                let cells: Vec<Cell> =
                    steps.into_iter().map(|step| lattice.step(first, step)).collect::<Option<_>>()?;
                fits(&cells, shape, &shape_at).then_some((cells, shape))
            };
            if let Some((cells, shape)) = turned.filter(|_| shape_at[lattice.node(first)].is_none()).find_map(placed) {
                cells.iter().for_each(|&cell| shape_at[lattice.node(cell)] = Some(shape));
                pieces.push(cells);
            }
        }
    }
    // Open space makes large rooms, which are seldom unique.
    let is_open = |block: &[Cell; 4]| block.iter().all(|&cell| shape_at[lattice.node(cell)].is_none());
    let open: Vec<Cell> = lattice.blocks().filter(is_open).map(|block| block[0]).collect();
    if open.len() > shape_at.len() / 50 {
        return Err(open);
    }
    Ok(sample.builder().regions(recipe::rooms(lattice, &sample.spread(&pieces))))
}
