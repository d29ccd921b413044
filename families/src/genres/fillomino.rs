//! Fillomino: regions whose cells hold their size.

use crate::genre::{Body, Genre, Link};
use crate::{Cell, Grid, Lattice, Value};
use gridpuzzle_model::constraint::{equal, iff};
use gridpuzzle_model::{Division, Graph, Lit, Role, Spec};
use petgraph::unionfind::UnionFind;
use std::ops::RangeInclusive;

pub(super) static GENRE: Genre = Genre {
    name: "fillomino",
    aliases: &["filling"],
    title: "Fillomino",
    rules: |_| {
        "Put a number in every cell. Equal numbers that share a side form a region, whose size is that number. A \
         region need not hold a given."
            .to_owned()
    },
    numbers: Some(numbers),
    state,
    link: Some(Link { names: &["fillomino"], body: Body::Hexadecimal }),
    ..Genre::PLAIN
};

/// A region with no given may fill a whole area of blank cells.
fn numbers(grid: &Grid) -> RangeInclusive<Value> {
    let mut areas = UnionFind::new(grid.rows() * grid.columns());
    for [a, b] in grid.pairs(grid.neighbour_steps()).filter(|pair| pair.iter().all(|&it| grid.given(it).is_none())) {
        areas.union(grid.index(a), grid.index(b));
    }
    let mut sizes = vec![0; areas.len()];
    areas.into_labeling().into_iter().for_each(|area| sizes[area] += 1);
    1..=sizes.into_iter().chain(grid.printed_cells().map(|(_, size)| size)).fold(1, Value::max)
}

fn state(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let mut edges = Vec::new();
    let mut definitions = Vec::new();
    for [a, b] in lattice.side_pairs() {
        let is_given = |cell: Cell, other: Cell| Some(lattice.number(cell).is(grid.given(other)?.into()));
        let joined = is_given(a, b).or(is_given(b, a)).unwrap_or_else(|| {
            let joined = spec.variable(0..=1, Role::Determined).into();
            definitions.push(iff(joined, equal(lattice.number(a), lattice.number(b))));
            joined
        });
        edges.push((lattice.node(a), lattice.node(b), joined));
    }
    let regions = Division::new(Graph::new(lattice.cells().map(|_| Lit::TRUE), edges)).exact_borders();
    let regions = lattice.cells().fold(regions, |it, cell| it.size(lattice.node(cell), lattice.number(cell)));
    spec.say("Equal numbers that share a side are in one region").named("region").each(definitions);
    spec.say("Each region has as many cells as its number says").named("size").that(regions);
}
