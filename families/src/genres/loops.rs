//! What the genres of one loop share.

use crate::{Grid, Lattice};
use gridpuzzle_model::constraint::cycle;
use gridpuzzle_model::{Lit, Role, Spec};

pub(crate) fn one_loop(_: &Grid, lattice: &Lattice, spec: &mut Spec) {
    spec.say("The line is one loop that never branches or touches itself")
        .named("loop")
        .that(cycle(lattice.line_graph()));
}

/// Each face lies inside the loop or outside it, and a segment is drawn exactly when it parts the two. This lets search
/// reason about areas that are far from any clue. It pays for loops along the edges, and slows those through cells by a third.
pub(super) fn inside_and_outside(_: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let (rows, columns) = lattice.face_shape();
    spec.reserve(rows * columns, lattice.len());
    let inside: Vec<Lit> = (0..rows * columns).map(|_| spec.variable(0..=1, Role::Determined).into()).collect();
    let mut implied = spec.imply();
    for segment in lattice.segments() {
        let faces = segment.faces.into_iter().flatten().map(|face| inside[face]);
        implied.count([segment.drawn].into_iter().chain(faces), &[0, 2]);
    }
}
