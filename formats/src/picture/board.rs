//! What a family prints before any clue: cells, walls and numbers, and the path.

use super::Page;
use super::outline::outline;
use super::pen::{BLACK, BLUE, CELL, Point, centre, corner, fill, fitted, point, rectangle, stroke};
use gridpuzzle_families::draw::colour_of;
use gridpuzzle_families::genre::{Houses, Shape};
use gridpuzzle_families::{Cell, Grid, Key, Value};

pub const WALL: f64 = 3.5;

pub fn places(rows: usize, columns: usize) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| Cell::new(row, column)))
}

pub fn squares(cells: impl IntoIterator<Item = Cell>) -> String {
    cells.into_iter().map(|cell| rectangle(corner(cell), point(CELL, CELL))).collect()
}

pub fn css_colour(grid: &Grid, colour: Value) -> String {
    let [red, green, blue] = colour_of(grid, colour);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// One font size for all the numbers in a grid's cells.
pub fn number_size(grid: &Grid) -> f64 {
    let text = |value| grid.genre().look.number(grid.number(Key::Cell(Cell::new(0, 0)), value));
    let longest = std::cmp::max_by_key(text(0), text(grid.max_value()), String::len);
    fitted(&longest, 34.0, if longest.len() < 3 { 34.0 } else { 44.0 })
}

impl Page<'_> {
    pub fn draw_board(&mut self) {
        let grid = self.grid;
        self.include(point(grid.columns() as f64, grid.rows() as f64) * CELL, 0.0);
        if matches!(grid.genre().shape, Shape::Rectangle | Shape::Any) {
            return self.draw_pencil_puzzle();
        }
        self.draw_walls();
        self.draw_colours();
        if !grid.layers().is_empty() {
            self.draw_layers();
        }
        if grid.family().is_path() {
            self.draw_path();
        }
        if grid.genre().shape == Shape::Square(Houses::LongDiagonals) {
            [false, true].into_iter().for_each(|rising| self.draw_diagonal(rising));
        }
        for cell in grid.cells() {
            if let Some(value) = self.value(Key::Cell(cell)) {
                self.draw_number(centre(cell), value, grid.given(cell).is_some());
            }
        }
    }

    /// Givens are bold, so that they stand out in black and white too.
    pub fn draw_number(&mut self, at: Point, value: Value, given: bool) {
        let style = if given { format!(r#"fill="{BLACK}" font-weight="bold""#) } else { format!(r#"fill="{BLUE}""#) };
        let number = self.grid.number(Key::Cell(Cell::new(0, 0)), value);
        self.numbers.styled_text(at, self.number_size, &style, &self.grid.genre().look.number(number));
    }

    fn draw_walls(&mut self) {
        let grid = self.grid;
        let all = places(grid.rows(), grid.columns());
        let (cells, blocked): (Vec<Cell>, Vec<Cell>) = all.partition(|&cell| grid.contains(cell));
        self.walls.path(&squares(cells.iter().copied()), stroke("#888", 1.0));
        if grid.grids().is_empty() && !blocked.is_empty() {
            self.shades.path(&squares(blocked.iter().copied()), fill("#3a3a3a").edged("#999", 1.0));
            let size = point(grid.columns() as f64, grid.rows() as f64) * CELL;
            self.walls.path(&rectangle(Point::default(), size), stroke(BLACK, WALL));
        } else {
            let rims: String = grid.regions().iter().chain([&cells]).map(|cells| outline(cells, 0.0)).collect();
            self.walls.path(&rims, stroke(BLACK, WALL));
        }
    }

    /// Each colour is also named in its cell.
    fn draw_colours(&mut self) {
        let grid = self.grid;
        for cell in grid.cells() {
            let Some(colour) = self.value(Key::Colour(cell)) else { continue };
            let Some(name) = grid.colours().get(usize::from(colour).wrapping_sub(1)) else { continue };
            self.shades.path(&squares([cell]), fill(&css_colour(grid, colour)));
            self.marks.text(centre(cell) + point(0.0, 21.0), fitted(name, 13.0, 54.0), BLACK, name);
        }
    }

    fn draw_path(&mut self) {
        let grid = self.grid;
        let mut path: Vec<_> = grid.cells().filter_map(|cell| Some((self.value(Key::Cell(cell))?, cell))).collect();
        path.sort_unstable();
        if self.answer.is_some() {
            self.lines.line(path.iter().map(|&(_, cell)| centre(cell)), stroke("#f7cf8c", 9.0));
        }
        for (_, cell) in path.into_iter().filter(|&(value, _)| value == 1 || value == grid.max_value()) {
            self.lines.circle(centre(cell), 25.0, fill("#fff").edged(BLACK, 1.5));
        }
    }

    /// The top-left cell of each grid.
    pub fn grid_corners(&self) -> Vec<Cell> {
        if self.grid.grids().is_empty() { vec![Cell::new(0, 0)] } else { self.grid.grids().to_vec() }
    }

    pub fn draw_diagonal(&mut self, rising: bool) {
        let side = self.grid.side() as f64 * CELL;
        let ends = if rising { [point(side, 0.0), point(0.0, side)] } else { [point(0.0, 0.0), point(side, side)] };
        for origin in self.grid_corners() {
            self.lines.line(ends.map(|end| corner(origin) + end), stroke("#6db3e8", 2.5));
        }
    }
}
