//! `minimise`: a puzzle without the clues that it does not need.

use super::write_list;
use crate::cli::convert::target;
use crate::cli::logic::text;
use crate::cli::plumbing::{Failure, Format, Input, Job, Options, Out, Session, Status, printable};
use crate::commands::{ClueGroup, Conclusion};
use crate::{Minimised, Outcome, Target, write};

const FORMATS: &[Format] = &[
    Format::Text,
    Format::Json,
    Format::Line,
    Format::Pzl,
    Format::Clp,
    Format::FPuzzles,
    Format::SudokuPad,
    Format::PuzzLink,
];

/// List the clues that are not needed, and remove them while the solution stays unique
///
/// Givens go first, then rules. A puzzle with no solution or several is left as it is.
#[derive(clap::Args)]
#[command(
    visible_alias = "minimize",
    after_help = "\
Examples:
  gridpuzzle minimise draft.json
  gridpuzzle minimise draft.json --only givens --format sudokupad"
)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Touch only this kind of clue
    #[arg(long, value_name = "KIND")]
    only: Option<Kind>,
    /// How to print; all but `text` and `json` give just the smaller puzzle
    #[arg(long, default_value = "text", value_parser = Format::among(FORMATS), ignore_case = true)]
    format: Format,
    #[command(flatten)]
    options: Options,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Kind {
    Givens,
    Rules,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let only = args.only.map(|kind| match kind {
        Kind::Givens => ClueGroup::Givens,
        Kind::Rules => ClueGroup::Rules,
    });
    Session::new(&args.options, args.format).each_request(&args.input, |job, request, out| {
        let reduced = request.minimise(only);
        let minimised = &reduced.minimised;
        match target(args.format) {
            None => write_text(job, minimised, out),
            Some(Target::Json) => out.json_line(&request.record(&reduced)),
            Some(target) => {
                let text = write(&minimised.grid, target).map_err(Failure::new)?;
                text.lines().for_each(|line| writeln!(out, "{}", printable(line)));
                if let Some(caveat) = caveat(minimised) {
                    job.note("note", caveat, out);
                }
            }
        }
        Ok(reduced.status())
    })
}

fn caveat(minimised: &Minimised) -> Option<String> {
    match text::caveat(minimised.outcome) {
        Some(caveat) => Some(format!("{caveat} Nothing was removed.")),
        None => (!minimised.complete).then(|| "Timed out: more clues might go.".into()),
    }
}

fn write_text(job: &Job, minimised: &Minimised, out: &mut Out) {
    let Minimised { outcome, grid, redundant, removed, complete, .. } = minimised;
    job.heading(out);
    if !redundant.is_empty() {
        write_list(format_args!("Not needed, each taken alone ({}):", redundant.len()), redundant, out);
    }
    if !removed.is_empty() {
        write_list(format_args!("Removed together ({}):", removed.len()), removed, out);
        writeln!(out, "{}", if job.session.colour { grid.format_puzzle_coloured() } else { grid.format_puzzle() });
    } else if *outcome == Outcome::Unique && *complete {
        writeln!(out, "No clue can be removed.");
    }
    caveat(minimised).into_iter().for_each(|caveat| writeln!(out, "{caveat}"));
}
