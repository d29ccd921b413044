//! Grids as programs write them: nested lists in Python, NumPy, C, Java, Rust and their like.

use super::rows;
use crate::error::{Fault, Parsed};
use crate::remarks::{self, names_rule};
use crate::text::{characters, cut_before, is_digits, offset};
use crate::values::{TOO_MANY_CELLS, is_blank, side_of};
use crate::{Entry, ReadOptions, answer};

/// Brackets nested deeper than this hold no grid.
const MOST_DEPTH: usize = 32;
/// Shorter lists are coordinates or sizes.
const SHORTEST_ROW: usize = 3;
/// A shorter list of cells could be one row of a large grid.
const SHORTEST_GRID: usize = 81;
/// What a program calls the array that solves a puzzle.
const ANSWER_NAMES: [&str; 5] = ["solution", "solved", "answer", "output", "expected"];

/// A grid and the text of its literal.
struct Array<'a> {
    text: &'a str,
    rows: Vec<Vec<&'a str>>,
}

/// A list whose closing bracket is still to come.
#[derive(Default)]
struct Open<'a> {
    start: usize,
    items: Vec<&'a str>,
    rows: Vec<Vec<&'a str>>,
}

/// The words, strings and brackets of source code, without its comments. A string keeps its quotes.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start_matches(is_separator);
            let (token, after) = rest.split_at(token_length(rest)?);
            rest = after;
            if !token.starts_with('#') && !token.starts_with("//") && !token.starts_with("/*") {
                return Some(token);
            }
        }
    })
}

fn is_separator(ch: char) -> bool {
    ch.is_whitespace() || ch == ',' || ch == ';'
}

fn token_length(text: &str) -> Option<usize> {
    let until = |end: Option<usize>| end.unwrap_or(text.len());
    Some(match text.as_bytes() {
        [] => return None,
        [b'#', ..] | [b'/', b'/', ..] => until(text.find('\n')),
        [b'/', b'*', ..] => until(text.find("*/").map(|end| end + 2)),
        [b'[' | b'{' | b'(' | b']' | b'}' | b')', ..] => 1,
        [quote @ (b'"' | b'\''), inner @ ..] => match memchr::memchr2(*quote, b'\n', inner) {
            Some(end) if inner[end] == *quote => end + 2,
            _ => 1,
        },
        _ => until(text.find(|ch: char| is_separator(ch) || "[]{}()".contains(ch))),
    })
}

/// An item without its quotes, and a whole number without the point that NumPy prints.
fn bare(item: &str) -> &str {
    let item = if item.len() > 1 { item.trim_matches(['"', '\'']) } else { item };
    let whole = item.strip_suffix(".0").or_else(|| item.strip_suffix('.'));
    whole.filter(|whole| is_digits(whole)).unwrap_or(item)
}

fn is_cell(item: &str) -> bool {
    is_blank(item, 0) || item.len() <= 4 && is_digits(item) || item.len() == 1
}

/// The rows of a list of strings, each as long as the list.
fn rows_of_strings<'a>(items: &[&'a str]) -> Option<Vec<Vec<&'a str>>> {
    let is_row = |item: &&str| item.len() == items.len() + 2 && item.starts_with(['"', '\'']) && item.is_ascii();
    let row = |item: &&'a str| characters(&item[1..item.len() - 1]).collect::<Vec<_>>();
    let has_cells = items.iter().any(|item| item.contains(|ch: char| ch.is_ascii_digit() || ch == '.'));
    (items.len() > SHORTEST_ROW && has_cells && items.iter().all(is_row)).then(|| items.iter().map(row).collect())
}

