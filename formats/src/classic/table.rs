//! CSV data sets, whose header names the columns.

use super::{line, rounding, rows};
use crate::error::{Fault, Parsed, quote};
use crate::{Entry, ReadOptions, record};

pub(crate) const PUZZLE_NAMES: [&str; 11] =
    ["puzzle", "puzzles", "quizzes", "quiz", "question", "mission", "problem", "givens", "grid", "board", "sudoku"];
const ANSWER_NAMES: [&str; 4] = ["solution", "solutions", "answer", "answers"];
const RULE_NAMES: [&str; 7] = ["rule", "rules", "constraints", "variant", "regions", "layout", "cages"];
/// What such a column says of a puzzle that has no further rule.
const NO_RULES: [&str; 8] = ["", "[]", "classic", "standard", "normal", "none", "null", "sudoku"];

/// Where a row keeps its puzzle and its solution.
#[derive(Clone, Copy)]
pub(crate) struct Columns {
    delimiter: char,
    puzzle: usize,
    answer: Option<usize>,
    /// A column that may state rules, which are not read.
    rules: Option<usize>,
}

fn unquoted(field: &str) -> String {
    let field = field.trim();
    field.strip_prefix('"').and_then(|it| it.strip_suffix('"')).map_or(field.to_owned(), |it| it.replace("\"\"", "\""))
}

/// The fields of a row, without the quotes and marks that make a spreadsheet keep them as text.
fn fields(row: &str, delimiter: char) -> impl Iterator<Item = &str> {
    raw_fields(row, delimiter).map(|field| field.trim_matches([' ', '\t', '"', '\'', '=']))
}

fn raw_fields(row: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    let ends_field = move |ch: char| {
        quoted ^= ch == '"';
        ch == delimiter && !quoted
    };
    row.split(ends_field)
}

pub(crate) fn is_column_name(line: &str) -> bool {
    PUZZLE_NAMES.iter().any(|name| name.eq_ignore_ascii_case(line.trim_matches([' ', '"'])))
}

impl Columns {
    pub(crate) fn from_header(header: &str) -> Option<Self> {
        [',', ';', '\t', '|'].into_iter().filter(|&delimiter| header.contains(delimiter)).find_map(|delimiter| {
            let place = |name: &&str| fields(header, delimiter).position(|field| field.eq_ignore_ascii_case(name));
            let answer = ANSWER_NAMES.iter().find_map(place);
            let rules = RULE_NAMES.iter().find_map(place);
            Some(Self { delimiter, puzzle: PUZZLE_NAMES.iter().find_map(place)?, answer, rules })
        })
    }

    /// A column of the header that may hold rules, which are not read.
    pub(crate) fn of_rules<'a>(&self, header: &'a str) -> Option<&'a str> {
        fields(header, self.delimiter).nth(self.rules?)
    }

    pub(crate) fn have_answer(&self) -> bool {
        self.answer.is_some()
    }

    /// Whether a row begins with its puzzle, and then has nothing but the solution.
    pub(crate) fn are_first(&self) -> bool {
        self.puzzle == 0 && self.rules.is_none() && self.answer.is_none_or(|answer| answer == 1)
    }

    /// Whether the line is a row of this table, though perhaps a bad one.
    pub(crate) fn fits(&self, line: &str) -> bool {
        self.have_answer() && line.contains(self.delimiter) || self.has_grid(line)
    }

    /// Whether the puzzle's column holds cells enough for a 4x4, which other fields can hide.
    pub(crate) fn has_grid(&self, row: &str) -> bool {
        let is_cell = |byte: u8| byte.is_ascii_digit() || byte == b'.';
        fields(row, self.delimiter).nth(self.puzzle).is_some_and(|it| it.len() >= 16 && it.bytes().all(is_cell))
    }

    /// Whether the row ends inside a field in quotes, so that it goes on in the next line.
    pub(crate) fn is_unfinished(&self, row: &str) -> bool {
        let opens_field = || row.starts_with('"') || row.contains(&format!("{}\"", self.delimiter));
        memchr::memchr_iter(b'"', row.as_bytes()).count() % 2 == 1 && opens_field()
    }

    pub(crate) fn read(&self, row: &str, options: &ReadOptions) -> Parsed<Entry> {
        let mut entry = self.read_puzzle(row, options)?;
        let rules = self.rules.and_then(|index| fields(row, self.delimiter).nth(index));
        if let Some(rules) = rules.filter(|rules| !NO_RULES.iter().any(|word| word.eq_ignore_ascii_case(rules))) {
            entry.note_unread(format!("the field {}", quote(rules)));
        }
        Ok(entry)
    }

    /// The fields of a row besides its puzzle and its solution, by the names in the header.
    pub(crate) fn others(&self, header: &str, row: &str) -> Vec<(String, serde_json::Value)> {
        let unquoted = |line| raw_fields(line, self.delimiter).map(unquoted);
        let named = unquoted(header).zip(unquoted(row)).enumerate();
        let others = named.filter(|&(index, _)| index != self.puzzle && Some(index) != self.answer);
        others.map(|(_, (name, field))| (name, field.into())).collect()
    }

    fn read_puzzle(&self, row: &str, options: &ReadOptions) -> Parsed<Entry> {
        let field = |index| fields(row, self.delimiter).nth(index);
        let Some(puzzle) = field(self.puzzle) else { return record::read(row, options) };
        if puzzle.is_empty() {
            return Err(Fault::expected(format_args!("a puzzle in column {}", self.puzzle + 1), puzzle));
        }
        if puzzle.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') && !rounding::is_scientific(puzzle) {
            return line::pair(puzzle, self.answer.and_then(field), options);
        }
        if puzzle.trim().contains('\n') { rows::read(puzzle, options) } else { record::read(puzzle, options) }
    }
}
