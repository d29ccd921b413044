//! Ripple Effect: rooms numbered from 1, where equal numbers keep their distance.

use super::rooms;
use crate::genre::{Body, Direction, Genre, Link};
use crate::recipe::{Finish, Printed, Sample, Sampled};
use crate::{Cell, Grid, Lattice, Value, limits};
use gridpuzzle_model::constraint::{all_different, clause};
use gridpuzzle_model::{Number, Spec};

pub(super) static GENRE: Genre = Genre {
    name: "rippleeffect",
    aliases: &["ripple", "hakyuu"],
    title: "Ripple Effect",
    rules: |_| {
        "Fill each room with the numbers from 1 to its size. Two equal numbers in a row or a column have at least \
         that many cells between them."
            .to_owned()
    },
    rooms: true,
    numbers: Some(rooms::numbers),
    state,
    literals: Some(|grid| grid.rooms().iter().map(|room| 4 * room.len().pow(2) * room.len().min(limits::SIDE)).sum()),
    link: Some(Link { names: &["ripple"], body: Body::RoomsAndNumbers }),
    recipe: Sampled::new(print, Finish::Thin).recipe(8, 4..=16),
    ..Genre::PLAIN
};

fn state(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    rooms::numbered_from_one(grid, lattice, spec);
    let highest = |cell: Cell| grid.rooms()[grid.room_of(cell)].len() as Number;
    let mut saying = spec.say("Two equal numbers in a line have at least that many cells between them").named("ripple");
    for (a, step) in lattice.cells().flat_map(|cell| [(cell, (0, 1)), (cell, (1, 0))]) {
        for (b, distance) in
            lattice.ray(a, step).zip(1..=highest(a)).filter(|&(b, _)| grid.room_of(a) != grid.room_of(b))
        {
            let [first, second] = [a, b].map(|cell| lattice.number(cell));
            if distance == 1 {
                saying.that(all_different([first, second]));
            } else {
                let too_near = distance..=highest(a).min(highest(b));
                saying.each(too_near.map(|number| clause([!first.is(number), !second.is(number)])));
            }
        }
    }
}

fn print(sample: &Sample) -> Printed {
    let lattice = sample.lattice;
    let allows = |numbers: &[Value], cell: Cell, number: Value| {
        let ripple = |direction: Direction| lattice.ray(cell, direction.step()).take(number.into());
        Direction::ALL.into_iter().flat_map(ripple).all(|other| numbers[lattice.node(other)] != number)
    };
    sample.numbered_rooms(7, allows)
}
