//! The batch runner behind `gridpuzzle corpus`. The command and its reports are stable; this crate's API is not.
//!
//! Cases always flow in key order (file name, then place in the file). That is what lets resuming, merging and
//! comparing be joins of streams, in constant memory.

mod case;
mod combine;
mod error;
mod journal;
mod pool;
mod replace;
mod report;
mod run;
mod source;
mod summary;
mod walk;
mod worker;

pub use case::{Case, Finding, Verdict};
pub use combine::{Difference, Merged, Slowdown, compare, merge};
pub use error::Error;
pub use run::{Plan, Shard, run};
pub use summary::{Summary, Totals};
pub use walk::{CorpusFile, find_files};
pub use worker::serve;
