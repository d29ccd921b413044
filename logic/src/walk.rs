//! A solve from some position on. Under fog it goes in stages, each with the clues that are revealed by then.

use crate::model::Model;
use crate::nets::shortest::LONG;
use crate::run::Run;
use crate::search::{Effect, Finding, Story};
use crate::snapshot::Mark;
use crate::{Explainer, Snapshot, Technique, TechniqueStats};
use gridpuzzle_families::{Budget, Cell, Grid, Key, Outcome, Solution};
use std::ops::ControlFlow;
use std::rc::Rc;

/// Finding what the revealed clues leave open only saves time, so it gets little.
const DEAD_ENDS_FOR_WITNESSES: u64 = 300;

/// How a solve fared under fog of war.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FogReport {
    /// Whether every step used only the clues that were revealed by then.
    pub is_solvable: bool,
    /// If not, the cells that were still covered where the solve stuck.
    pub covered: Vec<Cell>,
}

pub(crate) struct Walk<'a> {
    explainer: &'a Explainer,
    grid: &'a Grid,
    budget: &'a Budget,
    outcome: Outcome,
    /// Solutions that agree with the position.
    solutions: &'a [Solution],
    pub wordy: bool,
    pub may_guess: bool,
    /// What shows of the puzzle, while fog hides some of it.
    revealed: Option<Grid>,
    pub model: Rc<Model>,
    pub board: Snapshot,
    pub fog: Option<FogReport>,
    pub stats: Vec<TechniqueStats>,
    pub timed_out: bool,
}

/// Why a stage ended.
enum End {
    Over,
    Revealed(Box<Grid>),
    Stuck,
}

impl<'a> Walk<'a> {
    /// Starts from the givens, or from a player's position. Fog counts only if there is one solution to clear it.
    pub fn new(
        explainer: &'a Explainer,
        grid: &'a Grid,
        played: Option<&Snapshot>,
        (outcome, solutions): (Outcome, &'a [Solution]),
        budget: &'a Budget,
    ) -> Self {
        let has_fog = grid.fog().is_some() && outcome == Outcome::Unique && !solutions.is_empty();
        let revealed = has_fog.then(|| grid.revealed(&played.map_or_else(Vec::new, |it| entered(grid, it))));
        let revealed = revealed.filter(|revealed| revealed != grid);
        let shown = revealed.as_ref().unwrap_or(grid);
        let model = Model::after(outcome, shown);
        let board = played.map_or_else(|| model.start(shown), |played| model.start_within(shown, played));
        Self {
            explainer,
            grid,
            budget,
            outcome,
            solutions,
            wordy: true,
            may_guess: true,
            revealed,
            model,
            board,
            fog: has_fog.then(|| FogReport { is_solvable: true, covered: Vec::new() }),
            stats: Vec::new(),
            timed_out: false,
        }
    }

    /// A run at the present position.
    pub fn run<'m>(&self, model: &'m Model) -> Run<'m>
    where
        'a: 'm,
    {
        let mut run = self.explainer.run(self.grid, model, self.board.clone(), self.budget);
        run.wordy = self.wordy;
        run.learn(self.outcome, self.solutions);
        if let Some(revealed) = &self.revealed {
            run.memory.unique = false;
            run.ceiling = run.ceiling.min(LONG - 1);
            let budget = self.budget.clone().max_conflicts(Some(DEAD_ENDS_FOR_WITNESSES));
            run.witness(&self.explainer.solver(&budget).candidates(revealed).values);
        }
        run
    }

