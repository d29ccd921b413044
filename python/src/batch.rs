//! Many puzzles in one call. A plain 9x9 line becomes neither a `Grid` nor a Python object.

use crate::errors::{invalid, unsupported};
use crate::limits::{Limits, STACK_SIZE};
use crate::numbers::Numbering;
use crate::puzzle::{Found, Puzzle};
use crate::reading::{read_options, warnings_of};
use gridpuzzle::commands::{self, solution_line};
use gridpuzzle::{Entry, Family, Grid, ReadError, ReadOptions, Reader, Report, Solver, Value};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::{PyList, PyString};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow;

type Classic = [u8; 81];

enum Task {
    Classic(Classic),
    Grid(Puzzle),
    Failed(Failure),
}

/// Why there is no puzzle to solve.
#[derive(Deserialize, Serialize)]
struct Failure {
    message: String,
    unsupported: bool,
}

impl From<commands::Failure> for Failure {
    fn from(failure: commands::Failure) -> Self {
        Self { message: failure.to_string(), unsupported: failure.is_unsupported() }
    }
}

#[derive(Deserialize, Serialize)]
enum Case {
    /// The digits are those of the givens, then of each solution.
    Classic {
        verdict: Verdict,
        digits: Vec<u8>,
    },
    Grid {
        verdict: Verdict,
        puzzle: Puzzle,
        solutions: Vec<Vec<Value>>,
    },
    Failed(Failure),
}

#[derive(Deserialize, Serialize)]
struct Verdict {
    outcome: Cow<'static, str>,
    complete: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

impl Verdict {
    fn of(report: &Report) -> Self {
        Self { outcome: report.outcome.name().into(), complete: report.complete, warnings: Vec::new() }
    }

    fn with(&self, grid: &Grid, solutions: &[Vec<Value>]) -> Found {
        let numbering = Numbering::of(grid);
        (self.outcome.to_string(), self.complete, solutions.iter().map(|values| numbering.numbers(values)).collect())
    }
}

impl Task {
    fn new(entry: Result<Entry, ReadError>, as_read: bool) -> Self {
        match entry {
            Ok(entry) => match entry.classic() {
                Some(&givens) => Self::Classic(givens),
                None => Self::Grid(Puzzle::read(entry, as_read)),
            },
            Err(error) => Self::Failed(commands::Failure::from(error).into()),
        }
    }

    /// `solver` keeps to `limits` on one thread. It is made once, for the plain lines.
    fn solve(self, solver: &Solver, limits: &Limits) -> Case {
        match self {
            Self::Classic(givens) => {
                let mut digits = Vec::with_capacity(2 * givens.len());
                digits.extend(givens);
                let report = solver.for_each_classic(&givens, |solution| {
                    digits.extend(solution);
                    ControlFlow::Continue(())
                });
                Case::Classic { verdict: Verdict::of(&report), digits }
            }
            Self::Grid(puzzle) => {
                match puzzle.answer(limits.work.on_threads(1), |request| request.solve(limits.max_solutions).report) {
                    Ok((report, warnings)) => {
                        let verdict = Verdict { warnings, ..Verdict::of(&report) };
                        let solutions = report.solutions.iter().map(|solution| solution.values().to_vec()).collect();
                        Case::Grid { verdict, puzzle, solutions }
                    }
                    Err(refusal) => Case::Failed(refusal.into()),
                }
            }
            Self::Failed(failure) => Case::Failed(failure),
        }
    }
}

#[pyclass(frozen, module = "gridpuzzle._native")]
pub struct Batch {
    cases: Vec<Case>,
    #[pyo3(get)]
    warnings: Vec<String>,
}

impl Batch {
    /// The warnings are the reader's, to which those of the verdicts are added.
    fn of(cases: Vec<Case>, mut warnings: Vec<String>) -> Self {
        for (index, case) in cases.iter().enumerate() {
            if let Case::Grid { verdict, .. } = case {
                warnings.extend(verdict.warnings.iter().map(|warning| format!("puzzle {index}: {warning}")));
            }
        }
        Self { cases, warnings }
    }
}

#[pymethods]
impl Batch {
    /// From what [`Self::__getnewargs__`] gave, for pickle.
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        Ok(Self { cases: serde_json::from_str(json).map_err(invalid)?, warnings: Vec::new() })
    }

    fn __getnewargs__(&self) -> PyResult<(String,)> {
        Ok((serde_json::to_string(&self.cases).map_err(invalid)?,))
    }

    fn __len__(&self) -> usize {
        self.cases.len()
    }

