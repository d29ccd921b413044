//! The default command: solve each puzzle and give its verdict.

mod drawn;
mod json;
mod line;
mod text;

use super::logic;
use super::plumbing::{Failure, Format, Input, Job, Options, Out, Session, Status};
use crate::commands::{Conclusion, Request, Solved};
use crate::{Outcome, Report, Solution};
use std::time::{Duration, Instant};

const FORMATS: &[Format] = &[Format::Text, Format::Line, Format::Json, Format::Svg, Format::Html];
const DEFAULT_CAP: u64 = 100;
/// Up to this cap the solutions are kept and then printed. Beyond it they are printed as they are found.
const MOST_KEPT: u64 = 1_000;
/// How often streamed solutions are shown.
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Solve the puzzle that a Python module defines as `g`. Needs the Python package
    #[arg(short, long, value_name = "NAME", help_heading = "Input")]
    #[arg(conflicts_with_all = ["paths", "file", "text", "example"])]
    module: Option<String>,
    /// Stop after N solutions; -1 streams them all [default: stop at 100 and say so]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = solution_limit)]
    max_solutions: Option<i64>,
    /// Also print the steps that a person would take, as `explain` does
    #[arg(short, long)]
    verbose: bool,
    /// As -v, in more detail: 2 draws the candidates before each harder step, 3 before every step
    #[arg(short, long, value_name = "N")]
    detail: Option<u8>,
    /// How to print; `line` and `json` give one line a puzzle
    #[arg(long, default_value = "text", value_parser = Format::among(FORMATS), ignore_case = true)]
    format: Format,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    techniques: logic::Techniques,
}

impl Args {
    pub fn wants_python(&self) -> bool {
        self.module.is_some()
    }

    fn detail(&self) -> u8 {
        self.detail.unwrap_or(self.verbose.into())
    }

    fn cap(&self) -> Option<u64> {
        self.max_solutions.map_or(Some(DEFAULT_CAP), |limit| limit.try_into().ok())
    }

    #[inline]
    fn note_default_cap(&self, job: &Job, report: &Report, out: &mut Out) {
        if report.count >= DEFAULT_CAP && !report.complete && self.max_solutions.is_none() {
            let advice = "--max-solutions sets the limit, and -1 lifts it";
            job.note("note", format_args!("stopped at {DEFAULT_CAP} solutions; {advice}"), out);
        }
    }
}

fn solution_limit(text: &str) -> Result<i64, &'static str> {
    text.parse().ok().filter(|&limit| limit == -1 || limit > 0).ok_or("expected a number from 1, or -1 for all")
}

/// One puzzle's result in one format.
trait View {
    fn begin(&self, _out: &mut Out) {}
    /// Solutions are numbered from 1.
    fn solution(&self, number: u64, solution: &Solution, out: &mut Out);
    fn end(&self, solved: &Solved, out: &mut Out);
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let session = Session::new(&args.options, args.format);
    if args.detail() > 0 && !matches!(args.format, Format::Text | Format::Json) {
        return Err(Failure::new("-v and --detail need --format text or json; `gridpuzzle explain` has other formats"));
    }
    if args.format.is_picture() {
        return drawn::run(args, &session);
    }
    let classic_solver = session.limits.on_threads(1).solver().max_solutions(args.cap());
    session.each_puzzle(&args.input, |job, out| match job.entry.classic() {
        // A plain line has no rules to doubt, so it needs no request.
        Some(givens) if args.format == Format::Line && job.threads == 1 => {
            let report = line::solve_classic(&classic_solver, givens, out);
            args.note_default_cap(job, &report, out);
            Ok(report.outcome.into())
        }
        _ => solve_grid(args, job, out),
    })
}

/// Out of line, to keep the loop over plain lines small.
#[inline(never)]
fn solve_grid(args: &Args, job: &Job, out: &mut Out) -> Result<Status, Failure> {
    job.ask(&job.provenance(), out, |request, out| {
        let is_streamed = args.cap().is_none_or(|cap| cap > MOST_KEPT);
        let view = view(job, request, is_streamed);
        let explanation = (args.detail() > 0).then(|| request.explain(&args.techniques.chosen()));
        let mut status = Status::Success;
        view.begin(out);
        if let Some(explanation) = &explanation {
            if args.format == Format::Text {
                status = logic::text::steps_in_time(job, request, explanation, args.detail(), out);
            }
            if explanation.outcome == Outcome::TimedOut {
                job.note("note", "the steps ran out of time", out);
            }
        }
        let mut solved = if is_streamed {
            request.stream(args.cap(), stream(&*view, out))
        } else {
            let solved = request.solve(args.cap());
            for (number, solution) in (1..).zip(&solved.report.solutions) {
                view.solution(number, solution, out);
            }
            solved
        };
        solved.explanation = explanation.as_ref();
        view.end(&solved, out);
        args.note_default_cap(job, &solved.report, out);
        Ok(status.max(solved.status()))
    })
}

fn view<'a>(job: &'a Job, request: &'a Request, is_streamed: bool) -> Box<dyn View + 'a> {
    let grid = request.grid();
    match job.session.format {
        Format::Json => Box::new(json::Json { request, is_streamed }),
        Format::Line => Box::new(line::Line { grid }),
        _ if !grid.colours().is_empty() => Box::new(text::Coloured { job, grid }),
        _ => Box::new(text::Text { job, grid }),
    }
}

fn stream(view: &dyn View, out: &mut Out) -> impl FnMut(&Solution) {
    let mut number = 0;
    let mut next_flush = Instant::now();
    move |solution| {
        number += 1;
        view.solution(number, solution, out);
        if Instant::now() >= next_flush {
            out.flush();
            next_flush = Instant::now() + FLUSH_INTERVAL;
        }
    }
}

/// Whether the user got the one solution that they hoped for.
fn is_settled(outcome: Outcome) -> bool {
    matches!(outcome, Outcome::Unique | Outcome::Solved)
}
