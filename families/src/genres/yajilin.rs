//! Yajilin: one loop round shaded cells, which arrows count.

use super::{loops, shading};
use crate::genre::{Arrow, Body, Direction, Genre, Givens, Link};
use crate::recipe::{Finish, Printed, Sample, Sampled};
use crate::{Cell, Grid, Lattice, Layer, Value};
use gridpuzzle_model::Spec;
use gridpuzzle_model::constraint::count_in;

pub(super) static GENRE: Genre = Genre {
    name: "yajilin",
    aliases: &["yajirin"],
    title: "Yajilin",
    rules: |_| {
        "Shade cells that do not share a side, and draw one loop through all the others that have no clue. A \
         number counts the shaded cells that its arrow points at, as far as the edge."
            .to_owned()
    },
    givens: Givens::Arrows,
    givens_block: true,
    answer: &[Layer::Shading, Layer::Links],
    state,
    clue: Some(clue),
    link: Some(Link { names: &["yajilin", "yajirin"], body: Body::Arrows }),
    recipe: Sampled::new(print, Finish::AsPrinted).one_loop(80).recipe(10, 5..=20),
    ..Genre::PLAIN
};

fn state(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    // Shading counts as two links.
    let shaded_or_visited = |cell| count_in(lattice.links_at(cell).chain([lattice.shaded(cell); 2]), [2]);
    spec.say("A cell with no clue is either shaded or on the loop")
        .named("visited")
        .each(lattice.cells().map(shaded_or_visited));
    shading::shaded_cells_do_not_touch(lattice, spec);
    loops::one_loop(grid, lattice, spec);
}

/// The cells that an arrow points at. It looks past other clues.
fn pointed_at(lattice: &Lattice, cell: Cell, (down, right): (i16, i16)) -> impl Iterator<Item = Cell> {
    let reach = if down == 0 { lattice.columns() } else { lattice.rows() };
    (1..reach as i16).filter_map(move |steps| lattice.step(cell, (steps * down, steps * right)))
}

fn clue(_: &Grid, lattice: &Lattice, cell: Cell, given: Value, spec: &mut Spec) {
    let Some(Arrow { direction, count: Some(count) }) = Arrow::unpack(given) else { return };
    let shaded = pointed_at(lattice, cell, direction.step()).map(|other| lattice.shaded(other));
    spec.say(format_args!("The number of shaded cells that the arrow at {cell} points at is {count}"))
        .named("count")
        .that(count_in(shaded, [count.into()]));
}

/// Shades as many cells off the loop as may be, and gives the rest arrows.
fn print(sample: &Sample) -> Printed {
    let lattice = sample.lattice;
    let mut is_shaded = vec![false; sample.rolls.len()];
    for cell in sample.shuffled_cells().into_iter().filter(|&cell| !sample.is_on_loop(cell)) {
        is_shaded[lattice.node(cell)] = lattice.neighbours(cell).all(|other| !is_shaded[lattice.node(other)]);
    }
    let arrow = |cell: Cell| {
        let inward: Vec<Direction> =
            Direction::ALL.into_iter().filter(|it| lattice.ray(cell, it.step()).count() > 1).collect();
        let direction = sample.pick(cell, 0, &inward)?;
        let count = pointed_at(lattice, cell, direction.step()).filter(|&other| is_shaded[lattice.node(other)]).count();
        Arrow { direction, count: Some(count as Value) }.pack()
    };
    Ok(sample.givens(|cell| if sample.is_on_loop(cell) || is_shaded[lattice.node(cell)] { None } else { arrow(cell) }))
}
