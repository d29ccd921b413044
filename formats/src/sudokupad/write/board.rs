//! The cells, the houses and the layers.

use super::places;
use super::sheet::{Sheet, centre};
use crate::drawing::List;
use crate::json::rows_of;
use crate::shapes::all_cells;
use crate::writer::{Lost, Written, require};
use gridpuzzle_families::{Cell, Family, Grid, HouseKind, Key, Solution, SudokuLayer};
use serde_json::{Value as Json, json};

/// The site has one digit in each cell, and no cells beside the grid.
pub(super) fn require_digits(grid: &Grid) -> Written<()> {
    let family = grid.family();
    let is_open = matches!(family, Family::RectangularSudoku | Family::Freeform);
    require(is_open || family.is_latin() && family != Family::ColouredSudoku, || Lost::family(grid))?;
    let has_extra_cells = grid.layers().iter().any(|layer| matches!(layer, SudokuLayer::ExtraCells { .. }));
    require(!has_extra_cells, || Lost::new("extra cells"))
}

pub(super) fn cells(grid: &Grid) -> Json {
    let cell = |cell| grid.given(cell).map_or(json!({}), |value| json!({"value": value}));
    rows_of(grid.rows(), grid.columns(), cell).into()
}

/// The digits run together, with a dot where there is no cell.
pub(super) fn solution(grid: &Grid, answer: &Solution) -> String {
    let values = grid.values_by_key(answer);
    let symbol = |cell| values.get(&Key::Cell(cell)).map_or(".".to_owned(), ToString::to_string);
    all_cells(grid.rows(), grid.columns()).map(symbol).collect()
}

impl Sheet<'_> {
    pub(super) fn draw_board(&mut self) {
        let grid = self.grid;
        self.say(houses_in_words(grid));
        if !grid.grids().is_empty() || grid.family() == Family::Freeform {
            self.metadata["norowcol"] = true.into();
            let lines = grid.houses().into_iter().filter(|it| matches!(it.kind, HouseKind::Row | HouseKind::Column));
            lines.for_each(|house| self.check_distinct(&house.cells));
        }
        for cell in all_cells(grid.rows(), grid.columns()).filter(|&cell| !grid.contains(cell)) {
            self.add(
                List::Overlays,
                json!({"center": centre(cell), "width": 1, "height": 1, "backgroundColor": "#999999"}),
            );
        }
        match grid.family() {
            Family::DiagonalLatinSquare => [false, true].into_iter().for_each(|rising| self.draw_diagonal(rising)),
            Family::PandiagonalLatinSquare => {
                self.say("Digits do not repeat along any diagonal, which wraps round the edges of the grid.");
            }
            _ => {}
        }
        grid.layers().iter().for_each(|layer| self.say(layer.rules()));
        let multiplies = |layer: &SudokuLayer| {
            matches!(layer, SudokuLayer::Doublers | SudokuLayer::Negators | SudokuLayer::Multiplied(..))
        };
        if grid.layers().iter().any(multiplies) {
            self.say("Sums, dots and lines use what a cell counts as. Rules against repeats use its digit.");
        }
        if grid.fog().is_some() {
            self.say("Correct digits clear the fog.");
        }
    }

    /// A hidden cage, by which the site points out a repeat.
    pub(super) fn check_distinct(&mut self, cells: &[Cell]) {
        self.add(List::Cages, json!({"cells": places(cells), "unique": true, "hidden": true}));
    }
}

fn houses_in_words(grid: &Grid) -> String {
    let digits = grid.digits();
    let (lowest, highest) = (digits.min().unwrap_or(1), digits.max().unwrap_or(1));
    let range = match usize::from(highest - lowest) + 1 == digits.len() {
        true => format!("{lowest} to {highest}"),
        false => super::wording::listed(digits.iter()),
    };
    let has_regions = !grid.regions().is_empty();
    let houses = match (grid.family() != Family::Freeform, has_regions) {
        (true, true) => "row, column and region",
        (true, false) => "row and column",
        (false, true) => "region",
        (false, false) => {
            return format!("Fill each cell with one of the digits {range}. Digits may repeat in rows and columns.");
        }
    };
    if !grid.grids().is_empty() {
        let corners = super::wording::listed(grid.grids());
        format!(
            "In each of the 9x9 grids whose top left cells are {corners}, the digits {range} do \
                not repeat in any {houses}."
        )
    } else if grid.family().is_latin() && digits.len() == grid.side() {
        format!("Each {houses} holds the digits {range} once.")
    } else {
        let others = if grid.family() == Family::Freeform { " They may repeat in rows and columns." } else { "" };
        format!(
            "Fill each cell with one of the digits {range}. Digits do not repeat in any {}.{others}",
            houses.replace("and", "or")
        )
    }
}
