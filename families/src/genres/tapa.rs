//! Tapa: a wall whose runs round each clue are given.

use super::{rings, shading};
use crate::genre::{Body, Genre, Givens, Link};
use crate::recipe::{Finish, Printed, Sample, Sampled};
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
    state: shading::one_wall,
    clue: Some(clue),
    link: Some(Link { names: &["tapa"], body: Body::NumberLists }),
    recipe: Sampled::new(print, Finish::Thin).shading(shading::one_wall, 55).recipe(10, 4..=25),
    ..Genre::PLAIN
};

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

fn print(sample: &Sample) -> Printed {
    let list = |cell: Cell| {
        let is_shaded =
            |bit: &usize| sample.lattice.step(cell, rings::STEPS[*bit]).is_some_and(|it| sample.is_shaded(it));
        let pattern: usize = (0..8).filter(is_shaded).map(|bit| 1 << bit).sum();
        (!sample.is_shaded(cell)).then_some(rings::RUNS[pattern])
    };
    Ok(sample.givens(list))
}
