//! The `gridpuzzle` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    gridpuzzle::cli::run(std::env::args_os().skip(1)).into()
}
