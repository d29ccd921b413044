//! A run: read cases, have the workers solve them, and store the results.

use crate::case::{Cases, stable_hash};
use crate::journal::{Journal, WINDOW};
use crate::pool::{Pool, Task};
use crate::report::{Header, Writer};
use crate::source::{self, Draft};
use crate::{Case, CorpusFile, Error, Finding, Summary, Verdict};
use gridpuzzle_families::{Cancel, Family};
use gridpuzzle_formats::{Entry, ReadOptions};
use std::collections::VecDeque;
use std::ffi::OsString;
use std::iter::Peekable;
use std::path::PathBuf;
use std::time::Duration;

/// The most cases to read between two looks at the workers.
const READ_STEP: usize = 1_024;

/// One of `count` parts of a corpus.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    /// From 0.
    pub index: u64,
    /// At least 1.
    pub count: u64,
}

impl Shard {
    /// A file's puzzles are dealt round the shards, from a start that depends on its name alone.
    pub(crate) fn holds(self, file: &str, number: u64) -> bool {
        // The low bits of FNV mix poorly.
        self.count == 1 || ((stable_hash(file.bytes()) >> 16) + number) % self.count == self.index
    }
}

/// What to run, and how.
#[derive(Clone)]
pub struct Plan {
    /// In order of name, with no name twice.
    pub files: Vec<CorpusFile>,
    /// How to read them.
    pub reading: ReadOptions,
    /// The families to run; all if empty.
    pub families: Vec<Family>,
    /// The part to run.
    pub shard: Shard,
    /// A program and its arguments that call [`serve`](crate::serve).
    pub worker: Vec<OsString>,
    /// How many workers, at least 1.
    pub processes: usize,
    /// The timeout that the workers were given.
    pub case_timeout: Duration,
    /// Where to write the report.
    pub output: Option<PathBuf>,
    /// Whether to keep the cases that an earlier run to the same output finished.
    pub resume: bool,
    /// What a worker must know of a puzzle besides its grid, on one line.
    pub annotate: fn(&Entry) -> Option<String>,
    /// Told of what concerns the whole run.
    pub warn: fn(&str),
}

/// Runs the plan. `observe` sees each case in order, and whether it comes from an earlier run.
pub fn run(plan: &Plan, cancel: &Cancel, mut observe: impl FnMut(&Case, bool)) -> Result<Summary, Error> {
    let mut run = Run::start(plan)?;
    let mut drafts = source::drafts(plan).peekable();
    while drafts.peek().is_some() || !run.window.is_empty() {
        for _ in 0..READ_STEP {
            let Some(draft) = drafts.next_if(|_| run.has_room()) else { break };
            draft.map_or(Ok(()), |draft| run.admit(draft))?;
        }
        run.retire(&mut observe)?;
        let is_stalled = !run.has_room() || drafts.peek().is_none();
        run.collect(is_stalled && !run.window.is_empty())?;
        if cancel.is_cancelled() {
            return Err(Error::Interrupted);
        }
    }
    run.finish()
}

enum Slot {
    Running(Case<()>),
    Done(Case),
    Inherited(Case),
}

struct Run<'a> {
    plan: &'a Plan,
    pool: Pool<'a>,
    store: Option<(Writer, Journal)>,
    earlier: Peekable<Cases>,
    /// The cases from the oldest that is not yet in the report. Its position is the number in the summary.
    window: VecDeque<Slot>,
    summary: Summary,
}

impl<'a> Run<'a> {
    fn start(plan: &'a Plan) -> Result<Self, Error> {
        let (mut store, mut earlier): (_, Cases) = (None, Box::new(std::iter::empty()));
        if let Some(path) = &plan.output {
            let header = Header::new(plan.shard.count, [plan.shard.index].into(), plan.case_timeout.as_secs_f64());
            // The writer comes first: its lock also guards the journal.
            let writer = Writer::create(path, &header)?;
            let (journal, inherited) = Journal::start(path, plan.resume)?;
            (store, earlier) = (Some((writer, journal)), inherited);
        }
        let (pool, earlier) = (Pool::new(plan), earlier.peekable());
        Ok(Self { plan, pool, store, earlier, window: VecDeque::new(), summary: Summary::default() })
    }

    fn has_room(&self) -> bool {
        self.window.len() < WINDOW && self.pool.wants_more()
    }

    fn admit(&mut self, (case, puzzle): Draft) -> Result<(), Error> {
        let slot = match (puzzle, self.earlier_finding(&case)?) {
            (Err(finding), _) => Slot::Done(case.with(finding)),
            (Ok(_), Some(finding)) => Slot::Inherited(case.with(finding)),
            (Ok(puzzle), None) => {
                let position = self.summary.all.cases + self.window.len() as u64;
                self.pool.submit(Task { position, puzzle: puzzle.text, is_quick: puzzle.is_classic });
                Slot::Running(case)
            }
        };
        self.window.push_back(slot);
        Ok(())
    }

    /// An earlier result stands if the puzzle is the same, unless it failed or now has more time.
    fn earlier_finding(&mut self, case: &Case<()>) -> Result<Option<Finding>, Error> {
        let is_due = |old: &Result<Case, Error>| old.as_ref().map_or(true, |old| old.key() <= case.key());
        while let Some(old) = self.earlier.next_if(is_due).transpose()? {
            if old.key() == case.key() && old.fingerprint == case.fingerprint {
                let stands = match old.finding.outcome {
                    Verdict::TimedOut => old.finding.seconds >= self.plan.case_timeout.as_secs_f64(),
                    outcome => outcome != Verdict::Error,
                };
                return Ok(stands.then_some(old.finding));
            }
        }
        Ok(None)
    }

    /// Takes what the workers have finished, and journals it.
    fn collect(&mut self, may_wait: bool) -> Result<(), Error> {
        let mut finished = Vec::new();
        for (position, finding) in self.pool.step(may_wait)? {
            let offset = (position - self.summary.all.cases) as usize;
            if let Slot::Running(case) = &self.window[offset] {
                finished.push((offset, case.clone().with(finding)));
            }
        }
        if let Some((_, journal)) = &mut self.store {
            journal.record(finished.iter().map(|(_, case)| case))?;
        }
        finished.into_iter().for_each(|(offset, case)| self.window[offset] = Slot::Done(case));
        Ok(())
    }

    /// Moves finished cases from the front of the window into the report.
    fn retire(&mut self, observe: &mut impl FnMut(&Case, bool)) -> Result<(), Error> {
        while let Some(slot @ (Slot::Done(case) | Slot::Inherited(case))) = self.window.front() {
            if let Some((writer, _)) = &mut self.store {
                writer.push(case)?;
            }
            self.summary.add(case);
            observe(case, matches!(slot, Slot::Inherited(_)));
            self.window.pop_front();
        }
        Ok(())
    }

    fn finish(self) -> Result<Summary, Error> {
        if let Some((writer, journal)) = self.store {
            writer.finish(&self.summary)?;
            journal.remove()?;
        }
        Ok(self.summary)
    }
}
