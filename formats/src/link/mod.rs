//! Which site a link belongs to, and the part of it that holds the puzzle.

mod find;
mod sudoku_exchange;
mod sudokuwiki;

pub(crate) use find::find;

use crate::classic::line;
use crate::error::{Fault, Parsed, quote};
use crate::{Entry, ReadOptions, fpuzzles, iss, puzzlink, sudokumaker, sudokupad, tatham};
use percent_encoding::percent_decode_str;
use std::borrow::Cow;

/// What a link holds.
enum Content<'a> {
    FPuzzles(&'a str),
    PuzzLink(&'a str),
    Iss(&'a str),
    Tatham {
        game: &'a str,
        id: &'a str,
    },
    SudokuWiki {
        board: &'a str,
    },
    SudokuExchange(&'a str),
    /// One of SudokuPad's own formats.
    SudokuPad(&'a str),
    SudokuMaker(&'a str),
    /// A puzzle in the format of this program, which has no reader.
    Foreign(&'static str),
    /// Only the key of a puzzle that some server keeps.
    Key,
    Unknown,
}

/// Programs whose links hold a puzzle that is not read: a part of the address, the puzzle's parameter, the name.
const FOREIGN: [(&str, &str, &str); 3] =
    [("penpa", "p", "Penpa+"), ("pedros.works", "W", "Kudamono"), ("kanpen.net", "problem", "Kanpen")];

const SUDOKUPAD_HOSTS: [&str; 2] = ["sudokupad.", "crackingthecryptic.com"];
const PZPR_HOSTS: [&str; 4] = ["puzz.link", "pzv.jp", "pzprxs.", "pzplus."];
const SHORTENERS: [&str; 6] = ["tinyurl.com", "bit.ly", "git.io", "is.gd", "t.co", "goo.gl"];

/// A link, cut into its parts.
struct Link<'a> {
    text: &'a str,
    /// In lower case.
    host: String,
    /// Between the host and the first `?` or `#`.
    path: &'a str,
    /// All that follows the path, without its first character.
    query: &'a str,
}

impl<'a> Link<'a> {
    fn new(text: &'a str) -> Self {
        let address = text.split_once("://").map_or(text, |(_, address)| address);
        let (host, rest) = address.split_at(address.find(['/', '?', '#']).unwrap_or(address.len()));
        let (path, query) = rest.split_once(['?', '#']).unwrap_or((rest, ""));
        Self { text, host: host.to_ascii_lowercase(), path, query }
    }

    fn is_at(&self, sites: &[&str]) -> bool {
        sites.iter().any(|site| self.host.contains(site))
    }

    /// The last part of the path, without its extension.
    fn page(&self) -> &'a str {
        let file = self.path.rsplit('/').next().unwrap_or(self.path);
        file.split('.').next().unwrap_or(file)
    }

    fn parameter(&self, name: &str) -> Option<&'a str> {
        let pairs = self.query.split(['?', '&', '#']);
        // A link that was copied from HTML has `&amp;` between its parameters.
        pairs.map(|pair| pair.trim_start_matches("amp;")).find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    }

    /// A parameter that has no spaces, without the words or the full stop that follow the link.
    fn word(&self, name: &str) -> Option<&'a str> {
        let word = first_word(self.parameter(name)?).trim_end_matches([',', ';', '!', ')']);
        let has_dots_for_blanks = word.trim_end_matches('.').contains('.') || word.len() == 81;
        Some(if has_dots_for_blanks { word } else { word.trim_end_matches('.') })
    }

    fn content(&self) -> Content<'a> {
        if self.is_at(&SUDOKUPAD_HOSTS) {
            return sudokupad_id(self.parameter("puzzleid").unwrap_or(self.path));
        }
        let is_f_puzzles = self.is_at(&["f-puzzles.com"]);
        if let Some(payload) = self.parameter("load").filter(|payload| is_f_puzzles || payload.starts_with("N4Ig")) {
            return Content::FPuzzles(payload);
        }
        if let Some(payload) = self.parameter("puzzle").filter(|_| self.is_at(&["sudokumaker"])) {
            return Content::SudokuMaker(payload);
        }
        if self.is_pzpr() {
            return Content::PuzzLink(self.query);
        }
        if let Some(text) = self.parameter("q").filter(|text| text.starts_with('.') || text.starts_with("%2")) {
            return Content::Iss(first_word(text));
        }
        if let Some(board) = self.word("bd").filter(|_| self.is_at(&["sudokuwiki.", "scanraid."])) {
            return Content::SudokuWiki { board };
        }
        if let Some(cells) = self.word("s").filter(|_| self.is_at(&["sudokuexchange."])) {
            return Content::SudokuExchange(cells);
        }
        if let Some(name) = self.foreign_program() {
            return Content::Foreign(name);
        }
        let is_game_id = self.query.starts_with(|ch: char| ch.is_ascii_digit()) && self.query.contains([':', '#', '%']);
        if is_game_id && self.text.contains(".html#") {
            return Content::Tatham { game: self.page(), id: first_word(self.query) };
        }
        if is_f_puzzles || SHORTENERS.contains(&self.host.trim_start_matches("www.")) {
            return Content::Key;
        }
        Content::Unknown
    }

    /// Anyone can host pzpr, so elsewhere the query itself has to look right.
    fn is_pzpr(&self) -> bool {
        let is_player_page = self.page() == "p" && puzzlink::is_query(self.query);
        !self.query.is_empty() && self.is_at(&PZPR_HOSTS) || is_player_page || puzzlink::is_known_query(self.query)
    }

    fn foreign_program(&self) -> Option<&'static str> {
        let path = self.path.to_ascii_lowercase();
        let is_used = |part: &str| self.host.contains(part) || path.contains(part);
        let found = FOREIGN.iter().find(|(part, parameter, _)| is_used(part) && self.parameter(parameter).is_some());
        found.map(|(_, _, name)| *name)
    }
}

