//! `count`: how many solutions a puzzle has.

use super::FORMATS;
use crate::cli::logic::record;
use crate::cli::plumbing::{Failure, Format, Input, Job, Options, Out, Session, Status};
use crate::{Estimate, Outcome};
use serde::Serialize;
use serde_json::json;
use std::time::Instant;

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
    Session::new(&args.options, args.format).each_puzzle(&args.input, |job, out| {
        if args.format == Format::Text {
            job.heading(job.grid(), out);
        }
        Ok(if args.estimate { estimate(args, job, out) } else { count(args, job, out) })
    })
}

#[derive(Serialize)]
struct Count {
    outcome: &'static str,
    count: u64,
    complete: bool,
    seconds: f64,
}

fn count(args: &Args, job: &Job, out: &mut Out) -> Status {
    let (grid, started) = (job.grid(), Instant::now());
    let report = job.solver().max_solutions(args.max_solutions.try_into().ok()).count(grid);
    let (count, complete, seconds) = (report.count, report.complete, started.elapsed().as_secs_f64());
    let solutions = format_args!("{count} solution{}", if count == 1 { "" } else { "s" });
    match args.format {
        Format::Json => record(job, &Count { outcome: report.outcome.name(), count, complete, seconds }, out),
        Format::Line => writeln!(out, "{}{count}", if complete { "" } else { ">=" }),
        _ if complete => writeln!(out, "{solutions}."),
        _ if job.session.cancel.is_cancelled() => writeln!(out, "At least {solutions}: interrupted."),
        _ if report.outcome == Outcome::TimedOut => writeln!(out, "At least {solutions}: timed out."),
        _ => writeln!(out, "At least {solutions}: stopped at the cap."),
    }
    report.outcome.into()
}

fn estimate(args: &Args, job: &Job, out: &mut Out) -> Status {
    let Estimate { log10, relative_error, samples, .. } =
        job.solver().seed(args.seed).estimate(job.grid(), args.samples);
    // With no hits, only an error of zero is a proof.
    let (has_hits, is_impossible) = (log10.is_finite(), !log10.is_finite() && relative_error == 0.0);
    let figure = if has_hits { scientific(log10) } else { "0".into() };
    match args.format {
        Format::Json => {
            let number = (has_hits || is_impossible).then(|| 10f64.powf(log10));
            let estimate = json!({
                "estimate": number, "log10": log10, "relative_error": relative_error, "samples": samples, "complete": is_impossible,
            });
            record(job, &estimate, out);
        }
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
    match is_impossible {
        true => Status::NoSolution,
        false if samples < args.samples => Status::TimedOut,
        false => Status::Success,
    }
}

/// Such as `288` or `6.67e21`, also for numbers too large for a float.
fn scientific(log10: f64) -> String {
    let exponent = (log10 - 0.9995f64.log10()).floor();
    if exponent < 3.0 {
        return format!("{:.0}", 10f64.powf(log10).max(1.0));
    }
    format!("{:.2}e{exponent}", 10f64.powf(log10 - exponent))
}
