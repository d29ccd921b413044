//! Bodies whose marks stand beside the rows and the columns.

use super::cells::{Cells, givens};
use super::file::{lines_of, table};
use super::packing::{Gaps, Hexadecimal, Packing, Places};
use super::{Codec, Data, Header};
use crate::error::{Fault, Parsed};
use crate::shapes::all_cells;
use crate::text::number;
use crate::writer::{Lost, Written, require};
use gridpuzzle_families::genre::{Givens, Marks};
use gridpuzzle_families::{Cell, Clue, Grid, GridBuilder, Side, Spot, Value};
use std::collections::BTreeMap;

/// The marks of each line in turn, and then any givens. The genre's [`Marks`] say which sides and which givens.
pub(super) struct Margins;

/// The highest mark that the player reads.
const HIGHEST_MARK: Value = 255;

/// The grid with its margins round it, as a save file has it.
struct Sheet {
    header: Header,
    marks: Marks,
    /// The rows above the grid.
    above: usize,
    /// The columns left of it.
    before: usize,
    /// The rows below it, which are as many as the columns right of it.
    after: usize,
}

impl Sheet {
    /// A margin of lists has room for the most runs that a line can hold.
    fn new(header: Header) -> Self {
        let marks = header.family.genre().marks;
        let depth = |cells: usize| if marks == Marks::Lists { cells.div_ceil(2) } else { 1 };
        let after = usize::from(marks.sides().contains(&Side::Bottom));
        Self { header, marks, above: depth(header.rows), before: depth(header.columns), after }
    }

    fn rows(&self) -> usize {
        self.above + self.header.rows + self.after
    }

    fn columns(&self) -> usize {
        self.before + self.header.columns + self.after
    }

    fn place_of(&self, cell: Cell) -> Cell {
        Cell::new(usize::from(cell.row) + self.above, usize::from(cell.column) + self.before)
    }

    /// Each spot with its places, from the grid outwards.
    fn spots(&self) -> Vec<(Spot, Vec<Cell>)> {
        let places = |side, line: usize| match side {
            Side::Top => (0..self.above).rev().map(|row| Cell::new(row, self.before + line)).collect(),
            Side::Left => (0..self.before).rev().map(|column| Cell::new(self.above + line, column)).collect(),
            Side::Bottom => vec![Cell::new(self.rows() - 1, self.before + line)],
            Side::Right => vec![Cell::new(self.above + line, self.columns() - 1)],
        };
        let beside = |&side: &Side| {
            let lines = if side.has_rows() { self.header.rows } else { self.header.columns };
            (0..lines).map(move |line| (Spot::Outside(side, line as u16), places(side, line)))
        };
        self.marks.sides().iter().flat_map(beside).collect()
    }

    /// Adds the marks. `numbers` follows the places of [`Self::spots`].
    fn marked(&self, mut builder: GridBuilder, numbers: Places, text: &str) -> Parsed<GridBuilder> {
        let mut numbers = numbers.into_iter();
        for (spot, places) in self.spots() {
            let mut mark: Vec<Value> = numbers.by_ref().take(places.len()).flatten().collect();
            if self.marks == Marks::Lists {
                if mark.contains(&Givens::HIDDEN) {
                    return Err(Fault::unsupported(text, format!("the `?` in the list at {spot} is not supported")));
                }
                mark.retain(|&run| run > 0);
                mark.reverse();
            } else if matches!(mark[..], [] | [Givens::HIDDEN]) {
                continue;
            }
            builder = builder.mark(spot, &mark);
        }
        Ok(builder)
    }

    /// The number at each place of [`Self::spots`].
    fn numbers(&self, grid: &Grid) -> Written<Vec<(Cell, Option<Value>)>> {
        let mut numbers = Vec::new();
        for (spot, places) in self.spots() {
            let mark = grid.mark(spot);
            require(mark.is_some() || self.marks != Marks::Lists, || Lost::new(format!("the free line at {spot}")))?;
            let mark = mark.unwrap_or_default();
            let fits = mark.len() <= places.len() && mark.iter().all(|&number| number <= HIGHEST_MARK);
            require(fits, || Lost::new(format!("the numbers at {spot}")))?;
            let mut outwards = mark.iter().rev().copied();
            numbers.extend(places.into_iter().map(|place| (place, outwards.next())));
        }
        Ok(numbers)
    }

