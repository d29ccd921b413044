//! From a source of bytes to its puzzles.

use crate::classic::line::{plain_answer, plain_cells, plain_puzzle};
use crate::detect::{self, Format};
use crate::error::{Fault, Place};
use crate::input::{self, CHUNK, Input, Line};
use crate::limits::TEXT_BYTES;
use crate::record::Batch;
use crate::text::{is_comment, offset, tidy};
use crate::{Entry, ReadError, ReadOptions, findings, json, paste, remarks};
use gridpuzzle_families::Grid;
use std::io::{self, Read};
use std::ops::Range;

type Item = Result<Entry, ReadError>;

/// The most lines of one row of a table.
const FIELD_LINES: usize = 200;

/// Reads every puzzle of a text. The first error wins.
pub fn read_str(text: &str, options: &ReadOptions) -> Result<Vec<Grid>, ReadError> {
    Reader::of_text(text, "input", options).map(|entry| entry.map(Entry::into_grid)).collect()
}

/// The puzzles of a file or a pipe, in order. It yields at least one item, and goes on after a bad puzzle.
///
/// Input with one puzzle a line streams in constant memory. The reader buffers, so the source need not.
pub struct Reader<'a> {
    input: Input<'a>,
    source_name: String,
    options: ReadOptions,
    /// The number of lines read so far.
    line: usize,
    /// Whether a line of 81 digits and dots is known to be a classic Sudoku.
    takes_plain: bool,
    state: State,
}

enum State {
    Unopened,
    Batch(Batch),
    Document(Document),
    Finished,
}

/// A text that is held whole, with the parts of it that are still to be read.
struct Document {
    format: Format,
    text: String,
    parts: std::vec::IntoIter<Range<usize>>,
    /// The start of the last part, as an offset and as a place.
    counted: (usize, Place),
    /// The comments that name a rule.
    remarks: Vec<String>,
}

impl<'a> Reader<'a> {
    /// Prepares to read. Errors call the source by `source_name`.
    pub fn new(source: impl Read + Send + 'a, source_name: &str, options: &ReadOptions) -> Self {
        Self::of_input(Input::new(source), source_name, options)
    }

    /// The same for text that is all at hand. A program that reads only such text needs no decoder.
    #[doc(hidden)]
    pub fn of_text(text: &'a str, source_name: &str, options: &ReadOptions) -> Self {
        Self::of_input(Input::of_text(text), source_name, options)
    }

    fn of_input(input: Input<'a>, source_name: &str, options: &ReadOptions) -> Self {
        let (source_name, options) = (source_name.to_owned(), options.clone());
        Self { input, source_name, options, line: 0, takes_plain: false, state: State::Unopened }
    }

    /// Takes 81 cells, and perhaps a comma and their solution, straight from the buffer.
    #[inline]
    fn next_plain(&mut self) -> Option<Entry> {
        let buffered = self.input.buffered();
        let (text, mut rest) = buffered.split_first_chunk()?;
        let (cells, mut answer) = (plain_puzzle(text)?, None);
        if let [b',', tail @ ..] = rest {
            let (text, tail) = tail.split_first_chunk()?;
            (answer, rest) = (Some(plain_answer(text)?), tail);
        }
        let rest = rest.strip_prefix(b"\n").or_else(|| rest.strip_prefix(b"\r\n"))?;
        self.input.skip_line(buffered.len() - rest.len());
        self.line += 1;
        Some(Entry::from_classic(self.line, cells, answer))
    }

    fn next_other(&mut self) -> Option<Item> {
        let item = match &mut self.state {
            State::Unopened => self.open().map(|state| {
                self.state = state;
                self.next_other()
            }),
            State::Batch(_) => self.next_record(),
            State::Document(document) => Ok(document.next(&self.source_name, &self.options)),
            State::Finished => Ok(None),
        };
        item.unwrap_or_else(|error| {
            (self.state, self.takes_plain) = (State::Finished, false);
            Some(Err(ReadError::new(&self.source_name, self.line + 1, error.to_string())))
        })
    }

    /// Reads as much as it takes to know the format.
    fn open(&mut self) -> io::Result<State> {
        let (mut next_look, mut searched, mut whole_lines) = (CHUNK, 0, 0);
        while !self.input.ended() {
            let buffered = self.input.buffered();
            whole_lines =
                memchr::memrchr2(b'\n', b'\r', &buffered[searched..]).map_or(whole_lines, |at| searched + at + 1);
            searched = buffered.len();
            let head = || paste::unwrap(&input::decode_lines(&buffered[..whole_lines]), &self.options);
            let is_batch = if buffered.len() >= next_look && whole_lines > 0 {
                next_look = 4 * buffered.len();
                is_plain_list(&buffered[..whole_lines]) || detect::format(&head(), &self.options).is_none()
            } else {
                let is_at_line_end = whole_lines == buffered.len() && next_look == CHUNK;
                is_at_line_end && (is_plain_list(buffered) || self.input.may_wait && detect::is_surely_batch(&head()))
            };
            if is_batch {
                return Ok(State::Batch(Batch::default()));
            }
            if buffered.len() > TEXT_BYTES {
                return Err(too_long("the input is not one puzzle a line, and"));
            }
            self.input.fill()?;
        }
        let text = paste::unwrap(&input::decode_lines(self.input.buffered()), &self.options);
        let Some(format) = detect::format(&text, &self.options) else { return Ok(State::Batch(Batch::default())) };
        self.input = Input::of_text("");
        Ok(State::Document(Document::new(format, text, &self.options)))
    }

