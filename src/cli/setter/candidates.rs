//! `candidates`: the values that occur in some solution.

use super::FORMATS;
use crate::cli::plumbing::{Failure, Format, Input, Options, Out, Session, Status, printable};
use crate::commands::{CandidateTables, Conclusion, Table};
use crate::{Cell, Grid, Key, Outcome, Value};
use gridpuzzle_families::Layer;
use gridpuzzle_families::draw::given_text;
use gridpuzzle_families::genre::Look;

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
        let are_digits = grid.max_value() <= 9 && grid.number(Key::Cell(Cell::new(0, 0)), 0) == 0;
        let text = Text { grid, found, separator: if are_digits { "" } else { "," } };
        match (args.format, found.outcome) {
            (Format::Json, _) => out.json_line(&request.record(found)),
            (Format::Line, Outcome::TimedOut | Outcome::Unsatisfiable) => writeln!(out, "{}", found.outcome),
            (Format::Line, _) => {
                writeln!(out, "{}", text.line());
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
    /// The list of each unknown. A bridge has one for each of its links, and a link that none can cross has a 0.
    fn line(&self) -> String {
        let lists: Vec<_> = if self.grid.genre().answer == [Layer::Bridges] {
            let links = self.found.tables.iter().flat_map(|table| table.rows.concat());
            links.map(|key| key.map_or("0".to_owned(), |key| self.list(Some(key)))).collect()
        } else {
            self.grid.keys().into_iter().map(|key| self.list(Some(key))).collect()
        };
        lists.join(" ")
    }

    /// A value as the genre writes it.
    fn name(&self, key: Key, value: Value) -> String {
        match self.grid.genre().look {
            Look::Diagonals => Look::Diagonals.states()[usize::from(value)].to_owned(),
            look => look.number(self.grid.number(key, value)),
        }
    }

    fn list(&self, key: Option<Key>) -> String {
        let Some(key) = key else { return "#".into() };
        match (key, &self.found.values[&key][..]) {
            (_, []) => "?".into(),
            (Key::Colour(_), _) => printable(&self.found.colours(key).join(",")),
            (_, values) => {
                let numbers: Vec<_> = values.iter().map(|&value| self.name(key, value)).collect();
                numbers.join(self.separator)
            }
        }
    }

    fn write(&self, out: &mut Out) {
        match self.found.outcome {
            Outcome::Unsatisfiable => return writeln!(out, "The puzzle has no solution."),
            Outcome::TimedOut => writeln!(out, "Timed out: these values are possible, but there may be more."),
            _ => {}
        }
        for table in &self.found.tables {
            if table.rows.iter().flatten().flatten().any(|key| !key.is_segment()) {
                self.write_table(table, out);
            }
        }
        let lattice = self.grid.lattice();
        if lattice.has(Layer::Edges) || lattice.has(Layer::Walls) {
            self.write_edges(out);
        } else if lattice.has(Layer::Links) {
            self.write_links(out);
        } else if lattice.has(Layer::Bridges) {
            for key in lattice.keys() {
                writeln!(out, "{key}  {}", self.list(Some(key)));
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

    /// A line for a segment of every solution, `x` for one of none, and `?` for one of some.
    fn segment(&self, key: Key, line: &'static str) -> &'static str {
        match self.found.values.get(&key).map(Vec::as_slice) {
            None => "",
            Some([1]) => line,
            Some([0]) => "x",
            Some(_) => "?",
        }
    }

    fn clue(&self, cell: Cell) -> Option<String> {
        let value = self.grid.given(cell).filter(|_| !self.grid.givens_are_answers())?;
        Some(given_text(self.grid, value))
    }

    fn write_edges(&self, out: &mut Out) {
        let above = |cell| format!("+{:^3}", self.segment(Key::Horizontal(cell), "---"));
        let beside =
            |cell| format!("{:1}{:^3}", self.segment(Key::Vertical(cell), "|"), self.clue(cell).unwrap_or_default());
        write_rows(self.grid.rows() + 1, self.grid.columns() + 1, [&above, &beside], out);
    }

    fn write_links(&self, out: &mut Out) {
        let beside = |cell| {
            let clue = self.clue(cell).unwrap_or("+".into());
            let room = 4usize.saturating_sub(clue.chars().count());
            format!("{clue}{:^room$.room$}", self.segment(Key::Across(cell), "---"))
        };
        let below = |cell| format!("{:4}", self.segment(Key::Down(cell), "|"));
        write_rows(self.grid.rows(), self.grid.columns(), [&beside, &below], out);
    }
}

/// Two lines of text for each row of points.
fn write_rows(rows: usize, columns: usize, lines: [&dyn Fn(Cell) -> String; 2], out: &mut Out) {
    for row in 0..rows {
        let [first, second] =
            lines.map(|text| (0..columns).map(|column| text(Cell::new(row, column))).collect::<String>());
        writeln!(out, "{}", format!("{}\n{second}", first.trim_end()).trim_end());
    }
}