    fn places(&self) -> impl Iterator<Item = Cell> {
        self.spots().into_iter().flat_map(|(_, places)| places)
    }
}

impl Codec for Margins {
    fn read(&self, header: Header, data: &mut Data) -> Parsed<GridBuilder> {
        let sheet = Sheet::new(header);
        let place = data.rest;
        let numbers = Hexadecimal::read(sheet.places().count(), data)?;
        // A blank list is a rule too, so a cut shows: the columns and the rows then count different cells.
        if sheet.marks == Marks::Lists && data.is_short {
            let total = |numbers: &[Option<Value>]| numbers.iter().flatten().map(|&run| u64::from(run)).sum::<u64>();
            let (columns, rows) = numbers.split_at(sheet.above * header.columns);
            if total(columns) != total(rows) {
                return Err(data.cut_off());
            }
            data.is_short = false;
        }
        let builder = match sheet.marks {
            Marks::Counts => Cells(Gaps).read(header, data)?,
            Marks::Letters if !data.is_done() => Cells(Hexadecimal).read(header, data)?,
            _ => header.builder(),
        };
        sheet.marked(builder, numbers, place)
    }

    fn write(&self, grid: &Grid, _: &[&Clue]) -> Written<(Header, String)> {
        let sheet = Sheet::new(grid.into());
        let numbers: Places = sheet.numbers(grid)?.into_iter().map(|(_, number)| number).collect();
        if let Some((cell, _)) = grid.printed_cells().find(|&(_, value)| value == 0) {
            return Err(Lost::new(format!("the gap that is given at {cell}")));
        }
        let cells = match sheet.marks {
            Marks::Counts => givens::<Gaps>(grid)?,
            _ if grid.printed_cells().next().is_some() => givens::<Hexadecimal>(grid)?,
            _ => String::new(),
        };
        Ok((grid.into(), Hexadecimal::write(&numbers) + &cells))
    }

    /// A mark that the player has ticked off has a `c` before it. A given letter has a `q`, and a tree is a `1`.
    fn read_file(&self, header: Header, lines: &mut dyn Iterator<Item = &str>) -> Parsed<GridBuilder> {
        let sheet = Sheet::new(header);
        let table = table(lines, sheet.rows(), sheet.columns())?;
        let mark = |place| match table[&place].trim_start_matches('c') {
            "." => Ok(None),
            "-" | "-2" => Ok(Some(Givens::HIDDEN)),
            token => number(token, "a number or `.`").map(Some),
        };
        let numbers = sheet.places().map(mark).collect::<Parsed<_>>()?;
        let mut builder = header.builder();
        for cell in all_cells(header.rows, header.columns) {
            let token = table[&sheet.place_of(cell)];
            let given = match sheet.marks {
                Marks::Counts if !matches!(token, "." | "A" | "-") => Some(token),
                Marks::Letters => token.strip_prefix('q').filter(|&given| given != "-2"),
                _ => None,
            };
            if let Some(given) = given {
                builder = builder.given(cell, number(given, "a given")?);
            }
        }
        sheet.marked(builder, numbers, table[&Cell::new(0, 0)])
    }

    fn write_file(&self, grid: &Grid) -> Written {
        let sheet = Sheet::new(grid.into());
        let marks = sheet.numbers(grid)?.into_iter().filter_map(|(place, number)| Some((place, number?.to_string())));
        let prefix = if sheet.marks == Marks::Letters { "q" } else { "" };
        let givens = grid.printed_cells().map(|(cell, value)| (sheet.place_of(cell), format!("{prefix}{value}")));
        let tokens: BTreeMap<Cell, String> = marks.chain(givens).collect();
        Ok(lines_of(sheet.rows(), sheet.columns(), " ", |place| tokens.get(&place).map_or(".", |it| it).to_owned()))
    }
}
