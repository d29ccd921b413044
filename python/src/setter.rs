//! Checking, diagnosing, minimising and generating.

use crate::asking::{Reply, record};
use crate::errors::{GenerationError, Timeout, invalid, raised, warn};
use crate::limits::Limits;
use crate::numbers::Numbering;
use crate::puzzle::Puzzle;
use crate::reading::family_named;
use gridpuzzle::commands::{Extras, Made, Recipe, solution_line};
use gridpuzzle::model::Number;
use gridpuzzle::{GenerateError, Generated, Generator, Grid, Target, write};
use pyo3::prelude::*;
use std::fmt::Display;
use std::ops::ControlFlow;
use std::str::FromStr;

#[pyfunction]
pub fn check(py: Python, puzzle: &Puzzle, answer: Vec<Option<Number>>, limits: &Limits) -> PyResult<Reply<String>> {
    let answer = Numbering::of(&puzzle.grid).partial(&answer)?;
    puzzle.ask_quickly(py, limits, |request| record(request, &request.check(&answer)))
}

#[pyfunction]
pub fn diagnose(py: Python, puzzle: &Puzzle, limits: &Limits) -> PyResult<Reply<String>> {
    puzzle.ask(py, limits, |request| record(request, &request.diagnose()))
}

#[pyfunction]
pub fn minimise(py: Python, puzzle: &Puzzle, limits: &Limits) -> PyResult<(Reply<String>, Puzzle)> {
    puzzle.ask(py, limits, |request| {
        let reduced = request.minimise(None);
        (record(request, &reduced), reduced.minimised.grid.into())
    })
}

/// The fields of `gridpuzzle.setter.Request`.
#[derive(FromPyObject)]
pub struct Request {
    family: String,
    layout: Option<Puzzle>,
    like: bool,
    size: Option<(usize, usize)>,
    seed: u64,
    difficulty: Option<String>,
    technique: Option<String>,
    symmetry: Option<String>,
    jigsaw: bool,
    diagonal: bool,
    effort: u32,
    clues: Option<(usize, usize)>,
    shard: (u64, u64),
    made: Vec<Puzzle>,
}

fn option<T: FromStr<Err: Display>>(prefix: &str, name: Option<String>) -> PyResult<Option<T>> {
    name.map(|name| name.parse().map_err(|error| invalid(format_args!("{prefix}{error}")))).transpose()
}

impl Request {
    fn generator(self, py: Python, limits: &Limits) -> PyResult<Generator> {
        if let Some(caveat) = self.layout.as_ref().and_then(|layout| layout.provenance.caveat()) {
            warn(py, &caveat)?;
        }
        let recipe = Recipe {
            like: self.like,
            family: self.layout.as_ref().map_or_else(|| family_named(&self.family), |it| Ok(it.grid.family()))?,
            layout: self.layout.map(|layout| Grid::clone(&layout.grid)),
            size: self.size,
            seed: self.seed,
            difficulty: option("difficulty: ", self.difficulty)?,
            technique: option("", self.technique)?,
            symmetry: option("symmetry: ", self.symmetry)?,
            jigsaw: self.jigsaw,
            diagonal: self.diagonal,
            effort: self.effort,
            clues: self.clues,
            shard: self.shard,
        };
        Ok(recipe.generator(&limits.work).resume(self.made.iter().map(|puzzle| &*puzzle.grid)))
    }
}

/// A new puzzle and its solution.
type Pair = (Puzzle, Vec<Number>);

fn pair(made: Generated) -> Pair {
    let numbers = Numbering::of(&made.grid).numbers(made.solution.values());
    (made.grid.into(), numbers)
}

fn exception(error: GenerateError) -> PyErr {
    match error {
        GenerateError::Impossible(_) => invalid(error),
        GenerateError::TimedOut => Timeout::new_err(error.to_string()),
        _ => GenerationError::new_err(error.to_string()),
    }
}

/// What was made, and the exception to raise if the batch was cut short.
#[pyfunction]
pub fn generate(py: Python, request: Request, count: u64, limits: &Limits) -> PyResult<(Vec<Pair>, Option<PyErr>)> {
    let generator = request.generator(py, limits)?;
    let mut made = Vec::new();
    let keep = |puzzle| {
        made.push(puzzle);
        ControlFlow::Continue(())
    };
    let ending = limits.run(py, || generator.for_each(count, pair, keep));
    Ok((made, ending.and_then(|ending| ending.map_err(exception)).err()))
}

/// A batch as the lines of `generate --format json --solution --techniques`, each with its puzzle and solution on one
/// line if it is a Sudoku.
#[pyfunction]
pub fn generate_records(py: Python, request: Request, count: u64, limits: &Limits) -> PyResult<Vec<[String; 3]>> {
    let generator = request.generator(py, limits)?;
    let extras = Extras { techniques: true, ..Extras::default() };
    let record = |puzzle| {
        let made = Made::new(puzzle, extras, &limits.work.on_threads(1));
        let Generated { grid, solution, .. } = &made.puzzle;
        let text = write(grid, Target::Line).or_else(|_| write(grid, Target::Json)).map_err(invalid)?;
        Ok([text, solution_line(grid, solution.values()).to_string(), made.json().map_err(raised)?])
    };
    let mut made = Vec::new();
    let keep = |record| {
        made.push(record);
        ControlFlow::Continue(())
    };
    limits.run(py, || generator.for_each(count, record, keep))?.map_err(exception)?;
    made.into_iter().collect()
}

/// A stretch of the series that [`generate`] draws from, repeats included.
#[pyfunction]
pub fn generate_part(py: Python, request: Request, start: u64, end: u64, limits: &Limits) -> PyResult<Vec<Pair>> {
    let generator = request.generator(py, limits)?;
    let part = || (start..end).map(|index| generator.puzzle(index).map(pair)).collect::<Result<_, _>>();
    limits.run(py, part)?.map_err(exception)
}
