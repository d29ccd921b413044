//! `diagnose`: why a puzzle has no solution, or several.

use super::{FORMATS, write_line, write_list};
use crate::cli::plumbing::{Failure, Format, Input, Options, Out, Session, Status};
use crate::commands::Conclusion;
use crate::{Diagnosis, Difference, Grid, Outcome};
use gridpuzzle_families::Layer;

/// Say which clues clash, or where solutions differ and which given would settle them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridpuzzle diagnose killer.pzl
  gridpuzzle diagnose --str 'https://sudokupad.app/...' --format json")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// How to print; `line` gives the outcome, then the clash or the givens that would help
    #[arg(long, default_value = "text", value_parser = Format::among(FORMATS), ignore_case = true)]
    format: Format,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    Session::new(&args.options, args.format).each_request(&args.input, |job, request, out| {
        let diagnosed = request.diagnose();
        let diagnosis = &diagnosed.diagnosis;
        match args.format {
            Format::Json => out.json_line(&request.record(&diagnosed)),
            Format::Line => {
                let outcome = if diagnosis.complete { diagnosis.outcome } else { Outcome::TimedOut };
                write_line(outcome, &[&diagnosis.clash[..], &diagnosis.fixes].concat(), out);
            }
            _ => {
                job.heading(out);
                write_text(job.grid(), diagnosis, out);
            }
        }
        Ok(diagnosed.status())
    })
}

fn write_text(grid: &Grid, diagnosis: &Diagnosis, out: &mut Out) {
    let Diagnosis { outcome, clash, differences, fixes, complete, .. } = diagnosis;
    match (outcome, clash.len()) {
        (Outcome::Unique, _) => writeln!(out, "One solution: nothing is wrong."),
        (Outcome::Unsatisfiable, 0) => writeln!(out, "No solution, even with no clues: the grid itself is at fault."),
        (Outcome::Unsatisfiable, 1) => write_list("No solution. This clue cannot hold:", clash, out),
        (Outcome::Unsatisfiable, count) => {
            let caveat = if *complete { "and none of them is spare" } else { "though fewer might: timed out" };
            write_list(format_args!("No solution. These {count} clues clash, {caveat}:"), clash, out);
        }
        (Outcome::Multiple, _) => {
            let differences: Vec<_> = differences.iter().map(|difference| describe(grid, difference)).collect();
            write_list("Several solutions. Two of them differ here:", &differences, out);
            if !fixes.is_empty() {
                write_list("Adding any one of these makes the solution unique:", fixes, out);
            }
            match (complete, fixes.is_empty()) {
                (false, _) => writeln!(out, "Timed out before every given was tried."),
                (true, true) => writeln!(out, "No single given makes the solution unique."),
                (true, false) => {}
            }
        }
        _ => writeln!(out, "Timed out."),
    }
}

fn describe(grid: &Grid, &Difference { key, numbers, .. }: &Difference) -> String {
    let layer = grid.lattice().layer_of(key);
    let [first, second] = numbers.map(|number| match layer {
        Some(Layer::Numbers | Layer::Bridges | Layer::Extra) | None => grid.genre().look.number(number),
        Some(Layer::Colours) => grid.colours()[number as usize - 1].clone(),
        Some(Layer::Flags(flag)) => flag.states()[number as usize].into(),
        Some(Layer::Shading) => grid.genre().look.states()[number as usize].into(),
        Some(Layer::Edges | Layer::Links | Layer::Walls) => (if number == 1 { "on" } else { "off" }).into(),
    });
    format!("{key} is {first} or {second}")
}
