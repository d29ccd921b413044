//! The `.sudoku` format: 81 cells, then constraints between semicolons. White space means nothing.

use crate::error::{Fault, Parsed, quote};
use crate::shapes::{column, row};
use crate::text::{Scanner, characters, offset};
use crate::{Entry, ReadOptions, values};
use gridpuzzle_families::{Cell, Clue, ClueKind, Family, ValueSet};
use nom::bytes::complete::take;
use nom::character::complete::{alpha1, one_of, u64};
use nom::combinator::{all_consuming, map, map_parser};
use nom::multi::many1;

fn is_cell(ch: char) -> bool {
    ch == '.' || ch.is_ascii_digit()
}

/// The cells and the constraints, past any title.
fn parts(text: &str) -> Option<(&str, &str)> {
    let is_grid = |line: &&str| {
        let mut start = line.chars().filter(|ch| !ch.is_whitespace()).take(9).peekable();
        start.peek().is_some() && start.all(is_cell)
    };
    let text = &text[offset(text, text.lines().find(is_grid)?)..];
    let (cells, rest) = text.split_at(text.find(|ch: char| !is_cell(ch) && !ch.is_whitespace())?);
    Some((cells, rest.trim_start_matches(|ch: char| ch == ';' || ch.is_whitespace())))
}

fn squeezed(item: &str) -> String {
    item.chars().filter(|ch| !ch.is_whitespace()).map(|ch| ch.to_ascii_uppercase()).collect()
}

/// Whether about 81 cells are followed by something that can only be a constraint.
pub(crate) fn recognises(text: &str) -> bool {
    parts(text).is_some_and(|(cells, rest)| {
        let count = cells.bytes().filter(|byte| !byte.is_ascii_whitespace()).take(100).count();
        let looks_like_one = |item: &str| {
            let item = squeezed(item);
            let name = item.trim_end_matches(|ch: char| ch.is_ascii_digit());
            let digits = item.len() - name.len();
            let is_code = (1..=2).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_alphabetic());
            match name {
                "KN" | "K" | "Q" | "M" => digits == 0,
                "T" | "C" | "SR" | "SC" => digits >= 2,
                _ => is_code && (digits >= 4 || rest.trim_end().ends_with(';') || count == 81 && cells.ends_with('\n')),
            }
        };
        // Lines that each have a puzzle and a tail are a batch.
        let is_batch =
            rest.lines().skip(1).any(|line| line.trim_start().get(..81).is_some_and(|run| run.chars().all(is_cell)));
        (72..=90).contains(&count) && !is_batch && rest.split([';', '\n']).next().is_some_and(looks_like_one)
    })
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    let (cells, rest) = parts(text).ok_or_else(|| Fault::expected("81 cells and constraints", text))?;
    let cells: Vec<_> = cells.split_whitespace().flat_map(characters).collect();
    if cells.len() != 81 {
        return Err(Fault::new(rest, format!("expected 81 cells before the constraints, found {}", cells.len())));
    }
    let mut builder = values::square(&cells, text, Family::Sudoku, options)?;
    for item in rest.split(';').map(str::trim).filter(|item| !item.is_empty()) {
        builder = builder.clue(constraint(&squeezed(item)).map_err(|fault| fault.moved_to(item))?);
    }
    options.finish(builder, rest)
}

fn constraint(item: &str) -> Parsed<Clue> {
    let mut scanner = Scanner::new(item);
    let index = || map(one_of("123456789"), |digit| digit as usize - '1' as usize);
    let cells = || many1(map((index(), index()), |(row, column)| Cell::new(row, column)));
    let cell_list = "cells, each a row and a column from 1 to 9";
    let clue = match scanner.expect("a constraint such as `T1112`, `C101112` or `KN`", alpha1)? {
        "T" => Clue::new(ClueKind::Thermometer, scanner.expect(cell_list, cells())?),
        "C" => {
            let sum = scanner.expect("a sum of two digits", map_parser(take(2usize), all_consuming(u64)))?;
            Clue::new(ClueKind::Cage(Some(sum)), scanner.expect(cell_list, cells())?)
        }
        name @ ("SR" | "SC") => {
            let (line, sum) = scanner.expect("a row or column from 1 to 9, and a sum", (index(), u64))?;
            Clue::new(ClueKind::Sandwich(sum), if name == "SR" { row(9, line) } else { column(9, line) })
        }
        "KN" => ClueKind::AntiKnight.into(),
        "K" => ClueKind::AntiKing.into(),
        "Q" => ClueKind::AntiQueen(ValueSet::from_iter([9])).into(),
        "M" => ClueKind::Miracle.into(),
        name => return Err(Fault::unsupported(name, format!("the constraint {} is not supported", quote(name)))),
    };
    scanner.finish("`;` after a constraint whose cells each have a row and a column from 1 to 9").map(|()| clue)
}
