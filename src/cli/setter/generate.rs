//! `generate`: new puzzles.

use crate::cli::convert::target;
use crate::cli::logic::{explainer, text};
use crate::cli::pictures::{MOST_PICTURES, document, too_many};
use crate::cli::plumbing::{Failure, Format, Options, Out, Reading, Session, Status, printable};
use crate::{
    Difficulty, Explanation, Family, GenerateError, Generated, Generator, Grid, Picture, Rating, Reader, Symmetry,
    Target, Technique, solution_json, write,
};
use gridpuzzle_formats::picture::sheets;
use std::hash::{BuildHasher, RandomState};
use std::io::Read;
use std::ops::ControlFlow;
use std::path::PathBuf;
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
    /// sudoku, killer, kenken, futoshiki, latin, diagonal-latin, pandiagonal, towers, hidato, numbrix, kakuro or
    /// slitherlink [default: sudoku]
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
    technique: Option<Technique>,
    /// Work this many times longer on a puzzle before giving up
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    effort: u32,
    /// Add the solution
    #[arg(long)]
    solution: bool,
    /// Add the rating and the hardest technique
    #[arg(long)]
    rating: bool,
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

/// A puzzle with the extras that were asked for.
struct Made {
    puzzle: Generated,
    rating: Option<Rating>,
    explanation: Option<Explanation>,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    args.check_extras()?;
    let session = Session::new(&args.options, args.format);
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
    let generator = args.generator(&session)?.seed(seed);
    let explainer = explainer(&session);
    let add_extras = |puzzle: Generated| Made {
        rating: args.rating.then(|| explainer.rate(&puzzle.grid)),
        explanation: args.steps.then(|| explainer.explain(&puzzle.grid)),
        puzzle,
    };
    session.write(|out| {
        let (mut result, mut is_first, mut flushed) = (Ok(Status::Success), true, Instant::now());
        let mut to_draw = Vec::new();
        let ending = generator.for_each(args.count, add_extras, |made| {
            if is_first && args.seed.is_none() {
                out.note("seed", seed);
            }
            let written = args.write(&made, std::mem::take(&mut is_first), &session, out);
            result = result.clone().and_then(|status| Ok(status.max(written?)));
            to_draw.extend(args.format.is_picture().then_some(made));
            if flushed.elapsed() > FLUSH_TIME {
                out.flush();
                flushed = Instant::now();
            }
            if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if !to_draw.is_empty() {
            writeln!(out, "{}", args.draw(&to_draw, &session));
        }
        match ending {
            Ok(()) => result,
            Err(_) if session.cancel.is_cancelled() => result,
            Err(error @ GenerateError::TimedOut) => {
                out.note("timed-out", error);
                Ok(Status::TimedOut)
            }
            Err(error) => Err(Failure::new(error)),
        }
    })
}

impl Args {
    fn check_extras(&self) -> Result<(), Failure> {
        if self.format.is_picture() && self.count > MOST_PICTURES {
            return Err(too_many());
        }
        let fits = match self.format {
            Format::Text | Format::Json => true,
            Format::Line | Format::Svg | Format::Html => !self.steps,
            _ => !(self.solution || self.rating || self.steps),
        };
        fits.then_some(()).ok_or_else(|| Failure::new("this format has no room for the extras; use text or json"))
    }

    fn generator(&self, session: &Session) -> Result<Generator, Failure> {
        let family = self.family.or(self.reading.options().class).unwrap_or(Family::Sudoku);
        let mut generator = self.layout()?.map_or(Generator::new(family), Generator::for_layout);
        generator = self.size.into_iter().fold(generator, |generator, (rows, columns)| generator.size(rows, columns));
        generator = self.symmetry.into_iter().fold(generator, Generator::symmetry);
        generator = self.difficulty.into_iter().fold(generator, Generator::difficulty);
        generator = self.technique.into_iter().fold(generator, Generator::technique);
        generator = generator.jigsaw(self.jigsaw).diagonal(self.diagonal).effort(self.effort);
        Ok(generator.processes(session.threads).timeout(session.timeout).cancel(session.cancel.clone()))
    }

    fn layout(&self) -> Result<Option<Grid>, Failure> {
        let (name, bytes): (String, Box<dyn Read + Send>) =
            match (self.path.as_ref().or(self.file.as_ref()), &self.text) {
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
        entry.warnings().iter().for_each(|warning| crate::cli::plumbing::complain("warning", warning));
        Ok(Some(entry.into_grid()))
    }

    fn write(&self, made: &Made, is_first: bool, session: &Session, out: &mut Out) -> Result<Status, Failure> {
        let written = |target| write(&made.puzzle.grid, target).map_err(Failure::new);
        match target(self.format) {
            _ if self.format.is_picture() => {}
            Some(Target::Json) => self.write_json(&written(Target::Json)?, made, out),
            Some(Target::Line) => self.write_line(&written(Target::Line)?, made, out),
            Some(target) => written(target)?.lines().for_each(|line| writeln!(out, "{}", printable(line))),
            None => {
                write!(out, "{}", if is_first { "" } else { "\n" });
                self.write_text(made, session.colour, out);
            }
        }
        let outcomes = [made.rating.as_ref().map(|it| it.outcome), made.explanation.as_ref().map(|it| it.outcome)];
        Ok(outcomes.into_iter().flatten().map(Status::from).max().unwrap_or_default())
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

    /// The extras are further keys of the puzzle's own object, so the line still reads as a puzzle.
    fn write_json(&self, puzzle: &str, made: &Made, out: &mut Out) {
        out.bytes(puzzle.trim_end().strip_suffix('}').unwrap_or(puzzle).as_bytes());
        if self.solution {
            write!(out, r#","solution":{}"#, solution_json(&made.puzzle.grid, &made.puzzle.solution));
        }
        if let Some(rating) = &made.rating {
            out.bytes(br#","rating":"#);
            out.json(&rating.value);
            out.bytes(br#","hardest":"#);
            out.json(&rating.hardest.map(Technique::name));
        }
        if let Some(explanation) = &made.explanation {
            out.bytes(br#","steps":"#);
            out.json(&explanation.steps);
        }
        out.bytes(b"}\n");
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
        made.explanation.iter().for_each(|explanation| text::steps(grid, explanation, 1, colour, out));
        if self.solution {
            let draw = if colour { Grid::format_solution_coloured } else { Grid::format_solution };
            writeln!(out, "Solution:\n{}", draw(grid, solution));
        }
    }
}
