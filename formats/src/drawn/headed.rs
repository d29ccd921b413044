//! Our own drawings of pencil puzzles, which begin with the genre and the size, such as `Genre 6x8`.
//!
//! Those that are just rows of clues are read. The others are refused, so that none is taken for a Sudoku.

use super::clues;
use crate::error::{Fault, Parsed};
use crate::record::{self, Look};
use crate::shapes::all_cells;
use crate::text::{cut_before, number};
use crate::values::require_size;
use crate::{Entry, ReadOptions};
use gridpuzzle_families::draw;
use gridpuzzle_families::{Family, Grid, limits};

struct Heading<'a> {
    family: Family,
    rows: &'a str,
    columns: &'a str,
}

fn heading(line: &str) -> Option<Heading<'_>> {
    let line = line.trim();
    let (title, rest) = line.split_at(line.bytes().take(40).position(|byte| byte.is_ascii_digit())?);
    let (rows, columns) = rest.split([',', ':']).next()?.split_once('x')?;
    let family = Family::all().find(|family| title.strip_suffix(' ') == Some(family.genre().title))?;
    let is_size = [rows, columns].iter().all(|size| size.parse::<usize>().is_ok());
    (is_size && draw::has_heading(family.genre())).then_some(Heading { family, rows, columns })
}

/// Whether a heading stands above a drawing. Above a link or JSON, the same words are only a title.
pub(crate) fn recognises(text: &str) -> bool {
    let is_drawn = |line: &str| !line.trim().is_empty() && !line.contains(['/', '{', '(', ':']);
    text.contains('x')
        && text.lines().zip(text.lines().skip(1)).any(|(line, next)| heading(line).is_some() && is_drawn(next))
}

/// One part for each heading, and one for anything but titles above the first.
pub(crate) fn split(text: &str) -> Vec<&str> {
    let mut above = text.lines().take_while(|line| heading(line).is_none());
    let stray = above.find(|line| !matches!(record::look(line), Look::Nothing | Look::Title));
    cut_before(text, stray.into_iter().chain(text.lines().filter(|line| heading(line).is_some())))
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    let mut lines = text.lines();
    let Heading { family, rows, columns } =
        lines.next().and_then(heading).ok_or_else(|| Fault::expected("a genre and a size", text))?;
    let genre = family.genre();
    let refusal = |place| {
        let advice = "give it as JSON or as a link, which `--format json` and `--format puzzlink` write";
        Fault::unsupported(place, format!("this {} drawing cannot be read back; {advice}", genre.title))
    };
    if !draw::is_rows_of_clues(genre) {
        return Err(refusal(text));
    }
    let rows = require_size(number(rows, "a size")?, limits::SIDE, rows)?;
    let columns = require_size(number(columns, "a size")?, limits::SIDE, columns)?;
    let mut tokens = Vec::new();
    for row in 1..=rows {
        let line = lines.next().unwrap_or(&text[text.len()..]);
        let found = line.split_whitespace().count();
        if found != columns {
            return Err(Fault::new(line, format!("expected {columns} cells in row {row}, found {found}")));
        }
        tokens.extend(line.split_whitespace());
    }
    let mut builder = Grid::builder(family, rows, columns);
    for (cell, token) in all_cells(rows, columns).zip(tokens).filter(|&(_, token)| token != ".") {
        let given = clues::clue(genre, token)?;
        builder = given.into_iter().fold(builder, |builder, given| builder.given(cell, given));
    }
    // The rules that a drawing cannot show follow it at once, and any solution has a line of its own above it.
    let next = lines.next().filter(|line| !line.trim().is_empty());
    let has_solution = next.is_some_and(|line| line.starts_with("Solution"));
    if let Some(line) = next.filter(|_| !has_solution) {
        return Err(refusal(line));
    }
    if let Some(line) =
        lines.skip_while(|line| !line.trim().is_empty() && has_solution).find(|line| !line.trim().is_empty())
    {
        return Err(Fault::expected("the genre and the size of the next drawing", line));
    }
    options.finish(builder, text)
}
