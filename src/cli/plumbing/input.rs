//! Where the puzzles come from.

use super::Failure;
use crate::{Clue, ClueKind, Entry, Family, ReadOptions, Reader, examples};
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
    /// Both long diagonals hold each digit once, as for `generate --diagonal`
    #[arg(long, help_heading = "Input")]
    diagonal: bool,
    /// Add rules for the whole grid, such as anti-knight or windoku, separated by commas
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = whole_grid_rule, help_heading = "Input")]
    rule: Vec<Clue>,
}

fn whole_grid_rule(name: &str) -> Result<Clue, String> {
    // Those with arguments have no usual ones.
    let is_bare = |template: &serde_json::Value| {
        template.as_object().is_some_and(|keys| keys.keys().all(|key| key == "type" || key == "target"))
    };
    let rules = gridpuzzle_formats::rule_templates().into_iter().filter(|(_, template)| is_bare(template));
    let fits = |rule: &Clue| crate::Grid::builder(Family::Sudoku, 9, 9).clue(rule.clone()).build().is_ok();
    let rules: Vec<Clue> = rules.map(|(kind, _)| Clue::from(kind)).filter(fits).collect();
    let names: Vec<&str> = rules.iter().map(|rule| rule.kind.name()).collect();
    let found = rules.iter().find(|rule| rule.kind.name().eq_ignore_ascii_case(name.trim()));
    found.cloned().ok_or_else(|| format!("expected one of {}", names.join(", ")))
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
    /// Another file, to be read in the same way.
    pub fn of_file(&self, path: &Path) -> Self {
        Self { paths: vec![path.to_owned()], file: Vec::new(), text: None, example: None, ..self.clone() }
    }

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
    pub fn entries<'a>(
        &self,
        source: &'a Source,
        keeps_columns: bool,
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
        let mut options = self.reading.options();
        options.keeps_columns = keeps_columns;
        let mut reader = bytes.map(|bytes| Reader::new(bytes, &source.name, &options)).map_err(Some);
        let diagonals = [ClueKind::Diagonal, ClueKind::AntiDiagonal].into_iter().filter(|_| self.diagonal);
        let rules: Vec<Clue> = diagonals.map(Clue::from).chain(self.rule.iter().cloned()).collect();
        std::iter::from_fn(move || match &mut reader {
            Ok(reader) if rules.is_empty() => Some(reader.next()?.map_err(Failure::from)),
            Ok(reader) => Some(reader.next()?.map_err(Failure::from).and_then(|entry| {
                let place = format!("{}:{}: ", source.name, entry.line());
                entry.with_rules(&rules).map_err(|error| Failure::new(error).prefixed(&place))
            })),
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
