//! Coloured Sudoku: a Latin square whose cells also take colours.

use super::squares::{self, LATIN_RULE, SQUARE};
use crate::genre::Genre;
use crate::genre::Labels;
use crate::{Grid, Key, Lattice, Layer};
use gridpuzzle_model::constraint::{all_of, any_of, digits};
use gridpuzzle_model::{DigitRule, Spec};

const RULE: &str = "Side neighbours differ in colour, and the higher colour holds the larger number";

pub(super) static GENRE: Genre = Genre {
    name: "colouredsudoku",
    aliases: &["coloured", "coloredsudoku"],
    title: "Coloured Sudoku",
    rules: |grid| format!("{LATIN_RULE} {RULE}. Highest first: {}.", grid.colours().join(", ")),
    answer: &[Layer::Numbers, Layer::Colours],
    state,
    labels: Labels::Fixed,
    ..SQUARE
};

fn state(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    squares::state(grid, lattice, spec);
    // The highest colour is the first, so it has the lowest number.
    let outranks = |a, b| {
        let colours = [a, b].map(|cell| lattice.variable(Key::Colour(cell)));
        let numbers = [b, a].map(|cell| lattice.number(cell));
        all_of([digits(colours, DigitRule::Less), digits(numbers, DigitRule::Less)])
    };
    spec.say(RULE).named("colour").each(lattice.side_pairs().map(|[a, b]| any_of([outranks(a, b), outranks(b, a)])));
}
