//! What went wrong, and where.

use gridpuzzle_families::{Grid, GridBuilder};
use std::fmt;

/// The most characters of offending text that a message quotes.
const EXCERPT_CHARS: usize = 40;

/// Why some input holds no puzzle that can be used. It prints as `file:line:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    source: String,
    line: usize,
    column: usize,
    message: String,
    unsupported: bool,
}

impl ReadError {
    pub(crate) fn new(source: &str, line: usize, message: String) -> Self {
        Self(Box::new(Details { source: source.to_owned(), line, column: 1, message, unsupported: false }))
    }

    /// Whether the input is well formed, but uses a rule or a format that this release does not know.
    pub fn is_unsupported(&self) -> bool {
        self.0.unsupported
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The character at fault in that line, from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { source, line, column, message, .. } = &*self.0;
        write!(f, "{}:{line}:{column}: {message}", printable(source))
    }
}

impl std::error::Error for ReadError {}

pub(crate) type Parsed<T> = Result<T, Fault>;

/// A line and a column, from 1.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) line: usize,
    column: usize,
}

impl Place {
    pub(crate) fn line_start(line: usize) -> Self {
        Self { line, column: 1 }
    }

    pub(crate) fn after(self, text: &str) -> Self {
        match text.rsplit_once('\n') {
            Some((_, last)) => Self { line: self.line + text.matches('\n').count(), column: 1 + last.chars().count() },
            None => Self { column: self.column + text.chars().count(), ..self },
        }
    }
}

/// An error that knows its place only as the address of a slice, so that parsers need not count lines.
#[derive(Debug)]
pub(crate) struct Fault {
    address: usize,
    message: String,
    unsupported: bool,
}

impl Fault {
    pub(crate) fn new(place: &str, message: impl Into<String>) -> Self {
        Self { address: place.as_ptr().addr(), message: message.into(), unsupported: false }
    }

    pub(crate) fn expected(what: impl fmt::Display, found: &str) -> Self {
        let shown = if found.is_empty() { "nothing".to_owned() } else { quote(found) };
        Self::new(found, format!("expected {what}, found {shown}"))
    }

    pub(crate) fn unsupported(place: &str, message: impl Into<String>) -> Self {
        Self { unsupported: true, ..Self::new(place, message) }
    }

    pub(crate) fn is_unsupported(&self) -> bool {
        self.unsupported
    }

    pub(crate) fn into_message(self) -> String {
        printable(&self.message)
    }

    /// Names the part of the puzzle that is at fault, before the cause.
    pub(crate) fn within(self, part: &str) -> Self {
        Self { message: format!("{part}: {}", self.message), ..self }
    }

    /// Blames another place, for a fault in text that was decoded from it.
    pub(crate) fn moved_to(self, place: &str) -> Self {
        Self { address: place.as_ptr().addr(), ..self }
    }

    /// Finds the line and column in `text`, which begins at `start`.
    pub(crate) fn locate(self, source: &str, text: &str, start: Place) -> ReadError {
        let before = self.address.checked_sub(text.as_ptr().addr()).and_then(|end| text.get(..end)).unwrap_or("");
        let Place { line, column } = start.after(before);
        let source = source.to_owned();
        let mut message = printable(&self.message);
        if text.lines().nth(line - start.line).is_some_and(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
            message += "; this line is not UTF-8, so save the file as UTF-8";
        }
        ReadError(Box::new(Details { source, line, column, message, unsupported: self.unsupported }))
    }
}

/// Builds a grid, and blames `place` if it is not well formed.
pub(crate) fn build(builder: GridBuilder, place: &str) -> Parsed<Grid> {
    builder.build().map_err(|error| Fault::new(place, error.to_string()))
}

/// The start of some text, in quotes.
pub(crate) fn quote(text: &str) -> String {
    let line = text.lines().next().unwrap_or("");
    let shown: String = line.chars().take(EXCERPT_CHARS).collect();
    let more = if shown.len() < line.len() { "…" } else { "" };
    format!("`{}{more}`", printable(&shown))
}

/// Escapes the characters that a terminal would act on.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for ch in text.chars() {
        if ch.is_control() || matches!(ch, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            safe.extend(ch.escape_default());
        } else {
            safe.push(ch);
        }
    }
    safe
}
