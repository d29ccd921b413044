//! Nonogram: shade the runs that are listed beside each line.

use crate::genre::{Body, Genre, Givens, Link, Marks};
use crate::recipe::{Finish, Printed, Sample, Sampled};
use crate::{Cell, Lattice, Layer, Spot, Value};
use gridpuzzle_model::constraint::accepted;
use gridpuzzle_model::{Automaton, Spec};

pub(super) static GENRE: Genre = Genre {
    name: "nonogram",
    aliases: &["griddler", "picross", "hanjie", "pattern"],
    title: "Nonogram",
    rules: |_| {
        "Shade cells so that the runs of shaded cells in each row and column have the lengths that are listed \
         beside it, in that order."
            .to_owned()
    },
    givens: Givens::None,
    marks: Marks::Lists,
    answer: &[Layer::Shading],
    mark: Some(mark),
    link: Some(Link { names: &["nonogram"], body: Body::Lists }),
    recipe: Sampled::new(print, Finish::AsPrinted).recipe(15, 3..=40),
    ..Genre::PLAIN
};

fn mark(lattice: &Lattice, spot: Spot, runs: &[Value], spec: &mut Spec) {
    let Spot::Outside(side, line) = spot else { return };
    let line = lattice.line_from(side, line);
    spec.say(format_args!("The shaded runs of {line} are {runs:?}"))
        .named(line.kind.name())
        .that(accepted(lattice.numbers_at(&line.cells), automaton(runs, line.cells.len())));
}

/// A state for each shaded cell, and one for each gap.
fn automaton(runs: &[Value], line_len: usize) -> Automaton {
    if runs.iter().map(|&run| usize::from(run)).sum::<usize>() > line_len {
        return Automaton::new([], []);
    }
    let mut state = 0;
    let mut transitions = Vec::with_capacity(line_len + 2 * runs.len() + 1);
    transitions.push((state, 0..=0, state));
    for &run in runs {
        transitions.extend((state..state + u32::from(run)).map(|from| (from, 1..=1, from + 1)));
        state += u32::from(run) + 1;
        transitions.extend([(state - 1, 0..=0, state), (state, 0..=0, state)]);
    }
    Automaton::new(transitions, [state.saturating_sub(1), state])
}

/// Blurred noise, which gives blobs as a picture has.
fn print(sample: &Sample) -> Printed {
    let lattice = sample.lattice;
    let noise: Vec<i32> = lattice.cells().map(|cell| (sample.roll(cell, 0) % 100) as i32 - 47).collect();
    // Once leaves specks, which are what makes a Nonogram ambiguous.
    let blurred = blur(&blur(&noise, lattice.columns()), lattice.columns());
    let is_shaded = |&cell: &Cell| blurred[lattice.node(cell)] > 0;
    let mut builder = sample.builder();
    for spot in sample.blank.spots() {
        let Spot::Outside(side, line) = spot else { continue };
        let cells = lattice.line_from(side, line).cells;
        let runs = cells.split(|cell| !is_shaded(cell)).map(|run| run.len() as Value).filter(|&len| len > 0);
        builder = builder.mark(spot, &runs.collect::<Vec<_>>());
    }
    Ok(builder)
}

/// Adds to each number those beside it.
fn blur(numbers: &[i32], width: usize) -> Vec<i32> {
    let mut blurred = numbers.to_vec();
    for at in 0..numbers.len() {
        let before = [(at % width > 0).then(|| at - 1), at.checked_sub(width)];
        for other in before.into_iter().flatten() {
            blurred[at] += numbers[other];
            blurred[other] += numbers[at];
        }
    }
    blurred
}
