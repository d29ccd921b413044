//! Merging and comparing reports.

use crate::case::stream_order;
use crate::report::{self, Header, Writer};
use crate::{Case, Error, Summary, Verdict};
use gridpuzzle_families::Cancel;
use itertools::{EitherOrBoth, Itertools};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Less further work than this, about a fifth of a millisecond, is not worth reporting.
const LEAST_GROWTH: u64 = 10_000;

/// What a merge made.
#[derive(Debug)]
pub struct Merged {
    /// The totals of the merged report.
    pub summary: Summary,
    /// The first few shards that none of the reports covers.
    pub missing_shards: Vec<u64>,
}

/// Joins the reports of one corpus's shards. A case that occurs twice must have one verdict, and is kept once.
pub fn merge(reports: &[PathBuf], output: Option<&Path>, cancel: &Cancel) -> Result<Merged, Error> {
    let (headers, streams): (Vec<_>, Vec<_>) =
        reports.iter().map(|path| report::open(path)).collect::<Result<_, _>>()?;
    let header = merged_header(&headers)?;
    let mut writer = output.map(|path| Writer::create(path, &header)).transpose()?;
    let (mut summary, mut last) = (Summary::default(), None::<Case>);
    for case in streams.into_iter().kmerge_by(|a, b| stream_order(a, b).is_lt()) {
        let case = case?;
        if cancel.is_cancelled() {
            return Err(Error::Interrupted);
        }
        if let Some(last) = last.as_ref().filter(|last| last.key() == case.key()) {
            check_agreement(last, &case)?;
            continue;
        }
        writer.as_mut().map_or(Ok(()), |writer| writer.push(&case))?;
        summary.add(&case);
        last = Some(case);
    }
    writer.map_or(Ok(()), |writer| writer.finish(&summary))?;
    let missing_shards = (0..header.shard_count).filter(|index| !header.shards.contains(index)).take(20).collect();
    Ok(Merged { summary, missing_shards })
}

fn merged_header(headers: &[Header]) -> Result<Header, Error> {
    let counts: BTreeSet<_> = headers.iter().map(|header| header.shard_count).collect();
    let Ok(&count) = counts.iter().exactly_one() else {
        let counts = counts.iter().join(" and ");
        return Err(Error::Failed(format!("the reports have different shard counts, {counts}, so they do not fit")));
    };
    let shards = headers.iter().flat_map(|header| &header.shards).copied().collect();
    Ok(Header::new(count, shards, headers.iter().map(|header| header.case_timeout).fold(0.0, f64::max)))
}

fn check_agreement(first: &Case, second: &Case) -> Result<(), Error> {
    let (place, one, other) = (first.place(), first.finding.outcome, second.finding.outcome);
    if first.fingerprint != second.fingerprint {
        return Err(Error::Failed(format!("the reports hold different puzzles at {place}")));
    }
    if one != other {
        return Err(Error::Failed(format!("the reports disagree on {place}: {} and {}", one.name(), other.name())));
    }
    Ok(())
}

/// When a case counts as slower, which is by both its factor and its seconds, and when its work counts as grown.
#[derive(Clone, Copy, Debug)]
pub struct Slowdown {
    /// The new time over the old.
    pub factor: f64,
    /// The new time minus the old.
    pub seconds: f64,
    /// The new work over the old.
    pub work_factor: f64,
}

/// How a case differs between two reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difference {
    /// The verdict changed.
    Changed,
    /// The verdict is the same, but took more work.
    Grew,
    /// The verdict is the same, but took longer.
    Slower,
    /// The verdict is the same, but the puzzle is not.
    Edited,
    /// Only the old report has it.
    Removed,
    /// Only the new report has it.
    Added,
}

impl Difference {
    /// Every kind.
    pub const ALL: [Self; 6] = [Self::Changed, Self::Grew, Self::Slower, Self::Edited, Self::Removed, Self::Added];

    /// The name in output.
    pub fn name(self) -> &'static str {
        ["changed", "grew", "slower", "edited", "removed", "added"][self as usize]
    }
}

/// Shows `observe` each difference with the old and the new case. Returns how many cases both reports have.
pub fn compare(
    [old, new]: [&Path; 2],
    slowdown: Slowdown,
    cancel: &Cancel,
    mut observe: impl FnMut(Difference, Option<&Case>, Option<&Case>),
) -> Result<u64, Error> {
    let mut shared = 0;
    for pair in report::open(old)?.1.merge_join_by(report::open(new)?.1, stream_order) {
        if cancel.is_cancelled() {
            return Err(Error::Interrupted);
        }
        match pair {
            EitherOrBoth::Left(old) => observe(Difference::Removed, Some(&old?), None),
            EitherOrBoth::Right(new) => observe(Difference::Added, None, Some(&new?)),
            EitherOrBoth::Both(old, new) => {
                let (old, new) = (old?, new?);
                shared += 1;
                if let Some(difference) = difference(&old, &new, slowdown) {
                    observe(difference, Some(&old), Some(&new));
                }
            }
        }
    }
    Ok(shared)
}

fn difference(old: &Case, new: &Case, slowdown: Slowdown) -> Option<Difference> {
    let (before, after) = (old.finding.seconds, new.finding.seconds);
    if old.finding.outcome != new.finding.outcome {
        Some(Difference::Changed)
    } else if old.fingerprint != new.fingerprint {
        Some(Difference::Edited)
    } else if has_grown(old, new, slowdown.work_factor) {
        Some(Difference::Grew)
    } else {
        (after > before * slowdown.factor && after > before + slowdown.seconds).then_some(Difference::Slower)
    }
}

/// The work before a timeout depends on the machine.
fn has_grown(old: &Case, new: &Case, factor: f64) -> bool {
    let (before, after) = (old.finding.work, new.finding.work);
    let is_known = before > 0 && old.finding.outcome != Verdict::TimedOut;
    is_known && after as f64 > before as f64 * factor && after > before.saturating_add(LEAST_GROWTH)
}
