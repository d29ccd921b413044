//! `count`: how many solutions a puzzle has.

use super::FORMATS;
use crate::cli::plumbing::{Failure, Format, Input, Job, Options, Out, Session, Status};
use crate::commands::{Conclusion, Counted, Request};
use crate::{Estimate, Outcome, Report};

/// Count the solutions without storing them, or estimate their number
///
/// A count that a cap or a timeout stops is a lower bound, and is marked so.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridpuzzle count draft.json --max-solutions 1000000
  gridpuzzle count open.txt --estimate")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Stop at this many; -1 for no cap
    #[arg(long, visible_alias = "cap", value_name = "N", default_value_t = -1, allow_negative_numbers = true)]
    #[arg(value_parser = cap)]
    max_solutions: i64,
    /// Sample the number, with its standard error, in place of counting
    #[arg(long, conflicts_with = "max_solutions")]
    estimate: bool,
    /// The random walks of an estimate
    #[arg(long, value_name = "N", default_value_t = 10_000, requires = "estimate")]
    #[arg(value_parser = clap::value_parser!(u64).range(2..))]
    samples: u64,
    /// Chooses the walks of an estimate
    #[arg(long, value_name = "S", default_value_t = 0, requires = "estimate")]
    seed: u64,
    /// How to print; `line` gives the number, with `>=` before a lower bound and `~` before an estimate
    #[arg(long, default_value = "text", value_parser = Format::among(FORMATS), ignore_case = true)]
    format: Format,
    #[command(flatten)]
    options: Options,
}

fn cap(text: &str) -> Result<i64, &'static str> {
    text.parse().ok().filter(|&cap| cap == -1 || cap > 0).ok_or("expected a number above 0, or -1 for no cap")
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    Session::new(&args.options, args.format).each_request(&args.input, |job, request, out| {
        if args.format == Format::Text {
            job.heading(out);
        }
        Ok(if args.estimate { estimate(args, request, out) } else { count(args, job, request, out) })
    })
}

fn count(args: &Args, job: &Job, request: &Request, out: &mut Out) -> Status {
    let counted = request.count(args.max_solutions.try_into().ok());
    let Counted { report: Report { outcome, count, complete, .. }, .. } = counted;
    let solutions = format_args!("{count} solution{}", if count == 1 { "" } else { "s" });
    match args.format {
        Format::Json => out.json_line(&request.record(&counted)),
        Format::Line => writeln!(out, "{}{count}", if complete { "" } else { ">=" }),
        _ if complete => writeln!(out, "{solutions}."),
        _ if job.session.is_cancelled() => writeln!(out, "At least {solutions}: interrupted."),
        _ if outcome == Outcome::TimedOut => writeln!(out, "At least {solutions}: timed out."),
        _ => writeln!(out, "At least {solutions}: stopped at the cap."),
    }
    counted.status()
}

fn estimate(args: &Args, request: &Request, out: &mut Out) -> Status {
    let estimated = request.estimate(args.samples, Some(args.seed));
    let Estimate { log10, relative_error, samples, .. } = estimated.estimate;
    let has_hits = estimated.has_hits();
    let is_impossible = estimated.is_impossible();
    let figure = if has_hits { scientific(log10) } else { "0".into() };
    match args.format {
        Format::Json => out.json_line(&request.record(&estimated)),
        Format::Line if has_hits => writeln!(out, "~{figure} {relative_error:.4}"),
        Format::Line => writeln!(out, "{}", if is_impossible { "0" } else { "unknown" }),
        _ if is_impossible => writeln!(out, "0 solutions."),
        _ if has_hits => {
            let percent = 100.0 * relative_error;
            writeln!(out, "About {figure} solutions, with a standard error of {percent:.1}%, from {samples} samples.");
        }
        _ => {
            writeln!(out, "None of {samples} samples reached a solution, so there is no estimate. Try an exact count.")
        }
    }
    estimated.status()
}

/// Such as `288` or `6.67e21`, also for numbers too large for a float.
fn scientific(log10: f64) -> String {
    let exponent = (log10 - 0.9995f64.log10()).floor();
    if exponent < 3.0 {
        return format!("{:.0}", 10f64.powf(log10).max(1.0));
    }
    format!("{:.2}e{exponent}", 10f64.powf(log10 - exponent))
}
