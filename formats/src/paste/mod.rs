//! The one step between pasted text and the readers: it takes off what forums, chats and programs put round a puzzle.

mod labels;
mod markup;

use crate::classic::spaces;
use crate::drawn::headed;
use crate::text::tidy;
use crate::{ReadOptions, json, non, puzzlink};
use std::borrow::Cow;

/// A whole text without its wrapping. Lines keep their numbers, unless a tag parts a grid from words on its line.
pub(crate) fn unwrap(text: &str, options: &ReadOptions) -> String {
    let is_quoted = markup::is_quotation(text);
    let is_list = text.lines().all(|line| line.is_empty() || spaces::is_line(line));
    let mut bare = String::with_capacity(text.len());
    for line in text.lines() {
        let line = if is_quoted { markup::without_quote_marks(line) } else { line };
        bare += &match () {
            () if json::opens_object(line) && line.ends_with('}') => line.into(),
            () if is_list => spaces::with_dots(line),
            () => markup::strip(line, "\n"),
        };
        bare.push('\n');
    }
    // These formats have no labels, and their rows may well begin with 1, 2 and 3.
    let is_json = bare.lines().all(|line| line.is_empty() || json::opens_object(line));
    if is_json || puzzlink::recognises_file(&bare) || non::recognises(&bare) || headed::recognises(&bare) {
        return bare;
    }
    labels::strip(&tidy(&bare), options.bare_family().is_latin()).unwrap_or(bare)
}

/// One line of a list of puzzles without its wrapping.
pub(crate) fn unwrap_line(line: &str) -> Cow<'_, str> {
    if json::opens_object(line) && line.ends_with('}') {
        return line.into();
    }
    if spaces::is_line(line) {
        return spaces::with_dots(line);
    }
    markup::strip(markup::without_quote_marks(line), " ")
}
