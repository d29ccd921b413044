//! Akari: bulbs that light every cell, and not each other.

use crate::genre::{Body, Direction, Frame, Genre, Givens, Link, Look};
use crate::recipe::{Finish, Method, Printed, Recipe, Sample, Sampled};
use crate::{Cell, Grid, Lattice, Layer, Value};
use gridpuzzle_model::constraint::{clause, count, count_in};
use gridpuzzle_model::{Lit, Role, Spec};

pub(super) static GENRE: Genre = Genre {
    name: "akari",
    aliases: &["lightup"],
    title: "Akari",
    rules: |_| {
        "Place bulbs in white cells. A bulb lights its row and column as far as a wall. Every white cell is lit, \
         and no bulb lights another. A number counts the bulbs beside its wall."
            .to_owned()
    },
    givens: Givens::Numbers { low: 0, high: 4, may_hide: true },
    frame: Frame::Wall,
    givens_block: true,
    answer: &[Layer::Shading],
    look: Look::Bulbs,
    state,
    clue: Some(clue),
    literals: Some(|grid| runs(&grid.lattice()).map(|run| run.count().pow(2)).sum()),
    link: Some(Link { names: &["akari", "lightup"], body: Body::SmallNumbers }),
    recipe: Recipe::symmetric(Method::Sampled(Sampled::new(print, Finish::Thin)), 10, 4..=40),
    ..Genre::PLAIN
};

/// The stretches of a row or a column between walls.
fn runs(lattice: &Lattice) -> impl Iterator<Item = impl Iterator<Item = Cell> + Clone> {
    let starts = lattice.cells().flat_map(|cell| [(cell, (0, 1)), (cell, (1, 0))]);
    let starts = starts.filter(|&(cell, (down, right))| lattice.step(cell, (-down, -right)).is_none());
    starts.map(|(cell, step)| [cell].into_iter().chain(lattice.ray(cell, step)))
}

fn state(_: &Grid, lattice: &Lattice, spec: &mut Spec) {
    if spec.is_for_search() {
        return state_by_runs(lattice, spec);
    }
    let long_runs = runs(lattice).filter(|run| run.clone().nth(1).is_some());
    spec.say("No bulb lights another")
        .named("facing")
        .each(long_runs.map(|run| count(run.map(|cell| lattice.shaded(cell)), ..=1)));
    for cell in lattice.cells() {
        let in_sight = Direction::ALL.into_iter().flat_map(|direction| lattice.ray(cell, direction.step()));
        spec.say(format_args!("A bulb lights {cell}"))
            .named("lit")
            .that(clause([cell].into_iter().chain(in_sight).map(|other| lattice.shaded(other))));
    }
}

/// The same with far fewer literals: a run is lit by one bulb or is dark, and one of a cell's two runs is lit.
fn state_by_runs(lattice: &Lattice, spec: &mut Spec) {
    let mut first_run: Vec<Option<Lit>> = vec![None; lattice.len()];
    for run in runs(lattice) {
        let mut bulbs = run.clone().map(|cell| lattice.shaded(cell));
        let is_lit = if run.clone().nth(1).is_none() {
            bulbs.next().unwrap_or(Lit::FALSE)
        } else {
            let is_lit: Lit = spec.variable(0..=1, Role::Determined).into();
            spec.imply().count(bulbs.chain([!is_lit]), &[1]);
            is_lit
        };
        let crossing = run.filter_map(|cell| first_run[lattice.node(cell)].replace(is_lit));
        crossing.for_each(|other| spec.imply().clause([other, is_lit]));
    }
}

fn clue(_: &Grid, lattice: &Lattice, wall: Cell, number: Value, spec: &mut Spec) {
    if number != Givens::HIDDEN {
        spec.say(format_args!("The wall at {wall} has a bulb on {number} of its sides"))
            .named("count")
            .that(count_in(lattice.neighbours(wall).map(|cell| lattice.shaded(cell)), [number.into()]));
    }
}

/// A fifth of the cells are walls. Each cell that is still dark when its turn comes gets a bulb.
fn print(sample: &Sample) -> Printed {
    let lattice = sample.lattice;
    let is_wall = |cell: Cell| sample.symmetric_roll(cell) % 100 < 22;
    let mut has_bulb = vec![false; sample.rolls.len()];
    let mut is_lit = has_bulb.clone();
    let mut cells = sample.shuffled_cells();
    // Bulbs beside walls make more telling numbers.
    cells.sort_by_cached_key(|&cell| !lattice.neighbours(cell).any(is_wall));
    for cell in cells.into_iter().filter(|&cell| !is_wall(cell)) {
        if !is_lit[lattice.node(cell)] {
            has_bulb[lattice.node(cell)] = true;
            let beam = |direction: Direction| lattice.ray(cell, direction.step()).take_while(|&it| !is_wall(it));
            Direction::ALL.into_iter().flat_map(beam).for_each(|other| is_lit[lattice.node(other)] = true);
        }
    }
    let bulbs_beside = |cell| lattice.neighbours(cell).filter(|&other| has_bulb[lattice.node(other)]).count() as Value;
    Ok(sample.givens(|cell| is_wall(cell).then(|| bulbs_beside(cell))))
}
