//! The way in: options, and whole solves.

use crate::form::Switches;
use crate::model::Model;
use crate::rating::{GUESS, Tenths, decimal};
use crate::run::Run;
use crate::technique::Techniques;
use crate::walk::Walk;
use crate::{FogReport, Form, Profile, Rating, Snapshot, Step, Technique, TechniqueStats, TooLarge, tidy};
use gridpuzzle_families::{Budget, Cancel, Grid, Outcome, Report, Solution, Solver};
use std::ops::ControlFlow;
use std::time::Duration;

/// Explains, hints and rates. The same puzzle and options always give the same steps.
///
/// ```
/// use gridpuzzle_families::{Family, Grid};
/// use gridpuzzle_logic::{Explainer, Level};
///
/// let grid = Grid::builder(Family::Sudoku, 4, 4).givens(&[1, 0, 0, 0, 0, 0, 3, 0, 0, 4, 0, 0, 0, 0, 0, 2]).build()?;
/// let explanation = Explainer::new().explain(&grid);
/// let mut position = explanation.start.clone();
/// for step in &explanation.steps {
///     println!("{step}");
///     position.apply(step);
/// }
/// assert!(position.is_full());
/// assert_eq!(Explainer::new().rate(&grid).level(), Some(Level::Easy));
/// # Ok::<(), gridpuzzle_families::GridError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Explainer {
    profile: Option<Profile>,
    enabled: Techniques,
    disabled: Techniques,
    parts: Switches,
    ceiling: Option<Tenths>,
    /// Becomes the budget's deadline when a call starts.
    timeout: Option<Duration>,
    budget: Budget,
    stats: bool,
    pub(crate) every_step: bool,
}

/// A solve, step by step.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// Whether the puzzle has one solution, none or several. After a timeout the steps so far are kept.
    pub outcome: Outcome,
    /// The position before the first step. [`Snapshot::apply`] replays the steps on it.
    pub start: Snapshot,
    /// The steps. They end in a solution if there is one, and otherwise in a contradiction if one is found.
    pub steps: Vec<Step>,
    /// The solution that the steps lead to.
    pub solution: Option<Solution>,
    /// The figures of each technique, if [`Explainer::stats`] asked for them.
    pub stats: Vec<TechniqueStats>,
    /// For a puzzle with fog and one solution, whether the clues are revealed in time.
    pub fog: Option<FogReport>,
    stuck: bool,
    is_too_large: bool,
}

impl Explanation {
    /// The number of steps that are guesses.
    pub fn guesses(&self) -> usize {
        self.steps.iter().filter(|step| step.technique == Technique::Guess).count()
    }

    /// The rating, as [`Explainer::rate`] gives it.
    pub fn rating(&self) -> Rating {
        if self.outcome != Outcome::Unique || self.is_too_large {
            return Rating::none(self.outcome);
        }
        let ratings = self.steps.iter().map(|step| (step.rating, step.technique));
        let stuck = self.stuck.then_some((decimal(GUESS), Technique::Guess));
        Rating::of(ratings.chain(stuck).rev().max_by(|a, b| a.0.total_cmp(&b.0)))
    }
}

impl Explainer {
    /// Uses each family's default profile, with no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the family's default profile.
    pub fn profile(mut self, profile: Profile) -> Self {
        self.profile = Some(profile);
        self
    }

    /// Uses a technique, whatever the profile says.
    pub fn enable(self, technique: Technique) -> Self {
        self.switch(technique.into(), true)
    }

    /// Leaves a technique out, whatever the profile says. Without [`Technique::Guess`] the steps stop where logic does.
    pub fn disable(self, technique: Technique) -> Self {
        self.switch(technique.into(), false)
    }

    /// Uses this technique and no other.
    pub fn only(mut self, technique: Technique) -> Self {
        (self.enabled, self.disabled) = (Techniques::default(), Technique::all().collect());
        self.parts = Switches::default();
        self.enable(technique)
    }

    /// As [`Self::enable`] and [`Self::disable`], for a technique or a part of one, such as `x-wing`.
    pub fn switch(mut self, form: Form, on: bool) -> Self {
        if form.is_whole() {
            self.enabled.set(form.technique(), on);
            self.disabled.set(form.technique(), !on);
            self.parts.forget(form.technique());
        } else {
            self.parts.set(form, on);
        }
        self
    }

    /// Keeps the steps that nothing later needs, and gives each single a step of its own.
    pub fn every_step(mut self, wanted: bool) -> Self {
        self.every_step = wanted;
        self
    }

    /// Leaves out deductions rated above this, such as [`Level::ceiling`](crate::Level::ceiling). A puzzle that needs
    /// one is rated as needing a guess, and much sooner.
    pub fn max_rating(mut self, rating: f64) -> Self {
        self.ceiling = Some(((rating * 10.0).round() as Tenths).min(GUESS));
        self
    }

    /// Limits the time of each call.
    pub fn timeout(mut self, timeout: Option<Duration>) -> Self {
        self.timeout = timeout;
        self
    }

