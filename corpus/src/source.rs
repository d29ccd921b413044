//! Reads a corpus as a stream of cases still to be run.

use crate::case::stable_hash;
use crate::{Case, CorpusFile, Finding, Plan, Verdict};
use gridpuzzle_families::Family;
use gridpuzzle_formats::{Entry, Reader, Target, write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

/// A puzzle as a worker takes it.
pub struct Puzzle {
    pub text: String,
    pub is_classic: bool,
    fingerprint: u64,
}

/// A case, with its puzzle or the reason why it has none.
pub type Draft = (Case<()>, Result<Puzzle, Finding>);

/// Every case of the files, with `None` for each that the plan leaves out, so that no step takes long.
pub fn drafts(plan: &Plan) -> impl Iterator<Item = Option<Draft>> {
    plan.files.iter().flat_map(move |file| {
        (1..).zip(entries(file, plan)).map(move |(number, entry)| {
            plan.shard.holds(&file.name, number).then(|| draft(plan, file, number, entry)).flatten()
        })
    })
}

fn entries<'a>(file: &'a CorpusFile, plan: &Plan) -> Box<dyn Iterator<Item = Result<Entry, Finding>> + 'a> {
    let mut reader = match file.open() {
        Ok(bytes) => Some(Reader::new(bytes, &file.name, &plan.reading)),
        Err(error) => return Box::new([Err(failure(format!("cannot read {}: {error}", file.name)))].into_iter()),
    };
    Box::new(std::iter::from_fn(move || match catch_unwind(AssertUnwindSafe(|| reader.as_mut()?.next())) {
        Ok(entry) => Some(entry?.map_err(|error| {
            let verdict = if error.is_unsupported() { Verdict::Unsupported } else { Verdict::Error };
            Finding::failed(verdict, Duration::ZERO, error)
        })),
        Err(_) => {
            reader = None;
            Some(Err(failure(format!("a bug in gridpuzzle stopped the reading of {}", file.name))))
        }
    }))
}

fn draft(plan: &Plan, file: &CorpusFile, number: u64, entry: Result<Entry, Finding>) -> Option<Draft> {
    let mut case = Case { file: file.name.clone(), number, line: None, family: None, fingerprint: None, finding: () };
    let entry = match entry {
        Ok(entry) => entry,
        Err(finding) => return Some((case, Err(finding))),
    };
    let family = if entry.classic().is_some() { Family::Sudoku } else { entry.grid().family() };
    if !plan.families.is_empty() && !plan.families.contains(&family) {
        return None;
    }
    let puzzle = puzzle(plan, &entry);
    case.line = Some(entry.line() as u64);
    case.family = Some(family.name().into());
    case.fingerprint = puzzle.as_ref().ok().map(|puzzle| format!("{:016x}", puzzle.fingerprint));
    Some((case, puzzle))
}

#[allow(clippy::result_large_err, reason = "a finding is kept whether or not it is a failure")]
fn puzzle(plan: &Plan, entry: &Entry) -> Result<Puzzle, Finding> {
    if let Some(givens) = entry.classic() {
        let text: String = givens.iter().map(|&digit| char::from(b'0' + digit)).collect();
        return Ok(Puzzle { fingerprint: stable_hash(text.bytes()), text, is_classic: true });
    }
    let mut text = write(entry.grid(), Target::Json).map_err(failure)?.replace('\n', "");
    let mut hashed = text.len();
    if let Some(annotation) = (plan.annotate)(entry) {
        text.extend(["\t", &annotation]);
    }
    // Only where rules are in doubt can the annotation change the outcome.
    if !(entry.inferred().is_empty() && entry.unread().is_empty()) {
        hashed = text.len();
    }
    Ok(Puzzle { fingerprint: stable_hash(text[..hashed].bytes()), text, is_classic: false })
}

fn failure(message: impl ToString) -> Finding {
    Finding::failed(Verdict::Error, Duration::ZERO, message)
}
