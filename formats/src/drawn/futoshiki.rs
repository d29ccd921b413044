//! A Futoshiki as it is printed: `<` and `>` between the cells of a row, and `^` and `v` on lines between the rows.

use super::{is_content, is_frame, is_note, notes};
use crate::error::{Fault, Parsed, build};
use crate::text::{cut_before, is_digits, is_size, offset};
use crate::values;
use crate::{Entry, ReadOptions, remarks};
use gridpuzzle_families::{Cell, Clue, ClueKind, Family, limits};

/// The signs that say that the upper cell is the smaller, and those that say that it is the larger.
const UP: [&str; 7] = ["^", "∧", "⋀", "˄", "⌃", "Λ", "/\\"];
const DOWN: [&str; 7] = ["v", "V", "∨", "⋁", "˅", "⌄", "\\/"];
/// More marks than a line of the largest grid has.
const TOO_MANY: usize = 4 * limits::SYMBOLS + 2;

fn is_across(mark: &str) -> bool {
    matches!(mark, "<" | ">")
}

fn is_vertical(mark: &str) -> bool {
    UP.contains(&mark) || DOWN.contains(&mark)
}

/// Whether a mark is surely a cell. A dash may also stand for no sign.
fn is_cell(mark: &str) -> bool {
    is_digits(mark) || mark.starts_with('_') || matches!(mark, "." | "?" | "*" | "□")
}

/// The cells and signs of a line. Between spaces, a number or a blank may be several characters wide.
fn marks(line: &str) -> Vec<&str> {
    let is_spaced = line.trim().contains([' ', '\t', ',', ';']);
    let mut marks = Vec::new();
    let mut rest = line;
    while marks.len() < TOO_MANY {
        rest = rest.trim_start_matches(|ch: char| ch.is_whitespace() || ",;|\"[]".contains(ch));
        let Some(first) = rest.chars().next() else { break };
        let length = match first {
            '0'..='9' if is_spaced => rest.len() - rest.trim_start_matches(|ch: char| ch.is_ascii_digit()).len(),
            '_' if is_spaced => rest.len() - rest.trim_start_matches('_').len(),
            _ if rest.starts_with("/\\") || rest.starts_with("\\/") => 2,
            _ => first.len_utf8(),
        };
        marks.push(&rest[..length]);
        rest = &rest[length..];
    }
    marks
}

pub(crate) fn recognises(text: &str, options: &ReadOptions) -> bool {
    let is_known = |mark: &&str| is_cell(mark) || is_across(mark) || is_vertical(mark) || *mark == "-";
    let has_sign_across =
        |marks: &[&str]| marks.windows(3).any(|three| is_cell(three[0]) && is_across(three[1]) && is_cell(three[2]));
    let has_sign_down = |marks: &[&str]| {
        marks.iter().any(|mark| is_vertical(mark)) && !marks.iter().any(|mark| is_across(mark) || is_digits(mark))
    };
    // Posters also point at the cells of a framed Sudoku with these signs.
    if options.class.is_none() && text.contains('|') || !text.contains(['<', '>']) && options.class.is_none() {
        return false;
    }
    let lines = || text.lines().filter(|line| is_content(line)).take(TOO_MANY).map(marks);
    let is_drawn = |marks: Vec<&str>| marks.iter().all(is_known) && (has_sign_across(&marks) || has_sign_down(&marks));
    let is_spreadsheet = |marks: Vec<&str>| marks.iter().all(|mark| is_across(mark) || is_digits(mark));
    options.bare_family().is_latin()
        && lines().nth(1).is_some()
        && (lines().any(is_drawn) || sheet(text).is_some() && lines().any(is_spreadsheet) && text.contains(['<', '>']))
}

/// A row of cells, with the line of signs above it.
struct Row<'a> {
    line: &'a str,
    marks: Vec<&'a str>,
    above: Option<&'a str>,
}

/// The rows, each with only its cells and the signs between them.
fn rows(text: &str) -> Parsed<Vec<Row<'_>>> {
    let mut lines: Vec<_> = text.lines().filter(|line| is_content(line)).collect();
    if lines.len() > 1 && is_size(lines[0]) && lines[0].trim().len() <= 3 && marks(lines[1]).len() > 3 {
        lines.remove(0);
    }
    let is_blank = |mark: &&str| is_cell(mark) && !mark.starts_with(['1', '2', '3', '4', '5', '6', '7', '8', '9']);
    let dash_is_cell = !lines.iter().take(TOO_MANY).any(|line| marks(line).iter().any(is_blank));
    let without_dashes = |line| marks(line).into_iter().filter(|mark| dash_is_cell || *mark != "-").collect::<Vec<_>>();
    let side = lines.first().map_or(0, |line| without_dashes(line).iter().filter(|mark| !is_across(mark)).count());
    let alternates = lines.len() + 1 == 2 * side;
    let mut rows = Vec::new();
    let mut above = None;
    let stray = |line: &str| Fault::new(line.trim_start(), "these signs do not stand between two rows");
    for (index, &line) in lines.iter().enumerate() {
        let marks = without_dashes(line);
        if marks.is_empty() || marks.iter().any(|mark| is_vertical(mark)) || alternates && index % 2 == 1 {
            if above.replace(line).is_some() || rows.len() % side.max(1) == 0 {
                return Err(stray(line));
            }
        } else {
            rows.push(Row { line, marks, above: above.take() });
        }
    }
    above.map_or(Ok(rows), |line| Err(stray(line)))
}

impl<'a> Row<'a> {
    fn cells(&self) -> Vec<&'a str> {
        self.marks.iter().copied().filter(|mark| !is_across(mark)).collect()
    }
}

