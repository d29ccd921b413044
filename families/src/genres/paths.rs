//! Hidato and Numbrix: the cells are numbered along one path.

use crate::genre::{Genre, Labels, Shape};
use crate::recipe::{Method, Recipe};
use crate::{Grid, Lattice};
use gridpuzzle_model::constraint::digits;
use gridpuzzle_model::{DigitRule, Spec};

pub(super) static HIDATO: Genre = Genre {
    name: "hidato",
    title: "Hidato",
    rules: |grid| format!("Join 1 to {} by steps across, down or diagonal.", grid.max_value()),
    shape: Shape::Path { corners: true },
    recipe: Recipe::new(Method::Path, 9, 2..=40),
    state,
    labels: Labels::Reversible,
    ..Genre::PLAIN
};

pub(super) static NUMBRIX: Genre = Genre {
    name: "numbrix",
    title: "Numbrix",
    rules: |grid| format!("Join 1 to {} by steps across or down.", grid.max_value()),
    shape: Shape::Path { corners: false },
    recipe: Recipe::new(Method::Path, 9, 2..=40),
    state,
    labels: Labels::Reversible,
    ..Genre::PLAIN
};

fn state(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let steps = grid.pairs(grid.neighbour_steps()).map(|[a, b]| (lattice.node(a), lattice.node(b)));
    let numbers = lattice.cells().map(|cell| lattice.number(cell));
    spec.say("Each number occurs once, next to the one before it")
        .named("path")
        .that(digits(numbers, DigitRule::NumberedPath(steps.collect())));
}
