//! The setter's subcommands.

pub mod generate;
