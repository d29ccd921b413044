//! Python sees the numbers of an answer, which may be negative or large, and not the values that stand for them.

use crate::errors::invalid;
use gridpuzzle::model::Number;
use gridpuzzle::{Cell, Grid, Key, Value};
use pyo3::PyResult;

/// How the answers of one grid are translated.
pub struct Numbering {
    /// What is added to the value of a cell.
    offset: Number,
    /// How many keys, from the first, have that offset.
    cells: usize,
}

impl Numbering {
    pub fn of(grid: &Grid) -> Self {
        let offset = grid.number(Key::Cell(Cell::new(0, 0)), 0);
        Self { offset, cells: if offset == 0 { 0 } else { grid.cells().count() } }
    }

    fn offset_at(&self, index: usize) -> Number {
        if index < self.cells { self.offset } else { 0 }
    }

    /// The number for a value of the key at `index`.
    pub fn number(&self, index: usize, value: Value) -> Number {
        Number::from(value).saturating_add(self.offset_at(index))
    }

    pub fn numbers(&self, values: &[Value]) -> Vec<Number> {
        values.iter().enumerate().map(|(index, &value)| self.number(index, value)).collect()
    }

    fn value(&self, index: usize, number: Number) -> PyResult<Value> {
        let value = number.checked_sub(self.offset_at(index)).and_then(|value| value.try_into().ok());
        value.ok_or_else(|| invalid(format_args!("no answer to this puzzle can hold {number}")))
    }

    pub fn values(&self, numbers: &[Number]) -> PyResult<Vec<Value>> {
        numbers.iter().enumerate().map(|(index, &number)| self.value(index, number)).collect()
    }

    /// The values of an answer with blanks.
    pub fn partial(&self, numbers: &[Option<Number>]) -> PyResult<Vec<Option<Value>>> {
        numbers.iter().enumerate().map(|(index, number)| number.map(|it| self.value(index, it)).transpose()).collect()
    }
}
