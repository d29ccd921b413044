//! The layouts of janko.at, as puzzlekit keeps them: the numbers of rows and columns, then tables with `-` for a blank.

use super::cages::{self, Target};
use super::{is_content, kakuro, notes, overlapping};
use crate::classic::rows;
use crate::error::{Fault, Parsed, build, quote};
use crate::shapes::{all_cells, column, row, share_a_side};
use crate::tatham::LOOPY;
use crate::text::{cut_before, is_digits, number};
use crate::values::{self, is_blank, require_size};
use crate::{Entry, ReadOptions, answer, remarks};
use gridpuzzle_families::{Cell, Clue, ClueKind, Family, Grid, GridBuilder, limits};
use std::collections::BTreeMap;

/// More cells than a row may have.
const TOO_WIDE: usize = limits::SIDE + 2;

type Table<'a> = [Vec<&'a str>];

/// The first line: `rows columns`, and for Towers the highest value and perhaps `D` for diagonals.
struct Header<'a> {
    line: &'a str,
    rows: usize,
    columns: usize,
    highest: Option<&'a str>,
    has_diagonals: bool,
}

impl<'a> Header<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let line = line.trim();
        let mut words: Vec<_> = line.split([' ', '\t', 'x', '×']).filter(|word| !word.is_empty()).take(5).collect();
        let has_diagonals = words.len() == 4 && words.pop_if(|word| word.eq_ignore_ascii_case("d")).is_some();
        let size = |word: &str| word.parse().ok().filter(|&size| size > 1 && is_digits(word) && word.len() <= 4);
        let highest = match words[..] {
            [_, _] => None,
            [rows, columns, highest] if rows == columns && highest.chars().all(char::is_alphanumeric) => Some(highest),
            _ => return None,
        };
        Some(Self { line, rows: size(words[0])?, columns: size(words[1])?, highest, has_diagonals })
    }
}

fn content(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| is_content(line))
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().take(TOO_WIDE).collect()
}

pub(crate) fn recognises(text: &str, options: &ReadOptions) -> bool {
    let mut lines = content(text);
    let Some(header) = lines.next().and_then(Header::parse) else { return false };
    let body: Vec<_> = lines.take(header.rows.min(4)).map(words).collect();
    let whole_rows = body.iter().filter(|row| row.len() == header.columns.min(TOO_WIDE)).count();
    let is_square = header.rows == header.columns;
    let has_blanks = body.iter().flatten().any(|&word| is_blank(word, 0) || word == "0");
    // In a narrow grid the first row could pass for a size.
    let is_narrow = words(header.line).len() == header.columns && !header.has_diagonals;
    let is_row = is_narrow && options.class != Some(Family::Towers);
    !is_row && 2 * whole_rows > body.len() && (is_square || has_blanks)
}

/// One part for each size line.
pub(crate) fn split(text: &str) -> Vec<&str> {
    let mut starts = vec![text];
    let mut width = None;
    for line in content(text).filter(|line| line.len() < 20) {
        let Some(header) = Header::parse(line).filter(|_| width != Some(words(line).len())) else { continue };
        if width.replace(header.columns).is_some() {
            starts.push(line);
        }
    }
    cut_before(text, starts.into_iter())
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    let mut lines = content(text);
    let header = lines.next().and_then(Header::parse).ok_or_else(|| Fault::expected("a size such as `9 9`", text))?;
    let is_kakuro =
        content(text).take(3).any(|line| line.contains([',', '\\']) && words(line).into_iter().any(kakuro::has_sum));
    for size in [header.rows, header.columns] {
        require_size(size - usize::from(is_kakuro), limits::SIDE, header.line)?;
    }
    let body: Vec<_> = lines.take(2 * header.rows + 5).map(words).collect();
    if let Some(row) = body.iter().find(|row| row.len() != header.columns) {
        return Err(Fault::new(row[0], format!("expected {} cells in this row, found {}", header.columns, row.len())));
    }
    let mut entry = from_tables(&header, &body, is_kakuro, options)?;
    remarks::note_rules(&mut entry, notes(text));
    Ok(entry)
}

