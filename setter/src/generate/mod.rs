//! Making puzzles.
//!
//! An attempt follows its genre's `Recipe` to a draft: a puzzle with one solution. The `Judge` then brings the draft to
//! the difficulty that is wanted, one move at a time, asking the solver and the rater.

mod batch;
mod cages;
mod clue_count;
mod clues;
mod described;
mod fill;
mod jigsaw;
mod judge;
mod kakuro;
mod lone_clues;
mod options;
mod paths;
mod plan;
mod sampled;
mod series;
mod side_counts;
mod squares;
mod thinning;
mod walls;

pub use options::{Difficulty, OptionError, Symmetry};

use gridpuzzle_families::{Cancel, Family, Grid, Solution};
use gridpuzzle_logic::{Form, Technique};
use plan::Plan;
use std::ops::RangeInclusive;
use std::time::Duration;

type Random = rand_pcg::Pcg64Mcg;

/// Makes puzzles that are proved to have one solution. The same options and seed give the same puzzles.
///
/// ```
/// use gridpuzzle_families::{Family, Outcome, Solver};
/// use gridpuzzle_setter::Generator;
///
/// let puzzles = Generator::new(Family::KenKen).size(5, 5).difficulty("medium".parse()?).seed(7).batch(3)?;
/// assert_eq!(Solver::new().solve(&puzzles[2].grid).outcome, Outcome::Unique);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    family: Family,
    layout: Option<Grid>,
    size: Option<(usize, usize)>,
    jigsaw: bool,
    diagonal: bool,
    symmetry: Option<Symmetry>,
    difficulty: Option<Difficulty>,
    technique: Option<Form>,
    clues: Option<RangeInclusive<usize>>,
    /// Its index, and how many there are.
    shard: (u64, u64),
    /// The fingerprints of the puzzles that an earlier run of the batch made.
    made: Vec<u64>,
    seed: u64,
    effort: u32,
    processes: usize,
    timeout: Option<Duration>,
    cancel: Cancel,
}

/// A new puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub grid: Grid,
    /// Its only solution.
    pub solution: Solution,
}

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The options contradict each other or are past a limit.
    #[error("{0}")]
    Impossible(String),
    /// The effort allowed was spent. The number is that of the attempts made.
    #[error("no such puzzle turned up in {0} attempts; try another size, difficulty or technique, or more effort")]
    NotFound(u64),
    /// Only puzzles that the batch already has keep turning up. The number is that of the different ones.
    #[error("only {0} different puzzles of this kind turned up")]
    TooFew(u64),
    /// The time ran out, or the work was cancelled.
    #[error("the time ran out before a puzzle was found")]
    TimedOut,
}

impl GenerateError {
    fn no_grid() -> Self {
        Self::Impossible("no grid obeys these rules; `diagnose` shows why".into())
    }
}

impl Generator {
    /// Makes puzzles of a family at its usual size, with seed 0, that simple deductions solve.
    pub fn new(family: Family) -> Self {
        Self {
            family,
            layout: None,
            size: None,
            jigsaw: false,
            diagonal: false,
            symmetry: None,
            difficulty: None,
            technique: None,
            clues: None,
            shard: (0, 1),
            made: Vec::new(),
            seed: 0,
            effort: 1,
            processes: 1,
            timeout: None,
            cancel: Cancel::new(),
        }
    }

    /// Adds givens to a grid, and keeps all the rules and givens that it has.
    pub fn for_layout(layout: Grid) -> Self {
        let family = layout.family();
        Self { layout: Some(layout), ..Self::new(family) }
    }

    /// Makes puzzles with the size, the rooms and the rules of a grid, but with givens of their own.
    pub fn like(grid: &Grid) -> Self {
        let blank = grid.printed_cells().fold(grid.to_builder(), |builder, (cell, _)| builder.blank(cell));
        let blank = grid.marks().fold(blank, |builder, (spot, _)| builder.without_mark(spot));
        Self::for_layout(blank.build().expect("a grid needs none of its givens to be well formed"))
    }

    /// Sets the size. That of a Kakuro includes its clue row and column.
    pub fn size(self, rows: usize, columns: usize) -> Self {
        Self { size: Some((rows, columns)), ..self }
    }

    /// Replaces a Sudoku's boxes by irregular regions.
    pub fn jigsaw(self, jigsaw: bool) -> Self {
        Self { jigsaw, ..self }
    }

    /// Makes both long diagonals hold each digit once.
    pub fn diagonal(self, diagonal: bool) -> Self {
        Self { diagonal, ..self }
    }

    /// Sets the symmetry of the clues, the cages or a Kakuro's blocks.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry: Some(symmetry), ..self }
    }

    /// Asks for a rating within a level or a range.
    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty: Some(difficulty), ..self }
    }

    /// Asks for a solve that needs a technique. Without a difficulty, it is also the hardest one.
    pub fn technique(self, technique: Technique) -> Self {
        self.form(technique.into())
    }

    /// The same for a technique or a part of one, such as `x-wing`.
    pub fn form(self, form: Form) -> Self {
        Self { technique: Some(form), ..self }
    }

    /// Asks for a number of givens. Without a difficulty, the puzzles may then have any.
    pub fn clues(self, count: RangeInclusive<usize>) -> Self {
        Self { clues: Some(count), difficulty: self.difficulty.or(Some(Difficulty::ANY)), ..self }
    }

    /// Makes batches that share no puzzle with those of the other shards of the same seed. The index counts from 0.
    pub fn shard(self, index: u64, count: u64) -> Self {
        Self { shard: (index, count), ..self }
    }

    /// Goes on with a batch of which these puzzles have been made. They count towards it, and are not made again.
    pub fn resume<'a>(mut self, made: impl IntoIterator<Item = &'a Grid>) -> Self {
        self.made.extend(made.into_iter().map(batch::fingerprint));
        self
    }

    /// Chooses the series of puzzles. One seed gives unrelated series for different kinds of puzzle and difficulties.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Multiplies the work that is spent on one puzzle before giving up.
    pub fn effort(self, effort: u32) -> Self {
        Self { effort, ..self }
    }

    /// Makes the puzzles of a batch on this many threads. 0 and 1 mean one.
    pub fn processes(self, processes: usize) -> Self {
        Self { processes, ..self }
    }

    /// Gives up when one puzzle takes longer than this.
    pub fn timeout(self, timeout: Option<Duration>) -> Self {
        Self { timeout, ..self }
    }

    /// Gives up once this is cancelled.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// One puzzle of the series, made without the others. A batch is the series from index 0, less any repeats.
    pub fn puzzle(&self, index: u64) -> Result<Generated, GenerateError> {
        Plan::new(self)?.puzzle(index)
    }
}
