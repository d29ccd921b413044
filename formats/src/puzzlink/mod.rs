//! The queries of pzpr, the player behind puzz.link and pzv.jp: `TYPE/COLS/ROWS/DATA`.
//!
//! A genre names its types and the [`Body`] that packs its clues. Each body has one [`Codec`].

mod cells;
mod file;
mod outside;
mod packing;
mod sums;

pub(crate) use file::{read_file, recognises_file, split_files, write_file};

use crate::error::{Fault, Parsed, quote};
use crate::text::{Scanner, is_digits, number};
use crate::values::require_size;
use crate::writer::{Lost, Written, require, require_usual_layout};
use crate::{Entry, ReadOptions};
use gridpuzzle_families::genre::{Body, Link};
use gridpuzzle_families::{Clue, ClueKind, Family, Grid, GridBuilder, Layer, limits};

/// The sides for which the site draws the usual boxes.
const BOXED_SIDES: [usize; 5] = [4, 6, 9, 16, 25];

/// The flag of a loop that must pass through every point.
const FULL_LOOP: &str = "f";

/// The family and the size that a link or a file states.
#[derive(Clone, Copy)]
struct Board {
    family: Family,
    rows: usize,
    columns: usize,
}

impl Board {
    fn builder(self) -> GridBuilder {
        Grid::builder(self.family, self.rows, self.columns)
    }
}

/// One way of packing what a puzzle prints.
trait Codec {
    /// Reads the data of a link.
    fn read(&self, board: Board, data: &mut Scanner) -> Parsed<GridBuilder>;

    /// Writes the size and the data of a link. `clues` are those of the grid that no flag stands for.
    fn write(&self, grid: &Grid, clues: &[&Clue]) -> Written<(Board, String)>;

    /// Reads the lines of a save file that follow its size.
    fn read_file(&self, board: Board, lines: &mut dyn Iterator<Item = &str>) -> Parsed<GridBuilder>;

    /// Writes those lines, for a grid that [`Self::write`] accepts.
    fn write_file(&self, grid: &Grid) -> Written;
}

fn codec(body: Body) -> &'static dyn Codec {
    match body {
        Body::Hexadecimal => &cells::Cells(packing::Hexadecimal),
        Body::Base36 => &cells::Cells(packing::Base36),
        Body::SmallNumbers => &cells::Cells(packing::SmallNumbers),
        Body::Circles => &cells::Cells(packing::Circles),
        Body::Runs => &sums::Sums,
        Body::Outside => &outside::Outside,
    }
}

/// The family that has a type of link.
fn named(name: &str) -> Parsed<(Family, Body)> {
    let name = name.trim_end_matches("_edit").trim_end_matches("_play");
    if name.is_empty() {
        return Err(Fault::expected("a genre", name));
    }
    let has_name = |family: Family| {
        let link = family.genre().link.filter(|link| link.names.contains(&name))?;
        Some((family, link.body))
    };
    let unknown = || Fault::unsupported(name, format!("the puzz.link genre {} is not supported", quote(name)));
    Family::all().find_map(has_name).ok_or_else(unknown)
}

/// Whether the answer is one line and nothing else, so that [`FULL_LOOP`] has its meaning.
fn is_loop(family: Family) -> bool {
    matches!(family.genre().answer, [Layer::Edges | Layer::Links])
}

/// The query without the `key=value&` pairs before the puzzle.
fn without_settings(query: &str) -> &str {
    let is_setting = |part: &&str| part.split('/').next().unwrap_or(part).contains('=');
    query.split(['&', '#']).find(|part| !is_setting(part)).unwrap_or(query)
}

fn is_embedded_file(query: &str) -> bool {
    query.contains('/') && query.split('/').take(2).any(file::is_header)
}

fn type_of(query: &str) -> &str {
    without_settings(query).split('/').next().unwrap_or(query)
}

/// Whether the text has the shape of a query, whatever its genre.
pub(crate) fn is_query(query: &str) -> bool {
    let query = without_settings(query);
    is_embedded_file(query) || query.split('/').skip(1).take(4).filter(|segment| is_digits(segment)).count() >= 2
}

