//! Fillomino: regions whose cells hold their size.

use crate::genre::{Body, Genre, Link};
use crate::recipe::{Finish, Printed, Sample, Sampled};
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
    literals: Some(|grid| 10 * grid.cells().count() * usize::from(grid.max_value()).div_ceil(63)),
    link: Some(Link { names: &["fillomino"], body: Body::Hexadecimal }),
    recipe: Sampled::new(print, Finish::Thin).recipe(10, 3..=20),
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

/// Joins cells into small regions at random, and then neighbours of one size, until none are left.
fn print(sample: &Sample) -> Printed {
    let lattice = sample.lattice;
    let mut regions = UnionFind::new(sample.rolls.len());
    let mut sizes: Vec<Value> = vec![1; sample.rolls.len()];
    let mut join_if = |[a, b]: [Cell; 2], suits: &dyn Fn(Value, Value) -> bool| {
        let [a, b] = [a, b].map(|cell| regions.find_mut(lattice.node(cell)));
        let joins = a != b && suits(sizes[a], sizes[b]) && regions.union(a, b);
        if joins {
            sizes[regions.find(a)] = sizes[a] + sizes[b];
        }
        joins
    };
    for cell in sample.shuffled_cells() {
        let other = sample.pick(cell, 0, &lattice.neighbours(cell).collect::<Vec<_>>()).unwrap_or(cell);
        let most = sample.pick(cell, 1, &[1, 2, 3, 3, 4, 5, 6, 7]).unwrap_or(1);
        join_if([cell, other], &|a, b| a + b <= most);
    }
    while lattice.side_pairs().filter(|&pair| join_if(pair, &|a, b| a == b)).count() > 0 {}
    let numbers: Vec<Value> = (0..sizes.len()).map(|node| sizes[regions.find(node)]).collect();
    let too_large: Vec<Cell> = lattice.cells().filter(|&cell| numbers[lattice.node(cell)] > 7).collect();
    if too_large.is_empty() { Ok(sample.builder().givens(&numbers)) } else { Err(too_large) }
}
