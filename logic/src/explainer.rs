//! The way in: options, and whole solves.

use crate::model::Model;
use crate::rating::{GUESS, Tenths, decimal};
use crate::run::Run;
use crate::technique::Techniques;
use crate::{Profile, Rating, Snapshot, Step, Technique, TechniqueStats, TooLarge};
use gridpuzzle_families::{Budget, Cancel, Grid, Outcome, Report, Solution, Solver};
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
    ceiling: Option<Tenths>,
    /// Becomes the budget's deadline when a call starts.
    timeout: Option<Duration>,
    budget: Budget,
    stats: bool,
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
        self.switch(technique, true)
    }

    /// Leaves a technique out, whatever the profile says. Without [`Technique::Guess`] the steps stop where logic does.
    pub fn disable(self, technique: Technique) -> Self {
        self.switch(technique, false)
    }

    /// Uses this technique and no other.
    pub fn only(mut self, technique: Technique) -> Self {
        (self.enabled, self.disabled) = (Techniques::default(), Technique::all().collect());
        self.enable(technique)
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

    /// Solves a puzzle by logic, always taking the easiest step, and guessing when there is none.
    pub fn explain(&self, grid: &Grid) -> Explanation {
        let budget = self.start();
        let Report { outcome, solutions, .. } = self.verdict(grid, &budget);
        let model = Model::after(outcome, grid);
        let mut run = self.run(grid, &model, model.start(grid), &budget);
        let start = run.board.clone().without_hidden();
        run.learn(outcome, &solutions);
        let solution = solutions.into_iter().next();
        let is_too_large = TooLarge::check(grid).is_err();
        let steps = match outcome {
            Outcome::TimedOut => Vec::new(),
            _ if is_too_large => Vec::new(),
            _ => walk(&mut run, solution.as_ref()),
        };
        let outcome = if run.timed_out { Outcome::TimedOut } else { outcome };
        let solution = solution.filter(|_| outcome != Outcome::TimedOut);
        Explanation { outcome, start, steps, solution, stuck: !run.board.is_full(), is_too_large, stats: run.stats }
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

    fn rate_unique(&self, grid: &Grid, solutions: &[Solution], budget: &Budget) -> Rating {
        if TooLarge::check(grid).is_err() {
            return Rating::none(Outcome::Unique);
        }
        let model = Model::of(grid);
        let mut run = self.run(grid, &model, model.start(grid), budget);
        run.wordy = false;
        run.learn(Outcome::Unique, solutions);
        let mut hardest = None;
        while !run.board.is_full() {
            let finding = run.find(false).pop();
            if run.timed_out {
                return Rating::none(Outcome::TimedOut);
            }
            let Some(finding) = finding else {
                return Rating::of(Some((decimal(GUESS), Technique::Guess)));
            };
            if hardest.is_none_or(|(rating, _)| rating < decimal(finding.rating)) {
                hardest = Some((decimal(finding.rating), finding.technique));
            }
            run.apply(finding);
        }
        Rating::of(hardest)
    }

    fn switch(mut self, technique: Technique, on: bool) -> Self {
        self.enabled.set(technique, on);
        self.disabled.set(technique, !on);
        self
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
        let mut run = Run::new(model, board, Technique::all().filter(wanted).collect(), budget);
        run.ceiling = self.ceiling.unwrap_or(GUESS);
        run.stats.extend(Technique::all().filter(|_| self.stats).map(TechniqueStats::new));
        run
    }
}

/// Steps until the grid is full, broken or stuck.
fn walk(run: &mut Run, solution: Option<&Solution>) -> Vec<Step> {
    let mut steps = Vec::new();
    loop {
        if let Some(contradiction) = solution.is_none().then(|| run.contradiction()).flatten() {
            steps.extend(run.apply(contradiction));
            return steps;
        }
        if run.board.is_full() {
            return steps;
        }
        let Some(finding) = run.find_or_guess(solution) else {
            // The notes that the hunt made may have broken a rule.
            let contradiction = (solution.is_none() && !run.timed_out).then(|| run.contradiction()).flatten();
            steps.extend(contradiction.and_then(|contradiction| run.apply(contradiction)));
            return steps;
        };
        steps.extend(run.apply(finding));
    }
}
