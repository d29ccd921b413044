//! The setter's subcommands.

pub mod candidates;
pub mod check;
pub mod count;
pub mod diagnose;
pub mod generate;
pub mod minimise;

use super::plumbing::{Format, Job, Out, Status, printable};
use crate::{Outcome, Setter};
use std::fmt::Display;

const FORMATS: &[Format] = &[Format::Text, Format::Line, Format::Json];

/// A setter that honours `--processes`, `--timeout` and Ctrl-C.
fn setter(job: &Job) -> Setter {
    Setter::new().processes(job.threads).timeout(job.session.timeout).cancel(job.session.cancel.clone())
}

/// Work that the clock cut short is a timeout, even if the verdict on the puzzle is known.
fn status(outcome: Outcome, complete: bool) -> Status {
    if complete { outcome.into() } else { Status::TimedOut }
}

/// Writes a title, then each item on a line of its own.
fn write_list(title: impl Display, items: &[impl ToString], out: &mut Out) {
    writeln!(out, "{title}");
    items.iter().for_each(|item| writeln!(out, "  {}", printable(&item.to_string())));
}

/// Writes a word and the items on one line.
fn write_line(word: impl Display, items: &[impl ToString], out: &mut Out) {
    write!(out, "{word}");
    items.iter().for_each(|item| write!(out, "; {}", printable(&item.to_string())));
    writeln!(out);
}
