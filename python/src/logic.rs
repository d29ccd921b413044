//! Steps, hints and ratings. Results cross as JSON, in the command line's shapes.

use crate::errors::invalid;
use crate::limits::Limits;
use crate::puzzle::Puzzle;
use gridpuzzle::{Candidate, Explainer, Snapshot, Value, explanation_html};
use pyo3::prelude::*;
use serde::Serialize;

pub fn json(result: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(result).map_err(invalid)
}

/// An explainer with its options, for one call.
#[pyclass(frozen, module = "gridpuzzle._native")]
pub struct Logic {
    explainer: Explainer,
    limits: Limits,
}

#[pymethods]
impl Logic {
    #[new]
    fn new(profile: Option<&str>, enable: Vec<String>, disable: Vec<String>, timeout: Option<f64>) -> PyResult<Self> {
        let limits = Limits::new(0, -1, timeout)?;
        let mut explainer = Explainer::new().timeout(limits.timeout).cancel(limits.cancel.clone());
        if let Some(name) = profile {
            explainer = explainer.profile(name.parse().map_err(invalid)?);
        }
        for name in enable {
            explainer = explainer.enable(name.parse().map_err(invalid)?);
        }
        for name in disable {
            explainer = explainer.disable(name.parse().map_err(invalid)?);
        }
        Ok(Self { explainer, limits })
    }

    fn explain(&self, py: Python, puzzle: &Puzzle) -> PyResult<String> {
        self.limits.run(py, || json(&self.explainer.explain(&puzzle.grid)))?
    }

    fn html(&self, py: Python, puzzle: &Puzzle) -> PyResult<String> {
        self.limits.run(py, || explanation_html(&puzzle.grid, &self.explainer.explain(&puzzle.grid)))
    }

    fn rate(&self, py: Python, puzzle: &Puzzle) -> PyResult<String> {
        self.limits.run(py, || json(&self.explainer.rate(&puzzle.grid)))?
    }

    fn hint(&self, py: Python, puzzle: &Puzzle, played: Vec<Option<Value>>) -> PyResult<String> {
        self.limits.run(py, || {
            let mut position = Snapshot::new(&puzzle.grid);
            for (key, value) in puzzle.grid.keys().into_iter().zip(played) {
                value.into_iter().for_each(|value| position.place(Candidate { key, value }));
            }
            json(&self.explainer.hint(&puzzle.grid, &position))
        })?
    }
}
