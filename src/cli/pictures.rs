//! `--format svg` and `--format html`. Each is one document however many puzzles there are, so it is printed last.

use super::plumbing::{Failure, Format, Input, Job, Out, Session, Status, with_rescue};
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

/// The parts of a document, as they are made.
pub struct Document<'a, Part> {
    session: &'a Session,
    drawn: Mutex<Drawn<Part>>,
}

struct Drawn<Part> {
    by_index: BTreeMap<u64, Vec<Part>>,
    count: u64,
}

impl<'a, Part: Send> Document<'a, Part> {
    /// Has `make` add the parts, and prints what `bind` makes of them. After Ctrl-C, that is of the finished ones.
    pub fn print(
        session: &'a Session,
        make: impl FnOnce(&Self) -> Result<Status, Failure>,
        bind: impl Fn(&[Part]) -> String + Sync,
    ) -> Result<Status, Failure> {
        let document = Self { session, drawn: Mutex::new(Drawn { by_index: BTreeMap::new(), count: 0 }) };
        let rescue = || _ = document.finish(&bind);
        with_rescue(rescue, || {
            let made = make(&document);
            document.finish(&bind).and(made)
        })
    }

    /// Parts are bound in order of `index`, and those of one index as they came.
    pub fn add(&self, index: u64, parts: Vec<Part>) {
        let mut drawn = self.drawn.lock().unwrap_or_else(PoisonError::into_inner);
        drawn.count += parts.len() as u64;
        drawn.by_index.entry(index).or_default().extend(parts);
        if drawn.count > MOST_PICTURES {
            self.session.limits.cancel.cancel();
        }
    }

    /// The lock is held throughout, so a rescue waits for a document that is being printed and adds no second one.
    fn finish(&self, bind: impl Fn(&[Part]) -> String) -> Result<Status, Failure> {
        let mut drawn = self.drawn.lock().unwrap_or_else(PoisonError::into_inner);
        if drawn.count > MOST_PICTURES {
            return Err(too_many());
        }
        let parts: Vec<Part> = std::mem::take(&mut drawn.by_index).into_values().flatten().collect();
        self.session.write(|out| {
            if !parts.is_empty() {
                writeln!(out, "{}", bind(&parts));
            }
            Ok(Status::Success)
        })
    }
}

/// Has `draw` make the parts for each puzzle, and prints what `bind` makes of them all, in input order.
pub fn print_document<Part: Send>(
    session: &Session,
    input: &Input,
    draw: impl Fn(&Job, &mut Out) -> Result<(Vec<Part>, Status), Failure> + Sync,
    bind: impl Fn(&[Part]) -> String + Sync,
) -> Result<Status, Failure> {
    let make = |document: &Document<Part>| {
        session.each_puzzle(input, |job, out| {
            let (parts, status) = draw(job, out)?;
            document.add(job.index, parts);
            Ok(status)
        })
    };
    Document::print(session, make, bind)
}

/// The pictures as the session's format.
pub fn document(session: &Session, pictures: &[Picture]) -> String {
    match session.format {
        Format::Html => picture::page(pictures),
        _ => Picture::gallery(pictures).to_string(),
    }
}
