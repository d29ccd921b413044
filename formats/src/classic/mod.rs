//! Classic Sudoku text.

mod layout;
pub(crate) mod line;
pub(crate) mod rows;
pub(crate) mod table;
mod write;

pub(crate) use write::{pencil_marks, write};
