//! Recognising a format from the content.

use crate::error::{Fault, Parsed, build};
use crate::record::{self, Look};
use crate::text::{tidy, without_comments};
use crate::{Entry, ReadOptions, clp, json, pzl, values};

pub(crate) type ReadPart = fn(&str, &ReadOptions) -> Parsed<Entry>;

/// How to read a text as a whole.
pub(crate) struct Plan {
    pub(crate) text: String,
    /// Cuts the text into one part for each puzzle.
    pub(crate) split: fn(&str) -> Vec<&str>,
    pub(crate) read: ReadPart,
}

fn whole(text: &str) -> Vec<&str> {
    vec![text]
}

/// Whether every line so far is a puzzle, so that a program at the other end of a pipe may be waiting for answers.
pub(crate) fn is_surely_batch(head: &str) -> bool {
    let head = tidy(head);
    let mut looks = head.lines().map(record::look).filter(|&look| look != Look::Nothing).peekable();
    looks.peek().is_some() && looks.all(|look| look == Look::Puzzle)
}

/// Whether text that begins like this has one puzzle a line.
pub(crate) fn is_batch(head: &str, options: &ReadOptions) -> bool {
    let head = tidy(head);
    let bare = without_comments(&head);
    if head.lines().any(clp::gives_away) || pzl::recognises(&bare) || pzl::is_payload(options.bare_family(), &bare) {
        return false;
    }
    let looks: Vec<_> = head.lines().take(2_000).map(record::look).filter(|&look| look != Look::Nothing).collect();
    let count = |wanted: fn(&Look) -> bool| looks.iter().filter(|look| wanted(look)).count();
    let long = count(|look| matches!(look, Look::Puzzle | Look::Broken));
    let small = count(|look| matches!(look, Look::Small(_)));
    long > 0 && 3 * long >= looks.len() || small > 0 && small == looks.len()
}

/// Chooses the reader for a text that is no batch.
pub(crate) fn plan(raw: String, options: &ReadOptions) -> Plan {
    if raw.trim_start().starts_with(['{', '[']) {
        return Plan { text: raw, split: json::split, read: json::read };
    }
    let text = tidy(&raw).into_owned();
    let bare = without_comments(&text);
    if pzl::recognises(&bare) {
        Plan { text: bare, split: pzl::split, read: pzl::read }
    } else if text.lines().any(|line| clp::gives_away(line) || record::look(line) == Look::Puzzle) {
        Plan { text, split: whole, read: clp::read }
    } else if pzl::is_payload(options.bare_family(), &bare) {
        Plan { text: bare, split: whole, read: pzl::read_payload }
    } else {
        Plan { text: bare, split: whole, read: bare_values }
    }
}

fn bare_values(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    if text.trim().is_empty() {
        return Err(Fault::expected("a puzzle", ""));
    }
    build(values::square(&values::split(text, options), text, options.bare_family(), options)?, text).map(Entry::from)
}
