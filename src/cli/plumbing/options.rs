//! The options that say how to work and how to print.

use crate::commands::Limits;
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::io::IsTerminal;
use std::time::Duration;

#[derive(clap::Args, Clone, Debug)]
pub struct Options {
    /// Worker threads, across puzzles or within one. The output is the same for any number
    #[arg(short, long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    processes: usize,
    /// Give up on each puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
    /// When to colour the text; `auto` honours NO_COLOR
    #[arg(short = 'o', long, alias = "color", value_name = "WHEN", default_value = "auto", ignore_case = true)]
    colour: Colour,
}

impl Options {
    pub fn threads(&self) -> usize {
        Limits::threads_for(self.processes)
    }

    pub fn wants_colour(&self) -> bool {
        match self.colour {
            Colour::Always => true,
            Colour::Never => false,
            Colour::Auto => {
                std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
                    && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
                    && std::io::stdout().is_terminal()
            }
        }
    }
}

/// The aliases are GridPuzzle's names.
#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Colour {
    #[value(aliases = ["colorama", "rich"])]
    Auto,
    Always,
    #[value(alias = "no")]
    Never,
}

/// Every value of `--format`. A subcommand offers some of them, through [`Format::among`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Line,
    Json,
    Svg,
    Html,
    Pzl,
    Clp,
    #[value(name = "fpuzzles", alias = "f-puzzles")]
    FPuzzles,
    #[value(name = "sudokupad")]
    SudokuPad,
    #[value(name = "puzzlink", aliases = ["puzz.link", "puzz-link"])]
    PuzzLink,
    Pzprv3,
    Non,
}

impl Format {
    /// A parser that takes only these formats.
    pub fn among(formats: &[Self]) -> impl TypedValueParser<Value = Self> + use<> {
        let names = PossibleValuesParser::new(formats.iter().filter_map(Self::to_possible_value));
        names.try_map(|name| Self::from_str(&name, true))
    }
}

/// Parses a positive number of seconds.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse().ok().and_then(Limits::timeout_of).ok_or("expected a number of seconds above 0")
}
