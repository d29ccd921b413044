//! Rows of clues, for a pencil puzzle. The user names the genre.

use crate::drawn::janko;
use crate::error::{Fault, Parsed, build};
use crate::text::{characters, has_word, is_comment, number, offset};
use crate::values::{self, TOO_MANY_CELLS, is_blank, is_null};
use crate::{Entry, ReadOptions};
use gridpuzzle_families::draw::{ARROWS, WALL, glyph};
use gridpuzzle_families::genre::{Frame, Givens, Shape};
use gridpuzzle_families::{Genre, Layer, Value};
use std::borrow::Cow;

/// A line of this many cells, if they make a square, is a whole puzzle.
const WHOLE_LINE: usize = 81;

/// What one cell prints. A symbol may be written as its name, its first letter, its glyph or its number.
pub(crate) fn clue(genre: &Genre, token: &str) -> Parsed<Option<Value>> {
    let givens = &genre.givens;
    let is_black = matches!(token, "#" | "B" | WALL);
    let name: Cow<str> = match givens {
        Givens::Numbers { .. } if genre.frame == Frame::Wall && is_black => "?".into(),
        Givens::Symbols(_) if is_black && givens.named("block").is_some() => "block".into(),
        Givens::Lists if token.len() <= 4 => characters(token).collect::<Vec<_>>().join(" ").into(),
        Givens::Arrows => {
            ARROWS.iter().fold(token.to_owned(), |name, (sign, arrow)| name.replace(arrow, &sign.to_string())).into()
        }
        _ => token.into(),
    };
    if let Some(value) = givens.named(&name) {
        return Ok(Some(value));
    }
    match givens {
        Givens::Answers if token == "0" || is_blank(token, 0) => Ok(None),
        Givens::Answers => number(token, "a number or `.`").map(Some),
        Givens::None | Givens::Lists | Givens::Arrows if matches!(token, "." | "-" | "_") => Ok(None),
        Givens::None => Err(Fault::expected("a blank", token)),
        Givens::Lists => Err(Fault::expected("up to four digits or `.`", token)),
        Givens::Arrows => Err(Fault::expected("an arrow such as `2>` or `1v`, or `.`", token)),
        &Givens::Numbers { low, high, .. } => match token.parse::<Value>() {
            Ok(value) if (low..=high).contains(&value) => Ok(Some(value)),
            Ok(0) => Ok(None),
            _ if is_blank(token, 0) => Ok(None),
            _ => Err(Fault::expected(format_args!("a clue from {low} to {high} or `.`"), token)),
        },
        Givens::Symbols(names) => {
            let is_meant = |&(name, number): &(&str, Value)| {
                [name, name.get(..1).unwrap_or(name), glyph(name)].iter().any(|it| it.eq_ignore_ascii_case(token))
                    || token.parse() == Ok(number)
            };
            match names.iter().map(AsRef::as_ref).zip(1..).find(is_meant) {
                Some((_, number)) => Ok(Some(number)),
                // `*` and `x`, which are blanks elsewhere, may be meant as symbols.
                None if matches!(token, "" | " " | "." | "-" | "_" | "0") || is_null(token) => Ok(None),
                None => Err(Fault::expected(format_args!("{} or `.`", names.join(", ")), token)),
            }
        }
    }
}

/// The words of a line if it has several, and otherwise its characters.
fn cells<'a>(line: &'a str, options: &ReadOptions) -> Vec<&'a str> {
    let words: Vec<_> = values::tokens(line).take(TOO_MANY_CELLS).collect();
    match words[..] {
        [word] if !options.space_separated => characters(word).take(TOO_MANY_CELLS).collect(),
        _ => words,
    }
}

fn is_row(line: &str, options: &ReadOptions) -> bool {
    let cells = cells(line, options);
    !cells.is_empty() && cells.iter().all(|cell| clue(options.bare_family().genre(), cell).is_ok())
}

fn is_title(line: &str, options: &ReadOptions) -> bool {
    has_word(line) && !line.contains(['/', '.', '(', ':']) && !is_row(line, options)
}

/// Where `#` is a black cell, a row may begin with it.
fn is_remark(line: &str, options: &ReadOptions) -> bool {
    is_comment(line) && !is_row(line, options)
}

fn content<'a>(text: &'a str, options: &ReadOptions) -> impl Iterator<Item = &'a str> + Clone {
    text.lines().filter(|line| !line.trim().is_empty() && !is_remark(line, options))
}

/// Counts round a loop along the edges are digits, and are left to the readers of a Sudoku's many layouts.
pub(crate) fn recognises(text: &str, options: &ReadOptions) -> bool {
    let genre = options.bare_family().genre();
    genre.shape == Shape::Rectangle
        && genre.answer != [Layer::Edges]
        && content(text, options).find(|line| !is_title(line, options)).is_some_and(|line| is_row(line, options))
        && !janko::recognises(text, options)
}

/// One part for each paragraph, or for each line that is a whole puzzle.
pub(crate) fn split<'a>(text: &'a str, options: &ReadOptions) -> Vec<&'a str> {
    let mut parts = Vec::new();
    let mut rest = text;
    while let Some(first) = content(rest, options).find(|line| !is_title(line, options)) {
        let rows: Vec<_> = rest[offset(rest, first)..].lines().take_while(|line| !line.trim().is_empty()).collect();
        let rows: Vec<_> = rows.into_iter().filter(|line| !is_remark(line, options)).collect();
        let width = cells(first, options).len();
        let are_puzzles = width >= WHOLE_LINE && values::side_of(width).is_some() && rows.len() != width;
        let last = rows[rows.len() - 1];
        let (paragraph, after) = rest.split_at(offset(rest, last) + last.len());
        parts.extend(if are_puzzles { rows } else { vec![paragraph] });
        rest = after;
    }
    parts.extend(content(rest, options).next());
    parts
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    let family = options.bare_family();
    let titles: Vec<_> = content(text, options).take_while(|line| is_title(line, options)).collect();
    let rows: Vec<_> = content(text, options).skip(titles.len()).map(|line| cells(line, options)).collect();
    let place = text.trim_start();
    let width = values::require_rectangle(&rows, place)?;
    let width = if rows.len() == 1 { values::side_of(width).unwrap_or(width) } else { width };
    let mut entry = Entry::from(build(values::rectangle(&rows.concat(), width, place, family, options)?, place)?);
    titles.into_iter().for_each(|title| entry.warn_of_text(title));
    Ok(entry)
}
