//! Sudoku and the other Latin squares. They differ only in their houses and in the clues that setters usually add.

use crate::describe::{implied_sums, queens};
use crate::genre::{Body, Genre, Houses, Link, Shape};
use crate::{ClueKind, Grid, Lattice};
use gridpuzzle_model::Spec;
use gridpuzzle_model::constraint::all_different;

pub(super) const LATIN_RULE: &str = "No digit repeats in a row or a column.";

pub(super) const SQUARE: Genre =
    Genre { rules: |_| LATIN_RULE.to_owned(), shape: Shape::Square(Houses::Lines), state, strengthen, ..Genre::PLAIN };

/// A Sudoku's rule goes without saying.
const BOXED: Genre = Genre { rules: |_| String::new(), shape: Shape::Square(Houses::Boxes), ..SQUARE };

pub(super) static SUDOKU: Genre = Genre {
    name: "sudoku",
    title: "Sudoku",
    link: Some(Link { names: &["sudoku"], body: Body::Hexadecimal }),
    ..BOXED
};

pub(super) static KILLER: Genre = Genre { name: "killersudoku", aliases: &["killer"], title: "Killer Sudoku", ..BOXED };

pub(super) static KENKEN: Genre = Genre { name: "kenken", title: "KenKen", ..SQUARE };

pub(super) static FUTOSHIKI: Genre = Genre { name: "futoshiki", title: "Futoshiki", ..SQUARE };

pub(super) static LATIN: Genre = Genre { name: "latinsquare", aliases: &["latin"], title: "Latin square", ..SQUARE };

pub(super) static TOWERS: Genre = Genre {
    name: "towers",
    aliases: &["skyscrapers"],
    title: "Towers",
    link: Some(Link { names: &["skyscrapers", "skyscraper", "building"], body: Body::Outside }),
    ..SQUARE
};

pub(super) static DIAGONAL: Genre = Genre {
    name: "diagonallatinsquare",
    aliases: &["diagonallatin"],
    title: "Diagonal Latin square",
    rules: |_| "No digit repeats in a row, a column or a long diagonal.".to_owned(),
    shape: Shape::Square(Houses::LongDiagonals),
    ..SQUARE
};

pub(super) static PANDIAGONAL: Genre = Genre {
    name: "pandiagonallatinsquare",
    aliases: &["pandiagonal"],
    title: "Pandiagonal Latin square",
    rules: |_| "No digit repeats in a row, a column or a diagonal that wraps round.".to_owned(),
    shape: Shape::Square(Houses::BrokenDiagonals),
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
            .that(all_different(lattice.numbers_at(&house.cells)));
    }
}

fn strengthen(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    if grid.clues().iter().any(|clue| clue.kind == ClueKind::Windoku) {
        spec.imply().each(grid.implied_windows().iter().map(|window| all_different(lattice.numbers_at(window))));
    }
    implied_sums::imply(grid, lattice, spec);
}
