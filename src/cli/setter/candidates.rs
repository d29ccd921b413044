//! `candidates`: the values that occur in some solution.

use super::{FORMATS, status};
use crate::cli::logic::record;
use crate::cli::plumbing::{Failure, Format, Input, Options, Out, Session, Status, printable};
use crate::{Cell, Family, Grid, Key, Outcome, Value};
use serde_json::json;
use std::collections::BTreeMap;

/// List, for each cell or edge, exactly the values that it has in some solution
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridpuzzle candidates draft.json
  gridpuzzle candidates --str 'https://sudokupad.app/...' --format json")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// How to print; `line` gives the lists in reading order
    #[arg(long, default_value = "text", value_parser = Format::among(FORMATS), ignore_case = true)]
    format: Format,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    Session::new(&args.options, args.format).each_puzzle(&args.input, |job, out| {
        let grid = job.grid();
        let found = job.solver().candidates(grid);
        let outcome = match found.values.iter().map(Vec::len).max() {
            _ if !found.complete => Outcome::TimedOut,
            Some(0) => Outcome::Unsatisfiable,
            Some(1) => Outcome::Unique,
            _ => Outcome::Multiple,
        };
        let table = Table { grid, values: grid.keys().into_iter().zip(&found.values).collect() };
        match (args.format, outcome) {
            (Format::Json, _) => {
                let result =
                    json!({ "outcome": outcome.name(), "complete": found.complete, "candidates": table.json() });
                record(job, &result, out);
            }
            (Format::Line, Outcome::TimedOut | Outcome::Unsatisfiable) => writeln!(out, "{outcome}"),
            (Format::Line, _) => {
                writeln!(out, "{}", grid.keys().into_iter().map(|key| table.text(key)).collect::<Vec<_>>().join(" "));
            }
            _ => {
                job.heading(grid, out);
                table.write(outcome, out);
            }
        }
        Ok(status(outcome, found.complete))
    })
}

struct Table<'a> {
    grid: &'a Grid,
    values: BTreeMap<Key, &'a Vec<Value>>,
}

impl Table<'_> {
    /// The keys as rows, under the names that a solution has in JSON.
    fn layers(&self) -> Vec<(&'static str, Vec<Vec<Key>>)> {
        let layer = |name, key: fn(Cell) -> Key, down: usize, right: usize| {
            let row = |row| (0..self.grid.columns() + right).map(|column| key(Cell::new(row, column))).collect();
            (name, (0..self.grid.rows() + down).map(row).collect())
        };
        match self.grid.family() {
            Family::Slitherlink => {
                vec![layer("horizontal", Key::Horizontal, 1, 0), layer("vertical", Key::Vertical, 0, 1)]
            }
            Family::ColouredSudoku => vec![layer("values", Key::Cell, 0, 0), layer("colours", Key::Colour, 0, 0)],
            _ => vec![layer("values", Key::Cell, 0, 0)],
        }
    }

    fn colours(&self, values: &[Value]) -> Vec<&str> {
        values.iter().map(|&colour| self.grid.colours()[usize::from(colour) - 1].as_str()).collect()
    }

    fn json(&self) -> serde_json::Value {
        let list = |key: &Key| match (key, self.values.get(key)) {
            (Key::Colour(_), Some(values)) => json!(self.colours(values)),
            (_, values) => json!(values),
        };
        let rows = |rows: Vec<Vec<Key>>| rows.iter().map(|row| row.iter().map(list).collect()).collect::<Vec<Vec<_>>>();
        self.layers().into_iter().map(|(name, keys)| (name, rows(keys))).collect()
    }

    fn text(&self, key: Key) -> String {
        let separator = if self.grid.max_value() > 9 { "," } else { "" };
        match (key, self.values.get(&key)) {
            (_, None) => "#".into(),
            (_, Some(values)) if values.is_empty() => "?".into(),
            (Key::Colour(_), Some(values)) => printable(&self.colours(values).join(",")).to_string(),
            (_, Some(values)) => values.iter().map(Value::to_string).collect::<Vec<_>>().join(separator),
        }
    }

    fn write(&self, outcome: Outcome, out: &mut Out) {
        match outcome {
            Outcome::Unsatisfiable => return writeln!(out, "The puzzle has no solution."),
            Outcome::TimedOut => writeln!(out, "Timed out: these values are possible, but there may be more."),
            _ => {}
        }
        if self.grid.family() == Family::Slitherlink {
            return self.write_edges(out);
        }
        for (_, keys) in self.layers() {
            let rows: Vec<Vec<String>> =
                keys.iter().map(|row| row.iter().map(|&key| self.text(key)).collect()).collect();
            let widths: Vec<usize> =
                (0..rows[0].len()).map(|at| rows.iter().fold(0, |most, row| row[at].len().max(most))).collect();
            for row in &rows {
                let padded: Vec<_> = row
                    .iter()
                    .zip(&widths)
                    .map(|(text, &width)| format!("{text}{}", " ".repeat(width - text.len())))
                    .collect();
                writeln!(out, "{}", padded.join("  ").trim_end());
            }
        }
    }

    /// A line for an edge of every solution, `x` for an edge of none, and `?` for one of some.
    fn write_edges(&self, out: &mut Out) {
        let edge = |key: Key, line: &'static str| match self.values.get(&key).map(|values| values.as_slice()) {
            None => "",
            Some([1]) => line,
            Some([0]) => "x",
            Some(_) => "?",
        };
        for row in 0..=self.grid.rows() {
            let cells = || (0..=self.grid.columns()).map(|column| Cell::new(row, column));
            let clue = |cell| self.grid.given(cell).map_or(String::new(), |count| count.to_string());
            let across: String = cells().map(|cell| format!("+{:^3}", edge(Key::Horizontal(cell), "---"))).collect();
            let down: String =
                cells().map(|cell| format!("{}{:^3}", edge(Key::Vertical(cell), "|"), clue(cell))).collect();
            writeln!(out, "{}", format!("{}\n{down}", across.trim_end()).trim_end());
        }
    }
}