/// The first grid in the text.
fn first<'a>(text: &'a str, options: &ReadOptions) -> Option<Array<'a>> {
    memchr::memchr3(b'[', b'{', b'(', text.as_bytes())?;
    let mut open = Vec::<Open>::new();
    let mut held = 0;
    for token in tokens(text) {
        if matches!(token, "[" | "{" | "(") {
            if open.len() == MOST_DEPTH {
                return None;
            }
            open.push(Open { start: offset(text, token), ..Open::default() });
            continue;
        }
        if !matches!(token, "]" | "}" | ")") {
            // What is cut off here leaves a grid too large or ragged, so it is still refused.
            if let Some(list) = open.last_mut().filter(|_| held < 2 * TOO_MANY_CELLS) {
                list.items.push(token);
                held += 1;
            }
            continue;
        }
        let Some(list) = open.pop() else { continue };
        let literal = &text[list.start..=offset(text, token)];
        match list.close(options) {
            rows if rows.len() >= SHORTEST_ROW => return Some(Array { text: literal, rows }),
            rows => match open.last_mut() {
                Some(outer) => outer.rows.extend(rows),
                None => held = 0,
            },
        }
    }
    None
}

impl<'a> Open<'a> {
    /// The rows that the list holds: none, itself as one row, or those of a grid.
    fn close(self, options: &ReadOptions) -> Vec<Vec<&'a str>> {
        if !self.rows.is_empty() {
            return self.rows;
        }
        if let Some(rows) = rows_of_strings(&self.items) {
            return rows;
        }
        let cells: Vec<_> = self.items.into_iter().map(bare).collect();
        if cells.len() < SHORTEST_ROW || 2 * cells.iter().filter(|cell| is_cell(cell)).count() <= cells.len() {
            return Vec::new();
        }
        match side_of(cells.len()).filter(|_| cells.len() >= SHORTEST_GRID && options.bare_family().is_latin()) {
            Some(side) => cells.chunks(side).map(Vec::from).collect(),
            None => vec![cells],
        }
    }
}

/// Each grid, with the text between it and the grid before.
fn all<'a>(text: &'a str, options: &ReadOptions) -> impl Iterator<Item = (&'a str, Array<'a>)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let array = first(rest, options)?;
        let (before, from) = rest.split_at(offset(rest, array.text));
        rest = &from[array.text.len()..];
        Some((before, array))
    })
}

/// The last line with words before an array, such as `board =`.
fn name(before: &str) -> &str {
    before.lines().rfind(|line| line.contains(char::is_alphabetic)).unwrap_or_default()
}

fn is_answer(before: &str) -> bool {
    let name = name(before).to_lowercase();
    // LeetCode's boards follow `class Solution`, and an example's input follows the output of the one before.
    !name.contains("input") && !name.contains("class") && ANSWER_NAMES.iter().any(|word| name.contains(word))
}

/// Whether an array belongs to the puzzle before it, as its answer or as something like its regions.
fn is_attached(before: &str) -> bool {
    is_answer(before) || names_rule(name(before))
}

/// Whether the text has a grid in brackets. JSON with keys is left to its own reader.
pub(crate) fn recognises(text: &str, options: &ReadOptions) -> bool {
    first(text, options).is_some() && !text.contains("\":")
}

/// Whether the line is one puzzle in brackets, with no more than its answer after it.
pub(crate) fn is_line(line: &str, options: &ReadOptions) -> bool {
    let mut arrays = all(line, options);
    let is_puzzle = arrays.next().is_some_and(|(before, _)| !is_attached(before));
    is_puzzle && arrays.all(|(before, _)| is_attached(before)) && !line.contains("\":")
}

/// One part for each puzzle.
pub(crate) fn split<'a>(text: &'a str, options: &ReadOptions) -> Vec<&'a str> {
    let later = all(text, options).skip(1).filter(|(before, _)| !is_attached(before));
    cut_before(text, [text].into_iter().chain(later.map(|(before, _)| before)))
}

pub(crate) fn start<'a>(text: &'a str, options: &ReadOptions) -> &'a str {
    first(text, options).map_or(text, |array| array.text)
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    let mut arrays = all(text, options);
    let (_, puzzle) = arrays.next().ok_or_else(|| Fault::expected("a grid in brackets", text))?;
    let mut entry = rows::from_table(&puzzle.rows, puzzle.text, options)?;
    if let Some((_, solution)) = arrays.find(|(before, _)| is_answer(before)) {
        entry.set_attempt(answer::from_text(entry.grid(), &solution.rows.concat().join(" ")));
    }
    remarks::note_rules(&mut entry, text.lines());
    Ok(entry)
}
