//! Grids of colours, which are drawn without walls.

use super::canvas::{Canvas, Ink};
use super::{View, borders, colour_of, printable};
use crate::{ClueKind, Key};
use std::collections::BTreeMap;

const COUNTRIES_A_LINE: usize = 20;

/// Rows such as `1y 2g *# 3b`, as the format itself writes them.
pub(super) fn coloured_sudoku(view: &View) -> String {
    let (grid, mut canvas) = (view.grid, Canvas::default());
    let mut x = 0;
    for cell in grid.cells() {
        let colour = view.value(Key::Colour(cell));
        let name = colour.and_then(|colour| grid.colours().get(usize::from(colour).checked_sub(1)?));
        let number = view.value(Key::Cell(cell)).map_or("*".into(), |number| number.to_string());
        let text = number + &printable(name.map_or("#", String::as_str));
        x = if cell.column == 0 { 0 } else { x };
        canvas.write(cell.row.into(), x, &text, colour.map_or(Ink::Plain, |colour| Ink::On(colour_of(grid, colour))));
        x += text.chars().count() + 1;
    }
    canvas.finish(view.coloured)
}

/// A table of countries and colours; for the puzzle, the borders too.
pub(super) fn map(view: &View, drawn: &mut [bool]) -> String {
    let (grid, mut canvas) = (view.grid, Canvas::default());
    let pitch = grid.columns().max(grid.max_value().into()).to_string().len() + 1;
    for (index, cell) in grid.cells().enumerate() {
        let (y, end) = (index / COUNTRIES_A_LINE * 3, "country".len() + (index % COUNTRIES_A_LINE + 1) * pitch);
        canvas.write(y, 0, "country", Ink::Faint);
        canvas.write(y + 1, 0, "colour", Ink::Faint);
        canvas.write_before(y, end, &(index + 1).to_string(), Ink::Plain);
        match view.value(Key::Cell(cell)) {
            Some(colour) => canvas.write_before(y + 1, end, &colour.to_string(), Ink::On(colour_of(grid, colour))),
            None => canvas.write_before(y + 1, end, ".", Ink::Faint),
        }
    }
    let mut text = canvas.finish(view.coloured);
    if view.answer.is_none() {
        let mut neighbours = BTreeMap::<usize, String>::new();
        for (country, other) in borders(grid) {
            *neighbours.entry(country + 1).or_default() += &format!(" {}", other + 1);
        }
        text.extend(neighbours.iter().map(|(country, others)| format!("\n{country} borders{others}")));
        drawn.iter_mut().zip(grid.clues()).for_each(|(drawn, clue)| *drawn = clue.kind == ClueKind::AllDifferent);
    }
    text
}
