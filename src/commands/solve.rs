//! `solve`: the solutions and the verdict.

use super::{Conclusion, Request, Status, tables};
use crate::{Cell, Explanation, Grid, Key, Report, Solution, Value, solution_json};
use gridpuzzle_families::Layer;
use gridpuzzle_formats::region_labels;
use serde::ser::{Serialize, SerializeMap, Serializer};
use std::borrow::Cow;
use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;
use web_time::Instant;

/// The result of `solve`.
pub struct Solved<'a> {
    grid: &'a Grid,
    /// The verdict, with the solutions unless they were streamed.
    pub report: Report,
    /// From the parsed puzzle to the verdict.
    pub time: Duration,
    /// The steps, for a caller that wants them in the same object.
    pub explanation: Option<&'a Explanation>,
    was_streamed: bool,
}

impl<'a> Request<'a> {
    /// Finds up to `cap` solutions, and keeps them.
    pub fn solve(&self, cap: Option<u64>) -> Solved<'a> {
        let started = Instant::now();
        let report = match &self.standing.search {
            Some(report) => report.clone(),
            None => self.limits.solver().max_solutions(cap).solve(self.grid),
        };
        self.solved(report, started, false)
    }

    /// Hands up to `cap` solutions to `visit`. The result's JSON then lacks `solutions`.
    pub fn stream(&self, cap: Option<u64>, mut visit: impl FnMut(&Solution)) -> Solved<'a> {
        let started = Instant::now();
        let report = match &self.standing.search {
            Some(report) => {
                report.solutions.iter().for_each(visit);
                report.clone()
            }
            None => self.limits.solver().max_solutions(cap).for_each(self.grid, |solution| {
                visit(solution);
                ControlFlow::Continue(())
            }),
        };
        self.solved(report, started, true)
    }

    fn solved(&self, report: Report, started: Instant, was_streamed: bool) -> Solved<'a> {
        Solved { grid: self.grid, report, time: self.spent + started.elapsed(), explanation: None, was_streamed }
    }
}

impl Conclusion for Solved<'_> {
    fn status(&self) -> Status {
        self.report.outcome.into()
    }
}

impl Serialize for Solved<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("outcome", self.report.outcome.name())?;
        if !self.was_streamed {
            map.serialize_entry("solutions", &Solutions(self.grid, &self.report.solutions))?;
        }
        if let Some(explanation) = self.explanation {
            map.serialize_entry("guesses", &explanation.guesses())?;
            map.serialize_entry("steps", &explanation.steps)?;
        }
        map.serialize_entry("complete", &self.report.complete)?;
        map.serialize_entry("seconds", &self.time.as_secs_f64())?;
        map.end()
    }
}

/// Solutions that become JSON one at a time.
pub(super) struct Solutions<'a>(pub &'a Grid, pub &'a [Solution]);

impl Serialize for Solutions<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.iter().map(|solution| solution_json(self.0, solution)))
    }
}

/// A solution on one line: its numbers, with commas between them unless each is one digit. Regions and bridges are
/// written as in JSON, a label for each cell or a number for each link.
pub fn solution_line<'a>(grid: &Grid, values: &'a [Value]) -> impl fmt::Display + use<'a> {
    let offset = grid.number(Key::Cell(Cell::new(0, 0)), 0);
    let mut has_long_values = grid.max_value() > 9 || grid.colours().len() > 9 || offset != 0;
    let cells = if offset == 0 { 0 } else { grid.cells().count() };
    let values = match grid.genre().answer {
        [Layer::Walls] => {
            has_long_values = true;
            region_labels(grid, &Solution::new(values.to_vec()))
                .concat()
                .into_iter()
                .map(|label| label as Value)
                .collect()
        }
        [Layer::Bridges] => {
            let lattice = grid.lattice();
            let value = |key: Option<Key>| values.get(lattice.index(key?)?).copied();
            tables(grid).into_iter().flat_map(|table| table.rows.concat()).map(|key| value(key).unwrap_or(0)).collect()
        }
        _ => Cow::Borrowed(values),
    };
    Line { values, cells, offset, separator: if has_long_values { "," } else { "" } }
}

struct Line<'a> {
    values: Cow<'a, [Value]>,
    /// How many of the first values count from `offset`.
    cells: usize,
    offset: i32,
    separator: &'static str,
}

impl fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for (index, &value) in self.values.iter().enumerate() {
            let offset = if index < self.cells { self.offset } else { 0 };
            write!(f, "{separator}{}", i32::from(value) + offset)?;
            separator = self.separator;
        }
        Ok(())
    }
}
