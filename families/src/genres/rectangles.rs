//! Digits in a rectangle of any shape, whose regions may have any size.

use super::squares;
use crate::genre::{Genre, Labels, Shape};

pub(super) static SUDOKU: Genre = Genre {
    name: "rectangularsudoku",
    title: "Rectangular Sudoku",
    rules: |_| "No digit repeats in a row, a column or a region.".to_owned(),
    shape: Shape::Open { lines: true },
    state: squares::state,
    labels: Labels::Interchangeable,
    ..Genre::PLAIN
};

pub(super) static FREEFORM: Genre = Genre {
    name: "freeform",
    aliases: &["raw"],
    title: "Freeform grid",
    rules: |_| "Digits may repeat in a row or a column, but not in a region.".to_owned(),
    shape: Shape::Open { lines: false },
    state: squares::state,
    labels: Labels::Interchangeable,
    ..Genre::PLAIN
};
