//! One puzzle on one line, perhaps among other fields.

use super::rounding::{self, KEEP_AS_TEXT};
use super::{jigsaw, progress};
use crate::entry::Classic;
use crate::error::{Fault, Parsed, build};
use crate::text::{characters, is_digits};
use crate::values::{self, TOO_MANY_CELLS, side_of};
use crate::{Entry, ReadOptions, answer, remarks};
use gridpuzzle_families::{ClueKind, Value, ValueSet};

/// Cells of a 9x9. A shorter line could also be one row of a large grid.
const LONG: usize = 81;

/// The words beside a puzzle that are searched for the name of a rule.
const MOST_WORDS: usize = 100;

/// Converts digits and dots. It has no branch, so that the compiler vectorises it.
#[inline]
pub(crate) fn plain_cells(text: &[u8; 81]) -> Option<Classic> {
    let (mut cells, mut highest) = ([0; 81], 0);
    for (cell, &byte) in cells.iter_mut().zip(text) {
        *cell = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
        highest = highest.max(*cell);
    }
    (highest <= 9).then_some(cells)
}

pub(crate) fn plain_field(field: &str) -> Option<Classic> {
    plain_cells(field.as_bytes().try_into().ok()?)
}

/// The cells of a puzzle, unless they might be a layout of regions or a rounded number.
#[inline]
pub(crate) fn plain_puzzle(text: &[u8; 81]) -> Option<Classic> {
    let may_be_layout = || jigsaw::may_be_layout(text, 9);
    plain_cells(text).filter(|_| text[0] == b'.' || !may_be_layout() && !rounding::may_have_lost_digits(text))
}

/// The cells of a solution, which has no blank and is no layout of regions.
#[inline]
pub(crate) fn plain_answer(text: &[u8; 81]) -> Option<Classic> {
    let is_full = |cells: &Classic| cells.iter().fold(9, |lowest, &cell| cell.min(lowest)) > 0;
    plain_cells(text).filter(|cells| is_full(cells) && !jigsaw::may_be_layout(text, 9))
}

/// Reads the commonest lines quickly: 81 cells, then a rating or a count, then perhaps the solution.
pub(crate) fn read_common(line: &str) -> Option<Entry> {
    let (text, tail) = line.as_bytes().split_first_chunk()?;
    let (remark, answer) = match tail.split_last_chunk() {
        Some((remark @ [.., b',' | b':' | b';' | b' ' | b'\t'], last)) => (remark, Some(plain_answer(last)?)),
        _ => (tail, None),
    };
    let is_plain = matches!(
        remark,
        [] | [b' ' | b'\t' | b',' | b';' | b':'] | [b' ' | b'\t' | b',' | b';' | b':', b'0'..=b'9' | b'#', ..]
    );
    Some(Entry::from_classic(1, plain_puzzle(text).filter(|_| is_plain && remark.len() < 40)?, answer))
}

/// Whether a line that cannot be read was meant as a puzzle.
pub(crate) fn is_broken_puzzle(line: &str) -> bool {
    puzzle_field(line).is_some_and(|field| field.len() > 64) || fields(line).any(rounding::is_scientific)
}

fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    // Compiled for size, as in the browser, this is far quicker than searching an array.
    let is_separator = |ch| matches!(ch, ' ' | '\t' | ',' | ';' | ':' | '|' | '"' | '\'' | '`');
    line.split(is_separator).filter(|field| !field.is_empty())
}

/// Whether a field is a run of cells, though perhaps of the wrong length or with a few typing errors.
pub(crate) fn is_cell_run(field: &str) -> bool {
    let count = |wanted: fn(&u8) -> bool| field.bytes().filter(wanted).count();
    if field.len() < 14 || field.contains('/') {
        return false;
    }
    let (digits, dots) = (count(u8::is_ascii_digit), count(|&byte| byte == b'.'));
    let other_blanks = count(|byte| matches!(byte, b'_' | b'*' | b'-' | b'x' | b'X'));
    let is_rule_line = digits == 0 && other_blanks > 0 && count(u8::is_ascii_uppercase) == 0;
    let letters = if field.len() >= 100 && digits + dots > 0 { count(u8::is_ascii_alphabetic) } else { 0 };
    !is_rule_line && 10 * (digits + dots + other_blanks + letters) >= 9 * field.len()
}

/// The field that holds the cells: the first long run, or else a short one that starts the line.
pub(crate) fn puzzle_field(line: &str) -> Option<&str> {
    let long = fields(line).find(|field| field.len() > 64 && is_cell_run(field));
    long.or_else(|| fields(line).next().filter(|field| is_cell_run(field)))
}

/// The side of the puzzle on this line, if there is one.
pub(crate) fn side(line: &str) -> Option<usize> {
    let entry = read(line, &ReadOptions::default()).ok()?;
    Some(entry.classic().map_or_else(|| entry.grid().side(), |_| 9))
}

