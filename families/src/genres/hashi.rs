//! Hashi: bridges that join all the islands.

use crate::genre::{Body, Frame, Genre, Givens, Link};
use crate::recipe::{Finish, Printed, Sample, Sampled};
use crate::{Cell, Grid, Key, Lattice, Layer, Value};
use gridpuzzle_model::constraint::{clause, connected, sum};
use gridpuzzle_model::{Graph, Lit, Spec, Var};
use petgraph::unionfind::UnionFind;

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
    strengthen,
    link: Some(Link { names: &["hashi", "hashikake", "bridges"], body: Body::Hexadecimal }),
    recipe: Sampled::new(print, Finish::AsPrinted).recipe(10, 5..=40),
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
    let edge = |key: Key| {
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

/// Two islands that used up each other's numbers would be cut off from the rest.
fn strengthen(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    if grid.printed_cells().nth(2).is_none() {
        return;
    }
    let mut implied = spec.imply();
    for key in lattice.keys() {
        if let Some([Some(a @ 1..=2), Some(b)]) = key.linked().map(|ends| ends.map(|end| grid.given(end)))
            && a == b
        {
            implied.clause([!lattice.variable(key).is(a.into())]);
        }
    }
}

/// Scatters islands, then builds each bridge that crosses no other and joins two groups, and some that close a ring.
fn print(sample: &Sample) -> Printed {
    let cells = sample.lattice;
    let mut is_island = vec![false; sample.rolls.len()];
    for cell in sample.shuffled_cells().into_iter().filter(|&cell| sample.roll(cell, 0) % 100 < 60) {
        is_island[cells.node(cell)] = cells.neighbours(cell).all(|other| !is_island[cells.node(other)]);
    }
    let islands: Vec<Cell> = cells.cells().filter(|&cell| is_island[cells.node(cell)]).collect();
    let keys = Lattice::bridged(cells.rows(), cells.columns(), islands.iter().copied()).keys();
    let roll = |[from, to]: [Cell; 2]| sample.roll(from, 1 + usize::from(from.row == to.row));
    let mut bridges: Vec<[Cell; 2]> = keys.into_iter().filter_map(Key::linked).collect();
    bridges.sort_by_cached_key(|&bridge| roll(bridge));

    let mut groups = UnionFind::new(sample.rolls.len());
    let mut is_crossed = vec![false; sample.rolls.len()];
    let mut numbers = vec![0; sample.rolls.len()];
    for bridge in bridges {
        let [from, to] = bridge.map(|island| cells.node(island));
        let water = (from..to).step_by(if to - from < cells.columns() { 1 } else { cells.columns() }).skip(1);
        if !water.clone().any(|node| is_crossed[node]) && (groups.union(from, to) || roll(bridge) % 3 == 0) {
            water.for_each(|node| is_crossed[node] = true);
            [from, to].into_iter().for_each(|island| numbers[island] += 1 + (roll(bridge) % 2) as Value);
        }
    }
    let mut sizes = vec![0; sample.rolls.len()];
    islands.iter().for_each(|&island| sizes[groups.find(cells.node(island))] += 1);
    let largest = (0..sizes.len()).max_by_key(|&group| sizes[group]);
    let (joined, stranded): (Vec<Cell>, Vec<Cell>) =
        islands.iter().partition(|&&it| Some(groups.find(cells.node(it))) == largest);
    if joined.len() < 3 || 4 * stranded.len() > joined.len() {
        return Err(cells.cells().filter(|cell| joined.len() < 3 || stranded.contains(cell)).collect());
    }
    Ok(joined.into_iter().fold(sample.builder(), |builder, island| builder.given(island, numbers[cells.node(island)])))
}
