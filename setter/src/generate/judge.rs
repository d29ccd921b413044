//! Bringing a draft to the difficulty that was asked for, within a budget.
//!
//! The budget counts work, not time, so that a request fails or succeeds alike on every machine.

use super::plan::Plan;
use super::{Difficulty, GenerateError, Generated, Random};
use crate::clock::Clock;
use gridpuzzle_families::{Grid, Outcome, Report, Solution};
use gridpuzzle_logic::{Explainer, Level, Technique};
use rand::{RngCore, seq::SliceRandom};

/// The work allowed for one puzzle. A unit is very roughly a microsecond.
const BUDGET: u64 = 20_000_000;
/// A move is refused if uniqueness takes more dead ends than this to prove.
const PROOF_CONFLICTS: u64 = 300;
const WORK_A_CONFLICT: u64 = 10;
/// How far the length of a chain can lift a technique above its usual rating.
const LENGTH_ALLOWANCE: f64 = 1.0;

/// A puzzle, unless the attempt came to nothing.
pub(super) type Attempt = Result<Option<Generated>, GenerateError>;

/// A puzzle with one solution that could be made harder.
pub(super) trait Draft: Sized {
    type Move;

    fn grid(&self) -> Grid;

    fn solution(self) -> Solution;

    /// The changes worth trying.
    fn moves(&self) -> Vec<Self::Move>;

    /// The draft after a change, unless that is no longer possible. It has a solution, but perhaps several.
    fn after(&self, change: &Self::Move, random: &mut Random) -> Option<Self>;
}

/// What is known of a draft.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Start {
    /// Deductions that are rated easy solve it, and need all its clues.
    Easy,
    /// Quick deductions solve it, and need all its clues.
    Deduced,
    /// It has clues that even an easy puzzle can do without.
    Loose,
    /// It has every clue, and is to be rated only once all that can go have gone.
    Full,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    Short,
    Right,
    TooHard,
}

pub(super) struct Judge {
    /// The ratings to aim for; none if any draft will do.
    pub aim: Option<Difficulty>,
    technique: Option<Technique>,
    must_be_hardest: bool,
    pub attempts: u64,
    cells: u64,
    work_left: u64,
    clock: Clock,
}

fn aim(difficulty: Option<Difficulty>, technique: Option<Technique>) -> Result<Option<Difficulty>, GenerateError> {
    let impossible = |cause: String| Err(GenerateError::Impossible(cause));
    let hardest = Level::Extreme.ceiling();
    if difficulty.is_some_and(|range| !(range.lowest <= range.highest.min(hardest) && range.highest >= 1.0)) {
        return impossible(format!("ratings run from 1 to {hardest}, and the range holds none of them"));
    }
    let Some(technique) = technique else { return Ok(difficulty) };
    let Some((lowest, highest)) = Some((1.0f64, 12.0)) else {
        return impossible(format!("{technique} is not a deduction that a solve can need"));
    };
    match difficulty {
        Some(range) if range.highest < lowest => impossible(format!("{technique} is rated {lowest} or more")),
        Some(range) => Ok(Some(Difficulty::between(range.lowest.max(lowest), range.highest))),
        None => Ok(Some(Difficulty::between(lowest, highest + LENGTH_ALLOWANCE))),
    }
}

impl Judge {
    pub fn new(plan: &Plan) -> Result<Self, GenerateError> {
        let (options, cells) = (plan.options, plan.cells.len() as u64);
        Ok(Self {
            aim: aim(options.difficulty, options.technique)?,
            technique: options.technique,
            must_be_hardest: options.difficulty.is_none(),
            attempts: 0,
            cells,
            work_left: (BUDGET * cells.div_ceil(200)).saturating_mul(options.effort.into()),
            clock: Clock::start(options.timeout, &options.cancel),
        })
    }

    pub fn begin_attempt(&mut self) -> Result<(), GenerateError> {
        self.spend(100 + self.cells * self.cells / 50)?;
        self.attempts += 1;
        Ok(())
    }

    pub fn spend(&mut self, work: u64) -> Result<(), GenerateError> {
        if self.clock.has_run_out() {
            return Err(GenerateError::TimedOut);
        }
        self.work_left = self.work_left.checked_sub(work).ok_or(GenerateError::NotFound(self.attempts))?;
        Ok(())
    }

    /// Whether nothing above the level will do.
    pub fn wants_at_most(&self, level: Level) -> bool {
        self.aim.is_some_and(|aim| aim.highest <= level.ceiling())
    }

    /// Whether a draft that needs all the easy deductions may be too hard already.
    pub fn wants_very_easy(&self) -> bool {
        self.aim.is_some_and(|aim| aim.highest < Level::Easy.ceiling())
    }

