//! Steps and ratings as text.

use crate::cli::plumbing::Out;
use crate::{Explanation, Grid, Outcome, Rating, Step, Technique};
use std::fmt::Display;

/// Writes a step after a label, with the working of a forcing step below it.
pub fn step(label: impl Display, step: &Step, colour: bool, out: &mut Out) {
    let (bold, plain) = if colour { ("\x1b[1m", "\x1b[0m") } else { ("", "") };
    writeln!(out, "{label}{bold}{}{plain} ({:.1}): {}", step.technique, step.rating, step.reason);
    step.proof.iter().for_each(|line| writeln!(out, "        {line}"));
}

/// Writes the steps, numbered. Detail 2 draws the candidates before each step that needs them, and 3 before every one.
pub fn steps(grid: &Grid, explanation: &Explanation, detail: u8, colour: bool, out: &mut Out) {
    use Technique::{EdgeCount, HiddenSingle, LoopPoint, NakedSingle};
    let mut position = explanation.start.clone();
    for (number, next) in (1..).zip(&explanation.steps).filter(|_| detail > 0) {
        let is_plain = matches!(next.technique, HiddenSingle | NakedSingle | EdgeCount | LoopPoint);
        if detail > 2 || detail == 2 && !is_plain {
            writeln!(out, "\n{}\n", position.format(grid));
        }
        step(format_args!("{number:>4}. "), next, colour, out);
        position.apply(next);
    }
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
