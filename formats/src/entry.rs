//! One puzzle of the input, with what was stored beside it.

use crate::ReadOptions;
use crate::error::{Fault, Parsed, printable, quote};
use crate::presentation::Presentation;
use gridpuzzle_families::{Cell, Clue, Family, Grid, GridError, Solution, Value, ValueSet};
use std::sync::OnceLock;

/// The cells of a classic Sudoku in reading order, with 0 for a blank.
pub(crate) type Classic = [u8; 81];

/// A puzzle as it was read.
#[derive(Clone, Debug)]
pub struct Entry {
    line: usize,
    classic: Option<Classic>,
    classic_answer: Option<Classic>,
    /// Set from the start unless the puzzle is classic.
    grid: OnceLock<Box<Grid>>,
    extras: Option<Box<Extras>>,
}

#[derive(Clone, Debug, Default)]
struct Extras {
    warnings: Vec<String>,
    inferred: Vec<String>,
    unread: Vec<String>,
    attempt: Option<Result<Vec<Option<Value>>, String>>,
    position: Option<Position>,
    columns: Vec<(String, serde_json::Value)>,
    presentation: Option<Box<Presentation>>,
    /// Whether the user's sentences have been applied.
    is_finished: bool,
}

/// A player's progress, apart from the givens.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The digits that the player has entered.
    pub placed: Vec<(Cell, Value)>,
    /// The digits that the player still allows in a cell. Cells that are not listed have no marks.
    pub candidates: Vec<(Cell, ValueSet)>,
}

impl Entry {
    /// The line on which the puzzle begins, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What the user should know, such as that a drawing may stand for a rule.
    pub fn warnings(&self) -> &[String] {
        self.extras.as_ref().map_or(&[], |extras| &extras.warnings)
    }

    /// The sentences and drawings that were given a meaning, each with that meaning.
    pub fn inferred(&self) -> &[String] {
        self.extras.as_ref().map_or(&[], |extras| &extras.inferred)
    }

    /// The sentences and drawings that might be rules and were given no meaning.
    pub fn unread(&self) -> &[String] {
        self.extras.as_ref().map_or(&[], |extras| &extras.unread)
    }

    /// The cells, with 0 for a blank, if the puzzle was a plain 9x9 line. Reading one builds no [`Grid`].
    #[inline]
    pub fn classic(&self) -> Option<&[u8; 81]> {
        self.classic.as_ref()
    }

    /// The puzzle.
    pub fn grid(&self) -> &Grid {
        self.grid.get_or_init(|| classic_grid(self.classic))
    }

    /// The puzzle, without the rest.
    pub fn into_grid(self) -> Grid {
        *self.grid.into_inner().unwrap_or_else(|| classic_grid(self.classic))
    }

    /// The solution that the input claims, if it has a value for each key of the grid. It has not been checked.
    pub fn answer(&self) -> Option<Solution> {
        self.attempt()?.ok()?.into_iter().collect::<Option<_>>().map(Solution::new)
    }

    /// The answer stored beside the puzzle as it was written, blanks included, or why it cannot be read.
    pub fn attempt(&self) -> Option<Result<Vec<Option<Value>>, String>> {
        match self.classic_answer {
            Some(cells) => Some(Ok(cells.iter().map(|&digit| Some(digit.into())).collect())),
            None => self.extras.as_ref()?.attempt.clone(),
        }
    }

    /// The player's entries and pencil marks, if the input has any.
    pub fn position(&self) -> Option<&Position> {
        self.extras.as_ref()?.position.as_ref()
    }

    /// The other fields of its row of a table, or the notes of its JSON, such as `id`. See [`ReadOptions::keeps_columns`].
    #[doc(hidden)]
    pub fn columns(&self) -> &[(String, serde_json::Value)] {
        self.extras.as_ref().map_or(&[], |extras| &extras.columns)
    }

    /// The same puzzle with further rules, unless it has them already.
    #[doc(hidden)]
    pub fn with_rules(mut self, rules: &[Clue]) -> Result<Self, GridError> {
        let new = rules.iter().filter(|rule| !self.grid().clues().contains(rule)).cloned();
        self.set_grid(self.grid().to_builder().clues(new).build()?);
        Ok(self)
    }

    pub(crate) fn set_columns(&mut self, columns: Vec<(String, serde_json::Value)>) {
        if !columns.is_empty() {
            self.extras.get_or_insert_default().columns = columns;
        }
    }

    pub(crate) fn presentation(&self) -> Option<&Presentation> {
        self.extras.as_ref()?.presentation.as_deref()
    }

    pub(crate) fn set_presentation(&mut self, mut presentation: Presentation) {
        if let Some(fog) = presentation.fog.take() {
            let (grid, other_triggers) = fog.cover(self.grid().clone());
            self.grid = Box::new(grid).into();
            presentation.other_triggers = other_triggers;
        }
        if presentation != Presentation::default() {
            self.extras.get_or_insert_default().presentation = Some(presentation.into());
        }
    }

    #[inline]
    pub(crate) fn from_classic(line: usize, cells: Classic, answer: Option<Classic>) -> Self {
        Self { line, classic: Some(cells), classic_answer: answer, grid: OnceLock::new(), extras: None }
    }

    /// The new grid may have layers, of which a stored solution says nothing.
    pub(crate) fn set_grid(&mut self, grid: Grid) {
        if let Some(Ok(attempt)) = self.extras.as_mut().and_then(|extras| extras.attempt.as_mut()) {
            attempt.resize(attempt.len().max(grid.keys().len()), None);
        }
        self.classic = None;
        self.grid = Box::new(grid).into();
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.extras.as_ref().is_some_and(|extras| extras.is_finished)
    }

    /// Notes as ignored what is unread and the user leaves out.
    pub(crate) fn finish_reading(&mut self, options: &ReadOptions) {
        if options.finishes_readings() {
            let extras = self.extras.get_or_insert_default();
            let ignored = extras.unread.extract_if(.., |what| options.ignores(what));
            extras.inferred.extend(ignored.map(|what| format!("{what}: ignored")));
            extras.is_finished = true;
        }
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line, ..self }
    }

    pub(crate) fn warn(&mut self, warning: String) {
        self.extras.get_or_insert_default().warnings.push(warning);
    }

    pub(crate) fn note_inferred(&mut self, reading: String) {
        self.extras.get_or_insert_default().inferred.push(printable(&reading));
    }

    pub(crate) fn note_unread(&mut self, what: String) {
        self.extras.get_or_insert_default().unread.push(printable(&what));
    }

    pub(crate) fn warn_of_text(&mut self, text: &str) {
        self.warn(format!("the text {} may state a rule; only the grid was read", quote(text.trim())));
    }

    /// An answer that cannot be read does not spoil its puzzle.
    pub(crate) fn set_attempt(&mut self, attempt: Parsed<Vec<Option<Value>>>) {
        self.extras.get_or_insert_default().attempt = Some(attempt.map_err(Fault::into_message));
    }

    pub(crate) fn set_position(&mut self, position: Position) {
        self.extras.get_or_insert_default().position = (position != Position::default()).then_some(position);
    }
}

impl From<Grid> for Entry {
    fn from(grid: Grid) -> Self {
        Self { line: 1, classic: None, classic_answer: None, grid: Box::new(grid).into(), extras: None }
    }
}

fn classic_grid(cells: Option<Classic>) -> Box<Grid> {
    let values = cells.expect("an entry without a grid is classic").map(Value::from);
    Box::new(Grid::builder(Family::Sudoku, 9, 9).givens(&values).build().expect("81 digits make a Sudoku"))
}
