//! Recognising a format from the content.

use crate::classic::table::Columns;
use crate::classic::{arrays, rows};
use crate::drawn::{cage_map, clues, futoshiki, headed, janko, kakuro};
use crate::error::{Fault, Parsed};
use crate::json::node::Node;
use crate::record::{self, Look};
use crate::text::{is_comment, offset, tidy, without_comments};
use crate::values::tokens;
use crate::{Entry, ReadOptions, clp, coloured, dot_sudoku, iss, json, link, non, opensudoku, puzzlink, pzl, tatham};
use gridpuzzle_families::limits;

/// Lines that are looked at to tell a batch from notes.
const SAMPLE_LINES: usize = 400;

/// The formats that are read as a whole.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Json,
    ClassPrefixed,
    /// The payload of class-prefixed text, whose class the user has named.
    Payload,
    CspRules,
    Iss,
    /// A grid, and constraints as that solver writes them.
    GridAndIss,
    DotSudoku,
    Coloured,
    Pzprv3,
    /// One puzzle line among notes and drawings.
    Notes,
    Rows,
    Arrays,
    /// Rows of clues, whose genre the user has named.
    Clues,
    /// Our own drawing of a pencil puzzle.
    Headed,
    Non,
    CageMap,
    Futoshiki,
    Janko,
    Kakuro,
    OpenSudoku,
    TathamSave,
}

/// Whether every line so far is a puzzle, so that a program at the other end of a pipe may be waiting for answers.
pub(crate) fn is_surely_batch(head: &str) -> bool {
    let head = tidy(head);
    let mut looks = head.lines().map(record::look).filter(|&look| look != Look::Nothing).peekable();
    looks.peek().is_some() && looks.all(|look| look == Look::Puzzle)
}

/// The format of text that begins like this, or `None` if it has one puzzle a line.
pub(crate) fn format(head: &str, options: &ReadOptions) -> Option<Format> {
    let head = tidy(head);
    let bare = without_comments(&head);
    let first = first_line(&bare).unwrap_or_default();
    if opensudoku::recognises(&bare) && !opens_json(first) {
        return Some(Format::OpenSudoku);
    }
    // These name themselves, and may hold lists in brackets, as a save file's history does.
    match () {
        () if opens_json(first) => {}
        () if puzzlink::recognises_file(&bare) => return Some(Format::Pzprv3),
        () if non::recognises(&bare) => return Some(Format::Non),
        () if headed::recognises(&bare) => return Some(Format::Headed),
        () => {}
    }
    if !json::opens_object(first) && is_arrays(&bare, options) {
        return Some(Format::Arrays);
    }
    if opens_json(first) {
        return (!is_json_lines(&bare[offset(&bare, first)..])).then_some(Format::Json);
    }
    Some(match () {
        () if pzl::recognises(&bare) => Format::ClassPrefixed,
        () if head.lines().any(clp::gives_away) => Format::CspRules,
        () if tatham::save::recognises(&bare) => Format::TathamSave,
        () if clues::recognises(&head, options) => Format::Clues,
        () if iss::grid_and_rules(&bare, options).is_some() => Format::GridAndIss,
        () if iss::recognises(first) => return (!iss::is_batch(&bare)).then_some(Format::Iss),
        () if kakuro::recognises(&head, options) => Format::Kakuro,
        () if futoshiki::recognises(&head, options) => Format::Futoshiki,
        () if cage_map::recognises(&head, options) => Format::CageMap,
        () if coloured::recognises(&bare) => Format::Coloured,
        () if janko::recognises(&head, options) => Format::Janko,
        () if dot_sudoku::recognises(&bare) => Format::DotSudoku,
        () if pzl::is_payload(options.bare_family(), &bare) && record::look(first) != Look::Puzzle => Format::Payload,
        () => return lines_or_rows(&head, options),
    })
}

/// Whether the text has grids in brackets, other than one a line, in a table's column or in a CSP-Rules form.
fn is_arrays(text: &str, options: &ReadOptions) -> bool {
    let lines = || text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE_LINES);
    arrays::recognises(text, options)
        && !text.lines().any(clp::gives_away)
        && !lines().all(|line| arrays::is_line(line, options))
        && !lines().take(2).any(|line| record::look(line) == Look::Title && Columns::from_header(line).is_some())
        && lines().filter(|line| record::look(line) == Look::Puzzle).all(|line| arrays::is_line(line, options))
}

