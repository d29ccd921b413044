//! The unknowns of a grid of digits that has further layers.

use super::{Kind, Lattice, Layer, Table, rectangle};
use crate::{Cell, Flag, Grid, Key, SudokuLayer};
use gridpuzzle_model::{Lit, Var};

impl Lattice {
    /// Adds a grid's layers to its digits, in the order of their keys.
    pub(crate) fn with_layers_of(mut self, grid: &Grid) -> Self {
        let extra: Vec<Cell> = grid.extra_groups().into_iter().flat_map(|(_, cells)| cells).map(Cell::place).collect();
        if let Some(last) = extra.last() {
            let columns = extra.iter().map(|place| usize::from(place.column) + 1).max().unwrap_or(0);
            let mut table =
                Table::whole(Layer::Extra, "extra", Kind::Extra, (usize::from(last.row) + 1, columns), self.len);
            table.keep(rectangle(table.rows, columns).map(|place| extra.binary_search(&place).is_ok()));
            self.len += table.len;
            self.tables.push(table);
        }
        if grid.found_region_size().is_some() {
            self.add(Layer::Walls, false);
            // The usual names are for the line.
            for (table, name) in self.tables.iter_mut().rev().zip(["vertical_walls", "horizontal_walls"]) {
                table.name = name;
            }
        }
        if grid.layers().iter().any(SudokuLayer::is_line) {
            self.add(Layer::Links, false);
        }
        let mut flags: Vec<Flag> = grid.layers().iter().filter_map(SudokuLayer::flag).collect();
        flags.sort_unstable();
        flags.into_iter().for_each(|flag| self.add(Layer::Flags(flag), false));
        self
    }

    /// The cell is shaded, a doubler or a negator.
    pub(crate) fn flag(&self, flag: Flag, cell: Cell) -> Lit {
        self.variable(Key::Flag(flag, cell)).into()
    }

    /// The shading of a grid of digits, as the rules of a shading genre read it.
    pub(crate) fn shading_alone(&self) -> Self {
        let mut alone = Self::shading(self.rows(), self.columns());
        alone.tables[0].first = self.variable(Key::Flag(Flag::Shaded, Cell::new(0, 0))).index();
        alone
    }

    /// Says that the variables from this one on are the numbers of the cells' regions.
    pub(crate) fn number_regions_from(&mut self, first: Var) {
        self.first_region_number = Some(first);
    }

    /// The variable of an extra cell, or of the number of a region.
    #[cold]
    pub(super) fn number_beside(&self, cell: Cell) -> Var {
        match self.first_region_number {
            Some(first) if cell.is_region() => Var::from_index(first.index().saturating_add(self.node(cell.place()))),
            _ => self.variable(Key::Cell(cell)),
        }
    }
}
