//! What a page needs to show a puzzle and help its player. Lists of numbers are in the order of the scene's unknowns.

use super::Call;
use crate::commands::{Failure, Hints, Request, Techniques, candidate_named, position};
use crate::{Candidate, Cell, Grid, Key, Snapshot, Step, Target, Value, write_entry};
use gridpuzzle_formats::picture::scene;
use serde_json::{Value as Json, json};

fn numbers(grid: &Grid, key: Key, values: &[Value]) -> Vec<i32> {
    values.iter().map(|&value| grid.number(key, value)).collect()
}

pub(super) fn verdict(request: &Request) -> Json {
    let (grid, solved) = (request.grid(), request.solve(Some(2)));
    let answer = |values: &[Value]| -> Vec<i32> {
        grid.keys().into_iter().zip(values).map(|(key, &value)| grid.number(key, value)).collect()
    };
    json!({
        "outcome": solved.report.outcome.name(),
        "answers": solved.report.solutions.iter().map(|solution| answer(solution.values())).collect::<Vec<_>>(),
        "seconds": solved.time.as_secs_f64(),
        "warnings": request.warnings(),
    })
}

pub(super) fn possible(request: &Request) -> Result<Json, Failure> {
    let (grid, found) = (request.grid(), request.candidates()?);
    let values: Vec<_> = grid.keys().into_iter().map(|key| numbers(grid, key, &found.values[&key])).collect();
    Ok(json!({"outcome": found.outcome.name(), "values": values}))
}

pub(super) fn walk(request: &Request, techniques: &Techniques) -> Json {
    let explanation = request.explain(techniques);
    with_position(request.grid(), json!(explanation), &explanation.start, &explanation.steps)
}

/// Adds what it takes to replay some steps.
fn with_position(grid: &Grid, mut reply: Json, start: &Snapshot, steps: &[Step]) -> Json {
    let keys = || start.keys().iter().copied();
    reply["candidates"] = keys().map(|key| json!(numbers(grid, key, &start.candidates(key)))).collect();
    reply["placed"] = keys().map(|key| json!(start.value(key).map(|value| grid.number(key, value)))).collect();
    let named = |it: &Candidate| json!({"cell": it.key.to_string(), "value": grid.number(it.key, it.value)});
    for (at, step) in steps.iter().enumerate() {
        reply["steps"][at]["cleared"] = step.cleared.iter().map(named).collect();
    }
    reply
}

impl Call {
    pub(super) fn open(&self) -> Result<Json, Failure> {
        let (entry, count) = self.entry()?;
        let progress = entry.position().cloned().unwrap_or_default();
        let named = |&(cell, value): &(Cell, Value)| (cell.to_string(), json!(value));
        Ok(json!({
            "count": count,
            "puzzle": write_entry(&entry, Target::Json).map_err(Failure::new)?,
            "scene": scene(entry.grid()),
            "warnings": entry.warnings(),
            "entries": progress.placed.iter().map(named).collect::<serde_json::Map<_, _>>(),
        }))
    }

    /// The cells that are still covered, if the entries are all correct.
    pub(super) fn fog(&self) -> Result<Json, Failure> {
        let (entry, _) = self.entry()?;
        let correct: Vec<Cell> = self.entries.keys().filter_map(|name| name.parse().ok()).collect();
        Ok(json!({"covered": entry.grid().cells_under_fog(&correct).iter().map(Cell::to_string).collect::<Json>()}))
    }

    pub(super) fn entered(&self, grid: &Grid) -> Result<Vec<Option<Value>>, Failure> {
        let lattice = grid.lattice();
        let mut answer = vec![None; lattice.len()];
        for (name, &number) in &self.entries {
            let Candidate { key, value } = candidate_named(grid, name, number)?;
            lattice.index(key).into_iter().for_each(|at| answer[at] = Some(value));
        }
        Ok(answer)
    }

    pub(super) fn hint(&self, request: &Request, techniques: &Techniques) -> Result<Json, Failure> {
        let grid = request.grid();
        let mut played = position(grid, None, &self.entered(grid)?);
        for (name, numbers) in &self.eliminated {
            for &number in numbers {
                played.eliminate(candidate_named(grid, name, number)?);
            }
        }
        let hint = request.hint(techniques, &played, if self.to_placement { Hints::ToPlacement } else { Hints::Next });
        Ok(with_position(grid, json!(hint), &hint.position, &hint.steps))
    }
}
