//! `hint`: the next step from a player's position.

use super::{Techniques, text};
use crate::cli::plumbing::{Failure, Format, Input, Job, Options, Out, Session, Status};
use crate::commands::{self, Conclusion, Hints};
use crate::{Candidate, Form, Grid, Hint, Key, Outcome, Snapshot, Value, read_answer};

const FORMATS: &[Format] = &[Format::Text, Format::Line, Format::Json];

/// Give the easiest next step from your own position, or say where it has gone wrong
///
/// Entries and pencil marks are read from a HoDoKu line, a candidate grid or an f-puzzles link, or from --position.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridpuzzle hint --example s
  gridpuzzle hint puzzle.sdk --position \"$(cat my-grid.txt)\"
  gridpuzzle hint --example kakuro --to-placement
  gridpuzzle hint hodoku.txt --technique xy-wing --all")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Your values so far: a line, rows of numbers, or a solution's JSON with gaps
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,
    /// Candidates that you have ruled out, as the steps write them: "r1c2<>5,6, r3c3<>4"
    #[arg(long, value_name = "TEXT")]
    eliminated: Option<String>,
    /// Go on until a step places a value
    #[arg(long, conflicts_with = "all")]
    to_placement: bool,
    /// Look for these techniques only, separated by commas
    #[arg(long, value_name = "NAMES", value_delimiter = ',', conflicts_with_all = ["profile", "enable"])]
    technique: Vec<Form>,
    /// List every step that the position allows as it is, not only the easiest
    #[arg(long)]
    all: bool,
    /// 2 or more also draws the candidates
    #[arg(short, long, value_name = "N", default_value_t = 1)]
    detail: u8,
    /// How to print; `line` and `json` give one line a puzzle
    #[arg(long, default_value = "text", value_parser = Format::among(FORMATS), ignore_case = true)]
    format: Format,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    techniques: Techniques,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let session = Session::new(&args.options, args.format);
    let techniques = commands::Techniques { only: args.technique.clone(), ..args.techniques.chosen() };
    let hints = match (args.all, args.to_placement) {
        (true, _) => Hints::All,
        (_, true) => Hints::ToPlacement,
        _ => Hints::Next,
    };
    session.each_request(&args.input, |job, request, out| {
        request.check_explainable().map_err(Failure::unsupported)?;
        let grid = job.grid();
        let answer = args.position.as_deref().map(|text| read_answer(grid, text)).transpose()?;
        let mut position = commands::position(grid, job.entry.position(), &answer.unwrap_or_default());
        if let Some(text) = &args.eliminated {
            eliminate(grid, text, &mut position)?;
        }
        let hint = request.hint(&techniques, &position, hints);
        match args.format {
            Format::Json => out.json_line(&request.record(&hint)),
            Format::Line => {
                let steps = hint.steps.iter().map(ToString::to_string);
                writeln!(out, "{}", remarks(&hint).into_iter().chain(steps).collect::<Vec<_>>().join(" "));
            }
            _ => write_text(job, &hint, args.detail, out),
        }
        Ok(hint.status())
    })
}

/// Rubs out the candidates that a text such as `r1c2<>5,6, r3c3<>4` lists.
fn eliminate(grid: &Grid, text: &str, position: &mut Snapshot) -> Result<(), Failure> {
    let text = text.replace("<>", "<> ");
    let mut key = None;
    for word in
        text.trim_end().trim_end_matches('.').split([' ', ',', ';', '\t', '\r', '\n']).filter(|word| !word.is_empty())
    {
        let expected = |what: &str| Failure::new(format!("--eliminated: expected {what}, found {word:?}"));
        if let Some(name) = word.strip_suffix("<>") {
            let named = position.keys().iter().find(|key| key.to_string().eq_ignore_ascii_case(name));
            key = Some(*named.ok_or_else(|| expected("a cell of the puzzle before <>"))?);
            continue;
        }
        let key = key.ok_or_else(|| expected("a cell and its values, such as r1c2<>5,6"))?;
        let value = match key {
            Key::Colour(_) => (1..).zip(grid.colours()).find(|(_, name)| *name == word).map(|(value, _)| value),
            _ => value_named(grid, key, word),
        };
        let value = value.ok_or_else(|| expected(&format!("a value that {key} could hold")))?;
        position.eliminate(Candidate { key, value });
    }
    Ok(())
}

/// The value that a number or a letter stands for, if the key could hold it.
fn value_named(grid: &Grid, key: Key, word: &str) -> Option<Value> {
    let lattice = grid.lattice();
    let range = lattice.range(lattice.layer_of(key)?);
    let letter = || range.clone().find(|&number| grid.genre().look.number(number).eq_ignore_ascii_case(word));
    let number = word.parse().ok().or_else(letter)?;
    grid.value_for(key, number)
        .filter(|&value| range.contains(&number) || grid.has_digits() && value <= grid.max_value())
}

/// What comes before any step.
fn remarks(hint: &Hint) -> Vec<String> {
    let mut remarks: Vec<String> = match hint.outcome {
        Outcome::Unsatisfiable => Vec::new(),
        outcome => text::caveat(outcome).map(str::to_owned).into_iter().collect(),
    };
    remarks.extend(hint.mistakes.iter().map(|mistake| format!("Mistake: {mistake}")));
    if hint.steps.is_empty() && hint.mistakes.is_empty() && hint.outcome != Outcome::TimedOut {
        remarks.push(if hint.position.is_full() { "The grid is complete." } else { "No step was found." }.to_owned());
    }
    remarks
}

fn write_text(job: &Job, hint: &Hint, detail: u8, out: &mut Out) {
    job.heading(out);
    remarks(hint).iter().for_each(|remark| writeln!(out, "{remark}"));
    if detail > 1 {
        writeln!(out, "{}", hint.position.format(job.grid()));
    }
    hint.steps.iter().for_each(|step| text::step("", step, job.session.colour, out));
}
