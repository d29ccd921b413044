//! Norinori: dominoes, with two shaded cells in each room.

use super::shading;
use crate::genre::{Body, Genre, Givens, Link};
use crate::recipe::{Finish, Sampled};
use crate::{Grid, Lattice, Layer};
use gridpuzzle_model::Spec;

pub(super) static GENRE: Genre = Genre {
    name: "norinori",
    title: "Norinori",
    rules: |_| {
        "Shade two cells in each room. Each shaded cell shares a side with exactly one other, which may be in \
         another room."
            .to_owned()
    },
    givens: Givens::None,
    rooms: true,
    answer: &[Layer::Shading],
    state,
    link: Some(Link { names: &["norinori"], body: Body::Rooms }),
    recipe: Sampled::new(|sample| sample.rooms_round_shading(true), Finish::MoveWalls)
        .shading(dominoes, 100)
        .recipe(10, 4..=14),
    ..Genre::PLAIN
};

fn state(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    for room in grid.rooms() {
        spec.say(format_args!("The room of {} has two shaded cells", room[0]))
            .named("room")
            .count(shading::shaded(lattice, room), &[2]);
    }
    dominoes(grid, lattice, spec);
}

fn dominoes(_: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let mut saying = spec.say("A shaded cell shares a side with exactly one other").named("domino");
    for cell in lattice.cells() {
        saying.count_if(lattice.shaded(cell), lattice.neighbours(cell).map(|other| lattice.shaded(other)), &[1]);
    }
}
