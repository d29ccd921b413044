//! One run of a subcommand over its puzzles.

use super::input::Source;
use super::output::Sink;
use super::pipeline::Pipeline;
use super::{Failure, Format, Input, Options, Out, Status, interrupt, printable};
use crate::commands::{Limits, Provenance, Request};
use crate::{Entry, Grid};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub struct Session {
    pub format: Format,
    pub colour: bool,
    /// The flag is cancelled by Ctrl-C, and when the output fails.
    pub limits: Limits,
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
    input: &'a Input,
}

/// A puzzle as it was read, or why it could not be.
pub struct Item<'a> {
    source: &'a Source<'a>,
    index: u64,
    pub entry: Result<Entry, Failure>,
}

impl Session {
    pub fn new(options: &Options, format: Format) -> Self {
        let mut session = Self::plain(format);
        session.colour = options.wants_colour();
        session.limits.timeout = options.timeout;
        session.limits.threads = options.threads();
        session
    }

    /// For a command that takes no [`Options`].
    pub fn plain(format: Format) -> Self {
        let limits = Limits { threads: 1, timeout: None, cancel: interrupt::cancel_on_interrupt() };
        Self { format, colour: false, limits, error_records: true }
    }

    /// Normally a puzzle that fails still gets its line of `json` or `line` output. Not so where the output is
    /// itself a file of puzzles, or a summary.
    pub fn without_error_records(self) -> Self {
        Self { error_records: false, ..self }
    }

    pub fn is_cancelled(&self) -> bool {
        self.limits.cancel.is_cancelled()
    }

    /// For output that does not follow the input's puzzles: a generator's, a page's header, a closing summary.
    pub fn write(&self, work: impl FnOnce(&mut Out) -> Result<Status, Failure>) -> Result<Status, Failure> {
        let sink = Sink::new(&self.limits.cancel);
        let mut out = sink.out(0);
        let result = work(&mut out);
        out.finish(Status::Success, true);
        sink.conclude().and(result)
    }

    /// As [`Self::each_puzzle`], for a command that gives a verdict: `work` gets only the puzzles that may have one.
    pub fn each_request(
        &self,
        input: &Input,
        work: impl Fn(&Job, &Request, &mut Out) -> Result<Status, Failure> + Sync,
    ) -> Result<Status, Failure> {
        self.each_puzzle(input, |job, out| job.ask(&job.provenance(), out, |request, out| work(job, request, out)))
    }

    /// Calls `work` on each puzzle, on `--processes` threads, and prints in input order. A puzzle that cannot be
    /// read, or on which `work` fails or panics, is reported with its place, and the rest go on.
    pub fn each_puzzle(
        &self,
        input: &Input,
        work: impl Fn(&Job, &mut Out) -> Result<Status, Failure> + Sync,
    ) -> Result<Status, Failure> {
        let sources = input.sources()?;
        let handle = self.handler(input, work);
        let pipeline = Pipeline::new(self.limits.threads, &self.limits.cancel, handle);
        let before_waiting = || pipeline.flush();
        pipeline.run(items(input, &sources, self.format, &before_waiting), Item::is_quick);
        pipeline.conclude()
    }

    /// As [`Self::each_puzzle`], but reads all the input first and shows it to `survey`, whose result `work` gets.
    pub fn each_puzzle_surveyed<T: Sync>(
        &self,
        input: &Input,
        survey: impl FnOnce(&[Item]) -> Result<T, Failure>,
        work: impl Fn(&T, &Job, &mut Out) -> Result<Status, Failure> + Sync,
    ) -> Result<Status, Failure> {
        let sources = input.sources()?;
        let all: Vec<Item> = items(input, &sources, self.format, &|| ()).collect();
        let findings = survey(&all)?;
        let handle = self.handler(input, |job, out| work(&findings, job, out));
        let pipeline = Pipeline::new(self.limits.threads, &self.limits.cancel, handle);
        pipeline.run(all.into_iter(), Item::is_quick);
        pipeline.conclude()
    }

