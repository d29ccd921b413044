//! `--module` needs an interpreter, so the Python package takes over.

use super::plumbing::{Status, complain};
use clap::error::{ContextKind, ErrorKind};
use std::ffi::OsString;
use std::process::{Command, Stdio};

/// Set for the package, so that a hand-over can never go round in a circle.
const HANDED_OVER: &str = "GRIDPUZZLE_HANDED_OVER";

/// Whether a subcommand has met `--module`, which only the package can turn into a puzzle for it.
pub fn is_about_module(usage: &clap::Error) -> bool {
    let option = usage.get(ContextKind::InvalidArg).map(ToString::to_string);
    usage.kind() == ErrorKind::UnknownArgument && matches!(option.as_deref(), Some("-m" | "--module"))
}

/// Runs `python3 -m gridpuzzle` with the same arguments, and returns its exit status.
pub fn hand_over(args: &[OsString]) -> u8 {
    let python = std::env::var_os("GRIDPUZZLE_PYTHON").unwrap_or_else(|| "python3".into());
    if std::env::var_os(HANDED_OVER).is_none() && has_package(&python) {
        let status = Command::new(&python).args(["-m", "gridpuzzle"]).args(args).env(HANDED_OVER, "1").status();
        if let Ok(status) = status {
            return status.code().and_then(|code| code.try_into().ok()).unwrap_or(Status::BadInput as u8);
        }
    }
    let python = python.display();
    complain(
        "error",
        format_args!(
            "--module needs the gridpuzzle package for Python, which `{python}` cannot import. Install it with \
             `{python} -m pip install .` in a checkout of gridpuzzle, or name another interpreter in GRIDPUZZLE_PYTHON"
        ),
    );
    Status::BadInput as u8
}

fn has_package(python: &OsString) -> bool {
    // A bare folder named gridpuzzle imports too, so ask for something inside.
    let mut probe = Command::new(python);
    probe.args(["-c", "from gridpuzzle import solve"]).stdin(Stdio::null());
    probe.output().is_ok_and(|output| output.status.success())
}
