//! The grid that the layout constraints describe, and the arguments that name parts of it.

use super::groups::Group;
use crate::error::{Fault, Parsed, quote};
use crate::shapes::{self, all_cells};
use crate::text::{Scanner, characters, number};
use crate::values::require_size;
use gridpuzzle_families::{Cell, Family, Grid, GridBuilder, SudokuLayer, Value, ValueSet};
use nom::character::complete::{anychar, char, one_of, u16, usize};
use nom::combinator::{all_consuming, map_opt, opt};
use nom::sequence::terminated;
use std::borrow::Cow;
use std::collections::BTreeMap;

/// The largest side, and the most digits, that the format has.
pub(super) const MOST: usize = 16;
/// The most arguments of one constraint.
pub(super) const MOST_ARGUMENTS: usize = 1_024;

/// One `Type~argument~argument`.
#[derive(Clone, Copy)]
pub(super) struct Constraint<'a> {
    pub(super) text: &'a str,
    pub(super) name: &'a str,
}

impl<'a> Constraint<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let name = text.split('~').next().unwrap_or(text).trim();
        Self { text, name: if name.is_empty() { "Given" } else { name } }
    }

    pub(super) fn is(self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub(super) fn is_layout(self) -> bool {
        ["Shape", "NoBoxes", "RegionSize", "Jigsaw", "Var", "ChaosConstruction", "Doppelganger"]
            .iter()
            .any(|name| self.is(name))
    }

    pub(super) fn arguments(self) -> impl Iterator<Item = &'a str> {
        self.text.split('~').skip(1).map(str::trim)
    }

    pub(super) fn unsupported(self, when: &str) -> Fault {
        Fault::unsupported(self.text, format!("the constraint {} is not supported{when}", quote(self.name)))
    }

    pub(super) fn past_limit(self, most: usize, what: &str) -> Fault {
        Fault::new(self.text, format!("the constraint {} goes past the limit of {most} {what}", quote(self.name)))
    }
}

pub(super) struct Layout {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) digits: ValueSet,
    /// Whether rows and columns are houses.
    has_lines: bool,
    /// The cells of a box, a jigsaw piece or a region that is to be found.
    pub(super) region_size: usize,
    /// The same, if the string says.
    stated_region_size: Option<usize>,
    pub(super) has_boxes: bool,
    pub(super) ranks_may_tie: bool,
    /// The jigsaw pieces, if they replace the boxes.
    pub(super) pieces: Vec<Vec<Cell>>,
    /// All the jigsaw pieces, whether or not they do.
    pub(super) jigsaws: Vec<Vec<Cell>>,
    pub(super) layers: Vec<SudokuLayer>,
    pub(super) groups: Vec<Group>,
    /// What `Replicate` adds to every cell.
    pub(super) shift: (i16, i16),
}

impl Layout {
    pub(super) fn new(constraints: &[Constraint]) -> Parsed<Self> {
        let named = |name| constraints.iter().filter(move |constraint| constraint.is(name));
        let own = named("Shape").next().map_or(Ok(Shape::USUAL), |&first| Shape::read(first))?;
        for &other in named("Shape") {
            if Shape::read(other)? != own {
                return Err(Fault::expected("one shape only", other.text));
            }
        }
        let Shape { rows, columns, digits, has_lines } = own;
        let mut stated_region_size = None;
        for constraint in named("RegionSize") {
            let text = constraint.arguments().next().unwrap_or(constraint.text);
            let size = require_size(number(text, "a number of cells")?, MOST, text)?;
            if stated_region_size.replace(size).is_some_and(|other| other != size) {
                return Err(Fault::expected("one size of region only", constraint.text));
            }
        }
        let mut board = Self {
            rows,
            columns,
            digits,
            has_lines,
            region_size: stated_region_size.unwrap_or(rows.max(columns)),
            stated_region_size,
            has_boxes: false,
            ranks_may_tie: named("FullRankTies").any(|ties| ties.arguments().next() == Some("any")),
            pieces: Vec::new(),
            jigsaws: Vec::new(),
            layers: Vec::new(),
            groups: Vec::new(),
            shift: (0, 0),
        };
        board.has_boxes = has_lines && named("NoBoxes").next().is_none() && !board.boxes().is_empty();
        for &jigsaw in named("Jigsaw") {
            let pieces = board.jigsaw(jigsaw)?;
            if !board.has_boxes && board.pieces.is_empty() {
                board.pieces.clone_from(&pieces);
            }
            board.jigsaws.extend(pieces);
        }
        board.declare_groups(constraints)?;
        Ok(board)
    }

    /// Whether it is a square Sudoku, with regions as large as its rows.
    pub(super) fn is_sudoku(&self) -> bool {
        let regions_fit = self.region_size == self.rows || !self.has_boxes && self.pieces.is_empty();
        self.has_lines && self.rows == self.columns && regions_fit
    }

