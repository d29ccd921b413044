//! The run-length encodings of Tatham's descriptions.

use crate::error::{Fault, Parsed};
use crate::signs::inner_edges;
use crate::text::{Scanner, characters};
use crate::values::require_size;
use gridpuzzle_families::{Cell, Clue, ClueKind, Family, Grid, GridBuilder, Value, limits};
use nom::bytes::complete::take_while;
use nom::character::complete::{char, multispace0, satisfy, u16};
use std::collections::BTreeSet;

/// The family of Loopy's square grids, which CSP-Rules reads too.
pub(crate) const LOOPY: Family = Family::Slitherlink;

/// 1 for `a`, up to 26 for `z`.
pub(super) fn run_length(letter: char) -> usize {
    letter as usize - 'a' as usize + 1
}

pub(super) fn require_count(found: usize, wanted: usize, text: &str) -> Parsed<()> {
    let message = || format!("expected a description of {wanted} cells, found {found}");
    if found == wanted { Ok(()) } else { Err(Fault::new(text, message())) }
}

/// Cells in reading order, with 0 for a blank: a letter skips cells, and `_` only separates numbers.
pub(super) fn number_grid(side: usize, text: &str) -> Parsed<Vec<Value>> {
    let (mut values, mut scanner) = (Vec::new(), Scanner::new(text));
    while !scanner.is_done() && values.len() <= side * side {
        match scanner.accept(satisfy(|ch| ch == '_' || ch.is_ascii_lowercase())) {
            Some('_') => {}
            Some(letter) => values.resize(values.len() + run_length(letter), 0),
            None => values.push(scanner.expect("a number, `_` or a letter from a to z", u16)?),
        }
    }
    require_count(values.len(), side * side, text).map(|()| values)
}

/// Loopy's clues: a digit is a clue, and a letter skips cells.
pub(crate) fn loopy(rows: usize, columns: usize, text: &str) -> Parsed<GridBuilder> {
    let count = require_size(rows, limits::SIDE, text)? * require_size(columns, limits::SIDE, text)?;
    let (mut builder, mut index) = (Grid::builder(LOOPY, rows, columns), 0);
    for token in characters(text).filter(|token| !token.trim().is_empty()) {
        match token.as_bytes()[0] {
            clue @ b'0'..=b'4' => {
                builder = builder.given(Cell::new(index / columns, index % columns), (clue - b'0').into());
                index += 1;
            }
            letter @ b'a'..=b'z' => index += run_length(letter.into()),
            _ => return Err(Fault::expected("a clue from 0 to 4 or a letter from a to z", token)),
        }
    }
    require_count(index, count, text).map(|()| builder)
}

/// Unequal's fields: a value, then the neighbours that are smaller or, if `adjacent`, consecutive.
pub(crate) fn unequal(side: usize, adjacent: bool, text: &str) -> Parsed<GridBuilder> {
    let count = require_size(side, limits::SYMBOLS, text)?.pow(2);
    let family = if adjacent { Family::LatinSquare } else { Family::Futoshiki };
    let (mut builder, mut scanner) = (Grid::builder(family, side, side), Scanner::new(text.trim()));
    let (mut index, mut flagged) = (0, BTreeSet::new());
    while !scanner.is_done() && index < count {
        if let Some(letter) = scanner.accept(satisfy(|ch| ch.is_ascii_lowercase())) {
            index += run_length(letter);
            continue;
        }
        let cell = Cell::new(index / side, index % side);
        let (value, flags) = scanner.expect("a value", (u16, take_while(|ch| "URDL".contains(ch))))?;
        if value > 0 {
            builder = builder.given(cell, value);
        }
        for flag in characters(flags) {
            flagged.insert([neighbour(cell, flag, side)?, cell]);
        }
        if !scanner.is_done() {
            scanner.expect("`U`, `R`, `D`, `L` or a comma", (char(','), multispace0))?;
        }
        index += 1;
    }
    scanner.finish(format_args!("the end after {count} cells"))?;
    require_count(index, count, text)?;
    if let Some([a, b]) = flagged.iter().find(|&&[a, b]| flagged.contains(&[b, a]) != adjacent) {
        let cause = if adjacent { "only one is flagged as adjacent" } else { "each is flagged as the greater" };
        return Err(Fault::new(text, format!("of {a} and {b}, {cause}")));
    }
    if !adjacent {
        return Ok(builder.clues(flagged.into_iter().map(|pair| Clue::new(ClueKind::Less, pair))));
    }
    let dots = inner_edges(side).filter(|pair| flagged.contains(pair));
    Ok(builder.clues(dots.map(|pair| Clue::new(ClueKind::WhiteDot(1), pair))).clue(ClueKind::NegativeWhiteDot(1)))
}

fn neighbour(cell: Cell, flag: &str, side: usize) -> Parsed<Cell> {
    let (down, right) = match flag {
        "U" => (-1, 0),
        "D" => (1, 0),
        "L" => (0, -1),
        _ => (0, 1),
    };
    let inside = cell.offset(down, right).filter(|other| usize::from(other.row.max(other.column)) < side);
    inside.ok_or_else(|| Fault::new(flag, format!("the flag `{flag}` of {cell} points out of the grid")))
}
