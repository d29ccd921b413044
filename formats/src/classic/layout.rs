//! Finding the rows of a drawn grid among frames, titles and remarks.

use crate::ReadOptions;
use crate::error::{Fault, Parsed, quote};
use crate::text::{is_comment, is_digits};
use crate::values::is_null;
use gridpuzzle_families::limits;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Lines that a text of drawn grids may have.
pub(super) const MOST_LINES: usize = 500_000;
/// Counting the cells of a line stops here.
const TOO_WIDE: usize = 3 * limits::SIDE;

pub(crate) fn is_bar(ch: char) -> bool {
    matches!(ch, '|' | '!' | ':' | '¦' | '‖' | '─'..='╿')
}

/// The ways in which a line may be cut into cells.
#[derive(Clone, Copy, PartialEq)]
enum Cut {
    /// At commas, semicolons, tabs or bars, with nothing for a blank.
    Fields,
    /// One character a cell.
    Letters,
    /// At spaces: numbers, or groups of pencil marks.
    Words,
}

pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|ch: char| ch.is_whitespace() || is_bar(ch) || ",;\"'[]{}".contains(ch)).filter(|word| !word.is_empty())
}

fn fields(line: &str) -> Vec<&str> {
    let Some(delimiter) = ['|', '│', ',', ';', '\t'].into_iter().find(|&delimiter| line.contains(delimiter)) else {
        return Vec::new();
    };
    let inner = if is_bar(delimiter) { line.trim().trim_matches(is_bar) } else { line };
    let fields: Vec<_> = inner.split(delimiter).map(|field| field.trim_matches([' ', '"'])).take(TOO_WIDE).collect();
    let longest = if fields.len() >= 100 { 3 } else { 2 };
    let is_short = |field: &&str| field.trim_end_matches(".0").len() <= longest || is_null(field);
    let has_gap = fields.iter().any(|field| field.is_empty());
    if has_gap && fields.len() >= 4 && fields.iter().all(is_short) { fields } else { Vec::new() }
}

impl Cut {
    fn cells(self, line: &str) -> Vec<&str> {
        match self {
            Self::Fields => fields(line),
            Self::Letters => words(line).flat_map(super::progress::cells).take(TOO_WIDE).collect(),
            Self::Words => words(line).take(TOO_WIDE).collect(),
        }
    }
}

/// Whether a line can be cut into so many cells.
pub(crate) fn has_cells(line: &str, count: usize) -> bool {
    [Cut::Fields, Cut::Letters, Cut::Words].iter().any(|cut| cut.cells(line).len() == count)
}

/// What a line is, once the width of the grid is known.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// A row, though perhaps of the wrong length.
    Row,
    /// Dashes or delimiters alone: a part of the frame, or else a row of blanks.
    Doubtful,
    Prose,
    Gap,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    pub(super) role: Role,
}

/// The lines of a text that matter, and the number of cells in a row.
pub(super) struct Layout<'a> {
    pub(super) lines: Vec<Line<'a>>,
    pub(super) width: usize,
    cuts: &'static [Cut],
}

/// Whether letters make up much of the line. `X` is a blank and `u` marks a player's digit.
fn is_wordy(line: &str) -> bool {
    let letters = words(line)
        .filter(|word| !is_null(word))
        .flat_map(str::chars)
        .filter(|ch| ch.is_alphabetic() && !"xXuB".contains(*ch))
        .count();
    letters > 1 && 4 * letters > words(line).map(str::len).sum()
}

/// Whether the line would be a comment, were it not for its cells.
fn starts_with_cell(line: &str, options: &ReadOptions) -> bool {
    let has_holes = options.bare_family().is_path() && line.trim_start().starts_with('#') && words(line).count() > 1;
    !is_wordy(line) && (has_holes || line.starts_with(';') && !fields(line).is_empty())
}

fn first_role(line: &str, options: &ReadOptions) -> Option<Role> {
    let has_value = line.contains(char::is_alphanumeric);
    let is_rule = ["--", "==", "++", "~~", "──", "══", "━━", "-+", "+-", "- -"].iter().any(|rule| line.contains(rule));
    match () {
        () if line.trim().is_empty() && fields(line).is_empty() => Some(Role::Gap),
        () if is_comment(line) && !starts_with_cell(line, options) => None,
        () if !has_value && (is_rule || words(line).next().is_none()) => Some(Role::Doubtful),
        () => Some(Role::Row),
    }
}