/// The first line that is not blank, a comment or a title.
fn first_line(text: &str) -> Option<&str> {
    // `look` would say the same of JSON and of ISS, but only after trying every other format on a long line.
    let is_content = |line: &&str| {
        opens_json(line) || iss::recognises(line) || !matches!(record::look(line), Look::Nothing | Look::Title)
    };
    text.lines().take(SAMPLE_LINES).map(str::trim).filter(|line| !is_comment(line)).find(is_content)
}

fn opens_json(line: &str) -> bool {
    let inner = line.strip_prefix('[').map(str::trim_start);
    let after_brace = inner.unwrap_or(line).strip_prefix('{').map(str::trim_start);
    let first_string = inner.and_then(|inner| inner.strip_prefix('"')?.split('"').next());
    inner == Some("")
        || first_string.is_some_and(|text| text.len() > limits::SYMBOLS)
        || after_brace.is_some_and(|rest| !rest.starts_with(|ch: char| ch.is_ascii_digit() || ch == '{'))
}

/// Whether each line is an object. The first may be the one bad line.
fn is_json_lines(text: &str) -> bool {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let is_object = |line: &str| line.starts_with('{') && Node::parse(line).is_ok();
    let first = lines.next().unwrap_or_default().trim_end();
    let is_unfinished = first.starts_with('[') || Node::parse_prefix(text).is_some();
    let rest: Vec<_> = lines.take(SAMPLE_LINES).collect();
    if is_object(first) {
        return !rest.iter().any(|line| line.trim() == "{");
    }
    !is_unfinished && rest.first().is_some_and(|second| is_object(second))
}

fn lines_or_rows(text: &str, options: &ReadOptions) -> Option<Format> {
    let looks = text.lines().map(|line| (line, record::look(line))).filter(|(_, look)| *look != Look::Nothing);
    let lines: Vec<_> = looks.take(SAMPLE_LINES).collect();
    let (titles, body) = lines.split_at(lines.iter().take_while(|(_, look)| *look == Look::Title).count());
    let count = |wanted: fn(Look) -> bool| body.iter().filter(|(_, look)| wanted(*look)).count();
    let (puzzles, broken) = (count(|look| look == Look::Puzzle), count(|look| look == Look::Broken));
    let small = count(|look| matches!(look, Look::Small(_)));
    let headers: Vec<Columns> = titles.iter().filter_map(|(line, _)| Columns::from_header(line)).collect();
    let has_header =
        headers.iter().any(|columns| columns.have_answer() || body.iter().any(|(line, _)| columns.is_unfinished(line)));
    let is_table = headers.iter().any(|columns| lines.iter().any(|(line, _)| columns.has_grid(line)));
    let is_wrapped = puzzles == 0 && broken > 0 && body.len() > 1 && rows::read(text, options).is_ok();
    let only_links = !body.is_empty() && body.iter().all(|(line, _)| link::find(line).is_some());
    let is_large_grid = body.iter().any(|&(line, look)| {
        let is_spaced = line.trim().split_once([' ', '\t', ',']).is_some_and(|(first, _)| first.len() < 16);
        look == Look::Small(body.len()) && (small < body.len() || is_spaced)
    });
    let is_small_batch = small > 0 && 2 * small >= body.len() - count(|look| look == Look::Title) && !is_large_grid;
    let is_long_batch = puzzles + broken > 0 && 3 * (puzzles + broken) >= body.len() && !is_wrapped;
    match () {
        () if is_wide_square(body.iter().map(|&(line, _)| line)) => Some(Format::Rows),
        () if is_long_batch || is_small_batch || only_links || is_table || has_header && !body.is_empty() => None,
        () if puzzles > 0 => Some(Format::Notes),
        () => Some(Format::Rows),
    }
}

