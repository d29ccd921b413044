//! Help from a player's own position.

use crate::model::Model;
use crate::snapshot::Mark;
use crate::walk::Walk;
use crate::{Candidate, Explainer, Snapshot, Step, TooLarge, tidy};
use gridpuzzle_families::{Budget, Cell, Clue, ClueKind, Grid, Implied, Key, Outcome, Report, Solution};
use gridpuzzle_model::Var;
use gridpuzzle_model::constraint::among;
use std::fmt;
use std::ops::ControlFlow;
use std::rc::Rc;

/// In a larger grid with no solution, a solve for each given would take too long for a hint.
const MOST_CELLS_TO_BLAME: usize = 256;

/// What to do next.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hint {
    /// Whether the puzzle, without the player's entries, has one solution, none or several.
    pub outcome: Outcome,
    /// What the player must put right first.
    pub mistakes: Vec<Mistake>,
    /// The position that the steps start from: the player's, less the candidates that placed values clash with.
    pub position: Snapshot,
    /// The next step, or all that were asked for. None if the grid is full or no allowed technique applies.
    pub steps: Vec<Step>,
}

/// A way in which a position has gone wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mistake {
    /// No solution has the value placed here.
    WrongValue(Key),
    /// The pencil marks here have lost every value that a solution has.
    MissingCandidate(Key),
    /// Each entry suits some solution, but no solution suits them all.
    Incompatible,
    /// The grid has no solution even without the player's entries, as when entries are pasted in among the givens.
    Unsolvable,
    /// The grid has no solution, but without this given it has just one.
    Suspect(Key),
}

/// How many steps a hint gives.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    Next,
    ToPlacement,
    All,
}

impl fmt::Display for Mistake {
    /// Says where the mistake is, without giving the answer away.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongValue(key) => write!(f, "The value at {key} is wrong."),
            Self::MissingCandidate(key) => write!(f, "The pencil marks at {key} have lost the right value."),
            Self::Incompatible => f.write_str("Each entry suits some solution, but no solution suits them all."),
            Self::Unsolvable => f.write_str("The grid has no solution as it stands."),
            Self::Suspect(key) => {
                write!(f, "The value at {key} may be the wrong one: without it there is one solution.")
            }
        }
    }
}

/// A player's position held against the puzzle.
struct Review {
    mistakes: Vec<Mistake>,
    /// Solutions that the position agrees with.
    solutions: Vec<Solution>,
    timed_out: bool,
}

impl Explainer {
    /// The easiest step from a position, or else the mistakes in it. Start the position with [`Snapshot::new`].
    pub fn hint(&self, grid: &Grid, position: &Snapshot) -> Hint {
        self.advise(grid, position, Extent::Next)
    }

    /// As [`Self::hint`], but goes on until a step places a value: for a player who keeps no pencil marks.
    pub fn hint_to_placement(&self, grid: &Grid, position: &Snapshot) -> Hint {
        self.advise(grid, position, Extent::ToPlacement)
    }

    /// Every step that the position allows as it is, mistakes or not; see [`Self::only`]. Steps that change just
    /// the same are listed once.
    pub fn all_hints(&self, grid: &Grid, position: &Snapshot) -> Hint {
        self.advise(grid, position, Extent::All)
    }

    fn advise(&self, grid: &Grid, played: &Snapshot, extent: Extent) -> Hint {
        let budget = self.start();
        let verdict = self.verdict(grid, &budget);
        let outcome = verdict.outcome;
        let Review { mistakes, solutions, timed_out } = self.review(grid, played, verdict, &budget);
        let mut walk = Walk::new(self, grid, Some(played), (outcome, &solutions), &budget);
        let position = walk.board.clone().without_hidden();
        let model = Rc::clone(&walk.model);
        let mut run = walk.run(&model);
        let steps = match run.contradiction() {
            _ if timed_out || TooLarge::check(grid).is_err() => Vec::new(),
            Some(broken) if extent == Extent::All || outcome == Outcome::Unsatisfiable => vec![run.preview(broken)],
            _ if extent == Extent::All => run.find(true).into_iter().map(|finding| run.preview(finding)).collect(),
            _ if mistakes.is_empty() => next_steps(&mut walk, extent, self.every_step),
            _ => Vec::new(),
        };
        if timed_out || run.timed_out || walk.timed_out {
            return Hint { outcome: Outcome::TimedOut, mistakes, position, steps: Vec::new() };
        }
        Hint { outcome, mistakes, position, steps }
    }