impl<'a> Layout<'a> {
    pub(super) fn new(text: &'a str, options: &ReadOptions) -> Self {
        let line = |text| Some(Line { text, role: first_role(text, options)? });
        let cuts: &[Cut] = match options.space_separated || options.bare_family().is_path() {
            true => &[Cut::Fields, Cut::Words],
            false => &[Cut::Fields, Cut::Letters, Cut::Words],
        };
        let mut layout = Self { lines: text.lines().take(MOST_LINES).filter_map(line).collect(), width: 0, cuts };
        layout.width = layout.likeliest_width(options.bare_family().is_latin());
        for index in 0..layout.lines.len() {
            if layout.lines[index].role == Role::Row && layout.is_prose(layout.lines[index].text) {
                layout.lines[index].role = Role::Prose;
            }
        }
        if options.bare_family().is_latin() {
            layout.skip_size();
        }
        layout.settle_doubts(options.bare_family().is_latin());
        layout
    }

    pub(super) fn with_role(&self, role: Role) -> impl Iterator<Item = &'a str> + Clone + '_ {
        self.lines.iter().filter(move |line| line.role == role).map(|line| line.text)
    }

    /// The number of cells that most lines can have; of equals, one that makes whole squares, then the larger.
    fn likeliest_width(&self, is_square: bool) -> usize {
        let mut votes = BTreeMap::<usize, (usize, usize)>::new();
        for line in self.with_role(Role::Row).take(1_000) {
            let mut widths: Vec<_> =
                self.cuts.iter().map(|cut| cut.cells(line).len()).filter(|&width| width > 0).collect();
            widths.sort_unstable();
            widths.dedup();
            for width in widths {
                let (plain, wordy) = votes.entry(width).or_default();
                *if is_wordy(line) { wordy } else { plain } += 1;
            }
        }
        let plain_rows = self.with_role(Role::Row).take(4).filter(|line| !is_wordy(line)).count();
        let score = |(&width, &(plain, wordy)): (&usize, &(usize, usize))| {
            let rows = if width > 9 && plain + wordy > 9 { plain + wordy } else { plain };
            let is_likely = width >= 4 || width == rows && rows == plain_rows || !is_square;
            let squares = rows.is_multiple_of(width) || !is_square;
            (rows > 0 && is_likely).then_some((
                rows,
                squares,
                Reverse(if squares { 0 } else { width.abs_diff(rows) }),
                width,
            ))
        };
        votes.iter().filter_map(score).max().map_or(0, |(.., width)| width)
    }

    /// The cells of a line, if it has as many as a row.
    pub(super) fn cells(&self, line: &'a str) -> Option<Vec<&'a str>> {
        self.cuts.iter().map(|cut| cut.cells(line)).find(|cells| cells.len() == self.width)
    }

    fn is_prose(&self, line: &'a str) -> bool {
        let is_date = |word: &str| word.len() == 10 && word.matches(['-', '/']).count() == 2 && !word.contains('.');
        let has_word =
            line.split(|ch: char| !ch.is_alphabetic()).any(|word| word.len() > 2 && !word.contains(['x', 'X']));
        match self.cells(line) {
            Some(_) if self.width > 9 => {
                line.contains(char::is_lowercase) && line.contains(char::is_uppercase) && is_wordy(line)
            }
            Some(cells) => is_wordy(line) && cells.iter().filter(|cell| cell.len() > 1).count() != 1,
            None if self.width > 9 => has_word && line.contains(char::is_lowercase) && !line.contains(".."),
            None => {
                is_wordy(line)
                    || has_word
                    || words(line).any(is_date)
                    || line.trim().split_once('x').is_some_and(|(a, b)| a == b)
            }
        }
    }

    /// Passes over a first line that states the side, the side of a box, or the number of grids.
    fn skip_size(&mut self) {
        let Some(first) = self.lines.iter_mut().find(|line| line.role == Role::Row) else { return };
        let is_size = match words(first.text).take(3).collect::<Vec<_>>()[..] {
            [count] => is_digits(count) && count.len() <= 3,
            [rows, columns] if rows == columns => {
                rows.parse().is_ok_and(|size: u8| [size.into(), usize::from(size).pow(2)].contains(&self.width))
            }
            _ => false,
        };
        if is_size && self.width >= 4 && !has_cells(first.text, self.width) {
            first.role = Role::Gap;
        }
    }

    /// Takes the doubtful lines for rows if rows are missing, and other rows write their blanks that way.
    fn settle_doubts(&mut self, is_square: bool) {
        let blanks: Vec<_> =
            self.with_role(Role::Row).take(100).filter_map(|line| self.cells(line)).flatten().collect();
        let is_row = |line: &Line<'a>| {
            line.role == Role::Doubtful
                && self
                    .cells(line.text)
                    .is_some_and(|cells| cells.iter().all(|cell| matches!(*cell, "" | "-") && blanks.contains(cell)))
        };
        let doubtful: Vec<_> = (0..self.lines.len()).filter(|&index| is_row(&self.lines[index])).collect();
        let rows = self.with_role(Role::Row).count();
        let completes_square = !rows.is_multiple_of(self.width) && (rows + doubtful.len()).is_multiple_of(self.width);
        let is_spaced = |&index: &usize| self.lines[index].text.contains("- -");
        if completes_square || !is_square && doubtful.iter().all(is_spaced) {
            doubtful.into_iter().for_each(|index| self.lines[index].role = Role::Row);
        }
    }

