//! Puzzles and solutions as text, and where on a page each clue belongs.

mod board;
mod canvas;
mod glyphs;
mod layers;
mod lines;
mod marks;
mod places;
mod plain;
mod read_numbers;
mod reading;
mod sheet;
#[cfg(test)]
mod tests;

pub use glyphs::{ARROWS, WALL, given_text, glyph};
pub use layers::FLAG_MARKS;
pub use places::{RunHead, borders, cage_label, colour_of, is_connected, outside_place, run_heads, share_side};
pub use reading::read_solution;

use crate::genre::{Genre, Houses, Marks, Shape};
use crate::{Grid, Key, Lattice, Layer, Solution, Value};
use std::fmt;

/// A user's text with every control character replaced, so that it cannot steer a terminal or break a picture.
pub fn printable(text: &str) -> String {
    let steers = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let replace = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ if steers(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(replace).collect()
}

/// Whether the drawing of a puzzle begins with its genre and its size, so that it cannot pass for a Sudoku.
pub fn has_heading(genre: &Genre) -> bool {
    matches!(genre.shape, Shape::Rectangle | Shape::Any)
}

/// Whether the drawing of a puzzle is just a word for each cell.
pub fn is_rows_of_clues(genre: &Genre) -> bool {
    let has_more = genre.rooms || genre.marks != Marks::None || genre.parameter.is_some();
    genre.shape == Shape::Rectangle && !has_more && genre.answer != [Layer::Edges]
}

/// What is to be drawn, and how.
struct View<'a> {
    grid: &'a Grid,
    lattice: Lattice,
    /// In key order; `None` for the bare puzzle.
    answer: Option<&'a [Value]>,
    coloured: bool,
}

impl<'a> View<'a> {
    fn new(grid: &'a Grid, solution: Option<&'a Solution>, coloured: bool) -> Self {
        Self { grid, lattice: grid.lattice(), answer: solution.map(Solution::values), coloured }
    }

    /// The value of an unknown, by its place among the keys.
    fn found(&self, index: usize) -> Option<Value> {
        self.answer?.get(index).copied()
    }

    fn value(&self, key: Key) -> Option<Value> {
        if self.answer.is_some() { self.found(self.lattice.index(key)?) } else { self.grid.printed(key) }
    }

    /// The first line of a puzzle, if it has anything to say.
    fn heading(&self) -> Option<String> {
        let grid = self.grid;
        let genre = grid.genre();
        let credit = grid.author().map(|author| format!("by {author}"));
        let title: Vec<&str> = grid.name().into_iter().chain(credit.as_deref()).collect();
        let title = (!title.is_empty()).then(|| printable(&title.join(" ")));
        if !has_heading(genre) {
            return title;
        }
        let parameter = genre.parameter.zip(grid.parameter()).map(|(it, value)| format!(", {} {value}", it.name));
        let title = title.map(|title| format!(": {title}")).unwrap_or_default();
        Some(format!("{} {}x{}{}{title}", genre.title, grid.rows(), grid.columns(), parameter.unwrap_or_default()))
    }

    fn draw(&self) -> String {
        let mut drawn = vec![false; self.grid.clues().len()];
        let picture = match self.grid.genre().shape {
            Shape::Square(_) if !self.grid.colours().is_empty() => plain::coloured_sudoku(self),
            Shape::Square(_) | Shape::Open { .. } | Shape::Runs | Shape::Path { .. } => {
                board::draw(self, &mut drawn) + &layers::extra_cells(self)
            }
            Shape::Countries => plain::map(self, &mut drawn),
            Shape::Rectangle | Shape::Any => sheet::draw(self),
        };
        if self.answer.is_some() {
            return picture;
        }
        let mut lines = Vec::from_iter(self.heading());
        lines.push(picture);
        lines.extend(self.notes(&drawn));
        lines.join("\n")
    }

    /// The rules that the picture does not show.
    fn notes(&self, drawn: &[bool]) -> Vec<String> {
        let grid = self.grid;
        let mut notes = Vec::new();
        if let Shape::Square(houses) = grid.genre().shape {
            match houses {
                Houses::Lines | Houses::Boxes => {}
                Houses::LongDiagonals => notes.push("both long diagonals hold each digit once".to_owned()),
                Houses::BrokenDiagonals => notes.push("every broken diagonal holds each digit once".to_owned()),
            }
        }
        if !grid.colours().is_empty() {
            notes.push(format!("colours, highest first: {}", printable(&grid.colours().join(" "))));
        }
        if let Some(custom) = grid.custom() {
            notes.push(printable(&format!("{}: {}", custom.genre, grid.genre_rules())));
            notes.extend(custom.labels.iter().map(|(cell, label)| format!("{cell}: {}", printable(label))));
        }
        if let Some(fog) = grid.fog() {
            let lit: String = fog.lit.iter().map(|cell| format!(" {cell}")).collect();
            notes.push(if lit.is_empty() {
                "fog covers every cell".to_owned()
            } else {
                format!("fog covers all but{lit}")
            });
        }
        if matches!(grid.genre().shape, Shape::Open { .. }) || !grid.layers().is_empty() {
            notes.push(printable(&grid.genre_rules()));
        }
        notes.extend(grid.custom_digits().map(|digits| format!("digits {digits:?}")));
        notes.extend(grid.clues().iter().zip(drawn).filter(|(_, drawn)| !**drawn).map(|(clue, _)| clue.to_string()));
        notes
    }
}

impl Grid {
    /// The puzzle as lines of text: its title, its picture, then the rules that the picture cannot show.
    pub fn format_puzzle(&self) -> String {
        View::new(self, None, false).draw()
    }

    /// The filled grid as lines of text, with no newline at the end.
    pub fn format_solution(&self, solution: &Solution) -> String {
        View::new(self, Some(solution), false).draw()
    }

    /// [`Self::format_puzzle`] with ANSI colours, for a terminal.
    pub fn format_puzzle_coloured(&self) -> String {
        View::new(self, None, true).draw()
    }

    /// [`Self::format_solution`] with ANSI colours, for a terminal: givens are bold, and what was found is cyan.
    pub fn format_solution_coloured(&self, solution: &Solution) -> String {
        View::new(self, Some(solution), true).draw()
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format_puzzle())
    }
}
