//! Slant: a diagonal in each cell, with no loop.

use crate::genre::{Body, Genre, Givens, Link, Look, Marks};
use crate::recipe::{Finish, Printed, Sample, Sampled};
use crate::{Cell, Grid, Lattice, Layer, Spot, Value};
use gridpuzzle_model::constraint::forest;
use gridpuzzle_model::{Graph, Lit, Spec};
use petgraph::unionfind::UnionFind;

pub(super) static GENRE: Genre = Genre {
    name: "slant",
    aliases: &["gokigen"],
    title: "Slant",
    rules: |_| {
        "Draw one diagonal in each cell, so that they form no loop. A number counts the diagonals that meet at its \
         point."
            .to_owned()
    },
    givens: Givens::None,
    marks: Marks::Points,
    answer: &[Layer::Shading],
    look: Look::Diagonals,
    state,
    mark: Some(mark),
    link: Some(Link { names: &["gokigen"], body: Body::Points }),
    recipe: Sampled::new(print, Finish::Thin).recipe(8, 3..=40),
    ..Genre::PLAIN
};

fn point_count(lattice: &Lattice) -> usize {
    (lattice.rows() + 1) * (lattice.columns() + 1)
}

/// The points that a cell's falling diagonal joins, and those that its rising one does.
fn ends(lattice: &Lattice, cell: Cell) -> [(usize, usize); 2] {
    let width = lattice.columns() + 1;
    let corner = usize::from(cell.row) * width + usize::from(cell.column);
    [(corner, corner + width + 1), (corner + 1, corner + width)]
}

fn state(_: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let diagonals = |cell: Cell| {
        let [falling, rising] = ends(lattice, cell);
        [(rising.0, rising.1, lattice.shaded(cell)), (falling.0, falling.1, !lattice.shaded(cell))]
    };
    let points = vec![Lit::TRUE; point_count(lattice)];
    spec.say("The diagonals form no loop")
        .named("loop")
        .that(forest(Graph::new(points, lattice.cells().flat_map(diagonals))));
}

/// For each cell round a point, whether its diagonal ends there.
fn meeting(lattice: &Lattice, point: Cell) -> impl Iterator<Item = Lit> {
    [(-1, -1), (-1, 0), (0, -1), (0, 0)].into_iter().filter_map(move |(down, right)| {
        let rising = lattice.shaded(lattice.step(point, (down, right))?);
        Some(if down == right { !rising } else { rising })
    })
}

fn mark(lattice: &Lattice, spot: Spot, numbers: &[Value], spec: &mut Spec) {
    let (Spot::Point(point), &[number]) = (spot, numbers) else { return };
    spec.say(format_args!("The number of diagonals that meet at {spot} is {number}"))
        .named("count")
        .count(meeting(lattice, point), &[number.into()]);
}

/// If one of a cell's diagonals would close a loop, that loop keeps the ends of the other apart.
fn random_answer(sample: &Sample) -> Vec<Value> {
    let mut answer = vec![0; sample.rolls.len()];
    let mut joined = UnionFind::new(point_count(sample.lattice));
    for cell in sample.shuffled_cells() {
        let ends = ends(sample.lattice, cell);
        let wished = sample.roll(cell, 0) % 2;
        let way = if joined.equiv(ends[wished].0, ends[wished].1) { 1 - wished } else { wished };
        joined.union(ends[way].0, ends[way].1);
        answer[sample.lattice.node(cell)] = way as Value;
    }
    answer
}

fn print(sample: &Sample) -> Printed {
    let sample = Sample { answer: &random_answer(sample), ..*sample };
    let mut builder = sample.builder();
    for spot in sample.blank.spots() {
        let Spot::Point(point) = spot else { continue };
        let number = meeting(sample.lattice, point).filter(|&ends_here| sample.holds(ends_here)).count();
        builder = builder.mark(spot, &[number as Value]);
    }
    Ok(builder)
}
