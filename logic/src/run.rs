//! One solve by logic: a position, and the hunt for its next step.

use crate::form::Switches;
use crate::hidden::Notebook;
use crate::ladder::{LADDER, Rung};
use crate::model::Model;
use crate::rating::{GUESS, Tenths};
use crate::search::{Effect, Finding, Search, Story, View};
use crate::snapshot::{Mark, Snapshot};
use crate::technique::Techniques;
use crate::{Candidate, Level, Step, Technique, ledger, nets, rules, words};
use gridpuzzle_families::{Budget, Outcome, Solution, Value};
use std::collections::BTreeSet;
use std::time::Duration;
use web_time::Instant;

/// A puzzle with several solutions and more candidates than this is mostly free choice.
const WIDE_OPEN: usize = 3_000;
const CHAINS: Tenths = 70;

/// What one technique did in a solve.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TechniqueStats {
    /// The technique.
    pub technique: Technique,
    /// How often it was looked for. Each size of a subset or a fish counts.
    pub tries: u64,
    /// How often it gave the step.
    pub hits: u64,
    /// The values that those steps placed.
    pub placements: u64,
    /// The candidates that they eliminated.
    pub eliminations: u64,
    /// The time spent looking.
    pub time: Duration,
}

impl TechniqueStats {
    /// A technique that was never tried.
    pub fn new(technique: Technique) -> Self {
        Self { technique, tries: 0, hits: 0, placements: 0, eliminations: 0, time: Duration::ZERO }
    }

    /// Adds the figures of another solve.
    pub fn add(&mut self, other: &Self) {
        self.tries += other.tries;
        self.hits += other.hits;
        self.placements += other.placements;
        self.eliminations += other.eliminations;
        self.time += other.time;
    }
}

/// What the techniques keep from step to step.
pub(crate) struct Memory {
    pub enabled: Techniques,
    pub parts: Switches,
    /// Whether the puzzle is proved to have one solution, and the position agrees with it.
    pub unique: bool,
    /// Candidates that some solution has. No proof uses them; they only spare the search for proofs that cannot exist.
    pub witnessed: Option<Snapshot>,
    /// The highest rating so far.
    pub hardest: Tenths,
    /// The effects already reported, when all are wanted.
    pub listed: BTreeSet<Effect>,
    pub agenda: rules::Agenda,
    pub nets: nets::Notes,
    pub ledger: ledger::Notes,
    pub notebook: Notebook,
}

impl Memory {
    pub fn allows(&self, technique: Technique, rating: Tenths) -> bool {
        let is_whole_allowed = || technique == Technique::Contradiction || self.enabled.contains(technique);
        self.parts.get(technique, rating).unwrap_or_else(is_whole_allowed)
    }

    pub fn is_witnessed(&self, mark: Mark) -> bool {
        self.witnessed.as_ref().is_some_and(|witnessed| witnessed.has(mark))
    }
}

pub(crate) struct Run<'a> {
    pub model: &'a Model,
    pub board: Snapshot,
    pub memory: Memory,
    pub wordy: bool,
    /// Whether all that counts is if the steps up to the ceiling fill the grid.
    pub only_asks_whether: bool,
    /// The highest rating allowed.
    pub ceiling: Tenths,
    /// Indexed by technique; empty unless figures are wanted.
    pub stats: Vec<TechniqueStats>,
    /// Whether the budget ran out during a hunt, which may have cut it short.
    pub timed_out: bool,
    several: bool,
    budget: &'a Budget,
    rungs: Vec<&'static Rung>,
}

impl<'a> Run<'a> {
    pub fn new(model: &'a Model, board: Snapshot, enabled: Techniques, parts: Switches, budget: &'a Budget) -> Self {
        let is_wanted = |technique| enabled.contains(technique) || parts.has_part_on(technique);
        let rungs = LADDER.iter().filter(|rung| is_wanted(rung.technique) && rung.suits(model)).collect();
        let memory = Memory {
            enabled,
            parts,
            unique: false,
            witnessed: None,
            hardest: 0,
            listed: BTreeSet::new(),
            agenda: rules::Agenda::new(model),
            nets: nets::Notes::default(),
            ledger: ledger::Notes::default(),
            notebook: Notebook::new(model),
        };
        Self {
            model,
            board,
            memory,
            wordy: true,
            only_asks_whether: false,
            ceiling: GUESS,
            stats: Vec::new(),
            timed_out: false,
            several: false,
            budget,
            rungs,
        }
    }

