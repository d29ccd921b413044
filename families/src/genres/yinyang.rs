//! Yin-Yang: two connected colours.

use super::shading;
use crate::genre::{Body, Genre, Givens, Labels, Link, Look};
use crate::recipe::{Finish, Printed, Sample, Sampled};
use crate::{Cell, Grid, Lattice, Layer, Value};
use gridpuzzle_model::constraint::{connected, count, count_in};
use gridpuzzle_model::{Lit, Role, Spec};
use std::borrow::Cow::{self, Borrowed};

static CIRCLES: [Cow<str>; 2] = [Borrowed("white"), Borrowed("black")];
const WHITE: Value = 1;
const BLACK: Value = 2;

pub(super) static GENRE: Genre = Genre {
    name: "yinyang",
    title: "Yin-Yang",
    rules: |_| {
        "Put a white or a black circle in every cell. The circles of each colour are connected, and no 2x2 block \
         has only one colour."
            .to_owned()
    },
    givens: Givens::Symbols(Borrowed(&CIRCLES)),
    answer: &[Layer::Shading],
    look: Look::Circles,
    state,
    clue: Some(clue),
    strengthen,
    link: Some(Link { names: &["yinyang"], body: Body::Circles }),
    recipe: Sampled::new(print, Finish::Thin).shading(state_and_strengthen, 50).recipe(10, 4..=20),
    labels: Labels::Interchangeable,
    ..Genre::PLAIN
};

fn state(_: &Grid, lattice: &Lattice, spec: &mut Spec) {
    spec.say("No 2x2 block has only one colour")
        .named("block")
        .each(lattice.blocks().map(|block| count(shading::shaded(lattice, &block), 1..=3)));
    spec.say("The black circles are connected")
        .named("connected")
        .that(connected(lattice.cell_graph(|cell| lattice.shaded(cell))));
    spec.say("The white circles are connected")
        .named("connected")
        .that(connected(lattice.cell_graph(|cell| !lattice.shaded(cell))));
}

fn clue(_: &Grid, lattice: &Lattice, cell: Cell, circle: Value, spec: &mut Spec) {
    let black = lattice.shaded(cell);
    spec.say(format_args!("{cell} is given as {}", CIRCLES[usize::from(circle) - 1]))
        .named("given")
        .that(if circle == BLACK { black } else { !black });
}

/// The two colours cannot cross, so they change at most twice round the rim.
fn strengthen(_: &Grid, lattice: &Lattice, spec: &mut Spec) {
    shading::no_checkerboard(lattice, spec);
    if lattice.rows().min(lattice.columns()) < 2 {
        return;
    }
    let mut rim = vec![Cell::new(0, 0)];
    for step in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
        rim.extend(lattice.ray(rim[rim.len() - 1], step));
    }
    let mut changes: Vec<Lit> = Vec::new();
    for pair in rim.windows(2) {
        let change = spec.variable(0..=1, Role::Determined).into();
        spec.imply().that(count_in(shading::shaded(lattice, pair).chain([change]), [0, 2]));
        changes.push(change);
    }
    spec.imply().that(count(changes, ..=2));
}

fn state_and_strengthen(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    state(grid, lattice, spec);
    strengthen(grid, lattice, spec);
}

fn print(sample: &Sample) -> Printed {
    Ok(sample.givens(|cell| Some(if sample.is_shaded(cell) { BLACK } else { WHITE })))
}
