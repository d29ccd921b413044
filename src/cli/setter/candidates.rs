//! `candidates`: the values that occur in some solution.

use super::FORMATS;
use crate::cli::plumbing::{Failure, Format, Input, Options, Out, Session, Status, printable};
use crate::commands::{CandidateTables, Conclusion, Table};
use crate::{Cell, Grid, Key, Outcome, Value};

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
    Session::new(&args.options, args.format).each_request(&args.input, |job, request, out| {
        let found = &request.candidates()?;
        let grid = job.grid();
        let text = Text { grid, found, separator: if grid.max_value() > 9 { "," } else { "" } };
        match (args.format, found.outcome) {
            (Format::Json, _) => out.json_line(&request.record(found)),
            (Format::Line, Outcome::TimedOut | Outcome::Unsatisfiable) => writeln!(out, "{}", found.outcome),
            (Format::Line, _) => {
                let lists: Vec<_> = grid.keys().into_iter().map(|key| text.list(Some(key))).collect();
                writeln!(out, "{}", lists.join(" "));
            }
            _ => {
                job.heading(out);
                text.write(out);
            }
        }
        Ok(found.status())
    })
}

struct Text<'a> {
    grid: &'a Grid,
    found: &'a CandidateTables<'a>,
    /// Between the values of one key.
    separator: &'static str,
}

impl Text<'_> {
    fn list(&self, key: Option<Key>) -> String {
        let Some(key) = key else { return "#".into() };
        match (key, &self.found.values[&key][..]) {
            (_, []) => "?".into(),
            (Key::Colour(_), _) => printable(&self.found.colours(key).join(",")),
            (_, values) => values.iter().map(Value::to_string).collect::<Vec<_>>().join(self.separator),
        }
    }

    fn write(&self, out: &mut Out) {
        match self.found.outcome {
            Outcome::Unsatisfiable => return writeln!(out, "The puzzle has no solution."),
            Outcome::TimedOut => writeln!(out, "Timed out: these values are possible, but there may be more."),
            _ => {}
        }
        for table in &self.found.tables {
            match table.rows.iter().flatten().flatten().next() {
                Some(Key::Horizontal(_)) => self.write_edges(out),
                // They were drawn with the horizontal ones.
                Some(Key::Vertical(_)) => {}
                _ => self.write_table(table, out),
            }
        }
    }

    fn write_table(&self, table: &Table, out: &mut Out) {
        let lists = |row: &Vec<Option<Key>>| row.iter().map(|&key| self.list(key)).collect();
        let rows: Vec<Vec<String>> = table.rows.iter().map(lists).collect();
        let width = |column: usize| rows.iter().fold(0, |most, row| row[column].chars().count().max(most));
        let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
        for row in &rows {
            let pad = |(text, width): (&String, &usize)| text.clone() + &" ".repeat(width - text.chars().count());
            let padded: Vec<_> = row.iter().zip(&widths).map(pad).collect();
            writeln!(out, "{}", padded.join("  ").trim_end());
        }
    }

    /// A line for an edge of every solution, `x` for an edge of none, and `?` for one of some.
    fn write_edges(&self, out: &mut Out) {
        let edge = |key: Key, line: &'static str| match self.found.values.get(&key).map(|values| values.as_slice()) {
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
