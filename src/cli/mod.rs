//! The `gridpuzzle` command as a function, for programs that host it.

mod canonical;
mod convert;
mod corpus;
mod listen;
mod logic;
mod manual;
mod pictures;
mod plumbing;
mod python;
mod setter;
mod solve;

use clap::{Parser, Subcommand};
use plumbing::{Failure, Status, complain};
use std::ffi::OsString;

const AFTER_HELP: &str = "\
Examples:
  gridpuzzle --example t                        Solve a built-in puzzle
  gridpuzzle kakuro.clp --max-solutions 1       Stop at the first solution
  gridpuzzle --str 'https://puzz.link/p?...'    Solve the puzzle in a link
  gridpuzzle -p 8 --format line < many.txt      One line a puzzle, on eight threads
  gridpuzzle corpus puzzles/ --output r.json    Run whole folders and write a report
  gridpuzzle convert killer.pzl --format json   Rewrite a puzzle in another format

Exit status:
  0 every puzzle has a solution, 1 one has none, 2 bad input or usage, 3 a timeout.
  Where several apply, the highest.";

/// Solves Sudoku, its variants and other grid puzzles, and says whether the solution is unique.
///
/// The format is recognised from the content, and a file may hold many puzzles.
#[derive(Parser)]
#[command(name = "gridpuzzle", version, after_help = AFTER_HELP, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Solve puzzles, as with no command
    #[command(after_help = AFTER_HELP)]
    Solve(solve::Args),
    Explain(logic::explain::Args),
    Hint(logic::hint::Args),
    Rate(logic::rate::Args),
    Count(setter::count::Args),
    Candidates(setter::candidates::Args),
    Check(setter::check::Args),
    Diagnose(setter::diagnose::Args),
    Minimise(setter::minimise::Args),
    Generate(setter::generate::Args),
    Convert(convert::Args),
    Canonical(canonical::Args),
    Listen(listen::Args),
    Corpus(corpus::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

/// Runs the command with these arguments, which leave out the program's name, and returns its exit status.
///
/// It behaves as a program's `main`: it uses the standard streams, and Ctrl-C ends the process.
///
/// ```
/// assert_eq!(gridpuzzle::cli::run(["--example", "t", "--format", "line"]), 0);
/// ```
pub fn run(args: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    run_hosted(&[], args)
}

/// As [`run`], where the running executable is not gridpuzzle itself. `launcher` is a program and its first
/// arguments that lead back here, such as `python3 -m gridpuzzle`; `corpus` starts its workers with it.
pub fn run_hosted(launcher: &[OsString], args: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let args: Vec<OsString> = args.into_iter().map(Into::into).collect();
    let result = match Cli::try_parse_from(["gridpuzzle".into()].iter().chain(&args)) {
        Ok(Cli { command: Some(Command::Solve(solve)), .. } | Cli { solve, .. }) if solve.wants_python() => {
            return python::hand_over(&args);
        }
        Err(usage) if launcher.is_empty() && python::is_about_module(&usage) => return python::hand_over(&args),
        Ok(cli) => dispatch(cli, launcher),
        Err(usage) => plumbing::print_usage(&usage),
    };
    let status = result.unwrap_or_else(|failure| {
        complain("error", &failure);
        Status::BadInput
    });
    plumbing::end_if_interrupted();
    status as u8
}

fn dispatch(cli: Cli, launcher: &[OsString]) -> Result<Status, Failure> {
    match cli.command {
        None => solve::run(&cli.solve),
        Some(Command::Solve(args)) => solve::run(&args),
        Some(Command::Explain(args)) => logic::explain::run(&args),
        Some(Command::Hint(args)) => logic::hint::run(&args),
        Some(Command::Rate(args)) => logic::rate::run(&args),
        Some(Command::Count(args)) => setter::count::run(&args),
        Some(Command::Candidates(args)) => setter::candidates::run(&args),
        Some(Command::Check(args)) => setter::check::run(&args),
        Some(Command::Diagnose(args)) => setter::diagnose::run(&args),
        Some(Command::Minimise(args)) => setter::minimise::run(&args),
        Some(Command::Generate(args)) => setter::generate::run(&args),
        Some(Command::Convert(args)) => convert::run(&args),
        Some(Command::Canonical(args)) => canonical::run(&args),
        Some(Command::Listen(args)) => listen::run(&args),
        Some(Command::Corpus(args)) => corpus::run(&args, launcher),
        Some(Command::Completions(args)) => manual::completions(&args),
        Some(Command::Man(args)) => manual::man(&args),
    }
}

#[test]
fn the_options_are_consistent() {
    <Cli as clap::CommandFactory>::command().debug_assert();
}
