//! The grid that the layout constraints describe, and the arguments that name parts of it.

use crate::error::{Fault, Parsed, quote};
use crate::shapes::{self, all_cells, box_shape};
use crate::text::{Scanner, characters};
use crate::values::require_size;
use gridpuzzle_families::{Cell, Family, Grid, GridBuilder, Value, ValueSet};
use nom::character::complete::{anychar, char, one_of, u16, usize};
use nom::combinator::{all_consuming, map_opt, opt};
use nom::sequence::terminated;
use std::collections::BTreeMap;

/// The largest side, and the most digits, that the format has.
const MOST: usize = 16;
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
        ["Shape", "NoBoxes", "RegionSize", "Jigsaw"].iter().any(|name| self.is(name))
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
    pub(super) side: usize,
    pub(super) digits: ValueSet,
    pub(super) has_boxes: bool,
    /// The jigsaw pieces, if they replace the boxes.
    pub(super) pieces: Vec<Vec<Cell>>,
    pub(super) ranks_may_tie: bool,
    /// What `Replicate` adds to every cell.
    pub(super) shift: (i16, i16),
}

impl Layout {
    pub(super) fn new(constraints: &[Constraint]) -> Parsed<Self> {
        let named = |name| constraints.iter().filter(move |constraint| constraint.is(name));
        let (side, digits) = named("Shape").next().map_or(Ok((9, (1..=9).collect())), |&first| shape(first))?;
        for &other in named("Shape") {
            if shape(other)? != (side, digits) {
                return Err(Fault::expected("one shape only", other.text));
            }
        }
        if let Some(other) = named("RegionSize").find(|size| size.arguments().next() != Some(&side.to_string())) {
            return Err(other.unsupported(" unless a region is as large as a row"));
        }
        let has_boxes = named("NoBoxes").next().is_none() && box_shape(side).0 > 1;
        let ranks_may_tie = named("FullRankTies").any(|ties| ties.arguments().next() == Some("any"));
        let mut board = Self { side, digits, has_boxes, ranks_may_tie, pieces: Vec::new(), shift: (0, 0) };
        if let Some(&jigsaw) = named("Jigsaw").next().filter(|_| !has_boxes) {
            board.pieces = board.jigsaw(jigsaw)?;
        }
        Ok(board)
    }

    pub(super) fn builder(&self) -> GridBuilder {
        let builder = Grid::builder(Family::Sudoku, self.side, self.side).digits(self.digits);
        if self.has_boxes { builder } else { builder.regions(self.pieces.clone()) }
    }

    /// The pieces of a layout. One label may mark the cells that are in none.
    pub(super) fn jigsaw(&self, constraint: Constraint) -> Parsed<Vec<Vec<Cell>>> {
        let layout = constraint.arguments().last().unwrap_or_default();
        let mut pieces = BTreeMap::<char, Vec<Cell>>::new();
        for (label, cell) in layout.chars().zip(all_cells(self.side, self.side)) {
            pieces.entry(label).or_default().push(cell);
        }
        let (mut whole, others): (Vec<_>, Vec<_>) = pieces.into_values().partition(|piece| piece.len() == self.side);
        if layout.chars().count() != self.side * self.side || others.len() > 1 {
            let what = format!("a layout of {} cells in pieces of {}", self.side * self.side, self.side);
            return Err(Fault::expected(what, layout));
        }
        whole.sort_unstable();
        Ok(whole)
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        usize::from(cell.row.max(cell.column)) < self.side
    }

    /// A cell such as `R1Ca`, whose row and column are each one digit of base 17.
    pub(super) fn cell(&self, name: &str) -> Parsed<Cell> {
        let index = || map_opt(anychar, |digit| (digit.to_digit(17)? as usize).checked_sub(1));
        let place = Scanner::new(name).accept(all_consuming((one_of("Rr"), index(), one_of("Cc"), index())));
        let cell = place.and_then(|(_, row, _, column)| Cell::new(row, column).offset(self.shift.0, self.shift.1));
        cell.filter(|&cell| self.contains(cell))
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
            Some(('R' | 'r', row)) if (1..=self.side).contains(&row) => Ok(shapes::row(self.side, row - 1)),
            Some((_, column)) if (1..=self.side).contains(&column) => Ok(shapes::column(self.side, column - 1)),
            _ => Err(Fault::expected("a row or a column such as `R3`", name)),
        }
    }

    /// The diagonal of a little killer. Each side of the grid has its one direction.
    pub(super) fn diagonal(&self, name: &str) -> Parsed<Vec<Cell>> {
        let (start, last) = (self.cell(name)?, self.side as u16 - 1);
        let step = match (start.row, start.column) {
            (row, 0) if row < last => (1, 1),
            (0, _) => (1, -1),
            (row, column) if column == last && row < last => (-1, -1),
            (row, column) if row == last && column > 0 && column < last => (-1, 1),
            _ => return Err(Fault::expected("a cell on the edge at which a diagonal starts", name)),
        };
        Ok(shapes::ray(self.side, Some(start), step))
    }
}

/// `Shape~9x9`, perhaps with a count or a range of digits.
fn shape(constraint: Constraint) -> Parsed<(usize, ValueSet)> {
    let mut arguments = constraint.arguments();
    let size = arguments.next().unwrap_or("9x9");
    let (rows, _, columns) =
        Scanner::new(size).expect("a size such as `6x6`", all_consuming((usize, one_of("xX"), usize)))?;
    let side = require_size(rows, MOST, size)?;
    let (lowest, highest) = match arguments.next().filter(|range| !range.is_empty()) {
        Some(range) => {
            let ends = all_consuming((opt(terminated(u16, char('-'))), u16));
            let (lowest, highest) = Scanner::new(range).expect("digits such as `0-8`", ends)?;
            require_size(highest.into(), MOST, range)?;
            (lowest.unwrap_or(1), highest)
        }
        None => (1, side as Value),
    };
    if rows != columns || arguments.any(|kind| kind != "Sudoku") {
        return Err(constraint.unsupported(" unless it is a square Sudoku"));
    }
    if lowest > 1 || usize::from(highest + 1 - lowest) < side {
        return Err(Fault::expected("enough digits for a row, from 0 or 1", constraint.text));
    }
    Ok((side, (lowest..=highest).collect()))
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
