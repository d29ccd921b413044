//! Bringing a draft to the difficulty that was asked for, within a budget.
//!
//! The budget counts work, not time, so that a request fails or succeeds alike on every machine.

use super::plan::Plan;
use super::{Difficulty, GenerateError, Generated, Random};
use gridpuzzle_families::{Budget, Cancel, Grid, Outcome, Report, Solution, Solver};
use gridpuzzle_logic::{Explainer, Form, Level, Technique};
use gridpuzzle_model::Spec;
use rand::{RngCore, seq::SliceRandom};

/// The work allowed for one puzzle. A unit is very roughly a microsecond.
const BUDGET: u64 = 20_000_000;
/// A move is refused if uniqueness takes more dead ends than this to prove.
const PROOF_CONFLICTS: u64 = 300;
const WORK_A_CONFLICT: u64 = 10;
/// A model with graph rules takes longer to build than one of digits.
const WORK_A_DESCRIBED_CELL: u64 = 10;
/// How far the length of a chain can lift a technique above its usual rating.
const LENGTH_ALLOWANCE: f64 = 1.0;

/// A puzzle, unless the attempt came to nothing.
pub(super) type Attempt = Result<Option<Generated>, GenerateError>;

/// A puzzle with one solution that could be made harder.
pub(super) trait Draft: Sized {
    type Move;

    fn grid(&self) -> Grid;

    fn solution(&self) -> Solution;

    /// The changes worth trying.
    fn moves(&self) -> Vec<Self::Move>;

    /// The draft after a change, unless that is no longer possible. It has a solution, but perhaps several.
    fn after(&self, change: &Self::Move, random: &mut Random) -> Option<Self>;

    /// The draft with a change taken back, if that is possible.
    fn before(&self, _change: &Self::Move) -> Option<Self> {
        None
    }

    /// How far quick deductions up to a level get, which spares most calls of the solver and the rater.
    fn glance(&self, _top: Level) -> Glance {
        Glance::Unknown
    }

