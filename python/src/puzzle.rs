//! A checked puzzle, and what can be asked of it.

use crate::asking::{Reply, reply};
use crate::errors::{invalid, raised, unsupported};
use crate::limits::Limits;
use crate::numbers::Numbering;
use gridpuzzle::commands::{Failure, Provenance, json};
use gridpuzzle::model::Number;
use gridpuzzle::{
    Cell, Entry, Grid, Key, Picture, ReadOptions, Reader, Report, Solution, Target, Value, WriteError, solution_json,
    write, write_entry,
};
use gridpuzzle_families::Layer;
use pyo3::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The outcome, whether the search was complete, and the solutions.
pub type Found = (String, bool, Vec<Vec<Number>>);

pub fn numbers_of(grid: &Grid, report: &Report) -> Vec<Vec<Number>> {
    let numbering = Numbering::of(grid);
    report.solutions.iter().map(|solution| numbering.numbers(solution.values())).collect()
}

#[pyclass(frozen, eq, from_py_object, module = "gridpuzzle._native")]
#[derive(Clone)]
pub struct Puzzle {
    pub grid: Arc<Grid>,
    pub provenance: Arc<Provenance>,
    /// Kept only if there are doubts, so that writing the puzzle does not lose them.
    entry: Option<Arc<Entry>>,
    as_read: bool,
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid
    }
}

impl From<Grid> for Puzzle {
    fn from(grid: Grid) -> Self {
        Self { grid: grid.into(), provenance: Arc::default(), entry: None, as_read: false }
    }
}

/// The arguments of [`Puzzle::new`], in a pickled batch.
#[derive(Deserialize, Serialize)]
#[serde(untagged)]
enum Pickled {
    Plain(String),
    AsRead { as_read: String },
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = self.written(Target::Json).map_err(ser::Error::custom)?;
        if self.as_read { Pickled::AsRead { as_read: json } } else { Pickled::Plain(json) }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let puzzle = match Pickled::deserialize(deserializer)? {
            Pickled::Plain(json) => Self::new(&json, false),
            Pickled::AsRead { as_read: json } => Self::new(&json, true),
        };
        puzzle.map_err(de::Error::custom)
    }
}

#[derive(IntoPyObject)]
enum PyKey {
    Cell(u16, u16),
    Tagged(&'static str, u16, u16),
    Bridge(&'static str, u16, u16, u16, u16),
}

impl Puzzle {
    /// The reader's own warnings are left behind: they are given when the text is read.
    pub fn read(entry: Entry, as_read: bool) -> Self {
        let mut provenance = Provenance::of(&entry, as_read);
        provenance.warnings.clear();
        let kept = provenance.has_doubts().then(|| entry.clone().into());
        Self { grid: entry.into_grid().into(), provenance: provenance.into(), entry: kept, as_read }
    }

    fn written(&self, target: Target) -> Result<String, WriteError> {
        self.entry.as_ref().map_or_else(|| write(&self.grid, target), |entry| write_entry(entry, target))
    }

    fn solution(&self, values: Vec<Number>) -> PyResult<Solution> {
        let unknowns = self.grid.keys().len();
        let given = values.len();
        let wrong = || invalid(format_args!("the puzzle has {unknowns} unknowns, but the solution has {given} values"));
        if unknowns == given { Ok(Solution::new(Numbering::of(&self.grid).values(&values)?)) } else { Err(wrong()) }
    }
}

#[pymethods]
impl Puzzle {
    /// From JSON that the package wrote, so a place in it would mean nothing to the user.
    #[new]
    #[pyo3(signature = (json, as_read = false))]
    fn new(json: &str, as_read: bool) -> PyResult<Self> {
        match Reader::new(json.as_bytes(), "input", &ReadOptions::default()).next() {
            Some(Ok(entry)) => Ok(Self::read(entry, as_read)),
            Some(Err(error)) if error.is_unsupported() => Err(unsupported(error.message())),
            Some(Err(error)) => Err(invalid(error.message())),
            None => Err(invalid("there is no puzzle")),
        }
    }

    fn __getnewargs__(&self) -> PyResult<(String, bool)> {
        Ok((self.write("json")?, self.as_read))
    }

    #[getter]
    fn inferred(&self) -> &[String] {
        self.provenance.inferred()
    }

    #[getter]
    fn unread(&self) -> &[String] {
        self.provenance.unread()
    }

    /// Whether 0 in an answer is a value, and not a blank.
    #[getter]
    fn zero_is_a_value(&self) -> bool {
        let zeros = vec!["0"; self.grid.keys().len()].join(" ");
        self.grid.genre().answer == [Layer::Bridges]
            || gridpuzzle::read_answer(&self.grid, &zeros).is_ok_and(|values| values.iter().any(Option::is_some))
    }

    #[getter]
    fn family(&self) -> &'static str {
        self.grid.family().name()
    }

    #[getter]
    fn digits(&self) -> Vec<Value> {
        self.grid.digits().iter().collect()
    }

    #[getter]
    fn givens_are_answers(&self) -> bool {
        self.grid.givens_are_answers()
    }

    #[getter]
    fn parameter(&self) -> Option<Value> {
        self.grid.parameter()
    }

    #[getter]
    fn marks(&self) -> BTreeMap<String, Vec<Value>> {
        self.grid.marks().map(|(spot, numbers)| (spot.to_string(), numbers.to_vec())).collect()
    }

    #[getter]
    fn regions(&self) -> Vec<Vec<(u16, u16)>> {
        let places = |cells: &Vec<Cell>| cells.iter().map(|cell| (cell.row, cell.column)).collect();
        self.grid.regions().iter().map(places).collect()
    }

    fn given(&self, row: usize, column: usize) -> Option<Value> {
        self.grid.given(Cell::new(row, column))
    }

    fn keys(&self) -> PyResult<Vec<PyKey>> {
        let has_bridges = self.grid.genre().answer == [Layer::Bridges];
        let python_key = |key: Key| match key {
            _ if has_bridges => {
                let [from, to] = key.linked().ok_or_else(|| unsupported(format_args!("{key} is no bridge")))?;
                Ok(PyKey::Bridge("bridge", from.row, from.column, to.row, to.column))
            }
            Key::Cell(cell) if cell.is_extra() => Ok(PyKey::Tagged("extra", cell.place().row, cell.column)),
            Key::Flag(flag, cell) => Ok(PyKey::Tagged(flag.name(), cell.row, cell.column)),
            Key::Cell(cell) => Ok(PyKey::Cell(cell.row, cell.column)),
            Key::Colour(cell) => Ok(PyKey::Tagged("colour", cell.row, cell.column)),
            Key::Horizontal(cell) => Ok(PyKey::Tagged("H", cell.row, cell.column)),
            Key::Vertical(cell) => Ok(PyKey::Tagged("V", cell.row, cell.column)),
            Key::Across(cell) => Ok(PyKey::Tagged("across", cell.row, cell.column)),
            Key::Down(cell) => Ok(PyKey::Tagged("down", cell.row, cell.column)),
            _ => Err(unsupported(format_args!("{key} has no Python form"))),
        };
        self.grid.keys().into_iter().map(python_key).collect()
    }

    /// The names that steps use for the unknowns, in the order of the keys.
    fn names(&self) -> Vec<String> {
        self.grid.keys().iter().map(ToString::to_string).collect()
    }

    fn transformed(&self, seed: u64) -> Self {
        gridpuzzle::transformed(&self.grid, seed).into()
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
            "pzprv3" => Target::Pzprv3,
            "non" => Target::Non,
            _ => {
                let known = "json, pzl, clp, line, fpuzzles, sudokupad, puzzlink, pzprv3 or non";
                return Err(invalid(format_args!("{format:?} is not a format; expected {known}")));
            }
        };
        let text = self.written(target).map_err(unsupported)?;
        Ok(if target == Target::Json { json::escaped(&text).into_owned() } else { text })
    }

