//! Steps, hints and ratings. Results cross as JSON, in the command line's shapes.

use crate::asking::{Reply, record};
use crate::errors::{invalid, raised, unsupported};
use crate::limits::Limits;
use crate::numbers::Numbering;
use crate::puzzle::Puzzle;
use gridpuzzle::Form;
use gridpuzzle::commands::{Hints, Request, Techniques, candidate_named, position};
use gridpuzzle::model::Number;
use pyo3::prelude::*;

/// The techniques and the limits of one call.
#[pyclass(frozen, module = "gridpuzzle._native")]
pub struct Logic {
    techniques: Techniques,
    limits: Limits,
}

fn named(names: &[String]) -> PyResult<Vec<Form>> {
    names.iter().map(|name| name.parse().map_err(invalid)).collect()
}

impl Logic {
    /// Runs a command, unless the puzzle is too large to have steps.
    fn ask<T: Send>(&self, py: Python, puzzle: &Puzzle, command: impl FnOnce(&Request) -> T + Send) -> PyResult<T> {
        let result = puzzle.ask(py, &self.limits, |request| request.check_explainable().map(|()| command(request)))?;
        result.map_err(unsupported)
    }
}

#[pymethods]
impl Logic {
    #[new]
    fn new(profile: Option<&str>, enable: Vec<String>, disable: Vec<String>, timeout: Option<f64>) -> PyResult<Self> {
        let techniques = Techniques {
            profile: profile.map(str::parse).transpose().map_err(invalid)?,
            enable: named(&enable)?,
            disable: named(&disable)?,
            ..Techniques::default()
        };
        Ok(Self { techniques, limits: Limits::new(0, -1, timeout)? })
    }

    fn explain(&self, py: Python, puzzle: &Puzzle) -> PyResult<Reply<String>> {
        self.ask(py, puzzle, |request| record(request, &request.explain(&self.techniques)))
    }

    fn html(&self, py: Python, puzzle: &Puzzle) -> PyResult<String> {
        self.ask(py, puzzle, |request| request.walkthrough_page(&request.explain(&self.techniques)))
    }

    fn rate(&self, py: Python, puzzle: &Puzzle) -> PyResult<Reply<String>> {
        self.ask(py, puzzle, |request| record(request, &request.rate(&self.techniques)))
    }

    fn hint(
        &self,
        py: Python,
        puzzle: &Puzzle,
        played: Vec<Option<Number>>,
        eliminated: Vec<(String, Number)>,
    ) -> PyResult<Reply<String>> {
        let played = Numbering::of(&puzzle.grid).partial(&played)?;
        let mut position = position(&puzzle.grid, None, &played);
        for (name, number) in eliminated {
            position.eliminate(candidate_named(&puzzle.grid, &name, number).map_err(raised)?);
        }
        self.ask(py, puzzle, |request| record(request, &request.hint(&self.techniques, &position, Hints::Next)))
    }
}
