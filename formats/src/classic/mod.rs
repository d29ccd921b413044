//! Classic Sudoku text.

mod jigsaw;
pub(crate) mod killer;
mod layout;
pub(crate) mod line;
pub(crate) mod rows;
pub(crate) mod table;
mod write;

pub(crate) use write::{pencil_marks, write};