/// Whether the line begins with a puzzle of at least 81 cells.
pub(crate) fn is_long_puzzle(line: &str) -> bool {
    fields(line).next().is_some_and(|field| field.len() >= LONG) && side(line).is_some()
}

pub(crate) fn read(line: &str, options: &ReadOptions) -> Parsed<Entry> {
    let line = line.trim();
    if line.starts_with(':') && line.matches(':').count() >= 6 {
        return progress::library_line(line, options);
    }
    let mut entry = match fields(line).find(|field| progress::is_run(field)) {
        Some(field) => progress::run(field, line, options)?,
        None => {
            let rounded = fields(line).find(|field| rounding::is_scientific(field));
            let field = puzzle_field(line).filter(|field| rounded.is_none() || field.contains(['.', '0']));
            if let Some(number) = rounded.filter(|_| field.is_none()) {
                return Err(rounding::fault(number));
            }
            let Some(field) = field.filter(|field| !is_first_of_rows(field, line)) else {
                return spaced(line, options);
            };
            with_regions(field, line, options).unwrap_or_else(|| with_answer(field, line, options))?
        }
    };
    // Ratings and hashes are on every line of some lists, and not worth a search.
    let has_letter = |word: &str| word.bytes().any(|byte| byte.to_ascii_lowercase() > b'f');
    let is_word = |word: &&str| word.len() < 40 && has_letter(word);
    let suffixes = || line.split(';').skip(1).take(MOST_WORDS).map(str::trim).filter(|suffix| is_code(suffix));
    if let Some(suffix) = suffixes().find(|suffix| suffix.eq_ignore_ascii_case("d")) {
        entry = with_diagonals(&entry, suffix)?;
    }
    for suffix in suffixes().filter(|suffix| !suffix.eq_ignore_ascii_case("d")) {
        remarks::note(&mut entry, suffix);
    }
    if let Some(constraints) = fields(line).take(MOST_WORDS).find(|field| field.contains('~')) {
        remarks::note(&mut entry, constraints);
    }
    remarks::note_rules(&mut entry, fields(line).take(MOST_WORDS).filter(is_word));
    Ok(entry)
}

/// Whether the text after a semicolon is one or two letters, as some programs mark a variant.
fn is_code(suffix: &str) -> bool {
    (1..=2).contains(&suffix.len()) && suffix.bytes().all(|byte| byte.is_ascii_alphabetic())
}

fn with_diagonals(plain: &Entry, suffix: &str) -> Parsed<Entry> {
    let builder = plain.grid().to_builder().clue(ClueKind::Diagonal).clue(ClueKind::AntiDiagonal);
    let mut entry = Entry::from(build(builder, suffix)?);
    if let Some(Ok(attempt)) = plain.attempt() {
        entry.set_attempt(Ok(attempt));
    }
    entry.set_position(plain.position().cloned().unwrap_or_default());
    entry.note_inferred(format!("the suffix `;{suffix}` means that both long diagonals hold each digit once"));
    Ok(entry)
}

/// Reads a Jigsaw Sudoku, if a layout stands beside the cells or is run together with them.
fn with_regions(field: &str, line: &str, options: &ReadOptions) -> Option<Parsed<Entry>> {
    let beside = fields(line).filter(|other| other.len() == field.len() && other.as_ptr() != field.as_ptr()).take(2);
    let halves = field.split_at_checked(field.len() / 2).filter(|_| field.len().is_multiple_of(2));
    let mut readings = beside.flat_map(|other| [(field, other), (other, field)]).chain(halves);
    let (cells, regions) = readings.find_map(|(cells, labels)| Some((cells, jigsaw::regions(labels)?)))?;
    let cells: Vec<_> = characters(cells).collect();
    let builder = values::square(&cells, line, options.bare_family(), options);
    Some(builder.and_then(|builder| build(builder.regions(regions), line)).map(Entry::from))
}

fn with_answer(field: &str, line: &str, options: &ReadOptions) -> Parsed<Entry> {
    let mut others = fields(line).filter(|other| other.as_ptr() != field.as_ptr() && is_cell_run(other));
    let is_solved = !field.contains(['.', '0', '_', '*', '-']);
    match others.find(|other| other.len() == field.len() || other.len() > 40) {
        Some(other) if is_solved && other.contains(['.', '0']) => pair(other, Some(field), options),
        other => pair(field, other, options),
    }
}

/// Whether the line is a large grid with a separator after each row.
fn is_first_of_rows(field: &str, line: &str) -> bool {
    field.len() <= 64 && fields(line).count() == field.len() && fields(line).all(|row| row.len() == field.len())
}

