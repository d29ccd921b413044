//! A position with something between or round its cells: walls, bridges or marks. It is laid out as a table whose odd
//! rows and columns are the cells, and whose even ones are the edges and the points.

use super::widest;
use crate::Snapshot;
use gridpuzzle_families::genre::Marks;
use gridpuzzle_families::{Cell, Grid, Key, Lattice, Layer, Side, Spot};
use std::collections::HashMap;

struct Frame<'a> {
    position: &'a Snapshot,
    grid: &'a Grid,
    lattice: &'a Lattice,
    /// That of a cell.
    width: usize,
    table: Vec<Vec<String>>,
}

/// The two cells beside an edge, and the edge's place in the table. Those beyond the grid are `None`.
fn edges(grid: &Grid) -> impl Iterator<Item = ([Option<Cell>; 2], usize, usize)> + use<> {
    let (rows, columns) = (grid.rows(), grid.columns());
    let cell = move |row: usize, column: usize| (row < rows && column < columns).then(|| Cell::new(row, column));
    let places = (0..=2 * rows).flat_map(move |y| (0..=2 * columns).map(move |x| (y, x)));
    places
        .filter(|(y, x)| y % 2 != x % 2)
        .map(move |(y, x)| ([cell(y.wrapping_sub(1) / 2, x.wrapping_sub(1) / 2), cell(y / 2, x / 2)], y, x))
}

impl Snapshot {
    pub(super) fn framed_lines(&self, grid: &Grid, lattice: &Lattice) -> Vec<String> {
        let texts = self.cell_texts(grid, lattice);
        let table = vec![vec![String::new(); 2 * grid.columns() + 1]; 2 * grid.rows() + 1];
        let mut frame = Frame { position: self, grid, lattice, width: widest(&texts).max(3), table };
        for (row, texts) in texts.into_iter().enumerate() {
            for (column, text) in texts.into_iter().enumerate() {
                frame.table[2 * row + 1][2 * column + 1] = text;
            }
        }
        if grid.genre().rooms || lattice.has(Layer::Walls) {
            frame.add_walls();
        }
        frame.add_links();
        frame.add_marks();
        frame.lines()
    }
}

