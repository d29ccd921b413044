//! What the genres that cut a grid into regions share.

use crate::Lattice;
use gridpuzzle_model::{Division, Graph, Lit};

/// The regions that the walls leave. No wall lies inside one.
pub(super) fn regions(lattice: &Lattice) -> Division {
    let open = lattice.side_pairs().map(|[a, b]| (lattice.node(a), lattice.node(b), !lattice.wall(a, b)));
    Division::new(Graph::new(lattice.cells().map(|_| Lit::TRUE), open)).exact_borders()
}
