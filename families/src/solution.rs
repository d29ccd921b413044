//! Answers, and reading them back by key.

use crate::{Grid, Key, Value};
use std::collections::BTreeMap;

/// A value for each unknown of a grid.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution {
    pub(crate) values: Vec<Value>,
}

impl Solution {
    /// An answer with these values, in the order of [`Grid::keys`]. Nothing is checked.
    pub fn new(values: Vec<Value>) -> Self {
        Self { values }
    }

    /// The values, in the order of [`Grid::keys`].
    pub fn values(&self) -> &[Value] {
        &self.values
    }
}

impl Grid {
    /// The value of each cell, colour or edge in a solution.
    pub fn values_by_key(&self, solution: &Solution) -> BTreeMap<Key, Value> {
        self.keys().into_iter().zip(solution.values.iter().copied()).collect()
    }
}