    /// A random solution, unless finding one takes too long. Later attempts try harder.
    pub fn fill(&mut self, grid: &Grid, random: &mut Random) -> Result<Report, GenerateError> {
        let conflicts = (200 + 4 * self.cells) * self.attempts;
        let report = self.clock.solver(1).seed(random.next_u64()).max_conflicts(conflicts).solve(grid);
        self.pay_for(report)
    }

    /// Makes a draft as hard as is wanted.
    pub fn finish(&mut self, draft: impl Draft, start: Start, random: &mut Random) -> Attempt {
        let takes_any_easy = |aim: Difficulty| aim.lowest == 0.0 && aim.highest >= Level::Easy.ceiling();
        let (draft, fit) = match (self.aim, start) {
            (None, Start::Easy | Start::Deduced) => (draft, Fit::Right),
            (None | Some(Difficulty::ANY), _) => (self.strip(draft, random)?, Fit::Right),
            (Some(aim), Start::Easy) if takes_any_easy(aim) => (draft, Fit::Right),
            (Some(aim), Start::Full) => {
                let draft = self.strip(draft, random)?;
                let fit = self.fit(&draft.grid(), aim)?;
                (draft, fit)
            }
            (Some(aim), _) => self.climb(draft, start, aim, random)?,
        };
        Ok((fit == Fit::Right).then(|| Generated { grid: draft.grid(), solution: draft.solution() }))
    }

    /// Makes every move that keeps the solution unique.
    fn strip<D: Draft>(&mut self, mut draft: D, random: &mut Random) -> Result<D, GenerateError> {
        for change in shuffled(draft.moves(), random) {
            if let Some(next) = draft.after(&change, random)
                && self.is_unique(&next.grid())?
            {
                draft = next;
            }
        }
        Ok(draft)
    }

    /// Makes the moves that do not overshoot, until the draft is hard enough.
    fn climb<D: Draft>(
        &mut self,
        mut draft: D,
        start: Start,
        aim: Difficulty,
        random: &mut Random,
    ) -> Result<(D, Fit), GenerateError> {
        let above_easy = aim.lowest > Level::Easy.ceiling();
        let mut fit = if start == Start::Easy && above_easy { Fit::Short } else { self.fit(&draft.grid(), aim)? };
        for change in shuffled(draft.moves(), random) {
            if fit == Fit::TooHard || fit == Fit::Right && (above_easy || start != Start::Loose) {
                break;
            }
            let Some(next) = draft.after(&change, random) else { continue };
            let grid = next.grid();
            if self.is_unique(&grid)? {
                let next_fit = self.fit(&grid, aim)?;
                if next_fit == Fit::Right || next_fit == fit {
                    (draft, fit) = (next, next_fit);
                }
            }
        }
        Ok((draft, fit))
    }

    fn is_unique(&mut self, grid: &Grid) -> Result<bool, GenerateError> {
        let report = self.clock.solver(2).max_conflicts(PROOF_CONFLICTS).count(grid);
        Ok(self.pay_for(report)?.outcome == Outcome::Unique)
    }

    fn pay_for(&mut self, report: Report) -> Result<Report, GenerateError> {
        self.spend(self.cells + WORK_A_CONFLICT * report.stats.conflicts).map(|()| report)
    }

    fn fit(&mut self, grid: &Grid, aim: Difficulty) -> Result<Fit, GenerateError> {
        let rating = self.explainer(aim.highest).rate(grid);
        let value = rating.value.unwrap_or(f64::INFINITY);
        let depth = value.min(aim.highest).min(Level::Extreme.ceiling()).max(3.0) as u64;
        self.spend(200 + self.cells * self.cells * depth * depth / 100)?;
        let wanted = self.technique;
        Ok(match wanted {
            _ if value > aim.highest => Fit::TooHard,
            _ if value < aim.lowest => Fit::Short,
            Some(technique) if self.must_be_hardest && rating.hardest != Some(technique) => Fit::Short,
            Some(technique) if !self.needs(grid, technique)? => Fit::Short,
            _ => Fit::Right,
        })
    }

    /// Whether the solve uses the technique, and gets stuck if it has only the others that are no harder.
    fn needs(&mut self, grid: &Grid, technique: Technique) -> Result<bool, GenerateError> {
        let steps = self.explainer(f64::INFINITY).explain(grid).steps;
        let uses = steps.iter().filter(|step| step.technique == technique).map(|step| step.rating);
        let is_needed = uses.reduce(f64::max).is_some_and(|rating| {
            self.explainer(rating).disable(technique).rate(grid).hardest == Some(Technique::Guess)
        });
        self.spend(self.cells * self.cells).map(|()| is_needed)
    }

    fn explainer(&self, max_rating: f64) -> Explainer {
        Explainer::new().max_rating(max_rating).timeout(self.clock.left()).cancel(self.clock.cancel.clone())
    }
}

pub(super) fn shuffled<T>(items: impl IntoIterator<Item = T>, random: &mut Random) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.shuffle(random);
    items
}
