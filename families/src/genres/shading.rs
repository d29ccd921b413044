//! Rules that many shading genres share.

use crate::Lattice;
use gridpuzzle_model::Spec;
use gridpuzzle_model::constraint::{clause, connected};

pub(super) fn shaded_cells_do_not_touch(lattice: &Lattice, spec: &mut Spec) {
    spec.say("Shaded cells do not share a side")
        .named("touching")
        .each(lattice.side_pairs().map(|pair| clause(pair.map(|cell| !lattice.shaded(cell)))));
}

pub(super) fn no_shaded_block(lattice: &Lattice, spec: &mut Spec) {
    spec.say("No 2x2 block is all shaded")
        .named("block")
        .each(lattice.blocks().map(|block| clause(block.map(|cell| !lattice.shaded(cell)))));
}

pub(super) fn shaded_cells_connect(lattice: &Lattice, spec: &mut Spec) {
    spec.say("The shaded cells are connected")
        .named("connected")
        .that(connected(lattice.cell_graph(|cell| lattice.shaded(cell))));
}

pub(super) fn unshaded_cells_connect(lattice: &Lattice, spec: &mut Spec) {
    spec.say("The unshaded cells are connected")
        .named("connected")
        .that(connected(lattice.cell_graph(|cell| !lattice.shaded(cell))));
}