fn from_tables(header: &Header, body: &Table, is_kakuro: bool, options: &ReadOptions) -> Parsed<Entry> {
    let place = header.line;
    let is_latin = header.rows == header.columns && options.bare_family().is_latin() && !is_kakuro;
    let has_rim = body.len() == 4 || body.len() == header.rows + 4;
    if is_latin && has_rim && (header.highest.is_some() || options.class == Some(Family::Towers)) {
        return towers(header, body, options);
    }
    if header.highest.is_some() {
        return Err(Fault::unsupported(place, format!("the layout with the size {} is not supported", quote(place))));
    }
    if is_latin && body.len() == 2 * header.rows {
        let (clues, labels) = body.split_at(header.rows);
        return with_areas(&clues.concat(), &labels.concat(), place, options);
    }
    if body.len() != header.rows {
        let advice = if is_latin && has_rim { "; for clues round the grid, use `--class towers`" } else { "" };
        return Err(Fault::new(place, format!("expected {} rows, found {}{advice}", header.rows, body.len())));
    }
    if is_kakuro {
        return options.finish(kakuro::from_table(body, place)?, place);
    }
    let overlapping = overlapping::read(body, place, options).filter(|_| options.bare_family().has_boxes());
    overlapping.unwrap_or_else(|| values_alone(body, place, options))
}

fn values_alone(body: &Table, place: &str, options: &ReadOptions) -> Parsed<Entry> {
    if options.class.is_none() && !may_be_sudoku(body) {
        let choice = format!("name its family, as with `--class hidato`, `--class numbrix` or `--class {LOOPY}`");
        return Err(Fault::new(place, format!("this grid is no Sudoku; {choice}")));
    }
    let side = body.len();
    let mut cells = body.concat();
    let has_parity =
        options.bare_family().is_latin() && side <= 9 && cells.iter().any(|&cell| matches!(cell, "E" | "O"));
    if !has_parity {
        return rows::from_table(body, place, options);
    }
    let marked = |letter| cells.iter().zip(0..).filter(move |(cell, _)| **cell == letter);
    let clue = |kind, letter| Clue::new(kind, marked(letter).map(|(_, index)| values::cell_at(index, side, options)));
    let clues = [clue(ClueKind::Even, "E"), clue(ClueKind::Odd, "O")];
    cells.iter_mut().filter(|cell| matches!(**cell, "E" | "O")).for_each(|cell| *cell = "");
    let builder = values::square(&cells, place, options.bare_family(), options)?;
    build(builder.clues(clues.into_iter().filter(|clue| !clue.cells.is_empty())), place).map(Entry::from)
}

/// Whether the table is not plainly of another family, whose size line would look the same.
fn may_be_sudoku(body: &Table) -> bool {
    let side = body.len();
    let numbers = |row: &Vec<&str>| row.iter().filter_map(|cell| cell.parse().ok()).collect::<Vec<usize>>();
    let highest = body.iter().flat_map(numbers).max().unwrap_or(0);
    let has_dashes = body.iter().flatten().any(|cell| *cell == "-");
    let repeats = |row: Vec<usize>| row.iter().enumerate().any(|(at, value)| *value > 0 && row[..at].contains(value));
    let counts_edges = highest <= 3 && body.iter().map(numbers).any(repeats);
    side == body[0].len() && !(has_dashes && (highest > side || counts_edges))
}

