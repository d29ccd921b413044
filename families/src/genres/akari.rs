//! Akari: bulbs that light every cell, and not each other.

use super::shading;
use crate::genre::{Body, Direction, Frame, Genre, Givens, Link, Look};
use crate::recipe::{Finish, Method, Printed, Recipe, Sample, Sampled};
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
    recipe: Recipe::symmetric(Method::Sampled(Sampled::new(print, Finish::Thin)), 10, 4..=40),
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
        let in_sight = Direction::ALL.into_iter().flat_map(|direction| lattice.ray(cell, direction.step()));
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

/// A fifth of the cells are walls. Each cell that is still dark when its turn comes gets a bulb.
fn print(sample: &Sample) -> Printed {
    let lattice = sample.lattice;
    let is_wall = |cell: Cell| sample.symmetric_roll(cell) % 100 < 22;
    let mut has_bulb = vec![false; sample.rolls.len()];
    let mut is_lit = has_bulb.clone();
    let mut cells = sample.shuffled_cells();
    // Bulbs beside walls make more telling numbers.
    cells.sort_by_key(|&cell| !lattice.neighbours(cell).any(is_wall));
    for cell in cells.into_iter().filter(|&cell| !is_wall(cell)) {
        if !is_lit[lattice.node(cell)] {
            has_bulb[lattice.node(cell)] = true;
            let beam = |direction: Direction| lattice.ray(cell, direction.step()).take_while(|&it| !is_wall(it));
            Direction::ALL.into_iter().flat_map(beam).for_each(|other| is_lit[lattice.node(other)] = true);
        }
    }
    let bulbs_beside = |cell| lattice.neighbours(cell).filter(|&other| has_bulb[lattice.node(other)]).count() as Value;
    Ok(sample.givens(|cell| is_wall(cell).then(|| bulbs_beside(cell))))
}
