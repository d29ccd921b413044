//! Nurikabe: shade a connected sea that leaves each number an island of its size.

use super::shading;
use crate::genre::{Body, Genre, Givens, Link};
use crate::recipe::{Finish, Printed, Sample, Sampled, groups};
use crate::{Cell, Grid, Lattice, Layer, Value};
use gridpuzzle_model::{Division, Number, Spec};
use std::ops::RangeInclusive;

const LARGEST_ISLAND: usize = 7;

pub(super) static GENRE: Genre = Genre {
    name: "nurikabe",
    title: "Nurikabe",
    rules: |_| {
        "Shade cells so that each island of unshaded cells holds one number, which is its size. The shaded cells are \
         connected, and cover no 2x2 block."
            .to_owned()
    },
    givens: Givens::Numbers { low: 1, high: 40_000, may_hide: true },
    answer: &[Layer::Shading],
    state,
    link: Some(Link { names: &["nurikabe"], body: Body::Hexadecimal }),
    recipe: Sampled::new(print, Finish::AsPrinted).shading(shading::one_wall, 45).recipe(10, 4..=25),
    ..Genre::PLAIN
};

fn state(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let numbered = || grid.printed_cells().map(|(cell, _)| cell);
    spec.say("A numbered cell is unshaded").named("number").each(numbered().map(|cell| (!lattice.shaded(cell)).into()));

    let land = lattice.cell_graph(|cell| !lattice.shaded(cell));
    let mut islands = Division::new(land).one_each(numbered().map(|cell| lattice.node(cell)));
    for (cell, size) in grid.printed_cells().filter(|&(_, size)| size != Givens::HIDDEN) {
        islands = islands.size(lattice.node(cell), Number::from(size));
    }
    spec.say("Each island holds one number, which is its size").named("island").that(islands);

    shading::one_wall(grid, lattice, spec);
}

/// Large islands are seldom unique, and many of one cell are dull.
fn print(sample: &Sample) -> Printed {
    let mut islands = groups(sample.lattice, |a, b| !sample.is_shaded(a) && !sample.is_shaded(b));
    islands.retain(|island| !sample.is_shaded(island[0]));
    let of_sizes = |sizes: RangeInclusive<usize>| islands.iter().filter(move |island| sizes.contains(&island.len()));
    let mut faults: Vec<Cell> = of_sizes(LARGEST_ISLAND + 1..=usize::MAX).flatten().copied().collect();
    faults.extend(of_sizes(1..=1).flatten().skip(1 + sample.rolls.len() / 30));
    if !faults.is_empty() {
        return Err(faults);
    }
    let mut builder = sample.builder();
    for island in &islands {
        let numbered = island.iter().copied().max_by_key(|&cell| sample.roll(cell, 0)).unwrap_or(island[0]);
        builder = builder.given(numbered, island.len() as Value);
    }
    Ok(builder)
}
