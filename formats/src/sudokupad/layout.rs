//! The cells and regions of a SudokuPad puzzle, which may be a frame round a smaller grid.

use crate::drawing::{Drawing, List, Point};
use crate::error::{Fault, Parsed, quote};
use crate::findings::Findings;
use crate::fpuzzles::{entries, is_empty, text_of};
use crate::json::node::{Node, Object};
use crate::shapes::{all_cells, usual_boxes};
use crate::values::require_size;
use gridpuzzle_families::{Cell, Clue, ClueKind, Family, Grid, GridBuilder, Value, ValueSet, limits};
use serde_json::json;
use std::collections::BTreeSet;

pub(super) struct Layout {
    /// The rows and columns of the whole, frame included.
    rows: usize,
    columns: usize,
    /// Where the grid begins in it.
    corner: Cell,
    pub(super) side: usize,
    /// What is printed in the cells of the whole.
    printed: Vec<(Cell, String)>,
    /// In the grid's own coordinates.
    regions: Vec<Vec<Cell>>,
}

impl Layout {
    pub(super) fn read(object: &mut Object, findings: &mut Findings) -> Parsed<Self> {
        let cells = object.require("cells")?;
        let (items, rows, columns) = crate::json::table(cells)?;
        require_size(rows.max(columns), limits::SQUARE_SIDE, cells.text)?;
        let mut printed = Vec::new();
        for (cell, item) in items.into_iter().filter(|(_, item)| !is_empty(*item)) {
            printed.extend(printed_text(item.object()?, findings).map(|text| (cell, text)));
        }
        let mut regions = Vec::new();
        for region in entries(object.take("regions"))?.into_iter().filter(|region| !is_empty(*region)) {
            let cells: BTreeSet<_> = region.list_of(|node| cell_within(node, rows, columns))?.into_iter().collect();
            regions.push(Vec::from_iter(cells));
        }
        regions.sort_unstable();
        regions.dedup();
        let mut layout = Self { rows, columns, corner: Cell::new(0, 0), side: rows, printed, regions };
        layout.find_frame();
        if !layout.has_frame() && rows != columns || layout.side > rows.min(columns) {
            let message = format!("a SudokuPad grid of {rows}x{columns} with no square of regions is not supported");
            return Err(Fault::unsupported(cells.text, message));
        }
        Ok(layout)
    }

    /// If n regions of n cells fill a square, that is the grid, and the rest holds clues.
    fn find_frame(&mut self) {
        let sizes: BTreeSet<_> = self.regions.iter().map(Vec::len).collect();
        for side in sizes.into_iter().rev().filter(|&side| side > 1 && side * side < self.rows * self.columns) {
            let houses: Vec<_> = self.regions.iter().filter(|region| region.len() == side).collect();
            let cells: BTreeSet<_> = houses.iter().copied().flatten().copied().collect();
            let Some(&corner) = cells.first().filter(|_| houses.len() == side) else { continue };
            let square = all_cells(side, side).filter_map(|cell| cell.offset(corner.row as i16, corner.column as i16));
            if square.eq(cells) {
                self.corner = corner;
                self.side = side;
                let moved = |house: &&Vec<Cell>| house.iter().filter_map(|&cell| self.inside(cell)).collect();
                self.regions = houses.iter().map(moved).collect();
                return;
            }
        }
    }

    pub(super) fn has_frame(&self) -> bool {
        (self.rows, self.columns) != (self.side, self.side) && !self.regions.is_empty() && self.has_houses()
    }

    fn has_houses(&self) -> bool {
        self.regions.iter().all(|region| region.len() == self.side)
    }

    pub(super) fn origin(&self) -> Point {
        Point { row: self.corner.row.into(), column: self.corner.column.into() }
    }

    /// The grid's name for a cell of the whole.
    pub(super) fn inside(&self, cell: Cell) -> Option<Cell> {
        let moved = cell.offset(-(self.corner.row as i16), -(self.corner.column as i16))?;
        (usize::from(moved.row.max(moved.column)) < self.side).then_some(moved)
    }

