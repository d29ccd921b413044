//! The journal, which gets each case the moment it finishes and so outlives a killed run.
//!
//! It is JSON lines: a header, the cases inherited from earlier runs in key order, a divider, then this run's cases
//! as they finished. None of those is more than [`WINDOW`] places late, so they can be sorted on the fly.

use crate::case::{Cases, stream_order};
use crate::replace::{Replacement, sibling};
use crate::{Case, Error, report};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

/// How far a run may get ahead of its oldest unfinished case. Part of the format: it may grow but never shrink.
pub const WINDOW: usize = 1 << 15;
const HEADER: &str = r#"{"format":"gridpuzzle-corpus-journal","version":1}"#;
const DIVIDER: &str = r#"{"run":"started"}"#;

pub struct Journal {
    path: PathBuf,
    file: BufWriter<File>,
}

impl Journal {
    /// Starts the journal of a report, and returns the cases that need not be run again.
    pub fn start(report: &Path, resume: bool) -> Result<(Self, Cases), Error> {
        let path = sibling(report, ".journal");
        let earlier = earlier_cases(report, &path, resume)?;
        let mut rewritten = Replacement::begin(&path)?;
        rewritten.put(|file| writeln!(file, "{HEADER}"))?;
        for case in earlier {
            let case = case?;
            rewritten.put(|file| write_line(file, &case))?;
        }
        rewritten.put(|file| writeln!(file, "{DIVIDER}"))?;
        rewritten.commit()?;
        let file = File::options().append(true).open(&path).map_err(|error| Error::writing(&path, error))?;
        let inherited = inherited(&path)?;
        Ok((Self { path, file: BufWriter::new(file) }, inherited))
    }

    /// Hands the cases to the operating system before it returns.
    pub fn record<'a>(&mut self, mut cases: impl Iterator<Item = &'a Case>) -> Result<(), Error> {
        let written = cases.try_for_each(|case| write_line(&mut self.file, case)).and_then(|()| self.file.flush());
        written.map_err(|error| Error::writing(&self.path, error))
    }

    pub fn remove(self) -> Result<(), Error> {
        drop(self.file);
        fs::remove_file(&self.path).map_err(|error| Error::writing(&self.path, error))
    }
}

fn earlier_cases(report: &Path, journal: &Path, resume: bool) -> Result<Cases, Error> {
    if !journal.exists() {
        return Ok(if resume && report.exists() { report::open(report)?.1 } else { Box::new(std::iter::empty()) });
    }
    let joined = inherited(journal)?.merge_join_by(appended(journal)?, stream_order);
    let mut cases = joined.map(|pair| pair.reduce(|old, new| old.and(new))).peekable();
    if !resume && cases.peek().is_some() {
        let journal = journal.display();
        return Err(Error::Failed(format!(
            "{journal} holds an unfinished run: add --resume to go on with it, or delete it to start again"
        )));
    }
    Ok(Box::new(cases))
}

fn write_line(file: &mut impl Write, case: &Case) -> io::Result<()> {
    serde_json::to_writer(&mut *file, case)?;
    file.write_all(b"\n")
}

fn inherited(path: &Path) -> Result<Cases, Error> {
    Ok(parse(path, lines(path)?.take_while(|line| !is_divider(line))))
}

fn appended(path: &Path) -> Result<Cases, Error> {
    let after_divider = lines(path)?.skip_while(|line| line.is_ok() && !is_divider(line));
    let mut unsorted = parse(path, after_divider).fuse();
    let mut window = BTreeMap::new();
    Ok(Box::new(std::iter::from_fn(move || {
        while window.len() <= WINDOW {
            match unsorted.next() {
                Some(Ok(case)) => window.insert((case.file.clone(), case.number), case),
                Some(error) => return Some(error),
                None => break,
            };
        }
        window.pop_first().map(|(_, case)| Ok(case))
    })))
}

fn is_divider(line: &io::Result<Vec<u8>>) -> bool {
    line.as_ref().is_ok_and(|line| line == DIVIDER.as_bytes())
}

/// The lines after the header.
fn lines(path: &Path) -> Result<io::Split<BufReader<File>>, Error> {
    let mut lines = BufReader::new(File::open(path).map_err(|error| Error::reading(path, error))?).split(b'\n');
    match lines.next() {
        Some(Ok(line)) if line == HEADER.as_bytes() => Ok(lines),
        Some(Err(error)) => Err(Error::reading(path, error)),
        _ => Err(Error::reading(path, "it is not a journal that this gridpuzzle knows")),
    }
}

/// A line that a kill or a full disk cut short is left out, so that its case runs again.
fn parse(path: &Path, lines: impl Iterator<Item = io::Result<Vec<u8>>> + 'static) -> Cases {
    let path = path.to_owned();
    Box::new(lines.filter_map(move |line| match line {
        Ok(line) => serde_json::from_slice(&line).ok().map(Ok),
        Err(error) => Some(Err(Error::reading(&path, error))),
    }))
}