/// Reads a run of cells, and the run that claims to solve it.
pub(crate) fn pair(field: &str, claimed: Option<&str>, options: &ReadOptions) -> Parsed<Entry> {
    if jigsaw::regions(field).is_some() {
        let advice = "put it on its puzzle's line, or that puzzle is read with ordinary boxes";
        return Err(Fault::new(field, format!("this is a layout of jigsaw regions, not a puzzle; {advice}")));
    }
    if rounding::has_lost_digits(field) || claimed.is_some_and(|text| rounding::is_rounded_pair(field, text)) {
        return Err(rounding::fault(field));
    }
    let claimed = claimed.filter(|text| !text.is_empty() && !options.column_wise);
    if let Some(cells) = plain_field(field).filter(|_| options.is_classic()) {
        let answer = claimed.and_then(|text| plain_answer(text.as_bytes().try_into().ok()?));
        return Ok(with_attempt(Entry::from_classic(1, cells, answer), claimed.filter(|_| answer.is_none())));
    }
    let read = run(field, options);
    let is_short = claimed.is_some_and(|text| text.len() == LONG) || read.is_err() && field.len() > 40;
    if field.len() < LONG && is_short && is_digits(field) && !field.starts_with('0') {
        let cause = format!("if a spreadsheet has dropped the leading zeros, {KEEP_AS_TEXT}");
        return Err(Fault::new(field, format!("expected 81 cells, found {}; {cause}", field.len())));
    }
    Ok(with_attempt(read?, claimed))
}

fn with_attempt(mut entry: Entry, claimed: Option<&str>) -> Entry {
    if let Some(text) = claimed {
        entry.set_attempt(answer::from_text(entry.grid(), text));
    }
    entry
}

fn run(field: &str, options: &ReadOptions) -> Parsed<Entry> {
    let family = options.bare_family();
    if let Some((sets, side)) = sukaku(field) {
        return build(values::marked_square(&sets, side, family, options), field).map(Entry::from);
    }
    let in_pairs = field.len().is_multiple_of(2) && field.is_ascii() && side_of(field.len() / 2) > Some(9);
    let cells: Vec<_> = if in_pairs {
        let pairs = (0..field.len()).step_by(2).map(|at| &field[at..at + 2]);
        pairs.map(|pair| pair.strip_prefix('.').unwrap_or(pair)).take(TOO_MANY_CELLS).collect()
    } else {
        characters(field).take(TOO_MANY_CELLS).collect()
    };
    // Without letters, 729 characters are a Sukaku with a typing error and not a 27x27.
    if cells.len() == 729 && !field.contains(char::is_alphabetic) {
        let is_stray = |(at, cell): &(usize, &&str)| !matches!(**cell, "." | "0") && cell.parse() != Ok(at % 9 + 1);
        if let Some((at, cell)) = cells.iter().enumerate().find(is_stray) {
            return Err(Fault::expected(format_args!("the pencil mark {} or `.`", at % 9 + 1), cell));
        }
    }
    build(values::square(&cells, field, family, options)?, field).map(Entry::from)
}

/// N characters a cell, each the digit of its place or a blank.
fn sukaku(field: &str) -> Option<(Vec<ValueSet>, usize)> {
    let side = (4..=9).find(|side: &usize| side.pow(3) == field.len())?;
    let set = |group: &[u8]| {
        let marks = group.iter().zip(1..).filter(|(byte, _)| !b".0_-".contains(byte));
        marks.map(|(&byte, digit)| (byte == b'0' + digit).then_some(Value::from(digit))).collect::<Option<ValueSet>>()
    };
    let sets: Vec<_> = field.as_bytes().chunks(side).map(set).collect::<Option<_>>()?;
    // 64 characters are more often an 8x8.
    (side != 4 || sets.iter().all(|set| !set.is_empty())).then_some((sets, side))
}

/// Cells or rows with separators between them.
fn spaced(line: &str, options: &ReadOptions) -> Parsed<Entry> {
    let words = line.split([' ', '\t', ',', ';', '|', '/', '[', ']', '"']).filter(|word| !word.is_empty());
    let words: Vec<_> = words.take(TOO_MANY_CELLS).collect();
    let is_cells = |word: &&str| word.len() <= 2 || !word.contains(|ch: char| ch.is_alphabetic() && ch != 'X');
    let cells = values::cells_of(words.clone(), options);
    if cells.len() < 16 || !words.iter().all(is_cells) || !line.contains(|ch: char| ch.is_ascii_digit() || ch == '.') {
        return Err(Fault::expected("a puzzle, such as 81 cells of `1` to `9` and `.`", line));
    }
    build(values::square(&cells, line, options.bare_family(), options)?, line).map(Entry::from)
}

pub(super) fn is_sukaku(field: &str) -> bool {
    sukaku(field).is_some()
}
