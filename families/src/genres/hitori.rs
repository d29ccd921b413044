//! Hitori: shade cells until no number repeats in a line.

use super::shading;
use crate::genre::{Body, Genre, Givens, Link};
use crate::recipe::{FromShading, Method, Recipe, Sample};
use crate::{Cell, Grid, GridBuilder, Lattice, Layer, Value};
use gridpuzzle_model::Spec;
use gridpuzzle_model::constraint::count;
use std::collections::BTreeMap;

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
    recipe: Recipe::new(Method::FromShading(FromShading { rules: shading_rules, percent: 100, print }), 8, 4..=25),
    ..Genre::PLAIN
};

fn state(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    for line in lattice.lines() {
        let mut places: BTreeMap<Value, Vec<Cell>> = BTreeMap::new();
        for &cell in &line.cells {
            if let Some(number) = grid.given(cell).filter(|&number| number != Givens::HIDDEN) {
                places.entry(number).or_default().push(cell);
            }
        }
        for (number, cells) in places.into_iter().filter(|(_, cells)| cells.len() > 1) {
            spec.say(format_args!("At most one {number} in {line} is unshaded"))
                .named(line.kind.name())
                .that(count(cells.into_iter().map(|cell| !lattice.shaded(cell)), ..=1));
        }
    }
    shading_rules(lattice, spec);
}

fn shading_rules(lattice: &Lattice, spec: &mut Spec) {
    shading::shaded_cells_do_not_touch(lattice, spec);
    shading::unshaded_cells_connect(lattice, spec);
}

/// A shaded cell copies the number of an unshaded one in its row or its column.
fn print(sample: &Sample, mut builder: GridBuilder) -> GridBuilder {
    for cell in sample.lattice.cells() {
        let mut source = cell;
        if sample.is_shaded(cell) {
            let in_line = sample.lattice.cells().filter(|other| other.row == cell.row || other.column == cell.column);
            let unshaded: Vec<Cell> = in_line.filter(|&other| !sample.is_shaded(other)).collect();
            source = unshaded[sample.roll(cell) as usize % unshaded.len()];
        }
        builder = builder.given(cell, sample.distinct_number(source));
    }
    builder
}
