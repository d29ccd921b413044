//! The puzzle readers and writers of gridpuzzle. Formats are recognised from their content.
//!
//! ```
//! use gridpuzzle_formats::{ReadOptions, Target, read_str, write};
//!
//! let grids = read_str("Sudoku::12.. ..1. .... ...3", &ReadOptions::default())?;
//! assert_eq!(write(&grids[0], Target::Line)?, "12....1........3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod classic;
mod clp;
mod coloured;
mod detect;
mod dot_sudoku;
mod drawing;
mod drawn;
mod entry;
mod error;
mod findings;
mod fog;
mod fpuzzles;
mod holes;
mod infer;
mod input;
mod iss;
mod json;
pub mod limits;
mod link;
mod non;
mod opensudoku;
mod options;
mod paste;
pub mod picture;
mod presentation;
mod prose;
mod puzzlink;
mod pzl;
mod reader;
mod record;
mod remarks;
mod rooms;
mod runs;
mod shapes;
mod signs;
mod sudokumaker;
mod sudokupad;
mod tatham;
mod text;
mod values;
mod writer;

pub use answer::{find_answer, read_answer};
pub use entry::{Entry, Position};
pub use error::ReadError;
pub use json::{region_labels, solution_json};
pub use options::ReadOptions;
pub use reader::{Reader, read_str};
pub use writer::{Target, WriteError, write, write_entry};
#[doc(hidden)]
pub use {fpuzzles::fpuzzles_json, json::is_note_key, json::rule_templates};
