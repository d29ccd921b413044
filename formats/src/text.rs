//! Small tools that all the readers share.

use crate::error::{Fault, Parsed};
use nom::Parser;
use std::borrow::Cow;
use std::fmt::Display;
use std::str::FromStr;

pub(crate) type NomError<'a> = nom::error::Error<&'a str>;

/// Runs nom parsers one after another, and turns a failure into a message that says what was expected.
#[derive(Clone, Copy)]
pub(crate) struct Scanner<'a> {
    pub(crate) rest: &'a str,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    /// Moves on only if the parser succeeds.
    pub(crate) fn accept<O>(
        &mut self,
        mut parser: impl Parser<&'a str, Output = O, Error = NomError<'a>>,
    ) -> Option<O> {
        let (rest, output) = parser.parse(self.rest).ok()?;
        self.rest = rest;
        Some(output)
    }

    pub(crate) fn expect<O>(
        &mut self,
        what: impl Display,
        parser: impl Parser<&'a str, Output = O, Error = NomError<'a>>,
    ) -> Parsed<O> {
        self.accept(parser).ok_or_else(|| Fault::expected(what, self.rest.trim_start()))
    }

    pub(crate) fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    /// Fails if anything but white space is left.
    pub(crate) fn finish(&self, what: impl Display) -> Parsed<()> {
        let rest = self.rest.trim_start();
        if rest.is_empty() { Ok(()) } else { Err(Fault::expected(what, rest)) }
    }
}

/// A whole token as a number.
pub(crate) fn number<T: FromStr>(token: &str, what: impl Display) -> Parsed<T> {
    token.parse().map_err(|_| Fault::expected(what, token))
}

pub(crate) fn is_digits(token: &str) -> bool {
    !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_digit())
}

/// Each character as a slice of the text, so that an error can point at it.
pub(crate) fn characters(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.char_indices().map(|(at, ch)| &text[at..at + ch.len_utf8()])
}

/// Where a slice of `text` begins in it.
pub(crate) fn offset(text: &str, slice: &str) -> usize {
    nom::Offset::offset(text, slice)
}

/// The parts of a text that begin at some slices of it. What comes before the first is left out.
pub(crate) fn cut_before<'a>(text: &'a str, starts: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let starts: Vec<_> = starts.map(|start| offset(text, start)).chain([text.len()]).collect();
    starts.windows(2).map(|part| &text[part[0]..part[1]]).collect()
}

/// Whether the line is a comment, or the fence of a Markdown code block.
pub(crate) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    let is_fence = || line.strip_prefix("```").is_some_and(|name| name.trim_end().chars().all(char::is_alphabetic));
    line.starts_with(['#', ';']) || line.starts_with("//") || is_fence()
}

/// Whether the line is only one or two numbers, such as `9x9` or the count of the puzzles below it.
pub(crate) fn is_size(line: &str) -> bool {
    let mut numbers = line.split([' ', '\t', 'x']).filter(|word| !word.is_empty());
    (1..=2).contains(&numbers.clone().count()) && numbers.all(|word| is_digits(word) && word.len() <= 7)
}

/// Whether the line has a word. A run of one letter, or a program's word for a blank, is none.
pub(crate) fn has_word(line: &str) -> bool {
    let is_word = |word: &str| word.chars().nth(2).is_some() && word.chars().any(|ch| !word.starts_with(ch));
    line.split(|ch: char| !ch.is_alphabetic()).any(|word| is_word(word) && !crate::values::is_null(word))
}

/// Whether the text is only items of one or two letters and some digits, between semicolons.
fn is_code(text: &str) -> bool {
    text.split(';').all(|item| item.trim_end_matches(|ch: char| ch.is_ascii_digit() || ch == ' ').trim().len() <= 2)
}

/// Empties the comment lines, which keeps every other character on its line and in its column.
pub(crate) fn without_comments(text: &str) -> String {
    // In the `.sudoku` format a line may start with the `;` that separates two constraints.
    let is_constraint = |rest: &str| rest.starts_with(|ch| "TCSKQMtcskqm".contains(ch)) && is_code(rest);
    let is_dropped =
        |line: &str| is_comment(line) && !line.trim_start().strip_prefix(';').map(str::trim).is_some_and(is_constraint);
    text.lines().flat_map(|line| [if is_dropped(line) { "" } else { line }, "\n"]).collect()
}

/// Undoes what word processors and web pages do to plain text.
pub(crate) fn tidy(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains('\u{1a}') {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for ch in text.chars() {
        match ch {
            '\u{1a}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            '…' => plain.push_str("..."),
            '“' | '”' | '„' => plain.push('"'),
            '‘' | '’' => plain.push('\''),
            '\u{2010}'..='\u{2015}' | '−' => plain.push('-'),
            '·' | '•' => plain.push('.'),
            '！'..='～' => plain.extend(char::from_u32(u32::from(ch) - 0xfee0)),
            _ if ch.is_whitespace() && !ch.is_ascii() => plain.push(' '),
            _ => plain.push(ch),
        }
    }
    plain.into()
}