    fn handler(
        &self,
        input: &Input,
        work: impl Fn(&Job, &mut Out) -> Result<Status, Failure> + Sync,
    ) -> impl Fn(&Item, usize, &mut Out) -> Status + Sync {
        move |&Item { source, index, ref entry }: &Item, threads, out: &mut Out| {
            let entry = match entry {
                Ok(entry) => entry,
                Err(failure) => return self.report(failure, out),
            };
            let job = Job { session: self, entry, index, threads, source, input };
            for warning in entry.warnings() {
                job.note("warning", warning, out);
            }
            contain_panic(|| work(&job, out))
                .unwrap_or_else(|failure| self.report(&failure.prefixed(&job.place()), out))
        }
    }

    #[cold]
    fn report(&self, failure: &Failure, out: &mut Out) -> Status {
        out.end_line();
        let outcome = failure.outcome();
        out.note(outcome, failure);
        match self.format {
            Format::Json if self.error_records => out.json_line(failure),
            Format::Line if self.error_records => writeln!(out, "{outcome}"),
            _ => {}
        }
        Status::BadInput
    }
}

fn items<'a: 'b, 'b>(
    input: &'a Input,
    sources: &'a [Source<'a>],
    format: Format,
    before_waiting: &'b (dyn Fn() + Sync),
) -> impl Iterator<Item = Item<'a>> + use<'a, 'b> {
    let entries =
        move |source| input.entries(source, format == Format::Json, before_waiting).map(move |entry| (source, entry));
    let numbered = sources.iter().flat_map(entries).enumerate();
    numbered.map(|(index, (source, entry))| Item { source, index: index as u64, entry })
}

impl Item<'_> {
    fn is_quick(&self) -> bool {
        self.entry.as_ref().map_or(true, |entry| entry.classic().is_some())
    }
}

impl Job<'_> {
    /// The puzzle.
    pub fn grid(&self) -> &Grid {
        self.entry.grid()
    }

    /// What came with the puzzle, under `--as-read` if that was given.
    pub fn provenance(&self) -> Provenance {
        Provenance::of(self.entry, self.input.as_read)
    }

    /// Has `work` answer the puzzle's request, unless no verdict may be given, and adds what qualifies the answer.
    pub fn ask<T>(
        &self,
        provenance: &Provenance,
        out: &mut Out,
        work: impl FnOnce(&Request, &mut Out) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let limits = self.session.limits.on_threads(self.threads);
        let request = Request::new(self.grid(), provenance, limits).map_err(|refusal| refusal.advising("--as-read"))?;
        for warning in request.warnings() {
            self.note("warning", warning, out);
        }
        let result = work(&request, out)?;
        if request.is_as_read() && self.session.format == Format::Text && self.session.error_records {
            writeln!(out, "This holds for the rules as read.");
        }
        Ok(result)
    }

    /// Writes `label: file:line: message` to standard error.
    pub fn note(&self, label: &'static str, message: impl Display, out: &mut Out) {
        out.note(label, format_args!("{}{message}", self.place()));
    }

    /// `file:line: `, to put before a message. Empty for a puzzle from the command line. Not yet made printable.
    pub fn place(&self) -> String {
        if self.source.has_lines() { format!("{}:{}: ", self.source.name, self.entry.line()) } else { String::new() }
    }

    /// Starts a puzzle's text: a blank line after the one before, its place, title and family, then any doubts.
    pub fn heading(&self, out: &mut Out) {
        let grid = self.grid();
        let gap = if self.index > 0 { "\n" } else { "" };
        let mut heading = self.place();
        match grid.name() {
            Some(name) => heading += &format!("{name} ({})", grid.family()),
            None => heading += grid.family().name(),
        }
        heading.extend(grid.author().map(|author| format!(" by {author}")));
        writeln!(out, "{gap}{}", printable(&heading));
        for reading in self.entry.inferred() {
            writeln!(out, "Inferred: {}", printable(reading));
        }
        for rule in self.entry.unread() {
            writeln!(out, "Not read: {}", printable(rule));
        }
    }
}

fn contain_panic(work: impl FnOnce() -> Result<Status, Failure>) -> Result<Status, Failure> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Failure::new("a bug in gridpuzzle stopped this puzzle")))
}
