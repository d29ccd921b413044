//! New puzzles, and puzzles in other forms.

use super::{Call, named};
use crate::commands::{Extras, Failure, Limits, Made, Provenance, Recipe, Request};
use crate::{Cell, Clue, ClueKind, Family, Grid, Picture, Target, example, write, write_entry};
use gridpuzzle_families::genre::Shape;
use gridpuzzle_formats::picture::{page, sheets};
use serde_json::{Value as Json, json};

impl Call {
    fn family_wanted(&self) -> Result<Family, Failure> {
        named(self.family.as_deref().unwrap_or("sudoku"))
    }

    /// A grid with nothing printed on it, for a setter to start from.
    pub(super) fn blank(&self) -> Result<Json, Failure> {
        let family = self.family_wanted()?;
        let (rows, columns) = self.size.ok_or_else(|| Failure::new("a blank grid needs a size"))?;
        if rows.max(columns) > crate::limits::SIDE {
            return Err(Failure::new(format!("a side may be at most {}", crate::limits::SIDE)));
        }
        let colours = example(family.name()).map(|grid| grid.colours().to_vec()).unwrap_or_default();
        let mut builder = Grid::builder(family, rows, columns).colours(colours);
        if family.genre().shape == Shape::Runs {
            let border = (0..rows).map(|row| Cell::new(row, 0)).chain((0..columns).map(|column| Cell::new(0, column)));
            let across = (1..rows).map(|row| (1..columns).map(|column| Cell::new(row, column)).collect::<Vec<_>>());
            let down = (1..columns).map(|column| (1..rows).map(|row| Cell::new(row, column)).collect());
            let runs = across.chain(down).map(|cells| Clue::new(ClueKind::Cage(None), cells));
            builder = border.fold(builder, |builder, cell| builder.block(cell)).clues(runs);
        }
        let grid = builder.build().map_err(Failure::new)?;
        Ok(json!({"puzzle": write(&grid, Target::Json).map_err(Failure::new)?}))
    }

    pub(super) fn generate(&self, limits: &Limits) -> Result<String, Failure> {
        let difficulty = self.difficulty.as_deref().map(named).transpose()?;
        let recipe = Recipe { size: self.size, seed: self.seed, difficulty, ..Recipe::new(self.family_wanted()?) };
        let puzzle = recipe.generator(limits).puzzle(0).map_err(Failure::new)?;
        Made::new(puzzle, Extras { solution: true, rating: true, ..Extras::default() }, limits).json()
    }

    pub(super) fn convert(&self) -> Result<Json, Failure> {
        let (entry, _) = self.entry()?;
        let written = |target| write_entry(&entry, target).map_err(Failure::unsupported);
        let text = match self.format.as_deref().unwrap_or("json") {
            "json" => written(Target::Json)?,
            "line" => written(Target::Line)?,
            "sudokupad" => written(Target::SudokuPad)?,
            "fpuzzles" => written(Target::FPuzzles)?,
            "puzzlink" => written(Target::PuzzLink)?,
            "text" => entry.grid().format_puzzle(),
            "svg" => Picture::puzzle(entry.grid()).to_string(),
            "html" => page(&[Picture::puzzle(entry.grid())]),
            other => return Err(Failure::new(format!("{other:?} is not a format"))),
        };
        Ok(json!({"text": text}))
    }

    /// A page of puzzles to print, with their answers.
    pub(super) fn sheets(&self, limits: &Limits) -> Result<Json, Failure> {
        let mut puzzles = Vec::new();
        let mut answers = Vec::new();
        for text in &self.puzzles {
            let (entry, _) = Self { puzzle: text.clone(), ..Self::default() }.entry()?;
            let provenance = Provenance::of(&entry, false);
            let solutions = Request::new(entry.grid(), &provenance, limits.clone())?.solve(Some(1)).report.solutions;
            let solution = solutions.first().ok_or_else(|| Failure::new("no solution of a puzzle was found"))?;
            puzzles.push(Picture::puzzle(entry.grid()));
            answers.push(Picture::answer(entry.grid(), solution));
        }
        Ok(json!({"text": sheets(&puzzles, &answers)}))
    }
}
