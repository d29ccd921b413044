//! Simple Loop: one loop through every free cell.

use super::loops;
use crate::genre::{Body, Genre, Givens, Link};
use crate::recipe::{Finish, Printed, Sample, Sampled};
use crate::{Grid, Lattice, Layer};
use gridpuzzle_model::Spec;
use gridpuzzle_model::constraint::count_in;
use std::borrow::Cow::{self, Borrowed};

static BLOCK: [Cow<str>; 1] = [Borrowed("block")];

pub(super) static GENRE: Genre = Genre {
    name: "simpleloop",
    title: "Simple Loop",
    rules: |_| "Draw one loop through every cell that is not black.".to_owned(),
    givens: Givens::Symbols(Borrowed(&BLOCK)),
    givens_block: true,
    answer: &[Layer::Links],
    state,
    link: Some(Link { names: &["simpleloop"], body: Body::Blocks }),
    recipe: Sampled::new(print, Finish::AsPrinted).one_loop(90).recipe(10, 4..=20),
    ..Genre::PLAIN
};

fn state(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    for cell in lattice.cells() {
        spec.say(format_args!("The loop passes through {cell}"))
            .named("visited")
            .that(count_in(lattice.links_at(cell), [2]));
    }
    loops::one_loop(grid, lattice, spec);
}

fn print(sample: &Sample) -> Printed {
    Ok(sample.givens(|cell| (!sample.is_on_loop(cell)).then_some(1)))
}
