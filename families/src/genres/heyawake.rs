//! Heyawake: shade cells in rooms, so that no unshaded line spans three.

use super::shading;
use crate::genre::{Body, Frame, Genre, Givens, Link};
use crate::recipe::{Finish, Printed, Sample, Sampled};
use crate::{Cell, Grid, Lattice, Layer, Value};
use gridpuzzle_model::Spec;
use gridpuzzle_model::constraint::{clause, count_in};

pub(super) static GENRE: Genre = Genre {
    name: "heyawake",
    title: "Heyawake",
    rules: |_| {
        "Shade cells that do not share a side, and leave the rest connected. A number counts the shaded cells of \
         its room. No straight line of unshaded cells crosses two walls."
            .to_owned()
    },
    givens: Givens::Numbers { low: 0, high: 40_000, may_hide: true },
    frame: Frame::Corner,
    rooms: true,
    answer: &[Layer::Shading],
    state,
    clue: Some(clue),
    link: Some(Link { names: &["heyawake"], body: Body::RoomCounts }),
    recipe: Sampled::new(print, Finish::AddClues).recipe(10, 4..=20),
    ..Genre::PLAIN
};

fn state(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    shading::apart_and_connected(grid, lattice, spec);
    let mut saying = spec.say("No straight line of unshaded cells crosses two walls").named("span");
    for line in lattice.lines().map(|line| line.cells) {
        let mut last_wall = None;
        for wall in (1..line.len()).filter(|&at| grid.room_of(line[at - 1]) != grid.room_of(line[at])) {
            if let Some(earlier) = last_wall.replace(wall) {
                saying.that(clause(shading::shaded(lattice, &line[earlier - 1..=wall])));
            }
        }
    }
}

fn clue(grid: &Grid, lattice: &Lattice, cell: Cell, number: Value, spec: &mut Spec) {
    if number != Givens::HIDDEN {
        let room = &grid.rooms()[grid.room_of(cell)];
        spec.say(format_args!("The room of {cell} has {number} of its cells shaded"))
            .named("count")
            .that(count_in(shading::shaded(lattice, room), [number.into()]));
    }
}

fn print(sample: &Sample) -> Printed {
    Ok(sample.builder().regions(sample.rectangles(&[2, 3, 4, 4, 6, 6, 8, 9])?))
}
