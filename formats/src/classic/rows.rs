//! Grids drawn in rows: `.sdk`, `.sdx`, `.ss`, forum frames, pencil marks and spreadsheets.

use super::layout::{Layout, Line, MOST_LINES, Role};
use super::{progress, sheet, spaces};
use crate::error::{Fault, Parsed, build};
use crate::text::{cut_before, is_digits, offset};
use crate::values::{self, cell_at};
use crate::{Entry, Position, ReadOptions, remarks};
use gridpuzzle_families::{Clue, ClueKind, Grid, ValueSet, limits};

/// The SadMan section, such as `[State]`, that ends the first grid.
fn later_section(text: &str) -> Option<&str> {
    let is_section = |line: &&str| {
        let name = line.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        name.is_some_and(|name| {
            name.len() > 2 && name.chars().all(char::is_alphabetic) && !name.eq_ignore_ascii_case("puzzle")
        })
    };
    text.lines()
        .skip_while(|line| !line.contains("..") && !line.contains("00") && line.trim().len() != 9)
        .find(is_section)
}

/// One part for each grid, unless the grids are stages of one puzzle.
pub(crate) fn split<'a>(text: &'a str, options: &ReadOptions) -> Vec<&'a str> {
    let layout = Layout::new(text, options);
    let (rows, width) = (layout.with_role(Role::Row).count(), layout.width);
    let is_one =
        !options.bare_family().is_latin() || later_section(text).is_some() || text.lines().count() > MOST_LINES;
    if is_one
        || width == 0
        || rows < 2 * width - 1
        || layout.cells_by_place().is_some()
        || spaces::cells(text, options.bare_family().has_boxes()).is_some()
        || stages(&layout, text, options).is_some()
    {
        return vec![text];
    }
    // A grid with a row too few or too many must not spoil those after it.
    let is_between = |line: &Line| matches!(line.role, Role::Gap | Role::Prose);
    let blocks = layout.lines.split(is_between).map(|block| block.iter().filter(|line| line.role == Role::Row));
    let blocks: Vec<_> = blocks.filter_map(|block| Some((block.clone().next()?.text, block.count()))).collect();
    let starts: Vec<_> = if blocks.len() > 1 && blocks.iter().all(|(_, rows)| rows.abs_diff(width) <= 1) {
        blocks.into_iter().map(|(first, _)| first).collect()
    } else if rows.is_multiple_of(width) {
        layout.with_role(Role::Row).step_by(width).collect()
    } else {
        return vec![text];
    };
    // Each grid keeps its title and the top of its frame, and takes with it the blank rows that it begins with.
    let mut previous_row = text;
    let mut firsts = starts.iter().skip(1).peekable();
    let mut cuts = vec![text];
    for line in layout.with_role(Role::Row) {
        if firsts.next_if(|first| first.as_ptr() == line.as_ptr()).is_some() {
            cuts.push(&text[offset(text, previous_row) + previous_row.len()..]);
        }
        previous_row = line;
    }
    cut_before(text, cuts.into_iter())
}

/// The line of the text on which the first row stands.
pub(crate) fn first_row<'a>(text: &'a str, options: &ReadOptions) -> &'a str {
    Layout::new(text, options).with_role(Role::Row).next().unwrap_or(text)
}

/// Where the user has said that spaces part the values, the line breaks may fall anywhere.
fn ragged(text: &str, options: &ReadOptions) -> Option<Entry> {
    let is_value = |word: &str| word == "." || word.bytes().all(|byte| byte.is_ascii_digit());
    let words: Vec<&str> = text.split_whitespace().filter(|_| options.space_separated).collect();
    let is_square = crate::values::side_of(words.len()).is_some() && words.iter().copied().all(is_value);
    is_square.then(|| super::line::read(&words.join(" "), options).ok())?
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    if let Some(extra) = text.lines().nth(MOST_LINES) {
        return Err(Fault::new(extra, format!("a file of drawn grids has at most {MOST_LINES} lines")));
    }
    let (text, progress) = later_section(text).map_or((text, ""), |section| text.split_at(offset(text, section)));
    let layout = Layout::new(text, options);
    let mut entry = match stages(&layout, text, options) {
        Some(entry) => entry,
        None => single(&layout, text, options).or_else(|fault| ragged(text, options).ok_or(fault))?,
    };
    let state = progress.split_once(']').and_then(|(_, rest)| rest.split('[').next()).unwrap_or_default();
    if let Ok(later) = single(&Layout::new(state, options), state, options) {
        add_stage(&mut entry, later.grid());
    }
    let below =
        layout.lines.iter().rev().take_while(|line| line.role != Role::Row).filter(|line| line.role == Role::Prose);
    let remark = below.map(|line| line.text).find(|line| !line.contains("Simple Sudoku"));
    remarks::note_rules(&mut entry, layout.with_role(Role::Prose));
    if let Some(line) = remark {
        remarks::note(&mut entry, line);
    }
    Ok(entry)
}

