//! Batches for `gridpuzzle.batch`. Cells cross as bytes, one for each, and other results as JSON.

use crate::errors::{invalid, raised};
use crate::limits::{Limits, STACK_SIZE};
use gridpuzzle::commands::Call;
use gridpuzzle::{Canonical, Outcome, Report};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyBytes;
use rayon::prelude::*;
use std::ops::ControlFlow;

/// The rows that a thread takes at a time.
const CHUNK: usize = 256;

/// A pool is made for each call, since a lasting one would not survive a fork.
fn in_pool<T: Send>(py: Python, limits: &Limits, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(limits.work.threads).stack_size(STACK_SIZE).build();
    let pool = pool.map_err(invalid)?;
    limits.run(py, || pool.install(work))
}

/// The reply to one call for each puzzle, with its answer if there are any.
#[pyfunction]
pub fn call_each(
    py: Python,
    call: &str,
    puzzles: Vec<PyBackedStr>,
    answers: Vec<PyBackedStr>,
    limits: &Limits,
) -> PyResult<Vec<String>> {
    let call = Call::parse(call).map_err(raised)?;
    let alone = limits.work.on_threads(1);
    let reply = |(at, puzzle): (usize, &PyBackedStr)| {
        let mut call = call.clone();
        call.puzzle = puzzle.to_string();
        call.answer = answers.get(at).map(ToString::to_string).unwrap_or_default();
        if limits.is_cancelled() { String::new() } else { call.reply(&alone) }
    };
    in_pool(py, limits, || puzzles.par_iter().enumerate().map(reply).collect())
}

/// The place of an outcome in `gridpuzzle.batch.OUTCOMES`.
fn code(report: &Report) -> u8 {
    match report.outcome {
        Outcome::Unique => 0,
        Outcome::Multiple => 1,
        Outcome::Unsatisfiable => 2,
        Outcome::TimedOut => 4,
        _ => 3,
    }
}

const ERROR: u8 = 5;

fn is_classic(cells: &[u8; 81]) -> bool {
    cells.iter().fold(0, |most, &cell| cell.max(most)) <= 9
}

/// For classic Sudokus of 81 bytes each: a byte for each outcome, and the first solutions, with zeros for none.
#[pyfunction]
pub fn solve_cells<'py>(py: Python<'py>, cells: &[u8], limits: &Limits) -> PyResult<[Bound<'py, PyBytes>; 2]> {
    let puzzles: &[[u8; 81]] = cells.as_chunks().0;
    let solver = limits.work.on_threads(1).solver().max_solutions(limits.max_solutions);
    let solve = |((puzzle, solution), outcome): ((&[u8; 81], &mut [u8; 81]), &mut u8)| {
        if is_classic(puzzle) && !limits.is_cancelled() {
            *outcome = code(&solver.for_each_classic(puzzle, |found| {
                if solution[0] == 0 {
                    *solution = *found;
                }
                ControlFlow::Continue(())
            }));
        }
    };
    let mut outcomes = vec![ERROR; puzzles.len()];
    let solutions = PyBytes::new_with(py, cells.len(), |solutions| {
        let rows = puzzles.par_iter().zip(solutions.as_chunks_mut().0).zip(&mut outcomes);
        in_pool(py, limits, || rows.with_min_len(CHUNK).for_each(solve))
    })?;
    Ok([PyBytes::new(py, &outcomes), solutions])
}

/// For classic Sudokus of 81 bytes each: the line and the short hash of each, or `None` if a cell is no digit.
#[pyfunction]
pub fn canonical_cells(py: Python, cells: &[u8], limits: &Limits) -> PyResult<Vec<Option<(String, String)>>> {
    let form = |puzzle: &[u8; 81]| {
        let form = (is_classic(puzzle) && !limits.is_cancelled()).then(|| Canonical::of_classic(puzzle))?;
        Some((form.line().to_owned(), form.short_hash()))
    };
    in_pool(py, limits, || cells.as_chunks().0.par_iter().with_min_len(CHUNK).map(form).collect())
}
