//! Cave: a cave in which each number sees that many cells.

use super::{shading, sight};
use crate::genre::{Body, Genre, Givens, Link};
use crate::recipe::{Finish, Sampled};
use crate::{Grid, Lattice, Layer};
use gridpuzzle_model::constraint::connected;
use gridpuzzle_model::{Graph, Lit, Spec};

pub(super) static GENRE: Genre = Genre {
    name: "cave",
    aliases: &["corral", "bag"],
    title: "Cave",
    rules: |_| {
        "Shade walls that each reach the edge of the grid, and leave one connected cave. A number lies in the \
         cave, and counts the cells of the cave that it sees along its row and column, itself included."
            .to_owned()
    },
    givens: Givens::Numbers { low: 1, high: 399, may_hide: true },
    answer: &[Layer::Shading],
    state,
    clue: Some(sight::clue),
    strengthen: |_, lattice, spec| shading::no_checkerboard(lattice, spec),
    literals: Some(sight::literals),
    link: Some(Link { names: &["cave", "bag", "corral", "correl"], body: Body::Hexadecimal }),
    recipe: Sampled::new(|sample| sight::print(sample, 100), Finish::ThinByProof).shading(state, 50).recipe(10, 4..=20),
    ..Genre::PLAIN
};

fn state(_: &Grid, lattice: &Lattice, spec: &mut Spec) {
    shading::unshaded_cells_connect(lattice, spec);

    let walls = lattice.cell_graph(|cell| lattice.shaded(cell));
    let outside = walls.nodes().len();
    let rim = lattice.cells().filter(|&cell| lattice.is_on_rim(cell));
    let nodes = walls.nodes().iter().copied().chain([Lit::TRUE]);
    let edges = walls.edges().iter().copied().chain(rim.map(|cell| (lattice.node(cell), outside, Lit::TRUE)));
    spec.say("Every shaded cell is joined to the edge of the grid")
        .named("connected")
        .that(connected(Graph::new(nodes, edges)));
}
