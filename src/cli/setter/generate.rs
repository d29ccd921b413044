//! `generate`: new puzzles.

use crate::cli::convert::target;
use crate::cli::logic::text;
use crate::cli::pictures::{Document, MOST_PICTURES, document, too_many};
use crate::cli::plumbing::{Failure, Format, Options, Out, Reading, Session, Status, complain, printable};
use crate::commands::{Extras, Made, Provenance, Recipe};
use crate::{
    Difficulty, Family, Form, GenerateError, Generated, Generator, Grid, Picture, Rating, ReadOptions, Reader,
    Symmetry, Target, write,
};
use gridpuzzle_formats::picture::sheets;
use std::hash::{BuildHasher, RandomState};
use std::io::Read;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const FORMATS: &[Format] = &[
    Format::Text,
    Format::Json,
    Format::Line,
    Format::Svg,
    Format::Html,
    Format::Pzl,
    Format::Clp,
    Format::FPuzzles,
    Format::SudokuPad,
    Format::PuzzLink,
];
/// Finished puzzles are shown at least this often.
const FLUSH_TIME: Duration = Duration::from_millis(20);

/// Make new puzzles, each proved to have one solution
///
/// The same options and seed give the same puzzles on any number of threads, and a batch has no repeats.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridpuzzle generate --difficulty hard
  gridpuzzle generate --family kakuro --size 12 --count 20 --seed 1 --format json --solution
  gridpuzzle generate --technique xy-wing --symmetry none --format line --rating
  gridpuzzle generate thermometers.json --difficulty medium")]
pub struct Args {
    /// A layout: a file with rules, to which givens are added; `-` for standard input
    #[arg(value_name = "LAYOUT", group = "shape")]
    path: Option<PathBuf>,
    /// A layout in a file
    #[arg(short, long, visible_alias = "layout", value_name = "FILE", group = "shape", help_heading = "Input")]
    file: Option<PathBuf>,
    /// A layout as text or a link
    #[arg(short = 's', long = "str", value_name = "TEXT", group = "shape", help_heading = "Input")]
    text: Option<String>,
    /// A puzzle in a file, whose size, rooms and rules are kept and whose givens are not
    #[arg(long, value_name = "FILE", group = "shape", help_heading = "Input")]
    like: Option<PathBuf>,
    /// The kind of puzzle, such as killer, kakuro or hidato [default: sudoku]
    #[arg(long, value_name = "NAME", group = "shape")]
    family: Option<Family>,
    /// The side, or ROWSxCOLUMNS. A Kakuro's includes its clue row and column [default: the family's usual one]
    #[arg(long, value_name = "N", value_parser = size)]
    size: Option<(usize, usize)>,
    /// Irregular regions in place of boxes
    #[arg(long)]
    jigsaw: bool,
    /// Both long diagonals hold each digit once
    #[arg(long)]
    diagonal: bool,
    /// How many puzzles
    #[arg(short = 'n', long, value_name = "K", default_value_t = 1)]
    count: u64,
    /// Chooses the puzzles [default: a random one, noted on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// none, rotate180, rotate90, mirror, flip, diagonal or full [default: rotate180 for Sudoku, Latin and Kakuro]
    #[arg(long, value_name = "NAME")]
    symmetry: Option<Symmetry>,
    /// easy, medium, hard, expert, extreme, a range of ratings such as 3.2-4.5, or `any` for the fewest clues
    /// [default: what simple deductions solve]
    #[arg(long, value_name = "LEVEL")]
    difficulty: Option<Difficulty>,
    /// A technique that the solve must need; without --difficulty, also the hardest
    #[arg(long, value_name = "NAME")]
    technique: Option<Form>,
    /// The number of givens, or a range such as 24-28
    #[arg(long, value_name = "N", value_parser = clue_range)]
    clues: Option<(usize, usize)>,
    /// Make a batch that shares no puzzle with the other shards of its seed; counted from 0
    #[arg(long, value_name = "I", default_value_t = 0, requires_all = ["shard_count", "seed"])]
    shard_index: u64,
    /// How many shards there are
    #[arg(long, value_name = "N", default_value_t = 1, requires = "seed")]
    shard_count: u64,
    /// Print only the rest of the batch whose first puzzles this file holds
    #[arg(long, value_name = "FILE", requires = "seed")]
    resume: Option<PathBuf>,
    /// Work this many times longer on a puzzle before giving up
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    effort: u32,
    /// Add the solution
    #[arg(long)]
    solution: bool,
    /// Add the rating and the hardest technique
    #[arg(long)]
    rating: bool,
    /// Add the rating and the names of all the techniques of the solve
    #[arg(long)]
    techniques: bool,
    /// Add the steps of a solve
    #[arg(short = 'v', long)]
    steps: bool,
    /// How to print; `text` draws the puzzles, and `html` makes sheets to print, the answers last
    #[arg(long, default_value = "text", value_parser = Format::among(FORMATS), ignore_case = true)]
    format: Format,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    reading: Reading,
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, text));
    rows.parse().ok().zip(columns.parse().ok()).ok_or("expected a side such as 9, or rows and columns such as 10x18")
}