    pub(super) fn builder(&self) -> GridBuilder {
        let family = match (self.is_sudoku(), self.has_lines) {
            (true, _) => Family::Sudoku,
            (false, true) => Family::RectangularSudoku,
            (false, false) => Family::Freeform,
        };
        let builder = Grid::builder(family, self.rows, self.columns).digits(self.digits);
        let builder = self.layers.iter().cloned().fold(builder, GridBuilder::layer);
        match (self.has_boxes, self.is_sudoku()) {
            (true, true) => builder,
            (true, false) => builder.regions(self.boxes()),
            (false, false) if self.pieces.is_empty() => builder,
            (false, _) => builder.regions(self.pieces.clone()),
        }
    }

    /// The height and the width of the squarest boxes of a size that tile the grid. Wide ones go before tall ones.
    pub(super) fn box_shape(&self, size: usize) -> Option<(usize, usize)> {
        let short_sides = (2..=size.isqrt()).rev().filter(|&short| size.is_multiple_of(short));
        let mut shapes = short_sides.flat_map(|short| [(short, size / short), (size / short, short)]);
        shapes.find(|&(height, width)| self.rows.is_multiple_of(height) && self.columns.is_multiple_of(width))
    }

    /// The boxes that the grid has unless it says otherwise.
    pub(super) fn boxes(&self) -> Vec<Vec<Cell>> {
        let Some((height, width)) = self.box_shape(self.region_size) else { return Vec::new() };
        let corner = |at: Cell| (usize::from(at.row) * height, usize::from(at.column) * width);
        all_cells(self.rows / height, self.columns / width).map(|at| block(corner(at), (height, width))).collect()
    }

    /// Boxes that are set one cell in from the edge and one cell apart. They are as large as there are digits.
    pub(super) fn windows(&self) -> Vec<Vec<Cell>> {
        let size = self.stated_region_size.unwrap_or(self.digits.len());
        let Some((height, width)) = self.box_shape(size) else { return Vec::new() };
        let starts = |side: usize, length: usize| (1..side.saturating_sub(length)).step_by(length + 1);
        let corners = starts(self.rows, height).flat_map(|row| starts(self.columns, width).map(move |at| (row, at)));
        corners.map(|corner| block(corner, (height, width))).collect()
    }

    /// The rows, or the columns.
    pub(super) fn lines(&self, are_columns: bool) -> Vec<Vec<Cell>> {
        match are_columns {
            false => (0..self.rows).map(|row| shapes::row(self.columns, row)).collect(),
            true => (0..self.columns).map(|column| shapes::column(self.rows, column)).collect(),
        }
    }

    /// The pieces of a layout. One label may mark the cells that are in none.
    pub(super) fn jigsaw(&self, constraint: Constraint) -> Parsed<Vec<Vec<Cell>>> {
        let layout = constraint.arguments().last().unwrap_or_default();
        let mut pieces = BTreeMap::<char, Vec<Cell>>::new();
        for (label, cell) in layout.chars().zip(all_cells(self.rows, self.columns)) {
            pieces.entry(label).or_default().push(cell);
        }
        let is_piece = |piece: &Vec<Cell>| piece.len() == self.region_size && piece.len() < self.rows * self.columns;
        let (mut whole, others): (Vec<_>, Vec<_>) = pieces.into_values().partition(is_piece);
        if layout.chars().count() != self.rows * self.columns || others.len() > 1 {
            let what = format!("a layout of {} cells in pieces of {}", self.rows * self.columns, self.region_size);
            return Err(Fault::expected(what, layout));
        }
        whole.sort_unstable();
        Ok(whole)
    }

    fn is_in_grid(&self, cell: Cell) -> bool {
        usize::from(cell.row) < self.rows && usize::from(cell.column) < self.columns
    }

