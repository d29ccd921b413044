//! Classic Sudoku text.

pub(crate) mod arrays;
mod jigsaw;
pub(crate) mod killer;
pub(crate) mod layout;
pub(crate) mod line;
mod progress;
mod rounding;
pub(crate) mod rows;
mod sheet;
pub(crate) mod spaces;
pub(crate) mod table;
mod write;

pub(crate) use write::{pencil_marks, write};
