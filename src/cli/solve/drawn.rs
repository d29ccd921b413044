//! `--format svg` and `--format html`: a picture of each solution, or of the puzzle if none was found.

use super::text::verdict;
use super::{Args, is_settled};
use crate::Picture;
use crate::cli::pictures::{MOST_PICTURES, document, print_document, too_many};
use crate::cli::plumbing::{Failure, Job, Out, Session, Status};
use crate::commands::{Conclusion, Request};

pub fn run(args: &Args, session: &Session) -> Result<Status, Failure> {
    let each = |job: &Job, out: &mut Out| job.ask(&job.provenance(), out, |request, out| draw(args, job, request, out));
    print_document(session, &args.input, each, |pictures| document(session, pictures))
}

fn draw(args: &Args, job: &Job, request: &Request, out: &mut Out) -> Result<(Vec<Picture>, Status), Failure> {
    let cap = args.cap().unwrap_or(u64::MAX).min(MOST_PICTURES + 1);
    let solved = request.solve(Some(cap));
    let report = &solved.report;
    if report.count > MOST_PICTURES {
        return Err(too_many());
    }
    let mut remark = request.caption();
    if !is_settled(report.outcome) {
        job.note("note", verdict(report), out);
        remark = format!("{} {remark}", verdict(report)).trim_end().to_owned();
    }
    let grid = request.grid();
    let numbered =
        |(solution, number)| Picture::captioned(grid, Some(solution), &format!("Solution {number}. {remark}"));
    let pictures = match report.solutions.as_slice() {
        [] | [_] => vec![Picture::captioned(grid, report.solutions.first(), &remark)],
        solutions => solutions.iter().zip(1..).map(numbered).collect(),
    };
    Ok((pictures, solved.status()))
}
