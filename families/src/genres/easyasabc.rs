//! Easy as ABC: each letter once in a line, with gaps.

use crate::genre::{Body, Genre, Labels, Link, Look, Marks, Parameter};
use crate::recipe::{Finish, Printed, Sample, Sampled};
use crate::{Cell, Grid, Lattice, Spot, Value};
use gridpuzzle_model::constraint::{among, clause};
use gridpuzzle_model::{Number, Spec};

pub(super) static GENRE: Genre = Genre {
    name: "easyasabc",
    aliases: &["abcendview", "endview"],
    title: "Easy as ABC",
    rules: |grid| {
        let last = Look::Letters.number(grid.max_value().into());
        format!(
            "Put each letter from A to {last} once in every row and column. A letter outside is the first in its line."
        )
    },
    marks: Marks::Letters,
    parameter: Some(Parameter {
        name: "letters",
        usual: 3,
        most: 26,
        for_side: |side| (side as Value - 2).clamp(2, 5),
    }),
    numbers: Some(|grid| 0..=grid.parameter().unwrap_or(0)),
    look: Look::Letters,
    state,
    mark: Some(mark),
    link: Some(Link { names: &["easyasabc"], body: Body::ParameterAndLetters }),
    recipe: Sampled::new(print, Finish::ThinByProof).latin_square().recipe(6, 4..=12),
    labels: Labels::Interchangeable,
    ..Genre::PLAIN
};

const GAP: Number = 0;

fn state(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let letters = grid.max_value();
    for line in lattice.lines() {
        let cells = || lattice.numbers_at(&line.cells);
        let gaps = line.cells.len().saturating_sub(letters.into());
        spec.say(format_args!("Each letter occurs once in {line}"))
            .named(line.kind.name())
            .each((1..=letters.into()).map(|letter| among(cells(), [letter], 1..=1)))
            .that(among(cells(), [GAP], gaps..=gaps));
    }
}

fn mark(lattice: &Lattice, spot: Spot, numbers: &[Value], spec: &mut Spec) {
    let (Spot::Outside(side, line), &[letter]) = (spot, numbers) else { return };
    let line = lattice.line_from(side, line);
    let letter = Number::from(letter);
    let mut saying = spec
        .say(format_args!("The first letter of {line} from the {} is {}", side.name(), Look::Letters.number(letter)))
        .named("first");
    for (place, own) in lattice.numbers_at(&line.cells).enumerate() {
        let before = lattice.numbers_at(&line.cells[..place]);
        // Any other letter needs this one before it.
        saying.that(clause(before.map(|cell| cell.is(letter)).chain([own.is(GAP), own.is(letter)])));
    }
}

/// The lowest numbers of a Latin square are the letters.
fn print(sample: &Sample) -> Printed {
    let letters = sample.blank.max_value();
    let letter = |cell: Cell| Some(sample.distinct_number(cell)).filter(|&number| number <= letters);
    let mut builder = sample.givens(letter);
    for spot in sample.blank.spots() {
        let Spot::Outside(side, line) = spot else { continue };
        let first = sample.lattice.line_from(side, line).cells.into_iter().find_map(letter);
        builder = builder.mark(spot, first.as_slice());
    }
    Ok(builder)
}
