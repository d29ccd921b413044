//! From a source of bytes to its puzzles.

use crate::classic::line::plain_cells;
use crate::detect::{self, ReadPart};
use crate::input::{self, CHUNK, Input, Line};
use crate::limits::TEXT_BYTES;
use crate::text::{offset, tidy};
use crate::{Entry, ReadError, ReadOptions, record};
use gridpuzzle_families::Grid;
use std::io::{self, Read};
use std::ops::Range;

type Item = Result<Entry, ReadError>;

/// Reads every puzzle of a text. The first error wins.
pub fn read_str(text: &str, options: &ReadOptions) -> Result<Vec<Grid>, ReadError> {
    Reader::new(text.as_bytes(), "input", options).map(|entry| entry.map(Entry::into_grid)).collect()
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
    state: State,
}

enum State {
    Unopened,
    /// `plain` says that a line of 81 digits and dots is a classic Sudoku.
    Batch {
        plain: bool,
    },
    Document(Document),
    Finished,
}

/// A text that is held whole, with the parts of it that are still to be read.
struct Document {
    text: String,
    parts: std::vec::IntoIter<Range<usize>>,
    read: ReadPart,
    /// The start of the line of the last part, and the number of that line.
    counted: (usize, usize),
}

impl<'a> Reader<'a> {
    /// Prepares to read. Errors call the source by `source_name`.
    pub fn new(source: impl Read + Send + 'a, source_name: &str, options: &ReadOptions) -> Self {
        let (source_name, options) = (source_name.to_owned(), options.clone());
        Self { input: Input::new(source), source_name, options, line: 0, state: State::Unopened }
    }

    /// Takes a plain line straight from the buffer.
    #[inline]
    fn next_plain(&mut self) -> Option<Entry> {
        let (text, rest) = self.input.buffered().split_first_chunk()?;
        let length = match rest {
            [b'\n', ..] => 82,
            [b'\r', b'\n', ..] => 83,
            _ => return None,
        };
        let cells = plain_cells(text)?;
        self.input.skip_line(length);
        self.line += 1;
        Some(Entry::from_classic(self.line, cells, None))
    }

    fn next_other(&mut self) -> Option<Item> {
        let item = match &mut self.state {
            State::Unopened => self.open().map(|state| {
                self.state = state;
                self.next_other()
            }),
            State::Batch { .. } => self.next_record(),
            State::Document(document) => Ok(document.next(&self.source_name, &self.options)),
            State::Finished => Ok(None),
        };
        item.unwrap_or_else(|error| {
            self.state = State::Finished;
            Some(Err(ReadError::new(&self.source_name, self.line + 1, error.to_string())))
        })
    }

    /// Reads as much as it takes to know the format.
    fn open(&mut self) -> io::Result<State> {
        let batch = State::Batch { plain: self.options.is_classic() };
        self.input.choose_encoding()?;
        let mut next_look = CHUNK;
        while !self.input.ended() {
            let buffered = self.input.buffered();
            let whole_lines = memchr::memrchr2(b'\n', b'\r', &buffered[buffered.len().saturating_sub(CHUNK)..]);
            let whole_lines = whole_lines.map_or(0, |at| buffered.len().saturating_sub(CHUNK) + at + 1);
            let head = || input::decode_lines(&buffered[..whole_lines]);
            if buffered.len() >= next_look && whole_lines > 0 {
                if detect::is_batch(&head(), &self.options) {
                    return Ok(batch);
                }
                next_look = 4 * buffered.len();
            } else if whole_lines == buffered.len() && whole_lines < CHUNK / 8 && detect::is_surely_batch(&head()) {
                return Ok(batch);
            }
            if buffered.len() > TEXT_BYTES {
                return Err(too_long("the input is not one puzzle a line, and"));
            }
            self.input.fill()?;
        }
        let text = input::decode_lines(self.input.buffered());
        Ok(if detect::is_batch(&text, &self.options) {
            batch
        } else {
            State::Document(Document::new(text, &self.options))
        })
    }

    fn next_record(&mut self) -> io::Result<Option<Item>> {
        loop {
            let raw = match self.input.next_line()? {
                Line::Text(bytes) => input::decode(bytes),
                Line::TooLong => return Err(too_long("the line")),
                Line::End => return Ok(None),
            };
            self.line += 1;
            let text = if raw.starts_with("{\"") { raw } else { tidy(&raw).into_owned().into() };
            if record::is_skipped(&text) {
                continue;
            }
            let entry = record::read(&text, &self.options);
            let entry = entry.map_err(|fault| fault.locate(&self.source_name, &text, self.line));
            return Ok(Some(entry.map(|entry| entry.on_line(self.line))));
        }
    }
}

fn too_long(what: &str) -> io::Error {
    io::Error::other(format!("{what} is longer than the limit of {} MiB", TEXT_BYTES >> 20))
}

impl Iterator for Reader<'_> {
    type Item = Item;

    #[inline]
    fn next(&mut self) -> Option<Item> {
        if matches!(self.state, State::Batch { plain: true })
            && let Some(entry) = self.next_plain()
        {
            return Some(Ok(entry));
        }
        self.next_other()
    }
}

impl Document {
    fn new(text: String, options: &ReadOptions) -> Self {
        let detect::Plan { text, split, read } = detect::plan(text, options);
        let range = |part: &str| offset(&text, part)..offset(&text, part) + part.len();
        let parts: Vec<_> = split(&text).into_iter().map(range).collect();
        Self { text, parts: parts.into_iter(), read, counted: (0, 1) }
    }

    fn next(&mut self, source_name: &str, options: &ReadOptions) -> Option<Item> {
        let part = self.parts.next()?;
        let (start, line) = &mut self.counted;
        let passed = &self.text[*start..part.start];
        *line += passed.matches('\n').count();
        *start += passed.rfind('\n').map_or(0, |at| at + 1);
        let entry = (self.read)(&self.text[part], options).map(|entry| entry.on_line(*line));
        Some(entry.map_err(|fault| fault.locate(source_name, &self.text[*start..], *line)))
    }
}