    fn next_record(&mut self) -> io::Result<Option<Item>> {
        let State::Batch(batch) = &mut self.state else { return Ok(None) };
        loop {
            let mut raw = match self.input.next_line()? {
                Line::Text(bytes) => String::from_utf8_lossy(bytes),
                Line::TooLong => return Err(too_long("the line")),
                Line::End if batch.has_begun => return Ok(None),
                Line::End => return Err(io::Error::other("expected a puzzle, found nothing")),
            };
            let line = self.line + 1;
            if batch.is_unfinished(&raw) {
                let mut row = raw.into_owned();
                self.line += finish_row(&mut row, batch, &mut self.input)?;
                raw = row.into();
            }
            self.line += 1;
            let bare = paste::unwrap_line(&raw);
            let text = if bare.trim_start().starts_with('{') { json::tidy(&bare) } else { tidy(&bare) };
            if let Some(result) = batch.read(&text, line, &self.options) {
                self.takes_plain =
                    batch.is_settled(&self.options) && self.options.is_classic() && !self.options.finishes_readings();
                let locate = |fault: Fault| fault.locate(&self.source_name, &text, Place::line_start(line));
                let result = result.and_then(|entry| findings::finish(entry, &self.options, &text));
                return Ok(Some(result.map(|entry| entry.on_line(line)).map_err(locate)));
            }
        }
    }
}

/// Whether every line is 81 digits and dots, which needs no closer look.
fn is_plain_list(lines: &[u8]) -> bool {
    let length = if lines.get(81) == Some(&b'\r') { 83 } else { 82 };
    let is_plain = |line: &[u8]| match line.split_first_chunk() {
        Some((cells, b"\n" | b"\r\n")) => plain_cells(cells).is_some(),
        _ => false,
    };
    lines.len() > length && lines.chunks(length).all(is_plain)
}

/// Adds to a table's row the lines of its field in quotes, and gives their number.
fn finish_row(row: &mut String, batch: &Batch, input: &mut Input) -> io::Result<usize> {
    for count in 1..FIELD_LINES {
        let Line::Text(bytes) = input.next_line()? else { break };
        row.push('\n');
        row.push_str(&String::from_utf8_lossy(bytes));
        if row.len() > TEXT_BYTES {
            return Err(too_long("the row"));
        }
        if !batch.is_unfinished(row) {
            return Ok(count);
        }
    }
    Err(io::Error::other(format!("a quote on this line is not closed within the limit of {FIELD_LINES} lines")))
}

fn too_long(what: &str) -> io::Error {
    io::Error::other(format!("{what} is longer than the limit of {} MiB", TEXT_BYTES >> 20))
}

impl Iterator for Reader<'_> {
    type Item = Item;

    #[inline]
    fn next(&mut self) -> Option<Item> {
        if self.takes_plain
            && let Some(entry) = self.next_plain()
        {
            return Some(Ok(entry));
        }
        self.next_other()
    }
}

impl Document {
    fn new(format: Format, raw: String, options: &ReadOptions) -> Self {
        let comments = raw.lines().filter(|line| format.may_omit_rules() && is_comment(line));
        let remarks = comments.filter(|line| remarks::names_rule(line)).take(remarks::MOST_REMARKS);
        let remarks = remarks.map(str::to_owned).collect();
        let text = format.prepare(raw);
        let range = |part: &str| offset(&text, part)..offset(&text, part) + part.len();
        let mut parts: Vec<_> = format.split(&text, options).into_iter().map(range).collect();
        if parts.is_empty() {
            parts.push(range(&text));
        }
        Self { format, text, parts: parts.into_iter(), counted: (0, Place::line_start(1)), remarks }
    }

    fn next(&mut self, source_name: &str, options: &ReadOptions) -> Option<Item> {
        let range = self.parts.next()?;
        let place = self.counted.1.after(&self.text[self.counted.0..range.start]);
        self.counted = (range.start, place);
        let part = &self.text[range];
        let line = || place.after(&part[..offset(part, self.format.start(part, options))]).line;
        let mut entry = self.format.read(part, options).map(|entry| entry.on_line(line()));
        if let Ok(entry) = &mut entry {
            remarks::note_rules(entry, self.remarks.iter().map(String::as_str));
        }
        let entry = entry.and_then(|entry| findings::finish(entry, options, part));
        Some(entry.map_err(|fault| fault.locate(source_name, part, place)))
    }
}
