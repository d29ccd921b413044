//! A Kakuro in rows, with the sums down and across in its black cells: `23\16`, or janko's `23,16`.

use super::{is_content, is_frame, is_note, notes};
use crate::classic::layout::is_bar;
use crate::error::{Fault, Parsed};
use crate::shapes::all_cells;
use crate::text::{cut_before, is_size};
use crate::values::{require_rectangle, require_size};
use crate::{Entry, ReadOptions, remarks, runs};
use gridpuzzle_families::{Cell, Family, GridBuilder, Value, limits};
use std::collections::{BTreeMap, BTreeSet};

/// More rows or columns than a Kakuro may have.
const TOO_MANY: usize = limits::SIDE + 2;

#[derive(Clone, Copy)]
enum Square {
    White(Option<Value>),
    /// The sums as they are written, with 0 for none.
    Black([u64; 2]),
    /// A dash or an empty field: black if the white cells have a mark of their own.
    Plain,
}

fn square(token: &str) -> Option<Square> {
    let is_all = |marks: &str| token.chars().all(|ch| marks.contains(ch));
    if let Some((first, second)) = token.split_once(['\\', '/', ',']) {
        return Some(Square::Black([sum(first)?, sum(second.trim_start_matches('\\'))?]));
    }
    if is_all("-") {
        Some(Square::Plain)
    } else if is_all("_.0?□") {
        Some(Square::White(None))
    } else if is_all("#*xXbBwW■█") {
        Some(Square::Black([0, 0]))
    } else {
        token.parse().ok().filter(|_| token.len() == 1).map(|digit| Square::White(Some(digit)))
    }
}

fn sum(text: &str) -> Option<u64> {
    let text = text.trim();
    if text.chars().all(|ch| "-_.#*xXwW".contains(ch)) { Some(0) } else { text.parse().ok() }
}

pub(super) fn has_sum(token: &str) -> bool {
    matches!(square(token), Some(Square::Black(sums)) if sums != [0, 0])
}

/// The cells of a row: between bars, between a spreadsheet's delimiters, or else between spaces.
fn cells(line: &str) -> Vec<&str> {
    let framed = line.trim().strip_prefix(is_bar).map(|inner| inner.strip_suffix(is_bar).unwrap_or(inner));
    let inner = framed.unwrap_or(line);
    let delimiter = ['|', '│', ',', ';'].into_iter().find(|&delimiter| inner.contains(delimiter));
    let trim = |field| str::trim_matches(field, [' ', '\t', '"', '\'']);
    match delimiter {
        Some(delimiter) => inner.split(delimiter).map(trim).take(TOO_MANY).collect(),
        None => inner.split_whitespace().map(trim).take(TOO_MANY).collect(),
    }
}

pub(crate) fn recognises(text: &str, options: &ReadOptions) -> bool {
    let signs: &[char] = if options.class == Some(Family::Kakuro) { &['\\', '/'] } else { &['\\'] };
    let lines = text.lines().filter(|line| line.contains(signs) && !is_note(line));
    let has_sums = lines.flat_map(cells).filter(|cell| cell.contains(signs) && has_sum(cell)).nth(1).is_some();
    has_sums && text.lines().filter(|line| is_content(line)).nth(1).is_some()
}

/// One part for each block of rows, unless the blocks are too short to be puzzles.
pub(crate) fn split(text: &str) -> Vec<&str> {
    let lines: Vec<_> = text.lines().filter(|line| !is_frame(line)).collect();
    let blocks: Vec<_> = lines.split(|line| !is_content(line)).filter(|block| !block.is_empty()).collect();
    let starts_black = |block: &&[&str]| {
        block.len() > 1 && !cells(block[0]).into_iter().any(|cell| matches!(square(cell), Some(Square::White(_))))
    };
    let later = blocks.iter().skip(1).map(|block| block[0]);
    if blocks.iter().all(starts_black) { cut_before(text, [text].into_iter().chain(later)) } else { vec![text] }
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    let lines: Vec<_> = text.lines().filter(|line| is_content(line) && !is_size(line)).take(TOO_MANY).collect();
    let mut rows: Vec<_> = lines.iter().map(|line| cells(line)).collect();
    // Cells copied from a spreadsheet have tabs between them, and nothing in the white ones.
    if rows.iter().any(|row| row.len() != rows[0].len()) && lines.iter().all(|line| line.contains('\t')) {
        rows = lines.iter().map(|line| line.split('\t').map(str::trim).take(TOO_MANY).collect()).collect();
    }
    let place = lines.first().unwrap_or(&text);
    let mut entry = options.finish(from_table(&rows, place)?, place)?;
    remarks::note_rules(&mut entry, notes(text));
    Ok(entry)
}

pub(super) fn from_table(rows: &[Vec<&str>], place: &str) -> Parsed<GridBuilder> {
    let width = rows.first().map_or(0, Vec::len);
    for count in [rows.len(), width] {
        require_size(count.saturating_sub(1), limits::SIDE, place)?;
    }
    require_rectangle(rows, place)?;
    let tokens = rows.concat();
    let parse = |token: &&str| square(token).ok_or_else(|| Fault::expected("sums such as `23\\16`, `_` or `#`", token));
    let squares: Vec<_> = tokens.iter().map(parse).collect::<Parsed<_>>()?;
    let has_marks = squares.iter().any(|square| matches!(square, Square::White(None)));
    let has_empty = tokens.contains(&"");
    let mut white = BTreeSet::new();
    let mut givens = Vec::new();
    let mut sums = [BTreeMap::new(), BTreeMap::new()];
    for ((cell, square), token) in all_cells(rows.len(), width).zip(squares).zip(&tokens) {
        match square {
            Square::Black(pair) => {
                for (sums, sum) in sums.iter_mut().zip(pair).filter(|(_, sum)| *sum > 0) {
                    sums.insert(cell, sum);
                }
            }
            Square::Plain if has_marks || has_empty && !token.is_empty() || cell.row == 0 || cell.column == 0 => {}
            Square::Plain => drop(white.insert(cell)),
            Square::White(given) => {
                white.insert(cell);
                givens.extend(given.map(|digit| (cell, digit)));
            }
        }
    }
    let token_at = |cell: Cell| rows[usize::from(cell.row)][usize::from(cell.column)];
    let [first, second] = &sums;
    // The sum down is nearly always written first, and the border shows when it is not.
    let ways = match stray_sum(&white, [second, first]) {
        None => [second, first],
        Some(_) if stray_sum(&white, [first, second]).is_none() => [first, second],
        Some(cell) => return Err(Fault::new(token_at(cell), format!("a sum in {cell} has no white cell after it"))),
    };
    let builder = runs::kakuro(rows.len(), width, &white, ways);
    Ok(givens.into_iter().fold(builder, |builder, (cell, digit)| builder.given(cell, digit)))
}

/// A black cell whose sum across or down starts no run.
fn stray_sum(white: &BTreeSet<Cell>, [across, down]: [&BTreeMap<Cell, u64>; 2]) -> Option<Cell> {
    let is_stray = |next: Option<Cell>| next.is_none_or(|next| !white.contains(&next));
    let stray_across = across.keys().find(|cell| is_stray(cell.offset(0, 1)));
    stray_across.or_else(|| down.keys().find(|cell| is_stray(cell.offset(1, 0)))).copied()
}
