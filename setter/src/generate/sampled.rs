//! Genres that print a puzzle from random numbers, and perhaps from a random answer.

use super::described::{Resample, Wishes, make_unique, window};
use super::fill::latin_square;
use super::judge::{Attempt, Draft, Judge, Start};
use super::plan::Plan;
use super::{GenerateError, Random, lone_clues, thinning, walls};
use gridpuzzle_engine::Lit;
use gridpuzzle_families::recipe::{Finish, Printed, RandomAnswer, Sample, Sampled};
use gridpuzzle_families::{Cell, Grid, Lattice, Solution, Value};
use gridpuzzle_model::Spec;
use rand::{Rng, RngCore, seq::IndexedRandom};
use std::cell::RefCell;

/// To make a puzzle harder, it is rolled again this many times round each cell.
const MOVES_A_CELL: usize = 2;
/// A sample is given up if this many rolls for each cell do not make it printable.
const REPAIRS_A_CELL: usize = 30;

pub(super) fn attempt(plan: &Plan, method: Sampled, judge: &mut Judge, random: &mut Random) -> Attempt {
    let Some(shared) = Shared::new(plan, method, judge, random)? else { return Ok(None) };
    let Some(mut draft) = Rolled::new(&shared, random) else { return Ok(None) };
    match method.finish {
        Finish::MoveWalls => walls::finish(draft.grid, judge, random),
        Finish::AddClues => match lone_clues::attempt(plan, &draft.grid, judge, random) {
            // Another layout may have a solution.
            Err(GenerateError::Impossible(_)) => Ok(None),
            attempt => attempt,
        },
        Finish::AsPrinted | Finish::Thin | Finish::ThinByProof => {
            let Some((grid, solution)) = make_unique(&mut draft, judge, random)? else { return Ok(None) };
            match method.finish {
                Finish::AsPrinted => judge.finish(Proved { draft, solution: Some(solution) }, Start::Deduced, random),
                _ => thinning::finish(plan, &grid, &solution, method.finish == Finish::ThinByProof, judge, random),
            }
        }
    }
}

/// What all drafts of one attempt share.
struct Shared<'a> {
    plan: &'a Plan<'a>,
    method: Sampled,
    lattice: Lattice,
    leaders: Vec<usize>,
    latin_square: Vec<Vec<Value>>,
    answers: Option<Answers>,
}

/// The source of random answers.
struct Answers {
    percent: u32,
    /// For each key, its cell and the literal that says it is 1.
    keys: Vec<(Cell, Lit)>,
    wishes: RefCell<Wishes>,
}

impl<'a> Shared<'a> {
    fn new(plan: &'a Plan, method: Sampled, judge: &Judge, random: &mut Random) -> Result<Option<Self>, GenerateError> {
        let blank = &plan.blank;
        let lattice = match method.answer.is_some_and(|answer| answer.is_loop) {
            true => Lattice::links(blank.rows(), blank.columns()),
            false => Lattice::shading(blank.rows(), blank.columns()),
        };
        let mut answers = None;
        if let Some(answer) = method.answer {
            let Some(source) = Answers::new(blank, &lattice, answer, judge, random)? else { return Ok(None) };
            answers = Some(source);
        }
        let side = lattice.rows().max(lattice.columns());
        let latin_square = match method.needs_latin_square {
            true => latin_square(side, random).chunks(side).map(<[Value]>::to_vec).collect(),
            false => Vec::new(),
        };
        let leaders = plan.images.iter().map(|images| images.iter().copied().fold(usize::MAX, usize::min)).collect();
        Ok(Some(Self { plan, method, lattice, leaders, latin_square, answers }))
    }

    fn print(&self, answer: &[Value], rolls: &[u32]) -> Printed {
        let Self { plan, lattice, leaders, latin_square, .. } = self;
        (self.method.print)(&Sample { blank: &plan.blank, lattice, answer, rolls, leaders, latin_square })
    }

    fn roll_cells(&self, dice: &mut Dice, is_inside: &dyn Fn(Cell) -> bool, random: &mut Random) {
        for place in (0..dice.rolls.len()).filter(|&place| is_inside(self.plan.cells[place])) {
            dice.rolls[place] = random.next_u32();
            dice.rolls[self.leaders[place]] = random.next_u32();
        }
    }

    fn roll(&self, dice: &mut Dice, is_inside: &dyn Fn(Cell) -> bool, random: &mut Random) {
        self.roll_cells(dice, is_inside, random);
        if let Some(answers) = &self.answers {
            answers.change(&mut dice.answer, is_inside, random);
        }
    }

    /// Rolls again round the cells that stand in the way, and keeps each roll that leaves no more of them.
    fn repair(&self, dice: &mut Dice, random: &mut Random) -> Option<Grid> {
        let mut printed = self.print(&dice.answer, &dice.rolls);
        for _ in 0..REPAIRS_A_CELL * dice.rolls.len() {
            let Err(faults) = &printed else { break };
            let mut next = dice.clone();
            self.roll(&mut next, &window(*faults.choose(random)?, random), random);
            let reprinted = self.print(&next.answer, &next.rolls);
            if reprinted.as_ref().err().is_none_or(|left| left.len() <= faults.len()) {
                *dice = next;
                printed = reprinted;
            }
        }
        let grid = printed.ok()?.build().expect("a genre's own clues are well formed");
        Some(self.symmetric(grid))
    }

