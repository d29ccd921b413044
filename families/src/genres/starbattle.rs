//! Star Battle: stars that do not touch, equally many in each line and room.

use super::shading;
use crate::genre::{Body, Genre, Givens, Link, Look, Parameter};
use crate::recipe::{Finish, Printed, Sample, Sampled};
use crate::{Grid, Lattice, Layer};
use gridpuzzle_model::Spec;
use gridpuzzle_model::constraint::count_in;

pub(super) static GENRE: Genre = Genre {
    name: "starbattle",
    title: "Star Battle",
    rules: |grid| format!("Place {} in each row, column and room. Stars do not touch, even at a corner.", stars(grid)),
    givens: Givens::None,
    rooms: true,
    parameter: Some(Parameter { name: "stars", usual: 2, most: 50, for_side: |side| if side < 9 { 1 } else { 2 } }),
    answer: &[Layer::Shading],
    look: Look::Stars,
    state,
    link: Some(Link { names: &["starbattle"], body: Body::ParameterAndRooms }),
    recipe: Sampled::new(print, Finish::MoveWalls).shading(lines, 50).recipe(10, 5..=14),
    ..Genre::PLAIN
};

fn stars(grid: &Grid) -> String {
    grid.parameter().filter(|&count| count > 1).map_or("1 star".to_owned(), |count| format!("{count} stars"))
}

fn state(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let stars = stars(grid);
    for room in grid.rooms() {
        spec.say(format_args!("The room of {} has {stars}", room[0]))
            .named("room")
            .that(count_in(shading::shaded(lattice, room), grid.parameter().map(usize::from)));
    }
    lines(grid, lattice, spec);
}

fn lines(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let stars = stars(grid);
    for line in lattice.lines() {
        spec.say(format_args!("There must be {stars} in {line}"))
            .named(line.kind.name())
            .that(count_in(shading::shaded(lattice, &line.cells), grid.parameter().map(usize::from)));
    }
    shading::apart("Stars do not touch, even at a corner", lattice, spec);
}

fn print(sample: &Sample) -> Printed {
    sample.rooms_round_shading(sample.blank.parameter() == Some(2))
}
