//! Slitherlink: one loop along the edges of the cells.

use super::loops;
use crate::genre::{Body, Genre, Givens, Link};
use crate::recipe::{Method, Recipe};
use crate::{Cell, Grid, Lattice, Layer, Value};
use gridpuzzle_model::Spec;
use gridpuzzle_model::constraint::count_in;

pub(super) static GENRE: Genre = Genre {
    name: "slitherlink",
    title: "Slitherlink",
    rules: |_| "Join dots into one loop. A number counts the sides of its cell on the loop.".to_owned(),
    givens: Givens::Numbers { low: 0, high: 4, may_hide: false },
    answer: &[Layer::Edges],
    state: loops::one_loop,
    clue: Some(clue),
    strengthen: loops::inside_and_outside,
    link: Some(Link { names: &["slither", "slitherlink"], body: Body::SmallNumbers }),
    recipe: Recipe::new(Method::SideCounts, 10, 3..=60),
    ..Genre::PLAIN
};

fn clue(_: &Grid, lattice: &Lattice, cell: Cell, count: Value, spec: &mut Spec) {
    spec.say(format_args!("The loop runs along {count} of the sides of {cell}"))
        .named("count")
        .that(count_in(lattice.sides(cell), [count.into()]));
}