fn single(layout: &Layout, text: &str, options: &ReadOptions) -> Parsed<Entry> {
    let (family, rows) = (options.bare_family(), layout.with_role(Role::Row).count());
    if let Some(cells) = layout.cells_by_place().filter(|_| family.is_latin()) {
        return from_cells(&cells, text, options);
    }
    if let Some(cells) = spaces::cells(text, family.has_boxes()).filter(|_| family.is_latin()) {
        return from_cells(&cells?, text, options);
    }
    if let Some(square) = sheet::square(text, family).filter(|_| family.is_latin()) {
        return from_sheet(&square?, text, options);
    }
    let Some(first) = layout.with_role(Role::Row).next().filter(|_| layout.width > 0) else {
        return Err(Fault::expected("a puzzle in one of the known formats", text.trim_start()));
    };
    let fault = match layout.all_cells() {
        Ok(cells) if !family.is_latin() && rows > 1 => {
            return build(values::rectangle(&cells, layout.width, first, family, options)?, first).map(Entry::from);
        }
        Ok(_) if rows == 1 => Fault::expected("a puzzle", first),
        Ok(cells) => match without_margins(cells, layout.width, rows) {
            Some(cells) => return from_cells(&cells, first, options),
            None => {
                let last = layout.with_role(Role::Row).last().unwrap_or(first).trim_start();
                Fault::new(last, format!("expected {0} rows of {0} cells, found {rows}", layout.width))
            }
        },
        Err(fault) => fault,
    };
    // Lines may break anywhere, but a grid with as many lines as rows has a typing error instead.
    let cells = layout.run_on(options);
    if rows == 1 || [81, 256, 625].contains(&cells.len()) && rows != cells.len().isqrt() {
        return build(values::square(&cells, first, family, options)?, first).map(Entry::from);
    }
    Err(fault)
}

fn from_sheet(square: &sheet::Square, place: &str, options: &ReadOptions) -> Parsed<Entry> {
    let mut entry = from_cells(&square.cells, place, options)?;
    if square.could_be_larger {
        let side = entry.grid().side();
        entry.note_inferred(format!("the empty first row and column are the margin of a {side}x{side} grid"));
    }
    Ok(entry)
}

/// A puzzle of the user's class from its rows of cells.
pub(crate) fn from_table(rows: &[Vec<&str>], place: &str, options: &ReadOptions) -> Parsed<Entry> {
    let width = values::require_rectangle(rows, place)?;
    let family = options.bare_family();
    if !family.is_latin() {
        return build(values::rectangle(&rows.concat(), width, place, family, options)?, place).map(Entry::from);
    }
    if rows.len() != width {
        return Err(Fault::new(place, format!("expected {width} rows of {width} cells, found {}", rows.len())));
    }
    from_cells(&rows.concat(), place, options)
}

/// The cells of a square, without the empty columns that a spreadsheet leaves beside it.
fn without_margins(cells: Vec<&str>, width: usize, rows: usize) -> Option<Vec<&str>> {
    let is_empty = |column: &usize| cells.chunks(width).all(|row| row[*column].is_empty());
    let spare = width.checked_sub(rows)?;
    let (left, right) = ((0..width).take_while(is_empty).count(), (0..width).rev().take_while(is_empty).count());
    // With more empty columns than spare ones on both sides, the grid could lie in several places.
    let skipped = if left == 0 || spare == 0 {
        0
    } else if right == 0 {
        spare
    } else {
        left
    };
    let fits = left + right >= spare && (left == 0 || right == 0 || spare == 0 || left + right == spare);
    fits.then(|| cells.chunks(width).flat_map(|row| &row[skipped..skipped + rows]).copied().collect())
}

