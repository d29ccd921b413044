//! pzprv3 save files. Inside a link, `/` stands for their line ends.

use super::packing::{Packing, Places};
use super::variants::{flagged_rule, refuse_declared};
use super::{Header, Query, codec, named, parameter, query, with_parameter};
use crate::error::{Fault, Parsed, quote};
use crate::json::node::Node;
use crate::json::rows_of;
use crate::text::{cut_before, has_word, is_comment, number};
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
    // A row may begin with the `#` of a shaded cell.
    let is_kept = |line: &&str| !is_comment(line) || line.trim_start().starts_with('#') && !has_word(line);
    let lines = text.lines().filter(is_kept).flat_map(|line| line.split('/'));
    let mut lines = lines.map(str::trim).filter(|line| !line.is_empty()).peekable();
    refuse_declared(lines.next_if(|line| line.starts_with("v:")))?;
    let version = lines.find(|line| is_header(line)).and_then(|line| line.split_once('.')?.1.parse().ok()).unwrap_or(0);
    let (family, body) = named(lines.next().unwrap_or(end))?;
    let mut size = || {
        let line = lines.next().unwrap_or(end);
        require_size(number(line, "a size")?, limits::SIDE, line)
    };
    let rows = size()?;
    let columns = if family.has_boxes() { rows } else { size()? };
    let flags = lines.next_if(|line| line.chars().all(|ch| ch.is_ascii_lowercase() || matches!(ch, '_' | ',')));
    let rule = flagged_rule(family, flags.into_iter().flat_map(|flags| flags.split(',')))?;
    let mut lines = lines.chain(std::iter::repeat(end));
    let parameter = parameter(family, || lines.next().unwrap_or(end))?;
    let builder = codec(body).read_file(Header { family, rows, columns, version }, &mut lines)?;
    let mut entry = options.finish(with_parameter(builder, parameter).clues(rule), text)?;
    if let Some(comment) = comment(text) {
        entry.note_unread(format!("the author's comment {}", quote(&comment)));
    }
    Ok(entry)
}

/// Writes the clues. The player takes the missing progress for none.
pub(crate) fn write_file(grid: &Grid) -> Written {
    let Query { link, flags, header, .. } = query(grid)?;
    let mut lines = vec!["pzprv3".to_owned(), link.names[0].to_owned(), header.rows.to_string()];
    lines.extend((!header.family.has_boxes()).then(|| header.columns.to_string()));
    lines.extend(flags.map(String::from));
    lines.extend(grid.parameter().map(|parameter| parameter.to_string()));
    lines.push(codec(link.body).write_file(grid)?);
    Ok(lines.join("\n"))
}

type Table<'a> = BTreeMap<Cell, &'a str>;

/// The next lines, as one token for each cell.
pub(super) fn table<'a>(lines: &mut dyn Iterator<Item = &'a str>, rows: usize, columns: usize) -> Parsed<Table<'a>> {
    let mut table = Table::new();
    for (row, line) in lines.take(if columns == 0 { 0 } else { rows }).enumerate() {
        let found = line.split_whitespace().count();
        if found != columns {
            return Err(Fault::new(line, format!("expected {columns} cells in row {}, found {found}", row + 1)));
        }
        table.extend(line.split_whitespace().enumerate().map(|(column, token)| (Cell::new(row, column), token)));
    }
    Ok(table)
}

/// The clues of a table, in reading order.
pub(super) fn places<P: Packing>(table: &Table) -> Parsed<Places> {
    table.values().map(|token| (!P::is_blank(token)).then(|| P::clue(token)).transpose()).collect()
}

/// A table of tokens, one row a line.
pub(super) fn lines_of(rows: usize, columns: usize, separator: &str, token: impl Fn(Cell) -> String) -> String {
    rows_of(rows, columns, token).iter().map(|row| row.join(separator)).collect::<Vec<_>>().join("\n")
}

/// The file has no other place for a rule that the author has added.
fn comment(text: &str) -> Option<String> {
    let info = Node::parse_prefix(text.split_once("info:")?.1)?;
    let comment = info.object().ok()?.take("metadata")?.object().ok()?.take("comment")?.string().ok()?;
    Some(comment.trim().to_owned()).filter(|comment| !comment.is_empty())
}