    /// Takes away the givens whose images have none.
    fn symmetric(&self, grid: Grid) -> Grid {
        let Plan { cells, images, .. } = self.plan;
        let is_blank = |&place: &usize| grid.given(cells[place]).is_none();
        let mut lone =
            (0..cells.len()).filter(|place| !is_blank(place) && images[*place].iter().any(is_blank)).peekable();
        if lone.peek().is_none() {
            return grid;
        }
        let builder = lone.fold(grid.to_builder(), |builder, place| builder.blank(cells[place]));
        builder.build().expect("a grid needs none of its givens to be well formed")
    }
}

impl Answers {
    fn new(
        blank: &Grid,
        lattice: &Lattice,
        answer: RandomAnswer,
        judge: &Judge,
        random: &mut Random,
    ) -> Result<Option<Self>, GenerateError> {
        let mut spec = Spec::for_search();
        lattice.declare(&mut spec);
        (answer.rules)(blank, lattice, &mut spec);
        let Some(mut lowered) = spec.lower(&|| true) else { return Ok(None) };
        let keys =
            lattice.keys().into_iter().map(|key| (key.cell(), lowered.literal(lattice.variable(key).into()))).collect();
        let wishes = Wishes::new(lowered, judge, random)?.map(RefCell::new);
        Ok(wishes.map(|wishes| Self { percent: answer.percent, keys, wishes }))
    }

    /// Keeps what lies outside some cells, and makes a random wish for each key inside.
    fn change(&self, answer: &mut [Value], is_inside: &dyn Fn(Cell) -> bool, random: &mut Random) {
        let literal = |key: usize, value: Value| if value == 1 { self.keys[key].1 } else { !self.keys[key].1 };
        let mut wishes = self.wishes.borrow_mut();
        let (inside, outside): (Vec<_>, Vec<_>) = (0..answer.len()).partition(|&key| is_inside(self.keys[key].0));
        wishes.keep_only(outside.into_iter().map(|key| literal(key, answer[key])));
        let inside = super::judge::shuffled(inside, random);
        for &key in &inside {
            let wanted = Value::from(random.random_ratio(self.percent, 100));
            if answer[key] != wanted && wishes.grant(literal(key, wanted)) {
                inside.iter().for_each(|&key| answer[key] = wishes.value(key) as Value);
            } else {
                wishes.keep(literal(key, answer[key]));
            }
        }
    }
}

/// All that is random in a sample.
#[derive(Clone)]
struct Dice {
    answer: Vec<Value>,
    rolls: Vec<u32>,
}

/// A sample, and the puzzle that is printed from it.
#[derive(Clone)]
struct Rolled<'a> {
    shared: &'a Shared<'a>,
    dice: Dice,
    grid: Grid,
}

impl<'a> Rolled<'a> {
    fn new(shared: &'a Shared, random: &mut Random) -> Option<Self> {
        let first_answer = |answers: &Answers| {
            (0..answers.keys.len()).map(|key| answers.wishes.borrow().value(key) as Value).collect::<Vec<_>>()
        };
        let answer = shared.answers.as_ref().map(first_answer).unwrap_or_default();
        let mut dice = Dice { answer, rolls: vec![0; shared.plan.cells.len()] };
        shared.roll(&mut dice, &|_| true, random);
        let grid = shared.repair(&mut dice, random)?;
        Some(Self { shared, dice, grid })
    }
}

impl Resample for Rolled<'_> {
    fn grid(&self) -> Grid {
        self.grid.clone()
    }

    fn resample(&mut self, is_inside: &dyn Fn(Cell) -> bool, random: &mut Random) {
        let mut dice = self.dice.clone();
        // Other clues for the same answer often do, and they keep the answer from drifting towards dull ones.
        if !dice.answer.is_empty() && random.random_ratio(2, 3) {
            self.shared.roll_cells(&mut dice, is_inside, random);
            if let Some(grid) = self.shared.repair(&mut dice, random).filter(|grid| *grid != self.grid) {
                self.dice = dice;
                self.grid = grid;
                return;
            }
        }
        self.shared.roll(&mut dice, is_inside, random);
        if let Some(grid) = self.shared.repair(&mut dice, random) {
            self.dice = dice;
            self.grid = grid;
        }
    }
}

/// A puzzle that keeps all its clues, and changes only by being rolled again.
struct Proved<'a> {
    draft: Rolled<'a>,
    /// Unknown after a move.
    solution: Option<Solution>,
}

impl Draft for Proved<'_> {
    type Move = Cell;

    fn grid(&self) -> Grid {
        self.draft.grid()
    }

    fn solution(&self) -> Solution {
        self.solution.clone().unwrap_or_else(|| super::described::only_solution(&self.draft.grid))
    }

    fn moves(&self) -> Vec<Cell> {
        self.draft.shared.plan.cells.repeat(MOVES_A_CELL)
    }

    fn after(&self, &centre: &Cell, random: &mut Random) -> Option<Self> {
        let mut draft = self.draft.clone();
        draft.resample(&window(centre, random), random);
        Some(Self { draft, solution: None })
    }
}
