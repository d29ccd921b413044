//! Putting a command to a puzzle: its refusals become exceptions, and its warnings Python's.

use crate::errors::{raised, warn};
use crate::limits::Limits;
use crate::puzzle::Puzzle;
use gridpuzzle::commands::{self, Conclusion, Failure, Request, Status, json};
use pyo3::prelude::*;
use std::time::Duration;

/// Starting a thread takes longer than solving most puzzles, so a search first gets this long on the caller's.
const FIRST_TRY: Duration = Duration::from_millis(2);

/// Whether the time ran out, and the result or as much as there is of it.
pub type Reply<T> = (bool, T);

pub fn reply<T>(result: &impl Conclusion, value: T) -> Reply<T> {
    (result.status() == Status::TimedOut, value)
}

/// The line of JSON that the command line would print.
pub fn record(request: &Request, result: &impl Conclusion) -> Reply<String> {
    reply(result, json::to_string(&request.record(result)))
}

/// A command's value with its warnings, or why the puzzle gets no verdict.
type Answer<T> = Result<(T, Vec<String>), Failure>;

impl Puzzle {
    /// Runs a command on this thread.
    pub fn answer<T>(&self, limits: commands::Limits, command: impl FnOnce(&Request) -> T) -> Answer<T> {
        let request = Request::new(&self.grid, &self.provenance, limits);
        let request = request.map_err(|refusal| refusal.advising("Reading it with as_read=True"))?;
        Ok((command(&request), request.warnings().to_vec()))
    }

    /// Runs a command without the GIL, and until Ctrl-C.
    pub fn ask<T: Send>(&self, py: Python, limits: &Limits, command: impl FnOnce(&Request) -> T + Send) -> PyResult<T> {
        deliver(py, limits.run(py, || self.answer(limits.work.clone(), command))?)
    }

    /// As [`Self::ask`], for a command that is often over at once.
    pub fn ask_quickly<T: Send>(
        &self,
        py: Python,
        limits: &Limits,
        command: impl Fn(&Request) -> Reply<T> + Sync,
    ) -> PyResult<Reply<T>> {
        // Confirming a reading is a search of its own, which a short try must not cut off.
        if self.provenance.has_doubts() {
            return self.ask(py, limits, &command);
        }
        let mut first_try = limits.work.on_threads(1);
        first_try.timeout = Some(first_try.timeout.map_or(FIRST_TRY, |timeout| timeout.min(FIRST_TRY)));
        match py.detach(|| self.answer(first_try, &command)) {
            Ok(((true, _), _)) => self.ask(py, limits, &command),
            answer => deliver(py, answer),
        }
    }
}

fn deliver<T>(py: Python, answer: Answer<T>) -> PyResult<T> {
    let (value, warnings) = answer.map_err(raised)?;
    warnings.iter().try_for_each(|warning| warn(py, warning))?;
    Ok(value)
}