    /// Hands over each step to be made, until the grid is full, broken or stuck.
    pub fn go(&mut self, mut make: impl FnMut(&Rc<Model>, &mut Run, Finding) -> ControlFlow<()>) {
        let mut pending = None;
        loop {
            let model = Rc::clone(&self.model);
            let mut run = self.run(&model);
            let is_stopped = pending.take().is_some_and(|lifting| make(&model, &mut run, lifting).is_break());
            let end = if is_stopped { End::Over } else { self.stage(&mut run, |run, found| make(&model, run, found)) };
            self.timed_out = run.timed_out;
            self.stats.iter().zip(&mut run.stats).for_each(|(earlier, stats)| stats.add(earlier));
            (self.board, self.stats) = (run.board, run.stats);
            pending = match end {
                End::Over => return,
                End::Revealed(revealed) => self.lift(*revealed, None),
                End::Stuck => self.give_up_fog(),
            };
        }
    }

    fn stage(&self, run: &mut Run, mut make: impl FnMut(&mut Run, Finding) -> ControlFlow<()>) -> End {
        let solution = self.solutions.first();
        let guessed_from = solution.filter(|_| self.may_guess && self.revealed.is_none());
        let contradiction = |run: &Run| (solution.is_none() && !run.timed_out).then(|| run.contradiction()).flatten();
        loop {
            let next = match contradiction(run) {
                None if run.board.is_full() => return End::Over,
                // The notes that a hunt makes may break a rule.
                None => run.find_or_guess(guessed_from).or_else(|| contradiction(run)),
                broken => broken,
            };
            let Some(finding) = next else {
                return if self.revealed.is_some() && !run.timed_out { End::Stuck } else { End::Over };
            };
            let is_last = finding.technique == Technique::Contradiction;
            let may_reveal = self.revealed.is_some() && !finding.effect.placed.is_empty();
            if make(run, finding).is_break() || is_last {
                return End::Over;
            }
            let revealed = may_reveal.then(|| self.grid.revealed(&entered(self.grid, &run.board)));
            if let Some(revealed) = revealed.filter(|now| Some(now) != self.revealed.as_ref()) {
                return End::Revealed(Box::new(revealed));
            }
        }
    }

    fn give_up_fog(&mut self) -> Option<Finding> {
        let covered = self.grid.cells_under_fog(&entered(self.grid, &self.board));
        let text = format!(
            "The revealed clues allow no further step, with fog still over {} of the cells. From here on all clues are used",
            covered.len()
        );
        let cells = covered.iter().map(|&cell| self.model.var(cell)).collect();
        self.fog = Some(FogReport { is_solvable: false, covered });
        self.lift(self.grid.clone(), Some(Story { text, cells, ..Story::default() }))
    }

    /// Moves on to what now shows. Returns a step if there is a story to tell, or givens come to light.
    fn lift(&mut self, revealed: Grid, story: Option<Story>) -> Option<Finding> {
        self.model = Model::of(&revealed);
        let start = self.model.start_within(&revealed, &self.board);
        self.board = self.model.open.with_answers_of(&self.board);
        self.revealed = Some(revealed).filter(|revealed| revealed != self.grid);
        let board = &self.board;
        let open = || board.answers().filter(|&var| !board.is_placed(var));
        let placed: Vec<Mark> = open().filter(|&var| start.is_placed(var)).flat_map(|var| start.marks(var)).collect();
        let mut after = board.clone();
        placed.iter().for_each(|&mark| self.model.place(&mut after, mark, &mut |_| {}));
        let removed = open().flat_map(|var| after.marks(var)).filter(|&mark| !start.has(mark)).collect();
        let effect = Effect { placed, removed };
        let lifts = || Story {
            text: "The fog lifts from givens or from cells that must differ".to_owned(),
            ..Story::default()
        };
        let story = story.or_else(|| effect.marks().next().map(|_| lifts()))?;
        Some(Finding { technique: Technique::Fog, rating: 10, effect, story: Some(Box::new(story)) })
    }
}

/// The cells with a value that the player has entered. Givens clear no fog.
fn entered(grid: &Grid, board: &Snapshot) -> Vec<Cell> {
    grid.cells().filter(|&cell| grid.given(cell).is_none() && board.value(Key::Cell(cell)).is_some()).collect()
}