    /// Takes in the verdict of search, and solutions that agree with the position.
    pub fn learn(&mut self, outcome: Outcome, solutions: &[Solution]) {
        self.memory.unique = outcome == Outcome::Unique && !solutions.is_empty();
        self.several = outcome == Outcome::Multiple;
        for solution in solutions {
            let witnessed = self.memory.witnessed.get_or_insert_with(|| self.model.open.emptied());
            self.board.answers().for_each(|var| witnessed.restore(self.model.solved(solution, var)));
        }
    }

    /// Takes in values that each unknown of the answer has in some solution.
    pub fn witness(&mut self, values: &[Vec<Value>]) {
        let witnessed = self.memory.witnessed.get_or_insert_with(|| self.model.open.emptied());
        for (&key, values) in self.board.keys().iter().zip(values) {
            let marks = values.iter().filter_map(|&value| self.board.mark(Candidate { key, value }));
            marks.for_each(|mark| witnessed.restore(mark));
        }
    }

    /// The highest rating worth looking for. With several solutions most candidates may be true, and then hard
    /// techniques only fail, slowly.
    fn reach(&self) -> Tenths {
        self.ceiling.min(match self.several {
            false => GUESS,
            true if self.board.open_candidates() > WIDE_OPEN => Level::Easy.tenths(),
            true if self.memory.hardest == GUESS => Level::Medium.tenths(),
            true => nets::NESTED[0] - 1,
        })
    }

    /// The easiest step, or all steps. If time runs out they may not be the easiest, or all. What it finds on the way
    /// about hidden unknowns alone, it notes.
    pub fn find(&mut self, all: bool) -> Vec<Finding> {
        if all {
            self.take_easy_notes();
            let mut steps = self.hunt(true, self.ceiling);
            steps.retain(|finding| finding.effect.is_visible(self.model));
            return steps;
        }
        let is_plain = self.model.has_digits() && self.model.rules.is_empty();
        if !self.wordy && (is_plain || self.only_asks_whether && self.model.hidden.is_empty()) {
            return self.hunt_in_bulk().into_iter().collect();
        }
        while let Some(mut finding) = self.hunt(false, self.reach()).pop() {
            if finding.effect.is_visible(self.model) || finding.technique == Technique::Contradiction {
                self.memory.notebook.credit(self.model, &mut finding);
                return vec![finding];
            }
            self.make(&finding, &mut Vec::new());
        }
        Vec::new()
    }

    /// Makes what easy deductions say of the hidden unknowns, until they say no more.
    fn take_easy_notes(&mut self) {
        let mut is_done = self.model.hidden.is_empty();
        while !is_done {
            is_done = true;
            for mut finding in self.hunt(true, self.ceiling.min(Level::Easy.tenths())) {
                finding.effect = finding.effect.part(self.model, false);
                finding.effect.placed.retain(|&mark| self.board.has(mark));
                if finding.effect.marks().next().is_some() {
                    self.make(&finding, &mut Vec::new());
                    is_done = false;
                }
            }
            self.memory.listed.clear();
        }
    }

    /// The easiest deduction that is rated at most `reach`, or all.
    fn hunt(&mut self, all: bool, reach: Tenths) -> Vec<Finding> {
        self.climb(all, reach, 0, |_| true)
    }

    /// For a rating, which only the hardest step sets: many steps that are no harder than one already taken, or else
    /// the easiest step.
    fn hunt_in_bulk(&mut self) -> Option<Finding> {
        let reach = self.reach();
        let hardest = if self.only_asks_whether { reach } else { self.memory.hardest };
        let mut found = Vec::new();
        if hardest >= CHAINS {
            found = self.climb(false, hardest, hardest, Rung::is_fruitful);
        }
        if found.is_empty() {
            found = self.climb(false, reach, hardest, |rung| hardest < CHAINS || rung.floor > 40);
        }
        found.into_iter().reduce(|mut all, one| {
            all.effect.placed.extend(one.effect.placed);
            all.effect.removed.extend(one.effect.removed);
            all
        })
    }

    fn climb(&mut self, all: bool, reach: Tenths, harmless: Tenths, is_wanted: impl Fn(&Rung) -> bool) -> Vec<Finding> {
        let view = View::new(self.model, &self.board);
        let mut search = Search {
            view: &view,
            budget: self.budget,
            memory: &mut self.memory,
            all,
            wordy: self.wordy,
            technique: Technique::Guess,
            floor: 0,
            limit: reach + 1,
            harmless,
            found: Vec::new(),
        };
        for rung in self.rungs.iter().filter(|rung| is_wanted(rung)) {
            let has_batch = search.found.first().is_some_and(|finding| finding.rating <= harmless);
            if rung.floor >= search.limit || has_batch || self.budget.has_expired() {
                break;
            }
            if !rung.is_worth_trying(&search) {
                continue;
            }
            (search.technique, search.floor) = (rung.technique, rung.floor);
            let timer = self.stats.get_mut(rung.technique as usize).map(|stats| (stats, Instant::now()));
            let _ = (rung.find)(&mut search);
            if let Some((stats, started)) = timer {
                stats.tries += 1;
                stats.time += started.elapsed();
            }
        }
        self.timed_out = self.budget.has_expired();
        search.found
    }

