//! pzprv3 save files. Inside a link, `/` stands for their line ends.

use super::{Genre, refuse_variant, sight_lines};
use crate::error::{Fault, Parsed, quote};
use crate::json::node::Node;
use crate::shapes::all_cells;
use crate::text::{cut_before, is_comment, number};
use crate::values::require_size;
use crate::{Entry, ReadOptions, runs};
use gridpuzzle_families::{Cell, Clue, ClueKind, Family, Grid, GridBuilder, limits};
use std::collections::{BTreeMap, BTreeSet};

pub(super) fn is_header(line: &str) -> bool {
    let version = line.trim().strip_prefix("pzprv3");
    version.is_some_and(|version| version.chars().all(|ch| ch == '.' || ch.is_ascii_digit()))
}

/// Whether a line of the text is the header of a save file.
pub(crate) fn recognises_file(text: &str) -> bool {
    text.contains("pzprv3") && text.lines().any(is_header)
}

/// One part for each save file. A line `v:` above a header belongs to it.
pub(crate) fn split_files(text: &str) -> Vec<&str> {
    let with_previous = text.lines().zip(std::iter::once("").chain(text.lines()));
    let headers = with_previous.filter(|(line, _)| is_header(line));
    cut_before(text, headers.map(|(line, above)| if above.starts_with("v:") { above } else { line }))
}

/// Reads the clues. The player's progress, which follows them, is left out.
pub(crate) fn read_file(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    let end = &text[text.len()..];
    let lines = text.lines().filter(|line| !is_comment(line)).flat_map(|line| line.split('/'));
    let mut lines = lines.map(str::trim).filter(|line| !line.is_empty()).peekable();
    refuse_variant(lines.next_if(|line| line.starts_with("v:")))?;
    lines.next();
    let genre = Genre::named(lines.next().unwrap_or(end))?;
    let mut size = || {
        let line = lines.next().unwrap_or(end);
        require_size(number(line, "a size")?, limits::SIDE, line)
    };
    let rows = size()?;
    let columns = if genre == Genre::Sudoku { rows } else { size()? };
    let visits_every_point = genre == Genre::Slitherlink && lines.next_if_eq(&"f").is_some();
    let border = match genre {
        Genre::Kakuro => 1,
        Genre::Skyscrapers => 2,
        Genre::Sudoku | Genre::Slitherlink => 0,
    };
    let table = table(lines.chain(std::iter::repeat(end)), rows + border, columns + border)?;
    let mut builder = match genre {
        Genre::Sudoku => numbers(Grid::builder(Family::Sudoku, rows, columns), &table)?,
        Genre::Slitherlink => numbers(Grid::builder(Family::Slitherlink, rows, columns), &table)?,
        Genre::Kakuro => kakuro(rows + 1, columns + 1, &table)?,
        Genre::Skyscrapers => skyscrapers(rows, columns, &table)?,
    };
    if visits_every_point {
        builder = builder.clue(ClueKind::VisitsEveryPoint);
    }
    let mut entry = options.finish(builder, text)?;
    if let Some(comment) = comment(text) {
        entry.note_unread(format!("the author's comment {}", quote(&comment)));
    }
    Ok(entry)
}

type Table<'a> = BTreeMap<Cell, &'a str>;

fn table<'a>(lines: impl Iterator<Item = &'a str>, rows: usize, columns: usize) -> Parsed<Table<'a>> {
    let mut table = Table::new();
    for (row, line) in lines.take(rows).enumerate() {
        let found = line.split_whitespace().count();
        if found != columns {
            return Err(Fault::new(line, format!("expected {columns} cells in row {}, found {found}", row + 1)));
        }
        table.extend(line.split_whitespace().enumerate().map(|(column, token)| (Cell::new(row, column), token)));
    }
    Ok(table)
}

/// `.` is a blank, and `-` a question mark, which says nothing either.
fn numbers(mut builder: GridBuilder, table: &Table) -> Parsed<GridBuilder> {
    for (&cell, token) in table.iter().filter(|(_, token)| !matches!(**token, "." | "-")) {
        builder = builder.given(cell, number(token, "a number or `.`")?);
    }
    Ok(builder)
}

/// A black cell is `across,down`. One on the border has just the sum that looks into the grid.
fn kakuro(rows: usize, columns: usize, table: &Table) -> Parsed<GridBuilder> {
    let sum = |token: &str| if matches!(token, "." | "-1") { Ok(0) } else { number::<u64>(token, "a sum") };
    let mut white = BTreeSet::new();
    let mut across = BTreeMap::new();
    let mut down = BTreeMap::new();
    for (&cell, &token) in table {
        if cell.row == 0 {
            down.insert(cell, sum(token)?);
        } else if cell.column == 0 {
            across.insert(cell, sum(token)?);
        } else if token == "." {
            white.insert(cell);
        } else {
            let (first, second) = token.split_once(',').ok_or_else(|| Fault::expected("two sums or `.`", token))?;
            across.insert(cell, sum(first)?);
            down.insert(cell, sum(second)?);
        }
    }
    Ok(runs::kakuro(rows, columns, &white, [&across, &down]))
}

/// The clues frame the grid. Inside it, a given has a `q` before it, and any other number is the player's.
fn skyscrapers(rows: usize, columns: usize, table: &Table) -> Parsed<GridBuilder> {
    let mut builder = Grid::builder(Family::Towers, rows, columns);
    for (place, line) in sight_lines(rows, columns) {
        if table[&place] != "." {
            builder = builder.clue(Clue::new(ClueKind::Skyscraper(number(table[&place], "a number or `.`")?), line));
        }
    }
    for cell in all_cells(rows, columns) {
        let token = table[&Cell { row: cell.row + 1, column: cell.column + 1 }];
        if let Some(given) = token.strip_prefix('q').filter(|&given| given != "-2") {
            builder = builder.given(cell, number(given, "a given")?);
        }
    }
    Ok(builder)
}

/// The file has no other place for a rule that the author has added.
fn comment(text: &str) -> Option<String> {
    let info = Node::parse_prefix(text.split_once("info:")?.1)?;
    let comment = info.object().ok()?.take("metadata")?.object().ok()?.take("comment")?.string().ok()?;
    Some(comment.trim().to_owned()).filter(|comment| !comment.is_empty())
}
