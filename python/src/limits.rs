//! How long work may run: without the GIL, and until Ctrl-C.

use crate::errors::invalid;
use gridpuzzle::{Cancel, commands};
use pyo3::prelude::*;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::{panic, thread, time::Duration};

pub const STACK_SIZE: usize = 16 << 20;
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// The options of one call, checked.
#[pyclass(frozen, module = "gridpuzzle._native")]
pub struct Limits {
    /// What the commands get.
    pub work: commands::Limits,
    pub max_solutions: Option<u64>,
}

#[pymethods]
impl Limits {
    #[new]
    pub fn new(processes: i64, max_sols: i64, timeout: Option<f64>) -> PyResult<Self> {
        let threads = usize::try_from(processes).map_err(|_| invalid("processes must be 0 or more"))?;
        if max_sols == 0 || max_sols < -1 {
            return Err(invalid("max_sols must be 1 or more, or -1 for all"));
        }
        let not_a_time = || invalid("timeout must be a number of seconds above 0, or None");
        let timeout =
            timeout.map(|seconds| commands::Limits::timeout_of(seconds).ok_or_else(not_a_time)).transpose()?;
        let work = commands::Limits { threads: commands::Limits::threads_for(threads), timeout, cancel: Cancel::new() };
        Ok(Self { work, max_solutions: max_sols.try_into().ok() })
    }
}

impl Limits {
    pub fn is_cancelled(&self) -> bool {
        self.work.cancel.is_cancelled()
    }

    /// Python runs signal handlers only on its main thread, so the work gets another and the caller keeps watch.
    /// The work must end soon after its flag is cancelled.
    pub fn run<T: Send>(&self, py: Python, work: impl FnOnce() -> T + Send) -> PyResult<T> {
        py.detach(|| {
            thread::scope(|scope| {
                let (running, watch) = mpsc::channel::<()>();
                let worker = thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, move || {
                    let _running = running;
                    work()
                })?;
                while watch.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    if let Err(interrupt) = Python::attach(|py| py.check_signals()) {
                        self.work.cancel.cancel();
                        return Err(interrupt);
                    }
                }
                Ok(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
            })
        })
    }
}
