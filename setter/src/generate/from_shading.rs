//! Genres whose clues act together, so that none can simply go: the clues are printed from a random shading.

use super::described::{Resample, Wishes, make_unique, window};
use super::fill::latin_square;
use super::judge::{Attempt, Draft, Judge, Start};
use super::plan::Plan;
use super::{GenerateError, Random};
use gridpuzzle_engine::Lit;
use gridpuzzle_families::recipe::{FromShading, Sample};
use gridpuzzle_families::{Cell, Grid, Lattice, Solution, Value};
use gridpuzzle_model::Spec;
use rand::{Rng, RngCore};
use std::cell::RefCell;

/// To make a puzzle harder, it is rolled again this many times round each cell.
const MOVES_A_CELL: usize = 2;

pub(super) fn attempt(plan: &Plan, method: FromShading, judge: &mut Judge, random: &mut Random) -> Attempt {
    let Some(shared) = Shared::new(plan, method, judge, random)? else { return Ok(None) };
    let shading = (0..plan.cells.len()).map(|place| shared.wishes.borrow().value(place) as Value).collect();
    let mut draft = Shading { shared: &shared, shading, rolls: vec![0; plan.cells.len()] };
    draft.resample(&|_| true, random);
    if make_unique(&mut draft, judge, random)?.is_none() {
        return Ok(None);
    }
    judge.finish(draft, Start::Deduced, random)
}

/// What all drafts of one attempt share.
struct Shared<'a> {
    plan: &'a Plan<'a>,
    method: FromShading,
    lattice: Lattice,
    latin_square: Vec<Vec<Value>>,
    /// For each cell, the literal that says it is shaded.
    shaded: Vec<Lit>,
    wishes: RefCell<Wishes>,
}

impl<'a> Shared<'a> {
    fn new(
        plan: &'a Plan,
        method: FromShading,
        judge: &Judge,
        random: &mut Random,
    ) -> Result<Option<Self>, GenerateError> {
        let lattice = plan.blank.lattice();
        let mut spec = Spec::wordless();
        lattice.declare(&mut spec);
        (method.rules)(&lattice, &mut spec);
        let Some(mut lowered) = spec.lower(&|| true) else { return Ok(None) };
        let shaded = lattice.cells().map(|cell| lowered.literal(lattice.shaded(cell))).collect();
        let side = lattice.rows().max(lattice.columns());
        let latin_square = latin_square(side, random).chunks(side).map(<[Value]>::to_vec).collect();
        let wishes = Wishes::new(lowered, judge, random)?.map(RefCell::new);
        Ok(wishes.map(|wishes| Self { plan, method, lattice, latin_square, shaded, wishes }))
    }

    fn literal(&self, place: usize, value: Value) -> Lit {
        if value == 1 { self.shaded[place] } else { !self.shaded[place] }
    }
}

/// A shading that obeys the genre's rules, with a random number for each cell.
#[derive(Clone)]
struct Shading<'a> {
    shared: &'a Shared<'a>,
    shading: Vec<Value>,
    rolls: Vec<u32>,
}

impl Resample for Shading<'_> {
    fn grid(&self) -> Grid {
        let Shared { plan, method, lattice, latin_square, .. } = self.shared;
        let sample = Sample { lattice, shading: &self.shading, rolls: &self.rolls, latin_square };
        (method.print)(&sample, plan.blank.to_builder()).build().expect("a genre's own clues are well formed")
    }

    fn resample(&mut self, is_inside: &dyn Fn(Cell) -> bool, random: &mut Random) {
        let shared = self.shared;
        let mut wishes = shared.wishes.borrow_mut();
        let (mut inside, outside): (Vec<_>, Vec<_>) =
            (0..self.shading.len()).partition(|&place| is_inside(shared.plan.cells[place]));
        wishes.keep_only(outside.into_iter().map(|place| shared.literal(place, self.shading[place])));
        for &place in &inside {
            self.rolls[place] = random.next_u32();
        }
        inside.sort_by_key(|&place| self.rolls[place].reverse_bits());
        for &place in &inside {
            let wanted = Value::from(random.random_ratio(shared.method.percent, 100));
            if self.shading[place] != wanted && wishes.grant(shared.literal(place, wanted)) {
                inside.iter().for_each(|&place| self.shading[place] = wishes.value(place) as Value);
            } else {
                wishes.keep(shared.literal(place, self.shading[place]));
            }
        }
    }
}

impl Draft for Shading<'_> {
    type Move = Cell;

    fn grid(&self) -> Grid {
        Resample::grid(self)
    }

    fn solution(&self) -> Solution {
        Solution::new(self.shading.clone())
    }

    fn moves(&self) -> Vec<Cell> {
        self.shared.plan.cells.repeat(MOVES_A_CELL)
    }

    fn after(&self, &centre: &Cell, random: &mut Random) -> Option<Self> {
        let mut next = self.clone();
        next.resample(&window(centre, random), random);
        Some(next)
    }
}
