//! How long work may run: without the GIL, and until Ctrl-C.

use crate::errors::invalid;
use gridpuzzle::{Cancel, Outcome, Report, Solver};
use pyo3::prelude::*;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::{panic, thread, time::Duration};

pub const STACK_SIZE: usize = 16 << 20;
const MOST_THREADS: usize = 256;
/// A century is as good as for ever, and can still be added to a clock.
const LONGEST_SECONDS: f64 = 3.2e9;
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// Starting a thread takes longer than solving most puzzles, so a search first gets this long on the caller's.
const FIRST_TRY: Duration = Duration::from_millis(2);

/// The options of one call, checked.
#[pyclass(frozen, module = "gridpuzzle._native")]
pub struct Limits {
    pub threads: usize,
    pub max_solutions: Option<u64>,
    pub timeout: Option<Duration>,
    pub cancel: Cancel,
}

#[pymethods]
impl Limits {
    #[new]
    pub fn new(processes: i64, max_sols: i64, timeout: Option<f64>) -> PyResult<Self> {
        let threads = usize::try_from(processes).map_err(|_| invalid("processes must be 0 or more"))?;
        if max_sols == 0 || max_sols < -1 {
            return Err(invalid("max_sols must be 1 or more, or -1 for all"));
        }
        if timeout.is_some_and(|seconds| seconds.is_nan() || seconds <= 0.0) {
            return Err(invalid("timeout must be a number of seconds above 0, or None"));
        }
        Ok(Self {
            threads: threads.clamp(1, MOST_THREADS),
            max_solutions: max_sols.try_into().ok(),
            timeout: timeout.map(|seconds| Duration::from_secs_f64(seconds.min(LONGEST_SECONDS))),
            cancel: Cancel::new(),
        })
    }
}

impl Limits {
    pub fn solver(&self) -> Solver {
        let solver = Solver::new().processes(self.threads).max_solutions(self.max_solutions);
        solver.timeout(self.timeout).cancel(self.cancel.clone())
    }

    /// Python runs signal handlers only on its main thread, so the work gets another and the caller keeps watch.
    /// The work must end soon after `self.cancel` is cancelled.
    pub fn run<T: Send>(&self, py: Python, work: impl FnOnce() -> T + Send) -> PyResult<T> {
        py.detach(|| {
            thread::scope(|scope| {
                let (running, watch) = mpsc::channel::<()>();
                let worker = thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, move || {
                    let _running = running;
                    work()
                })?;
                while watch.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    Python::attach(|py| py.check_signals()).inspect_err(|_| self.cancel.cancel())?;
                }
                Ok(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
            })
        })
    }

    /// As [`Self::run`], for a search that is often over at once.
    pub fn search(&self, py: Python, search: impl Fn(Solver) -> Report + Sync) -> PyResult<Report> {
        let first_try = Some(self.timeout.map_or(FIRST_TRY, |timeout| timeout.min(FIRST_TRY)));
        match py.detach(|| search(self.solver().processes(1).timeout(first_try))) {
            report if report.outcome != Outcome::TimedOut => Ok(report),
            _ => self.run(py, || search(self.solver())),
        }
    }
}
