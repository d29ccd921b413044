//! What a spaced sheet has between its cells: the walls of rooms, edges, links and bridges.

use super::board::junction;
use super::canvas::Ink;
use super::glyphs::STRANDS;
use super::sheet::{Sheet, Spacing, places};
use crate::{Cell, Key, Layer};

impl Sheet<'_> {
    /// The line and the column of a cell's top left corner.
    pub fn corner(&self, cell: Cell) -> (usize, usize) {
        let (y, x) = self.place(cell);
        (y - 1, x - self.width - 1)
    }

    /// A line along the edges takes the place of the frame.
    pub fn has_frame(&self) -> bool {
        self.spacing != Spacing::Bare && !self.lattice.has(Layer::Edges)
    }

    pub fn draw_lines(&mut self) {
        for at in places(self.grid().rows() + 1, self.grid().columns() + 1) {
            self.draw_corner(at);
        }
        for cell in places(self.grid().rows(), self.grid().columns()) {
            let (y, x) = self.place(cell);
            let [across, down] = [(0, 1), (1, 0)].map(|step| self.strands(cell, step));
            if across > 0 {
                self.canvas.write(y, x + 1, &String::from(STRANDS[0][across]).repeat(self.pitch() - 1), Ink::Found);
            }
            if down > 0 {
                self.canvas.put(y + 1, x, STRANDS[1][down], Ink::Found);
            }
        }
    }

    /// The number of lines from a cell to a neighbour.
    fn strands(&self, cell: Cell, (down, right): (i16, i16)) -> usize {
        let variable = cell.offset(down, right).and_then(|other| self.lattice.bridge_over(cell, other));
        variable.and_then(|variable| self.view.found(variable.index())).map_or(0, |value| usize::from(value).min(2))
    }

    /// The piece of a line or a bridge that passes through a cell.
    pub fn line_through(&self, cell: Cell) -> Option<char> {
        match [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|step| self.strands(cell, step)) {
            [0, 0, 0, 0] => None,
            [2, 2, 0, 0] => Some(STRANDS[1][2]),
            [0, 0, 2, 2] => Some(STRANDS[0][2]),
            arms => Some(junction(arms.map(|strands| strands as u8))),
        }
    }

    /// The weight of the edge between a place and the one before it: 0 for nothing, 1 for light and 2 for heavy.
    /// Beside the walls of rooms, a line is heavy.
    fn edge(&self, key: fn(Cell) -> Key, place: Option<Cell>, (down, right): (i16, i16)) -> (u8, Ink) {
        let Some(place) = place else { return (0, Ink::Plain) };
        if self.view.value(key(place)) == Some(1) {
            return (1 + u8::from(!self.room_of.is_empty()), Ink::Found);
        }
        let [own, other] = [Some(place), place.offset(-down, -right)];
        let room = |cell: Option<Cell>| self.room_of.get(&cell?);
        let is_inside = |cell: Option<Cell>| cell.is_some_and(|cell| self.grid().in_rectangle(cell));
        let is_wall = room(own) != room(other) || self.has_frame() && is_inside(own) != is_inside(other);
        // A light line that crosses the walls of rooms must stand out from them.
        let weight = 1 + u8::from(self.lattice.has(Layer::Links) && !self.room_of.is_empty());
        (if is_wall { weight } else { 0 }, Ink::Faint)
    }

    /// A cell's top left corner, and the edges that leave it to the right and down.
    fn draw_corner(&mut self, at: Cell) {
        let (y, x) = self.corner(at);
        let [up, down] = [at.offset(-1, 0), Some(at)].map(|place| self.edge(Key::Vertical, place, (0, 1)));
        let [left, right] = [at.offset(0, -1), Some(at)].map(|place| self.edge(Key::Horizontal, place, (1, 0)));
        let arms = [up, down, left, right];
        let ink = if arms.iter().any(|&(_, ink)| ink == Ink::Found) { Ink::Found } else { Ink::Faint };
        match junction(arms.map(|(weight, _)| weight)) {
            ' ' if self.lattice.has(Layer::Edges) || self.leaves_cells_empty() => {
                self.canvas.put(y, x, '·', Ink::Faint)
            }
            corner => self.canvas.put(y, x, corner, ink),
        }
        self.canvas.write(y, x + 1, &["", "─", "━"][usize::from(right.0)].repeat(self.pitch() - 1), right.1);
        self.canvas.write(y + 1, x, ["", "│", "┃"][usize::from(down.0)], down.1);
    }
}
