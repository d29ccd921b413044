//! The board of a pencil puzzle, from the layers of its lattice and the kind of its givens.

use super::Page;
use super::board::{WALL, places, squares};
use super::outline::outline;
use super::pen::{
    BLACK, BLUE, CELL, GREY, Point, WHITE, centre, corner, fill, fitted, point, stroke, text_width, through,
};
use gridpuzzle_families::{Cell, Key, Lattice, Layer};

/// Shading that the solver found. Printed shading is black.
const SHADE: &str = "#4a5568";
const CIRCLE_RADIUS: f64 = 21.0;
/// The font size of a label, and of a clue that shares its cell with a number.
const SMALL: f64 = 15.0;

/// The two ends of a piece of a line.
pub fn segment_ends(key: Key) -> Option<[Point; 2]> {
    match key {
        Key::Horizontal(cell) => Some([corner(cell), corner(cell) + point(CELL, 0.0)]),
        Key::Vertical(cell) => Some([corner(cell), corner(cell) + point(0.0, CELL)]),
        _ => key.linked().map(|cells| cells.map(centre)),
    }
}

impl Page<'_> {
    pub fn draw_pencil_puzzle(&mut self) {
        let lattice = self.grid.lattice();
        self.draw_ruling(&lattice);
        if lattice.has(Layer::Shading) {
            self.draw_shading();
        }
        let drawn = lattice.keys().into_iter().filter(|&key| self.value(key) == Some(1));
        let line: String = drawn.filter_map(segment_ends).map(through).collect();
        // Along the edges, the line must show over the walls of rooms.
        self.marks.path(&line, stroke(BLUE, 6.0));
        if lattice.has(Layer::Edges) {
            let points = places(lattice.rows() + 1, lattice.columns() + 1);
            self.marks.path(&points.map(|at| format!("M{}h0.1", corner(at))).collect::<String>(), stroke(BLACK, 7.0));
        }
        for cell in lattice.cells() {
            self.draw_cell(&lattice, cell);
        }
    }

    /// The lines between the cells, the holes and the rooms. A line along the edges takes the place of the frame.
    fn draw_ruling(&mut self, lattice: &Lattice) {
        let (cells, holes): (Vec<Cell>, Vec<Cell>) =
            places(lattice.rows(), lattice.columns()).partition(|&cell| lattice.contains(cell));
        self.shades.path(&squares(holes.iter().copied()), fill(GREY));
        let cross = |&hole: &Cell| {
            [[0.0, CELL], [CELL, 0.0]]
                .map(|[from, to]| through([corner(hole) + point(from, 0.0), corner(hole) + point(to, CELL)]))
        };
        self.shades.path(&holes.iter().flat_map(cross).collect::<String>(), stroke("#888", 1.0));
        let rooms: String = self.grid.regions().iter().map(|room| outline(room, 0.0)).collect();
        if lattice.has(Layer::Edges) {
            if lattice.layers().len() > 1 {
                self.walls.path(&squares(cells), stroke(GREY, 1.0));
            }
            self.walls.path(&rooms, stroke("#999", WALL));
        } else {
            self.walls.path(&squares(cells.iter().copied()), stroke("#888", 1.0));
            self.walls.path(&(rooms + &outline(&cells, 0.0)), stroke(BLACK, WALL));
        }
    }

    fn draw_shading(&mut self) {
        let grid = self.grid;
        let shaded = grid.cells().filter(|&cell| self.value(Key::Cell(cell)) == Some(1));
        let (printed, found): (Vec<Cell>, Vec<Cell>) =
            shaded.partition(|&cell| grid.printed(Key::Cell(cell)).is_some());
        self.shades.path(&squares(found), fill(SHADE));
        self.shades.path(&squares(printed), fill(BLACK));
        for cell in grid.cells().filter(|&cell| grid.printed(Key::Cell(cell)) == Some(0)) {
            self.marks.circle(centre(cell), 5.0, fill(BLACK));
            self.legend.note("A cell with a dot is not shaded.".to_owned());
        }
    }

    /// The clue, the number and the label of a cell.
    fn draw_cell(&mut self, lattice: &Lattice, cell: Cell) {
        let grid = self.grid;
        let key = Key::Cell(cell);
        let has_number = lattice.has(Layer::Numbers);
        let is_shaded = lattice.has(Layer::Shading) && self.value(key) == Some(1);
        let ink = if is_shaded { WHITE } else { BLACK };
        let clue = grid.given(cell).filter(|_| !grid.givens_are_answers()).map(|value| grid.given_name(value));
        let top_right = corner(cell) + point(CELL - 5.0, 12.0);
        match clue.as_deref() {
            None => {}
            Some(name @ ("white" | "black")) => {
                let paint = if name == "white" { fill(WHITE).edged(BLACK, 2.0) } else { fill(BLACK).edged(ink, 2.0) };
                match has_number {
                    true => self.discs.circle(top_right - point(6.0, 1.0), 6.0, paint),
                    false => self.discs.circle(centre(cell), CIRCLE_RADIUS, paint),
                }
            }
            Some(text) if has_number => self.draw_small(top_right, -1.0, ink, text),
            Some(text) => {
                if lattice.has(Layer::Links) && !is_shaded {
                    self.marks.circle(centre(cell), 17.0, fill(WHITE));
                }
                let style = format!(r#"fill="{ink}" font-weight="bold""#);
                self.numbers.styled_text(centre(cell), fitted(text, 34.0, 44.0), &style, text);
            }
        }
        if let Some(value) = self.value(key).filter(|_| has_number) {
            if lattice.has(Layer::Links) {
                self.marks.circle(centre(cell), 17.0, fill(WHITE));
            }
            self.draw_number(centre(cell), value, grid.printed(key).is_some());
        }
        if let Some(label) = grid.custom().and_then(|custom| custom.labels.get(&cell)) {
            self.draw_small(corner(cell) + point(5.0, 12.0), 1.0, ink, label);
        }
    }

    /// Text that runs from a point to the right, if `way` is 1, or to the left.
    fn draw_small(&mut self, from: Point, way: f64, ink: &str, text: &str) {
        let size = fitted(text, SMALL, CELL - 10.0);
        self.numbers.text(from + point(way * text_width(text, size) / 2.0, 0.0), size, ink, text);
    }
}