/// Whether the text is a query that can be nothing else.
pub(crate) fn is_known_query(query: &str) -> bool {
    is_embedded_file(without_settings(query)) || is_query(query) && named(type_of(query)).is_ok()
}

/// Whether the line is a query without its link.
pub(crate) fn is_bare_query(line: &str) -> bool {
    line.contains('/') && (is_embedded_file(line) || !line.contains(char::is_whitespace) && is_known_query(line))
}

/// Whether a `%` in the query is a clue, and not the start of an escape.
pub(crate) fn has_literal_percent(query: &str) -> bool {
    matches!(named(type_of(query)), Ok((_, Body::Base36)))
}

fn refuse_variant(segment: Option<&str>) -> Parsed<()> {
    let Some(segment) = segment else { return Ok(()) };
    let message = format!("the author has declared variant rules, and {} is not supported", quote(segment));
    Err(Fault::unsupported(segment, message))
}

/// The rule that the flags stand for, if there are any.
fn flagged_rule(family: Family, flags: Option<&str>) -> Parsed<Option<Clue>> {
    match flags.unwrap_or_default() {
        "" => Ok(None),
        FULL_LOOP if is_loop(family) => Ok(Some(ClueKind::VisitsEveryPoint.into())),
        flags => Err(Fault::unsupported(flags, format!("the flag {} is not supported", quote(flags)))),
    }
}

pub(crate) fn read(query: &str, options: &ReadOptions) -> Parsed<Entry> {
    let query = without_settings(query);
    if is_embedded_file(query) {
        return read_file(query, options);
    }
    let query = query.split_whitespace().next().unwrap_or(query);
    let mut segments = query.split('/').peekable();
    let (family, body) = named(segments.next().unwrap_or(query))?;
    refuse_variant(segments.next_if(|segment| segment.starts_with("v:")))?;
    let rule = flagged_rule(family, segments.next_if(|segment| !is_digits(segment)))?;
    let mut size = || {
        let segment = segments.next().unwrap_or(&query[query.len()..]);
        require_size(number(segment, "a width and a height")?, limits::SIDE, segment)
    };
    let columns = size()?;
    let rows = size()?;
    let mut data = Scanner::new(segments.next().unwrap_or_default());
    let builder = codec(body).read(Board { family, rows, columns }, &mut data)?;
    data.finish("the end, as the grid is full")?;
    Scanner::new(segments.find(|segment| !segment.is_empty()).unwrap_or_default()).finish("the end of the link")?;
    options.finish(builder.clues(rule), query)
}

/// The parts of a link.
struct Query {
    link: Link,
    flags: Option<&'static str>,
    board: Board,
    data: String,
}

pub(crate) fn write(grid: &Grid) -> Written {
    let Query { link, flags, board, data } = query(grid)?;
    let flags = flags.map(|flags| format!("{flags}/")).unwrap_or_default();
    Ok(format!("https://puzz.link/p?{}/{flags}{}/{}/{data}", link.names[0], board.columns, board.rows))
}

fn query(grid: &Grid) -> Written<Query> {
    // Without its clues, any grid with boxes is a Sudoku.
    let family = if grid.family().has_boxes() { Family::Sudoku } else { grid.family() };
    let link = family.genre().link.ok_or_else(|| Lost::family(grid))?;
    require_usual_layout(grid)?;
    let is_flagged = |clue: &&Clue| clue.kind == ClueKind::VisitsEveryPoint && is_loop(family);
    let (flagged, clues): (Vec<&Clue>, Vec<&Clue>) = grid.clues().iter().partition(is_flagged);
    let (board, data) = codec(link.body).write(grid, &clues)?;
    let side = board.rows;
    require(!family.has_boxes() || BOXED_SIDES.contains(&side), || Lost::new(format!("a Sudoku of side {side}")))?;
    Ok(Query { link, flags: (!flagged.is_empty()).then_some(FULL_LOOP), board, data })
}

impl From<&Grid> for Board {
    fn from(grid: &Grid) -> Self {
        Self { family: grid.family(), rows: grid.rows(), columns: grid.columns() }
    }
}
