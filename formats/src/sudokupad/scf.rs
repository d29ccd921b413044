//! SudokuPad's `scf`: a 9x9 Sudoku, perhaps with diagonals or windows.

use crate::error::{Fault, Parsed, quote};
use crate::text::characters;
use crate::{Entry, ReadOptions};
use gridpuzzle_families::{ClueKind, Family, Grid, Value};

/// The character at place i stands for the digit i mod 10, and then i div 10 blanks.
const ALPHABET: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx";
const CELLS: usize = 81;

pub(super) fn read(payload: &str, options: &ReadOptions) -> Parsed<Entry> {
    let (cells, mut rest) = payload.split_once('*').unwrap_or((payload, ""));
    let mut builder = Grid::builder(Family::Sudoku, 9, 9).givens(&givens(cells)?);
    while let Some(flag) = characters(rest).next() {
        rest = &rest[flag.len()..];
        builder = match flag {
            "x" => builder.clue(ClueKind::Diagonal).clue(ClueKind::AntiDiagonal),
            "w" => builder.clue(ClueKind::Windoku),
            "t" => builder.name(take_text(&mut rest)),
            "a" => builder.author(take_text(&mut rest)),
            _ => return Err(Fault::unsupported(flag, format!("the `scf` option {} is not supported", quote(flag)))),
        };
    }
    options.finish(builder, payload)
}

/// Blanks at the end may be left out.
fn givens(cells: &str) -> Parsed<Vec<Value>> {
    let mut values = Vec::new();
    for letter in characters(cells) {
        let place = ALPHABET.find(letter).ok_or_else(|| Fault::expected("a digit or a letter up to `x`", letter))?;
        values.push((place % 10) as Value);
        values.resize(values.len() + place / 10, 0);
        if values.len() > CELLS {
            return Err(Fault::new(letter, format!("an `scf` link has at most {CELLS} cells")));
        }
    }
    if values.is_empty() {
        return Err(Fault::expected("the cells of a Sudoku", cells));
    }
    values.resize(CELLS, 0);
    Ok(values)
}

/// Text runs up to a star, and two stars stand for one.
fn take_text(rest: &mut &str) -> String {
    let mut text = String::new();
    loop {
        let (part, after) = rest.split_once('*').unwrap_or((rest, ""));
        text.push_str(part);
        *rest = after;
        let Some(more) = after.strip_prefix('*') else { return text };
        text.push('*');
        *rest = more;
    }
}