    /// The cells of a cell's group or of the grid, in order.
    pub(super) fn group_of(&self, cell: Cell) -> Cow<'_, [Cell]> {
        let group = self.groups.iter().find(|group| group.cells.binary_search(&cell).is_ok());
        group.map_or_else(|| all_cells(self.rows, self.columns).collect(), |group| Cow::Borrowed(&group.cells[..]))
    }

    /// The cell some steps from another, if it is in the same group.
    pub(super) fn step(&self, cell: Cell, (down, right): (i16, i16)) -> Option<Cell> {
        let is_beside = |other: &Cell| match cell.is_plain() {
            true => self.is_in_grid(*other),
            false => self.group_of(cell).binary_search(other).is_ok(),
        };
        cell.offset(down, right).filter(is_beside)
    }

    /// A cell such as `R1Ca`, whose row and column are each one digit of base 17, or a cell of a group.
    pub(super) fn cell(&self, name: &str) -> Parsed<Cell> {
        let index = || map_opt(anychar, |digit| (digit.to_digit(17)? as usize).checked_sub(1));
        let place = Scanner::new(name).accept(all_consuming((one_of("Rr"), index(), one_of("Cc"), index())));
        let cell = place.map(|(_, row, _, column)| Cell::new(row, column)).or_else(|| self.named_cell(name));
        cell.and_then(|cell| self.step(cell, self.shift))
            .ok_or_else(|| Fault::expected("a cell of the grid such as `R1C2`", name))
    }

    pub(super) fn cells(&self, names: &[&str]) -> Parsed<Vec<Cell>> {
        names.iter().map(|name| self.cell(name)).collect()
    }

    pub(super) fn digit(&self, text: &str) -> Parsed<Value> {
        let digit = text.parse().ok().filter(|&digit| self.digits.contains(digit));
        digit.ok_or_else(|| Fault::expected(format_args!("one of the digits {:?}", self.digits), text))
    }

    /// A row such as `R3`, from the left, or a column such as `C3`, from the top.
    pub(super) fn line(&self, name: &str) -> Parsed<Vec<Cell>> {
        match Scanner::new(name).accept(all_consuming((one_of("RrCc"), usize))) {
            Some(('R' | 'r', row)) if (1..=self.rows).contains(&row) => Ok(shapes::row(self.columns, row - 1)),
            Some(('C' | 'c', at)) if (1..=self.columns).contains(&at) => Ok(shapes::column(self.rows, at - 1)),
            _ => Err(Fault::expected("a row or a column such as `R3`", name)),
        }
    }

    /// The diagonal of a little killer. Each side of the grid has its one direction.
    pub(super) fn diagonal(&self, name: &str) -> Parsed<Vec<Cell>> {
        let start = self.cell(name)?;
        let (last_row, last_column) = (self.rows as u16 - 1, self.columns as u16 - 1);
        let step = match (start.row, start.column) {
            (row, 0) if row < last_row => (1, 1),
            (0, _) => (1, -1),
            (row, column) if column == last_column && row < last_row => (-1, -1),
            (row, column) if row == last_row && column > 0 && column < last_column => (-1, 1),
            _ => return Err(Fault::expected("a cell on the edge at which a diagonal starts", name)),
        };
        Ok(self.ray(start, step))
    }

    /// The cells from one to the edge, in equal steps.
    pub(super) fn ray(&self, start: Cell, step: (i16, i16)) -> Vec<Cell> {
        std::iter::successors(Some(start), |&cell| self.step(cell, step)).collect()
    }
}

/// A rectangle of cells, from the row and the column of its first.
fn block((row, column): (usize, usize), (height, width): (usize, usize)) -> Vec<Cell> {
    all_cells(height, width).map(|at| Cell::new(row + usize::from(at.row), column + usize::from(at.column))).collect()
}

#[derive(Clone, Copy, PartialEq)]
struct Shape {
    rows: usize,
    columns: usize,
    digits: ValueSet,
    has_lines: bool,
}

impl Shape {
    const USUAL: Self = Self { rows: 9, columns: 9, digits: ValueSet::from_bits(0b11_1111_1110), has_lines: true };

    /// `Shape~9x9`, perhaps with a count or a range of digits, and then perhaps `Raw`.
    fn read(constraint: Constraint) -> Parsed<Self> {
        let mut arguments = constraint.arguments();
        let size = arguments.next().unwrap_or("9x9");
        let (rows, _, columns) =
            Scanner::new(size).expect("a size such as `6x6`", all_consuming((usize, one_of("xX"), usize)))?;
        let longer = require_size(rows, MOST, size)?.max(require_size(columns, MOST, size)?);
        let (lowest, highest) = match arguments.next().filter(|range| !range.is_empty()) {
            Some(range) => {
                let ends = all_consuming((opt(terminated(u16, char('-'))), u16));
                let (lowest, highest) = Scanner::new(range).expect("digits such as `0-8`", ends)?;
                require_size(highest.into(), MOST, range)?;
                (lowest.unwrap_or(1), highest)
            }
            None => (1, longer as Value),
        };
        let has_lines = match (arguments.next(), arguments.next()) {
            (None | Some("Sudoku"), None) => true,
            (Some("Raw"), None) => false,
            _ => return Err(constraint.unsupported(" unless its grid is `Sudoku` or `Raw`")),
        };
        if lowest > 1 || has_lines && usize::from(highest + 1 - lowest) < longer {
            return Err(Fault::expected("enough digits for a row, from 0 or 1", constraint.text));
        }
        Ok(Self { rows, columns, digits: (lowest..=highest).collect(), has_lines })
    }
}

/// The bits of URL-safe Base64, the lowest of each character first.
pub(super) fn bits(text: &str) -> Parsed<Vec<bool>> {
    const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    if text.len() > MOST * MOST {
        return Err(Fault::expected("a shorter set of bits", text));
    }
    let sextet = |letter| ALPHABET.find(letter).ok_or_else(|| Fault::expected("a Base64 character", letter));
    let sextets: Vec<_> = characters(text).map(sextet).collect::<Parsed<_>>()?;
    Ok(sextets.iter().flat_map(|sextet| (0..6).map(move |bit| sextet >> bit & 1 == 1)).collect())
}