    fn given(&self, cell: Cell, text: &str) -> Option<(Cell, Value)> {
        Some((self.inside(cell)?, text.parse().ok()?))
    }

    /// What is printed in a cell but is no given, as drawn text.
    pub(super) fn labels(&self) -> impl Iterator<Item = Drawing> {
        self.printed.iter().filter(|(cell, text)| self.given(*cell, text).is_none()).map(|(cell, text)| {
            let centre = [cell.row, cell.column].map(|at| f64::from(at) + 0.5);
            Drawing { list: List::Overlays, json: json!({"center": centre, "width": 1, "height": 1, "text": text}) }
        })
    }

    /// The grid with its givens and regions. The rules text may have named its digits.
    pub(super) fn builder(&self, digits: Option<ValueSet>, findings: &mut Findings) -> GridBuilder {
        let side = self.side;
        let mut builder = Grid::builder(Family::Sudoku, side, side);
        for (cell, value) in self.printed.iter().filter_map(|(cell, text)| self.given(*cell, text)) {
            builder = builder.given(cell, value);
        }
        if self.has_frame() {
            findings.inferred.push(format!("the regions: the grid is {side}x{side}, and a frame lies round it"));
        }
        let largest = self.regions.iter().map(Vec::len).max().unwrap_or(0);
        if let Some(digits) = digits {
            if digits != (1..=side as Value).collect() {
                let [low, high] = [digits.min(), digits.max()].map(Option::unwrap_or_default);
                findings.inferred.push(format!("the rules text: the digits are {low} to {high}"));
                builder = builder.digits(digits);
            }
        } else if (side + 1..=limits::SYMBOLS).contains(&largest) {
            findings.inferred.push(format!("the regions of {largest} cells: the digits are 1 to {largest}"));
            builder = builder.digits((1..=largest as Value).collect());
        }
        if self.regions == usual_boxes(side) {
            builder
        } else if self.has_houses() {
            builder.regions(self.regions.clone())
        } else {
            findings.inferred.push("the regions, which are not the size of a row: their digits differ".to_owned());
            let parts = self.regions.iter().filter(|region| (2..side * side).contains(&region.len()));
            builder.regions(Vec::new()).clues(parts.map(|region| Clue::new(ClueKind::AllDifferent, region.clone())))
        }
    }

    /// The part of a stored solution that lies in the grid, if the frame holds nothing that is to be solved.
    pub(super) fn without_frame(&self, solution: &str) -> Option<String> {
        if !self.has_frame() || solution.chars().count() != self.rows * self.columns {
            return None;
        }
        let mut inner = String::new();
        for (cell, symbol) in all_cells(self.rows, self.columns).zip(solution.chars()) {
            let is_printed = || self.printed.iter().any(|(place, _)| *place == cell);
            match self.inside(cell) {
                Some(_) => inner.push(symbol),
                None if ".?0 ".contains(symbol) || is_printed() => {}
                None => return None,
            }
        }
        Some(inner)
    }
}

fn printed_text(mut cell: Object, findings: &mut Findings) -> Option<String> {
    let text = cell.take("value").map(text_of).filter(|text| !text.is_empty());
    for (key, value) in cell.fields.iter().filter(|(key, _)| key != "given") {
        if value.text.contains(char::is_alphanumeric) && !is_empty(*value) {
            findings.note_unread(format!("cells with the key {}", quote(key)));
        }
    }
    text
}

fn cell_within(node: Node, rows: usize, columns: usize) -> Parsed<Cell> {
    let [row, column] = node.array("a row and a column")?.map(Node::number::<usize>);
    match (row?, column?) {
        (row, column) if row < rows && column < columns => Ok(Cell::new(row, column)),
        _ => Err(node.expected(format_args!("a cell of the {rows}x{columns} grid"))),
    }
}
