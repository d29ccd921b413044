//! The setter's subcommands.

mod answers;
pub mod candidates;
pub mod check;
pub mod count;
pub mod diagnose;
pub mod generate;
mod grade;
pub mod minimise;

use super::plumbing::{Format, Out, printable};
use std::fmt::Display;

const FORMATS: &[Format] = &[Format::Text, Format::Line, Format::Json];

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
