//! Where a link begins and ends in a line of text.

use crate::text::offset;

/// Sites whose links are known without their `https://`.
const SITES: [&str; 11] = [
    "f-puzzles.com",
    "sudokupad.",
    "crackingthecryptic.com",
    "puzz.link",
    "pzv.jp",
    "pzprxs.",
    "pzplus.",
    "sudokuwiki.org",
    "sudokuexchange.com",
    "sudokumaker.app",
    "penpa-edit",
];

/// The line from the start of the first link in it. Spaces do not end it, since some payloads hold them.
pub(crate) fn find(line: &str) -> Option<&str> {
    if !line.contains('/') {
        return None;
    }
    let word = line.split([' ', '\t', '"', '<', '(']).find(|word| is_link(word))?;
    let (before, rest) = line.split_at(offset(line, word));
    let mut link = rest.split(['"', '>', '\t', '`']).find(|part| !part.is_empty())?;
    if word.starts_with('[') {
        link = link.trim_start_matches("[url]").split(['[', ']']).find(|part| is_link(part))?;
    }
    if before.matches('(').count() > before.matches(')').count() {
        link = &link[..closing_parenthesis(link).unwrap_or(link.len())];
    }
    Some(link.trim_end())
}

fn is_link(word: &str) -> bool {
    let has_scheme = word.split_once("://").is_some_and(|(scheme, _)| scheme.ends_with(['p', 's', 'P', 'S']));
    has_scheme || word.contains('/') && SITES.iter().any(|site| word.contains(site))
}

/// The `)` that closes a `(` before the link. The names in an ISS string may have parentheses of their own.
fn closing_parenthesis(link: &str) -> Option<usize> {
    let mut depth = 0;
    for (at, parenthesis) in link.match_indices(['(', ')']) {
        match parenthesis {
            "(" => depth += 1,
            _ if depth > 0 => depth -= 1,
            _ if !goes_on(&link[at + 1..]) => return Some(at),
            _ => {}
        }
    }
    None
}

/// Whether the text is more of a link, and not of the sentence round it.
fn goes_on(rest: &str) -> bool {
    let rest = rest.strip_prefix('.').unwrap_or(rest);
    rest.starts_with(|ch: char| ch.is_ascii_alphanumeric() || "~%_".contains(ch))
}