    /// The givens without any one of which the grid has just one solution. Running out of time only shortens the list.
    fn suspects(&self, grid: &Grid, budget: &Budget) -> Vec<Mistake> {
        let is_small = grid.cells().nth(MOST_CELLS_TO_BLAME).is_none() && grid.givens_are_answers();
        let is_to_blame = |&cell: &Cell| {
            let without = grid.to_builder().blank(cell).build();
            without.is_ok_and(|without| self.verdict(&without, budget).outcome == Outcome::Unique)
        };
        let givens = grid.cells().filter(|&cell| is_small && grid.given(cell).is_some());
        givens.filter(is_to_blame).map(|cell| Mistake::Suspect(Key::Cell(cell))).collect()
    }

    fn review(&self, grid: &Grid, played: &Snapshot, verdict: Report, budget: &Budget) -> Review {
        let keys = grid.keys();
        let faults = |true_values: &mut dyn Iterator<Item = &[u16]>| -> Vec<Mistake> {
            let lost = keys.iter().zip(true_values).filter(|&(&key, values)| !allows_any(played, key, values));
            lost.map(|(&key, _)| mistake_at(played, key)).collect()
        };
        let Report { outcome, mut solutions, .. } = verdict;
        let mut review =
            Review { mistakes: Vec::new(), solutions: Vec::new(), timed_out: outcome == Outcome::TimedOut };
        if outcome == Outcome::Unique {
            review.mistakes = faults(&mut solutions[0].values().chunks(1));
        } else if outcome == Outcome::Unsatisfiable {
            review.mistakes = [vec![Mistake::Unsolvable], self.suspects(grid, budget)].concat();
        }
        solutions.retain(|solution| agrees(played, &keys, solution));
        review.solutions = solutions;
        if outcome != Outcome::Multiple || !review.solutions.is_empty() {
            return review;
        }
        let (solution, timed_out) = self.completion(grid, played, budget);
        review.timed_out = timed_out;
        if solution.is_none() && !timed_out {
            let found = self.solver(budget).candidates(grid);
            if found.complete {
                review.mistakes = faults(&mut found.values.iter().map(Vec::as_slice));
            }
            if review.mistakes.is_empty() {
                review.mistakes.push(Mistake::Incompatible);
            }
        }
        review.solutions.extend(solution);
        review
    }

