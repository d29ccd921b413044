//! Classic Sudoku text.

mod layout;
pub(crate) mod line;
pub(crate) mod rows;
pub(crate) mod table;
