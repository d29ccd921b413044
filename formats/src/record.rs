//! Input that has one puzzle a line.

use crate::classic::table::{Columns, is_column_name};
use crate::classic::{arrays, killer, line};
use crate::error::{Fault, Parsed, quote};
use crate::json::node::Node;
use crate::remarks::{self, MOST_REMARKS, names_rule};
use crate::text::{is_comment, is_size};
use crate::{Entry, ReadOptions, dot_sudoku, fpuzzles, iss, json, link, puzzlink, sudokupad, tatham};

/// What a line looks like by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Look {
    /// Blank, or a comment.
    Nothing,
    /// A puzzle that cannot be a part of anything else.
    Puzzle,
    /// A puzzle with this few cells, which could also be one row of a large grid.
    Small(usize),
    /// Meant as a puzzle, but faulty.
    Broken,
    /// Words, or a rule under them.
    Title,
    Other,
}

/// Whether a line has nothing to read. A spreadsheet saves an empty row as its separators.
fn is_skipped(line: &str) -> bool {
    let has_empty_first_field = || line.starts_with(';') && line[1..].split(';').any(|field| field.len() == 81);
    line.bytes().all(|byte| b" \t,;\"".contains(&byte)) || is_comment(line) && !has_empty_first_field()
}

pub(crate) fn look(line: &str) -> Look {
    let line = line.trim();
    if is_skipped(line) {
        return Look::Nothing;
    }
    if !json::opens_object(line) && arrays::recognises(line, &ReadOptions::default()) {
        return if arrays::is_line(line, &ReadOptions::default()) { Look::Puzzle } else { Look::Other };
    }
    if line.starts_with('{') {
        return if Node::parse(line).is_ok() { Look::Puzzle } else { Look::Broken };
    }
    let link = link::find(line);
    let is_bare_link =
        fpuzzles::bare_payload(line).is_some() || sudokupad::is_bare_payload(line) || puzzlink::is_bare_query(line);
    if link.is_some_and(link::holds_puzzle) || is_bare_link || tatham::recognises(line) || killer::recognises(line) {
        return Look::Puzzle;
    }
    let has_word =
        line.split(|ch: char| !ch.is_alphabetic()).any(|word| word.len() > 2 && word.contains(|ch| !"xX".contains(ch)));
    let is_underline = line.len() > 2 && line.bytes().all(|byte| b"=-*_~".contains(&byte));
    match line::side(line) {
        Some(9..) => Look::Puzzle,
        Some(side) => Look::Small(side * side),
        None if line::is_broken_puzzle(line) => Look::Broken,
        None if link == Some(line) || line::puzzle_field(line).is_some() || iss::recognises(line) => Look::Other,
        None if has_word || is_underline => Look::Title,
        None => Look::Other,
    }
}

pub(crate) fn read(line: &str, options: &ReadOptions) -> Parsed<Entry> {
    let line = line.trim();
    if let Some(entry) = line::read_common(line).filter(|_| options.is_classic()) {
        Ok(entry)
    } else if !json::opens_object(line) && arrays::is_line(line, options) {
        arrays::read(line, options)
    } else if line.starts_with('{') {
        json::read(line, options)
    } else if let Some(link) = link::find(line).filter(|link| link::holds_puzzle(link) || line::side(line).is_none()) {
        link::read(link, options)
    } else if let Some(payload) = fpuzzles::bare_payload(line) {
        fpuzzles::read_payload(payload, options)
    } else if sudokupad::is_bare_payload(line) {
        sudokupad::read_payload(line, options)
    } else if puzzlink::is_bare_query(line) {
        puzzlink::read(line, options)
    } else if killer::recognises(line) {
        killer::read(line, options)
    } else if tatham::recognises(line) {
        tatham::read(None, line, options)
    } else if iss::recognises(line) {
        iss::read(line, options)
    } else if dot_sudoku::recognises(line) {
        dot_sudoku::read(line, options)
    } else {
        line::read(line, options)
    }
}

