//! `rate`: how hard each puzzle is.

use super::{Techniques, text};
use crate::Technique;
use crate::cli::plumbing::{Failure, Format, Input, Options, Session, Status};
use crate::commands::Conclusion;

const FORMATS: &[Format] = &[Format::Text, Format::Line, Format::Json];

/// Rate puzzles by their hardest step, on Sudoku Explainer's scale
///
/// A full grid is 0, singles are 1.0 to 2.3, chains start near 6.5, nets at 8.5, and a guess is 13. Only a puzzle with
/// one solution has a rating.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridpuzzle rate --example t
  gridpuzzle rate many.txt -p 8 --format line")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// How to print; `line` gives the rating, the level and the hardest technique
    #[arg(long, default_value = "text", value_parser = Format::among(FORMATS), ignore_case = true)]
    format: Format,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    techniques: Techniques,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let session = Session::new(&args.options, args.format);
    let techniques = args.techniques.chosen();
    session.each_request(&args.input, |job, request, out| {
        request.check_explainable().map_err(Failure::unsupported)?;
        let rating = request.rate(&techniques);
        match (args.format, rating.value.zip(rating.level())) {
            (Format::Json, _) => out.json_line(&request.record(&rating)),
            (Format::Line, None) => writeln!(out, "{}", rating.outcome.name()),
            (Format::Line, Some((value, level))) => {
                writeln!(out, "{value:.1} {level} {}", rating.hardest.map_or("none", Technique::name));
            }
            _ => {
                job.heading(out);
                let unrated = || format!("{} It has no rating.", text::caveat(rating.outcome).unwrap_or_default());
                writeln!(out, "{}", text::rating(&rating).unwrap_or_else(unrated));
            }
        }
        Ok(rating.status())
    })
}