fn first_word(text: &str) -> &str {
    text.split_whitespace().next().unwrap_or(text)
}

fn unescaped(text: &str) -> Cow<'_, str> {
    percent_decode_str(text).decode_utf8_lossy()
}

fn sudokupad_id(path: &str) -> Content<'_> {
    let id = path.trim_start_matches('/').trim_start_matches("sudoku/");
    if let Some(payload) = id.strip_prefix("fpuzzles").or(id.strip_prefix("fpuz")) {
        return Content::FPuzzles(payload.split('&').next().unwrap_or(payload));
    }
    if sudokupad::is_payload(id) { Content::SudokuPad(id) } else { Content::Key }
}

/// Whether the link carries a puzzle itself.
pub(crate) fn holds_puzzle(link: &str) -> bool {
    !matches!(Link::new(link).content(), Content::Key | Content::Unknown)
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    let link = Link::new(text);
    match link.content() {
        Content::FPuzzles(payload) => fpuzzles::read_payload(&unescaped(payload), options),
        Content::PuzzLink(query) if puzzlink::has_literal_percent(query) => puzzlink::read(query, options),
        Content::PuzzLink(query) => puzzlink::read(&unescaped(query), options),
        Content::Iss(text) => iss::read(&unescaped(text), options),
        Content::Tatham { game, id } => tatham::read(Some(game), &unescaped(id), options),
        Content::SudokuWiki { board } => sudokuwiki::read(&link, &unescaped(board), options),
        Content::SudokuExchange(cells) => sudoku_exchange::read(cells, options),
        Content::SudokuPad(id) => sudokupad::read_payload(&unescaped(id), options),
        Content::SudokuMaker(payload) => sudokumaker::read_payload(&unescaped(payload), options),
        Content::Foreign(name) => {
            Err(Fault::unsupported(text, format!("this is a {name} link, whose format is not supported")))
        }
        Content::Key if text.contains("sudokupad.") || text.contains("crackingthecryptic.") => {
            let cause = "a short link only names a puzzle on a server, so open it with `sudokupad.app/api/puzzle/` \
                before its key, and paste the text that is shown";
            read_cells(text, cause, options)
        }
        Content::Key => {
            let cause = "a short link only names a puzzle on a server, so open it and copy or export the long link";
            read_cells(text, cause, options)
        }
        Content::Unknown => read_cells(text, "pages are never fetched, so paste the puzzle itself", options),
    }
}

/// Many sites put a classic Sudoku into a link as 81 cells. The page decides the rules.
fn read_cells(link: &str, advice: &str, options: &ReadOptions) -> Parsed<Entry> {
    let mut parts = first_word(link).split(['/', '?', '&', '#', '=']);
    let Some(cells) = parts.find(|part| line::plain_field(part).is_some()) else {
        return Err(Fault::new(link, format!("the link {} holds no puzzle in a known form; {advice}", quote(link))));
    };
    let mut entry = line::pair(cells, None, options)?;
    entry.warn("only the 81 cells in the link were read; its page may add rules".to_owned());
    Ok(entry)
}
