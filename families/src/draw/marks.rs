//! What a sheet has outside its cells: numbers round the edge, numbers at points, and dots.

use super::canvas::Ink;
use super::sheet::Sheet;
use crate::{Cell, Side, Spot};

impl Sheet<'_> {
    /// The printed marks of one side.
    fn beside(&self, wanted: Side) -> impl Iterator<Item = String> {
        let grid = self.grid();
        let own = grid.marks().filter(move |(spot, _)| matches!(spot, Spot::Outside(side, _) if *side == wanted));
        own.map(|(_, numbers)| grid.mark_name(numbers))
    }

    /// The numbers above and below a column must fit its cells.
    pub fn widest_column_mark(&self) -> usize {
        let marks = self.beside(Side::Top).chain(self.beside(Side::Bottom));
        marks.filter_map(|mark| mark.split(' ').map(str::len).max()).max().unwrap_or(0)
    }

    /// The lines above the grid and the columns before it.
    pub fn margins(&self) -> (usize, usize) {
        let above = self.beside(Side::Top).map(|mark| mark.split(' ').count()).max();
        let before = self.beside(Side::Left).map(|mark| mark.len() + 1).max();
        (above.unwrap_or(0), before.unwrap_or(0))
    }

    pub fn draw_marks(&mut self) {
        for (spot, numbers) in self.grid().marks() {
            let text = self.grid().mark_name(numbers);
            match spot {
                Spot::Outside(side, line) => self.draw_outside(side, line, &text),
                Spot::Point(cell) => {
                    let (y, x) = self.corner(cell);
                    self.canvas.write(y, x, &text, Ink::Given);
                }
                Spot::Between(first, last) => {
                    let [first, last] = [first, last].map(|cell| self.place(cell));
                    self.canvas.put(first.0.midpoint(last.0), first.1.midpoint(last.1), '●', Ink::Given);
                }
            }
        }
    }

    fn draw_outside(&mut self, side: Side, line: u16, text: &str) {
        let (y, x) = self.place(Cell { row: line, column: line });
        let (top, left) = self.origin;
        let (bottom, right) = self.far_corner();
        match side {
            Side::Left => self.canvas.write_before(y, left - 1, text, Ink::Clue),
            Side::Right => self.canvas.write(y, right + 2, text, Ink::Clue),
            Side::Top | Side::Bottom => {
                let first = if side == Side::Top { top - text.split(' ').count() } else { bottom + 1 };
                for (number, y) in text.split(' ').zip(first..) {
                    self.canvas.write_before(y, x + 1, number, Ink::Clue);
                }
            }
        }
    }
}
