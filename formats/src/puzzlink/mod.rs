//! puzz.link and pzv.jp queries: `TYPE/COLS/ROWS/DATA`.

mod write;

pub(crate) use write::write;

use crate::error::{Fault, Parsed, quote};
use crate::shapes::all_cells;
use crate::text::{Scanner, is_digits, number};
use crate::values::require_size;
use crate::{Entry, ReadOptions, runs};
use gridpuzzle_families::{Cell, ClueKind, Family, Grid, GridBuilder, Value, limits};
use nom::branch::alt;
use nom::bytes::complete::take;
use nom::character::complete::{anychar, char, satisfy};
use nom::combinator::{map_opt, map_res};
use nom::sequence::preceded;
use std::collections::{BTreeMap, BTreeSet};

/// A Kakuro's sums from 0 to 45.
const SUMS: &str = "0123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ";

const TYPES: [&str; 4] = ["slither", "slitherlink", "sudoku", "kakuro"];

/// Whether the line is a query without its link.
pub(crate) fn is_bare_query(line: &str) -> bool {
    let mut segments = line.split('/');
    segments.next().is_some_and(|name| TYPES.contains(&name))
        && segments.take(3).filter(|segment| is_digits(segment)).count() >= 2
        && !line.contains(char::is_whitespace)
}

pub(crate) fn read(query: &str, options: &ReadOptions) -> Parsed<Entry> {
    let query =
        query.split(['&', '#']).find(|part| !part.split('/').next().unwrap_or(part).contains('=')).unwrap_or(query);
    let mut segments = query.split('/').peekable();
    let name = segments.next().unwrap_or(query).trim_end_matches("_edit").trim_end_matches("_play");
    let unsupported = |place, what| Err(Fault::unsupported(place, format!("{what} {} is not supported", quote(place))));
    if name.starts_with("pzprv3") {
        return unsupported(name, "the embedded save file");
    }
    if !TYPES.contains(&name) {
        return unsupported(name, "the puzzle type");
    }
    if let Some(variant) = segments.next_if(|segment| segment.starts_with("v:")) {
        return unsupported(variant, "the author has declared variant rules, and");
    }
    let flags = segments.next_if(|segment| !is_digits(segment)).unwrap_or_default();
    if !(flags.is_empty() || flags == "f" && name.starts_with("slither")) {
        return unsupported(flags, "the flag");
    }
    let mut size = || {
        let segment = segments.next().unwrap_or(&query[query.len()..]);
        require_size(number(segment, "a width and a height")?, limits::SIDE, segment)
    };
    let (columns, rows) = (size()?, size()?);
    let mut data = Scanner::new(segments.next().unwrap_or_default());
    let builder = match name {
        "sudoku" => sudoku(rows, columns, &mut data)?,
        "kakuro" => kakuro(rows, columns, &mut data)?,
        _ => slitherlink(rows, columns, &mut data)?.clues((flags == "f").then(|| ClueKind::VisitsEveryPoint.into())),
    };
    data.finish("the end, as the grid is full")?;
    Scanner::new(segments.find(|segment| !segment.is_empty()).unwrap_or_default()).finish("the end of the link")?;
    options.finish(builder, query)
}

/// A letter from `first` to `z`, as a count from 1.
fn run(data: &mut Scanner, first: char) -> Option<usize> {
    data.accept(satisfy(|ch| (first..='z').contains(&ch))).map(|letter| letter as usize - first as usize + 1)
}

/// Fills a grid from blanks and from what `clue` reads: a value, and the blanks after it.
fn fill(
    mut builder: GridBuilder,
    (rows, columns): (usize, usize),
    data: &mut Scanner,
    clue: fn(&mut Scanner) -> Parsed<(Value, usize)>,
) -> Parsed<GridBuilder> {
    let mut index = 0;
    while index < rows * columns && !data.is_done() {
        if let Some(blanks) = run(data, 'g').or_else(|| data.accept(char('.')).map(|_| 1)) {
            index += blanks;
        } else {
            let (value, blanks) = clue(data)?;
            builder = builder.given(Cell::new(index / columns, index % columns), value);
            index += 1 + blanks;
        }
    }
    Ok(builder)
}

fn slitherlink(rows: usize, columns: usize, data: &mut Scanner) -> Parsed<GridBuilder> {
    fill(Grid::builder(Family::Slitherlink, rows, columns), (rows, columns), data, |data| {
        let code = data.expect("a clue from `0` to `e`, or blanks", map_opt(anychar, |ch| ch.to_digit(15)))?;
        Ok((code as Value % 5, code as usize / 5))
    })
}

fn sudoku(rows: usize, columns: usize, data: &mut Scanner) -> Parsed<GridBuilder> {
    fill(Grid::builder(Family::Sudoku, rows, columns), (rows, columns), data, |data| {
        let digits = alt((preceded(char('-'), take(2usize)), take(1usize)));
        let value = map_res(digits, |digits| Value::from_str_radix(digits, 16));
        Ok((data.expect("a hexadecimal value, or blanks", value)?, 0))
    })
}

/// A sum, with 0 for none. Data that ends early has none.
fn sum(data: &mut Scanner) -> Parsed<u64> {
    if data.is_done() || data.accept(char('-')).is_some() {
        return Ok(0);
    }
    data.expect("a sum", map_opt(anychar, |ch| SUMS.find(ch).map(|sum| sum as u64)))
}

fn kakuro(rows: usize, columns: usize, data: &mut Scanner) -> Parsed<GridBuilder> {
    let mut inner = all_cells(rows, columns).filter_map(|cell| cell.offset(1, 1)).peekable();
    let (mut white, mut across, mut down) = (BTreeSet::new(), BTreeMap::new(), BTreeMap::new());
    while let Some(&cell) = inner.peek() {
        if let Some(count) = run(data, 'k').or(data.is_done().then_some(1)) {
            white.extend(inner.by_ref().take(count));
            continue;
        }
        if data.accept(char('.')).is_none() {
            down.insert(cell, sum(data)?);
            across.insert(cell, sum(data)?);
        }
        inner.next();
    }
    for column in (1..=columns).filter(|&column| white.contains(&Cell::new(1, column))) {
        down.insert(Cell::new(0, column), sum(data)?);
    }
    for row in (1..=rows).filter(|&row| white.contains(&Cell::new(row, 1))) {
        across.insert(Cell::new(row, 0), sum(data)?);
    }
    Ok(runs::kakuro(rows + 1, columns + 1, &white, [&across, &down]))
}
