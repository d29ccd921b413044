//! Rules that many shading genres share.

use crate::recipe::Sample;
use crate::{Cell, Grid, Lattice, Value};
use gridpuzzle_model::constraint::{connected, forest};
use gridpuzzle_model::{Graph, Lit, Spec};
use petgraph::unionfind::UnionFind;
use smallvec::SmallVec;

/// The purpose of the roll that says whether a cell is to be shaded.
const WISH: usize = 200;

pub(super) fn shaded_cells_do_not_touch(lattice: &Lattice, spec: &mut Spec) {
    let mut saying = spec.say("Shaded cells do not share a side").named("touching");
    lattice.side_pairs().for_each(|[a, b]| saying.clause([!lattice.shaded(a), !lattice.shaded(b)]));
}

fn no_shaded_block(lattice: &Lattice, spec: &mut Spec) {
    let mut saying = spec.say("No 2x2 block is all shaded").named("block");
    lattice.blocks().for_each(|block| saying.clause(block.map(|cell| !lattice.shaded(cell))));
}

fn shaded_cells_connect(lattice: &Lattice, spec: &mut Spec) {
    spec.say("The shaded cells are connected")
        .named("connected")
        .that(connected(lattice.cell_graph(|cell| lattice.shaded(cell))));
}

pub(super) fn unshaded_cells_connect(lattice: &Lattice, spec: &mut Spec) {
    spec.say("The unshaded cells are connected")
        .named("connected")
        .that(connected(lattice.cell_graph(|cell| !lattice.shaded(cell))));
}

/// Of two colours that are each connected, neither can cross the other. This helps search wherever that holds.
pub(super) fn no_checkerboard(lattice: &Lattice, spec: &mut Spec) {
    let mut implied = spec.imply();
    for block in lattice.blocks() {
        let [a, b, c, d] = block.map(|cell| lattice.shaded(cell));
        implied.count([a, !b, !c, d], &[1, 2, 3]);
    }
}

/// Whether each of some cells is shaded.
pub(super) fn shaded<'a>(lattice: &'a Lattice, cells: &'a [Cell]) -> impl Iterator<Item = Lit> + 'a {
    cells.iter().map(|&cell| lattice.shaded(cell))
}

/// No two shaded cells touch, even at a corner.
pub(super) fn apart(sentence: &str, lattice: &Lattice, spec: &mut Spec) {
    let is_for_search = spec.is_for_search();
    let mut saying = spec.say(sentence).named("touching");
    // Search runs a pair quicker than a count.
    if is_for_search {
        for cell in lattice.cells() {
            for other in [(0, 1), (1, -1), (1, 0), (1, 1)].into_iter().filter_map(|step| lattice.step(cell, step)) {
                saying.clause([!lattice.shaded(cell), !lattice.shaded(other)]);
            }
        }
        return;
    }
    // A grid of one row or one column has blocks that are cut short.
    for row in 0..lattice.rows().saturating_sub(1).max(1) {
        for column in 0..lattice.columns().saturating_sub(1).max(1) {
            let block = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|step| lattice.step(Cell::new(row, column), step));
            saying.count(block.into_iter().flatten().map(|cell| lattice.shaded(cell)), &[0, 1]);
        }
    }
}

/// Shaded cells do not share a side, and the others are connected.
pub(super) fn apart_and_connected(_: &Grid, lattice: &Lattice, spec: &mut Spec) {
    shaded_cells_do_not_touch(lattice, spec);
    if spec.is_for_search() && lattice.rows().min(lattice.columns()) > 1 {
        spec.imply().that(forest(diagonal_chains(lattice)));
    } else {
        unshaded_cells_connect(lattice, spec);
    }
}

/// Shaded cells that share no side cut the others in two exactly when they form a ring at their corners, perhaps by way
/// of the outside. That is far cheaper to watch than the unshaded cells are.
fn diagonal_chains(lattice: &Lattice) -> Graph {
    let outside = lattice.rows() * lattice.columns();
    let mut edges = Vec::with_capacity(2 * outside + 4);
    for cell in lattice.cells() {
        let below = [(1, -1), (1, 1)].into_iter().filter_map(|step| lattice.step(cell, step));
        below.for_each(|other| edges.push((lattice.node(cell), lattice.node(other), Lit::TRUE)));
        if lattice.is_on_rim(cell) {
            edges.push((lattice.node(cell), outside, Lit::TRUE));
        }
    }
    Graph::new(lattice.cells().map(|cell| lattice.shaded(cell)).chain([Lit::TRUE]), edges)
}

/// A random answer to [`apart_and_connected`]. So many of a hundred cells are shaded if they can be.
pub(super) fn scatter(sample: &Sample, percent: usize) -> Vec<Value> {
    let lattice = sample.lattice;
    let outside = sample.rolls.len();
    let mut answer = vec![0; outside];
    let mut chains = UnionFind::new(outside + 1);
    for cell in sample.shuffled_cells().into_iter().filter(|&cell| sample.roll(cell, WISH) % 100 < percent) {
        if lattice.neighbours(cell).any(|other| answer[lattice.node(other)] == 1) {
            continue;
        }
        let corners = [(-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter().filter_map(|step| lattice.step(cell, step));
        let touched = corners.map(|other| lattice.node(other)).filter(|&node| answer[node] == 1);
        let rim = lattice.is_on_rim(cell).then_some(outside);
        let met: SmallVec<[usize; 4]> = touched.chain(rim).map(|node| chains.find(node)).collect();
        if (0..met.len()).all(|at| !met[..at].contains(&met[at])) {
            answer[lattice.node(cell)] = 1;
            met.into_iter().for_each(|chain| _ = chains.union(chain, lattice.node(cell)));
        }
    }
    answer
}

/// The shaded cells are connected, and cover no 2x2 block.
pub(super) fn one_wall(_: &Grid, lattice: &Lattice, spec: &mut Spec) {
    no_shaded_block(lattice, spec);
    shaded_cells_connect(lattice, spec);
}
