//! Hitori: shade cells until no number repeats in a line.

use super::shading;
use crate::genre::{Body, Direction, Genre, Givens, Labels, Link};
use crate::recipe::{Finish, Printed, Sample, Sampled};
use crate::{Cell, Grid, Lattice, Layer, Value};
use gridpuzzle_model::Spec;

pub(super) static GENRE: Genre = Genre {
    name: "hitori",
    title: "Hitori",
    rules: |_| {
        "Shade cells so that no unshaded number repeats in a row or a column. Shaded cells do not share a side, and \
         the unshaded cells are connected."
            .to_owned()
    },
    givens: Givens::Numbers { low: 0, high: 999, may_hide: true },
    answer: &[Layer::Shading],
    state,
    link: Some(Link { names: &["hitori"], body: Body::Base36 }),
    recipe: Sampled::new(print, Finish::AsPrinted).latin_square().recipe(8, 4..=25),
    labels: Labels::Interchangeable,
    ..Genre::PLAIN
};

fn state(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let mut numbers: Vec<(Value, Cell)> = Vec::new();
    for line in lattice.lines() {
        numbers.clear();
        numbers.extend(line.cells.iter().filter_map(|&cell| Some((grid.given(cell)?, cell))));
        numbers.sort_unstable();
        for alike in numbers.chunk_by(|a, b| a.0 == b.0).filter(|it| it.len() > 1 && it[0].0 != Givens::HIDDEN) {
            spec.say(format_args!("At most one {} in {line} is unshaded", alike[0].0))
                .named(line.kind.name())
                .count(alike.iter().map(|&(_, cell)| !lattice.shaded(cell)), &[0, 1]);
        }
    }
    shading::apart_and_connected(grid, lattice, spec);
}

/// A shaded cell copies the number of an unshaded one in its row or its column.
fn print(sample: &Sample) -> Printed {
    let sample = Sample { answer: &shading::scatter(sample, 100), ..*sample };
    let number = |cell: Cell| {
        if !sample.is_shaded(cell) {
            return Some(sample.distinct_number(cell));
        }
        let in_line = Direction::ALL.into_iter().flat_map(|direction| sample.lattice.ray(cell, direction.step()));
        let unshaded: Vec<Cell> = in_line.filter(|&other| !sample.is_shaded(other)).collect();
        sample.pick(cell, 0, &unshaded).map(|source| sample.distinct_number(source))
    };
    Ok(sample.givens(number))
}
