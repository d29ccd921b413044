//! `--format svg` and `--format html`: a picture of each solution, or of the puzzle if none was found.

use super::text::verdict;
use super::{Args, is_settled};
use crate::Picture;
use crate::cli::pictures::{MOST_PICTURES, document, print_document, too_many};
use crate::cli::plumbing::{Failure, Job, Out, Session, Status};

pub fn run(args: &Args, session: &Session) -> Result<Status, Failure> {
    let draw = |job: &Job, out: &mut Out| {
        let cap = args.cap().unwrap_or(u64::MAX).min(MOST_PICTURES + 1);
        let (grid, report) = (job.grid(), job.solver().max_solutions(Some(cap)).solve(job.grid()));
        if report.count > MOST_PICTURES {
            return Err(too_many());
        }
        let remark = if is_settled(report.outcome) { String::new() } else { verdict(&report) };
        if !remark.is_empty() {
            out.note("note", format_args!("{}{remark}", job.place()));
        }
        let numbered =
            |(solution, number)| Picture::captioned(grid, Some(solution), &format!("Solution {number}. {remark}"));
        let pictures = match report.solutions.as_slice() {
            [] | [_] => vec![Picture::captioned(grid, report.solutions.first(), &remark)],
            solutions => solutions.iter().zip(1..).map(numbered).collect(),
        };
        Ok((pictures, report.outcome.into()))
    };
    print_document(session, &args.input, draw, |pictures| document(session, pictures))
}
