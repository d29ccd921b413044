//! What the subcommands share: options, input, ordered output over threads, Ctrl-C and the exit status.
//!
//! A subcommand flattens [`Input`] and [`Options`] into its arguments, makes a [`Session`], and gives
//! [`Session::each_request`] a closure that writes one puzzle's result to an [`Out`]. `logic/rate.rs` is the short
//! example. What the result is, and its JSON, is the business of [`crate::commands`].

mod input;
mod interrupt;
mod options;
mod output;
mod pipeline;
mod session;
mod terminal;

pub use crate::commands::{Failure, Status};
pub use input::{Content, Input, Reading, Source};
pub use interrupt::{end_if_interrupted, with_rescue};
pub use options::{Colour, Format, Options, seconds};
pub use output::{Out, print, print_usage};
pub use session::{Item, Job, Session};
pub use terminal::{complain, printable};