/// Whether the lines are the rows of one square so large that each row could pass for a whole 9x9 or 10x10.
fn is_wide_square<'a>(lines: impl ExactSizeIterator<Item = &'a str> + Clone) -> bool {
    let side = lines.len();
    let is_large = |token: &str| token.parse().is_ok_and(|value: usize| value > side.isqrt());
    (limits::SYMBOLS + 1..=limits::SQUARE_SIDE).contains(&side)
        && lines.clone().all(|line| tokens(line).count() == side)
        && lines.flat_map(tokens).any(is_large)
}

impl Format {
    /// The text as the reader wants it. Every character stays on its line.
    pub(crate) fn prepare(self, raw: String) -> String {
        match self {
            Self::Json | Self::Iss => {
                let text = without_comments(&if self == Self::Json { json::tidy(&raw) } else { tidy(&raw) });
                let start = first_line(&text).map_or(0, |first| text[..offset(&text, first)].rfind('\n').unwrap_or(0));
                "\n".repeat(text[..start].matches('\n').count()) + &text[start..]
            }
            Self::CspRules | Self::Notes | Self::Rows | Self::Arrays | Self::OpenSudoku => tidy(&raw).into_owned(),
            Self::Clues | Self::CageMap | Self::Futoshiki | Self::Janko | Self::Kakuro => tidy(&raw).into_owned(),
            Self::Pzprv3 | Self::Non => tidy(&raw).into_owned(),
            _ => without_comments(&tidy(&raw)),
        }
    }

    /// Whether the format has no way to state a variant's rules, so that a comment may be their only trace.
    pub(crate) fn may_omit_rules(self) -> bool {
        matches!(self, Self::ClassPrefixed | Self::Payload | Self::Rows)
    }

    /// One part for each puzzle.
    pub(crate) fn split<'a>(self, text: &'a str, options: &ReadOptions) -> Vec<&'a str> {
        match self {
            Self::Json => json::split(text),
            Self::ClassPrefixed => pzl::split(text),
            Self::Coloured => coloured::split(text),
            Self::Pzprv3 => puzzlink::split_files(text),
            Self::Rows => rows::split(text, options),
            Self::Arrays => arrays::split(text, options),
            Self::Clues => clues::split(text, options),
            Self::Headed => headed::split(text),
            Self::Non => non::split(text),
            Self::CageMap => cage_map::split(text),
            Self::Futoshiki => futoshiki::split(text),
            Self::Janko => janko::split(text),
            Self::Kakuro => kakuro::split(text),
            Self::OpenSudoku => opensudoku::split(text),
            Self::TathamSave => tatham::save::split(text),
            _ => vec![text],
        }
    }

    /// The place in a part at which its puzzle begins.
    pub(crate) fn start<'a>(self, part: &'a str, options: &ReadOptions) -> &'a str {
        match self {
            Self::Rows => rows::first_row(part, options),
            Self::Arrays => arrays::start(part, options),
            _ => part.trim_start(),
        }
    }

    pub(crate) fn read(self, part: &str, options: &ReadOptions) -> Parsed<Entry> {
        match self {
            Self::Json => json::read(part, options),
            Self::ClassPrefixed => pzl::read(part, options),
            Self::Payload => pzl::read_payload(part, options),
            Self::CspRules => clp::read(part, options),
            Self::Iss => iss::read(part, options),
            Self::GridAndIss => iss::read_with_grid(part, options),
            Self::DotSudoku => dot_sudoku::read(part, options),
            Self::Coloured => coloured::read(part, options),
            Self::Pzprv3 => puzzlink::read_file(part, options),
            Self::Notes => record::read_among_notes(part, options),
            Self::Rows if part.contains('\0') => {
                Err(Fault::new(part, "expected text, found a binary file; unpack or save it as UTF-8 text first"))
            }
            Self::Rows => rows::read(part, options),
            Self::Arrays => arrays::read(part, options),
            Self::Clues => clues::read(part, options),
            Self::Headed => headed::read(part, options),
            Self::Non => non::read(part, options),
            Self::CageMap => cage_map::read(part, options),
            Self::Futoshiki => futoshiki::read(part, options),
            Self::Janko => janko::read(part, options),
            Self::Kakuro => kakuro::read(part, options),
            Self::OpenSudoku => opensudoku::read(part, options),
            Self::TathamSave => tatham::save::read(part, options),
        }
    }
}
