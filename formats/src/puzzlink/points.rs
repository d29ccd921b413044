//! Bodies whose marks lie among the cells: numbers at points, and dots.

use super::file::{lines_of, places, table};
use super::packing::{Dotted, Packing, Places, SmallNumbers};
use super::{Codec, Data, Header};
use crate::error::{Fault, Parsed};
use crate::shapes::{all_cells, dot_at};
use crate::text::characters;
use crate::writer::Written;
use gridpuzzle_families::genre::Givens;
use gridpuzzle_families::{Cell, Clue, Grid, GridBuilder, Spot, Value};

pub(super) struct Points;

fn points(header: Header) -> impl Iterator<Item = Cell> {
    all_cells(header.rows + 1, header.columns + 1)
}

fn with_numbers(header: Header, numbers: Places) -> GridBuilder {
    let shown = points(header).zip(numbers).filter_map(|(at, it)| Some((at, it.filter(|&it| it != Givens::HIDDEN)?)));
    shown.fold(header.builder(), |builder, (point, number)| builder.mark(Spot::Point(point), &[number]))
}

fn number_at(grid: &Grid, point: Cell) -> Option<Value> {
    grid.mark(Spot::Point(point))?.first().copied()
}

impl Codec for Points {
    fn read(&self, header: Header, data: &mut Data) -> Parsed<GridBuilder> {
        Ok(with_numbers(header, SmallNumbers::read(points(header).count(), data)?))
    }

    fn write(&self, grid: &Grid, _: &[&Clue]) -> Written<(Header, String)> {
        let numbers: Places = points(grid.into()).map(|point| number_at(grid, point)).collect();
        Ok((grid.into(), SmallNumbers::write(&numbers)))
    }

    fn read_file(&self, header: Header, lines: &mut dyn Iterator<Item = &str>) -> Parsed<GridBuilder> {
        let table = table(lines, header.rows + 1, header.columns + 1)?;
        Ok(with_numbers(header, places::<SmallNumbers>(&table)?))
    }

    fn write_file(&self, grid: &Grid) -> Written {
        Ok(lines_of(grid.rows() + 1, grid.columns() + 1, " ", |point| SmallNumbers::token(number_at(grid, point))))
    }
}

/// A dot is white or black, which only colours the picture that the regions make.
pub(super) struct Dots;

fn half_steps(header: Header) -> impl Iterator<Item = Cell> {
    all_cells(2 * header.rows - 1, 2 * header.columns - 1)
}

impl Codec for Dots {
    fn read(&self, header: Header, data: &mut Data) -> Parsed<GridBuilder> {
        let dots = half_steps(header).zip(Dotted::read(half_steps(header).count(), data)?);
        let dots = dots.filter_map(|(place, dot)| dot.map(|_| dot_at(place)));
        Ok(dots.fold(header.builder(), |builder, dot| builder.mark(dot, &[])))
    }

    fn write(&self, grid: &Grid, _: &[&Clue]) -> Written<(Header, String)> {
        let dots: Places = half_steps(grid.into()).map(|place| grid.mark(dot_at(place)).map(|_| 1)).collect();
        Ok((grid.into(), Dotted::write(&dots)))
    }

    /// One character for each place, with no spaces.
    fn read_file(&self, header: Header, lines: &mut dyn Iterator<Item = &str>) -> Parsed<GridBuilder> {
        let mut builder = header.builder();
        let width = 2 * header.columns - 1;
        for (row, line) in lines.take(2 * header.rows - 1).enumerate() {
            let found = line.chars().count();
            if found != width {
                return Err(Fault::new(line, format!("expected {width} places in row {}, found {found}", row + 1)));
            }
            for (column, token) in characters(line).enumerate() {
                match token {
                    "." => {}
                    "1" | "2" => builder = builder.mark(dot_at(Cell::new(row, column)), &[]),
                    "X" => return Err(Fault::unsupported(token, "a missing cell is not supported")),
                    _ => return Err(Fault::expected("`1`, `2` or `.`", token)),
                }
            }
        }
        Ok(builder)
    }

    fn write_file(&self, grid: &Grid) -> Written {
        let token = |place| grid.mark(dot_at(place)).map_or(".", |_| "1").to_owned();
        Ok(lines_of(2 * grid.rows() - 1, 2 * grid.columns() - 1, "", token))
    }
}