    fn text(&self, values: Option<Vec<Number>>) -> PyResult<String> {
        values.map_or_else(
            || Ok(self.grid.format_puzzle()),
            |values| Ok(self.grid.format_solution(&self.solution(values)?)),
        )
    }

    fn svg(&self, values: Option<Vec<Number>>) -> PyResult<String> {
        let solution = values.map(|values| self.solution(values)).transpose()?;
        Ok(Picture::captioned(&self.grid, solution.as_ref(), "").to_string())
    }

    fn solution_json(&self, values: Vec<Number>) -> PyResult<String> {
        Ok(solution_json(&self.grid, &self.solution(values)?).to_string())
    }

    fn read_answer(&self, text: &str) -> PyResult<Vec<Option<Number>>> {
        let values = gridpuzzle::read_answer(&self.grid, text).map_err(invalid)?;
        let numbering = Numbering::of(&self.grid);
        Ok(values.into_iter().enumerate().map(|(index, value)| Some(numbering.number(index, value?))).collect())
    }

    fn solve(&self, py: Python, limits: &Limits) -> PyResult<Found> {
        let (_, found) = self.ask_quickly(py, limits, |request| {
            let solved = request.solve(limits.max_solutions);
            let found =
                (solved.report.outcome.name().into(), solved.report.complete, numbers_of(&self.grid, &solved.report));
            reply(&solved, found)
        })?;
        Ok(found)
    }

    fn count(&self, py: Python, limits: &Limits) -> PyResult<Reply<u64>> {
        self.ask_quickly(py, limits, |request| {
            let counted = request.count(limits.max_solutions);
            reply(&counted, counted.report.count)
        })
    }

    fn estimate(&self, py: Python, samples: u64, limits: &Limits) -> PyResult<Reply<(f64, f64)>> {
        self.ask(py, limits, |request| {
            let estimated = request.estimate(samples, None);
            reply(&estimated, (estimated.estimate.log10, estimated.estimate.relative_error))
        })
    }

    fn candidates(&self, py: Python, limits: &Limits) -> PyResult<Reply<Vec<Vec<Number>>>> {
        let found: Result<_, Failure> = self.ask(py, limits, |request| {
            let found = request.candidates()?;
            let numbers = |&key: &Key| found.values[&key].iter().map(|&value| self.grid.number(key, value)).collect();
            Ok(reply(&found, self.grid.keys().iter().map(numbers).collect()))
        })?;
        found.map_err(raised)
    }
}
