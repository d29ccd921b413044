//! The body of blocks with the sums of their runs. Its size leaves out the clue row and the clue column.

use super::file::table;
use super::packing::{run, with_runs};
use super::{Codec, Data, Header};
use crate::error::{Fault, Parsed};
use crate::runs;
use crate::shapes::all_cells;
use crate::text::number;
use crate::writer::{Lost, Written, rows};
use gridpuzzle_families::{Cell, Clue, Grid, GridBuilder};
use nom::character::complete::{anychar, char};
use nom::combinator::map_opt;
use std::collections::{BTreeMap, BTreeSet};

/// The sums from 0 to 45.
const SUMS: &str = "0123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub(super) struct Sums;

/// A sum, with 0 for none. Data that ends early has none.
fn sum(data: &mut Data) -> Parsed<u64> {
    if data.is_done() || data.accept(char('-')).is_some() {
        return Ok(0);
    }
    data.expect("a sum", map_opt(anychar, |ch| SUMS.find(ch).map(|sum| sum as u64)))
}

fn inner_cells(header: Header) -> impl Iterator<Item = Cell> {
    all_cells(header.rows, header.columns).filter_map(|cell| cell.offset(1, 1))
}

#[derive(Default)]
struct Drawn {
    white: BTreeSet<Cell>,
    across: BTreeMap<Cell, u64>,
    down: BTreeMap<Cell, u64>,
}

impl Drawn {
    fn builder(&self, header: Header) -> GridBuilder {
        runs::kakuro(header.rows + 1, header.columns + 1, &self.white, [&self.across, &self.down])
    }
}

impl Codec for Sums {
    fn read(&self, header: Header, data: &mut Data) -> Parsed<GridBuilder> {
        let mut inner = inner_cells(header).peekable();
        let mut drawn = Drawn::default();
        while let Some(&cell) = inner.peek() {
            if let Some(count) = run(data, 'k').or(data.is_done().then_some(1)) {
                drawn.white.extend(inner.by_ref().take(count));
                continue;
            }
            if data.accept(char('.')).is_none() {
                drawn.down.insert(cell, sum(data)?);
                drawn.across.insert(cell, sum(data)?);
            }
            inner.next();
        }
        for column in (1..=header.columns).filter(|&column| drawn.white.contains(&Cell::new(1, column))) {
            drawn.down.insert(Cell::new(0, column), sum(data)?);
        }
        for row in (1..=header.rows).filter(|&row| drawn.white.contains(&Cell::new(row, 1))) {
            drawn.across.insert(Cell::new(row, 0), sum(data)?);
        }
        Ok(drawn.builder(header))
    }

    /// Every clue must be a run, which `runs::sums` sees to.
    fn write(&self, grid: &Grid, _: &[&Clue]) -> Written<(Header, String)> {
        let [across, down] = runs::sums(grid)?;
        if let Some(sum) = across.values().chain(down.values()).find(|&&sum| sum > 45) {
            return Err(Lost::new(format!("the sum {sum}")));
        }
        let sum =
            |sums: &BTreeMap<Cell, u64>, cell| sums.get(&cell).map_or('-', |&sum| SUMS.as_bytes()[sum as usize].into());
        let black = |cell| match [sum(&down, cell), sum(&across, cell)] {
            ['-', '-'] => ".".to_owned(),
            both => String::from_iter(both),
        };
        let header = Header { rows: grid.rows() - 1, columns: grid.columns() - 1, ..grid.into() };
        let mut data = with_runs('k', inner_cells(header).map(|cell| (!grid.contains(cell)).then(|| black(cell))));
        data.extend(grid.cells().filter(|cell| cell.row == 1).map(|cell| sum(&down, Cell { row: 0, ..cell })));
        data.extend(grid.cells().filter(|cell| cell.column == 1).map(|cell| sum(&across, Cell { column: 0, ..cell })));
        Ok((header, data))
    }

    /// A black cell is `across,down`. One on the border has just the sum that looks into the grid.
    fn read_file(&self, header: Header, lines: &mut dyn Iterator<Item = &str>) -> Parsed<GridBuilder> {
        let sum = |token: &str| if matches!(token, "." | "-1") { Ok(0) } else { number::<u64>(token, "a sum") };
        let mut drawn = Drawn::default();
        for (cell, token) in table(lines, header.rows + 1, header.columns + 1)? {
            if cell.row == 0 {
                drawn.down.insert(cell, sum(token)?);
            } else if cell.column == 0 {
                drawn.across.insert(cell, sum(token)?);
            } else if token == "." {
                drawn.white.insert(cell);
            } else {
                let (first, second) = token.split_once(',').ok_or_else(|| Fault::expected("two sums or `.`", token))?;
                drawn.across.insert(cell, sum(first)?);
                drawn.down.insert(cell, sum(second)?);
            }
        }
        Ok(drawn.builder(header))
    }

    fn write_file(&self, grid: &Grid) -> Written {
        let [across, down] = runs::sums(grid)?;
        let sum = |sums: &BTreeMap<Cell, u64>, cell| sums.get(&cell).map_or("-1".to_owned(), u64::to_string);
        Ok(rows(grid, " ", |cell| match (cell.row, cell.column) {
            (0, 0) => "0".to_owned(),
            (0, _) => sum(&down, cell),
            (_, 0) => sum(&across, cell),
            _ if grid.contains(cell) => ".".to_owned(),
            _ => format!("{},{}", sum(&across, cell), sum(&down, cell)),
        }))
    }
}
