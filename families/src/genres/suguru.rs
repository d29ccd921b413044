//! Suguru: rooms numbered from 1, where equal numbers do not touch.

use super::rooms;
use crate::genre::{Body, Genre, Link};
use crate::geometry::KING_STEPS;
use crate::{Grid, Lattice};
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
