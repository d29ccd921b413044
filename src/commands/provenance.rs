//! What the input said of a puzzle beyond its grid, and how far a verdict on that grid can therefore be trusted.
//!
//! | The reader | The stored solution | The verdict |
//! |---|---|---|
//! | Has no doubts | Any, or none | Is given, with a warning if the solution breaks a rule |
//! | Has doubts | Is the only solution of the rules as read | Is given |
//! | Has doubts | Is not | Is refused, unless the user wants it as read |
//! | Has doubts | None | Is given as holding for the rules as read |

use super::{Failure, Limits};
use crate::{Canonical, Entry, Grid, Outcome, Report, Value};
use serde::{Deserialize, Serialize};
use serde_json::Map;

/// A message names this many sentences or drawings. The JSON lists them all.
const MOST_NAMED: usize = 3;

/// The sentences and drawings that a reader had to interpret, or could not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Doubts {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    inferred: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    unread: Vec<String>,
}

impl Doubts {
    /// What was not read or, failing that, what was inferred.
    fn summary(&self) -> String {
        let (label, items) = match self.unread.is_empty() {
            true => ("inferred", &self.inferred),
            false => ("not read", &self.unread),
        };
        let named = items[..items.len().min(MOST_NAMED)].join("; ");
        match items.len().saturating_sub(MOST_NAMED) {
            0 => format!("{label}: {named}"),
            more => format!("{label}: {named}; and {more} more"),
        }
    }
}

/// A value or a blank for each key, or why the input's solution cannot be read.
type Stored = Result<Vec<Option<Value>>, String>;

/// What came with a puzzle. The default is that of a grid that a program built.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Provenance {
    /// The reader's own warnings.
    pub warnings: Vec<String>,
    pub(super) doubts: Doubts,
    stored: Option<Stored>,
    as_read: bool,
    /// What stood beside the puzzle, such as an id. It is passed on with each result.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub(super) columns: Map<String, serde_json::Value>,
}

/// How a verdict on the grid stands.
#[derive(Default)]
pub(super) struct Standing {
    /// It may not hold for the puzzle that the setter meant.
    pub is_as_read: bool,
    pub warnings: Vec<String>,
    /// The search for two solutions, if one was needed.
    pub search: Option<Report>,
}

impl Provenance {
    /// With `as_read`, no verdict is refused.
    pub fn of(entry: &Entry, as_read: bool) -> Self {
        let doubts = Doubts { inferred: entry.inferred().to_vec(), unread: entry.unread().to_vec() };
        let is_blank = |stored: &Stored| stored.as_ref().is_ok_and(|values| values.iter().all(Option::is_none));
        // Lists of plain 9x9 lines go to the kernel with no grid built, so their solution column is left to `check`.
        let stored = if entry.classic().is_some() { None } else { entry.attempt() };
        let as_read = as_read && doubts != Doubts::default();
        let columns = entry.columns().iter().cloned().collect();
        Self {
            warnings: entry.warnings().to_vec(),
            doubts,
            stored: stored.filter(|it| !is_blank(it)),
            as_read,
            columns,
        }
    }

    /// The sentences and drawings that were given a meaning.
    pub fn inferred(&self) -> &[String] {
        &self.doubts.inferred
    }

    /// Those that might be rules and were given none.
    pub fn unread(&self) -> &[String] {
        &self.doubts.unread
    }

    /// Whether anything was inferred or not read.
    pub fn has_doubts(&self) -> bool {
        self.doubts != Doubts::default()
    }

    /// For a grid that has been edited, or whose stored solution is itself the answer to be checked.
    pub fn without_solution(self) -> Self {
        Self { stored: None, ..self }
    }

    /// The words that qualify a result, if there are doubts.
    pub fn caveat(&self) -> Option<String> {
        self.has_doubts().then(|| format!("the result holds for the rules as read ({})", self.doubts.summary()))
    }

    /// Refused if anything was not read, since two puzzles that differ only in that would pass for one.
    pub fn canonical(&self, grid: &Grid) -> Result<Canonical, Failure> {
        if !self.unread().is_empty() {
            return Err(self.refusal("a puzzle that was not read in full has no canonical form"));
        }
        Canonical::of(grid).map_err(Failure::unsupported)
    }

    pub(super) fn standing(&self, grid: &Grid, limits: &Limits) -> Result<Standing, Failure> {
        let broken = self.broken_rule(grid, limits);
        let Some(stored) = self.stored.as_ref().filter(|_| self.has_doubts() && !self.as_read) else {
            let disagreement = broken.map(|rule| format!("the stored solution breaks a rule: {rule}"));
            return Ok(self.unconfirmed(disagreement));
        };
        if let Some(rule) = broken {
            return Err(self.refusal(&format!("the stored solution breaks a rule as read: {rule}")));
        }
        let stored =
            stored.as_ref().map_err(|why| self.refusal(&format!("the stored solution does not fit: {why}")))?;
        let report = limits.solver().max_solutions(Some(2)).solve(grid);
        let agrees = |(stored, &found): (&Option<Value>, &Value)| stored.is_none_or(|stored| stored == found);
        match report.outcome {
            Outcome::Unique if stored.iter().zip(report.solutions[0].values()).all(agrees) => {
                Ok(Standing { search: Some(report), ..Standing::default() })
            }
            Outcome::TimedOut => Ok(Standing { search: Some(report), ..self.unconfirmed(None) }),
            Outcome::Multiple => Err(self.refusal("the rules as read have more than one solution")),
            _ => Err(self.refusal("the stored solution is not a solution of the rules as read")),
        }
    }

    fn unconfirmed(&self, disagreement: Option<String>) -> Standing {
        let warnings = disagreement.into_iter().chain(self.caveat()).collect();
        Standing { is_as_read: self.has_doubts(), warnings, search: None }
    }

    /// The first rule that a full stored solution breaks. It takes no search.
    fn broken_rule(&self, grid: &Grid, limits: &Limits) -> Option<String> {
        let Some(Ok(values)) = &self.stored else { return None };
        if values.contains(&None) {
            return None;
        }
        limits.setter().check(grid, values).violations.first().map(ToString::to_string)
    }

    fn refusal(&self, cause: &str) -> Failure {
        Failure::unsupported(format!("{cause} ({})", self.doubts.summary())).doubting(&self.doubts)
    }
}