    fn outcomes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let mut names = HashMap::new();
        let outcomes = self.cases.iter().map(|case| match case {
            Case::Classic { verdict, .. } | Case::Grid { verdict, .. } => &*verdict.outcome,
            Case::Failed(failure) if failure.unsupported => "unsupported",
            Case::Failed(_) => "error",
        });
        PyList::new(py, outcomes.map(|name| names.entry(name).or_insert_with(|| PyString::new(py, name)).clone()))
    }

    fn lines<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let line = |case: &Case| match case {
            Case::Classic { digits, .. } => {
                let first: &Classic = digits.as_chunks().0.get(1)?;
                Some(PyString::new(py, str::from_utf8(&first.map(|digit| b'0' + digit)).ok()?))
            }
            Case::Grid { puzzle, solutions, .. } => {
                Some(PyString::new(py, &solution_line(&puzzle.grid, solutions.first()?).to_string()))
            }
            _ => None,
        };
        PyList::new(py, self.cases.iter().map(line))
    }

    fn errors(&self) -> BTreeMap<usize, String> {
        let message = |(index, case): (usize, &Case)| match case {
            Case::Failed(failure) => Some((index, failure.message.clone())),
            _ => None,
        };
        self.cases.iter().enumerate().filter_map(message).collect()
    }

    fn case(&self, index: usize) -> PyResult<(Puzzle, Found)> {
        match self.cases.get(index).ok_or_else(|| invalid("there is no such puzzle"))? {
            Case::Classic { verdict, digits } => {
                let mut grids =
                    digits.chunks(81).map(|cells| cells.iter().copied().map(Value::from).collect::<Vec<_>>());
                let grid = Grid::builder(Family::Sudoku, 9, 9).givens(&grids.next().unwrap_or_default()).build();
                let grid = grid.map_err(invalid)?;
                let found = verdict.with(&grid, &grids.collect::<Vec<_>>());
                Ok((grid.into(), found))
            }
            Case::Grid { verdict, puzzle, solutions } => Ok((puzzle.clone(), verdict.with(&puzzle.grid, solutions))),
            Case::Failed(failure) if failure.unsupported => Err(unsupported(&failure.message)),
            Case::Failed(failure) => Err(invalid(&failure.message)),
        }
    }
}

/// How to read the puzzles, and what the reader has said of them.
struct Reading {
    options: ReadOptions,
    as_read: bool,
    warnings: Vec<String>,
}

impl Reading {
    fn new(family: Option<&str>, as_read: bool) -> PyResult<Self> {
        Ok(Self { options: read_options(family)?, as_read, warnings: Vec::new() })
    }

    fn tasks<'a>(&'a mut self, text: &'a [u8], source: &'a str) -> impl Iterator<Item = Task> + 'a {
        Reader::new(text, source, &self.options).map(move |entry| {
            if let Ok(entry) = &entry {
                self.warnings.extend(warnings_of(entry, source));
            }
            Task::new(entry, self.as_read)
        })
    }
}

/// A pool is made for each call, since a lasting one would not survive a fork.
fn solve_all(tasks: impl Iterator<Item = Task>, limits: &Limits) -> Vec<Case> {
    let solver = limits.work.on_threads(1).solver().max_solutions(limits.max_solutions);
    let tasks = tasks.take_while(|_| !limits.is_cancelled());
    let builder = rayon::ThreadPoolBuilder::new().num_threads(limits.work.threads).stack_size(STACK_SIZE);
    let Some(pool) = (limits.work.threads > 1).then(|| builder.build().ok()).flatten() else {
        return tasks.map(|task| task.solve(&solver, limits)).collect();
    };
    let tasks: Vec<Task> = tasks.collect();
    let solve = |task: Task| (!limits.is_cancelled()).then(|| task.solve(&solver, limits));
    pool.install(|| tasks.into_par_iter().map(solve).collect::<Option<_>>()).unwrap_or_default()
}

#[pyfunction]
pub fn solve_text(
    py: Python,
    text: &[u8],
    source: &str,
    family: Option<&str>,
    as_read: bool,
    limits: &Limits,
) -> PyResult<Batch> {
    let mut reading = Reading::new(family, as_read)?;
    let cases = limits.run(py, || solve_all(reading.tasks(text, source), limits))?;
    Ok(Batch::of(cases, reading.warnings))
}

#[derive(FromPyObject)]
pub enum Item {
    Text(PyBackedStr),
    Bytes(PyBackedBytes),
    Puzzle(Puzzle),
}

fn plain_line(text: &[u8]) -> Option<Classic> {
    let cells: Classic = text.trim_ascii_end().try_into().ok()?;
    let is_plain = cells.iter().fold(true, |plain, &cell| plain & (cell.is_ascii_digit() | (cell == b'.')));
    is_plain.then(|| cells.map(|cell| cell.saturating_sub(b'0')))
}

fn item_task(index: usize, item: &Item, reading: &mut Reading) -> Task {
    let text = match item {
        Item::Puzzle(puzzle) => return Task::Grid(puzzle.clone()),
        Item::Text(text) => text.as_bytes(),
        Item::Bytes(bytes) => bytes,
    };
    if let Some(cells) =
        plain_line(text).filter(|_| reading.options.class.is_none_or(|family| family == Family::Sudoku))
    {
        return Task::Classic(cells);
    }
    let source = format!("item {index}");
    let read: Vec<Task> = reading.tasks(text, &source).collect();
    let several =
        |read: Vec<Task>| Failure { message: format!("{source} holds {} puzzles", read.len()), unsupported: false };
    <[Task; 1]>::try_from(read).map_or_else(|read| Task::Failed(several(read)), |[task]| task)
}

#[pyfunction]
pub fn solve_list(
    py: Python,
    items: Vec<Item>,
    family: Option<&str>,
    as_read: bool,
    limits: &Limits,
) -> PyResult<Batch> {
    let mut reading = Reading::new(family, as_read)?;
    let tasks = items.iter().enumerate().map(|(index, item)| item_task(index, item, &mut reading));
    let cases = limits.run(py, || solve_all(tasks, limits))?;
    Ok(Batch::of(cases, reading.warnings))
}
