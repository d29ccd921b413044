//! The board of a pencil puzzle, from the layers of its lattice and the kind of its givens.

use super::Page;
use super::board::{WALL, places, squares};
use super::icons;
use super::outline::outline;
use super::pen::{BLACK, BLUE, CELL, GREY, Point, WHITE, centre, corner, fill, point, stroke, through};
use gridpuzzle_families::genre::{Look, Marks};
use gridpuzzle_families::{Cell, Key, Lattice, Layer, Value};

/// Shading that the solver found. Printed shading is black.
const SHADE: &str = "#4a5568";
/// Lighter, so that the walls show on it.
const SHADE_IN_ROOMS: &str = "#74829c";
/// How far the lines of a double bridge lie from its middle.
const BRIDGE_GAP: f64 = 7.0;
/// Long lists are easier to count off when each few lines are heavier.
const GUIDE_STEP: usize = 5;

/// The two ends of a piece of a line.
pub fn segment_ends(key: Key) -> Option<[Point; 2]> {
    match key {
        Key::Horizontal(cell) => Some([corner(cell), corner(cell) + point(CELL, 0.0)]),
        Key::Vertical(cell) => Some([corner(cell), corner(cell) + point(0.0, CELL)]),
        _ => key.linked().map(|cells| cells.map(centre)),
    }
}

/// Path data for the lines of a segment that has this value.
fn strands(key: Key, value: Value) -> String {
    let Some([from, to]) = segment_ends(key) else { return String::new() };
    let aside = from.towards(to).turned() * BRIDGE_GAP;
    match value {
        0 => String::new(),
        1 => through([from, to]),
        _ => through([from + aside, to + aside]) + &through([from - aside, to - aside]),
    }
}

impl Page<'_> {
    pub fn draw_pencil_puzzle(&mut self) {
        let lattice = self.grid.lattice();
        self.draw_ruling(&lattice);
        if lattice.has(Layer::Shading) {
            self.draw_shading();
        }
        let line: String = lattice.keys().into_iter().map(|key| strands(key, self.value(key).unwrap_or(0))).collect();
        // Along the edges, the line must show over the walls of rooms.
        self.marks.path(&line, stroke(BLUE, if lattice.has(Layer::Bridges) { 4.0 } else { 6.0 }));
        if lattice.has(Layer::Edges) {
            let points = places(lattice.rows() + 1, lattice.columns() + 1);
            self.marks.path(&points.map(|at| format!("M{}h0.1", corner(at))).collect::<String>(), stroke(BLACK, 7.0));
        }
        for cell in self.grid.cells() {
            self.draw_cell(&lattice, cell);
        }
        self.draw_marks();
    }

    /// The lines between the cells, the holes and the rooms. A line along the edges takes the place of the frame.
    fn draw_ruling(&mut self, lattice: &Lattice) {
        let (cells, holes): (Vec<Cell>, Vec<Cell>) =
            places(lattice.rows(), lattice.columns()).partition(|&cell| self.grid.contains(cell));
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
        } else if lattice.has(Layer::Bridges) {
            let guides = lattice.lines().map(|line| through(line.cells.into_iter().map(centre))).collect::<String>();
            self.shades.path(&guides, stroke("#e4e4e4", 1.0));
        } else {
            self.walls.path(
                &squares(cells.iter().copied()),
                stroke(if lattice.has(Layer::Walls) { GREY } else { "#888" }, 1.0),
            );
            if self.grid.genre().marks == Marks::Lists {
                self.draw_guides();
            }
            self.walls.path(&(rooms + &outline(&cells, 0.0)), stroke(BLACK, WALL));
        }
    }

    fn draw_guides(&mut self) {
        let far = corner(Cell::new(self.grid.rows(), self.grid.columns()));
        let steps = |lines: usize| (GUIDE_STEP..lines).step_by(GUIDE_STEP).map(|line| line as f64 * CELL);
        let level = steps(self.grid.rows()).map(|y| through([point(0.0, y), point(far.x, y)]));
        let upright = steps(self.grid.columns()).map(|x| through([point(x, 0.0), point(x, far.y)]));
        self.walls.path(&level.chain(upright).collect::<String>(), stroke(BLACK, 2.0));
    }

    fn draw_shading(&mut self) {
        let grid = self.grid;
        if grid.genre().look != Look::Plain {
            let icons = icons::states(grid.genre().look);
            for cell in grid.cells() {
                if let Some(icon) = self.value(Key::Cell(cell)).and_then(|value| icons[usize::from(value > 0)]) {
                    self.bulbs.icon(centre(cell), icon);
                }
            }
            return;
        }
        let shaded = grid.cells().filter(|&cell| self.value(Key::Cell(cell)) == Some(1));
        let (printed, found): (Vec<Cell>, Vec<Cell>) =
            shaded.partition(|&cell| grid.printed(Key::Cell(cell)).is_some());
        self.shades.path(&squares(found), fill(if grid.genre().rooms { SHADE_IN_ROOMS } else { SHADE }));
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
        let is_shaded = lattice.has(Layer::Shading) && self.value(key) == Some(1) && grid.genre().look == Look::Plain;
        let ink = if is_shaded { WHITE } else { BLACK };
        if let Some(given) = grid.given(cell).filter(|_| !grid.givens_are_answers()) {
            self.draw_given(lattice, cell, given, ink);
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
}
