//! Any grid whose answer is shading, a line, or numbers under rules of its author's.
//!
//! The corners of the cells lie on the even lines of text and the cells on the odd ones. A grid with no line and no
//! rooms needs only the cells.

use super::board::junction;
use super::canvas::{Canvas, Ink};
use super::{View, glyph, printable};
use crate::{Cell, Grid, Key, Lattice, Layer};
use std::collections::HashMap;

/// Longer symbols are cut, so that one cannot stretch every cell.
const WIDEST_TEXT: usize = 11;

struct Sheet<'a> {
    view: &'a View<'a>,
    lattice: Lattice,
    room_of: HashMap<Cell, usize>,
    /// The characters of a cell's text.
    width: usize,
    canvas: Canvas,
}

pub(super) fn draw(view: &View) -> String {
    let rooms = view.grid.regions().into_iter().enumerate();
    let room_of = rooms.flat_map(|(room, cells)| cells.into_iter().map(move |cell| (cell, room))).collect();
    let mut sheet = Sheet { view, lattice: view.grid.lattice(), room_of, width: 1, canvas: Canvas::default() };
    sheet.width = sheet.lattice.cells().map(|cell| sheet.content(cell).0.chars().count()).max().unwrap_or(1).max(1);
    if sheet.lattice.has(Layer::Edges) || sheet.lattice.has(Layer::Links) || !sheet.room_of.is_empty() {
        sheet.draw_spaced();
    } else {
        sheet.draw_compact();
    }
    sheet.canvas.finish(view.coloured).trim_matches('\n').to_owned()
}

fn places(rows: usize, columns: usize) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| Cell::new(row, column)))
}

impl Sheet<'_> {
    fn grid(&self) -> &Grid {
        self.view.grid
    }

    fn is_drawn(&self, key: Option<Key>) -> bool {
        key.is_some_and(|key| self.view.value(key) == Some(1))
    }

    /// What stands in a cell. A clue in a cell that is filled with a number goes before that.
    fn content(&self, cell: Cell) -> (String, Ink) {
        let grid = self.grid();
        let key = Key::Cell(cell);
        let clue = grid.given(cell).filter(|_| !grid.givens_are_answers()).map(|value| grid.given_name(value));
        let clue = clue.map(|name| printable(glyph(&name)).chars().take(WIDEST_TEXT).collect::<String>());
        let ink = if grid.printed(key).is_some() { Ink::Given } else { Ink::Found };
        match (self.lattice.layer_of(key), self.view.value(key), clue) {
            _ if !grid.contains(cell) => ("▒".repeat(self.width), Ink::Faint),
            (Some(Layer::Shading), Some(1), _) => ("█".repeat(self.width), ink),
            (Some(Layer::Shading), Some(0), None) if ink == Ink::Given => ("○".to_owned(), ink),
            (Some(Layer::Numbers), Some(value), None) => (grid.number(key, value).to_string(), ink),
            (Some(Layer::Numbers), Some(value), Some(clue)) => (format!("{clue}:{}", grid.number(key, value)), ink),
            (_, _, Some(clue)) => (clue, Ink::Given),
            _ if self.lattice.layers() == [Layer::Edges] => (String::new(), Ink::Plain),
            _ => (".".to_owned(), Ink::Faint),
        }
    }

    fn draw_compact(&mut self) {
        for cell in places(self.grid().rows(), self.grid().columns()) {
            let (text, ink) = self.content(cell);
            let end = (usize::from(cell.column) + 1) * (self.width + 1) - 1;
            self.canvas.write_before(cell.row.into(), end, &text, ink);
        }
    }

    fn draw_spaced(&mut self) {
        let pitch = self.width + 3;
        for at in places(self.grid().rows() + 1, self.grid().columns() + 1) {
            self.draw_corner(at, pitch);
        }
        for cell in places(self.grid().rows(), self.grid().columns()) {
            self.draw_links(cell, pitch);
        }
        for cell in places(self.grid().rows(), self.grid().columns()) {
            let (y, x) = (2 * usize::from(cell.row) + 1, pitch * usize::from(cell.column) + 2);
            let arms = [(-1, 0), (1, 0), (0, -1), (0, 1)]
                .map(|(down, right)| self.is_drawn(cell.offset(down, right).and_then(|other| Key::link(cell, other))));
            let (text, ink) = self.content(cell);
            if text == "." && arms.contains(&true) {
                self.canvas.put(y, x + self.width - 1, junction(arms.map(u8::from)), Ink::Found);
            } else {
                self.canvas.write_before(y, x + self.width, &text, ink);
            }
        }
    }

    /// The weight of the edge between a place and the one before it: 0 for nothing, 1 for light and 2 for heavy.
    /// Beside the walls of rooms, a line is heavy.
    fn edge(&self, key: fn(Cell) -> Key, place: Option<Cell>, (down, right): (i16, i16)) -> (u8, Ink) {
        let Some(place) = place else { return (0, Ink::Plain) };
        if self.is_drawn(Some(key(place))) {
            return (1 + u8::from(!self.room_of.is_empty()), Ink::Found);
        }
        let room = |cell: Option<Cell>| self.room_of.get(&cell?);
        (u8::from(room(Some(place)) != room(place.offset(-down, -right))), Ink::Faint)
    }

    /// A cell's top left corner, and the edges that leave it to the right and down.
    fn draw_corner(&mut self, at: Cell, pitch: usize) {
        let (y, x) = (2 * usize::from(at.row), pitch * usize::from(at.column));
        let [up, down] = [at.offset(-1, 0), Some(at)].map(|place| self.edge(Key::Vertical, place, (0, 1)));
        let [left, right] = [at.offset(0, -1), Some(at)].map(|place| self.edge(Key::Horizontal, place, (1, 0)));
        let arms = [up, down, left, right];
        let ink = if arms.iter().any(|&(_, ink)| ink == Ink::Found) { Ink::Found } else { Ink::Faint };
        match junction(arms.map(|(weight, _)| weight)) {
            ' ' if self.lattice.has(Layer::Edges) => self.canvas.put(y, x, '·', Ink::Faint),
            corner => self.canvas.put(y, x, corner, ink),
        }
        self.canvas.write(y, x + 1, &["", "─", "━"][usize::from(right.0)].repeat(pitch - 1), right.1);
        self.canvas.write(y + 1, x, ["", "│", "┃"][usize::from(down.0)], down.1);
    }

    fn draw_links(&mut self, cell: Cell, pitch: usize) {
        let (y, x) = (2 * usize::from(cell.row) + 1, pitch * usize::from(cell.column) + 1 + self.width);
        if self.is_drawn(Some(Key::Across(cell))) {
            self.canvas.write(y, x + 1, &"─".repeat(pitch - 1), Ink::Found);
        }
        if self.is_drawn(Some(Key::Down(cell))) {
            self.canvas.put(y + 1, x, '│', Ink::Found);
        }
    }
}
