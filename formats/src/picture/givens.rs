//! What a pencil puzzle prints in a cell, from the kind of its givens and their frame.

use super::Page;
use super::board::squares;
use super::icons::TREE;
use super::pen::{BLACK, CELL, Point, WHITE, centre, corner, fill, fitted, point, stroke, text_width};
use gridpuzzle_families::genre::{Arrow, Frame, Givens};
use gridpuzzle_families::{Cell, Lattice, Layer, Value};

const CIRCLE_RADIUS: f64 = 21.0;
/// The font size of a label, and of a clue that shares its cell with a number.
const SMALL: f64 = 15.0;

/// The places of one to four numbers in a cell, from its centre.
const LIST_PLACES: [&[(f64, f64)]; 4] = [
    &[(0.0, 0.0)],
    &[(-11.0, -11.0), (11.0, 11.0)],
    &[(-14.0, -11.0), (0.0, 13.0), (14.0, -11.0)],
    &[(0.0, -16.0), (-16.0, 0.0), (16.0, 0.0), (0.0, 16.0)],
];

impl Page<'_> {
    pub fn draw_clue_text(&mut self, at: Point, size: f64, ink: &str, text: &str) {
        self.numbers.styled_text(at, size, &format!(r#"fill="{ink}" font-weight="bold""#), text);
    }

    /// Text that runs from a point to the right, if `way` is 1, or to the left.
    pub fn draw_small(&mut self, from: Point, way: f64, ink: &str, text: &str) {
        let size = fitted(text, SMALL, CELL - 10.0);
        self.numbers.text(from + point(way * text_width(text, size) / 2.0, 0.0), size, ink, text);
    }

    /// A given that is a clue. `ink` shows on whatever the solver has put in the cell.
    pub fn draw_given(&mut self, lattice: &Lattice, cell: Cell, given: Value, ink: &str) {
        let name = self.grid.given_name(given);
        let has_number = lattice.has(Layer::Numbers);
        let top_right = corner(cell) + point(CELL - 5.0, 12.0);
        match (self.grid.kind_of_givens(), name.as_str()) {
            (Givens::Symbols(_), "white" | "black") => {
                let paint = if name == "white" { fill(WHITE).edged(BLACK, 2.0) } else { fill(BLACK).edged(ink, 2.0) };
                match has_number {
                    true => self.discs.circle(top_right - point(6.0, 1.0), 6.0, paint),
                    false => self.discs.circle(centre(cell), CIRCLE_RADIUS, paint),
                }
            }
            _ if has_number => self.draw_small(top_right, -1.0, ink, &name),
            (Givens::Symbols(_), "tree") => self.discs.icon(centre(cell), TREE),
            (Givens::Symbols(_), "block") => self.shades.path(&squares([cell]), fill(BLACK)),
            (Givens::Lists, _) => {
                let numbers: Vec<&str> = name.split(' ').collect();
                let size = [34.0, 26.0, 22.0, 20.0][numbers.len() - 1];
                for (number, &(x, y)) in numbers.iter().zip(LIST_PLACES[numbers.len() - 1]) {
                    self.draw_clue_text(centre(cell) + point(x, y), size, ink, number);
                }
            }
            (Givens::Arrows, _) if given != Givens::HIDDEN => self.draw_arrow_clue(cell, given),
            _ => self.draw_framed(lattice, cell, given, ink),
        }
    }

    fn draw_framed(&mut self, lattice: &Lattice, cell: Cell, given: Value, ink: &str) {
        let text = self.grid.given_name(given);
        let at = centre(cell);
        match self.grid.genre().frame {
            Frame::None => {
                if lattice.has(Layer::Links) && ink == BLACK {
                    self.marks.circle(at, 17.0, fill(WHITE));
                }
                self.draw_clue_text(at, fitted(&text, 34.0, 44.0), ink, &text);
            }
            Frame::Circle => {
                self.marks.circle(at, 23.0, fill(WHITE).edged(BLACK, 2.0));
                self.draw_clue_text(at, fitted(&text, 28.0, 32.0), BLACK, &text);
            }
            Frame::Wall => {
                self.shades.path(&squares([cell]), fill(BLACK));
                if given != Givens::HIDDEN {
                    self.draw_clue_text(at, fitted(&text, 34.0, 44.0), WHITE, &text);
                }
            }
            Frame::Corner => {
                let size = fitted(&text, 22.0, CELL - 10.0);
                self.draw_clue_text(corner(cell) + point(5.0 + text_width(&text, size) / 2.0, 15.0), size, ink, &text);
            }
        }
    }

    /// An arrow across stands above its number, and one up or down right of it.
    fn draw_arrow_clue(&mut self, cell: Cell, given: Value) {
        let Some(Arrow { direction, count }) = Arrow::unpack(given) else { return };
        let (down, right) = direction.step();
        let way = point(right.into(), down.into());
        let aside = if down == 0 { point(0.0, -1.0) } else { point(1.0, 0.0) };
        let shaft = centre(cell) + aside * 18.0;
        let pen = stroke(BLACK, 2.5);
        self.numbers.line([shaft - way * 18.0, shaft + way * 18.0], pen);
        self.numbers.chevron(shaft + way * 18.0, way * 7.0, pen);
        let text = count.map_or("?".to_owned(), |count| count.to_string());
        self.draw_clue_text(centre(cell) - aside * 6.0, fitted(&text, 30.0, 34.0), BLACK, &text);
    }
}
