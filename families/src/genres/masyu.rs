//! Masyu: one loop through the centres of cells, which passes every circle.

use super::loops;
use crate::genre::{Body, Genre, Givens, Link};
use crate::recipe::{Method, Recipe};
use crate::{Cell, Grid, Lattice, Layer, Value};
use gridpuzzle_model::Spec;
use gridpuzzle_model::constraint::{clause, count};
use std::borrow::Cow::{self, Borrowed};

static CIRCLES: [Cow<str>; 2] = [Borrowed("white"), Borrowed("black")];
const WHITE: Value = 1;

pub(super) static GENRE: Genre = Genre {
    name: "masyu",
    aliases: &["mashu", "pearl"],
    title: "Masyu",
    rules: |_| {
        "Draw one loop through every circle. It goes straight through a white circle and turns just before or after. \
         It turns on a black circle and goes straight through the cells before and after."
            .to_owned()
    },
    givens: Givens::Symbols(Borrowed(&CIRCLES)),
    answer: &[Layer::Links],
    state: loops::one_loop,
    clue: Some(clue),
    link: Some(Link { names: &["mashu", "masyu", "pearl"], body: Body::Circles }),
    recipe: Recipe::new(Method::LoneClues, 10, 4..=30),
    ..Genre::PLAIN
};

fn clue(_: &Grid, lattice: &Lattice, cell: Cell, circle: Value, spec: &mut Spec) {
    // The first two links in each direction.
    let [up, down, left, right] = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|step| lattice.links_from::<2>(cell, step));
    if circle == WHITE {
        spec.say(format_args!("The loop goes straight through the white circle at {cell}"))
            .named("white-circle")
            .each([[up, left], [left, down], [down, right], [right, up]].map(|[a, b]| count([a[0], b[0]], 1..=1)));
        spec.say(format_args!("The loop turns just before or after the white circle at {cell}"))
            .named("white-circle")
            .each([[up, down], [left, right]].map(|[a, b]| clause([!a[0], !a[1], !b[1]])));
    } else {
        spec.say(format_args!("The loop turns on the black circle at {cell}"))
            .named("black-circle")
            .each([[up, down], [left, right]].map(|[a, b]| count([a[0], b[0]], 1..=1)));
        spec.say(format_args!("The loop goes straight for two cells each way from the black circle at {cell}"))
            .named("black-circle")
            .each([up, down, left, right].map(|[first, second]| clause([!first, second])));
    }
}
