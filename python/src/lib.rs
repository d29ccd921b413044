//! `gridpuzzle._native`: what the Python package needs from Rust. The package's public face is written in Python.
#![cfg(feature = "extension")]

mod asking;
mod batch;
mod errors;
mod limits;
mod logic;
mod model;
mod numbers;
mod puzzle;
mod reading;
mod setter;
mod tables;

use pyo3::prelude::*;
use std::ffi::OsString;

/// Runs the command line. `launcher` is how to start another copy of it.
#[pyfunction]
fn run_command(py: Python, launcher: Vec<OsString>, args: Vec<OsString>) -> u8 {
    py.detach(|| gridpuzzle::cli::run_hosted(&launcher, args))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        batch::{Batch, solve_list, solve_text},
        limits::Limits,
        logic::Logic,
        model::search_model,
        puzzle::Puzzle,
        reading::{example, families, read},
        run_command,
        setter::{check, diagnose, generate, generate_part, generate_records, minimise},
        tables::{call_each, canonical_cells, solve_cells},
    };

    #[pymodule_export]
    const MOST_SIDE: usize = gridpuzzle::limits::SIDE;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
