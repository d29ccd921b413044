//! `check`: which rules an answer breaks.

use super::answers::{Answer, Sheet};
use super::{FORMATS, write_line, write_list};
use crate::cli::plumbing::{Failure, Format, Input, Item, Job, Options, Out, Session, Status, complain};
use crate::commands::Conclusion;
use crate::{Checked, Key, Verdict, read_answer};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Hold full or partial answers against the rules, and name each rule that is broken
///
/// Any solution is correct. Without --answer or --answers, the answer is the one stored with each puzzle: a CSV column,
/// a JSON `solution`, or the player's digits in a link. The exit status is 1 if an answer is wrong or a dead end.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridpuzzle check --str 'Sudoku::12.. ..1. .... ...3' --answer '1234 3412 .... ...3'
  gridpuzzle check kakuro.clp --answers mine.txt
  gridpuzzle check pairs.csv --format line")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The answer: a line of cells, rows of numbers, a solution as JSON, or a file with one of these
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    answer: Option<String>,
    /// A file with an answer for each puzzle, in order: one a line, empty if there is none, or with blank lines between
    #[arg(long, value_name = "FILE", conflicts_with = "answer")]
    answers: Option<PathBuf>,
    /// Grade a model's reply, which is never a file's name, as right, wrong or unreadable
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with_all = ["answer", "answers"])]
    reply: Option<String>,
    /// The same for a file with a reply for each puzzle, in order: one JSON string a line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["answer", "answers", "reply"])]
    replies: Option<PathBuf>,
    /// How to print; `line` gives the verdict, then the broken rules
    #[arg(long, default_value = "text", value_parser = Format::among(FORMATS), ignore_case = true)]
    format: Format,
    #[command(flatten)]
    options: Options,
}

#[derive(Default)]
struct Score {
    checked: AtomicU64,
    correct: AtomicU64,
    puzzles: AtomicU64,
    /// How many the file of answers seems to hold.
    answers: AtomicU64,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let session = Session::new(&args.options, args.format);
    if args.reply.is_some() || args.replies.is_some() {
        return super::grade::run(&session, &args.input, args.reply.as_deref(), args.replies.as_deref());
    }
    let named_file = args.answer.as_deref().map(Path::new).filter(|path| path.is_file());
    let sheet = args.answers.as_deref().or(named_file).map(Sheet::read).transpose()?;
    let score = Score::default();
    let status = match sheet {
        Some(mut sheet) if sheet.has_gaps() => {
            let align = |items: &[Item]| {
                sheet.align(items.iter().map(|item| item.entry.as_ref().ok()))?;
                Ok(sheet)
            };
            session.each_puzzle_surveyed(&args.input, align, |sheet, job, out| {
                check(args, Some(sheet), &score, job, out)
            })?
        }
        sheet => session.each_puzzle(&args.input, |job, out| check(args, sheet.as_ref(), &score, job, out))?,
    };
    let checked = score.checked.into_inner();
    if checked > 1 && !session.is_cancelled() {
        complain("score", format_args!("{} of {checked} answers are correct", score.correct.into_inner()));
        if score.answers.into_inner() > score.puzzles.into_inner() {
            complain("warning", "there are more answers than puzzles");
        }
    }
    Ok(status)
}

fn check(args: &Args, sheet: Option<&Sheet>, score: &Score, job: &Job, out: &mut Out) -> Result<Status, Failure> {
    score.checked.fetch_add(1, Relaxed);
    score.puzzles.fetch_max(job.index + 1, Relaxed);
    let mut provenance = job.provenance();
    let answer = match (sheet, &args.answer) {
        (Some(sheet), _) => sheet.answer(job, &score.answers)?,
        (None, Some(text)) => read_answer(job.grid(), text)?,
        (None, None) => {
            // The verdict on a stored solution needs no warning that says the same.
            if !provenance.has_doubts() {
                provenance = provenance.without_solution();
            }
            stored_answer(job)?
        }
    };
    job.ask(&provenance, out, |request, out| {
        let result = request.check(&answer);
        score.correct.fetch_add((result.verdict == Verdict::Correct).into(), Relaxed);
        match args.format {
            Format::Json => out.json_line(&request.record(&result)),
            Format::Line => write_line(result.verdict.name(), &result.violations, out),
            _ => write_text(job, &result, out),
        }
        Ok(result.status())
    })
}

fn stored_answer(job: &Job) -> Result<Answer, Failure> {
    let Some(position) = job.entry.position().filter(|position| !position.placed.is_empty()) else {
        let missing = || Err("the puzzle comes with no answer; give one with --answer or --answers".to_owned());
        return job.entry.attempt().unwrap_or_else(missing).map_err(Failure::new);
    };
    let placed = |key| position.placed.iter().find(|&&(cell, _)| Key::Cell(cell) == key).map(|&(_, value)| value);
    Ok(job.grid().keys().into_iter().map(placed).collect())
}

fn write_text(job: &Job, result: &Checked, out: &mut Out) {
    job.heading(out);
    let blanks = format_args!("{} blank{}", result.blanks, if result.blanks == 1 { "" } else { "s" });
    match result.verdict {
        Verdict::Correct => writeln!(out, "Correct."),
        Verdict::Wrong => write_list("Wrong:", &result.violations, out),
        Verdict::Completable => writeln!(out, "No rule is broken, and the {blanks} can be filled."),
        Verdict::DeadEnd => writeln!(out, "No rule is broken yet, but the {blanks} cannot be filled."),
        _ => writeln!(out, "No rule is broken yet. Timed out on filling the {blanks}."),
    }
}
