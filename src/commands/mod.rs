//! The commands, for every front end: the command line, Python and the web. Not a stable interface.
//!
//! A [`Request`] is a puzzle with its [`Provenance`] and [`Limits`]. Each command is a method of it, whose result is
//! a [`Conclusion`]; [`Request::record`] makes that the line of JSON that users see. Nothing here touches a terminal,
//! a file or a thread pool.

mod call;
mod candidates;
mod count;
mod generate;
mod grade;
pub mod json;
mod limits;
mod logic;
mod provenance;
mod request;
mod setter;
mod solve;
mod status;
mod tables;

pub use call::{Call, call};
pub use candidates::CandidateTables;
pub use count::{Counted, Estimated};
pub use generate::{Extras, Made, Recipe};
pub use grade::Graded;
pub use limits::Limits;
pub use logic::{Hints, Techniques, candidate_named, position};
pub use provenance::Provenance;
pub use request::Request;
pub use setter::{ClueGroup, Diagnosed, Reduced};
pub use solve::{Solved, solution_line};
pub use status::{Conclusion, Failure, Status};
pub use tables::{Table, tables};
