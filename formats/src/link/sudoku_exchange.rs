//! Sudoku Exchange links, whose `s` is 81 cells or a shorter code for them.

use crate::error::{Fault, Parsed};
use crate::text::characters;
use crate::{Entry, ReadOptions};
use gridpuzzle_families::{Family, Grid, Value};

/// The character at index `i` is the digit `i % 10`, and then `i / 10` blanks.
const CODES: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx";

pub(super) fn read(code: &str, options: &ReadOptions) -> Parsed<Entry> {
    let mut values = Vec::new();
    for symbol in characters(code) {
        let index = if "._-".contains(symbol) { Some(0) } else { CODES.find(symbol) };
        let index = index.ok_or_else(|| Fault::expected("a digit or a letter up to `x`", symbol))?;
        values.push(index as Value % 10);
        values.resize(values.len() + index / 10, 0);
        if values.len() > 81 {
            return Err(Fault::new(symbol, "expected 81 cells in a Sudoku Exchange link, found more"));
        }
    }
    if values.len() < 81 {
        return Err(Fault::new(code, format!("expected 81 cells in a Sudoku Exchange link, found {}", values.len())));
    }
    options.finish(Grid::builder(Family::Sudoku, 9, 9).givens(&values), code)
}
