//! Which site a link belongs to, and the part of it that holds the puzzle.

use crate::classic::line;
use crate::error::{Fault, Parsed, quote};
use crate::{Entry, ReadOptions, fpuzzles, iss, puzzlink, tatham};
use percent_encoding::percent_decode_str;

/// What a link holds.
enum Content<'a> {
    FPuzzles(&'a str),
    PuzzLink(&'a str),
    Iss(&'a str),
    Tatham {
        game: &'a str,
        id: &'a str,
    },
    /// One of SudokuPad's own formats.
    OtherFormat(&'static str),
    /// Only the key of a puzzle that some server keeps.
    Key,
}

const SITES: [&str; 6] = ["f-puzzles.com", "sudokupad.", "crackingthecryptic.com", "puzz.link", "pzv.jp", "pzprxs."];

/// The line from the start of the first link in it, with or without its `https://`.
pub(crate) fn find(line: &str) -> Option<&str> {
    let has_scheme =
        |word: &str| word.split_once("://").is_some_and(|(scheme, _)| scheme.ends_with(['p', 's', 'P', 'S']));
    let is_link = |word: &&str| has_scheme(word) || word.contains('/') && SITES.iter().any(|site| word.contains(site));
    let word = line.split([' ', '\t', '"', '<', '(']).find(is_link)?;
    line[crate::text::offset(line, word)..].split(['"', '>', ')', '\t']).next().map(str::trim_end)
}

/// The value of a query parameter.
fn parameter<'a>(link: &'a str, name: &str) -> Option<&'a str> {
    link.split(['?', '&', '#']).skip(1).find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
}

fn first_word(text: &str) -> &str {
    text.split_whitespace().next().unwrap_or(text)
}

fn content(link: &str) -> Content<'_> {
    let address = link.split_once("://").map_or(link, |(_, address)| address);
    let (host, path) = address.split_at(address.find(['/', '?']).unwrap_or(address.len()));
    let is_at = |sites: &[&str]| sites.iter().any(|site| host.to_ascii_lowercase().contains(site));
    if is_at(&SITES[1..3]) {
        return sudokupad(parameter(link, "puzzleid").unwrap_or(path));
    }
    if let Some(payload) = parameter(link, "load").filter(|payload| is_at(&SITES[..1]) || payload.starts_with("N4Ig")) {
        return Content::FPuzzles(payload);
    }
    if let Some((_, query)) = path.split_once('?').filter(|_| is_at(&SITES[3..])) {
        return Content::PuzzLink(first_word(query));
    }
    if let Some(text) = parameter(link, "q").filter(|text| text.starts_with('.') || text.starts_with("%2")) {
        return Content::Iss(first_word(text));
    }
    match path.split_once(".html#") {
        Some((page, id)) if id.starts_with(|ch: char| ch.is_ascii_digit()) && id.contains([':', '#', '%']) => {
            Content::Tatham { game: page.rsplit('/').next().unwrap_or(page), id: first_word(id) }
        }
        _ => Content::Key,
    }
}

fn sudokupad(path: &str) -> Content<'_> {
    let id = path.trim_start_matches('/').trim_start_matches("sudoku/");
    if let Some(payload) = id.strip_prefix("fpuzzles").or(id.strip_prefix("fpuz")) {
        return Content::FPuzzles(payload.split(['?', '&', '#']).next().unwrap_or(payload));
    }
    let prefix = ["scl", "ctc", "scf"].into_iter().find(|prefix| id.starts_with(prefix) && id.len() > 20);
    prefix.map_or(Content::Key, Content::OtherFormat)
}

/// Whether the link carries a puzzle itself.
pub(crate) fn holds_puzzle(link: &str) -> bool {
    !matches!(content(link), Content::Key)
}

pub(crate) fn read(link: &str, options: &ReadOptions) -> Parsed<Entry> {
    let unescaped = |text| percent_decode_str(text).decode_utf8_lossy();
    match content(link) {
        Content::FPuzzles(payload) => fpuzzles::read_payload(&unescaped(payload), options),
        Content::PuzzLink(query) => puzzlink::read(&unescaped(query), options),
        Content::Iss(text) => iss::read(&unescaped(text), options),
        Content::Tatham { game, id } => tatham::read(Some(game), &unescaped(id), options),
        Content::OtherFormat(prefix) => {
            let advice = "use a link that begins with `fpuzzles`, which f-puzzles exports";
            Err(Fault::unsupported(link, format!("SudokuPad's `{prefix}` format is not supported; {advice}")))
        }
        Content::Key => read_cells(link, options),
    }
}

/// Many sites put a classic Sudoku into a link as 81 cells. The page decides the rules.
fn read_cells(link: &str, options: &ReadOptions) -> Parsed<Entry> {
    let mut parts = first_word(link).split(['/', '?', '&', '#', '=']);
    let Some(cells) = parts.find(|part| line::plain_field(part).is_some()) else {
        let cause = "a short link only names a puzzle on a server, so open it and copy or export the long link";
        return Err(Fault::new(link, format!("the link {} holds no puzzle in a known form; {cause}", quote(link))));
    };
    let mut entry = line::pair(cells, None, options)?;
    entry.warn("only the 81 cells in the link were read; its page may add rules".to_owned());
    Ok(entry)
}
