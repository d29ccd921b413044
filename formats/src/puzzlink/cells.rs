//! Bodies that are one value or a blank for each cell.

use super::file::table;
use super::packing::{Packing, Places};
use super::{Board, Codec};
use crate::error::{Fault, Parsed};
use crate::shapes::all_cells;
use crate::text::{Scanner, number};
use crate::writer::{Lost, Written, require, rows};
use gridpuzzle_families::genre::Givens;
use gridpuzzle_families::{Clue, Grid, GridBuilder, Value};

pub(super) struct Cells<P>(pub(super) P);

impl<P: Packing> Codec for Cells<P> {
    fn read(&self, board: Board, data: &mut Scanner) -> Parsed<GridBuilder> {
        let place = data.rest;
        fill(board, P::read(board.rows * board.columns, data)?, place)
    }

    fn write(&self, grid: &Grid, clues: &[&Clue]) -> Written<(Board, String)> {
        clues.first().map_or(Ok(()), |clue| Err(Lost::rule(clue)))?;
        Ok((grid.into(), givens::<P>(grid)?))
    }

    /// `.` is a blank and `-` a `?`. Some genres keep the player's shading, `#` and `+`, among the clues.
    fn read_file(&self, board: Board, lines: &mut dyn Iterator<Item = &str>) -> Parsed<GridBuilder> {
        let table = table(lines, board.rows, board.columns)?;
        let place = |token: &&str| match *token {
            "." | "#" | "+" => Ok(None),
            "-" => Ok(Some(Givens::HIDDEN)),
            token => match number(token, "a number or `.`")? {
                Givens::HIDDEN => Err(Fault::expected("a smaller number", token)),
                value => Ok(Some(value)),
            },
        };
        let first = table.values().next().copied().unwrap_or_default();
        fill(board, table.values().map(place).collect::<Parsed<_>>()?, first)
    }

    fn write_file(&self, grid: &Grid) -> Written {
        Ok(rows(grid, " ", |cell| match grid.given(cell) {
            None => ".".to_owned(),
            Some(Givens::HIDDEN) => "-".to_owned(),
            Some(value) => value.to_string(),
        }))
    }
}

/// Prints the values in the cells. Where a number says nothing but its value, a `?` says nothing at all.
pub(super) fn fill(board: Board, places: Places, text: &str) -> Parsed<GridBuilder> {
    let mut builder = board.builder();
    for (cell, place) in all_cells(board.rows, board.columns).zip(places) {
        match (place, &board.family.genre().givens) {
            (None, _) | (Some(Givens::HIDDEN), Givens::Answers | Givens::Numbers { may_hide: false, .. }) => {}
            (Some(Givens::HIDDEN), Givens::Symbols(_)) => {
                return Err(Fault::unsupported(text, format!("the `?` at {cell} is not supported")));
            }
            (Some(value), _) => builder = builder.given(cell, value),
        }
    }
    Ok(builder)
}

pub(super) fn givens<P: Packing>(grid: &Grid) -> Written {
    let fits = |value: Value| value <= P::HIGHEST || value == Givens::HIDDEN;
    for (cell, value) in grid.printed_cells() {
        require(fits(value), || Lost::new(format!("the {value} at {cell}")))?;
    }
    Ok(P::write(&grid.cells().map(|cell| grid.given(cell)).collect::<Places>()))
}
