//! A SudokuMaker grid: its cells, its houses, and the numbers that name places on it.

use crate::error::{Fault, Parsed};
use crate::fpuzzles::entries;
use crate::json::node::{Node, Object};
use crate::shapes::{all_cells, usual_boxes};
use crate::values::require_size;
use crate::{Entry, Position};
use gridpuzzle_families::{Cell, Clue, ClueKind, Family, Grid, GridBuilder, Value, ValueSet, limits};
use std::collections::BTreeMap;

/// The highest digit of a custom grid that names none.
const USUAL_HIGHEST: Value = 9;

pub(super) struct Board {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) digits: ValueSet,
    is_sudoku: bool,
    givens: Vec<(Cell, Value)>,
    /// What the setter or the solver has entered. A full grid of it is the solution.
    entered: Vec<(Cell, Value)>,
}

impl Board {
    pub(super) fn read(puzzle: &mut Object) -> Parsed<Self> {
        let list = puzzle.require("cells")?;
        let cells = list.list()?;
        let side = puzzle.optional("size", Node::number)?.unwrap_or(cells.len().isqrt());
        let columns =
            require_size(puzzle.optional("width", Node::number)?.unwrap_or(side), limits::SYMBOLS, list.text)?;
        let rows = require_size(puzzle.optional("height", Node::number)?.unwrap_or(side), limits::SYMBOLS, list.text)?;
        if cells.len() != rows * columns {
            return Err(Fault::new(list.text, format!("a {rows}x{columns} grid cannot have {} cells", cells.len())));
        }
        let is_sudoku = match puzzle.take("type") {
            Some(node) if !matches!(node.token(), "sudoku" | "custom") => {
                return Err(node.expected("the type \"sudoku\" or \"custom\""));
            }
            kind => kind.is_none_or(|node| node.token() == "sudoku"),
        };
        let digit = |node: Node| {
            let digit = node.number::<Value>().ok().filter(|&digit| usize::from(digit) <= limits::SYMBOLS);
            digit.ok_or_else(|| node.expected(format_args!("a digit up to {}", limits::SYMBOLS)))
        };
        let lowest = puzzle.optional("minDigit", digit)?.unwrap_or(1);
        let usual = if is_sudoku { lowest + rows.max(columns) as Value - 1 } else { USUAL_HIGHEST };
        let digits = (lowest..=puzzle.optional("maxDigit", digit)?.unwrap_or(usual)).collect();
        let mut board = Self { rows, columns, digits, is_sudoku, givens: Vec::new(), entered: Vec::new() };
        for (cell, node) in all_cells(rows, columns).zip(cells) {
            let mut object = node.object()?;
            let Some(value) = object.optional("value", Node::number)? else { continue };
            let is_given = object.optional("given", Node::boolean)? == Some(true);
            if is_given { &mut board.givens } else { &mut board.entered }.push((cell, value));
        }
        Ok(board)
    }

    pub(super) fn builder(&self, houses: Houses) -> GridBuilder {
        let Houses { has_lines, regions, mut groups } = houses;
        let is_square = self.rows == self.columns;
        let family = match has_lines {
            true if is_square && regions.iter().all(|region| region.len() == self.rows) => Family::Sudoku,
            true => Family::RectangularSudoku,
            false => Family::Freeform,
        };
        let mut builder = Grid::builder(family, self.rows, self.columns).digits(self.digits);
        if family != Family::Sudoku || regions != usual_boxes(self.rows) {
            builder = builder.regions(regions);
        }
        groups.retain(|cells| cells.len() > 1);
        let differ = groups.into_iter().map(|cells| Clue::new(ClueKind::AllDifferent, cells));
        self.givens.iter().fold(builder, |builder, &(cell, value)| builder.given(cell, value)).clues(differ)
    }

    pub(super) fn store_entries(self, entry: &mut Entry) {
        let mut placed = self.entered;
        placed.retain(|&(_, value)| self.digits.contains(value));
        if !placed.is_empty() && placed.len() + self.givens.len() == self.rows * self.columns {
            let by_cell: BTreeMap<Cell, Value> = placed.into_iter().chain(self.givens).collect();
            entry.set_attempt(Ok(by_cell.into_values().map(Some).collect()));
        } else {
            entry.set_position(Position { placed, ..Position::default() });
        }
    }

    /// The cell at a row and a column from 0, if the grid has one there.
    pub(super) fn at(&self, row: isize, column: isize) -> Option<Cell> {
        let (row, column) = (usize::try_from(row).ok()?, usize::try_from(column).ok()?);
        (row < self.rows && column < self.columns).then(|| Cell::new(row, column))
    }

