//! Nurikabe: shade a connected sea that leaves each number an island of its size.

use super::shading;
use crate::genre::{Body, Genre, Givens, Link};
use crate::recipe::{FromShading, Method, Recipe, Sample};
use crate::{Grid, GridBuilder, Lattice, Layer, Value};
use gridpuzzle_model::{Division, Number, Spec};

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
    recipe: Recipe::new(Method::FromShading(FromShading { rules: sea, percent: 45, print }), 10, 4..=25),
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

    sea(lattice, spec);
}

fn sea(lattice: &Lattice, spec: &mut Spec) {
    shading::no_shaded_block(lattice, spec);
    shading::shaded_cells_connect(lattice, spec);
}

fn print(sample: &Sample, mut builder: GridBuilder) -> GridBuilder {
    for island in sample.unshaded_regions() {
        let numbered = island.iter().copied().max_by_key(|&cell| sample.roll(cell)).unwrap_or(island[0]);
        builder = builder.given(numbered, island.len() as Value);
    }
    builder
}
