//! Akari: bulbs that light every cell, and not each other.

use super::shading;
use crate::genre::{Body, Frame, Genre, Givens, Link, Look};
use crate::{Cell, Grid, Lattice, Layer, Value};
use gridpuzzle_model::Spec;
use gridpuzzle_model::constraint::{clause, count, count_in};

pub(super) static GENRE: Genre = Genre {
    name: "akari",
    aliases: &["lightup"],
    title: "Akari",
    rules: |_| {
        "Place bulbs in white cells. A bulb lights its row and column as far as a wall. Every white cell is lit, \
         and no bulb lights another. A number counts the bulbs beside its wall."
            .to_owned()
    },
    givens: Givens::Numbers { low: 0, high: 4, may_hide: true },
    frame: Frame::Wall,
    givens_block: true,
    answer: &[Layer::Shading],
    look: Look::Bulbs,
    state,
    clue: Some(clue),
    link: Some(Link { names: &["akari", "lightup"], body: Body::SmallNumbers }),
    ..Genre::PLAIN
};

fn state(_: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let mut saying = spec.say("No bulb lights another").named("facing");
    for (cell, (down, right)) in lattice.cells().flat_map(|cell| [(cell, (0, 1)), (cell, (1, 0))]) {
        let starts_run = lattice.step(cell, (-down, -right)).is_none() && lattice.step(cell, (down, right)).is_some();
        if starts_run {
            let run = [cell].into_iter().chain(lattice.ray(cell, (down, right)));
            saying.that(count(run.map(|cell| lattice.shaded(cell)), ..=1));
        }
    }
    for cell in lattice.cells() {
        let in_sight = [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().flat_map(|step| lattice.ray(cell, step));
        spec.say(format_args!("A bulb lights {cell}"))
            .named("lit")
            .that(clause(shading::shaded(lattice, &[cell]).chain(in_sight.map(|other| lattice.shaded(other)))));
    }
}

fn clue(_: &Grid, lattice: &Lattice, wall: Cell, number: Value, spec: &mut Spec) {
    if number != Givens::HIDDEN {
        spec.say(format_args!("The wall at {wall} has a bulb on {number} of its sides"))
            .named("count")
            .that(count_in(lattice.neighbours(wall).map(|cell| lattice.shaded(cell)), [number.into()]));
    }
}