/// A square of values, or of pencil marks.
fn from_cells(cells: &[&str], place: &str, options: &ReadOptions) -> Parsed<Entry> {
    let (family, side) = (options.bare_family(), cells.len().isqrt());
    // Data frames write whole numbers as `4.0`.
    let cells: Vec<_> =
        cells.iter().map(|cell| cell.strip_suffix(".0").filter(|whole| is_digits(whole)).unwrap_or(cell)).collect();
    let cells = &cells[..];
    let longest_value = if side > 9 || options.space_separated { 2 } else { 1 };
    let is_value = |cell: &&str| {
        cell.chars().count() <= longest_value || values::is_blank(cell, side) || progress::placed_digit(cell).is_some()
    };
    if side > limits::SYMBOLS || cells.iter().all(is_value) {
        return progress::square(cells, place, options);
    }
    let entered = |cell: &str| cell.starts_with(['u', 'U']) && side <= 9;
    let marks = |&cell: &&str| values::marks(if entered(cell) { &cell[1..] } else { cell }, side);
    // The fault is more likely in a word than in the blanks that it has made look like marks.
    cells.iter().filter(|cell| !values::is_blank(cell, side)).try_for_each(|cell| marks(cell).map(drop))?;
    let mut sets: Vec<_> = cells.iter().map(marks).collect::<Parsed<_>>()?;
    let mut position = Position::default();
    // In a progress file the marks are the player's, who may be wrong.
    if cells.iter().any(|cell| entered(cell)) {
        for (index, set) in sets.iter_mut().enumerate() {
            let cell = cell_at(index, side, options);
            match set.min() {
                Some(digit) if entered(cells[index]) => position.placed.push((cell, digit)),
                _ if set.len() > 1 => position.candidates.push((cell, *set)),
                _ => continue,
            }
            *set = (1..=side as u16).collect();
        }
    }
    let mut entry = Entry::from(build(values::marked_square(&sets, side, family, options), place)?);
    entry.set_position(position);
    Ok(entry)
}

/// Simple Sudoku's dump: the givens, then the current digits or the candidates or both, each in a frame.
fn stages(layout: &Layout, text: &str, options: &ReadOptions) -> Option<Entry> {
    let (rows, area) = (layout.with_role(Role::Row).count(), layout.width.pow(2));
    if area == 0 || ![2 * layout.width, 3 * layout.width].contains(&rows) || !text.contains('|') {
        return None;
    }
    let cells = layout.all_cells().ok()?;
    let mut grids = cells.chunks(area).map(|cells| from_cells(cells, text, options).ok());
    let mut entry = grids.next()??;
    grids.all(|later| later.is_some_and(|later| add_stage(&mut entry, later.grid()))).then_some(entry)
}

/// Records a later grid as the player's position, if it keeps every given of the puzzle.
fn add_stage(entry: &mut Entry, later: &Grid) -> bool {
    let grid = entry.grid();
    let has_givens = grid.cells().any(|cell| grid.given(cell).is_some());
    let keeps_givens = grid.cells().all(|cell| grid.given(cell).is_none_or(|value| later.given(cell) == Some(value)));
    if later.rows() != grid.rows() || !has_givens || !keeps_givens {
        return false;
    }
    let open = grid.cells().filter(|&cell| grid.given(cell).is_none());
    let placed = open.filter_map(|cell| Some((cell, later.given(cell)?))).collect();
    let marks = later.clues().iter().flat_map(|clue| clue.cells.iter().map(move |&cell| (cell, allowed(clue))));
    let mut candidates: Vec<_> = marks.collect();
    candidates.sort_unstable_by_key(|&(cell, _)| cell);
    entry.set_position(Position { placed, candidates });
    true
}

fn allowed(clue: &Clue) -> ValueSet {
    if let ClueKind::Allowed(set) = clue.kind { set } else { ValueSet::default() }
}
