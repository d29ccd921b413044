//! Steps and ratings as text.

use crate::cli::plumbing::{Job, Out, Status};
use crate::commands::Request;
use crate::{Explanation, Grid, Outcome, Rating, Step, Technique};
use std::fmt::Display;

/// Writes a step after a label, with the working of a forcing step below it.
pub fn step(label: impl Display, step: &Step, colour: bool, out: &mut Out) {
    let (bold, plain) = if colour { ("\x1b[1m", "\x1b[0m") } else { ("", "") };
    writeln!(out, "{label}{bold}{}{plain} ({:.1}): {}", step.technique, step.rating, step.reason);
    step.proof.iter().for_each(|line| writeln!(out, "        {line}"));
}

/// Writes the steps, numbered, each after the candidates if `draws_before` it.
pub fn steps(
    grid: &Grid,
    explanation: &Explanation,
    colour: bool,
    mut draws_before: impl FnMut(&Step) -> bool,
    out: &mut Out,
) {
    let mut position = explanation.start.clone();
    for (number, next) in (1..).zip(&explanation.steps) {
        if draws_before(next) {
            writeln!(out, "\n{}\n", position.format(grid));
        }
        step(format_args!("{number:>4}. "), next, colour, out);
        position.apply(next);
    }
}

/// Writes the steps of a puzzle. Detail 2 draws the candidates before each step that needs them, and 3 before every
/// one. On a large grid that takes far longer than finding the steps, so the drawing stops at the timeout.
pub fn steps_in_time(job: &Job, request: &Request, explanation: &Explanation, detail: u8, out: &mut Out) -> Status {
    use Technique::{EdgeCount, HiddenSingle, IslandComplete, LoopPoint, NakedSingle, RegionComplete, Rule};
    if detail == 0 {
        return Status::Success;
    }
    let mut undrawn = 0;
    let draws_before = |step: &Step| {
        let is_plain = matches!(
            step.technique,
            HiddenSingle | NakedSingle | EdgeCount | LoopPoint | Rule | IslandComplete | RegionComplete
        );
        let is_wanted = detail > 2 || detail == 2 && !is_plain;
        if is_wanted && request.is_out_of_time() {
            undrawn += 1;
        }
        is_wanted && undrawn == 0
    };
    steps(request.grid(), explanation, job.session.colour, draws_before, out);
    if undrawn == 0 {
        return Status::Success;
    }
    job.note("timed-out", format_args!("the last {undrawn} drawings of the candidates were left out"), out);
    Status::TimedOut
}

/// What must be said of a puzzle that is not known to have just one solution.
pub fn caveat(outcome: Outcome) -> Option<&'static str> {
    match outcome {
        Outcome::Multiple => Some("The puzzle has several solutions."),
        Outcome::Unsatisfiable => Some("The puzzle has no solution."),
        Outcome::TimedOut => Some("Timed out."),
        _ => None,
    }
}

/// Such as `Rating 4.2 (hard); the hardest step is xy-wing.`
pub fn rating(rating: &Rating) -> Option<String> {
    let head = format!("Rating {:.1} ({})", rating.value?, rating.level()?);
    Some(match rating.hardest {
        Some(Technique::Guess) => format!("{head}; these techniques do not finish it without a guess."),
        Some(hardest) => format!("{head}; the hardest step is {hardest}."),
        None => format!("{head}; there is nothing to do."),
    })
}
