//! A file of answers, and which of them belongs to which puzzle.

use crate::cli::plumbing::{Failure, Job};
use crate::{Entry, Family, Value, read_answer};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub type Answer = Vec<Option<Value>>;

/// A file of answers, cut both ways: whether an answer fills a line or a paragraph depends on its puzzle.
pub struct Sheet {
    /// Every line but the headings, empty ones included.
    all_lines: Vec<String>,
    lines: Vec<String>,
    paragraphs: Vec<String>,
    /// It has an empty line, or a heading between two answers. Either may stand for a missing answer.
    has_gaps: bool,
    /// Each of `all_lines` is an answer, even if it is empty.
    counts_empty_lines: bool,
}

impl Sheet {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let cannot_read = |error| Failure::new(format!("cannot read {}: {error}", path.display()));
        let bytes = std::fs::read(path).map_err(cannot_read)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        Ok(Self::new(&text.replace("\r\n", "\n").replace('\r', "\n")))
    }

    fn new(text: &str) -> Self {
        let written = || text.lines().map(str::trim);
        let all_lines: Vec<String> = written().filter(|line| !is_heading(line)).map(String::from).collect();
        let paragraphs = all_lines.split(String::is_empty).filter(|rows| !rows.is_empty());
        let lines: Vec<String> = all_lines.iter().filter(|line| !line.is_empty()).cloned().collect();
        let body = written().skip_while(|line| is_heading(line));
        Self {
            has_gaps: all_lines.len() > lines.len() || body.take(lines.len()).any(is_heading),
            paragraphs: paragraphs.map(|rows| rows.join("\n")).collect(),
            lines,
            all_lines,
            counts_empty_lines: false,
        }
    }

    /// Whether the puzzles must be counted before the answers can be dealt to them.
    pub fn has_gaps(&self) -> bool {
        self.has_gaps
    }

    /// Decides what the gaps mean. `puzzles` has `None` for each that cannot be read.
    pub fn align<'a>(&mut self, puzzles: impl ExactSizeIterator<Item = Option<&'a Entry>>) -> Result<(), Failure> {
        let count = puzzles.len();
        if self.lines.len() == count {
            return Ok(());
        }
        let up_to_last = self.all_lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1);
        // Empty lines at the end may be answers, or only the end of the file.
        if (up_to_last..=self.all_lines.len()).contains(&count) {
            self.counts_empty_lines = true;
            return Ok(());
        }
        let fits = |(index, entry): (usize, Option<&Entry>)| {
            let mut nearby = [self.lines.get(index), self.all_lines.get(index)].into_iter().flatten();
            entry.is_some_and(|entry| nearby.any(|line| read_answer(entry.grid(), line).is_ok()))
        };
        // If no line is an answer, the empty ones stand between answers in rows.
        if !puzzles.enumerate().any(fits) {
            return Ok(());
        }
        Err(Failure::new(format!(
            "there are {count} puzzles, but the file of answers has {} lines with an answer and {} empty ones, \
             besides comments and headings; give one line a puzzle, empty where there is no answer",
            self.lines.len(),
            self.all_lines.len() - self.lines.len()
        )))
    }

    /// The answer to a puzzle. `held` is raised to the number of answers that the file seems to hold.
    pub fn answer(&self, job: &Job, held: &AtomicU64) -> Result<Answer, Failure> {
        let index = usize::try_from(job.index).unwrap_or(usize::MAX);
        let read = |text: &str| read_answer(job.grid(), text);
        if self.counts_empty_lines {
            return match self.all_lines[index].as_str() {
                "" => Ok(vec![None; job.grid().keys().len()]),
                line => Ok(read(line)?),
            };
        }
        let fills_line = [index, 0].into_iter().filter_map(|at| self.lines.get(at)).any(|line| read(line).is_ok());
        // A lone answer may have blank lines between its bands.
        if index == 0
            && !fills_line
            && let Ok(answer) = read(&self.lines.join("\n"))
        {
            return Ok(answer);
        }
        let answers = if fills_line || self.paragraphs.len() == 1 { &self.lines } else { &self.paragraphs };
        held.fetch_max(answers.len() as u64, Relaxed);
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
