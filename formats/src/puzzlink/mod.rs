//! The queries of pzpr, the player behind puzz.link and pzv.jp: `TYPE/COLS/ROWS/DATA`.
//!
//! A genre names its types and the [`Body`] that packs its clues. Each body has one [`Codec`].

mod cells;
mod compound;
mod file;
mod margins;
mod outside;
mod packing;
mod points;
mod rooms;
mod sums;
mod variants;

pub(crate) use file::{read_file, recognises_file, split_files, write_file};

use crate::error::{Fault, Parsed, quote};
use crate::text::{Scanner, characters, is_digits, number};
use crate::values::require_size;
use crate::writer::{Lost, Written, require, require_usual_layout};
use crate::{Entry, ReadOptions};
use gridpuzzle_families::genre::{Body, Link};
use gridpuzzle_families::{Clue, ClueKind, Family, Grid, GridBuilder, Value, limits};
use std::ops::{Deref, DerefMut};

/// The sides for which the site draws the usual boxes.
const BOXED_SIDES: [usize; 5] = [4, 6, 9, 16, 25];

/// The family and the size that a link or a file states.
#[derive(Clone, Copy)]
struct Header {
    family: Family,
    rows: usize,
    columns: usize,
    /// The minor version of a save file.
    version: u32,
}

impl Header {
    fn builder(self) -> GridBuilder {
        Grid::builder(self.family, self.rows, self.columns)
    }
}

/// The part of a link that follows its size.
struct Data<'a> {
    scanner: Scanner<'a>,
    /// Whether there never was any.
    is_empty: bool,
    /// Whether it ended before the grid did.
    is_short: bool,
}

impl Data<'_> {
    fn cut_off(&self) -> Fault {
        Fault::new(self.rest, "the link is cut off: its data ends before the grid is full")
    }
}

impl<'a> Deref for Data<'a> {
    type Target = Scanner<'a>;

    fn deref(&self) -> &Scanner<'a> {
        &self.scanner
    }
}

impl DerefMut for Data<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.scanner
    }
}

/// One way of packing what a puzzle prints.
trait Codec {
    /// Reads the data of a link.
    fn read(&self, header: Header, data: &mut Data) -> Parsed<GridBuilder>;

    /// Writes the size and the data of a link. `clues` are those of the grid that no flag stands for.
    fn write(&self, grid: &Grid, clues: &[&Clue]) -> Written<(Header, String)>;

    /// Reads the lines of a save file that follow its size.
    fn read_file(&self, header: Header, lines: &mut dyn Iterator<Item = &str>) -> Parsed<GridBuilder>;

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
        Body::Lists | Body::Trees | Body::ParameterAndLetters => &margins::Margins,
        Body::Rooms | Body::ParameterAndRooms => &rooms::Rooms::Bare,
        Body::RoomCounts => &rooms::Rooms::Counts,
        Body::RoomsAndNumbers => &rooms::Rooms::Numbers,
        Body::NumberLists => &cells::Cells(compound::NumberLists),
        Body::Arrows => &cells::Cells(compound::Arrows),
        Body::Blocks => &cells::Cells(packing::Bits),
        Body::Points => &points::Points,
        Body::Dots => &points::Dots,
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

/// The number that the genre's rules depend on, if it has one. It comes before the data.
fn parameter<'a>(family: Family, next: impl FnOnce() -> &'a str) -> Parsed<Option<Value>> {
    family
        .genre()
        .parameter
        .map(|parameter| number(next(), format_args!("the number of {}", parameter.name)))
        .transpose()
}

fn with_parameter(builder: GridBuilder, parameter: Option<Value>) -> GridBuilder {
    parameter.into_iter().fold(builder, GridBuilder::parameter)
}

pub(crate) fn read(query: &str, options: &ReadOptions) -> Parsed<Entry> {
    let query = without_settings(query);
    if is_embedded_file(query) {
        return read_file(query, options);
    }
    let query = query.split_whitespace().next().unwrap_or(query);
    let mut segments = query.split('/').peekable();
    let (family, body) = named(segments.next().unwrap_or(query))?;
    variants::refuse_declared(segments.next_if(|segment| segment.starts_with("v:")))?;
    let flags = segments.next_if(|segment| !is_digits(segment)).unwrap_or_default();
    let rule = variants::flagged_rule(family, characters(flags))?;
    let end = &query[query.len()..];
    let mut size = || {
        let segment = segments.next().unwrap_or(end);
        require_size(number(segment, "a width and a height")?, limits::SIDE, segment)
    };
    let columns = size()?;
    let rows = size()?;
    let parameter = parameter(family, || segments.next().unwrap_or(end))?;
    let text = segments.next().unwrap_or(end);
    let mut data = Data { scanner: Scanner::new(text), is_empty: text.is_empty(), is_short: false };
    let builder = codec(body).read(Header { family, rows, columns, version: 0 }, &mut data)?;
    Scanner::new(variants::after_sequel(family, data.rest)?).finish("the end, as the grid is full")?;
    Scanner::new(segments.find(|segment| !segment.is_empty()).unwrap_or_default()).finish("the end of the link")?;
    let mut entry = options.finish(with_parameter(builder, parameter).clues(rule), query)?;
    if data.is_short {
        entry.warn("the link ends before its grid is full, so it may be cut off; the rest was left blank".to_owned());
    }
    Ok(entry)
}

/// The parts of a link.
struct Query {
    link: Link,
    flags: Option<&'static str>,
    header: Header,
    data: String,
}

pub(crate) fn write(grid: &Grid) -> Written {
    let Query { link, flags, header, data } = query(grid)?;
    let flags = flags.map(|flags| format!("{flags}/")).unwrap_or_default();
    let parameter = grid.parameter().map(|parameter| format!("{parameter}/")).unwrap_or_default();
    Ok(format!("https://puzz.link/p?{}/{flags}{}/{}/{parameter}{data}", link.names[0], header.columns, header.rows))
}

fn query(grid: &Grid) -> Written<Query> {
    // Without its clues, any grid with boxes is a Sudoku.
    let family = if grid.family().has_boxes() { Family::Sudoku } else { grid.family() };
    let link = family.genre().link.ok_or_else(|| Lost::family(grid))?;
    if !family.genre().rooms {
        require_usual_layout(grid)?;
    }
    let is_flagged = |clue: &&Clue| clue.kind == ClueKind::VisitsEveryPoint && variants::has_full_loop(family);
    let (flagged, clues): (Vec<&Clue>, Vec<&Clue>) = grid.clues().iter().partition(is_flagged);
    let (header, data) = codec(link.body).write(grid, &clues)?;
    let side = header.rows;
    require(!family.has_boxes() || BOXED_SIDES.contains(&side), || Lost::new(format!("a Sudoku of side {side}")))?;
    Ok(Query { link, flags: (!flagged.is_empty()).then_some(variants::FULL_LOOP), header, data })
}

impl From<&Grid> for Header {
    fn from(grid: &Grid) -> Self {
        Self { family: grid.family(), rows: grid.rows(), columns: grid.columns(), version: 0 }
    }
}
