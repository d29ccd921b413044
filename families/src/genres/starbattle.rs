//! Star Battle: stars that do not touch, equally many in each line and room.

use super::shading;
use crate::genre::{Body, Genre, Givens, Link, Look, Parameter};
use crate::recipe::{Finish, Printed, Sample, Sampled};
use crate::{Cell, Grid, Lattice, Layer, Side};
use gridpuzzle_model::constraint::count_in;
use gridpuzzle_model::{Constraint, Spec};

/// Longer counts of innies and outies cost more than they prune.
const LONGEST_DIFFERENCE: usize = 12;

pub(super) static GENRE: Genre = Genre {
    name: "starbattle",
    title: "Star Battle",
    rules: |grid| format!("Place {} in each row, column and room. Stars do not touch, even at a corner.", stars(grid)),
    givens: Givens::None,
    rooms: true,
    parameter: Some(Parameter { name: "stars", usual: 2, most: 50, for_side: |side| if side < 9 { 1 } else { 2 } }),
    answer: &[Layer::Shading],
    look: Look::Stars,
    state,
    strengthen,
    link: Some(Link { names: &["starbattle"], body: Body::ParameterAndRooms }),
    recipe: Sampled::new(print, Finish::MoveWalls).shading(lines, 50).recipe(10, 5..=14),
    ..Genre::PLAIN
};

fn stars(grid: &Grid) -> String {
    grid.parameter().filter(|&count| count > 1).map_or("1 star".to_owned(), |count| format!("{count} stars"))
}

fn state(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let stars = stars(grid);
    for room in grid.rooms() {
        spec.say(format_args!("The room of {} has {stars}", room[0]))
            .named("room")
            .count(shading::shaded(lattice, room), grid.parameter().map(usize::from).as_slice());
    }
    lines(grid, lattice, spec);
}

fn lines(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let stars = stars(grid);
    for line in lattice.lines() {
        spec.say(format_args!("There must be {stars} in {line}"))
            .named(line.kind.name())
            .count(shading::shaded(lattice, &line.cells), grid.parameter().map(usize::from).as_slice());
    }
    shading::apart("Stars do not touch, even at a corner", lattice, spec);
}

/// Innies and outies: a band of lines has as many stars as the same number of rooms. This saves two dead ends in three.
/// Counting the 2x2 blocks of two rows saves a few more, but takes longer than they do.
fn strengthen(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let rooms = grid.rooms();
    for (side, lines) in [(Side::Left, lattice.rows()), (Side::Top, lattice.columns())] {
        let line_of = |cell: &Cell| usize::from(if side.has_rows() { cell.row } else { cell.column });
        let mut in_line = vec![0; lines * rooms.len()];
        lattice.cells().for_each(|cell| in_line[line_of(&cell) * rooms.len() + grid.room_of(cell)] += 1);
        for first in 0..lines {
            let mut inside = vec![0; rooms.len()];
            // A band that ends at the last line says the same as the one before it.
            for last in first..lines - 1 {
                inside.iter_mut().zip(&in_line[last * rooms.len()..]).for_each(|(sum, more)| *sum += more);
                let each_room = || rooms.iter().zip(inside.iter().copied());
                if each_room().map(|(room, inside): (_, usize)| inside.min(room.len() - inside)).sum::<usize>()
                    <= LONGEST_DIFFERENCE
                {
                    let band = first..=last;
                    spec.imply().that(difference(grid, lattice, &inside, band.clone().count(), |cell| {
                        band.contains(&line_of(cell))
                    }));
                }
            }
        }
    }
}

/// What is left of a band of lines without the rooms that lie mostly inside it.
fn difference(
    grid: &Grid,
    lattice: &Lattice,
    inside: &[usize],
    lines: usize,
    is_inside: impl Fn(&Cell) -> bool,
) -> Constraint {
    let stars = usize::from(grid.parameter().unwrap_or(1));
    let mut literals = Vec::with_capacity(LONGEST_DIFFERENCE);
    let mut total = stars * lines;
    let mut in_rooms = 0;
    for (room, &inside) in grid.rooms().iter().zip(inside).filter(|&(_, &inside)| inside > 0) {
        if 2 * inside > room.len() {
            // An outie counts when it is empty, so that all the weights are 1.
            literals.extend(room.iter().filter(|cell| !is_inside(cell)).map(|&cell| !lattice.shaded(cell)));
            total += room.len() - inside;
            in_rooms += stars;
        } else {
            literals.extend(room.iter().filter(|cell| is_inside(cell)).map(|&cell| lattice.shaded(cell)));
        }
    }
    count_in(literals, total.checked_sub(in_rooms))
}

fn print(sample: &Sample) -> Printed {
    sample.rooms_round_shading(sample.blank.parameter() == Some(2))
}
