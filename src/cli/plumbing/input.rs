//! Where the puzzles come from.

use super::Failure;
use crate::{Entry, Family, ReadOptions, Reader, examples};
use clap::builder::PossibleValuesParser;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

#[derive(clap::Args, Clone, Debug)]
pub struct Input {
    /// Files of puzzles; `-` or a pipe for standard input
    #[arg(value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// A file of puzzles
    #[arg(short, long, value_name = "FILE", help_heading = "Input")]
    file: Vec<PathBuf>,
    /// A puzzle or a link
    #[arg(short = 's', long = "str", value_name = "TEXT", allow_hyphen_values = true, help_heading = "Input")]
    #[arg(conflicts_with_all = ["paths", "file", "example"])]
    text: Option<String>,
    /// A built-in puzzle
    #[arg(short, long, value_name = "NAME", conflicts_with_all = ["paths", "file"], help_heading = "Input")]
    #[arg(value_parser = PossibleValuesParser::new(examples::names()), ignore_case = true)]
    example: Option<String>,
    #[command(flatten)]
    pub reading: Reading,
    /// Give the verdict for the rules as read, even if a link's stored solution shows that some were missed
    #[arg(long, help_heading = "Input")]
    pub as_read: bool,
}

/// How to read text that does not say.
#[derive(clap::Args, Clone, Debug)]
pub struct Reading {
    /// The family, for input that does not say. A bare grid is a Sudoku
    #[arg(short, long, alias = "class_", value_name = "FAMILY", help_heading = "Input")]
    class: Option<Family>,
    /// Read bare values as numbers separated by spaces
    #[arg(long, help_heading = "Input")]
    space_separated: bool,
    /// Read bare values down the columns
    #[arg(long, help_heading = "Input")]
    column_wise: bool,
    /// Read this sentence with the puzzle's rules, such as "the grey lines are palindromes". May be repeated
    #[arg(long, value_name = "SENTENCE", help_heading = "Input")]
    read_as: Vec<String>,
    /// Leave out of a link's rules each sentence or kind of drawing that has this text in it. May be repeated
    #[arg(long, value_name = "TEXT", help_heading = "Input")]
    ignore: Vec<String>,
}

impl Reading {
    pub fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.class = self.class;
        options.space_separated = self.space_separated;
        options.column_wise = self.column_wise;
        options.read_as.clone_from(&self.read_as);
        options.ignore.clone_from(&self.ignore);
        options
    }
}

impl Input {
    pub fn sources(&self) -> Result<Vec<Source<'_>>, Failure> {
        let text = |name: &str, text| Source { name: name.to_owned(), content: Content::Text(text) };
        let stdin = || Source { name: "<stdin>".to_owned(), content: Content::Stdin };
        let file = |path| match path == Path::new("-") {
            true => stdin(),
            false => Source { name: Path::display(path).to_string(), content: Content::File(path) },
        };
        let mut sources: Vec<_> = self.paths.iter().chain(&self.file).map(|path| file(path.as_path())).collect();
        sources.extend(self.text.as_deref().map(|puzzle| text("<str>", puzzle)));
        sources.extend(self.example.as_deref().and_then(examples::text).map(|puzzle| text("<example>", puzzle)));
        if sources.is_empty() {
            if io::stdin().is_terminal() {
                return Err(Failure::new("no puzzle: give a file, --str or --example, or pipe one in. See --help"));
            }
            sources.push(stdin());
        }
        Ok(sources)
    }

    /// The puzzles of one source, or why it cannot be opened. `before_waiting` is called before each read that may have
    /// to wait for more input.
    pub(super) fn entries<'a>(
        &self,
        source: &'a Source,
        before_waiting: &'a (dyn Fn() + Sync),
    ) -> impl Iterator<Item = Result<Entry, Failure>> + use<'a> {
        let bytes: Result<Box<dyn Read + Send>, Failure> = match source.content {
            Content::Text(text) => Ok(Box::new(text.as_bytes())),
            Content::Stdin => Ok(Box::new(Pipe { inner: io::stdin(), before_waiting })),
            Content::File(path) => open(path).map(|(file, is_regular)| match is_regular {
                true => Box::new(file) as _,
                false => Box::new(Pipe { inner: file, before_waiting }) as _,
            }),
        };
        let mut reader = bytes.map(|bytes| Reader::new(bytes, &source.name, &self.reading.options())).map_err(Some);
        std::iter::from_fn(move || match &mut reader {
            Ok(reader) => Some(reader.next()?.map_err(Failure::from)),
            Err(failure) => failure.take().map(Err),
        })
    }
}

/// One file, pipe or string of puzzles.
pub struct Source<'a> {
    pub name: String,
    pub content: Content<'a>,
}

pub enum Content<'a> {
    Text(&'a str),
    File(&'a Path),
    Stdin,
}

impl Source<'_> {
    /// Whether line numbers help the user to find a puzzle.
    pub fn has_lines(&self) -> bool {
        !matches!(self.content, Content::Text(_))
    }
}

/// The file, and whether it is a regular one.
fn open(path: &Path) -> Result<(File, bool), Failure> {
    let name = path.display().to_string();
    let cannot_read = |error: io::Error| Failure::new(format!("cannot read {name}: {error}{}", advice(&name)));
    let file = File::open(path).map_err(cannot_read)?;
    let kind = file.metadata().map_err(cannot_read)?.file_type();
    if kind.is_dir() {
        return Err(Failure::new(format!("{name} is a folder; `gridpuzzle corpus` runs folders")));
    }
    Ok((file, kind.is_file()))
}

/// What the user may have meant by a name that is not a file's.
fn advice(name: &str) -> String {
    let cli = <crate::cli::Cli as clap::CommandFactory>::command();
    let commands = cli.get_subcommands().map(|command| command.get_name());
    match commands.map(|command| (strsim::damerau_levenshtein(command, name), command)).min() {
        Some((0, command)) => format!("; the command `{command}` must come before any option"),
        Some((edits, command)) if edits <= command.len() / 4 => format!("; did you mean `gridpuzzle {command}`?"),
        _ if name.contains("://") || crate::read_str(name, &ReadOptions::default()).is_ok() => {
            "; pass a puzzle or a link with --str".into()
        }
        _ => String::new(),
    }
}

struct Pipe<'a, R> {
    inner: R,
    before_waiting: &'a (dyn Fn() + Sync),
}

impl<R: Read> Read for Pipe<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (self.before_waiting)();
        self.inner.read(buffer)
    }
}
