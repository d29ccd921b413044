//! `completions` and `man`: the command's own description, for shells and for man(1).

use super::Cli;
use super::plumbing::{Failure, Status, print};
use clap::CommandFactory;
use std::path::PathBuf;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridpuzzle completions bash > ~/.local/share/bash-completion/completions/gridpuzzle
  gridpuzzle completions fish > ~/.config/fish/completions/gridpuzzle.fish")]
pub struct CompletionsArgs {
    /// The shell that will read the script
    shell: clap_complete::Shell,
}

/// Print the manual page, or write one for each command
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridpuzzle man | man -l -
  gridpuzzle man --output ~/.local/share/man/man1")]
pub struct ManArgs {
    /// Write every page into this folder
    #[arg(long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub fn completions(args: &CompletionsArgs) -> Result<Status, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "gridpuzzle", &mut script);
    print(&script)
}

pub fn man(args: &ManArgs) -> Result<Status, Failure> {
    let Some(folder) = &args.output else {
        let mut page = Vec::new();
        clap_mangen::Man::new(Cli::command()).render(&mut page).map_err(Failure::new)?;
        return print(&page);
    };
    std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(Cli::command(), folder))
        .map_err(|error| Failure::new(format!("cannot write to {}: {error}", folder.display())))?;
    Ok(Status::Success)
}