fn clue_range(text: &str) -> Result<(usize, usize), &'static str> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    least.parse().ok().zip(most.parse().ok()).ok_or("expected a number such as 24, or a range such as 24-28")
}

/// The generator, told of the puzzles in a file.
fn resumed(mut generator: Generator, path: &Path) -> Result<Generator, Failure> {
    let name = path.display().to_string();
    let file = std::fs::File::open(path).map_err(|error| Failure::new(format!("cannot read {name}: {error}")))?;
    // The shell makes the file before the first run, for `>>`.
    if file.metadata().is_ok_and(|it| it.is_file() && it.len() == 0) {
        return Ok(generator);
    }
    for entry in Reader::new(file, &name, &ReadOptions::default()) {
        generator = generator.resume([entry?.grid()]);
    }
    Ok(generator)
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    args.check_extras()?;
    let session = Session::new(&args.options, args.format);
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
    let generator = args.recipe(seed)?.generator(&session.limits);
    let generator = args.resume.iter().try_fold(generator, |generator, path| resumed(generator, path))?;
    let batch = Batch { args, session: &session, generator, seed };
    if !args.format.is_picture() {
        return batch.make(drop);
    }
    let make = |document: &Document<Made>| batch.make(|made| document.add(0, vec![made]));
    Document::print(&session, make, |puzzles| args.draw(puzzles, &session))
}

struct Batch<'a> {
    args: &'a Args,
    session: &'a Session,
    generator: Generator,
    seed: u64,
}

