//! Suguru: rooms numbered from 1, where equal numbers do not touch.

use super::{rings, rooms};
use crate::genre::{Body, Genre, Link};
use crate::geometry::KING_STEPS;
use crate::recipe::{Finish, Printed, Sample, Sampled};
use crate::{Cell, Grid, Lattice, Value};
use gridpuzzle_model::Spec;
use gridpuzzle_model::constraint::all_different;

pub(super) static GENRE: Genre = Genre {
    name: "suguru",
    aliases: &["tectonic"],
    title: "Suguru",
    rules: |_| {
        "Fill each room with the numbers from 1 to its size. Equal numbers do not touch, even at a corner.".to_owned()
    },
    rooms: true,
    numbers: Some(rooms::numbers),
    state,
    link: Some(Link { names: &["suguru"], body: Body::RoomsAndNumbers }),
    recipe: Sampled::new(print, Finish::ThinByProof).recipe(8, 4..=16),
    ..Genre::PLAIN
};

fn state(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    rooms::numbered_from_one(grid, lattice, spec);
    let mut saying = spec.say("Equal numbers do not touch, even at a corner").named("touching");
    if lattice.blocks().next().is_some() {
        saying.each(lattice.blocks().map(|block| all_different(lattice.numbers_at(&block))));
    } else {
        saying.each(grid.pairs(&KING_STEPS).map(|pair| all_different(lattice.numbers_at(&pair))));
    }
}

fn print(sample: &Sample) -> Printed {
    let lattice = sample.lattice;
    let allows = |numbers: &[Value], cell: Cell, number: Value| {
        rings::STEPS
            .into_iter()
            .filter_map(|step| lattice.step(cell, step))
            .all(|it| numbers[lattice.node(it)] != number)
    };
    sample.numbered_rooms(6, allows)
}
