//! Checking, diagnosing, minimising and generating.

use crate::errors::{GenerationError, Timeout, invalid};
use crate::limits::Limits;
use crate::logic::json;
use crate::puzzle::Puzzle;
use crate::reading::family_named;
use gridpuzzle::{GenerateError, Generated, Generator, Grid, Setter, Value};
use pyo3::prelude::*;

fn setter(limits: &Limits) -> Setter {
    Setter::new().processes(limits.threads).timeout(limits.timeout).cancel(limits.cancel.clone())
}

#[pyfunction]
pub fn check(py: Python, puzzle: &Puzzle, answer: Vec<Option<Value>>, limits: &Limits) -> PyResult<String> {
    let check = || json(&setter(limits).check(&puzzle.grid, &answer));
    // A full answer needs no search, so it is not worth a thread.
    if answer.contains(&None) { limits.run(py, check)? } else { py.detach(check) }
}

#[pyfunction]
pub fn diagnose(py: Python, puzzle: &Puzzle, limits: &Limits) -> PyResult<String> {
    limits.run(py, || json(&setter(limits).diagnose(&puzzle.grid)))?
}

#[pyfunction]
pub fn minimise(py: Python, puzzle: &Puzzle, limits: &Limits) -> PyResult<(String, Puzzle)> {
    let minimised = limits.run(py, || setter(limits).minimise(&puzzle.grid))?;
    Ok((json(&minimised)?, minimised.grid.into()))
}

/// The fields of `gridpuzzle.setter.Request`.
#[derive(FromPyObject)]
pub struct Request {
    family: String,
    layout: Option<Puzzle>,
    size: Option<(usize, usize)>,
    seed: u64,
    difficulty: Option<String>,
    technique: Option<String>,
    symmetry: Option<String>,
    jigsaw: bool,
    diagonal: bool,
    effort: u32,
}

impl Request {
    fn generator(self, limits: &Limits) -> PyResult<Generator> {
        let mut generator = match self.layout {
            Some(layout) => Generator::for_layout(Grid::clone(&layout.grid)),
            None => Generator::new(family_named(&self.family)?),
        };
        if let Some((rows, columns)) = self.size {
            generator = generator.size(rows, columns);
        }
        if let Some(name) = self.difficulty {
            generator = generator.difficulty(name.parse().map_err(|error| invalid(format!("difficulty: {error}")))?);
        }
        if let Some(name) = self.technique {
            generator = generator.technique(name.parse().map_err(invalid)?);
        }
        if let Some(name) = self.symmetry {
            generator = generator.symmetry(name.parse().map_err(|error| invalid(format!("symmetry: {error}")))?);
        }
        generator = generator.seed(self.seed).jigsaw(self.jigsaw).diagonal(self.diagonal).effort(self.effort);
        Ok(generator.processes(limits.threads).timeout(limits.timeout).cancel(limits.cancel.clone()))
    }
}

fn puzzles(made: Result<Vec<Generated>, GenerateError>) -> PyResult<Vec<Puzzle>> {
    match made {
        Ok(made) => Ok(made.into_iter().map(|puzzle| puzzle.grid.into()).collect()),
        Err(error @ GenerateError::Impossible(_)) => Err(invalid(error)),
        Err(error @ GenerateError::TimedOut) => Err(Timeout::new_err(error.to_string())),
        Err(error) => Err(GenerationError::new_err(error.to_string())),
    }
}

#[pyfunction]
pub fn generate(py: Python, request: Request, count: u64, limits: &Limits) -> PyResult<Vec<Puzzle>> {
    let generator = request.generator(limits)?;
    puzzles(limits.run(py, || generator.batch(count))?)
}

/// A stretch of the series that [`generate`] draws from, repeats included.
#[pyfunction]
pub fn generate_part(py: Python, request: Request, start: u64, end: u64, limits: &Limits) -> PyResult<Vec<Puzzle>> {
    let generator = request.generator(limits)?;
    puzzles(limits.run(py, || (start..end).map(|index| generator.puzzle(index)).collect())?)
}
