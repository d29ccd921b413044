//! The exceptions of `gridpuzzle.errors`.

use gridpuzzle::ReadError;
use pyo3::{PyErr, import_exception};
use std::fmt::Display;

import_exception!(gridpuzzle.errors, GenerationError);
import_exception!(gridpuzzle.errors, PuzzleError);
import_exception!(gridpuzzle.errors, Timeout);
import_exception!(gridpuzzle.errors, UnsupportedError);

pub fn invalid(cause: impl Display) -> PyErr {
    PuzzleError::new_err(cause.to_string())
}

pub fn unsupported(cause: impl Display) -> PyErr {
    UnsupportedError::new_err(cause.to_string())
}

pub fn unreadable(error: &ReadError) -> PyErr {
    if error.is_unsupported() { unsupported(error) } else { invalid(error) }
}
