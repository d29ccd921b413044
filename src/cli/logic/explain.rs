//! `explain`: a whole solve, step by step, or the figures of the techniques over many.

use super::{Techniques, text};
use crate::cli::pictures::print_document;
use crate::cli::plumbing::{Failure, Format, Input, Job, Options, Out, Session, Status};
use crate::commands::{self, Conclusion, Request};
use crate::{Explanation, Grid, Outcome, Step, Technique, TechniqueStats};
use gridpuzzle_formats::picture::walkthrough_page;
use serde::Serialize;
use std::sync::{Mutex, PoisonError};

const FORMATS: &[Format] = &[Format::Text, Format::Line, Format::Json, Format::Html];

/// Solve as a person would, always taking the easiest step
///
/// When no technique applies, the step is a labelled guess.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridpuzzle explain --example t
  gridpuzzle explain killer.pzl --detail 2 --disable rule-of-45
  gridpuzzle explain --example s --format html > solve.html
  gridpuzzle explain many.txt --stats")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// 0: only a summary; 1: the steps; 2: the candidates before each harder step; 3: before every step
    #[arg(short, long, value_name = "N", default_value_t = 1)]
    detail: u8,
    /// Keep the steps that nothing later needs, and give each single a step of its own
    #[arg(long)]
    every_step: bool,
    /// Print no steps, but the tries, hits, eliminations and time of each technique over all the puzzles
    #[arg(long)]
    stats: bool,
    /// How to print; `line` gives the outcome, the number of guesses and the technique of each step, and `html` a page
    /// to step through
    #[arg(long, default_value = "text", value_parser = Format::among(FORMATS), ignore_case = true)]
    format: Format,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    techniques: Techniques,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let session = Session::new(&args.options, args.format);
    if args.stats && args.format == Format::Html {
        return Err(Failure::new("--stats has no html form: use text or json"));
    }
    if args.stats {
        return stats(args, &session.without_error_records());
    }
    let techniques = commands::Techniques { every_step: args.every_step, ..args.techniques.chosen() };
    if args.format == Format::Html {
        let draw = |job: &Job, out: &mut Out| {
            job.ask(&job.provenance(), out, |request, _| {
                request.check_explainable().map_err(Failure::unsupported)?;
                let explanation = request.explain(&techniques);
                Ok((vec![request.walkthrough(&explanation)], explanation.status()))
            })
        };
        return print_document(&session, &args.input, draw, walkthrough_page);
    }
    session.each_request(&args.input, |job, request, out| {
        request.check_explainable().map_err(Failure::unsupported)?;
        let explanation = request.explain(&techniques);
        let mut status = explanation.status();
        match args.format {
            Format::Json => out.json_line(&request.record(&explanation)),
            Format::Line => write_line(&explanation, out),
            _ => status = status.max(write_text(job, request, &explanation, args.detail, out)),
        }
        Ok(status)
    })
}

fn write_line(explanation: &Explanation, out: &mut Out) {
    write!(out, "{} {}", explanation.outcome.name(), explanation.guesses());
    explanation.steps.iter().for_each(|step| write!(out, " {}", step.technique));
    writeln!(out);
}

/// The status is that of the printing.
fn write_text(job: &Job, request: &Request, explanation: &Explanation, detail: u8, out: &mut Out) -> Status {
    let grid = job.grid();
    job.heading(out);
    text::caveat(explanation.outcome).into_iter().for_each(|caveat| writeln!(out, "{caveat}"));
    let status = text::steps_in_time(job, request, explanation, detail, out);
    let mut end = explanation.start.clone();
    explanation.steps.iter().for_each(|step| end.apply(step));
    let is_broken = explanation.steps.last().is_some_and(|step| step.technique == Technique::Contradiction);
    match &explanation.solution {
        _ if detail == 0 || is_broken || explanation.outcome == Outcome::TimedOut => {}
        Some(solution) if end.is_full() => {
            let draw = if job.session.colour { Grid::format_solution_coloured } else { Grid::format_solution };
            writeln!(out, "{}", draw(grid, solution));
        }
        _ => writeln!(out, "No technique applies here:\n{}", end.format(grid)),
    }
    let steps = explanation.steps.len();
    let guesses = explanation.guesses();
    write!(
        out,
        "{steps} step{}, {guesses} guess{}.",
        if steps == 1 { "" } else { "s" },
        if guesses == 1 { "" } else { "es" }
    );
    text::rating(&explanation.rating()).into_iter().for_each(|rating| write!(out, " {rating}"));
    writeln!(out);
    fog_remark(explanation).into_iter().for_each(|remark| writeln!(out, "{remark}"));
    status
}

fn fog_remark(explanation: &Explanation) -> Option<String> {
    let fog = explanation.fog.as_ref()?;
    if fog.is_solvable {
        return Some("Under fog, every step uses only the clues that are revealed by then.".to_owned());
    }
    let is_stuck = |step: &Step| step.technique == Technique::Fog && !step.cells.is_empty();
    let number = explanation.steps.iter().position(is_stuck)? + 1;
    let covered: Vec<String> = fog.covered.iter().map(ToString::to_string).collect();
    Some(format!("Under fog, the solve sticks at step {number}, with these cells covered: {}.", covered.join(" ")))
}

#[derive(Serialize)]
struct Totals {
    puzzles: u64,
    /// Those solved to the end by logic alone.
    without_guess: u64,
    techniques: Vec<TechniqueStats>,
}

fn stats(args: &Args, session: &Session) -> Result<Status, Failure> {
    let chosen = commands::Techniques { stats: true, ..args.techniques.chosen() };
    let techniques = Technique::all().map(TechniqueStats::new).collect();
    let totals = Mutex::new(Totals { puzzles: 0, without_guess: 0, techniques });
    let status = session.each_request(&args.input, |_, request, _| {
        request.check_explainable().map_err(Failure::unsupported)?;
        let explanation = request.explain(&chosen);
        let by_logic = explanation.rating().value.is_some() && explanation.rating().hardest != Some(Technique::Guess);
        let mut totals = totals.lock().unwrap_or_else(PoisonError::into_inner);
        totals.puzzles += 1;
        totals.without_guess += u64::from(by_logic);
        totals.techniques.iter_mut().zip(&explanation.stats).for_each(|(total, stats)| total.add(stats));
        Ok(explanation.status())
    })?;
    let mut totals = totals.into_inner().unwrap_or_else(PoisonError::into_inner);
    totals.techniques.retain(|stats| stats.tries + stats.hits > 0);
    session.write(|out| {
        match args.format {
            Format::Json => out.json_line(&totals),
            _ => write_table(&totals, out),
        }
        Ok(status)
    })
}

fn write_table(totals: &Totals, out: &mut Out) {
    writeln!(
        out,
        "{:<20}{:>12}{:>12}{:>12}{:>14}{:>10}",
        "technique", "tries", "hits", "placements", "eliminations", "seconds"
    );
    for TechniqueStats { technique, tries, hits, placements, eliminations, time, .. } in &totals.techniques {
        writeln!(
            out,
            "{technique:<20}{tries:>12}{hits:>12}{placements:>12}{eliminations:>14}{:>10.3}",
            time.as_secs_f64()
        );
    }
    writeln!(out, "{} of {} solved with no guess.", totals.without_guess, totals.puzzles);
}
