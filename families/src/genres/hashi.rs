//! Hashi: bridges that join all the islands.

use crate::genre::{Body, Frame, Genre, Givens, Link};
use crate::{Cell, Grid, Lattice, Layer, Value};
use gridpuzzle_model::constraint::{clause, connected, sum};
use gridpuzzle_model::{Graph, Lit, Spec, Var};

pub(super) static GENRE: Genre = Genre {
    name: "hashi",
    aliases: &["hashiwokakero", "hashikake", "bridges"],
    title: "Hashi",
    rules: |_| {
        "Join the islands into one group by straight bridges that do not cross, with at most two between any pair. \
         A number counts the bridges at its island."
            .to_owned()
    },
    givens: Givens::Numbers { low: 0, high: 8, may_hide: true },
    frame: Frame::Circle,
    answer: &[Layer::Bridges],
    state,
    clue: Some(clue),
    link: Some(Link { names: &["hashi", "hashikake", "bridges"], body: Body::Hexadecimal }),
    ..Genre::PLAIN
};

fn bridge_from(lattice: &Lattice, cell: Cell, step: (i16, i16)) -> Option<Var> {
    lattice.bridge_over(cell, lattice.step(cell, step)?)
}

fn state(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let crossing = |cell| {
        let bridges = [bridge_from(lattice, cell, (0, 1))?, bridge_from(lattice, cell, (1, 0))?];
        Some(clause(bridges.map(|bridge| bridge.is(0))))
    };
    let water = lattice.cells().filter(|&cell| grid.given(cell).is_none());
    spec.say("Bridges do not cross").named("crossing").each(water.filter_map(crossing));

    let islands: Vec<Cell> = grid.printed_cells().map(|(cell, _)| cell).collect();
    let edge = |key: crate::Key| {
        let [a, b] = key.linked()?.map(|end| islands.partition_point(|&island| island < end));
        Some((a, b, lattice.variable(key).within(1..)))
    };
    let graph = Graph::new(vec![Lit::TRUE; islands.len()], lattice.keys().into_iter().filter_map(edge));
    spec.say("The bridges join all the islands").named("connected").that(connected(graph));
}

fn clue(_: &Grid, lattice: &Lattice, island: Cell, number: Value, spec: &mut Spec) {
    if number != Givens::HIDDEN {
        let bridges = lattice.neighbours(island).filter_map(|cell| lattice.bridge_over(island, cell));
        spec.say(format_args!("The number of bridges at {island} is {number}"))
            .named("count")
            .that(sum(bridges, i64::from(number)..=i64::from(number)));
    }
}
