//! `--format svg` and `--format html`. Each is one document however many puzzles there are, so it is printed last.

use super::plumbing::{Failure, Format, Input, Job, Out, Session, Status};
use crate::Picture;
use gridpuzzle_formats::picture;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

/// A longer document would fill memory, and no viewer would open it.
pub const MOST_PICTURES: u64 = 10_000;

pub fn too_many() -> Failure {
    Failure::new(format!("one document holds at most {MOST_PICTURES} pictures: ask for fewer puzzles or solutions"))
}

impl Format {
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Html)
    }
}

/// Has `draw` make the parts for each puzzle, and prints what `bind` makes of them all, in input order.
pub fn print_document<Part: Send>(
    session: &Session,
    input: &Input,
    draw: impl Fn(&Job, &mut Out) -> Result<(Vec<Part>, Status), Failure> + Sync,
    bind: impl FnOnce(&[Part]) -> String,
) -> Result<Status, Failure> {
    let drawn = Mutex::new((BTreeMap::new(), 0));
    let status = session.each_puzzle(input, |job, out| {
        let (parts, status) = draw(job, out)?;
        let (by_index, count) = &mut *drawn.lock().unwrap_or_else(PoisonError::into_inner);
        *count += parts.len() as u64;
        by_index.insert(job.index, parts);
        if *count > MOST_PICTURES {
            session.cancel.cancel();
        }
        Ok(status)
    })?;
    let (by_index, count) = drawn.into_inner().unwrap_or_else(PoisonError::into_inner);
    if count > MOST_PICTURES {
        return Err(too_many());
    }
    let parts: Vec<Part> = by_index.into_values().flatten().collect();
    session.write(|out| {
        if !parts.is_empty() && !session.cancel.is_cancelled() {
            writeln!(out, "{}", bind(&parts));
        }
        Ok(status)
    })
}

/// The pictures as the session's format.
pub fn document(session: &Session, pictures: &[Picture]) -> String {
    match session.format {
        Format::Html => picture::page(pictures),
        _ => Picture::gallery(pictures).to_string(),
    }
}
