//! `check --reply`: grading what a language model wrote.

use super::write_list;
use crate::cli::plumbing::{Failure, Format, Input, Session, Status, complain};
use crate::commands::Conclusion;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Grades one reply, or those of a file.
pub(super) fn run(
    session: &Session,
    input: &Input,
    reply: Option<&str>,
    file: Option<&Path>,
) -> Result<Status, Failure> {
    let replies = file.map(read_replies).transpose()?.unwrap_or_default();
    let right = AtomicU64::new(0);
    let puzzles = AtomicU64::new(0);
    let status = session.each_request(input, |job, request, out| {
        puzzles.fetch_max(job.index + 1, Relaxed);
        let own = reply.or(replies.get(job.index as usize).map(String::as_str));
        let graded = request.grade(own.ok_or_else(|| Failure::new("there are fewer replies than puzzles"))?);
        right.fetch_add((graded.status() == Status::Success).into(), Relaxed);
        match session.format {
            Format::Json => out.json_line(&request.record(&graded)),
            Format::Line => writeln!(out, "{} {:.3}", graded.grade, graded.share),
            _ => {
                job.heading(out);
                writeln!(
                    out,
                    "The reply is {}, with {:.0}% of the answer right.",
                    graded.grade,
                    (100.0 * graded.share).floor()
                );
                if !graded.violations.is_empty() {
                    write_list("It breaks:", &graded.violations, out);
                }
            }
        }
        Ok(graded.status())
    })?;
    let puzzles = puzzles.into_inner();
    if file.is_some() {
        complain("score", format_args!("{} of {puzzles} replies are right", right.into_inner()));
    }
    if replies.len() as u64 > puzzles {
        complain("warning", "there are more replies than puzzles");
    }
    Ok(status)
}

/// Every line is a JSON string, or none is. A stray line among strings would pair each reply with the wrong puzzle.
fn read_replies(path: &Path) -> Result<Vec<String>, Failure> {
    let bytes =
        std::fs::read(path).map_err(|error| Failure::new(format!("cannot read {}: {error}", path.display())))?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let strings: Vec<(Option<String>, usize)> =
        lines.map(|(line, number)| (serde_json::from_str(line).ok(), number)).collect();
    if strings.iter().all(|(string, _)| string.is_none()) {
        return Ok(text.lines().map(str::to_owned).collect());
    }
    let stray =
        |number| Failure::new(format!("{}:{number}: expected one JSON string, as on other lines", path.display()));
    strings.into_iter().map(|(string, number)| string.ok_or_else(|| stray(number))).collect()
}
