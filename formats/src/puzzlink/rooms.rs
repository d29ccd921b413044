//! Bodies that begin with the walls of rooms.

use super::cells::{Cells, givens};
use super::file::{places, table};
use super::packing::{Bits, Hexadecimal, Packing, Places};
use super::{Codec, Data, Header, cells, variants};
use crate::error::{Fault, Parsed};
use crate::rooms;
use crate::text::number;
use crate::writer::{Lost, Written, require, rows};
use gridpuzzle_families::{Cell, Clue, Grid, GridBuilder, Value};
use std::collections::BTreeMap;

/// What follows the walls.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rooms {
    Bare,
    /// A number or a blank for each room.
    Counts,
    /// A number or a blank for each cell.
    Numbers,
}

/// How many of the inner edges lie within the rows.
fn within_rows(header: Header) -> usize {
    header.rows * (header.columns - 1)
}

impl Rooms {
    fn enclosed(self, header: Header, walls: &[bool], place: &str) -> Parsed<Vec<Vec<Cell>>> {
        let found = rooms::by_walls(header.rows, header.columns, walls.iter().copied());
        // The genres that count in rooms also have rules about crossing a wall, so there a stray one would matter.
        if self == Self::Counts {
            let numbers = rooms::numbers(&found);
            let mut edges = rooms::inner_edges(header.rows, header.columns).zip(walls);
            if let Some(([a, b], _)) = edges.find(|([a, b], is_wall)| **is_wall && numbers[a] == numbers[b]) {
                return Err(Fault::unsupported(
                    place,
                    format!("the wall inside the room of {a} and {b} is not supported"),
                ));
            }
        }
        Ok(found)
    }
}

/// Puts each room's count in its first cell.
fn with_counts(header: Header, rooms: &[Vec<Cell>], counts: Places) -> GridBuilder {
    let counted = rooms.iter().zip(counts).filter_map(|(room, count)| Some((room[0], count?)));
    counted.fold(header.builder(), |builder, (cell, count)| builder.given(cell, count))
}

/// The count of each room, or else a room that has several.
fn counts(rooms: &[Vec<Cell>], given: impl Fn(Cell) -> Option<Value>) -> Result<Places, Cell> {
    let count = |room: &Vec<Cell>| {
        let mut printed = room.iter().filter_map(|&cell| given(cell));
        let first = printed.next();
        printed.next().map_or(Ok(first), |_| Err(room[0]))
    };
    rooms.iter().map(count).collect()
}

fn counts_of(grid: &Grid) -> Written<Places> {
    let counts = counts(grid.custom_regions().unwrap_or_default(), |cell| grid.given(cell));
    counts.map_err(|cell| Lost::new(format!("the second number in the room of {cell}")))
}

impl Codec for Rooms {
    fn read(&self, header: Header, data: &mut Data) -> Parsed<GridBuilder> {
        let place = data.rest;
        let mut walls = Bits::read(within_rows(header), data)?;
        walls.extend(Bits::read((header.rows - 1) * header.columns, data)?);
        let walls: Vec<bool> = walls.iter().map(Option::is_some).collect();
        let rooms = self.enclosed(header, &walls, place)?;
        let builder = match self {
            Self::Bare => header.builder(),
            Self::Counts => with_counts(header, &rooms, Hexadecimal::read(rooms.len(), data)?),
            Self::Numbers => Cells(Hexadecimal).read(header, data)?,
        };
        Ok(builder.regions(rooms))
    }