    /// The cells of every row, or the fault of the first row that has too many or too few.
    pub(super) fn all_cells(&self) -> Parsed<Vec<&'a str>> {
        let mut all = Vec::new();
        for line in self.with_role(Role::Row).take(TOO_WIDE) {
            let Some(cells) = self.cells(line) else {
                let counts = self.cuts.iter().map(|cut| cut.cells(line).len());
                let found = counts.min_by_key(|count| count.abs_diff(self.width)).unwrap_or(0);
                let message =
                    format!("expected {} cells in this row, found {found} in {}", self.width, quote(line.trim()));
                return Err(Fault::new(line.trim_start(), message));
            };
            all.extend(cells);
        }
        Ok(all)
    }

    /// The cells of one grid whose blanks are spaces, found by their distance from the bars of its frame.
    pub(super) fn cells_by_place(&self) -> Option<Vec<&'a str>> {
        let is_framed = |line: &&Line| line.text.contains(is_bar) && !line.text.contains(['-', '─', '═', '━', '=']);
        let rows: Vec<_> = self.lines.iter().filter(|line| line.role != Role::Prose).filter(is_framed).collect();
        let (side, mut cells) = (rows.len(), Vec::new());
        let (boxes, box_width) = crate::shapes::box_shape(side.clamp(1, 9));
        for row in rows.iter().filter(|_| (4..=9).contains(&side)) {
            let pieces: Vec<_> = row.text.split(is_bar).collect();
            let pieces = if pieces.len() == boxes + 2 { &pieces[1..=boxes] } else { &pieces[..] };
            let length = pieces.get(boxes.checked_sub(2)?)?.len();
            let (stride, margin) = (length / box_width, usize::from(length > box_width));
            for (index, piece) in pieces.iter().enumerate().filter(|_| stride > 0) {
                let first = if index == 0 { (piece.len() + margin).checked_sub(length)? } else { margin };
                let box_cells =
                    (0..box_width).map(|at| piece.get(first + at * stride..=first + at * stride).unwrap_or(" "));
                cells.extend(box_cells);
            }
        }
        let marks = |text: &str| text.chars().filter(|&ch| !ch.is_whitespace() && !is_bar(ch)).count();
        let all_found = rows.iter().map(|row| marks(row.text)).sum::<usize>()
            == cells.iter().map(|cell| marks(cell)).sum::<usize>();
        let has_other_blank =
            cells.iter().any(|cell| *cell != " " && !cell.starts_with(['1', '2', '3', '4', '5', '6', '7', '8', '9']));
        (side >= 4 && cells.len() == side * side && all_found && !has_other_blank).then_some(cells)
    }

    /// The cells of all rows as one run, wherever the lines break.
    pub(super) fn run_on(&self, options: &ReadOptions) -> Vec<&'a str> {
        let all = self.with_role(Role::Row).flat_map(words).take(crate::values::TOO_MANY_CELLS);
        crate::values::cells_of(all.collect(), options)
    }
}
