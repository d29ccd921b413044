//! Country Road: one loop that passes through each room once.

use super::{loops, rooms};
use crate::genre::{Body, Frame, Genre, Givens, Link};
use crate::{Cell, Grid, Lattice, Layer, Value};
use gridpuzzle_model::constraint::{clause, count_in};
use gridpuzzle_model::{Lit, Spec};

pub(super) static GENRE: Genre = Genre {
    name: "countryroad",
    aliases: &["country"],
    title: "Country Road",
    rules: |_| {
        "Draw one loop that enters and leaves each room once. A number counts the cells of its room on the loop. \
         Of two cells on either side of a wall, at least one is on the loop."
            .to_owned()
    },
    givens: Givens::Numbers { low: 0, high: 40_000, may_hide: true },
    frame: Frame::Corner,
    rooms: true,
    answer: &[Layer::Links],
    state,
    clue: Some(clue),
    strengthen: loops::inside_and_outside,
    link: Some(Link { names: &["country"], body: Body::RoomCounts }),
    ..Genre::PLAIN
};

/// The links of a room that cross its walls, or else those that stay inside.
fn links<'a>(grid: &'a Grid, lattice: &'a Lattice, room: &'a [Cell], crossing: bool) -> impl Iterator<Item = Lit> + 'a {
    let pairs = room.iter().flat_map(|&cell| lattice.neighbours(cell).map(move |other| (cell, other)));
    let is_wanted = move |&(cell, other): &(Cell, Cell)| match grid.room_of(cell) == grid.room_of(other) {
        true => !crossing && cell < other,
        false => crossing,
    };
    pairs.filter(is_wanted).map(|(cell, other)| lattice.link(cell, other))
}

fn state(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    for room in grid.rooms().iter().filter(|_| grid.rooms().len() > 1) {
        spec.say(format_args!("The loop crosses the walls of the room of {} twice", room[0]))
            .named("room")
            .that(count_in(links(grid, lattice, room, true), [2]));
    }
    for [a, b] in rooms::borders(grid, lattice) {
        spec.say(format_args!("The loop visits {a} or {b}, which a wall parts"))
            .named("wall")
            .that(clause(lattice.links_at(a).chain(lattice.links_at(b))));
    }
    loops::one_loop(grid, lattice, spec);
}

fn clue(grid: &Grid, lattice: &Lattice, cell: Cell, visited: Value, spec: &mut Spec) {
    if visited == Givens::HIDDEN {
        return;
    }
    // One stretch of the loop has a link fewer than it has cells.
    let inner = usize::from(visited).checked_sub(usize::from(grid.rooms().len() > 1));
    spec.say(format_args!("The loop visits {visited} of the cells of the room of {cell}"))
        .named("count")
        .that(count_in(links(grid, lattice, &grid.rooms()[grid.room_of(cell)], false), inner));
}
