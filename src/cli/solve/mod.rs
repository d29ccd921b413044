//! The default command: solve each puzzle and give its verdict.

mod drawn;
mod json;
mod line;
mod text;

use super::logic;
use super::plumbing::{Failure, Format, Input, Job, Options, Out, Session, Status};
use crate::{Explanation, Family, Grid, Outcome, Report, Solution};
use std::ops::ControlFlow;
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

    fn hit_default_cap(&self, report: &Report) -> bool {
        report.count >= DEFAULT_CAP && !report.complete && self.max_solutions.is_none()
    }
}

fn solution_limit(text: &str) -> Result<i64, &'static str> {
    text.parse().ok().filter(|&limit| limit == -1 || limit > 0).ok_or("expected a number from 1, or -1 for all")
}

/// One puzzle's result in one format.
trait View {
    /// The report is there unless the solutions are being streamed.
    fn begin(&self, _report: Option<&Report>, _out: &mut Out) {}
    /// Solutions are numbered from 1.
    fn solution(&self, number: u64, solution: &Solution, out: &mut Out);
    fn end(&self, report: &Report, time: Duration, out: &mut Out);
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let session = Session::new(&args.options, args.format);
    if args.detail() > 0 && !matches!(args.format, Format::Text | Format::Json) {
        return Err(Failure::new("-v and --detail need --format text or json; `gridpuzzle explain` has other formats"));
    }
    if args.format.is_picture() {
        return drawn::run(args, &session);
    }
    let stream_solver = session.solver(1).max_solutions(args.cap());
    session.each_puzzle(&args.input, |job, out| {
        let report = match job.entry.classic() {
            Some(givens) if args.format == Format::Line && job.threads == 1 => {
                line::solve_classic(&stream_solver, givens, out)
            }
            _ => solve_grid(args, job, out),
        };
        if args.hit_default_cap(&report) {
            let advice = "--max-solutions sets the limit, and -1 lifts it";
            out.note("note", format_args!("{}stopped at {DEFAULT_CAP} solutions; {advice}", job.place()));
        }
        Ok(report.outcome.into())
    })
}

fn solve_grid(args: &Args, job: &Job, out: &mut Out) -> Report {
    let grid = job.grid();
    let explanation = (args.detail() > 0).then(|| args.techniques.explainer(job.session).explain(grid));
    let view = view(job, grid, explanation.as_ref());
    let begin = |report: Option<&Report>, out: &mut Out| {
        view.begin(report, out);
        if let Some(explanation) = &explanation {
            if args.format == Format::Text {
                logic::text::steps(grid, explanation, args.detail(), job.session.colour, out);
            }
            if explanation.outcome == Outcome::TimedOut {
                out.note("note", format_args!("{}the steps ran out of time", job.place()));
            }
        }
    };
    let solver = job.solver().max_solutions(args.cap());
    let started = Instant::now();
    let (report, time);
    if args.cap().is_some_and(|cap| cap <= MOST_KEPT) {
        (report, time) = (solver.solve(grid), started.elapsed());
        begin(Some(&report), out);
        (1..).zip(&report.solutions).for_each(|(number, solution)| view.solution(number, solution, out));
    } else {
        begin(None, out);
        (report, time) = (solver.for_each(grid, stream(&*view, out)), started.elapsed());
    }
    view.end(&report, time, out);
    report
}

fn view<'a>(job: &'a Job, grid: &'a Grid, explanation: Option<&'a Explanation>) -> Box<dyn View + 'a> {
    match job.session.format {
        Format::Json => Box::new(json::Json::new(job, grid, explanation)),
        Format::Line => Box::new(line::Line { grid }),
        _ if grid.family() == Family::ColouredSudoku => Box::new(text::Coloured { job, grid }),
        _ => Box::new(text::Text { job, grid }),
    }
}

fn stream(view: &dyn View, out: &mut Out) -> impl FnMut(&Solution) -> ControlFlow<()> {
    let (mut number, mut next_flush) = (0, Instant::now());
    move |solution| {
        number += 1;
        view.solution(number, solution, out);
        if Instant::now() >= next_flush {
            out.flush();
            next_flush = Instant::now() + FLUSH_INTERVAL;
        }
        ControlFlow::Continue(())
    }
}

/// Whether the user got the one solution that they hoped for.
fn is_settled(outcome: Outcome) -> bool {
    matches!(outcome, Outcome::Unique | Outcome::Solved)
}