/// One part for each square of rows.
pub(crate) fn split(text: &str) -> Vec<&str> {
    let rows = rows(text).ok().filter(|_| sheet(text).is_none()).unwrap_or_default();
    let mut starts = vec![text];
    let mut next = rows.first().map_or(0, |row| row.cells().len().max(1));
    while let Some(row) = rows.get(next).filter(|row| next + row.cells().len() <= rows.len()) {
        starts.push(row.line);
        next += row.cells().len().max(1);
    }
    cut_before(text, starts.into_iter())
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    let place = text.lines().find(|line| is_content(line)).unwrap_or(text);
    let (cells, signs) = match sheet(text) {
        Some(table) => from_sheet(&table)?,
        None => from_rows(&rows(text)?, place)?,
    };
    // A Sudoku with such signs is a Greater-than Sudoku.
    let family = match options.class.filter(|class| class.has_boxes()) {
        Some(class) => class,
        None => options.refine(Family::Futoshiki, place)?,
    };
    let builder = values::square(&cells, place, family, &ReadOptions::default())?;
    let mut entry = Entry::from(build(builder.clues(signs), place)?);
    remarks::note_rules(&mut entry, notes(text));
    Ok(entry)
}

/// The rule of a sign between a cell and the one to its right or below it.
fn less(sign: &str, first: Cell, second: Cell) -> Clue {
    let is_first_smaller = sign == "<" || UP.contains(&sign);
    Clue::new(ClueKind::Less, if is_first_smaller { [first, second] } else { [second, first] })
}

type Drawing<'a> = (Vec<&'a str>, Vec<Clue>);

fn from_rows<'a>(rows: &[Row<'a>], place: &str) -> Parsed<Drawing<'a>> {
    let table: Vec<_> = rows.iter().map(Row::cells).collect();
    let side = values::require_rectangle(&table, place)?;
    if rows.len() != side {
        return Err(Fault::new(place, format!("expected {side} rows of {side} cells, found {}", rows.len())));
    }
    let mut signs = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let mut passed = 0;
        for (at, &mark) in row.marks.iter().enumerate() {
            if !is_across(mark) {
                passed += 1;
            } else if passed == 0 || passed == side || is_across(row.marks[at - 1]) {
                return Err(Fault::expected("a cell on each side of the sign", mark));
            } else {
                signs.push(less(mark, Cell::new(index, passed - 1), Cell::new(index, passed)));
            }
        }
        for (column, sign) in signs_above(row)? {
            signs.push(less(sign, Cell::new(index - 1, column), Cell::new(index, column)));
        }
    }
    Ok((table.concat(), signs))
}

/// The signs above a row, each with its column. The row below shows the columns, as pasting may shift the first row.
fn signs_above<'a>(row: &Row<'a>) -> Parsed<Vec<(usize, &'a str)>> {
    let Some(line) = row.above else { return Ok(Vec::new()) };
    let cells = row.cells();
    let marks = marks(line);
    if let Some(mark) = marks.iter().find(|mark| !is_vertical(mark) && !matches!(**mark, "-" | "." | "_" | "0")) {
        return Err(Fault::expected("`^` or `v`", mark));
    }
    let span = |line: &str, mark: &str| {
        let start = line[..offset(line, mark)].chars().count();
        start..start + mark.chars().count()
    };
    let column = |(index, &sign): (usize, &&'a str)| {
        let place = span(line, sign);
        let is_under = |cell: &&str| span(row.line, cell).any(|at| place.contains(&at));
        let column = if marks.len() == cells.len() { Some(index) } else { cells.iter().position(is_under) };
        Ok((column.ok_or_else(|| Fault::new(sign, "this sign is not in line with a cell of the next row"))?, sign))
    };
    marks.iter().enumerate().filter(|(_, mark)| is_vertical(mark)).map(column).collect()
}

/// The fields of a spreadsheet that has a row and a column for the signs between each two of cells.
fn sheet(text: &str) -> Option<Vec<Vec<&str>>> {
    let lines = text.lines().filter(|line| !is_note(line) && !is_frame(line) && !line.trim_matches(' ').is_empty());
    let lines: Vec<_> = lines.take(TOO_MANY).collect();
    let delimiter =
        [',', ';', '\t'].into_iter().find(|&delimiter| lines.iter().all(|line| line.contains(delimiter)))?;
    let fields =
        |line| str::split(line, delimiter).map(|field| field.trim_matches([' ', '"'])).take(TOO_MANY).collect();
    let table: Vec<Vec<_>> = lines.into_iter().map(fields).collect();
    (table.len() % 2 == 1 && table.iter().all(|row| row.len() == table.len())).then_some(table)
}

fn from_sheet<'a>(table: &[Vec<&'a str>]) -> Parsed<Drawing<'a>> {
    let mut cells = Vec::new();
    let mut signs = Vec::new();
    for (row, fields) in table.iter().enumerate() {
        for (column, &field) in fields.iter().enumerate() {
            let before = Cell::new(row / 2, column / 2);
            let after = Cell::new(row.div_ceil(2), column.div_ceil(2));
            match (row % 2, column % 2) {
                (0, 0) => cells.push(field),
                (0, 1) if is_across(field) => signs.push(less(field, before, after)),
                (1, 0) if is_vertical(field) => signs.push(less(field, before, after)),
                _ if matches!(field, "" | "-") => {}
                _ => return Err(Fault::expected("a sign or nothing between two cells", field)),
            }
        }
    }
    Ok((cells, signs))
}
