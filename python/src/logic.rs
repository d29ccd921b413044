//! Steps, hints and ratings. Results cross as JSON, in the command line's shapes.

use crate::asking::{Reply, record};
use crate::errors::invalid;
use crate::limits::Limits;
use crate::numbers::Numbering;
use crate::puzzle::Puzzle;
use gridpuzzle::Technique;
use gridpuzzle::commands::{Hints, Techniques, position};
use gridpuzzle::model::Number;
use pyo3::prelude::*;

/// The techniques and the limits of one call.
#[pyclass(frozen, module = "gridpuzzle._native")]
pub struct Logic {
    techniques: Techniques,
    limits: Limits,
}

fn named(names: &[String]) -> PyResult<Vec<Technique>> {
    names.iter().map(|name| name.parse().map_err(invalid)).collect()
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
        puzzle.ask(py, &self.limits, |request| record(request, &request.explain(&self.techniques)))
    }

    fn html(&self, py: Python, puzzle: &Puzzle) -> PyResult<String> {
        puzzle.ask(py, &self.limits, |request| request.walkthrough_page(&request.explain(&self.techniques)))
    }

    fn rate(&self, py: Python, puzzle: &Puzzle) -> PyResult<Reply<String>> {
        puzzle.ask(py, &self.limits, |request| record(request, &request.rate(&self.techniques)))
    }

    fn hint(&self, py: Python, puzzle: &Puzzle, played: Vec<Option<Number>>) -> PyResult<Reply<String>> {
        let played = Numbering::of(&puzzle.grid).partial(&played)?;
        puzzle.ask(py, &self.limits, |request| {
            let position = position(&puzzle.grid, None, &played);
            record(request, &request.hint(&self.techniques, &position, Hints::Next))
        })
    }
}
