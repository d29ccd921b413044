//! One run of a subcommand over its puzzles.

use super::input::Source;
use super::output::Sink;
use super::pipeline::Pipeline;
use super::{Failure, Format, Input, Options, Out, Status, interrupt, printable};
use crate::{Cancel, Entry, Grid, Solver};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

pub struct Session {
    pub format: Format,
    pub colour: bool,
    /// For each puzzle.
    pub timeout: Option<Duration>,
    pub threads: usize,
    /// Cancelled by Ctrl-C, and when the output fails.
    pub cancel: Cancel,
    error_records: bool,
}

/// One puzzle of the input.
pub struct Job<'a> {
    pub session: &'a Session,
    pub entry: &'a Entry,
    /// Its place among all the puzzles, from 0.
    pub index: u64,
    /// How many threads it may use: all of them if it has no company, and otherwise one.
    pub threads: usize,
    source: &'a Source<'a>,
}

struct Item<'a> {
    source: &'a Source<'a>,
    index: u64,
    entry: Result<Entry, Failure>,
}

impl Session {
    pub fn new(options: &Options, format: Format) -> Self {
        Self {
            colour: options.wants_colour(),
            timeout: options.timeout,
            threads: options.threads(),
            ..Self::plain(format)
        }
    }

    /// For a command that takes no [`Options`].
    pub fn plain(format: Format) -> Self {
        let cancel = interrupt::cancel_on_interrupt();
        Self { format, colour: false, timeout: None, threads: 1, cancel, error_records: true }
    }

    /// Normally a puzzle that fails still gets its line of `json` or `line` output. Not so where the output is
    /// itself a file of puzzles.
    pub fn without_error_records(self) -> Self {
        Self { error_records: false, ..self }
    }

    /// A solver that honours `--timeout` and Ctrl-C.
    pub fn solver(&self, threads: usize) -> Solver {
        Solver::new().processes(threads).timeout(self.timeout).cancel(self.cancel.clone())
    }

    /// For output that does not follow the input's puzzles: a generator's, a page's header, a closing summary.
    pub fn write(&self, work: impl FnOnce(&mut Out) -> Result<Status, Failure>) -> Result<Status, Failure> {
        let sink = Sink::new(&self.cancel);
        let mut out = sink.out(0);
        let result = work(&mut out);
        out.finish(Status::Success, true);
        sink.conclude().and(result)
    }

    /// Calls `work` on each puzzle, on `--processes` threads, and prints in input order. A puzzle that cannot be
    /// read, or on which `work` fails or panics, is reported with its place, and the rest go on.
    pub fn each_puzzle(
        &self,
        input: &Input,
        work: impl Fn(&Job, &mut Out) -> Result<Status, Failure> + Sync,
    ) -> Result<Status, Failure> {
        let sources = input.sources()?;
        let handle = |&Item { source, index, ref entry }: &Item, threads, out: &mut Out| {
            let entry = match entry {
                Ok(entry) => entry,
                Err(failure) => return self.report(failure, out),
            };
            let job = Job { session: self, entry, index, threads, source };
            for warning in entry.warnings() {
                out.note("warning", format_args!("{}{warning}", job.place()));
            }
            contain_panic(|| work(&job, out))
                .unwrap_or_else(|failure| self.report(&failure.prefixed(&job.place()), out))
        };
        let pipeline = Pipeline::new(self.threads, &self.cancel, handle);
        let before_waiting = || pipeline.flush();
        let entries =
            sources.iter().flat_map(|source| input.entries(source, &before_waiting).map(move |entry| (source, entry)));
        let items = entries.enumerate().map(|(index, (source, entry))| Item { source, index: index as u64, entry });
        pipeline.run(items, |item| item.entry.as_ref().map_or(true, |entry| entry.classic().is_some()));
        pipeline.conclude()
    }

    #[cold]
    fn report(&self, failure: &Failure, out: &mut Out) -> Status {
        out.end_line();
        let outcome = failure.outcome();
        out.note(outcome, failure);
        match self.format {
            Format::Json if self.error_records => {
                write!(out, r#"{{"outcome":"{outcome}","message":"#);
                out.json(&failure.to_string());
                writeln!(out, "}}");
            }
            Format::Line if self.error_records => writeln!(out, "{outcome}"),
            _ => {}
        }
        Status::BadInput
    }
}

impl Job<'_> {
    /// The puzzle.
    pub fn grid(&self) -> &Grid {
        self.entry.grid()
    }

    /// A solver that honours `--processes`, `--timeout` and Ctrl-C.
    pub fn solver(&self) -> Solver {
        self.session.solver(self.threads)
    }

    /// `file:line: `, to put before a message. Empty for a puzzle from the command line. Not yet made printable.
    pub fn place(&self) -> String {
        if self.source.has_lines() { format!("{}:{}: ", self.source.name, self.entry.line()) } else { String::new() }
    }

    /// Starts a puzzle's text: a blank line after the one before, then its place, title and family.
    pub fn heading(&self, grid: &Grid, out: &mut Out) {
        let gap = if self.index > 0 { "\n" } else { "" };
        let mut heading = self.place();
        match grid.name() {
            Some(name) => heading += &format!("{name} ({})", grid.family()),
            None => heading += grid.family().name(),
        }
        heading.extend(grid.author().map(|author| format!(" by {author}")));
        writeln!(out, "{gap}{}", printable(&heading));
    }
}

fn contain_panic(work: impl FnOnce() -> Result<Status, Failure>) -> Result<Status, Failure> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Failure::new("a bug in gridpuzzle stopped this puzzle")))
}
