//! Any grid whose answer is shading, a line, walls, bridges, or numbers under rules other than a Sudoku's.

use super::canvas::{Canvas, Ink};
use super::glyphs::{SHADED, given_text, states};
use super::{View, is_rows_of_clues};
use crate::genre::Marks;
use crate::{Cell, Grid, Key, Lattice, Layer};
use std::collections::HashMap;

/// How the cells are set out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spacing {
    /// A line of text for each row.
    Bare,
    /// The same in a frame, which sets the cells apart from the marks round them.
    Framed,
    /// The corners of the cells lie on the even lines of text and the cells on the odd ones.
    Spaced,
}

pub(super) struct Sheet<'a> {
    pub view: &'a View<'a>,
    pub lattice: &'a Lattice,
    pub room_of: HashMap<Cell, usize>,
    pub spacing: Spacing,
    /// The characters of a cell's text.
    pub width: usize,
    /// The line and the column of the grid's top left corner.
    pub origin: (usize, usize),
    pub canvas: Canvas,
}

pub(super) fn draw(view: &View) -> String {
    Sheet::new(view, 1).finish()
}

pub(super) fn places(rows: usize, columns: usize) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| Cell::new(row, column)))
}

impl<'a> Sheet<'a> {
    /// The cells are at least `narrowest` characters wide.
    pub fn new(view: &'a View<'a>, narrowest: usize) -> Self {
        let grid = view.grid;
        let lattice = &view.lattice;
        let rooms = grid.regions().into_iter().enumerate();
        let room_of: HashMap<_, _> =
            rooms.flat_map(|(room, cells)| cells.into_iter().map(move |cell| (cell, room))).collect();
        let has_lines = lattice.layers().iter().any(|layer| !matches!(layer, Layer::Numbers | Layer::Shading));
        let spacing = match grid.genre().marks {
            _ if view.answer.is_none() && is_rows_of_clues(grid.genre()) => Spacing::Bare,
            _ if has_lines || !room_of.is_empty() => Spacing::Spaced,
            Marks::Points | Marks::Dots => Spacing::Spaced,
            Marks::Lists | Marks::Counts | Marks::Letters => Spacing::Framed,
            Marks::None => Spacing::Bare,
        };
        let mut sheet = Self { view, lattice, room_of, spacing, width: 1, origin: (0, 0), canvas: Canvas::default() };
        let widths = grid.cells().map(|cell| sheet.content(cell).0.chars().count());
        sheet.width = widths.fold(narrowest.max(sheet.widest_column_mark()), usize::max);
        sheet.origin = sheet.margins();
        sheet
    }

    pub fn finish(mut self) -> String {
        match self.spacing {
            Spacing::Bare => {}
            Spacing::Framed => self.draw_frame(),
            Spacing::Spaced => self.draw_lines(),
        }
        for cell in places(self.grid().rows(), self.grid().columns()) {
            self.draw_cell(cell);
        }
        self.draw_marks();
        self.canvas.finish(self.view.coloured).trim_end_matches('\n').to_owned()
    }

    pub fn grid(&self) -> &'a Grid {
        self.view.grid
    }

    /// The characters from one cell to the next.
    pub fn pitch(&self) -> usize {
        self.width + if self.spacing == Spacing::Spaced { 3 } else { 1 }
    }

    /// The line of a cell, and the column of the last character of its text.
    pub fn place(&self, cell: Cell) -> (usize, usize) {
        let (top, left) = self.origin;
        let row = usize::from(cell.row);
        let end = left + self.pitch() * usize::from(cell.column) + self.width;
        match self.spacing {
            Spacing::Bare => (row, end - 1),
            Spacing::Framed => (top + row + 1, end + 1),
            Spacing::Spaced => (top + 2 * row + 1, end + 1),
        }
    }

    /// The line and the column of the frame's bottom right corner.
    pub fn far_corner(&self) -> (usize, usize) {
        let (y, x) = self.place(Cell::new(self.grid().rows() - 1, self.grid().columns() - 1));
        (y + 1, x + 2)
    }

    /// What stands in a cell. A clue in a cell that is filled with a number goes before that.
    fn content(&self, cell: Cell) -> (String, Ink) {
        let grid = self.grid();
        let key = Key::Cell(cell);
        let look = grid.genre().look;
        let clue = grid.given(cell).filter(|_| !grid.givens_are_answers()).map(|value| given_text(grid, value));
        let ink = if grid.printed(key).is_some() { Ink::Given } else { Ink::Found };
        let value = |layer| self.view.value(key).filter(|_| self.lattice.has(layer));
        let number = value(Layer::Numbers).map(|value| look.number(grid.number(key, value)));
        let state = value(Layer::Shading).and_then(|value| states(look)[usize::from(value > 0)]);
        match (number, state, clue) {
            _ if !grid.contains(cell) => ("▒".repeat(self.width), Ink::Faint),
            (_, Some(SHADED), _) => (SHADED.repeat(self.width), ink),
            (_, Some(state), Some(clue)) if clue == state => (clue, Ink::Given),
            (_, Some(state), _) => (state.to_owned(), ink),
            (_, _, None) if value(Layer::Shading).is_some() && ink == Ink::Given => ("○".to_owned(), ink),
            (Some(number), _, None) => (number, ink),
            (Some(number), _, Some(clue)) => (format!("{clue}:{number}"), ink),
            (_, _, Some(clue)) => (clue, Ink::Given),
            _ if self.leaves_cells_empty() => (String::new(), Ink::Plain),
            _ => (".".to_owned(), Ink::Faint),
        }
    }

    /// Whether dots at the corners show where the cells are.
    pub fn leaves_cells_empty(&self) -> bool {
        let is_along_edges =
            matches!(self.lattice.tables(), [table, _] if matches!(table.layer, Layer::Edges | Layer::Walls));
        self.spacing == Spacing::Spaced && (is_along_edges || self.grid().genre().marks == Marks::Points)
    }

    fn draw_cell(&mut self, cell: Cell) {
        let (y, x) = self.place(cell);
        let (mut text, ink) = self.content(cell);
        if let Some(line) = self.line_through(cell).filter(|_| text == ".") {
            return self.canvas.put(y, x, line, Ink::Found);
        }
        // Shaded cells that touch make a picture.
        if self.spacing == Spacing::Framed && text.starts_with(SHADED) {
            text += SHADED;
        }
        self.canvas.write_before(y, x + 1, &text, ink);
    }

    fn draw_frame(&mut self) {
        let (top, left) = self.origin;
        let (bottom, right) = self.far_corner();
        let rule = "─".repeat(right - left - 1);
        self.canvas.write(top, left, &format!("┌{rule}┐"), Ink::Faint);
        self.canvas.write(bottom, left, &format!("└{rule}┘"), Ink::Faint);
        for y in top + 1..bottom {
            self.canvas.put(y, left, '│', Ink::Faint);
            self.canvas.put(y, right, '│', Ink::Faint);
        }
    }
}
