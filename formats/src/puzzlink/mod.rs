//! The queries of pzpr, the player behind puzz.link and pzv.jp: `TYPE/COLS/ROWS/DATA`.

mod file;
mod write;

pub(crate) use file::{read_file, recognises_file, split_files};
pub(crate) use write::write;

use crate::error::{Fault, Parsed, quote};
use crate::shapes::all_cells;
use crate::text::{Scanner, is_digits, number};
use crate::values::require_size;
use crate::{Entry, ReadOptions, runs};
use gridpuzzle_families::{Cell, Clue, ClueKind, Family, Grid, GridBuilder, Value, limits};
use nom::branch::alt;
use nom::bytes::complete::take;
use nom::character::complete::{anychar, char, satisfy};
use nom::combinator::{map_opt, map_res};
use nom::sequence::preceded;
use std::collections::{BTreeMap, BTreeSet};

/// A Kakuro's sums from 0 to 45.
const SUMS: &str = "0123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ";

#[derive(Clone, Copy, PartialEq)]
enum Genre {
    Slitherlink,
    Sudoku,
    Kakuro,
    Skyscrapers,
}

impl Genre {
    fn named(name: &str) -> Parsed<Self> {
        match name.trim_end_matches("_edit").trim_end_matches("_play") {
            "slither" | "slitherlink" => Ok(Self::Slitherlink),
            "sudoku" => Ok(Self::Sudoku),
            "kakuro" => Ok(Self::Kakuro),
            "skyscrapers" | "skyscraper" | "building" => Ok(Self::Skyscrapers),
            "" => Err(Fault::expected("a genre", name)),
            name => Err(Fault::unsupported(name, format!("the puzz.link genre {} is not supported", quote(name)))),
        }
    }
}

/// The query without the `key=value&` pairs before the puzzle.
fn without_settings(query: &str) -> &str {
    let is_setting = |part: &&str| part.split('/').next().unwrap_or(part).contains('=');
    query.split(['&', '#']).find(|part| !is_setting(part)).unwrap_or(query)
}

fn is_embedded_file(query: &str) -> bool {
    query.contains('/') && query.split('/').take(2).any(file::is_header)
}

/// Whether the text has the shape of a query, whatever its genre.
pub(crate) fn is_query(query: &str) -> bool {
    let query = without_settings(query);
    is_embedded_file(query) || query.split('/').skip(1).take(4).filter(|segment| is_digits(segment)).count() >= 2
}

/// Whether the text is a query that can be nothing else.
pub(crate) fn is_known_query(query: &str) -> bool {
    let query = without_settings(query);
    let name = query.split('/').next().unwrap_or(query);
    is_embedded_file(query) || is_query(query) && Genre::named(name).is_ok()
}

/// Whether the line is a query without its link.
pub(crate) fn is_bare_query(line: &str) -> bool {
    line.contains('/') && (is_embedded_file(line) || !line.contains(char::is_whitespace) && is_known_query(line))
}

fn refuse_variant(segment: Option<&str>) -> Parsed<()> {
    let Some(segment) = segment else { return Ok(()) };
    let message = format!("the author has declared variant rules, and {} is not supported", quote(segment));
    Err(Fault::unsupported(segment, message))
}

pub(crate) fn read(query: &str, options: &ReadOptions) -> Parsed<Entry> {
    let query = without_settings(query);
    if is_embedded_file(query) {
        return read_file(query, options);
    }
    let query = query.split_whitespace().next().unwrap_or(query);
    let mut segments = query.split('/').peekable();
    let genre = Genre::named(segments.next().unwrap_or(query))?;
    refuse_variant(segments.next_if(|segment| segment.starts_with("v:")))?;
    let flags = segments.next_if(|segment| !is_digits(segment)).unwrap_or_default();
    if !(flags.is_empty() || flags == "f" && genre == Genre::Slitherlink) {
        return Err(Fault::unsupported(flags, format!("the flag {} is not supported", quote(flags))));
    }
    let mut size = || {
        let segment = segments.next().unwrap_or(&query[query.len()..]);
        require_size(number(segment, "a width and a height")?, limits::SIDE, segment)
    };
    let columns = size()?;
    let rows = size()?;
    let mut data = Scanner::new(segments.next().unwrap_or_default());
    let mut builder = match genre {
        Genre::Sudoku => fill(Grid::builder(Family::Sudoku, rows, columns), (rows, columns), &mut data, hexadecimal)?,
        Genre::Kakuro => kakuro(rows, columns, &mut data)?,
        Genre::Slitherlink => slitherlink(rows, columns, &mut data)?,
        Genre::Skyscrapers => skyscrapers(rows, columns, &mut data)?,
    };
    if flags == "f" {
        builder = builder.clue(ClueKind::VisitsEveryPoint);
    }
    data.finish("the end, as the grid is full")?;
    Scanner::new(segments.find(|segment| !segment.is_empty()).unwrap_or_default()).finish("the end of the link")?;
    options.finish(builder, query)
}

