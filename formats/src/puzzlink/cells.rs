//! Bodies that are one value or a blank for each cell.

use super::file::{places, table};
use super::packing::{Packing, Places};
use super::{Codec, Data, Header};
use crate::error::{Fault, Parsed};
use crate::shapes::all_cells;
use crate::writer::{Lost, Written, require, rows};
use gridpuzzle_families::genre::Givens;
use gridpuzzle_families::{Clue, Grid, GridBuilder};

pub(super) struct Cells<P>(pub(super) P);

impl<P: Packing> Codec for Cells<P> {
    fn read(&self, header: Header, data: &mut Data) -> Parsed<GridBuilder> {
        let place = data.rest;
        fill(header, P::read(header.rows * header.columns, data)?, place)
    }

    fn write(&self, grid: &Grid, clues: &[&Clue]) -> Written<(Header, String)> {
        clues.first().map_or(Ok(()), |clue| Err(Lost::rule(clue)))?;
        Ok((grid.into(), givens::<P>(grid)?))
    }

    fn read_file(&self, header: Header, lines: &mut dyn Iterator<Item = &str>) -> Parsed<GridBuilder> {
        let table = table(lines, header.rows, header.columns)?;
        let first = table.values().next().copied().unwrap_or_default();
        fill(header, places::<P>(&table)?, first)
    }

    fn write_file(&self, grid: &Grid) -> Written {
        Ok(rows(grid, " ", |cell| P::token(grid.given(cell))))
    }
}

/// Prints the values in the cells. Where a number says nothing but its value, a `?` says nothing at all.
pub(super) fn fill(header: Header, places: Places, text: &str) -> Parsed<GridBuilder> {
    let mut builder = header.builder();
    for (cell, place) in all_cells(header.rows, header.columns).zip(places) {
        match (place, &header.family.genre().givens) {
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
    for (cell, value) in grid.printed_cells() {
        require(P::fits(value), || Lost::new(format!("the {} at {cell}", grid.given_name(value))))?;
    }
    Ok(P::write(&grid.cells().map(|cell| grid.given(cell)).collect::<Places>()))
}
