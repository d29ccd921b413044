//! The commands as JSON in and JSON out, for front ends in other languages.
//!
//! A call is an object with `command`, most often `puzzle`, which is text in any format, and that command's options.
//! The reply is what `--format json` prints, or an object with `outcome` and `message` if there is none.

mod catalogue;
mod making;
mod playing;

use super::{Conclusion, Failure, Limits, Provenance, Request, Techniques, json};
use crate::{Entry, Form, ReadOptions, Reader, read_answer};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

/// One call. Each command reads the options that it has a use for.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Call {
    command: String,
    /// The text of the puzzle.
    pub puzzle: String,
    /// For `check` an answer, and for `grade` a reply that may hold one.
    pub answer: String,
    /// Which of several puzzles in the text, from 0.
    index: Option<usize>,
    family: Option<String>,
    read_as: Vec<String>,
    ignore: Vec<String>,
    as_read: bool,
    timeout: Option<f64>,
    max_solutions: Option<u64>,
    profile: Option<String>,
    enable: Vec<String>,
    disable: Vec<String>,
    /// A player's numbers, and those ruled out, by the names that steps use.
    entries: BTreeMap<String, i32>,
    eliminated: BTreeMap<String, Vec<i32>>,
    to_placement: bool,
    format: Option<String>,
    size: Option<(usize, usize)>,
    difficulty: Option<String>,
    seed: u64,
    /// The texts of the puzzles for `sheets`.
    puzzles: Vec<String>,
}

/// The reply to a call. It never fails: a failure is a reply too.
pub fn call(text: &str) -> String {
    match Call::parse(text) {
        Ok(call) => call.reply(&Limits::default()),
        Err(failure) => json::to_string(&failure),
    }
}

fn named<T: FromStr<Err: Display>>(name: &str) -> Result<T, Failure> {
    name.parse().map_err(Failure::new)
}

fn record(request: &Request, result: &impl Conclusion) -> Result<String, Failure> {
    Ok(json::to_string(&request.record(result)))
}

impl Call {
    /// Reads a call.
    pub fn parse(text: &str) -> Result<Self, Failure> {
        let call: Self =
            serde_json::from_str(text).map_err(|error| Failure::new(format!("the call is not valid: {error}")))?;
        call.techniques()?;
        call.options()?;
        Ok(call)
    }

    /// Its reply. Its own timeout, if it has one, replaces that of the limits.
    pub fn reply(&self, limits: &Limits) -> String {
        self.run(limits).unwrap_or_else(|failure| json::to_string(&failure))
    }

    fn run(&self, limits: &Limits) -> Result<String, Failure> {
        let not_a_time = || Failure::new("timeout must be a number of seconds above 0");
        let timeout = self.timeout.map(|seconds| Limits::timeout_of(seconds).ok_or_else(not_a_time)).transpose()?;
        let limits = Limits { timeout: timeout.or(limits.timeout), ..limits.clone() };
        let reply = match self.command.as_str() {
            "catalogue" => catalogue::catalogue(),
            "blank" => self.blank()?,
            "generate" => return self.generate(&limits),
            "sheets" => self.sheets(&limits)?,
            "open" => self.open()?,
            "convert" => self.convert()?,
            "fog" => self.fog()?,
            "canonical" => {
                let (entry, _) = self.entry()?;
                let form = Provenance::of(&entry, false).canonical(entry.grid())?;
                json!({"canonical": form.line(), "hash": form.short_hash()})
            }
            _ => return self.ask(limits),
        };
        Ok(json::to_string(&reply))
    }

    /// The commands that give a verdict.
    fn ask(&self, limits: Limits) -> Result<String, Failure> {
        let (entry, _) = self.entry()?;
        let provenance = Provenance::of(&entry, self.as_read);
        let request = &Request::new(entry.grid(), &provenance, limits)?;
        let logic = || request.check_explainable().map_err(Failure::unsupported).and_then(|()| self.techniques());
        let cap = match self.max_solutions {
            Some(0) => return Err(Failure::new("maxSolutions must be 1 or more")),
            cap => cap,
        };
        let shown: Json = match self.command.as_str() {
            "solve" => return record(request, &request.solve(cap.or(Some(2)))),
            "count" => return record(request, &request.count(cap)),
            "candidates" => return record(request, &request.candidates()?),
            "check" if self.answer.is_empty() => return record(request, &request.check(&self.entered(entry.grid())?)),
            "check" => return record(request, &request.check(&read_answer(entry.grid(), &self.answer)?)),
            "grade" => return record(request, &request.grade(&self.answer)),
            "diagnose" => return record(request, &request.diagnose()),
            "minimise" => return record(request, &request.minimise(None)),
            "explain" => return record(request, &request.explain(&logic()?)),
            "rate" => return record(request, &request.rate(&logic()?)),
            "verdict" => playing::verdict(request),
            "possible" => playing::possible(request)?,
            "walk" => playing::walk(request, &logic()?),
            "hint" => self.hint(request, &logic()?)?,
            other => return Err(Failure::new(format!("{other:?} is not a command"))),
        };
        Ok(json::to_string(&shown))
    }

    fn options(&self) -> Result<ReadOptions, Failure> {
        let mut options = ReadOptions::default();
        options.class = self.family.as_deref().map(named).transpose()?;
        options.read_as.clone_from(&self.read_as);
        options.ignore.clone_from(&self.ignore);
        Ok(options)
    }

    /// The puzzle, and how many the text holds. Only a call with an `index` may have several.
    fn entry(&self) -> Result<(Entry, usize), Failure> {
        let mut entries = Reader::of_text(&self.puzzle, "input", &self.options()?);
        let index = self.index.unwrap_or(0);
        let entry = entries.nth(index).ok_or_else(|| Failure::new("there is no such puzzle in the text"))??;
        match index + 1 + entries.count() {
            count if count > 1 && self.index.is_none() => Err(Failure::new(format!("the text holds {count} puzzles"))),
            count => Ok((entry, count)),
        }
    }

    fn techniques(&self) -> Result<Techniques, Failure> {
        let forms = |names: &[String]| names.iter().map(|name| named::<Form>(name)).collect::<Result<_, _>>();
        Ok(Techniques {
            profile: self.profile.as_deref().map(named).transpose()?,
            enable: forms(&self.enable)?,
            disable: forms(&self.disable)?,
            ..Techniques::default()
        })
    }
}
