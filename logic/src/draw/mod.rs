//! A position as text.

mod framed;

use crate::{Snapshot, words};
use gridpuzzle_families::draw::FLAG_MARKS;
use gridpuzzle_families::genre::{Frame, Look, Marks, Shape};
use gridpuzzle_families::{Cell, Grid, Key, Lattice, Layer};

/// A cell of a path, or of very many values, with more candidates than this shows only `.`.
const MOST_NUMBERS: usize = 4;

impl Snapshot {
    /// Draws the position, with no final line end. A placed value is in brackets and other cells list their candidates.
    /// A shaded cell is `[#]`, an unshaded one has brackets round its clue, and `x` marks where a line is not.
    pub fn format(&self, grid: &Grid) -> String {
        let lattice = grid.lattice();
        let genre = grid.genre();
        let has_frame = genre.rooms || genre.marks != Marks::None;
        let lines = if has_frame || lattice.has(Layer::Walls) || lattice.has(Layer::Bridges) {
            self.framed_lines(grid, &lattice)
        } else if lattice.has(Layer::Edges) {
            self.edge_lines(grid, &lattice)
        } else if lattice.has(Layer::Links) {
            self.link_lines(grid, &lattice)
        } else if grid.genre().shape == Shape::Countries {
            grid.cells().map(|cell| format!("{cell} {}", self.cell_text(grid, &lattice, cell))).collect()
        } else {
            self.cell_lines(grid, &lattice)
        };
        let group = |(name, cells): (&str, Vec<Cell>)| {
            let texts: Vec<_> = cells.into_iter().map(|cell| self.candidates_text(grid, Key::Cell(cell))).collect();
            format!("{}: {}", name.escape_debug(), texts.join(" "))
        };
        let lines: Vec<String> = lines.into_iter().chain(grid.extra_groups().into_iter().map(group)).collect();
        lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
    }

    fn cell_texts(&self, grid: &Grid, lattice: &Lattice) -> Vec<Vec<String>> {
        let row = |row| (0..grid.columns()).map(|at| self.cell_text(grid, lattice, Cell::new(row, at))).collect();
        (0..grid.rows()).map(row).collect()
    }

