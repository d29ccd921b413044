//! The commands of the protocol, and their replies.

use super::logical;
use crate::commands::Failure;
use crate::{Cancel, Candidate, Entry, Grid, Key, Outcome, ReadOptions, Reader, Solver};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// How often a long count or an estimate reports.
const REPORT_TIME: Duration = Duration::from_millis(250);
const SAMPLES_A_ROUND: u64 = 500;
/// The userscript draws its own constraints with the first five, and takes no rule from any of these.
const NO_RULES: [&str; 7] = ["line", "circle", "rectangle", "text", "cage", "ruleset", "solution"];
const NO_SOLUTION: &str = "No solutions found.";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Message {
    pub command: String,
    data_type: Option<String>,
    data: Option<String>,
}

/// A puzzle, with the options that travel inside it.
pub(super) struct Puzzle {
    pub entry: Entry,
    pub disabled_logic: Vec<String>,
    options: Vec<String>,
}

pub(super) fn invalid(message: impl Display) -> Json {
    json!({"type": "invalid", "message": message.to_string()})
}

/// Sends the replies to a message. Those that follow a cancellation go unread.
pub(super) fn answer(message: &Message, cancel: &Cancel, send: &dyn Fn(Json)) {
    let solver = Solver::new().cancel(cancel.clone());
    let reply = || {
        let puzzle = || Puzzle::of(message);
        match message.command.as_str() {
            "solve" => solve(&solver, puzzle()?.entry.grid()),
            "check" => {
                Ok(count_reply(solver.clone().max_solutions(Some(2)).count(puzzle()?.entry.grid()).count, false))
            }
            "count" => Ok(count(&solver, puzzle()?.entry.grid(), send)),
            "estimate" => estimate(&solver, &logical::with_progress(&puzzle()?.entry, true)?, cancel, send),
            "truecandidates" => true_candidates(&solver, &puzzle()?, cancel),
            "step" => logical::reply(&puzzle()?, false, cancel),
            "solvepath" => logical::reply(&puzzle()?, true, cancel),
            other => Err(Failure::new(format!("{other:?} is not a command."))),
        }
    };
    send(reply().unwrap_or_else(invalid));
}

impl Puzzle {
    fn of(message: &Message) -> Result<Self, Failure> {
        let (Some("fpuzzles"), Some(data)) = (message.data_type.as_deref(), &message.data) else {
            return Err(Failure::new("The message needs data, and the dataType \"fpuzzles\"."));
        };
        let text = gridpuzzle_formats::fpuzzles_json(data).map_err(Failure::new)?;
        let mut object: serde_json::Map<String, Json> = serde_json::from_str(&text).map_err(Failure::new)?;
        object.retain(|key, _| !NO_RULES.contains(&key.as_str()));
        let strings = |key| object.get(key).and_then(|list| Vec::deserialize(list).ok()).unwrap_or_default();
        let (disabled_logic, options) = (strings("disabledlogic"), strings("truecandidatesoptions"));
        let text = Json::from(object).to_string();
        let entry = Reader::new(text.as_bytes(), "data", &ReadOptions::default()).next();
        let entry = entry.ok_or_else(|| Failure::new("There is no puzzle."))??;
        match entry.unread().first() {
            Some(unread) => Err(Failure::unsupported(format!("This was not understood: {unread}."))),
            None => Ok(Self { entry, disabled_logic, options }),
        }
    }
}

fn random_seed() -> u64 {
    RandomState::new().hash_one(0)
}

fn solve(solver: &Solver, grid: &Grid) -> Result<Json, Failure> {
    let report = solver.clone().max_solutions(Some(1)).seed(random_seed()).solve(grid);
    let solution = report.solutions.first().ok_or_else(|| Failure::new(NO_SOLUTION))?;
    Ok(json!({"type": "solved", "solution": solution.values()[..grid.cells().count()]}))
}

fn count_reply(count: u64, in_progress: bool) -> Json {
    json!({"type": "count", "count": count, "inProgress": in_progress})
}

fn count(solver: &Solver, grid: &Grid, send: &dyn Fn(Json)) -> Json {
    let mut so_far = 0;
    let mut reported = Instant::now();
    let report = solver.clone().max_solutions(None).for_each(grid, |_| {
        so_far += 1;
        if so_far % 64 == 0 && reported.elapsed() > REPORT_TIME {
            send(count_reply(so_far, true));
            reported = Instant::now();
        }
        ControlFlow::Continue(())
    });
    count_reply(report.count, false)
}

/// Pools rounds of samples until it is cancelled.
fn estimate(solver: &Solver, grid: &Grid, cancel: &Cancel, send: &dyn Fn(Json)) -> Result<Json, Failure> {
    let mut total = 0.0;
    let mut variance = 0.0;
    let mut rounds = 0;
    let mut reported: Option<Instant> = None;
    loop {
        let round = solver.clone().seed(random_seed()).estimate(grid, SAMPLES_A_ROUND);
        let size = 10f64.powf(round.log10);
        rounds += 1;
        total += size;
        variance += if size > 0.0 { (size * round.relative_error).powi(2) } else { 0.0 };
        let (mean, error) = (total / rounds as f64, f64::sqrt(variance) / rounds as f64);
        if !(mean + error).is_finite() {
            return Err(Failure::new("There are too many solutions to write their number."));
        }
        let reply = json!({
            "type": "estimate",
            "estimate": mean,
            "stderr": error,
            "iterations": rounds * SAMPLES_A_ROUND,
            "ci95_lower": (mean - 1.96 * error).max(0.0),
            "ci95_upper": mean + 1.96 * error,
            "relErrPercent": if mean > 0.0 { 196.0 * error / mean } else { 0.0 },
        });
        if cancel.is_cancelled() {
            return Ok(reply);
        }
        if reported.is_none_or(|reported| reported.elapsed() > REPORT_TIME) {
            send(reply);
            reported = Some(Instant::now());
        }
    }
}

fn true_candidates(solver: &Solver, puzzle: &Puzzle, cancel: &Cancel) -> Result<Json, Failure> {
    let grid = puzzle.entry.grid();
    let cap = puzzle.options.iter().find_map(|it| it.strip_prefix("truecandidatesnumsolutions=")?.parse().ok());
    let cap: u64 = cap.unwrap_or(1).max(1);
    let found = solver.candidates(grid);
    if found.values.iter().any(Vec::is_empty) {
        return Err(Failure::new(NO_SOLUTION));
    }
    let by_logic = puzzle.options.iter().any(|it| it == "logical").then(|| logical::left_by_logic(puzzle, cancel));
    let mut counts: Vec<i64> = Vec::new();
    for (cell, possible) in grid.cells().zip(&found.values) {
        for value in 1..=grid.side() as u16 {
            let candidate = Candidate { key: Key::Cell(cell), value };
            counts.push(match possible.contains(&value) {
                true if cap == 1 => 1,
                true => {
                    let narrowed = grid.to_builder().given(cell, value).build().map_err(Failure::new)?;
                    let report = solver.clone().max_solutions(Some(cap)).count(&narrowed);
                    if report.outcome == Outcome::TimedOut { 1 } else { report.count as i64 }
                }
                false => -i64::from(by_logic.as_ref().is_some_and(|it| it.candidates(candidate.key).contains(&value))),
            });
        }
    }
    Ok(json!({"type": "truecandidates", "solutionsPerCandidate": counts}))
}
