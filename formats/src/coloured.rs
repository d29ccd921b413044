//! Coloured Sudoku: `M N`, then M colours from the highest priority down, then N rows of cells such as `5r` or `*#`.

use crate::error::{Fault, Parsed};
use crate::shapes::all_cells;
use crate::text::{is_digits, number, offset};
use crate::values::{require_size, tokens};
use crate::{Entry, ReadOptions};
use gridpuzzle_families::{Family, Grid, Value, limits};

const MOST_COLOURS: usize = limits::SYMBOLS - 1;

/// The lines of two numbers that colour names follow.
fn headers(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(move |line| {
        let mut words = tokens(&text[offset(text, line)..]);
        let is_name = |word: &str| word.chars().all(char::is_alphabetic);
        tokens(line).take(2).filter(|word| is_digits(word) && word.len() <= 3).count() == 2
            && words.nth(2).is_some_and(is_name)
            && words.find(|word| !is_name(word)).is_some_and(is_cell)
    })
}

/// The number and the colour of a cell.
pub(crate) fn halves(cell: &str) -> (&str, &str) {
    cell.split_at(cell.find(|ch: char| !ch.is_ascii_digit() && ch != '*' && ch != '.').unwrap_or(cell.len()))
}

fn is_cell(word: &str) -> bool {
    let (value, colour) = halves(word);
    (value == "*" || is_digits(value))
        && (colour == "#" || !colour.is_empty() && colour.chars().all(char::is_alphabetic))
}

/// The number, from 1, of a colour in either case; none for `#`.
pub(crate) fn colour(names: &[String], name: &str) -> Parsed<Option<Value>> {
    let exact = names.iter().position(|known| known == name);
    match exact.or_else(|| names.iter().position(|known| known.eq_ignore_ascii_case(name))) {
        None if name != "#" => Err(Fault::expected("one of the puzzle's colours or `#`", name)),
        index => Ok(index.map(|index| index as Value + 1)),
    }
}

pub(crate) fn recognises(text: &str) -> bool {
    headers(text).next().is_some()
}

pub(crate) fn split(text: &str) -> Vec<&str> {
    crate::text::cut_before(text, headers(text))
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    let mut words = tokens(text);
    let mut next = |what: &str| words.next().ok_or_else(|| Fault::expected(what, &text[text.trim_end().len()..]));
    let word = next("the number of colours")?;
    let count: usize = number(word, "the number of colours")?;
    if !(1..=MOST_COLOURS).contains(&count) {
        return Err(Fault::expected(format_args!("from 1 to the limit of {MOST_COLOURS} colours"), word));
    }
    let word = next("the side of the grid")?;
    let side = require_size(number(word, "the side of the grid")?, limits::SYMBOLS, word)?;
    let mut names = Vec::new();
    for _ in 0..count {
        let name = next("a colour")?;
        if is_cell(name) {
            return Err(Fault::expected(format_args!("{count} colours"), name));
        }
        names.push(name.to_owned());
    }
    let mut builder = Grid::builder(Family::ColouredSudoku, side, side);
    for cell in all_cells(side, side) {
        let word = next("another cell")?;
        let (value, name) = halves(word);
        builder = match value.parse::<Value>() {
            Ok(value) if (1..=side).contains(&value.into()) => builder.given(cell, value),
            _ if value == "*" => builder,
            _ => return Err(Fault::expected(format_args!("a number from 1 to {side} or `*`, then a colour"), word)),
        };
        builder = builder.given_colour(cell, colour(&names, name)?);
    }
    match words.next() {
        Some(extra) => Err(Fault::expected(format_args!("the end after {} cells", side * side), extra)),
        None => options.finish(builder.colours(names), text),
    }
}