    /// A solution that agrees with the position, and whether time ran out first.
    fn completion(&self, grid: &Grid, played: &Snapshot, budget: &Budget) -> (Option<Solution>, bool) {
        let (keys, mut found) = (grid.keys(), None);
        let left: Vec<_> = keys.iter().map(|&key| played.candidates(key)).collect();
        if left.iter().any(Vec::is_empty) {
            return (None, false);
        }
        if crate::model::is_stated(grid) {
            return self.stated_completion(grid, &left, budget);
        }
        let (narrowed, lone) = (with_entries(grid, played), |values: &Vec<_>| (values.len() == 1).then(|| values[0]));
        let (grid, decided) = (narrowed.as_ref().unwrap_or(grid), left.iter().map(lone).collect::<Vec<_>>());
        let mut first = self.solver(budget).max_solutions(Some(1)).complete(grid, &decided);
        if first.solutions.iter().all(|solution| agrees(played, &keys, solution)) {
            return (first.solutions.pop(), first.outcome == Outcome::TimedOut);
        }
        // What a grid cannot state, such as the pencil marks of a path, is left to a filter.
        let report = self.solver(budget).for_each(grid, |solution| {
            found = agrees(played, &keys, solution).then(|| solution.clone());
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let timed_out = found.is_none() && report.outcome == Outcome::TimedOut;
        (found, timed_out)
    }

    /// The same for a puzzle that cannot hold pencil marks, by adding what is `left` of each key to its description.
    fn stated_completion(&self, grid: &Grid, left: &[Vec<u16>], budget: &Budget) -> (Option<Solution>, bool) {
        let Some(mut spec) = grid.search_spec(Implied::Included, &|| !budget.has_expired()) else {
            return (None, true);
        };
        for (index, (key, values)) in grid.keys().into_iter().zip(left).enumerate() {
            let declared = spec.variables()[index];
            if values.len() <= declared.high.abs_diff(declared.low) as usize {
                let numbers = values.iter().map(|&value| grid.number(key, value));
                spec.imply().that(among([Var::from_index(index)], numbers, 1..));
            }
        }
        let mut first = self.solver(budget).max_solutions(Some(1)).solve_spec(grid, spec);
        (first.solutions.pop(), first.outcome == Outcome::TimedOut)
    }
}

/// The easiest step, and if wanted those after it until one places a value.
fn next_steps(walk: &mut Walk, extent: Extent, keeps_all: bool) -> Vec<Step> {
    match extent {
        Extent::ToPlacement => tidy::steps(walk, keeps_all, |finding| !finding.effect.placed.is_empty()),
        // That the fog has to go is no help by itself.
        _ => tidy::steps(walk, true, |finding| finding.effect.marks().next().is_some()),
    }
}

fn allows_any(played: &Snapshot, key: Key, values: &[u16]) -> bool {
    values.iter().any(|&value| played.mark(Candidate { key, value }).is_some_and(|mark| played.has(mark)))
}

fn agrees(played: &Snapshot, keys: &[Key], solution: &Solution) -> bool {
    keys.iter().zip(solution.values()).all(|(&key, &value)| allows_any(played, key, &[value]))
}

fn mistake_at(played: &Snapshot, key: Key) -> Mistake {
    let placed = played.var(key).is_some_and(|var| played.is_placed(var));
    if placed { Mistake::WrongValue(key) } else { Mistake::MissingCandidate(key) }
}

/// The puzzle with the player's entries as givens and pencil marks, as far as it can hold them.
fn with_entries(grid: &Grid, played: &Snapshot) -> Option<Grid> {
    let entered = grid.keys().into_iter().fold(grid.to_builder(), |builder, key| match (key, played.value(key)) {
        (Key::Cell(cell), Some(value)) if grid.given(cell).is_none() => builder.given(cell, value),
        (Key::Cell(cell), _) if !grid.family().is_path() => {
            builder.clue(Clue::new(ClueKind::Allowed(played.candidates(key).into_iter().collect()), [cell]))
        }
        (Key::Colour(cell), Some(value)) if grid.given_colour(cell).is_none() => {
            builder.given_colour(cell, Some(value))
        }
        _ => builder,
    });
    entered.build().ok()
}

impl Model {
    /// The puzzle's start, narrowed to a player's position, with the clashes of placed values cleared.
    pub fn start_within(&self, grid: &Grid, played: &Snapshot) -> Snapshot {
        let mut board = self.start(grid);
        for var in board.answers() {
            let key = self.key(var);
            let lost = |mark: &Mark| !allows_any(played, key, &[self.open.number(mark.bit)]);
            board.marks(var).filter(lost).collect::<Vec<_>>().into_iter().for_each(|mark| board.remove(mark));
            let decided = played.value(key).is_some() || self.is_binary(var);
            let lone = board.marks(var).next().filter(|_| decided && board.count(var) == 1);
            lone.into_iter().for_each(|mark| self.place(&mut board, mark, &mut |_| {}));
        }
        board
    }
}
