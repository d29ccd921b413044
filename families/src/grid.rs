//! A whole puzzle.

use crate::genre::Shape;
use crate::{Cell, Clue, Custom, Family, GridBuilder, Key, Layer, Spot, SudokuLayer, Value, ValueSet};
use smallvec::SmallVec;
use std::collections::BTreeMap;
use std::sync::Arc;

/// What the setter put at one place of the rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Slot {
    Blocked,
    Empty,
    Given(Value),
}

/// A well-formed puzzle of any family. It may have no solution, one or many.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub(crate) family: Family,
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) slots: Vec<Slot>,
    pub(crate) digits: Option<ValueSet>,
    pub(crate) regions: Option<Vec<Vec<Cell>>>,
    pub(crate) grids: Vec<Cell>,
    pub(crate) clues: Vec<Clue>,
    pub(crate) layers: Vec<SudokuLayer>,
    /// Whether it has layers or rules about them.
    pub(crate) is_layered: bool,
    pub(crate) colours: Vec<String>,
    pub(crate) given_colours: BTreeMap<Cell, Value>,
    pub(crate) marks: BTreeMap<Spot, SmallVec<[Value; 8]>>,
    pub(crate) parameter: Option<Value>,
    /// If the genre has rooms: that of each place of the rectangle.
    pub(crate) room_of: Vec<u32>,
    pub(crate) fog: Option<Box<crate::Fog>>,
    pub(crate) name: Option<String>,
    pub(crate) author: Option<String>,
    pub(crate) custom: Option<Arc<Custom>>,
}

impl Grid {
    /// Starts an empty puzzle. A Kakuro's size includes its clue row and column; a map is one row of countries.
    pub fn builder(family: Family, rows: usize, columns: usize) -> GridBuilder {
        GridBuilder::new(family, rows, columns)
    }

    /// Starts a changed copy of this puzzle.
    pub fn to_builder(&self) -> GridBuilder {
        GridBuilder::from(self.clone())
    }

    /// The kind of puzzle.
    pub fn family(&self) -> Family {
        self.family
    }

    /// The height of the rectangle that holds the puzzle.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width of the rectangle that holds the puzzle.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The title.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The setter.
    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    /// Whether the cell is inside the rectangle and not blocked.
    pub fn contains(&self, cell: Cell) -> bool {
        self.slot(cell) != Slot::Blocked
    }

    /// The cells that are not blocked, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        let all = (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| Cell::new(row, column)));
        all.zip(&self.slots).filter(|(_, slot)| **slot != Slot::Blocked).map(|(cell, _)| cell)
    }

    /// What is printed in a cell. Where the cells are not filled with numbers it is a clue: a count or a size, with
    /// [`Value::MAX`] for `?`, or a symbol, such as 1 for a white circle and 2 for a black one.
    pub fn given(&self, cell: Cell) -> Option<Value> {
        match self.slot(cell) {
            Slot::Given(value) => Some(value),
            _ => None,
        }
    }

    /// The digits that a cell may hold. Empty for a path and where cells hold no digits; see [`Self::max_value`].
    pub fn digits(&self) -> ValueSet {
        let up_to = |highest: usize| ValueSet::from_bits((2 << highest.min(126)) - 2);
        self.digits.unwrap_or_else(|| match self.genre().shape {
            Shape::Square(_) => up_to(self.side()),
            Shape::Open { .. } => up_to(self.rows.max(self.columns)),
            Shape::Runs => up_to(9),
            Shape::Countries => up_to(4),
            Shape::Path { .. } | Shape::Rectangle | Shape::Any => ValueSet::default(),
        })
    }

    /// The digits, if they are not the family's usual ones.
    pub fn custom_digits(&self) -> Option<ValueSet> {
        self.digits
    }

    /// The largest value in any answer: the highest digit, the end of a path, or 1 for shading and lines.
    pub fn max_value(&self) -> Value {
        if let Some(custom) = self.custom() {
            return (custom.lattice.range(Layer::Numbers).end() - custom.offset()).max(1) as Value;
        }
        if let Some(numbers) = self.genre().numbers {
            return *numbers(self).end();
        }
        match self.family.is_path() {
            false if self.genre().answer == [Layer::Bridges] => 2,
            true => Value::try_from(self.cells().count()).unwrap_or(Value::MAX),
            false => self.digits().max().unwrap_or(1),
        }
    }

    /// The number of cells in a row of a Latin family: 9 if it is made of overlapping grids.
    pub fn side(&self) -> usize {
        if self.grids.is_empty() { self.columns } else { 9 }
    }

    /// The top-left cells of overlapping 9x9 grids. Empty for a single grid.
    pub fn grids(&self) -> &[Cell] {
        &self.grids
    }

    /// The rooms, or the regions that replace the boxes. An empty list means that there are none at all.
    pub fn custom_regions(&self) -> Option<&[Vec<Cell>]> {
        self.regions.as_deref()
    }

    /// The number that its genre's rules depend on, such as the stars in a row.
    pub fn parameter(&self) -> Option<Value> {
        self.parameter
    }

    /// The rooms of a genre that has them, each in reading order.
    pub(crate) fn rooms(&self) -> &[Vec<Cell>] {
        self.regions.as_deref().unwrap_or_default()
    }

    /// A cell's place among [`Self::rooms`].
    pub(crate) fn room_of(&self, cell: Cell) -> usize {
        self.room_of[self.index(cell)] as usize
    }

    /// The rules beyond those of the family.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// A Coloured Sudoku's colour names, highest priority first.
    pub fn colours(&self) -> &[String] {
        &self.colours
    }

    /// The colour printed in a cell: an index into [`Self::colours`], from 1.
    pub fn given_colour(&self, cell: Cell) -> Option<Value> {
        self.given_colours.get(&cell).copied()
    }

    /// The unknowns, in the order of [`Solution::values`](crate::Solution::values): the cells in reading order, then
    /// any colours or extra cells, then the horizontal and the vertical edges or walls, the same for links, and any flags.
    pub fn keys(&self) -> Vec<Key> {
        self.lattice().keys()
    }

    /// The cell at a place of the rectangle.
    pub(crate) fn cell_at(&self, index: usize) -> Cell {
        Cell::new(index / self.columns, index % self.columns)
    }

    /// The place of a cell in the rectangle, in reading order.
    pub(crate) fn index(&self, cell: Cell) -> usize {
        usize::from(cell.row) * self.columns + usize::from(cell.column)
    }

    pub(crate) fn in_rectangle(&self, cell: Cell) -> bool {
        usize::from(cell.row) < self.rows && usize::from(cell.column) < self.columns
    }

    fn slot(&self, cell: Cell) -> Slot {
        if self.in_rectangle(cell) { self.slots[self.index(cell)] } else { Slot::Blocked }
    }
}
