//! Rules that the genres with rooms share.

use crate::{Cell, Grid, Lattice, Value};
use gridpuzzle_model::constraint::all_different;
use gridpuzzle_model::{Number, Spec};
use std::ops::RangeInclusive;

/// Each two neighbours that lie in different rooms.
pub(super) fn borders<'a>(grid: &'a Grid, lattice: &'a Lattice) -> impl Iterator<Item = [Cell; 2]> + 'a {
    lattice.side_pairs().filter(|&[a, b]| grid.room_of(a) != grid.room_of(b))
}

/// Up to the size of the largest room. A given that is larger breaks a rule, and is no error.
pub(super) fn numbers(grid: &Grid) -> RangeInclusive<Value> {
    let sizes = grid.rooms().iter().map(|room| room.len() as Value);
    1..=sizes.chain(grid.printed_cells().map(|(_, number)| number.min(Value::MAX - 1))).fold(1, Value::max)
}

pub(super) fn numbered_from_one(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    for room in grid.rooms() {
        let size = room.len() as Number;
        spec.say(format_args!("The room of {} holds each number from 1 to {size} once", room[0]))
            .named("room")
            .about(format_args!("the room of {}", room[0]))
            .each(lattice.numbers_at(room).map(|number| number.within(..=size).into()))
            .that(all_different(lattice.numbers_at(room)));
    }
}
