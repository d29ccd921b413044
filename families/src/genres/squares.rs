//! Sudoku and the other Latin squares. They differ only in their houses and in the clues that setters usually add.

use crate::describe::{cliques, implied_sums, merged_sums, queens, searched};
use crate::genre::{Body, Genre, Houses, Labels, Link, Shape};
use crate::recipe::{Method, Recipe};
use crate::{ClueKind, Grid, Lattice};
use gridpuzzle_model::Spec;
use gridpuzzle_model::constraint::all_different;

pub(super) const LATIN_RULE: &str = "No digit repeats in a row or a column.";

pub(super) const SQUARE: Genre = Genre {
    rules: |_| LATIN_RULE.to_owned(),
    shape: Shape::Square(Houses::Lines),
    state,
    strengthen,
    labels: Labels::Interchangeable,
    ..Genre::PLAIN
};

/// A Sudoku's rule goes without saying.
const BOXED: Genre = Genre { rules: |_| String::new(), shape: Shape::Square(Houses::Boxes), ..SQUARE };

pub(super) static SUDOKU: Genre = Genre {
    name: "sudoku",
    title: "Sudoku",
    link: Some(Link { names: &["sudoku"], body: Body::Hexadecimal }),
    recipe: Recipe::symmetric(Method::Givens, 9, 4..=25),
    ..BOXED
};

pub(super) static KILLER: Genre = Genre {
    name: "killersudoku",
    aliases: &["killer"],
    title: "Killer Sudoku",
    recipe: Recipe::new(Method::SumCages, 9, 4..=25),
    ..BOXED
};

pub(super) static KENKEN: Genre =
    Genre { name: "kenken", title: "KenKen", recipe: Recipe::new(Method::ArithmeticCages, 6, 3..=16), ..SQUARE };

pub(super) static FUTOSHIKI: Genre =
    Genre { name: "futoshiki", title: "Futoshiki", recipe: Recipe::new(Method::Signs, 5, 3..=25), ..SQUARE };

pub(super) static LATIN: Genre = Genre {
    name: "latinsquare",
    aliases: &["latin"],
    title: "Latin square",
    recipe: Recipe::symmetric(Method::Givens, 7, 2..=25),
    ..SQUARE
};

pub(super) static TOWERS: Genre = Genre {
    name: "towers",
    aliases: &["skyscrapers"],
    title: "Towers",
    link: Some(Link { names: &["skyscrapers", "skyscraper", "building"], body: Body::Outside }),
    recipe: Recipe::new(Method::Views, 5, 3..=9),
    ..SQUARE
};

pub(super) static DIAGONAL: Genre = Genre {
    name: "diagonallatinsquare",
    aliases: &["diagonallatin"],
    title: "Diagonal Latin square",
    rules: |_| "No digit repeats in a row, a column or a long diagonal.".to_owned(),
    shape: Shape::Square(Houses::LongDiagonals),
    recipe: Recipe::new(Method::Givens, 7, 4..=25),
    ..SQUARE
};

pub(super) static PANDIAGONAL: Genre = Genre {
    name: "pandiagonallatinsquare",
    aliases: &["pandiagonal"],
    title: "Pandiagonal Latin square",
    rules: |_| "No digit repeats in a row, a column or a diagonal that wraps round.".to_owned(),
    shape: Shape::Square(Houses::BrokenDiagonals),
    recipe: Recipe::new(Method::Givens, 7, 5..=25),
    strengthen: |grid, lattice, spec| {
        strengthen(grid, lattice, spec);
        queens::imply(grid, lattice, spec);
    },
    ..SQUARE
};

pub(super) fn state(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    for house in grid.family_houses() {
        spec.say(format_args!("No digit repeats in {house}"))
            .named(house.kind.name())
            .about(&house)
            .that(all_different(lattice.numbers_at(&house.cells)));
    }
}

fn strengthen(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    if grid.clues().iter().any(|clue| clue.kind == ClueKind::Windoku) {
        spec.imply().each(grid.implied_windows().iter().map(|window| all_different(lattice.numbers_at(window))));
    }
    implied_sums::imply(grid, lattice, spec);
    merged_sums::imply(grid, lattice, spec);
    cliques::imply(grid, spec);
    searched::imply_uncircled(grid, lattice, spec);
}
