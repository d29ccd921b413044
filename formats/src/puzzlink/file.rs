//! pzprv3 save files. Inside a link, `/` stands for their line ends.

use super::{Board, Query, codec, flagged_rule, named, query, refuse_variant};
use crate::error::{Fault, Parsed, quote};
use crate::json::node::Node;
use crate::text::{cut_before, is_comment, number};
use crate::values::require_size;
use crate::writer::Written;
use crate::{Entry, ReadOptions};
use gridpuzzle_families::{Cell, Grid, limits};
use std::collections::BTreeMap;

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
    let (family, body) = named(lines.next().unwrap_or(end))?;
    let mut size = || {
        let line = lines.next().unwrap_or(end);
        require_size(number(line, "a size")?, limits::SIDE, line)
    };
    let rows = size()?;
    let columns = if family.has_boxes() { rows } else { size()? };
    let rule = flagged_rule(family, lines.next_if(|line| line.chars().all(|ch| ch.is_ascii_lowercase())))?;
    let builder = codec(body).read_file(Board { family, rows, columns }, &mut lines.chain(std::iter::repeat(end)))?;
    let mut entry = options.finish(builder.clues(rule), text)?;
    if let Some(comment) = comment(text) {
        entry.note_unread(format!("the author's comment {}", quote(&comment)));
    }
    Ok(entry)
}

/// Writes the clues. The player takes the missing progress for none.
pub(crate) fn write_file(grid: &Grid) -> Written {
    let Query { link, flags, board, .. } = query(grid)?;
    let mut lines = vec!["pzprv3".to_owned(), link.names[0].to_owned(), board.rows.to_string()];
    lines.extend((!board.family.has_boxes()).then(|| board.columns.to_string()));
    lines.extend(flags.map(String::from));
    lines.push(codec(link.body).write_file(grid)?);
    Ok(lines.join("\n"))
}

type Table<'a> = BTreeMap<Cell, &'a str>;

/// The next lines, as one token for each cell.
pub(super) fn table<'a>(lines: &mut dyn Iterator<Item = &'a str>, rows: usize, columns: usize) -> Parsed<Table<'a>> {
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

/// The file has no other place for a rule that the author has added.
fn comment(text: &str) -> Option<String> {
    let info = Node::parse_prefix(text.split_once("info:")?.1)?;
    let comment = info.object().ok()?.take("metadata")?.object().ok()?.take("comment")?.string().ok()?;
    Some(comment.trim().to_owned()).filter(|comment| !comment.is_empty())
}
