//! The exceptions of `gridpuzzle.errors`.

use gridpuzzle::commands::Failure;
use pyo3::import_exception;
use pyo3::prelude::*;
use std::ffi::CString;
use std::fmt::Display;

import_exception!(gridpuzzle.errors, GenerationError);
import_exception!(gridpuzzle.errors, PuzzleError);
import_exception!(gridpuzzle.errors, PuzzleWarning);
import_exception!(gridpuzzle.errors, Timeout);
import_exception!(gridpuzzle.errors, UnsupportedError);

pub fn invalid(cause: impl Display) -> PyErr {
    PuzzleError::new_err(cause.to_string())
}

pub fn unsupported(cause: impl Display) -> PyErr {
    UnsupportedError::new_err(cause.to_string())
}

pub fn raised(failure: impl Into<Failure>) -> PyErr {
    let failure = failure.into();
    if failure.is_unsupported() { unsupported(failure) } else { invalid(failure) }
}

/// Warns at the line that called the package's function.
pub fn warn(py: Python, message: &str) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PuzzleWarning>(), &CString::new(message.replace('\0', ""))?, 2)
}