impl Frame<'_> {
    fn add_walls(&mut self) {
        let rooms = self.grid.custom_regions().into_iter().flatten().enumerate();
        let room_of: HashMap<&Cell, usize> = rooms.flat_map(|(id, room)| room.iter().map(move |it| (it, id))).collect();
        for (cells, y, x) in edges(self.grid) {
            let is_level = y % 2 == 0;
            let is_wall = match cells {
                [Some(a), Some(b)] if self.grid.genre().rooms => (room_of.get(&a) != room_of.get(&b)).then_some(true),
                [Some(_), Some(b)] => {
                    self.position.value(if is_level { Key::Horizontal(b) } else { Key::Vertical(b) }).map(|it| it != 0)
                }
                _ => Some(true),
            };
            self.table[y][x] = match (is_wall, is_level) {
                (None, _) => String::new(),
                (Some(false), _) => "x".to_owned(),
                (Some(true), true) => "-".repeat(self.width),
                (Some(true), false) => "|".to_owned(),
            };
            if is_wall == Some(true) || self.lattice.has(Layer::Walls) {
                let ends = if is_level { [(y, x - 1), (y, x + 1)] } else { [(y - 1, x), (y + 1, x)] };
                ends.into_iter().for_each(|(y, x)| self.table[y][x] = "+".to_owned());
            }
        }
    }

    /// A line among walls is drawn with `o`, to tell it from them. A bridge that has at least one span, or at most one,
    /// says so beside its first island.
    fn add_links(&mut self) {
        for (key, [a, b]) in self.position.keys().iter().filter_map(|&key| Some((key, key.linked()?))) {
            let is_level = a.row == b.row;
            let [first, last] = [a, b].map(|cell| (2 * usize::from(cell.row) + 1, 2 * usize::from(cell.column) + 1));
            let rows = if is_level { first.0..first.0 + 1 } else { first.0 + 1..last.0 };
            let columns = if is_level { first.1 + 1..last.1 } else { first.1..first.1 + 1 };
            let (symbol, is_drawn) = match (&self.position.candidates(key)[..], self.lattice.has(Layer::Bridges)) {
                ([0], _) => ("x", false),
                ([1], false) => ("o", true),
                ([1], true) => (if is_level { "-" } else { "|" }, true),
                ([2], true) => (if is_level { "=" } else { "‖" }, true),
                ([1, 2], true) => (if is_level { "~" } else { ":" }, true),
                ([0, 1], true) => ("<", false),
                _ => continue,
            };
            let places = rows.flat_map(|y| columns.clone().map(move |x| (y, x)));
            for (y, x) in places.take(if is_drawn { usize::MAX } else { 1 }) {
                let place = &mut self.table[y][x];
                *place = match place.len() {
                    _ if is_level && x % 2 == 1 => symbol.repeat(self.width),
                    2.. => format!("{symbol:-^0$}", self.width),
                    _ => symbol.to_owned(),
                };
            }
        }
    }

    fn add_marks(&mut self) {
        if self.grid.genre().marks == Marks::Points {
            let points = self.table.iter_mut().step_by(2).flat_map(|row| row.iter_mut().step_by(2));
            points.for_each(|point| *point = "+".to_owned());
        }
        for (spot, numbers) in self.grid.marks() {
            match spot {
                Spot::Point(at) => {
                    self.table[2 * usize::from(at.row)][2 * usize::from(at.column)] = self.grid.mark_name(numbers);
                }
                Spot::Between(a, b) => {
                    self.table[usize::from(a.row + b.row) + 1][usize::from(a.column + b.column) + 1] = "o".to_owned();
                }
                _ => {}
            }
        }
    }

    /// The numbers of the mark beside a line, one by one.
    fn outside(&self, side: Side, line: usize) -> Vec<String> {
        let name = self.grid.mark(Spot::Outside(side, line as u16)).map(|numbers| self.grid.mark_name(numbers));
        name.iter().flat_map(|name| name.split(' ')).map(str::to_owned).collect()
    }

    /// The rows of the table that hold the marks above or below the grid.
    fn margin(&self, side: Side) -> Vec<Vec<String>> {
        let marks: Vec<Vec<String>> = (0..self.grid.columns()).map(|column| self.outside(side, column)).collect();
        let height = marks.iter().map(Vec::len).max().unwrap_or(0);
        let mut rows = vec![vec![String::new(); self.table[0].len()]; height];
        for (column, mark) in marks.into_iter().enumerate() {
            for (row, number) in rows.iter_mut().rev().zip(mark.into_iter().rev()) {
                row[2 * column + 1] = number;
            }
        }
        rows
    }

    fn lines(&self) -> Vec<String> {
        let beside = |side, y: usize| if y % 2 == 1 { self.outside(side, y / 2).join(" ") } else { String::new() };
        let indent = (0..self.table.len()).map(|y| beside(Side::Left, y).len()).max().unwrap_or(0);
        let line = |left: &str, row: &[String], right: &str| {
            let padded = |(x, text): (usize, &String)| format!("{text:^0$}", if x % 2 == 1 { self.width } else { 1 });
            format!("{left:>indent$}{}{right}", row.iter().enumerate().map(padded).collect::<String>())
        };
        let has_gaps = self.grid.genre().rooms || self.grid.genre().marks.sides().is_empty();
        let body = self.table.iter().enumerate().filter(|(y, _)| has_gaps || y % 2 == 1);
        let mut lines: Vec<String> = self.margin(Side::Top).iter().map(|row| line("", row, "")).collect();
        lines.extend(body.map(|(y, row)| line(&beside(Side::Left, y), row, &beside(Side::Right, y))));
        lines.extend(self.margin(Side::Bottom).iter().map(|row| line("", row, "")));
        if self.lattice.has(Layer::Bridges) {
            lines.pop();
            lines.remove(0);
        }
        lines
    }
}