    /// Lets another thread stop a call, which then ends as after a timeout.
    pub fn cancel(mut self, cancel: Cancel) -> Self {
        self.budget = self.budget.cancel(Some(cancel));
        self
    }

    /// Replaces the timeout and the cancellation by a budget that several calls can share. Its limit on dead ends
    /// holds for each search that a call makes for a verdict.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, timeout: None, ..self }
    }

    /// Fills in [`Explanation::stats`].
    pub fn stats(mut self, wanted: bool) -> Self {
        self.stats = wanted;
        self
    }

    /// Solves a puzzle by logic, always taking the easiest step, and guessing when there is none. Under fog a step
    /// uses only the clues that are revealed.
    pub fn explain(&self, grid: &Grid) -> Explanation {
        let budget = self.start();
        let Report { outcome, solutions, .. } = self.verdict(grid, &budget);
        let mut walk = Walk::new(self, grid, None, (outcome, &solutions), &budget);
        let start = walk.board.clone().without_hidden();
        let is_too_large = TooLarge::check(grid).is_err();
        let steps = match outcome {
            Outcome::TimedOut => Vec::new(),
            _ if is_too_large => Vec::new(),
            _ => tidy::steps(&mut walk, self.every_step, |_| false),
        };
        let Walk { board, fog, stats, timed_out, .. } = walk;
        let outcome = if timed_out { Outcome::TimedOut } else { outcome };
        let is_over = outcome != Outcome::TimedOut;
        let solution = solutions.into_iter().next().filter(|_| is_over);
        let fog = fog.filter(|_| is_over && !is_too_large);
        Explanation { outcome, start, steps, solution, stuck: !board.is_full(), is_too_large, stats, fog }
    }

    /// Rates a puzzle. It takes the steps of [`Self::explain`], but words none and stops at a guess.
    pub fn rate(&self, grid: &Grid) -> Rating {
        let budget = self.start();
        let Report { outcome, solutions, .. } = self.verdict(grid, &budget);
        if outcome != Outcome::Unique {
            return Rating::none(outcome);
        }
        self.rate_unique(grid, &solutions, &budget)
    }

    /// Rates a puzzle that the caller has proved to have just this solution.
    #[doc(hidden)]
    pub fn rate_proved(&self, grid: &Grid, solution: Solution) -> Rating {
        self.rate_unique(grid, &[solution], &self.start())
    }

    /// Whether the steps up to [`Self::max_rating`] fill such a puzzle. That is known much sooner than its rating.
    #[doc(hidden)]
    pub fn solves_proved(&self, grid: &Grid, solution: Solution) -> bool {
        let (budget, model) = (self.start(), Model::after(Outcome::Unique, grid));
        let mut run = self.run(grid, &model, model.start(grid), &budget);
        run.wordy = false;
        run.only_asks_whether = true;
        run.learn(Outcome::Unique, &[solution]);
        while let Some(finding) = (!run.board.is_full() && !run.timed_out).then(|| run.find(false).pop()).flatten() {
            run.apply(finding);
        }
        run.board.is_full()
    }

    fn rate_unique(&self, grid: &Grid, solutions: &[Solution], budget: &Budget) -> Rating {
        if TooLarge::check(grid).is_err() {
            return Rating::none(Outcome::Unique);
        }
        let mut walk = Walk::new(self, grid, None, (Outcome::Unique, solutions), budget);
        walk.wordy = false;
        walk.may_guess = false;
        let mut hardest = None;
        walk.go(|_, run, finding| {
            if hardest.is_none_or(|(rating, _)| rating < decimal(finding.rating)) {
                hardest = Some((decimal(finding.rating), finding.technique));
            }
            run.apply(finding);
            ControlFlow::Continue(())
        });
        match walk.board.is_full() {
            _ if walk.timed_out => Rating::none(Outcome::TimedOut),
            true => Rating::of(hardest),
            false => Rating::of(Some((decimal(GUESS), Technique::Guess))),
        }
    }

    /// The budget of a call that starts now.
    pub(crate) fn start(&self) -> Budget {
        if self.timeout.is_some() { self.budget.clone().timeout(self.timeout) } else { self.budget.clone() }
    }

    pub(crate) fn solver(&self, budget: &Budget) -> Solver {
        Solver::new().budget(budget.clone())
    }

    /// The verdict always comes from search, never from the steps.
    pub(crate) fn verdict(&self, grid: &Grid, budget: &Budget) -> Report {
        self.solver(budget).max_solutions(Some(2)).solve(grid)
    }

    pub(crate) fn run<'a>(&self, grid: &Grid, model: &'a Model, board: Snapshot, budget: &'a Budget) -> Run<'a> {
        let profile = self.profile.unwrap_or(Profile::for_family(grid.family()));
        let wanted = |&technique: &Technique| {
            self.enabled.contains(technique) || profile.includes(technique) && !self.disabled.contains(technique)
        };
        let mut run = Run::new(model, board, Technique::all().filter(wanted).collect(), self.parts.clone(), budget);
        run.ceiling = self.ceiling.unwrap_or(GUESS);
        run.stats.extend(Technique::all().filter(|_| self.stats).map(TechniqueStats::new));
        run
    }
}
