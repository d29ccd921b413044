//! A Kakuro as CSP-Rules writes it: every row with its sums, then every column with its sums.

use crate::error::{Fault, Parsed};
use crate::runs;
use crate::text::number;
use gridpuzzle_families::{Cell, GridBuilder};
use std::collections::{BTreeMap, BTreeSet};

/// One of the two views of the board.
#[derive(Default)]
struct Half {
    white: BTreeSet<Cell>,
    sums: BTreeMap<Cell, u64>,
}

pub(super) fn read(side: usize, tokens: &[&str], form: &str) -> Parsed<GridBuilder> {
    let halves: Vec<_> = tokens.split(|token| *token == "//").filter(|half| !half.is_empty()).collect();
    let [rows, columns] = halves[..] else { return Err(Fault::expected("the rows, `//`, the columns and `//`", form)) };
    let across = half(side, rows, Cell::new)?;
    let down = half(side, columns, |line, place| Cell::new(place, line))?;
    if let Some(cell) = across.white.symmetric_difference(&down.white).next() {
        return Err(Fault::new(columns[0], format!("the rows and the columns disagree on whether {cell} is white")));
    }
    Ok(runs::kakuro(side, side, &across.white, [&across.sums, &down.sums]))
}

fn half(side: usize, tokens: &[&str], cell: fn(usize, usize) -> Cell) -> Parsed<Half> {
    let lines: Vec<_> = tokens.split(|token| *token == "/").filter(|line| !line.is_empty()).collect();
    if lines.len() + 1 != side {
        return Err(Fault::new(tokens[0], format!("expected {} lines ended by `/`, found {}", side - 1, lines.len())));
    }
    let mut half = Half::default();
    for (line, number_of_line) in lines.into_iter().zip(1..) {
        if line.len() > side {
            return Err(Fault::expected(format_args!("`/` after {side} cells"), line[side]));
        }
        for (place, &token) in line.iter().enumerate() {
            let cell = cell(number_of_line, place);
            match token {
                "B" | "b" => {}
                "." if place > 0 => drop(half.white.insert(cell)),
                _ => drop(
                    half.sums
                        .insert(cell, number(token, if place > 0 { "a sum, `B` or `.`" } else { "a sum or `B`" })?),
                ),
            }
        }
    }
    Ok(half)
}
