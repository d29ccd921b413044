//! Forum and HTML tags, Markdown's backticks and quotations, and the name that a program gives to a string.

use crate::classic::killer;
use crate::remarks::names_rule;
use std::borrow::Cow;

/// The tags that set a block of text apart. Other words may share their line.
const BLOCK_TAGS: [&str; 6] = ["code", "pre", "quote", "spoiler", "hidden", "blockquote"];
/// The tags that only style their text.
const STYLE_TAGS: [&str; 13] =
    ["b", "i", "u", "tt", "font", "size", "color", "center", "url", "br", "p", "span", "div"];
/// The longest tag, with its attributes.
const LONGEST_TAG: usize = 120;
/// The most tags of blocks that are taken off one line.
const MOST_TAGS: usize = 16;

/// Whether the lines that begin with `>` are a quotation, and not a Futoshiki's signs.
pub(super) fn is_quotation(text: &str) -> bool {
    let quotes_cells = |line: &str| {
        let inner = without_quote_marks(line);
        inner.len() < line.len() && inner.contains(|ch: char| ch.is_ascii_alphanumeric() || ch == '.' || ch == '_')
    };
    text.lines().any(quotes_cells)
}

pub(super) fn without_quote_marks(line: &str) -> &str {
    let mut rest = line;
    while let Some(inner) = rest.strip_prefix("> ").or_else(|| rest.strip_prefix(">> ")) {
        rest = inner;
    }
    if rest == ">" { "" } else { rest }
}

/// The line without its markup. `gap` takes the place of a tag that has text on both sides.
pub(super) fn strip<'a>(line: &'a str, gap: &str) -> Cow<'a, str> {
    let line = without_name(without_label(line));
    let line = without_long_quote(line);
    if memchr::memchr3(b'[', b'<', b'`', line.as_bytes()).is_none() && !line.starts_with("~~~") {
        return line.into();
    }
    let inner = without_styles(without_backticks(line));
    // JSON may have tags in its strings, and a Killer line points with backticks.
    if inner.contains("\":") || killer::recognises(inner.trim()) {
        return inner.into();
    }
    let mut pieces = Vec::new();
    let mut rest = inner;
    while let Some((before, after)) = split_at_block(rest).filter(|_| pieces.len() < MOST_TAGS) {
        pieces.push(before);
        rest = after;
    }
    if pieces.is_empty() {
        return inner.into();
    }
    pieces.push(rest);
    let pieces = pieces.into_iter().map(|piece| without_name(without_styles(piece)));
    pieces.filter(|piece| !piece.trim().is_empty()).collect::<Vec<_>>().join(gap).into()
}

/// The line without the caption that a forum puts on a block of code.
fn without_label(line: &str) -> &str {
    let after = |text, word: &str| {
        let (start, rest) = str::trim_start(text).split_at_checked(word.len())?;
        start.eq_ignore_ascii_case(word).then_some(rest)
    };
    match after(line, "code:") {
        Some(rest) => after(rest, "select all").unwrap_or(rest),
        None => line,
    }
}

/// The line without `name =` and the opening quotes of a string. A name that may state a rule stays.
fn without_name(line: &str) -> &str {
    let Some((name, value)) = line.split_once('=') else { return line };
    let value = value.trim_start();
    if !value.starts_with(['"', '\'', '`', '{']) {
        return line;
    }
    let is_name = name.trim_start().starts_with(char::is_alphabetic)
        && name.chars().all(|ch| ch.is_alphanumeric() || " \t_:*&[]".contains(ch))
        && name.len() < 40
        && !names_rule(name);
    if !is_name {
        return line;
    }
    let value = value.trim_end().trim_end_matches(';');
    if value.starts_with("{\"") {
        return value;
    }
    let long_string = value.strip_prefix("\"\"\"").or_else(|| value.strip_prefix("'''"));
    if let Some(text) = long_string {
        return text.trim_end_matches('\\');
    }
    let quoted = ['"', '\'', '`'].into_iter().find_map(|quote| value.strip_prefix(quote)?.strip_suffix(quote));
    quoted.unwrap_or(line)
}

/// The line without the three quotes that end a long string. A CSV row may end in three of many.
fn without_long_quote(line: &str) -> &str {
    let inner = line.strip_suffix("\"\"\"").or_else(|| line.strip_suffix("'''"));
    inner.filter(|inner| !inner.contains('"')).unwrap_or(line)
}

/// What stands between backticks that enclose the whole line. A fence on its own leaves nothing.
fn without_backticks(line: &str) -> &str {
    let text = line.trim();
    let is_language = |name: &str| name.len() < 14 && name.chars().all(|ch| ch.is_ascii_alphabetic() || ch == '+');
    if ["```", "~~~"].iter().filter_map(|fence| text.strip_prefix(fence)).any(is_language) {
        return "";
    }
    let ticks = &text[..text.len() - text.trim_start_matches('`').len()];
    text[ticks.len()..].strip_suffix(ticks).filter(|_| !ticks.is_empty()).unwrap_or(line)
}

/// The length of the tag that the text begins with, if it has one of these names.
fn tag_length(text: &str, names: &[&str]) -> Option<usize> {
    let closer = match text.as_bytes().first()? {
        b'[' => b']',
        b'<' => b'>',
        _ => return None,
    };
    let end = text.bytes().take(LONGEST_TAG).position(|byte| byte == closer)?;
    let inner = text[1..end].trim_matches('/');
    let name = inner.split(['=', ' ', ':']).next()?;
    // An attribute may hold the link to the puzzle.
    let is_known = names.iter().any(|known| known.eq_ignore_ascii_case(name)) && !inner.contains("://");
    is_known.then_some(end + 1)
}

/// The line without the tags of style at its ends.
fn without_styles(line: &str) -> &str {
    let mut rest = line;
    while let Some(length) = tag_length(rest.trim_start(), &STYLE_TAGS) {
        rest = &rest.trim_start()[length..];
    }
    while let Some(start) = rest.rfind(['[', '<']) {
        if tag_length(&rest[start..], &STYLE_TAGS) != Some(rest[start..].trim_end().len()) {
            break;
        }
        rest = &rest[..start];
    }
    rest
}

/// The text before and after the first tag or fence of a block.
fn split_at_block(line: &str) -> Option<(&str, &str)> {
    line.match_indices(['[', '<', '`']).find_map(|(start, _)| {
        let rest = &line[start..];
        let length = if rest.starts_with("```") { 3 } else { tag_length(rest, &BLOCK_TAGS)? };
        Some((&line[..start], &rest[length..]))
    })
}
