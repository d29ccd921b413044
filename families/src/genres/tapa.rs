//! Tapa: a wall whose runs round each clue are given.

use super::{rings, shading};
use crate::genre::{Body, Genre, Givens, Link};
use crate::{Cell, Grid, Lattice, Layer, Value};
use gridpuzzle_model::constraint::table;
use gridpuzzle_model::{Number, Spec};

pub(super) static GENRE: Genre = Genre {
    name: "tapa",
    title: "Tapa",
    rules: |_| {
        "Shade a connected wall that covers no clue and no 2x2 block. A clue lists, in any order, the lengths of \
         the runs of shaded cells among the eight round it."
            .to_owned()
    },
    givens: Givens::Lists,
    answer: &[Layer::Shading],
    state: |_, lattice, spec| wall(lattice, spec),
    clue: Some(clue),
    link: Some(Link { names: &["tapa"], body: Body::NumberLists }),
    ..Genre::PLAIN
};

fn wall(lattice: &Lattice, spec: &mut Spec) {
    shading::no_shaded_block(lattice, spec);
    shading::shaded_cells_connect(lattice, spec);
}

fn clue(grid: &Grid, lattice: &Lattice, cell: Cell, list: Value, spec: &mut Spec) {
    spec.say(format_args!("The clue at {cell} is unshaded")).named("number").that(!lattice.shaded(cell));

    let ring: Vec<(usize, Cell)> =
        (0..8).filter_map(|bit| Some((bit, lattice.step(cell, rings::STEPS[bit])?))).collect();
    let inside: usize = ring.iter().map(|(bit, _)| 1 << bit).sum();
    let lists = rings::matching(list);
    let patterns = (0..256).filter(|&pattern| pattern & !inside == 0 && lists.contains(&rings::RUNS[pattern]));
    let rows = patterns.map(|pattern| ring.iter().map(|(bit, _)| (pattern >> bit & 1) as Number).collect());
    spec.say(format_args!("The shaded runs round {cell} are {}", grid.given_name(list)))
        .named("runs")
        .that(table(ring.iter().map(|&(_, other)| lattice.number(other)), rows));
}
