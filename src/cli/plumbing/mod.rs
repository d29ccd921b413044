//! What the subcommands share: options, input, ordered output over threads, Ctrl-C and the exit status.
//!
//! A subcommand flattens [`Input`] and [`Options`] into its arguments, makes a [`Session`], and gives
//! [`Session::each_puzzle`] a closure that writes one puzzle's result to an [`Out`]. `convert.rs` is the short example.

mod input;
mod interrupt;
mod options;
mod output;
mod pipeline;
mod session;
mod status;
mod terminal;

pub use input::{Content, Input, Reading, Source};
pub use interrupt::end_if_interrupted;
pub use options::{Colour, Format, Options, seconds, threads};
pub use output::{Out, print, print_usage};
pub use session::{Job, Session};
pub use status::{Failure, Status};
pub use terminal::{complain, printable};
