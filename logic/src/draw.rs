//! A position as text.

use crate::{Snapshot, words};
use gridpuzzle_families::{Cell, Family, Grid, Key};

/// A cell of a path with more candidates than this shows only `.`.
const MOST_NUMBERS: usize = 4;

impl Snapshot {
    /// Draws the position, with no final line end. A placed value is in brackets and other cells list their candidates.
    /// A Slitherlink shows `x` on an edge that is off.
    pub fn format(&self, grid: &Grid) -> String {
        let lines = match grid.family() {
            Family::Slitherlink => self.loop_lines(grid),
            Family::Map => grid.cells().map(|cell| format!("{cell} {}", self.cell_text(grid, cell))).collect(),
            _ => self.cell_lines(grid),
        };
        lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
    }

    fn cell_lines(&self, grid: &Grid) -> Vec<String> {
        let row = |row| (0..grid.columns()).map(|column| self.cell_text(grid, Cell::new(row, column))).collect();
        let rows: Vec<Vec<String>> = (0..grid.rows()).map(row).collect();
        let widest = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..grid.columns()).map(widest).collect();
        let boxed = grid.family().has_boxes() && grid.custom_regions().is_none() && grid.grids().is_empty();
        let (height, width) = if boxed { grid.box_shape() } else { (grid.rows(), grid.columns()) };
        let line = |row: &Vec<String>| {
            let padded: Vec<String> = row.iter().zip(&widths).map(|(text, &width)| format!("{text:width$}")).collect();
            padded.chunks(width).map(|cells| cells.join(" ")).collect::<Vec<_>>().join(" | ")
        };
        let bands: Vec<Vec<String>> = rows.chunks(height).map(|band| band.iter().map(line).collect()).collect();
        let rule: String = bands[0][0].chars().map(|symbol| if symbol == '|' { '+' } else { '-' }).collect();
        bands.join(&rule)
    }

    fn cell_text(&self, grid: &Grid, cell: Cell) -> String {
        let text = |key: Key| match (self.value(key), self.candidates(key)) {
            (Some(value), _) => format!("[{}]", words::value(grid.colours(), key, value)),
            (_, values) if values.is_empty() => "!".to_owned(),
            (_, values) if grid.family().is_path() && values.len() > MOST_NUMBERS => ".".to_owned(),
            (_, values) => {
                let names: Vec<String> = values.iter().map(|&value| words::value(grid.colours(), key, value)).collect();
                names.join(if self.width() > 9 || names.iter().any(|name| name.len() > 1) { "," } else { "" })
            }
        };
        match (grid.contains(cell), grid.colours()) {
            (false, _) => "#".to_owned(),
            (_, []) => text(Key::Cell(cell)),
            _ => format!("{}/{}", text(Key::Cell(cell)), text(Key::Colour(cell))),
        }
    }

    fn loop_lines(&self, grid: &Grid) -> Vec<String> {
        let state = |key| self.value(key).map_or(2, usize::from);
        let mut lines = Vec::new();
        for row in 0..=grid.rows() {
            let (mut points, mut cells) = (String::new(), String::new());
            for cell in (0..=grid.columns()).map(|column| Cell::new(row, column)) {
                points += ["+ x ", "+---", "+   "][state(Key::Horizontal(cell))];
                let clue = grid.given(cell).map_or(" ".to_owned(), |clue| clue.to_string());
                cells += &format!("{} {clue} ", ["x", "|", " "][state(Key::Vertical(cell))]);
            }
            lines.extend([points, cells]);
        }
        lines.pop();
        lines
    }
}
