//! Slant: a diagonal in each cell, with no loop.

use crate::genre::{Body, Genre, Givens, Link, Look, Marks};
use crate::recipe::{Finish, Printed, Sample, Sampled};
use crate::{Cell, Grid, Lattice, Layer, Spot, Value};
use gridpuzzle_model::constraint::forest;
use gridpuzzle_model::{Graph, Lit, Spec};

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
    recipe: Sampled::new(print, Finish::Thin).shading(state, 50).recipe(8, 3..=40),
    ..Genre::PLAIN
};

fn state(_: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let width = lattice.columns() + 1;
    let diagonals = |cell: Cell| {
        let corner = usize::from(cell.row) * width + usize::from(cell.column);
        let rising = lattice.shaded(cell);
        [(corner + 1, corner + width, rising), (corner, corner + width + 1, !rising)]
    };
    let points = vec![Lit::TRUE; (lattice.rows() + 1) * width];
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

fn print(sample: &Sample) -> Printed {
    let mut builder = sample.builder();
    for spot in sample.blank.spots() {
        let Spot::Point(point) = spot else { continue };
        let number = meeting(sample.lattice, point).filter(|&ends_here| sample.holds(ends_here)).count();
        builder = builder.mark(spot, &[number as Value]);
    }
    Ok(builder)
}