    /// Whether it has just one solution, if it has a quick way to tell.
    fn is_unique(&self) -> Option<bool> {
        None
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Glance {
    /// It is unique, and unlikely to be rated above this level.
    AtMost(Level),
    /// It is unique, and certain to be rated medium.
    Medium,
    /// The commonest deductions up to the top level do not solve it.
    Stuck,
    Unknown,
}

impl Glance {
    /// From the level of the quick deductions on digits that solve a draft. `knows_all_easy` says that the rater has
    /// no easy deduction that they lack.
    pub fn of_digits(level: Option<Level>, top: Level, knows_all_easy: bool) -> Self {
        match level {
            Some(Level::Medium) if knows_all_easy => Self::Medium,
            Some(level) => Self::AtMost(level),
            None if top == Level::Medium => Self::Stuck,
            None => Self::Unknown,
        }
    }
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
    technique: Option<Form>,
    must_be_hardest: bool,
    /// The level wanted, if any puzzle of just one level will do; otherwise the highest.
    top: Level,
    pub attempts: u64,
    cells: u64,
    work_left: u64,
    /// The work of building a model.
    work_a_search: u64,
    budget: Budget,
    cancel: Cancel,
}

fn aim(difficulty: Option<Difficulty>, technique: Option<Form>) -> Result<Option<Difficulty>, GenerateError> {
    let impossible = |cause: String| Err(GenerateError::Impossible(cause));
    let hardest = Level::Extreme.ceiling();
    if difficulty.is_some_and(|range| !(range.lowest <= range.highest.min(hardest) && range.highest >= 1.0)) {
        return impossible(format!("ratings run from 1 to {hardest}, and the range holds none of them"));
    }
    let Some(technique) = technique else { return Ok(difficulty) };
    let Some((lowest, highest)) = technique.floors() else {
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
        let options = plan.options;
        let cells = plan.cells.len() as u64;
        let is_wanted = |&level: &Level| options.difficulty == Some(level.into()) && options.technique.is_none();
        Ok(Self {
            aim: aim(options.difficulty, options.technique)?,
            technique: options.technique,
            must_be_hardest: options.difficulty.is_none(),
            top: Level::all().find(is_wanted).unwrap_or(Level::Extreme),
            attempts: 0,
            cells,
            work_a_search: if plan.is_described() { WORK_A_DESCRIBED_CELL * cells } else { cells },
            work_left: (BUDGET * cells.div_ceil(200)).saturating_mul(options.effort.into()),
            budget: Budget::new().timeout(options.timeout).cancel(Some(options.cancel.clone())),
            cancel: options.cancel.clone(),
        })
    }

    pub fn begin_attempt(&mut self) -> Result<(), GenerateError> {
        self.spend(100 + self.cells * self.cells / 50)?;
        self.attempts += 1;
        Ok(())
    }

    pub fn spend(&mut self, work: u64) -> Result<(), GenerateError> {
        if self.budget.has_expired() {
            return Err(GenerateError::TimedOut);
        }
        self.work_left = self.work_left.checked_sub(work).ok_or(GenerateError::NotFound(self.attempts))?;
        Ok(())
    }

    /// Whether nothing above the level will do.
    pub fn wants_at_most(&self, level: Level) -> bool {
        self.aim.is_some_and(|aim| aim.highest <= level.ceiling())
    }

    /// Whether nothing at or below the level will do.
    pub fn wants_above(&self, level: Level) -> bool {
        self.aim.is_some_and(|aim| aim.lowest > level.ceiling())
    }

    /// Whether a draft that needs all the easy deductions may be too hard already.
    pub fn wants_very_easy(&self) -> bool {
        self.aim.is_some_and(|aim| aim.highest < Level::Easy.ceiling())
    }

    /// What finding a random solution may take. Later attempts try harder.
    pub fn budget_to_fill(&self) -> Budget {
        self.budget.clone().max_conflicts(Some((200 + 4 * self.cells) * self.attempts))
    }

    /// A random solution, unless finding one takes too long.
    pub fn fill(&mut self, grid: &Grid, random: &mut Random) -> Result<Report, GenerateError> {
        let solver = Solver::new().max_solutions(Some(1)).seed(random.next_u64());
        self.pay_for(solver.budget(self.budget_to_fill()).solve(grid))
    }

    /// Up to two solutions, unless the search is too long for a puzzle that is worth keeping.
    pub fn prove(&mut self, grid: &Grid) -> Result<Report, GenerateError> {
        self.pay_for(self.prover().solve(grid))
    }

    /// The same, for a changed description of the grid.
    pub fn prove_spec(&mut self, grid: &Grid, spec: Spec) -> Result<Report, GenerateError> {
        self.pay_for(self.prover().solve_spec(grid, spec))
    }

    fn prover(&self) -> Solver {
        Solver::new().max_solutions(Some(2)).budget(self.budget.clone()).max_conflicts(PROOF_CONFLICTS)
    }

    /// Makes a draft as hard as is wanted.
    pub fn finish(&mut self, draft: impl Draft, start: Start, random: &mut Random) -> Attempt {
        let (draft, fit) = match (self.aim, start) {
            (None, Start::Easy | Start::Deduced) => (draft, Fit::Right),
            (None | Some(Difficulty::ANY), _) => (self.strip(draft, random)?, Fit::Right),
            (Some(aim), Start::Easy) if aim.covers(Level::Easy) && self.technique.is_none() => (draft, Fit::Right),
            (Some(aim), Start::Full) => self.strip_and_ease(draft, aim, random)?,
            (Some(aim), _) => self.climb(draft, start, aim, random)?,
        };
        Ok((fit == Fit::Right).then(|| Generated { grid: draft.grid(), solution: draft.solution() }))
    }

    /// Makes every move that keeps the solution unique.
    fn strip<D: Draft>(&mut self, mut draft: D, random: &mut Random) -> Result<D, GenerateError> {
        for change in shuffled(draft.moves(), random) {
            if let Some(next) = draft.after(&change, random)
                && self.is_unique(&next)?
            {
                draft = next;
            }
        }
        Ok(draft)
    }

    /// Makes every move, then takes one back if the draft has become too hard.
    fn strip_and_ease<D: Draft>(
        &mut self,
        full: D,
        aim: Difficulty,
        random: &mut Random,
    ) -> Result<(D, Fit), GenerateError> {
        let (moves, top) = (full.moves(), self.top);
        let mut draft = self.strip(full, random)?;
        let mut glance = draft.glance(top);
        if glance == Glance::Stuck {
            let easier =
                moves.iter().filter_map(|change| draft.before(change)).map(|easier| (easier.glance(top), easier));
            let found = easier.into_iter().find(|(glance, _)| [Glance::AtMost(top), Glance::Medium].contains(glance));
            let Some(found) = found else { return Ok((draft, Fit::TooHard)) };
            (glance, draft) = found;
        }
        self.fit(&draft, glance, aim).map(|fit| (draft, fit))
    }

    /// Makes the moves that do not overshoot, until the draft is hard enough.
    fn climb<D: Draft>(
        &mut self,
        mut draft: D,
        start: Start,
        aim: Difficulty,
        random: &mut Random,
    ) -> Result<(D, Fit), GenerateError> {
        let above_easy = self.wants_above(Level::Easy);
        let mut fit = if start == Start::Easy && above_easy {
            Fit::Short
        } else {
            self.fit(&draft, draft.glance(self.top), aim)?
        };
        for change in shuffled(draft.moves(), random) {
            if fit == Fit::TooHard || fit == Fit::Right && (above_easy || start != Start::Loose) {
                break;
            }
            let Some(next) = draft.after(&change, random) else { continue };
            self.spend(self.cells / 4)?;
            // Up to medium the deductions settle it, and sooner than a search.
            let is_unique = (self.top > Level::Medium).then(|| next.is_unique()).flatten();
            let glance = if is_unique == Some(false) { continue } else { next.glance(self.top) };
            let is_worth_rating = match glance {
                Glance::Stuck => false,
                Glance::Unknown => is_unique.is_some() || self.is_unique(&next)?,
                Glance::AtMost(_) | Glance::Medium => true,
            };
            if is_worth_rating {
                let next_fit = self.fit(&next, glance, aim)?;
                if next_fit == Fit::Right || next_fit == fit {
                    (draft, fit) = (next, next_fit);
                }
            }
        }
        Ok((draft, fit))
    }

    fn is_unique(&mut self, draft: &impl Draft) -> Result<bool, GenerateError> {
        if let Some(is_unique) = draft.is_unique() {
            return self.spend(self.cells / 4).map(|()| is_unique);
        }
        let report = self.prover().count(&draft.grid());
        Ok(self.pay_for(report)?.outcome == Outcome::Unique)
    }

    fn pay_for(&mut self, report: Report) -> Result<Report, GenerateError> {
        self.spend(self.work_a_search + WORK_A_CONFLICT * report.stats.conflicts).map(|()| report)
    }

    fn fit(&mut self, draft: &impl Draft, glance: Glance, aim: Difficulty) -> Result<Fit, GenerateError> {
        match glance {
            Glance::AtMost(level) if level.ceiling() < aim.lowest => Ok(Fit::Short),
            Glance::Medium if Level::Medium.ceiling() < aim.lowest => Ok(Fit::Short),
            Glance::Medium if aim.covers(Level::Medium) && self.technique.is_none() => Ok(Fit::Right),
            _ => self.rate(&draft.grid(), draft.solution(), aim),
        }
    }

    /// Whether a puzzle with further givens is as hard as is wanted.
    pub fn still_fits(&mut self, grid: &Grid, solution: &Solution) -> Result<bool, GenerateError> {
        match self.aim {
            None | Some(Difficulty::ANY) => Ok(true),
            Some(aim) => Ok(self.rate(grid, solution.clone(), aim)? == Fit::Right),
        }
    }

    fn rate(&mut self, grid: &Grid, solution: Solution, aim: Difficulty) -> Result<Fit, GenerateError> {
        // With no upper end to the range, it is enough that easier deductions get stuck.
        let is_open_ended = aim.highest >= Level::Extreme.ceiling() && self.technique.is_none();
        let too_easy = ((aim.lowest * 10.0).ceil() - 1.0).max(0.0) / 10.0;
        let ceiling = if is_open_ended { too_easy } else { aim.highest };
        let may_screen = grid.fog().is_none() && self.technique.is_none();
        let has_houses_and_clues = grid.family().is_latin() && !grid.clues().is_empty();
        if may_screen && !is_open_ended && has_houses_and_clues && self.wants_above(Level::Medium) {
            // Classes of digit take long to find nothing. A draft that needs them is merely passed over.
            let mut solves = |ceiling| self.solves(grid, &solution, ceiling, Some(Technique::DigitClass));
            if solves(too_easy)? {
                return Ok(Fit::Short);
            }
            if !solves(ceiling)? {
                return Ok(Fit::TooHard);
            }
        }
        if may_screen && is_open_ended {
            return Ok(if self.solves(grid, &solution, ceiling, None)? { Fit::Short } else { Fit::Right });
        }
        let rating = self.explainer(ceiling).rate_proved(grid, solution);
        let value = rating.value.unwrap_or(f64::INFINITY);
        let depth = value.min(ceiling).min(Level::Extreme.ceiling()).max(3.0) as u64;
        self.spend(200 + self.cells * self.cells * depth * depth / 100)?;
        let wanted = self.technique;
        Ok(match wanted {
            _ if rating.value.is_none() || value > aim.highest => Fit::TooHard,
            _ if value < aim.lowest => Fit::Short,
            Some(technique)
                if self.must_be_hardest && !rating.hardest.is_some_and(|it| technique.covers(it, value)) =>
            {
                Fit::Short
            }
            Some(technique) if !self.needs(grid, technique)? => Fit::Short,
            _ => Fit::Right,
        })
    }

    /// Whether the deductions up to a rating fill a puzzle, which is known much sooner than its rating.
    fn solves(
        &mut self,
        grid: &Grid,
        solution: &Solution,
        ceiling: f64,
        without: Option<Technique>,
    ) -> Result<bool, GenerateError> {
        self.spend(200 + self.cells * self.cells * (ceiling * ceiling) as u64 / 400)?;
        let explainer = without.into_iter().fold(self.explainer(ceiling), |all, it| all.switch(it.into(), false));
        let is_solved = explainer.solves_proved(grid, solution.clone());
        // A solve that ran out of time is not stuck.
        self.spend(0).map(|()| is_solved)
    }

    /// Whether the solve uses the technique, and gets stuck if it has only the others that are no harder.
    fn needs(&mut self, grid: &Grid, technique: Form) -> Result<bool, GenerateError> {
        let steps = self.explainer(f64::INFINITY).every_step(true).explain(grid).steps;
        let uses = steps.iter().filter(|step| technique.covers(step.technique, step.rating)).map(|step| step.rating);
        let is_needed = uses.reduce(f64::max).is_some_and(|rating| {
            self.explainer(rating).switch(technique, false).rate(grid).hardest == Some(Technique::Guess)
        });
        self.spend(self.cells * self.cells).map(|()| is_needed)
    }

    fn explainer(&self, max_rating: f64) -> Explainer {
        Explainer::new().max_rating(max_rating).timeout(self.budget.time_left()).cancel(self.cancel.clone())
    }
}

pub(super) fn shuffled<T>(items: impl IntoIterator<Item = T>, random: &mut Random) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.shuffle(random);
    items
}