    fn write(&self, grid: &Grid, clues: &[&Clue]) -> Written<(Header, String)> {
        clues.first().map_or(Ok(()), |clue| Err(Lost::rule(clue)))?;
        let walls = rooms::walls(grid);
        let enclosed = rooms::by_walls(grid.rows(), grid.columns(), walls.iter().copied());
        require(grid.custom_regions() == Some(&enclosed), || Lost::new("a room that is in several pieces"))?;
        let bits: Places = walls.iter().map(|is_wall| is_wall.then_some(1)).collect();
        let (upright, level) = bits.split_at(within_rows(grid.into()));
        let numbers = match self {
            Self::Bare => String::new(),
            Self::Counts => Hexadecimal::write(&counts_of(grid)?),
            Self::Numbers => givens::<Hexadecimal>(grid)?,
        };
        Ok((grid.into(), Bits::write(upright) + &Bits::write(level) + &numbers))
    }

    /// Either the walls as two tables, or the number of rooms and a table of their labels. Any numbers follow.
    fn read_file(&self, header: Header, lines: &mut dyn Iterator<Item = &str>) -> Parsed<GridBuilder> {
        let Header { family, rows, columns, version } = header;
        let mut place = "";
        let walls: Vec<bool> = if variants::lists_walls(family, version) {
            let tables = [table(lines, rows, columns - 1)?, table(lines, rows - 1, columns)?];
            let is_wall = |&token| {
                place = token;
                matches!(token, "0" | "1").then_some(token == "1").ok_or_else(|| Fault::expected("0 or 1", token))
            };
            tables.iter().flat_map(BTreeMap::values).map(is_wall).collect::<Parsed<_>>()?
        } else {
            number::<usize>(lines.next().unwrap_or_default(), "the number of rooms")?;
            let labels = table(lines, rows, columns)?;
            labels.values().try_for_each(|label| number::<usize>(label, "the number of a room").map(drop))?;
            rooms::inner_edges(rows, columns).map(|[a, b]| labels[&a] != labels[&b]).collect()
        };
        let rooms = self.enclosed(header, &walls, place)?;
        if *self == Self::Bare {
            return Ok(header.builder().regions(rooms));
        }
        let table = table(lines, rows, columns)?;
        if let Some((cell, token)) = table.iter().find(|(_, token)| **token == "#") {
            return Err(Fault::unsupported(token, format!("the missing cell {cell} is not supported")));
        }
        let numbers = places::<Hexadecimal>(&table)?;
        if *self == Self::Numbers {
            return Ok(cells::fill(header, numbers, place)?.regions(rooms));
        }
        let counts = counts(&rooms, |cell| numbers[usize::from(cell.row) * columns + usize::from(cell.column)]);
        let counts = counts.map_err(|cell| Fault::new(table[&cell], format!("the room of {cell} has two numbers")))?;
        Ok(with_counts(header, &rooms, counts).regions(rooms))
    }

    fn write_file(&self, grid: &Grid) -> Written {
        let all = grid.custom_regions().unwrap_or_default();
        let mut lines = Vec::new();
        if variants::lists_walls(grid.family(), 0) {
            let walls: Vec<_> = rooms::walls(grid).into_iter().map(|is_wall| if is_wall { "1" } else { "0" }).collect();
            let (upright, level) = walls.split_at(within_rows(grid.into()));
            let width = grid.columns() - 1;
            lines.extend((0..grid.rows()).map(|row| upright[row * width..][..width].join(" ")));
            lines.extend(level.chunks(grid.columns()).map(|row| row.join(" ")));
        } else {
            let numbers = rooms::numbers(all);
            lines.push(all.len().to_string());
            lines.push(rows(grid, " ", |cell| numbers[&cell].to_string()));
        }
        match self {
            Self::Bare => {}
            Self::Numbers => lines.push(Cells(Hexadecimal).write_file(grid)?),
            Self::Counts => {
                // The player looks for a count at the top of its room's leftmost column.
                let corners = all.iter().map(|room| room.iter().min_by_key(|cell| (cell.column, cell.row)));
                let counts: BTreeMap<_, _> = corners.flatten().zip(counts_of(grid)?).collect();
                lines.push(rows(grid, " ", |cell| Hexadecimal::token(counts.get(&cell).copied().flatten())));
            }
        }
        Ok(lines.join("\n"))
    }
}