/// The first puzzle among notes and drawings.
pub(crate) fn read_among_notes(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    let mut puzzles = text.lines().filter(|line| look(line) == Look::Puzzle);
    let mut entry = read(puzzles.next().ok_or_else(|| Fault::expected("a puzzle", text))?, options)?;
    let is_another = |line: &&str| read(line, options).is_ok_and(|other| other.grid() != entry.grid());
    let warning = match puzzles.take(100).find(is_another) {
        Some(line) => format!("only the first puzzle among the notes was read, and not {}", quote(line.trim())),
        None => "the puzzle was read from its one line; the text around it was taken for notes".to_owned(),
    };
    entry.warn(warning);
    note_beside_bare_grid(&mut entry, text.lines().filter(|line| look(line) != Look::Puzzle));
    Ok(entry)
}

/// Notes the lines that name a rule, unless the puzzle came in a form that states its own.
fn note_beside_bare_grid<'a>(entry: &mut Entry, lines: impl Iterator<Item = &'a str>) {
    if entry.classic().is_some() || entry.grid().clues().is_empty() {
        remarks::note_rules(entry, lines);
    }
}

/// What the earlier lines of a batch have said.
#[derive(Default)]
pub(crate) struct Batch {
    columns: Option<Columns>,
    header: String,
    /// The letters of the last title above the first puzzle. Lines with the same letters are titles too.
    title: Option<String>,
    warning: Option<String>,
    /// The titles and comments above the first puzzle that name a rule, which may hold for every puzzle.
    remarks: Vec<String>,
    pub(crate) has_begun: bool,
}

fn letters(line: &str) -> String {
    line.chars().filter(|ch| ch.is_alphabetic()).collect()
}

impl Batch {
    /// Whether a line of 81 cells can be read without asking the batch.
    pub(crate) fn is_settled(&self, options: &ReadOptions) -> bool {
        let is_bare = |columns: Columns| columns.are_first() && !options.keeps_columns;
        self.has_begun && self.remarks.is_empty() && self.columns.is_none_or(is_bare)
    }

    /// Whether the line is a row of a table that goes on in the next line.
    pub(crate) fn is_unfinished(&self, line: &str) -> bool {
        self.columns.is_some_and(|columns| columns.is_unfinished(line)) && !is_comment(line)
    }

    /// Reads a line, unless it is a title, a header or nothing.
    pub(crate) fn read(&mut self, line: &str, number: usize, options: &ReadOptions) -> Option<Parsed<Entry>> {
        if is_skipped(line) || !self.has_begun && self.take_heading(line, number) {
            let is_remark = !self.has_begun && Columns::from_header(line).is_none() && names_rule(line);
            if is_remark && self.remarks.len() < MOST_REMARKS {
                self.remarks.push(line.to_owned());
            }
            return None;
        }
        self.has_begun = true;
        let mut result = match self.columns {
            Some(columns) => columns.read(line, options),
            None => read(line, options),
        };
        match &mut result {
            Ok(entry) => {
                if let Some(columns) = self.columns.filter(|_| options.keeps_columns) {
                    entry.set_columns(columns.others(&self.header, line));
                }
                if let Some(warning) = self.warning.take() {
                    entry.warn(warning);
                }
                if !self.remarks.is_empty() {
                    note_beside_bare_grid(entry, self.remarks.iter().map(String::as_str));
                }
            }
            Err(_) if self.repeats_heading(line) => return None,
            Err(_) => {}
        }
        Some(result)
    }

    fn take_heading(&mut self, line: &str, number: usize) -> bool {
        if look(line) != Look::Title {
            return self.columns.is_none() && is_size(line);
        }
        if let Some(columns) = Columns::from_header(line) {
            self.columns = Some(columns);
            line.clone_into(&mut self.header);
            if let Some(name) = columns.of_rules(line) {
                self.warning = Some(format!("the column {} may state rules; only the grids are read", quote(name)));
            }
        } else if self.columns.is_some_and(|columns| columns.fits(line)) {
            return false;
        } else if !is_column_name(line) && !line.starts_with("sep=") {
            self.warning.get_or_insert_with(|| format!("line {number}, {}, was taken for a title", quote(line.trim())));
            self.title = Some(letters(line));
        }
        true
    }

    /// Numbered titles, and the headers of files that were joined.
    fn repeats_heading(&mut self, line: &str) -> bool {
        let columns = Columns::from_header(line).filter(|_| self.columns.is_some());
        self.columns = columns.or(self.columns);
        if columns.is_some() {
            line.clone_into(&mut self.header);
        }
        (columns.is_some() || self.title == Some(letters(line))) && look(line) == Look::Title
    }
}
