//! `corpus`: whole folders of puzzles, unattended.

mod cases;
mod compare;
mod files;
mod progress;
mod table;

use super::plumbing::{Colour, Failure, Format, Input, Session, Status, complain, seconds};
use crate::{Family, commands};
use gridpuzzle_corpus::{self as corpus, Error, Plan, Shard, Summary, Verdict};
use progress::Progress;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

/// Give a verdict on every puzzle in some folders, and write a report
///
/// Each case runs in a worker process, so one that crashes, runs long or needs too much memory affects no other.
#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
#[command(mut_arg("paths", |paths| paths.value_name("DIR").help("Folders, and files of puzzles; `-` for standard input")))]
#[command(after_help = "\
Examples:
  gridpuzzle corpus puzzles/ -p 8 --output report.json
  gridpuzzle corpus puzzles/ -p 8 --output report.json --resume
  gridpuzzle corpus puzzles/ --shard-index 0 --shard-count 4 --output 0.json
  gridpuzzle corpus merge 0.json 1.json 2.json 3.json --output report.json
  gridpuzzle corpus compare old.json report.json")]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    input: Input,
    /// Run only these families
    #[arg(long, value_name = "FAMILY", value_delimiter = ',')]
    family: Vec<Family>,
    /// Worker processes
    #[arg(short, long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    processes: usize,
    /// Which shard to run, from 0
    #[arg(long, value_name = "INDEX", requires = "shard_count")]
    shard_index: Option<u64>,
    /// How many shards the corpus is split into
    #[arg(long, value_name = "COUNT", requires = "shard_index", value_parser = clap::value_parser!(u64).range(1..))]
    shard_count: Option<u64>,
    #[command(flatten)]
    limits: Limits,
    /// Write a report of every case
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Keep the cases that an earlier run to the same --output finished
    #[arg(long, requires = "output")]
    resume: bool,
    #[command(flatten)]
    style: Style,
}

#[derive(clap::Args)]
struct Limits {
    /// Give up on each case after this long
    #[arg(long, alias = "timeout", value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    case_timeout: Duration,
    /// Give up on a case that needs more memory than this
    #[arg(long, value_name = "MB", default_value_t = 2048, value_parser = clap::value_parser!(u64).range(4..))]
    case_memory: u64,
}

#[derive(clap::Args)]
struct Style {
    /// How to print the results
    #[arg(long, default_value = "text", value_parser = Format::among(&[Format::Text, Format::Json]), ignore_case = true)]
    format: Format,
    /// Taken as by every command, though nothing here is coloured.
    #[arg(short = 'o', long = "colour", alias = "color", value_name = "WHEN", hide = true, ignore_case = true)]
    _colour: Option<Colour>,
}

#[derive(clap::Subcommand)]
enum Command {
    Merge(MergeArgs),
    Compare(compare::Args),
    #[command(hide = true)]
    ServeCases(Limits),
}

/// Join the reports of shards into one
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  gridpuzzle corpus merge 0.json 1.json 2.json 3.json --output report.json")]
struct MergeArgs {
    /// Reports of one corpus
    #[arg(value_name = "REPORT", required = true)]
    reports: Vec<PathBuf>,
    /// Write the merged report. Without it, only the summary is printed
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    style: Style,
}

/// `launcher` starts this program again; if it is empty, the running executable does.
pub fn run(args: &Args, launcher: &[OsString]) -> Result<Status, Failure> {
    match &args.command {
        None => run_cases(args, launcher),
        Some(Command::Merge(args)) => merge(args),
        Some(Command::Compare(args)) => compare::run(args),
        Some(Command::ServeCases(limits)) => {
            let memory_bytes = limits.case_memory.saturating_mul(1 << 20);
            let solve = |grid: &_, annotation: Option<&str>| cases::solve(grid, annotation, limits.case_timeout);
            corpus::serve(limits.case_timeout, memory_bytes, solve).map_err(Failure::new)?;
            Ok(Status::Success)
        }
    }
}

fn run_cases(args: &Args, launcher: &[OsString]) -> Result<Status, Failure> {
    let session = Session::plain(args.style.format);
    let plan = plan(args, launcher)?;
    let mut progress = Progress::new(&plan.files);
    let result = corpus::run(&plan, &session.limits.cancel, |case, is_inherited| progress.show(case, is_inherited));
    progress.finish();
    match result {
        Err(Error::Interrupted) if args.output.is_some() => {
            Err(Failure::new("interrupted; the same command with --resume goes on from here"))
        }
        result => conclude(&session, &result.map_err(Failure::new)?),
    }
}

fn plan(args: &Args, launcher: &[OsString]) -> Result<Plan, Failure> {
    let shard = Shard { index: args.shard_index.unwrap_or(0), count: args.shard_count.unwrap_or(1) };
    if shard.index >= shard.count {
        return Err(Failure::new(format!("--shard-index counts from 0, so it must be below {}", shard.count)));
    }
    let mut worker = match launcher {
        [] => vec![std::env::current_exe().map_err(Failure::new)?.into()],
        _ => launcher.to_vec(),
    };
    let Limits { case_timeout, case_memory } = args.limits;
    let limits = [format!("--case-timeout={}", case_timeout.as_secs_f64()), format!("--case-memory={case_memory}")];
    worker.extend(["corpus", "serve-cases", &limits[0], &limits[1]].map(OsString::from));
    Ok(Plan {
        files: files::find(&args.input)?,
        reading: args.input.reading.options(),
        families: args.family.clone(),
        shard,
        worker,
        processes: commands::Limits::threads_for(args.processes),
        case_timeout,
        output: args.output.clone(),
        resume: args.resume,
        annotate: if args.input.as_read { cases::annotate::<true> } else { cases::annotate::<false> },
        warn: |message| complain("warning", message),
    })
}

fn merge(args: &MergeArgs) -> Result<Status, Failure> {
    let session = Session::plain(args.style.format);
    let merged = corpus::merge(&args.reports, args.output.as_deref(), &session.limits.cancel).map_err(Failure::new)?;
    if !merged.missing_shards.is_empty() {
        complain("warning", format_args!("these shards are still missing: {:?}", merged.missing_shards));
    }
    conclude(&session, &merged.summary)
}

fn conclude(session: &Session, summary: &Summary) -> Result<Status, Failure> {
    if summary.all.cases == 0 {
        complain("warning", "no case is in this shard and these families");
    }
    session.write(|out| {
        match session.format {
            Format::Json => out.json_line(summary),
            _ => table::write(summary, out),
        }
        let met = Verdict::ALL.into_iter().filter(|&verdict| summary.all.count(verdict) > 0);
        Ok(met.map(status).max().unwrap_or_default())
    })
}

fn status(verdict: Verdict) -> Status {
    match verdict {
        Verdict::Unique | Verdict::Multiple => Status::Success,
        Verdict::Unsatisfiable => Status::NoSolution,
        Verdict::Unsupported | Verdict::Error => Status::BadInput,
        Verdict::TimedOut => Status::TimedOut,
    }
}
