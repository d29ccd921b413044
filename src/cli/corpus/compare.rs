//! `corpus compare`: what changed between two reports.

use super::{Style, table::duration};
use crate::cli::plumbing::{Failure, Format, Out, Session, Status, printable, seconds};
use gridpuzzle_corpus::{Case, Difference, Slowdown, compare};
use serde_json::json;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

/// List changed verdicts, and cases that take more work or time
///
/// Exits with 1 if a verdict changed or a case is missing from the new report.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  gridpuzzle corpus compare old.json new.json --slower-by 1.5")]
pub struct Args {
    /// The report to compare against
    old: PathBuf,
    /// The report to judge
    new: PathBuf,
    /// A slower case takes more than this many times as long
    #[arg(long, value_name = "FACTOR", default_value_t = 2.0, value_parser = factor)]
    slower_by: f64,
    /// A slower case also takes at least this much longer
    #[arg(long, value_name = "SECONDS", default_value = "0.01", value_parser = seconds)]
    noise: Duration,
    /// A case has grown if it takes more than this many times the work
    #[arg(long, value_name = "FACTOR", default_value_t = 1.25, value_parser = factor)]
    grew_by: f64,
    #[command(flatten)]
    style: Style,
}

fn factor(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&factor| factor >= 1.0).ok_or("expected a number from 1")
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let session = Session::plain(args.style.format);
    let slowdown = Slowdown { factor: args.slower_by, seconds: args.noise.as_secs_f64(), work_factor: args.grew_by };
    session.write(|out| {
        let mut counts = BTreeMap::from(Difference::ALL.map(|difference| (difference, 0_u64)));
        let shared = compare([&args.old, &args.new], slowdown, &session.limits.cancel, |difference, old, new| {
            *counts.entry(difference).or_default() += 1;
            match session.format {
                Format::Json => out.json_line(&json!({ "difference": difference.name(), "old": old, "new": new })),
                _ => describe(difference, old, new, out),
            }
        });
        match shared {
            // The output has failed, which is reported if it matters, or Ctrl-C will end the process.
            Err(_) if session.is_cancelled() => {}
            Err(error) => return Err(Failure::new(error)),
            Ok(shared) if session.format == Format::Text => {
                let counts: Vec<_> = counts.iter().map(|(kind, count)| format!("{count} {}", kind.name())).collect();
                writeln!(out, "{shared} cases in both reports; {}", counts.join(", "));
            }
            Ok(_) => {}
        }
        let regressions = counts[&Difference::Changed] + counts[&Difference::Removed];
        Ok(if regressions > 0 { Status::NoSolution } else { Status::Success })
    })
}

fn describe(difference: Difference, old: Option<&Case>, new: Option<&Case>, out: &mut Out) {
    let result = |Case { finding, .. }: &Case| match difference {
        Difference::Grew => format!("{} steps", finding.work),
        _ => format!("{} in {}", finding.outcome.name(), duration(finding.seconds)),
    };
    let results: Vec<_> = old.into_iter().chain(new).map(result).collect();
    let place = new.or(old).map(Case::place).unwrap_or_default();
    writeln!(out, "{:7} {}: {}", difference.name(), printable(&place), results.join(" -> "));
}
