//! Classic Sudoku text.

pub(crate) mod line;
