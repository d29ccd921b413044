//! A checked puzzle, and what can be asked of it.

use crate::errors::{invalid, unsupported};
use crate::limits::Limits;
use gridpuzzle::{Grid, Key, Picture, ReadOptions, Report, Solution, Target, Value, read_str, solution_json, write};
use pyo3::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use std::sync::Arc;

/// The outcome, whether the search was complete, and the solutions.
pub type Found = (String, bool, Vec<Vec<Value>>);

pub fn values_of(report: &Report) -> Vec<Vec<Value>> {
    report.solutions.iter().map(|solution| solution.values().to_vec()).collect()
}

#[pyclass(frozen, eq, from_py_object, module = "gridpuzzle._native")]
#[derive(Clone, PartialEq)]
pub struct Puzzle {
    pub grid: Arc<Grid>,
}

impl From<Grid> for Puzzle {
    fn from(grid: Grid) -> Self {
        Self { grid: grid.into() }
    }
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write(&self.grid, Target::Json).map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

#[derive(IntoPyObject)]
enum PyKey {
    Cell(u16, u16),
    Tagged(&'static str, u16, u16),
}

impl Puzzle {
    fn solution(&self, values: Vec<Value>) -> PyResult<Solution> {
        let (unknowns, given) = (self.grid.keys().len(), values.len());
        let wrong = || invalid(format_args!("the puzzle has {unknowns} unknowns, but the solution has {given} values"));
        (unknowns == given).then(|| Solution::new(values)).ok_or_else(wrong)
    }
}

#[pymethods]
impl Puzzle {
    /// From JSON that the package wrote, so a place in it would mean nothing to the user.
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        match read_str(json, &ReadOptions::default()) {
            Ok(mut grids) => grids.pop().map(Self::from).ok_or_else(|| invalid("there is no puzzle")),
            Err(error) if error.is_unsupported() => Err(unsupported(error.message())),
            Err(error) => Err(invalid(error.message())),
        }
    }

    fn __getnewargs__(&self) -> PyResult<(String,)> {
        Ok((self.write("json")?,))
    }

    #[getter]
    fn family(&self) -> &'static str {
        self.grid.family().name()
    }

    #[getter]
    fn digits(&self) -> Vec<Value> {
        self.grid.digits().iter().collect()
    }

    fn keys(&self) -> PyResult<Vec<PyKey>> {
        let python_key = |key| match key {
            Key::Cell(cell) => Ok(PyKey::Cell(cell.row, cell.column)),
            Key::Colour(cell) => Ok(PyKey::Tagged("colour", cell.row, cell.column)),
            Key::Horizontal(cell) => Ok(PyKey::Tagged("H", cell.row, cell.column)),
            Key::Vertical(cell) => Ok(PyKey::Tagged("V", cell.row, cell.column)),
            _ => Err(unsupported(format_args!("{key} has no Python form"))),
        };
        self.grid.keys().into_iter().map(python_key).collect()
    }

    fn write(&self, format: &str) -> PyResult<String> {
        let target = match format.to_ascii_lowercase().replace(['-', '.'], "").as_str() {
            "json" => Target::Json,
            "pzl" => Target::Pzl,
            "clp" => Target::Clp,
            "line" => Target::Line,
            "fpuzzles" => Target::FPuzzles,
            "sudokupad" => Target::SudokuPad,
            "puzzlink" => Target::PuzzLink,
            _ => {
                let known = "json, pzl, clp, line, fpuzzles, sudokupad or puzzlink";
                return Err(invalid(format_args!("{format:?} is not a format; expected {known}")));
            }
        };
        write(&self.grid, target).map_err(unsupported)
    }

    fn text(&self, values: Option<Vec<Value>>) -> PyResult<String> {
        values.map_or_else(
            || Ok(self.grid.format_puzzle()),
            |values| Ok(self.grid.format_solution(&self.solution(values)?)),
        )
    }

    fn svg(&self, values: Option<Vec<Value>>) -> PyResult<String> {
        let solution = values.map(|values| self.solution(values)).transpose()?;
        Ok(Picture::captioned(&self.grid, solution.as_ref(), "").to_string())
    }

    fn solution_json(&self, values: Vec<Value>) -> PyResult<String> {
        Ok(solution_json(&self.grid, &self.solution(values)?).to_string())
    }

    fn read_answer(&self, text: &str) -> PyResult<Vec<Option<Value>>> {
        gridpuzzle::read_answer(&self.grid, text).map_err(invalid)
    }

    fn solve(&self, py: Python, limits: &Limits) -> PyResult<Found> {
        let report = limits.search(py, |solver| solver.solve(&self.grid))?;
        Ok((report.outcome.name().into(), report.complete, values_of(&report)))
    }

    fn count(&self, py: Python, limits: &Limits) -> PyResult<(&'static str, u64)> {
        limits.search(py, |solver| solver.count(&self.grid)).map(|report| (report.outcome.name(), report.count))
    }

    fn estimate(&self, py: Python, samples: u64, limits: &Limits) -> PyResult<(f64, f64, u64)> {
        let estimate = limits.run(py, || limits.solver().estimate(&self.grid, samples))?;
        Ok((estimate.log10, estimate.relative_error, estimate.samples))
    }

    fn candidates(&self, py: Python, limits: &Limits) -> PyResult<(bool, Vec<Vec<Value>>)> {
        limits.run(py, || limits.solver().candidates(&self.grid)).map(|found| (found.complete, found.values))
    }
}