    fn cell_lines(&self, grid: &Grid, lattice: &Lattice) -> Vec<String> {
        let rows = self.cell_texts(grid, lattice);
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

    fn cell_text(&self, grid: &Grid, lattice: &Lattice, cell: Cell) -> String {
        if !grid.contains(cell) {
            return "#".to_owned();
        }
        let key = Key::Cell(cell);
        let clue = clue_text(grid, cell);
        if !lattice.contains(cell) {
            return hole_text(grid, lattice, clue.as_deref());
        }
        if lattice.has(Layer::Shading) {
            let [unshaded, shaded] = symbols(grid.genre().look);
            return match self.value(key) {
                Some(0) => format!("[{}]", clue.as_deref().unwrap_or(unshaded)),
                Some(_) if grid.genre().frame == Frame::Corner => format!("[{}{shaded}]", clue.unwrap_or_default()),
                Some(_) => format!("[{shaded}]"),
                None => format!(" {} ", clue.as_deref().unwrap_or(".")),
            };
        }
        if !lattice.has(Layer::Numbers) {
            let point = if grid.genre().rooms { "." } else { "+" };
            return clue.unwrap_or_else(|| if lattice.has(Layer::Links) { point } else { " " }.to_owned());
        }
        let numbers = self.candidates_text(grid, key);
        match clue {
            Some(clue) => format!("{clue}:{numbers}"),
            None if !grid.layers().is_empty() => numbers + &self.flags_text(cell),
            None if grid.colours().is_empty() => numbers,
            None => format!("{numbers}/{}", self.candidates_text(grid, Key::Colour(cell))),
        }
    }

    /// A mark for each flag that a cell has, and `?` for each that is undecided.
    fn flags_text(&self, cell: Cell) -> String {
        let mark = |(flag, mark)| match self.candidates(Key::Flag(flag, cell))[..] {
            [] | [0] => None,
            [_] => Some(mark),
            _ => Some('?'),
        };
        FLAG_MARKS.into_iter().filter_map(mark).collect()
    }

    fn candidates_text(&self, grid: &Grid, key: Key) -> String {
        let name = |value| words::value(grid.colours(), grid.genre().look, key, grid.number(key, value));
        let is_open_ended = grid.genre().numbers.is_some() && !grid.genre().rooms && grid.parameter().is_none();
        let has_many = grid.family().is_path() || self.width() > if is_open_ended { 9 } else { 64 };
        match (self.value(key), self.candidates(key)) {
            (Some(value), _) => format!("[{}]", name(value)),
            (_, values) if values.is_empty() => "!".to_owned(),
            (_, values) if has_many && values.len() > MOST_NUMBERS => ".".to_owned(),
            (_, values) => {
                let names: Vec<String> = values.into_iter().map(name).collect();
                names.join(if self.width() > 9 || names.iter().any(|name| name.len() > 1) { "," } else { "" })
            }
        }
    }

    /// The text of a piece of a line, for when it is off, on and undecided.
    fn segment_text<'a>(&self, key: Key, texts: [&'a str; 3]) -> &'a str {
        texts[self.value(key).map_or(2, |value| usize::from(value != 0))]
    }

    fn edge_lines(&self, grid: &Grid, lattice: &Lattice) -> Vec<String> {
        let texts = self.cell_texts(grid, lattice);
        let width = widest(&texts) + 2;
        let drawn = "-".repeat(width);
        let mut lines = Vec::new();
        for row in 0..=grid.rows() {
            let mut points = String::new();
            let mut cells = String::new();
            for column in 0..=grid.columns() {
                let cell = Cell::new(row, column);
                let text = texts.get(row).and_then(|texts| texts.get(column)).map_or("", String::as_str);
                points += &format!("+{:^width$}", self.segment_text(Key::Horizontal(cell), ["x", &drawn, ""]));
                cells += &format!("{}{text:^width$}", self.segment_text(Key::Vertical(cell), ["x", "|", " "]));
            }
            lines.extend([points, cells]);
        }
        lines.pop();
        lines
    }

    fn link_lines(&self, grid: &Grid, lattice: &Lattice) -> Vec<String> {
        let texts = self.cell_texts(grid, lattice);
        let width = widest(&texts);
        let mut lines = Vec::new();
        for (row, texts) in texts.iter().enumerate() {
            let mut cells = String::new();
            let mut below = String::new();
            for (column, text) in texts.iter().enumerate() {
                let cell = Cell::new(row, column);
                cells += &format!("{text:^width$}{}", self.segment_text(Key::Across(cell), [" x ", "---", "   "]));
                below += &format!("{:^width$}   ", self.segment_text(Key::Down(cell), ["x", "|", ""]));
            }
            lines.extend([cells, below]);
        }
        lines.pop();
        lines
    }
}

/// What stands for 0 and for 1 in a layer of shading.
fn symbols(look: Look) -> [&'static str; 2] {
    match look {
        Look::Plain | Look::Letters => [" ", "#"],
        Look::Circles => ["○", "●"],
        Look::Bulbs | Look::Stars => [" ", "*"],
        Look::Tents => [" ", "A"],
        Look::Diagonals => ["\\", "/"],
    }
}

/// A cell that is out of play, as wide as those in play.
fn hole_text(grid: &Grid, lattice: &Lattice, clue: Option<&str>) -> String {
    let text = match clue {
        Some("?") if grid.genre().frame == Frame::Wall => "#",
        Some("block") | None => "#",
        Some("tree") => "T",
        Some(clue) => clue,
    };
    if lattice.has(Layer::Shading) { format!("{text:^3}") } else { text.to_owned() }
}

fn widest(texts: &[Vec<String>]) -> usize {
    texts.iter().flatten().map(|text| text.chars().count()).max().unwrap_or(1)
}

/// What is printed in a cell, unless that is its answer.
fn clue_text(grid: &Grid, cell: Cell) -> Option<String> {
    let name = grid.given_name(grid.given(cell).filter(|_| !grid.givens_are_answers())?);
    Some(match name.as_str() {
        "white" => "○".to_owned(),
        "black" => "●".to_owned(),
        _ => name.escape_debug().to_string(),
    })
}