    /// The row and the column of a place that is numbered in rows of `width`.
    fn place(node: Node, width: usize) -> Parsed<(isize, isize)> {
        let number = usize::from(node.number::<u16>()?);
        Ok(((number / width) as isize, (number % width) as isize))
    }

    pub(super) fn cell(&self, node: Node) -> Parsed<Cell> {
        let (row, column) = Self::place(node, self.columns)?;
        self.at(row, column).ok_or_else(|| node.expected(format_args!("a cell below {}", self.rows * self.columns)))
    }

    pub(super) fn cells(&self, node: Node) -> Parsed<Vec<Cell>> {
        node.list_of(|item| self.cell(item))
    }

    /// The two cells of an edge. Each row numbers the left sides of its cells, then their lower sides.
    pub(super) fn edge(&self, node: Node) -> Parsed<[Cell; 2]> {
        let (row, place) = Self::place(node, 2 * self.columns)?;
        let column = place % self.columns as isize;
        let other = if place == column { self.at(row, column - 1) } else { self.at(row + 1, column) };
        let pair = self.at(row, column).zip(other).map(|(a, b)| [a.min(b), a.max(b)]);
        pair.ok_or_else(|| node.expected("an edge between two cells"))
    }

    /// The cells round a corner.
    pub(super) fn corner(&self, node: Node) -> Parsed<Vec<Cell>> {
        let (row, column) = Self::place(node, self.columns + 1)?;
        let round = [(1, 1), (1, 0), (0, 1), (0, 0)].map(|(up, left)| self.at(row - up, column - left));
        let cells: Vec<Cell> = round.into_iter().flatten().collect();
        if cells.is_empty() { Err(node.expected("a corner of the grid")) } else { Ok(cells) }
    }

    /// The cells that a clue outside the grid sees along the first of some steps that leads inside.
    pub(super) fn seen_from(&self, node: Node, steps: &[(isize, isize)]) -> Parsed<Vec<Cell>> {
        let (row, column) = Self::place(node, self.columns + 2)?;
        let ray = |&(down, right): &(isize, isize)| -> Vec<Cell> {
            (1..).map_while(|far| self.at(row - 1 + far * down, column - 1 + far * right)).collect()
        };
        let is_outside = self.at(row - 1, column - 1).is_none();
        let seen = steps.iter().map(ray).find(|cells| is_outside && !cells.is_empty());
        seen.ok_or_else(|| node.expected("a place outside the grid from which the clue sees cells"))
    }
}

/// The groups of cells whose digits differ.
pub(super) struct Houses {
    /// Whether the rows and columns of the whole grid do.
    has_lines: bool,
    pub(super) regions: Vec<Vec<Cell>>,
    /// Further sets of regions, and the rows and columns of smaller areas.
    groups: Vec<Vec<Cell>>,
}

impl Houses {
    pub(super) fn of(board: &Board) -> Self {
        Self { has_lines: board.is_sudoku, regions: Vec::new(), groups: Vec::new() }
    }

    /// Each cell has a label, which is negative if it is in no region.
    pub(super) fn add_regions(&mut self, board: &Board, node: Node) -> Parsed<()> {
        let labels = node.list_of(Node::integer::<i32>)?;
        if labels.len() != board.rows * board.columns {
            return Err(node.expected("a region for each cell"));
        }
        let mut by_label = BTreeMap::<i32, Vec<Cell>>::new();
        for (label, cell) in labels.into_iter().zip(all_cells(board.rows, board.columns)) {
            by_label.entry(label).or_default().push(cell);
        }
        let mut regions: Vec<_> = by_label.split_off(&0).into_values().collect();
        regions.sort_unstable();
        if self.regions.is_empty() { &mut self.regions } else { &mut self.groups }.extend(regions);
        Ok(())
    }

    pub(super) fn add_lines(&mut self, board: &Board, areas: Option<Node>) -> Parsed<()> {
        let areas = entries(areas)?;
        self.has_lines |= areas.is_empty();
        for node in areas {
            let mut area = node.object()?;
            let [left, top, width, height] = ["x", "y", "width", "height"].map(|key| area.require(key)?.number::<u8>());
            let [left, top, width, height] = [left?, top?, width?, height?].map(usize::from);
            if top + height > board.rows || left + width > board.columns {
                return Err(node.expected("an area within the grid"));
            } else if self.groups.len() > 2 * limits::GRIDS {
                return Err(node.expected("fewer areas"));
            } else if (height, width) == (board.rows, board.columns) {
                self.has_lines = true;
                continue;
            }
            let cell = |row, column| Cell::new(top + row, left + column);
            self.groups.extend((0..height).map(|row| (0..width).map(|column| cell(row, column)).collect()));
            self.groups.extend((0..width).map(|column| (0..height).map(|row| cell(row, column)).collect()));
        }
        Ok(())
    }
}