    /// The easiest step, or else a guess from the solution if guesses are allowed. None once time is up.
    pub fn find_or_guess(&mut self, solution: Option<&Solution>) -> Option<Finding> {
        let may_guess = self.memory.enabled.contains(Technique::Guess);
        let finding = self.find(false).pop().or_else(|| self.guess(solution.filter(|_| may_guess)?));
        finding.filter(|_| !self.timed_out)
    }

    /// Makes a step, and words it if the run is wordy.
    pub fn apply(&mut self, finding: Finding) -> Option<Step> {
        let mut cleared = Vec::new();
        self.make(&finding, &mut cleared);
        self.wordy.then(|| finding.into_step(self.model, &cleared))
    }

    /// If the run is wordy, it lists the candidates that the placements clear.
    pub fn make(&mut self, finding: &Finding, cleared: &mut Vec<Mark>) {
        let Self { model, board, memory, wordy, .. } = self;
        if !model.hidden.is_empty() {
            memory.notebook.record(model, finding);
        }
        for &mark in &finding.effect.removed {
            board.remove(mark);
            memory.agenda.wake(model, mark.var);
        }
        for &mark in &finding.effect.placed {
            model.place(board, mark, &mut |gone| {
                memory.agenda.wake(model, gone.var);
                cleared.extend(wordy.then_some(gone));
            });
        }
        memory.hardest = memory.hardest.max(finding.rating);
        if let Some(stats) = self.stats.get_mut(finding.technique as usize) {
            stats.hits += 1;
            stats.placements += finding.effect.placed.len() as u64;
            stats.eliminations += finding.effect.removed.len() as u64;
        }
    }

    /// Words a step without making it.
    pub fn preview(&self, finding: Finding) -> Step {
        let mut cleared = Vec::new();
        if !finding.effect.placed.is_empty() {
            let mut board = self.board.clone();
            for &mark in &finding.effect.placed {
                self.model.place(&mut board, mark, &mut |gone| cleared.push(gone));
            }
        }
        finding.into_step(self.model, &cleared)
    }

    /// Takes from a solution the value of the unknown with the fewest candidates.
    fn guess(&self, solution: &Solution) -> Option<Finding> {
        let open = self.board.open_vars().filter(|&var| self.model.is_visible(var));
        let var = open.min_by_key(|&var| self.board.count(var))?;
        let mark = self.model.solved(solution, var);
        let text = format!("No technique applies, and {} is guessed from a solution", self.model.key(var));
        let story = Some(Box::new(Story::new(text, self.board.marks(var).collect())));
        Some(Finding { technique: Technique::Guess, rating: GUESS, effect: Effect::place(mark), story })
    }

    /// A rule that the position plainly breaks.
    pub fn contradiction(&self) -> Option<Finding> {
        let (model, board) = (self.model, &self.board);
        let clash = || {
            let cells: Vec<_> = board.answers().filter(|&var| board.is_placed(var) && board.count(var) == 0).collect();
            let text = match cells[..] {
                [] => return None,
                [var] => format!("The value at {} clashes with another value or a clue", model.key(var)),
                _ => format!("The values at {} clash", words::all_of(cells.iter().map(|&var| model.key(var)))),
            };
            Some((text, cells))
        };
        let empty_cell = || {
            let var = board.vars().find(|&var| board.count(var) == 0)?;
            Some((format!("{} has no candidate left", model.name(var)), vec![var]))
        };
        let homeless_value = || {
            model.houses().find_map(|(_, house)| {
                let nowhere = |mark: &Mark| house.vars.iter().all(|&var| !board.has(Mark { var, ..*mark }));
                let missing = model.open.marks(house.vars[0]).find(nowhere)?;
                Some((format!("{} has no place in {}", model.number(missing.bit), house.name), house.vars.clone()))
            })
        };
        let broken_rule = || {
            let rule = self.memory.agenda.broken_rule(model, board)?;
            Some((format!("As it stands, {}", rule.failure(model)), rule.scope().to_vec()))
        };
        let (text, cells) = clash().or_else(empty_cell).or_else(homeless_value).or_else(broken_rule)?;
        let story = Some(Box::new(Story { text, cells, ..Story::default() }));
        Some(Finding { technique: Technique::Contradiction, rating: 10, effect: Effect::default(), story })
    }
}
