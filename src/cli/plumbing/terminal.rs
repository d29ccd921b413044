//! Keeps users' text from acting on a terminal.

pub use gridpuzzle_families::draw::printable;
use std::fmt::Display;
use std::io::Write;

/// Writes `label: message` to standard error, on one line.
pub fn complain(label: &str, message: impl Display) {
    let line = format!("{label}: {}\n", printable(&message.to_string()));
    // There is nowhere left to report a failure to.
    let _ = std::io::stderr().write_all(line.as_bytes());
}