/// A table of clues, then one that gives each cell the label of its region or cage.
fn with_areas(clues: &[&str], labels: &[&str], place: &str, options: &ReadOptions) -> Parsed<Entry> {
    let side = labels.len().isqrt();
    let mut areas = BTreeMap::<&str, Vec<Cell>>::new();
    for (&label, cell) in labels.iter().zip(all_cells(side, side)) {
        areas.entry(label).or_default().push(cell);
    }
    let mut areas: Vec<_> = areas.into_values().collect();
    areas.sort_unstable();
    let is_value = |clue: &&str| is_blank(clue, 0) || clue.parse().is_ok_and(|value: usize| value <= side);
    if !areas.iter().all(|area| area.len() == side) || !clues.iter().all(is_value) {
        return options.finish(with_cages(clues, areas, place, options)?, place);
    }
    let builder = values::square(clues, place, options.bare_family(), &ReadOptions::default())?;
    let touches_itself = |area: &Vec<Cell>| area.iter().any(|&a| area.iter().any(|&b| share_a_side(a, b)));
    if areas.iter().any(touches_itself) {
        return build(builder.regions(areas), place).map(Entry::from);
    }
    // Equal labels that never touch are the digits of the solution.
    let mut entry = Entry::from(build(builder, place)?);
    entry.set_attempt(answer::from_text(entry.grid(), &labels.join(" ")));
    Ok(entry)
}

fn with_cages(clues: &[&str], areas: Vec<Vec<Cell>>, place: &str, options: &ReadOptions) -> Parsed<GridBuilder> {
    let side = clues.len().isqrt();
    let mut targets = BTreeMap::new();
    for (&clue, cell) in clues.iter().zip(all_cells(side, side)).filter(|(clue, _)| !is_blank(clue, 0)) {
        targets.insert(cell, Target::parse(clue).ok_or_else(|| Fault::expected("a target such as `12+`", clue))?);
    }
    let family = cages::family(&targets.values().copied().collect::<Vec<_>>(), options.class, place)?;
    let mut builder = Grid::builder(family, side, side);
    for cells in areas {
        let mut shown: Vec<_> = cells.iter().filter_map(|&cell| Some((cell, *targets.get(&cell)?))).collect();
        // The target is the number with a sign, or else the first. A KenKen's other numbers are givens.
        shown.sort_by_key(|(_, target)| !target.has_sign());
        for (cell, extra) in shown.iter().skip(1) {
            if extra.has_sign() || family == Family::KillerSudoku {
                return Err(Fault::new(extra.text, format!("the cage at {} has a second target", cells[0])));
            }
            builder = builder.given(*cell, number(extra.text, "a given")?);
        }
        match shown.first() {
            Some((_, target)) => builder = builder.clue(target.clue(family, cells)?),
            None if family == Family::KillerSudoku => builder = builder.clue(Clue::new(ClueKind::Cage(None), cells)),
            None => {}
        }
    }
    Ok(builder)
}

/// The clues above, below, left and right of the grid, a line each, and then perhaps the givens.
fn towers(header: &Header, body: &Table, options: &ReadOptions) -> Parsed<Entry> {
    let side = header.rows;
    if let Some(highest) = header.highest.filter(|highest| highest.parse() != Ok(side)) {
        return Err(Fault::unsupported(highest, "a puzzle whose rows have empty cells is not supported"));
    }
    if side == 9 && options.class.is_none() {
        let choice = "choose with `--class towers` or `--class sudoku`";
        return Err(Fault::new(header.line, format!("this 9x9 with skyscraper clues may have boxes or not; {choice}")));
    }
    let family = options.class.filter(|class| class.has_boxes()).unwrap_or(Family::Towers);
    let (rim, givens) = body.split_at(4);
    let mut builder = match givens {
        [] => Grid::builder(family, side, side),
        _ => values::square(&givens.concat(), header.line, family, &ReadOptions::default())?,
    };
    for (edge, clues) in rim.iter().enumerate() {
        for (index, &clue) in clues.iter().enumerate().filter(|(_, clue)| !is_blank(clue, 0) && **clue != "0") {
            let mut line = if edge < 2 { column(side, index) } else { row(side, index) };
            if edge % 2 == 1 {
                line.reverse();
            }
            builder = builder.clue(Clue::new(ClueKind::Skyscraper(number(clue, "a number of towers")?), line));
        }
    }
    if header.has_diagonals {
        builder = builder.clue(ClueKind::Diagonal).clue(ClueKind::AntiDiagonal);
    }
    options.finish(builder, header.line)
}
