//! An explanation as a page to step through.

use crate::{Candidate, Explanation, Grid, Outcome, Step, Technique};
use gridpuzzle_formats::picture::{Frame, Link, LinkInWorking, Mark, Walkthrough, walkthrough_page};

/// One self-contained HTML page that steps through an explanation of this grid.
///
/// ```
/// let grid = gridpuzzle::example("kenken").unwrap();
/// let page = gridpuzzle::explanation_html(&grid, &gridpuzzle::Explainer::new().explain(&grid));
/// assert!(page.starts_with("<!doctype html>"));
/// ```
pub fn explanation_html(grid: &Grid, explanation: &Explanation) -> String {
    walkthrough_page(&[section(grid, explanation, "")])
}

/// One puzzle's part of a page. Any caveat follows the verdict.
pub(crate) fn section(grid: &Grid, explanation: &Explanation, caveat: &str) -> String {
    let start = &explanation.start;
    let keys = start.keys().iter().copied();
    let walkthrough = Walkthrough {
        grid,
        candidates: keys.clone().map(|key| (key, start.candidates(key))).collect(),
        placed: keys.filter_map(|key| Some((key, start.value(key)?))).collect(),
        frames: explanation.steps.iter().map(frame).collect(),
        verdict: format!("{} {caveat}", verdict(explanation)).trim_end().to_owned(),
    };
    let told = |link: &crate::Link| LinkInWorking { from_holds: link.from_holds, line: link.line };
    let workings: Vec<_> = explanation.steps.iter().map(|step| step.links.iter().map(told).collect()).collect();
    walkthrough.section_with(&workings)
}

fn marks(candidates: &[Candidate]) -> Vec<Mark> {
    candidates.iter().map(|candidate| (candidate.key, candidate.value)).collect()
}

fn frame(step: &Step) -> Frame {
    let link = |link: &crate::Link| Link { from: marks(&link.from), to: marks(&link.to), strong: link.strong };
    Frame {
        technique: step.technique.name().to_owned(),
        reason: step.reason.clone(),
        proof: step.proof.clone(),
        cells: step.cells.clone(),
        candidates: marks(&step.premises),
        links: step.links.iter().map(link).collect(),
        placements: marks(&step.placements),
        eliminations: marks(&step.eliminations),
        consequences: marks(&step.cleared),
    }
}

fn verdict(explanation: &Explanation) -> String {
    let mut end = explanation.start.clone();
    explanation.steps.iter().for_each(|step| end.apply(step));
    let guesses = explanation.steps.iter().filter(|step| step.technique == Technique::Guess).count();
    let outcome = match explanation.outcome {
        Outcome::Unsatisfiable => return "There is no solution.".into(),
        Outcome::TimedOut => return "Time ran out, so there is no verdict.".into(),
        Outcome::Unique => "The solution is unique.",
        _ => "There are several solutions.",
    };
    let reach = match (end.is_full(), guesses, explanation.rating().value) {
        (false, ..) => "The allowed techniques do not fill the grid.".into(),
        (true, 0, Some(rating)) => format!("It needs no guess, and rates {rating:.1}."),
        (true, ..) => format!("Guesses: {guesses}."),
    };
    let fog = match &explanation.fog {
        Some(fog) if fog.is_solvable => " Every step uses only the clues that the fog has revealed.",
        Some(_) => " Under fog the solve sticks, at the step called fog.",
        None => "",
    };
    format!("{outcome} {reach}{fog}")
}
