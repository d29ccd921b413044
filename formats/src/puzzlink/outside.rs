//! The body of skyscraper clues round a grid, and then perhaps its givens.

use super::file::table;
use super::packing::{Hexadecimal, Packing};
use super::{Codec, Data, Header, cells};
use crate::error::Parsed;
use crate::json::rows_of;
use crate::shapes::all_cells;
use crate::text::number;
use crate::writer::{Lost, Written, require};
use gridpuzzle_families::genre::Givens;
use gridpuzzle_families::{Cell, Clue, ClueKind, Grid, GridBuilder};

pub(super) struct Outside;

/// Each place in a frame round the grid, and the cells that it looks along: top, bottom, left, then right.
fn sight_lines(Header { rows, columns, .. }: Header) -> Vec<(Cell, Vec<Cell>)> {
    let down = |column| (0..rows).map(move |row| Cell::new(row, column));
    let across = |row| (0..columns).map(move |column| Cell::new(row, column));
    let top = (0..columns).map(|column| (Cell::new(0, column + 1), down(column).collect()));
    let bottom = (0..columns).map(|column| (Cell::new(rows + 1, column + 1), down(column).rev().collect()));
    let left = (0..rows).map(|row| (Cell::new(row + 1, 0), across(row).collect()));
    let right = (0..rows).map(|row| (Cell::new(row + 1, columns + 1), across(row).rev().collect()));
    top.chain(bottom).chain(left).chain(right).collect()
}

impl Codec for Outside {
    fn read(&self, header: Header, data: &mut Data) -> Parsed<GridBuilder> {
        let lines = sight_lines(header);
        let counts = Hexadecimal::read(lines.len(), data)?;
        let clues = lines.into_iter().zip(counts).filter_map(|((_, line), count)| {
            let count = count.filter(|&count| count != Givens::HIDDEN)?;
            Some(Clue::new(ClueKind::Skyscraper(count), line))
        });
        let builder = if data.is_done() { header.builder() } else { cells::Cells(Hexadecimal).read(header, data)? };
        Ok(builder.clues(clues))
    }

    fn write(&self, grid: &Grid, clues: &[&Clue]) -> Written<(Header, String)> {
        let lines = sight_lines(grid.into());
        let mut counts = vec![None; lines.len()];
        for clue in clues {
            let place = lines.iter().position(|(_, line)| *line == clue.cells);
            let (&ClueKind::Skyscraper(count @ 1..=255), Some(place)) = (&clue.kind, place) else {
                return Err(Lost::rule(clue));
            };
            require(*counts[place].get_or_insert(count) == count, || Lost::rule(clue))?;
        }
        let mut data = Hexadecimal::write(&counts);
        if grid.printed_cells().next().is_some() {
            data += &cells::givens::<Hexadecimal>(grid)?;
        }
        Ok((grid.into(), data))
    }

    /// The clues frame the grid. Inside it, a given has a `q` before it, and any other number is the player's.
    fn read_file(&self, header: Header, lines: &mut dyn Iterator<Item = &str>) -> Parsed<GridBuilder> {
        let table = table(lines, header.rows + 2, header.columns + 2)?;
        let mut builder = header.builder();
        for (place, line) in sight_lines(header) {
            if table[&place] != "." {
                let count = number(table[&place], "a number or `.`")?;
                builder = builder.clue(Clue::new(ClueKind::Skyscraper(count), line));
            }
        }
        for cell in all_cells(header.rows, header.columns) {
            let token = table[&Cell { row: cell.row + 1, column: cell.column + 1 }];
            if let Some(given) = token.strip_prefix('q').filter(|&given| given != "-2") {
                builder = builder.given(cell, number(given, "a given")?);
            }
        }
        Ok(builder)
    }

    fn write_file(&self, grid: &Grid) -> Written {
        let mut tokens = rows_of(grid.rows() + 2, grid.columns() + 2, |place| {
            let given = place.offset(-1, -1).and_then(|cell| grid.given(cell));
            given.map_or(".".to_owned(), |value| format!("q{value}"))
        });
        for (place, line) in sight_lines(grid.into()) {
            if let Some(count) = grid.clues().iter().find(|clue| clue.cells == line).and_then(|clue| clue.kind.target())
            {
                tokens[usize::from(place.row)][usize::from(place.column)] = count.to_string();
            }
        }
        Ok(tokens.iter().map(|row| row.join(" ")).collect::<Vec<_>>().join("\n"))
    }
}
