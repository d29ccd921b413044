//! Country Road: one loop that passes through each room once.

use super::{loops, rooms};
use crate::genre::{Body, Frame, Genre, Givens, Link};
use crate::recipe::{Finish, Printed, Sample, Sampled, groups};
use crate::{Cell, Grid, Lattice, Layer, Value};
use gridpuzzle_model::constraint::clause;
use gridpuzzle_model::{Lit, Role, Spec};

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
    link: Some(Link { names: &["country"], body: Body::RoomCounts }),
    recipe: Sampled::new(print, Finish::Thin).one_loop(65).recipe(10, 4..=20),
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
            .count(links(grid, lattice, room, true), &[2]);
    }
    if spec.is_for_search() {
        state_by_cells(grid, lattice, spec);
    } else {
        for [a, b] in rooms::borders(grid, lattice) {
            spec.say(format_args!("The loop visits {a} or {b}, which a wall parts"))
                .named("wall")
                .that(clause(lattice.links_at(a).chain(lattice.links_at(b))));
        }
    }
    loops::one_loop(grid, lattice, spec);
}

/// Far more follows once each cell has a variable that says whether the loop misses it.
fn state_by_cells(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let missed: Vec<Lit> = lattice.cells().map(|_| spec.variable(0..=1, Role::Determined).into()).collect();
    let visited = |cell: Cell| !missed[lattice.node(cell)];
    let mut implied = spec.imply();
    lattice.cells().for_each(|cell| implied.count(lattice.links_at(cell).chain([!visited(cell); 2]), &[2]));
    let borders: Vec<[Cell; 2]> = rooms::borders(grid, lattice).collect();
    borders.iter().for_each(|pair| implied.clause(pair.map(visited)));
    // A second door between two rooms would close the loop there.
    let rooms_of = |pair: &[Cell; 2]| {
        let [a, b] = pair.map(|cell| grid.room_of(cell));
        (a.min(b), a.max(b))
    };
    let mut doors: Vec<_> =
        borders.iter().filter(|_| grid.rooms().len() > 2).map(|pair| (rooms_of(pair), *pair)).collect();
    doors.sort_unstable_by_key(|&(rooms, _)| rooms);
    for alike in doors.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
        implied.count(alike.iter().map(|&(_, [a, b])| lattice.link(a, b)), &[0, 1]);
    }
    for (cell, number) in grid.printed_cells().filter(|&(_, number)| number != Givens::HIDDEN) {
        implied.count(grid.rooms()[grid.room_of(cell)].iter().copied().map(visited), &[number.into()]);
    }
}

fn clue(grid: &Grid, lattice: &Lattice, cell: Cell, visited: Value, spec: &mut Spec) {
    if visited == Givens::HIDDEN {
        return;
    }
    // One stretch of the loop has a link fewer than it has cells.
    let inner = usize::from(visited).checked_sub(usize::from(grid.rooms().len() > 1));
    spec.say(format_args!("The loop visits {visited} of the cells of the room of {cell}"))
        .named("count")
        .count(links(grid, lattice, &grid.rooms()[grid.room_of(cell)], false), inner.as_slice());
}

/// Cuts the loop into stretches, which become rooms. Each area off the loop goes whole to one room beside it.
fn print(sample: &Sample) -> Printed {
    let lattice = sample.lattice;
    let is_off = |cell: Cell| !sample.is_on_loop(cell);
    let areas = groups(lattice, |a, b| is_off(a) && is_off(b));
    let too_large: Vec<Cell> = areas.iter().filter(|area| area.len() > 4).flatten().copied().collect();
    if !too_large.is_empty() {
        return Err(too_large);
    }
    let mut doors = Vec::new();
    for area in areas.into_iter().filter(|area| is_off(area[0])) {
        let rim = area.iter().flat_map(|&cell| lattice.neighbours(cell).map(move |other| [cell, other]));
        let door = rim.filter(|&[_, other]| !is_off(other)).max_by_key(|&[_, other]| sample.roll(other, 0));
        doors.extend(door.map(|[a, b]| [a.min(b), a.max(b)]));
    }
    let is_uncut =
        |a: Cell, b: Cell| sample.holds(lattice.link(a, b)) && sample.roll(a, 1 + usize::from(a.row == b.row)) % 10 > 2;
    let rooms = groups(lattice, |a, b| is_off(a) && is_off(b) || is_uncut(a, b) || doors.contains(&[a, b]));
    if rooms.len() == 1 {
        return Err(rooms.concat());
    }
    let visited = |room: &[Cell]| room.iter().filter(|&&cell| !is_off(cell)).count() as Value;
    Ok(rooms.iter().fold(sample.builder(), |builder, room| builder.given(room[0], visited(room))).regions(rooms))
}
