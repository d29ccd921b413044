//! `candidates`: the values that occur in some solution.

use super::{Conclusion, Failure, Request, Status, Table, tables};
use crate::{Grid, Key, Outcome, Value};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::json;
use std::collections::BTreeMap;

/// The result of `candidates`.
pub struct CandidateTables<'a> {
    grid: &'a Grid,
    /// After a timeout the values are possible, but there may be more.
    pub outcome: Outcome,
    /// The values of each key.
    pub values: BTreeMap<Key, Vec<Value>>,
    /// Where the keys stand.
    pub tables: Vec<Table>,
}

impl<'a> Request<'a> {
    /// For each key, exactly the values that it has in some solution.
    pub fn candidates(&self) -> Result<CandidateTables<'a>, Failure> {
        let tables = tables(self.grid);
        let found = self.limits.solver().candidates(self.grid);
        let outcome = match found.values.iter().map(Vec::len).max() {
            _ if !found.complete => Outcome::TimedOut,
            Some(0) => Outcome::Unsatisfiable,
            Some(1) => Outcome::Unique,
            _ => Outcome::Multiple,
        };
        let values = self.grid.keys().into_iter().zip(found.values).collect();
        Ok(CandidateTables { grid: self.grid, outcome, values, tables })
    }
}

impl CandidateTables<'_> {
    /// The names of the colours that a key can have.
    pub fn colours(&self, key: Key) -> Vec<&str> {
        self.values[&key].iter().map(|&colour| self.grid.colours()[usize::from(colour) - 1].as_str()).collect()
    }

    fn list(&self, key: Option<Key>) -> serde_json::Value {
        match key {
            None => serde_json::Value::Null,
            Some(key @ Key::Colour(_)) => json!(self.colours(key)),
            Some(key) => json!(self.values[&key]),
        }
    }
}

impl Conclusion for CandidateTables<'_> {
    fn status(&self) -> Status {
        self.outcome.into()
    }
}

impl Serialize for CandidateTables<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let row = |keys: &Vec<Option<Key>>| keys.iter().map(|&key| self.list(key)).collect::<Vec<_>>();
        let table = |table: &Table| (table.name, table.rows.iter().map(row).collect::<Vec<_>>());
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("candidates", &self.tables.iter().map(table).collect::<BTreeMap<_, _>>())?;
        map.serialize_entry("complete", &(self.outcome != Outcome::TimedOut))?;
        map.serialize_entry("outcome", self.outcome.name())?;
        map.end()
    }
}
