//! What a run shows on standard error: the cases that fail or have a warning, and on a terminal a bar.

use crate::cli::plumbing::complain;
use gridpuzzle_corpus::{Case, CorpusFile, Verdict};
use indicatif::{ProgressBar, ProgressStyle};
use std::collections::HashMap;
use std::io::Read;
use std::time::{Duration, Instant};

const MOST_COMPLAINTS: u64 = 100;
const REDRAW: Duration = Duration::from_millis(100);

/// The bar runs over the corpus's lines, which can be counted without reading the puzzles.
pub struct Progress<'a> {
    bar: ProgressBar,
    /// For each file, the lines in those before it. Empty if there is no bar.
    lines_before: HashMap<&'a str, u64>,
    next_redraw: Instant,
    cases: u64,
    inherited: u64,
    failures: u64,
    /// The cases with a warning.
    warned: u64,
}

impl<'a> Progress<'a> {
    pub fn new(files: &'a [CorpusFile]) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% {msg}, {elapsed}, about {eta} left");
        let bar = ProgressBar::new(0).with_style(style.expect("the template is valid")).with_message("0 cases");
        let mut lines_before = HashMap::new();
        if !bar.is_hidden() {
            let mut lines = 0;
            for file in files {
                lines_before.insert(file.name.as_str(), lines);
                lines += count_lines(file);
            }
            bar.set_length(lines);
            bar.enable_steady_tick(REDRAW);
        }
        Self { bar, lines_before, next_redraw: Instant::now(), cases: 0, inherited: 0, failures: 0, warned: 0 }
    }

    pub fn show(&mut self, case: &Case, is_inherited: bool) {
        self.cases += 1;
        self.inherited += u64::from(is_inherited);
        if let Some(message) = complaint(case) {
            self.failures += 1;
            if self.failures <= MOST_COMPLAINTS {
                self.bar.suspend(|| complain(case.finding.outcome.name(), message));
            }
        }
        self.warned += u64::from(!case.finding.warnings.is_empty());
        if self.warned <= MOST_COMPLAINTS {
            for warning in &case.finding.warnings {
                self.bar.suspend(|| complain("warning", format_args!("{}: {warning}", case.place())));
            }
        }
        // Early cases always redraw: the next one may be a long time coming.
        if let Some(before) = self.lines_before.get(case.file.as_str())
            && (self.cases < 10_000 || Instant::now() >= self.next_redraw)
        {
            self.bar.set_position(self.bar.position().max(before + case.line.unwrap_or(0)));
            self.bar.set_message(format!("{} cases", self.cases));
            self.next_redraw = Instant::now() + REDRAW;
        }
    }

    pub fn finish(self) {
        self.bar.finish_and_clear();
        if self.failures > MOST_COMPLAINTS {
            let unseen = self.failures - MOST_COMPLAINTS;
            complain("note", format_args!("{unseen} more cases got no verdict; a report (--output) lists them all"));
        }
        if self.warned > MOST_COMPLAINTS {
            let unseen = self.warned - MOST_COMPLAINTS;
            complain("note", format_args!("{unseen} more cases have a warning; a report (--output) lists them all"));
        }
        if self.inherited > 0 {
            complain("note", format_args!("{} cases were kept from the earlier run", self.inherited));
        }
    }
}

fn complaint(case: &Case) -> Option<String> {
    match (&case.finding.message, case.line) {
        // A reader's message names its own place.
        (Some(message), None) => Some(message.clone()),
        (Some(message), Some(_)) => Some(format!("{}: {message}", case.place())),
        (None, _) => (case.finding.outcome == Verdict::TimedOut).then(|| case.place()),
    }
}

fn count_lines(file: &CorpusFile) -> u64 {
    let (mut buffer, mut lines) = (vec![0; 64 << 10], 1);
    let Ok(mut file) = file.open() else { return lines };
    while let Ok(length @ 1..) = file.read(&mut buffer) {
        lines += buffer[..length].iter().filter(|&&byte| byte == b'\n').count() as u64;
    }
    lines
}
