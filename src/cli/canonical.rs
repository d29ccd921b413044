//! `canonical`: one line for the puzzles that are the same, and the uses of that in a data set.

use super::plumbing::{Failure, Format, Input, Options, Out, Session, Status, complain, printable};
use crate::commands::{Provenance, json};
use crate::{Canonical, Entry, Grid, Target, transformed, write, write_entry};
use rayon::prelude::*;
use serde_json::{Map, Value as Json, json};
use std::collections::HashSet;
use std::path::PathBuf;

const FORMATS: &[Format] = &[Format::Text, Format::Line, Format::Json];
/// Puzzles are read, worked on and printed this many at a time.
const CHUNK: usize = 4_096;

/// Give the same line for two puzzles exactly when a symmetry or a relabelling turns one into the other
///
/// With --unique, --overlap, --without or --augment it prints puzzles of the input instead, one a line.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridpuzzle canonical puzzles.txt --format line
  gridpuzzle canonical puzzles.txt --unique > different.txt
  gridpuzzle canonical test.txt --overlap train.txt
  gridpuzzle canonical train.txt --augment 8 --seed 1")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Print only the first of the puzzles that are the same
    #[arg(long)]
    unique: bool,
    /// Print only the puzzles that this file has too
    #[arg(long, value_name = "FILE", conflicts_with = "without")]
    overlap: Option<PathBuf>,
    /// Print only the puzzles that this file lacks
    #[arg(long, value_name = "FILE")]
    without: Option<PathBuf>,
    /// Print each puzzle under this many random symmetries and relabellings
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u16).range(1..))]
    augment: Option<u16>,
    /// Chooses those
    #[arg(long, value_name = "S", default_value_t = 0, requires = "augment")]
    seed: u64,
    /// How to print; `text` gives the hash and the line, and `json` keeps the other columns of the input
    #[arg(long, default_value = "text", value_parser = Format::among(FORMATS), ignore_case = true)]
    format: Format,
    #[command(flatten)]
    options: Options,
}

type Formed = Result<(Entry, Canonical), Failure>;

pub fn run(args: &Args) -> Result<Status, Failure> {
    let session = Session::new(&args.options, args.format);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(session.limits.threads).build().map_err(Failure::new)?;
    let mut others = HashSet::new();
    if let Some(path) = args.overlap.as_ref().or(args.without.as_ref()) {
        each_form(&args.input.of_file(path), &session, &pool, |formed| {
            others.insert(formed?.1.fingerprint());
            Ok(())
        })?;
    }
    let mut seen = HashSet::new();
    let mut read = 0;
    let mut kept = 0u64;
    let status = session.write(|out| {
        let mut status = Status::Success;
        each_form(&args.input, &session, &pool, |formed| {
            read += 1;
            match formed {
                Err(failure) => status = args.report(&failure, out),
                Ok((entry, form)) if !args.prints_puzzles() => args.write_form(&entry, &form, out),
                Ok((entry, form)) => {
                    let fingerprint = form.fingerprint();
                    let is_wanted = others.contains(&fingerprint) == args.overlap.is_some();
                    if is_wanted && (!args.unique || seen.insert(fingerprint)) {
                        kept += 1;
                        args.write_puzzles(&entry, read, out)?;
                    }
                }
            }
            Ok(())
        })?;
        Ok(status)
    })?;
    if args.unique || args.overlap.is_some() || args.without.is_some() {
        let which = if args.overlap.is_some() { "are in the other file too" } else { "were kept" };
        complain("note", format_args!("{kept} of {read} puzzles {which}"));
    }
    Ok(status)
}

/// Hands over the puzzles in order, each with its form.
fn each_form(
    input: &Input,
    session: &Session,
    pool: &rayon::ThreadPool,
    mut visit: impl FnMut(Formed) -> Result<(), Failure>,
) -> Result<(), Failure> {
    for source in &input.sources()? {
        let mut entries = input.entries(source, session.format == Format::Json, &|| ());
        let form = |entry: Result<Entry, Failure>| -> Formed {
            let entry = entry?;
            let form = form_of(&entry).map_err(|it| it.prefixed(&format!("{}:{}: ", source.name, entry.line())))?;
            Ok((entry, form))
        };
        loop {
            let chunk: Vec<_> = entries.by_ref().take(CHUNK).collect();
            if chunk.is_empty() || session.is_cancelled() {
                break;
            }
            let formed: Vec<Formed> = pool.install(|| chunk.into_par_iter().map(form).collect());
            formed.into_iter().try_for_each(&mut visit)?;
        }
    }
    Ok(())
}

fn form_of(entry: &Entry) -> Result<Canonical, Failure> {
    match entry.classic().filter(|_| entry.unread().is_empty()) {
        Some(cells) => Ok(Canonical::of_classic(cells)),
        None => Provenance::of(entry, false).canonical(entry.grid()),
    }
}

impl Args {
    fn prints_puzzles(&self) -> bool {
        self.unique || self.overlap.is_some() || self.without.is_some() || self.augment.is_some()
    }

    fn report(&self, failure: &Failure, out: &mut Out) -> Status {
        out.note(failure.outcome(), failure);
        match self.format {
            _ if self.prints_puzzles() => {}
            Format::Json => out.json_line(failure),
            _ => writeln!(out, "{}", failure.outcome()),
        }
        Status::BadInput
    }

    fn write_form(&self, entry: &Entry, form: &Canonical, out: &mut Out) {
        match self.format {
            Format::Json => {
                let mut record = json!({"canonical": form.line(), "hash": form.short_hash()});
                if !entry.columns().is_empty() {
                    record["columns"] = entry.columns().iter().cloned().collect::<Map<_, _>>().into();
                }
                out.json_line(&record);
            }
            Format::Line => writeln!(out, "{}", json::escaped(form.line())),
            _ => writeln!(out, "{} {}", form.short_hash(), json::escaped(form.line())),
        }
    }

    /// `number` counts the puzzles of the input, so that each gets transforms of its own.
    fn write_puzzles(&self, entry: &Entry, number: u64, out: &mut Out) -> Result<(), Failure> {
        let Some(copies) = self.augment else { return self.write_puzzle(entry, None, out) };
        (0..u64::from(copies)).try_for_each(|copy| {
            let seed = self.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(number << 16 | copy);
            self.write_puzzle(entry, Some(&transformed(entry.grid(), seed)), out)
        })
    }

    fn write_puzzle(&self, entry: &Entry, changed: Option<&Grid>, out: &mut Out) -> Result<(), Failure> {
        if let Some(cells) = entry.classic().filter(|_| changed.is_none() && self.format != Format::Json) {
            out.bytes(&cells.map(|digit| if digit == 0 { b'.' } else { b'0' + digit }));
            out.bytes(b"\n");
            return Ok(());
        }
        let written = |target| changed.map_or_else(|| write_entry(entry, target), |grid| write(grid, target));
        if let Some(line) = (self.format != Format::Json).then(|| written(Target::Line).ok()).flatten() {
            writeln!(out, "{}", printable(&line));
            return Ok(());
        }
        let mut puzzle: Json =
            serde_json::from_str(&written(Target::Json).map_err(Failure::new)?).map_err(Failure::new)?;
        for (name, value) in entry.columns() {
            let key = if gridpuzzle_formats::is_note_key(name) { name.clone() } else { format!("x-{name}") };
            puzzle[key] = value.clone();
        }
        out.json_line(&puzzle);
        Ok(())
    }
}