impl Batch<'_> {
    /// Prints each puzzle as it is made, unless the format is a picture, and then gives it to `keep`.
    fn make(&self, keep: impl Fn(Made)) -> Result<Status, Failure> {
        let Self { args, session, .. } = *self;
        let extras =
            Extras { solution: args.solution, rating: args.rating, steps: args.steps, techniques: args.techniques };
        let add_extras = |puzzle| Made::new(puzzle, extras, &session.limits);
        session.write(|out| {
            let mut status = Status::Success;
            let mut failure = None;
            let mut is_first = true;
            let mut flushed = Instant::now();
            let ending = self.generator.for_each(args.count, add_extras, |made| {
                if is_first && args.seed.is_none() {
                    out.note("seed", self.seed);
                }
                failure = args.write(&made, std::mem::take(&mut is_first), session, out).err();
                status = status.max(made.status());
                keep(made);
                if flushed.elapsed() > FLUSH_TIME {
                    out.flush();
                    flushed = Instant::now();
                }
                if failure.is_none() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            match ending {
                Ok(()) => failure.map_or(Ok(status), Err),
                Err(_) if session.is_cancelled() => Ok(status),
                Err(error @ GenerateError::TimedOut) => {
                    out.note("timed-out", error);
                    Ok(Status::TimedOut)
                }
                Err(error) => Err(Failure::new(error)),
            }
        })
    }
}

impl Args {
    fn check_extras(&self) -> Result<(), Failure> {
        if self.format.is_picture() && self.count > MOST_PICTURES {
            return Err(too_many());
        }
        let fits = match self.format {
            Format::Text | Format::Json => true,
            Format::Line | Format::Svg | Format::Html => !(self.steps || self.techniques),
            _ => !(self.solution || self.rating || self.steps || self.techniques),
        };
        fits.then_some(()).ok_or_else(|| Failure::new("this format has no room for the extras; use text or json"))
    }

    fn recipe(&self, seed: u64) -> Result<Recipe, Failure> {
        Ok(Recipe {
            family: self.family.or(self.reading.options().class).unwrap_or(Family::Sudoku),
            layout: self.layout()?,
            like: self.like.is_some(),
            size: self.size,
            seed,
            difficulty: self.difficulty,
            technique: self.technique,
            symmetry: self.symmetry,
            jigsaw: self.jigsaw,
            diagonal: self.diagonal,
            effort: self.effort,
            clues: self.clues,
            shard: (self.shard_index, self.shard_count),
        })
    }

    fn layout(&self) -> Result<Option<Grid>, Failure> {
        let (name, bytes): (String, Box<dyn Read + Send>) =
            match (self.path.as_ref().or(self.file.as_ref()).or(self.like.as_ref()), &self.text) {
                (Some(path), _) if path.as_os_str() == "-" => ("<stdin>".into(), Box::new(std::io::stdin())),
                (Some(path), _) => {
                    let cannot_read =
                        |error| Failure::new(format!("cannot read the layout {}: {error}", path.display()));
                    (path.display().to_string(), Box::new(std::fs::File::open(path).map_err(cannot_read)?))
                }
                (None, Some(text)) => ("<str>".into(), Box::new(text.as_bytes())),
                (None, None) => return Ok(None),
            };
        let mut entries = Reader::new(bytes, &name, &self.reading.options());
        let (Some(entry), None) = (entries.next().transpose()?, entries.next().transpose()?) else {
            return Err(Failure::new(format!("{name} must hold exactly one layout")));
        };
        for warning in entry.warnings().iter().chain(&Provenance::of(&entry, true).caveat()) {
            complain("warning", warning);
        }
        Ok(Some(entry.into_grid()))
    }

    fn write(&self, made: &Made, is_first: bool, session: &Session, out: &mut Out) -> Result<(), Failure> {
        let written = |target| write(&made.puzzle.grid, target).map_err(Failure::new);
        match target(self.format) {
            _ if self.format.is_picture() => {}
            Some(Target::Json) => writeln!(out, "{}", made.json()?),
            Some(Target::Line) => self.write_line(&written(Target::Line)?, made, out),
            Some(target) => written(target)?.lines().for_each(|line| writeln!(out, "{}", printable(line))),
            None => {
                write!(out, "{}", if is_first { "" } else { "\n" });
                self.write_text(made, session.colour, out);
            }
        }
        Ok(())
    }

    fn draw(&self, batch: &[Made], session: &Session) -> String {
        let puzzle = |made: &Made| {
            Picture::captioned(
                &made.puzzle.grid,
                None,
                &made.rating.as_ref().and_then(text::rating).unwrap_or_default(),
            )
        };
        let answer = |made: &Made| Picture::answer(&made.puzzle.grid, &made.puzzle.solution);
        let puzzles: Vec<_> = batch.iter().map(puzzle).collect();
        let answers: Vec<_> =
            batch.iter().filter(|_| self.solution || self.format == Format::Html).map(answer).collect();
        match self.format {
            Format::Html => sheets(&puzzles, &answers),
            _ => document(session, &[puzzles, answers].concat()),
        }
    }

    fn write_line(&self, puzzle: &str, made: &Made, out: &mut Out) {
        write!(out, "{}", puzzle.trim_end());
        if self.solution {
            let full = made.puzzle.grid.to_builder().givens(made.puzzle.solution.values()).build();
            full.iter().filter_map(|full| write(full, Target::Line).ok()).for_each(|line| write!(out, ",{line}"));
        }
        if let Some(Rating { value: Some(value), hardest: Some(hardest), .. }) = &made.rating {
            write!(out, ",{value:.1},{hardest}");
        }
        writeln!(out);
    }

    fn write_text(&self, made: &Made, colour: bool, out: &mut Out) {
        let Generated { grid, solution, .. } = &made.puzzle;
        writeln!(out, "{}", if colour { grid.format_puzzle_coloured() } else { grid.format_puzzle() });
        made.rating.iter().filter_map(text::rating).for_each(|rating| writeln!(out, "{rating}"));
        made.techniques.iter().for_each(|names| writeln!(out, "Techniques: {}.", names.join(", ")));
        made.explanation.iter().for_each(|explanation| text::steps(grid, explanation, colour, |_| false, out));
        if self.solution {
            let draw = if colour { Grid::format_solution_coloured } else { Grid::format_solution };
            writeln!(out, "Solution:\n{}", draw(grid, solution));
        }
    }
}
