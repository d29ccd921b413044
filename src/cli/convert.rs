//! `convert`: the same puzzles in another format.

use super::pictures::{document, print_document};
use super::plumbing::{Failure, Format, Input, Job, Options, Out, Session, Status, printable};
use crate::commands::json;
use crate::{Picture, Target, write, write_entry};

const FORMATS: &[Format] = &[
    Format::Json,
    Format::Pzl,
    Format::Clp,
    Format::Line,
    Format::FPuzzles,
    Format::SudokuPad,
    Format::PuzzLink,
    Format::Pzprv3,
    Format::Non,
    Format::Text,
    Format::Svg,
    Format::Html,
];

/// Write puzzles in another format, or as links to play in a browser
///
/// A format that would lose a rule is refused.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridpuzzle convert killer.pzl --format json
  gridpuzzle convert --example m --format sudokupad
  gridpuzzle convert kakuro.clp --format text")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The format to write; `text`, `svg` and `html` draw the puzzle
    #[arg(long, default_value = "json", value_parser = Format::among(FORMATS), ignore_case = true)]
    format: Format,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let session = Session::new(&args.options, args.format).without_error_records();
    if args.format.is_picture() {
        let draw = |job: &Job, out: &mut Out| {
            warn_of_unread(job, out);
            Ok((vec![Picture::puzzle(job.grid())], Status::Success))
        };
        return print_document(&session, &args.input, draw, |pictures| document(&session, pictures));
    }
    session.each_puzzle(&args.input, |job, out| {
        let grid = job.grid();
        let Some(target) = target(args.format) else {
            warn_of_unread(job, out);
            if job.index > 0 {
                writeln!(out);
            }
            writeln!(out, "{}", if session.colour { grid.format_puzzle_coloured() } else { grid.format_puzzle() });
            return Ok(Status::Success);
        };
        if args.format == Format::Clp && job.index > 0 {
            return Err(Failure::new("a .clp file holds one puzzle; `json` and `pzl` hold many"));
        }
        let written = if args.input.as_read { write(grid, target) } else { write_entry(job.entry, target) };
        let text = written.map_err(Failure::new)?;
        match args.format {
            Format::Json => writeln!(out, "{}", json::escaped(text.trim_end())),
            _ => text.lines().for_each(|line| writeln!(out, "{}", printable(line))),
        }
        Ok(Status::Success)
    })
}

/// A drawing shows only the rules that were read.
fn warn_of_unread(job: &Job, out: &mut Out) {
    for rule in job.entry.unread() {
        job.note("warning", format_args!("not read, so not drawn: {rule}"), out);
    }
}

pub(super) fn target(format: Format) -> Option<Target> {
    Some(match format {
        Format::Json => Target::Json,
        Format::Pzl => Target::Pzl,
        Format::Clp => Target::Clp,
        Format::Line => Target::Line,
        Format::FPuzzles => Target::FPuzzles,
        Format::SudokuPad => Target::SudokuPad,
        Format::PuzzLink => Target::PuzzLink,
        Format::Pzprv3 => Target::Pzprv3,
        Format::Non => Target::Non,
        _ => return None,
    })
}