/// A letter from `first` to `z`, as a count from 1.
fn run(data: &mut Scanner, first: char) -> Option<usize> {
    data.accept(satisfy(|ch| (first..='z').contains(&ch))).map(|letter| letter as usize - first as usize + 1)
}

/// Reads a value, and the number of blanks after it.
type ReadClue = fn(&mut Scanner) -> Parsed<(Value, usize)>;

/// The values among `count` places, each with its index.
fn values(count: usize, data: &mut Scanner, clue: ReadClue) -> Parsed<Vec<(usize, Value)>> {
    let mut values = Vec::new();
    let mut index = 0;
    while index < count && !data.is_done() {
        if let Some(blanks) = run(data, 'g').or_else(|| data.accept(char('.')).map(|_| 1)) {
            index += blanks;
        } else {
            let (value, blanks) = clue(data)?;
            values.push((index, value));
            index += 1 + blanks;
        }
    }
    Ok(values)
}

fn fill(
    mut builder: GridBuilder,
    (rows, columns): (usize, usize),
    data: &mut Scanner,
    clue: ReadClue,
) -> Parsed<GridBuilder> {
    for (index, value) in values(rows * columns, data, clue)? {
        builder = builder.given(Cell::new(index / columns, index % columns), value);
    }
    Ok(builder)
}

fn slitherlink(rows: usize, columns: usize, data: &mut Scanner) -> Parsed<GridBuilder> {
    fill(Grid::builder(Family::Slitherlink, rows, columns), (rows, columns), data, |data| {
        let code = data.expect("a clue from `0` to `e`, or blanks", map_opt(anychar, |ch| ch.to_digit(15)))?;
        Ok((code as Value % 5, code as usize / 5))
    })
}

fn hexadecimal(data: &mut Scanner) -> Parsed<(Value, usize)> {
    let digits = alt((preceded(char('-'), take(2usize)), take(1usize)));
    let value = map_res(digits, |digits| Value::from_str_radix(digits, 16));
    Ok((data.expect("a hexadecimal value, or blanks", value)?, 0))
}

/// Each place in a frame round the grid, and the cells that it looks along: top, bottom, left, then right.
fn sight_lines(rows: usize, columns: usize) -> Vec<(Cell, Vec<Cell>)> {
    let down = |column| (0..rows).map(move |row| Cell::new(row, column));
    let across = |row| (0..columns).map(move |column| Cell::new(row, column));
    let top = (0..columns).map(|column| (Cell::new(0, column + 1), down(column).collect()));
    let bottom = (0..columns).map(|column| (Cell::new(rows + 1, column + 1), down(column).rev().collect()));
    let left = (0..rows).map(|row| (Cell::new(row + 1, 0), across(row).collect()));
    let right = (0..rows).map(|row| (Cell::new(row + 1, columns + 1), across(row).rev().collect()));
    top.chain(bottom).chain(left).chain(right).collect()
}

fn skyscrapers(rows: usize, columns: usize, data: &mut Scanner) -> Parsed<GridBuilder> {
    let lines = sight_lines(rows, columns);
    let mut builder = Grid::builder(Family::Towers, rows, columns);
    for (index, count) in values(lines.len(), data, hexadecimal)? {
        builder = builder.clue(Clue::new(ClueKind::Skyscraper(count), lines[index].1.iter().copied()));
    }
    fill(builder, (rows, columns), data, hexadecimal)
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
