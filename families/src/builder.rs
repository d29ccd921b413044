//! Putting a puzzle together.

use crate::grid::Slot;
use crate::{Cell, Clue, Custom, Family, Grid, GridError, Spot, SudokuLayer, Value, ValueSet, validate};
use std::sync::Arc;

/// Collects the parts of a puzzle. Nothing fails until [`Self::build`], which names the first fault.
#[derive(Clone, Debug)]
#[must_use]
pub struct GridBuilder {
    grid: Grid,
    fault: Option<GridError>,
}

impl From<Grid> for GridBuilder {
    fn from(grid: Grid) -> Self {
        Self { grid, fault: None }
    }
}

impl GridBuilder {
    pub(crate) fn new(family: Family, rows: usize, columns: usize) -> Self {
        let fault = validate::size(family, rows, columns).err();
        let (rows, columns) = if fault.is_some() { (0, 0) } else { (rows, columns) };
        let grid = Grid {
            family,
            rows,
            columns,
            slots: vec![Slot::Empty; rows * columns],
            digits: None,
            regions: None,
            grids: Vec::new(),
            clues: Vec::new(),
            layers: Vec::new(),
            is_layered: false,
            colours: Vec::new(),
            given_colours: Default::default(),
            marks: Default::default(),
            parameter: None,
            room_of: Vec::new(),
            fog: None,
            name: None,
            author: None,
            custom: None,
        };
        Self { grid, fault }
    }

    /// Changes the family and keeps all else.
    pub fn family(mut self, family: Family) -> Self {
        self.grid.family = family;
        self
    }

    /// Sets the title.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.grid.name = Some(name.into());
        self
    }

    /// Names the setter.
    pub fn author(mut self, author: impl Into<String>) -> Self {
        self.grid.author = Some(author.into());
        self
    }

    /// Prints a number in a cell. Here 0 is a number, not a blank.
    pub fn given(self, cell: Cell, value: Value) -> Self {
        self.set(cell, Slot::Given(value))
    }

    /// Sets every cell of the rectangle, in reading order, with 0 for a blank. Blocked cells that get 0 stay blocked.
    pub fn givens(mut self, values: &[Value]) -> Self {
        if values.len() != self.grid.slots.len() {
            let cause = format!("{} values were given for {} cells", values.len(), self.grid.slots.len());
            return self.fail(cause);
        }
        for (slot, &value) in self.grid.slots.iter_mut().zip(values) {
            *slot = match (value, *slot) {
                (0, Slot::Blocked) => Slot::Blocked,
                (0, _) => Slot::Empty,
                _ => Slot::Given(value),
            };
        }
        self
    }

    /// Makes a cell blank.
    pub fn blank(self, cell: Cell) -> Self {
        self.set(cell, Slot::Empty)
    }

    /// Takes a cell out of the puzzle: a Kakuro's black cell, a hole in a Hidato, a gap between overlapping grids.
    pub fn block(self, cell: Cell) -> Self {
        self.set(cell, Slot::Blocked)
    }

    /// Replaces the family's digits, such as by 0 to 8, or by 1 to 5 for a map of five colours. With more digits than
    /// a row has cells, a row holds different ones.
    pub fn digits(mut self, digits: ValueSet) -> Self {
        self.grid.digits = Some(digits);
        self
    }

    /// Replaces the boxes, with as many cells in each region as a row has; or cuts the whole grid into rooms.
    pub fn regions(mut self, regions: Vec<Vec<Cell>>) -> Self {
        self.grid.regions = Some(regions);
        self
    }

    /// Makes the puzzle out of 9x9 grids with these top-left cells. Cells in none of them become blocked.
    pub fn grids(mut self, corners: impl IntoIterator<Item = Cell>) -> Self {
        self.grid.grids = corners.into_iter().collect();
        self
    }

    /// Prints numbers outside the cells, or a dot, which has none.
    pub fn mark(mut self, spot: Spot, numbers: &[Value]) -> Self {
        self.grid.marks.insert(spot, numbers.into());
        self
    }

    /// Takes a mark away.
    pub fn without_mark(mut self, spot: Spot) -> Self {
        self.grid.marks.remove(&spot);
        self
    }

    /// Sets the number that the genre's rules depend on, such as the stars in a row.
    pub fn parameter(mut self, value: Value) -> Self {
        self.grid.parameter = Some(value);
        self
    }

    /// Adds a rule.
    pub fn clue(mut self, clue: impl Into<Clue>) -> Self {
        self.grid.clues.push(clue.into());
        self
    }

    /// Adds rules.
    pub fn clues(mut self, clues: impl IntoIterator<Item = Clue>) -> Self {
        self.grid.clues.extend(clues);
        self
    }

    /// Drops all rules added so far.
    pub fn without_clues(mut self) -> Self {
        self.grid.clues.clear();
        self
    }

    /// Adds something to be found besides the digits.
    pub fn layer(mut self, layer: SudokuLayer) -> Self {
        self.grid.layers.push(layer);
        self
    }

    /// Names a Coloured Sudoku's colours, highest priority first.
    pub fn colours(mut self, names: impl IntoIterator<Item = String>) -> Self {
        self.grid.colours = names.into_iter().collect();
        self
    }

    /// Prints a colour in a cell, or none: an index into the colours, from 1.
    pub fn given_colour(mut self, cell: Cell, colour: Option<Value>) -> Self {
        match colour {
            Some(colour) => self.grid.given_colours.insert(cell, colour),
            None => self.grid.given_colours.remove(&cell),
        };
        self
    }

    /// Checks that the puzzle is well formed. Clues that merely contradict each other are no error.
    pub fn build(self) -> Result<Grid, GridError> {
        let Self { mut grid, fault } = self;
        fault.map_or(Ok(()), Err)?;
        validate::grid(&mut grid)?;
        if let Some(digits) = grid.digits.take() {
            grid.digits = (digits != grid.digits()).then_some(digits);
        }
        Ok(grid)
    }

    pub(crate) fn custom(mut self, custom: Arc<Custom>) -> Self {
        self.grid.custom = Some(custom);
        self
    }

    fn set(mut self, cell: Cell, slot: Slot) -> Self {
        if !self.grid.in_rectangle(cell) {
            let cause = format!("{cell} is outside the {}x{} grid", self.grid.rows, self.grid.columns);
            return self.fail(cause);
        }
        let index = self.grid.index(cell);
        self.grid.slots[index] = slot;
        self
    }

    fn fail(mut self, cause: String) -> Self {
        self.fault.get_or_insert(GridError::new(cause));
        self
    }
}
