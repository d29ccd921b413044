//! `check`: which rules an answer breaks.

use super::{FORMATS, setter, write_line, write_list};
use crate::cli::logic::record;
use crate::cli::plumbing::{Failure, Format, Input, Job, Options, Out, Session, Status, complain};
use crate::{Checked, Family, Key, Value, Verdict, read_answer};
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
    /// A file with an answer for each puzzle, in order: one a line, or with blank lines between them
    #[arg(long, value_name = "FILE", conflicts_with = "answer")]
    answers: Option<PathBuf>,
    /// How to print; `line` gives the verdict, then the broken rules
    #[arg(long, default_value = "text", value_parser = Format::among(FORMATS), ignore_case = true)]
    format: Format,
    #[command(flatten)]
    options: Options,
}

type Answer = Vec<Option<Value>>;

pub fn run(args: &Args) -> Result<Status, Failure> {
    let named_file = args.answer.as_deref().map(Path::new).filter(|path| path.is_file());
    let file = args.answers.as_deref().or(named_file).map(read_file).transpose()?;
    let sheet = file.as_deref().map(Sheet::new);
    let [checked, correct, last] = [0; 3].map(AtomicU64::new);
    let session = Session::new(&args.options, args.format);
    let status = session.each_puzzle(&args.input, |job, out| {
        checked.fetch_add(1, Relaxed);
        last.fetch_max(job.index, Relaxed);
        let answer = match (&sheet, &args.answer) {
            (Some(sheet), _) => sheet.answer(job)?,
            (None, Some(text)) => read_answer(job.grid(), text)?,
            (None, None) => stored_answer(job)?,
        };
        let result = setter(job).check(job.grid(), &answer);
        correct.fetch_add((result.verdict == Verdict::Correct).into(), Relaxed);
        match args.format {
            Format::Json => record(job, &result, out),
            Format::Line => write_line(result.verdict.name(), &result.violations, out),
            _ => write_text(job, &result, out),
        }
        Ok(match result.verdict {
            Verdict::Correct | Verdict::Completable => Status::Success,
            Verdict::TimedOut => Status::TimedOut,
            _ => Status::NoSolution,
        })
    })?;
    let [checked, correct, last] = [checked, correct, last].map(AtomicU64::into_inner);
    if checked > 1 && !session.cancel.is_cancelled() {
        complain("score", format_args!("{correct} of {checked} answers are correct"));
        if sheet.is_some_and(|sheet| sheet.count.into_inner() > last + 1) {
            complain("warning", "there are more answers than puzzles");
        }
    }
    Ok(status)
}

fn read_file(path: &Path) -> Result<String, Failure> {
    let bytes =
        std::fs::read(path).map_err(|error| Failure::new(format!("cannot read {}: {error}", path.display())))?;
    let utf16 = |unit: fn([u8; 2]) -> u16| bytes[2..].as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>();
    let text = match bytes[..] {
        [0xff, 0xfe, ..] => String::from_utf16_lossy(&utf16(u16::from_le_bytes)),
        [0xfe, 0xff, ..] => String::from_utf16_lossy(&utf16(u16::from_be_bytes)),
        _ => String::from_utf8_lossy(&bytes).into_owned(),
    };
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// A file of answers, cut both ways: whether an answer fills a line or a paragraph depends on its puzzle.
struct Sheet {
    lines: Vec<String>,
    paragraphs: Vec<String>,
    /// How many answers it seems to hold.
    count: AtomicU64,
}

impl Sheet {
    fn new(text: &str) -> Self {
        let mut lines: Vec<String> =
            text.lines().map(str::trim).filter(|line| !is_heading(line)).map(String::from).collect();
        let paragraphs =
            lines.split(String::is_empty).filter(|rows| !rows.is_empty()).map(|rows| rows.join("\n")).collect();
        lines.retain(|line| !line.is_empty());
        Self { lines, paragraphs, count: AtomicU64::new(0) }
    }

    fn answer(&self, job: &Job) -> Result<Answer, Failure> {
        let (index, read) =
            (usize::try_from(job.index).unwrap_or(usize::MAX), |text: &str| read_answer(job.grid(), text));
        let fills_line = [index, 0].into_iter().filter_map(|at| self.lines.get(at)).any(|line| read(line).is_ok());
        // A lone answer may have blank lines between its bands.
        if let Some(Ok(answer)) = (index == 0 && !fills_line).then(|| read(&self.lines.join("\n"))) {
            return Ok(answer);
        }
        let answers = if fills_line || self.paragraphs.len() == 1 { &self.lines } else { &self.paragraphs };
        self.count.fetch_max(answers.len() as u64, Relaxed);
        Ok(read(answers.get(index).ok_or_else(|| Failure::new("the file of answers has none for this puzzle"))?)?)
    }
}

/// A comment, a column's name, or the words round a printed solution. A row may begin with `#` too, for a block.
fn is_heading(line: &str) -> bool {
    let lower = line.to_ascii_lowercase();
    let mut words = lower.split(|letter: char| !letter.is_ascii_alphabetic()).filter(|word| word.len() > 2);
    let is_label = |word: &str| {
        word.starts_with("solution") || word.starts_with("answer") || Family::all().any(|family| family.name() == word)
    };
    let is_json = line.starts_with(['{', '[']) || line.contains("\":");
    !is_json && words.any(|word| line.starts_with('#') || is_label(word))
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
    job.heading(job.grid(), out);
    let blanks = format_args!("{} blank{}", result.blanks, if result.blanks == 1 { "" } else { "s" });
    match result.verdict {
        Verdict::Correct => writeln!(out, "Correct."),
        Verdict::Wrong => write_list("Wrong:", &result.violations, out),
        Verdict::Completable => writeln!(out, "No rule is broken, and the {blanks} can be filled."),
        Verdict::DeadEnd => writeln!(out, "No rule is broken yet, but the {blanks} cannot be filled."),
        _ => writeln!(out, "No rule is broken yet. Timed out on filling the {blanks}."),
    }
}
