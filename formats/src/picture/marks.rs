//! What a pencil puzzle prints outside its cells: numbers round the edge, numbers at points, and dots.

use super::Page;
use super::pen::{BLACK, CELL, Point, WHITE, centre, corner, fill, fitted, middle, point};
use gridpuzzle_families::genre::Marks;
use gridpuzzle_families::{Cell, Side, Spot};

/// From one number of a list to the next.
const LIST_STEP: f64 = 42.0;
const POINT_RADIUS: f64 = 15.0;

impl Page<'_> {
    pub fn draw_marks(&mut self) {
        for (spot, numbers) in self.grid.marks() {
            let text = self.grid.mark_name(numbers);
            match spot {
                Spot::Outside(side, line) => self.draw_beside(side, line, &text),
                Spot::Point(cell) => {
                    self.numbers.circle(corner(cell), POINT_RADIUS, fill(WHITE).edged(BLACK, 2.0));
                    self.draw_clue_text(corner(cell), 21.0, BLACK, &text);
                    self.include(corner(cell), POINT_RADIUS);
                }
                Spot::Between(first, last) => {
                    self.numbers.circle(middle(&[first, last]), 9.0, fill(WHITE).edged(BLACK, 3.0))
                }
                _ => self.legend.note(format!("{spot}: {text}.")),
            }
        }
    }

    fn draw_beside(&mut self, side: Side, line: u16, text: &str) {
        let along = centre(Cell { row: line, column: line });
        let far = corner(Cell::new(self.grid.rows(), self.grid.columns()));
        let (edge, outwards): (Point, Point) = match side {
            Side::Top => (point(along.x, 0.0), point(0.0, -1.0)),
            Side::Bottom => (point(along.x, far.y), point(0.0, 1.0)),
            Side::Left => (point(0.0, along.y), point(-1.0, 0.0)),
            Side::Right => (point(far.x, along.y), point(1.0, 0.0)),
        };
        let mut numbers: Vec<&str> = text.split(' ').collect();
        if matches!(side, Side::Top | Side::Left) {
            numbers.reverse();
        }
        let size = if self.grid.genre().marks == Marks::Lists { 30.0 } else { 34.0 };
        for (number, place) in numbers.into_iter().zip(0..) {
            let at = edge + outwards * (CELL / 2.0 - 3.0 + LIST_STEP * f64::from(place));
            self.draw_clue_text(at, fitted(number, size, LIST_STEP - 8.0), BLACK, number);
            self.include(at, LIST_STEP / 2.0);
        }
    }
}
