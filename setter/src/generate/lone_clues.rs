//! Any puzzle whose clues each say something alone: add clues until no more fit, then take away those that are spare.

use super::described::{Resample, Wishes, make_unique};
use super::judge::{Attempt, Draft, Judge, Start, shuffled};
use super::plan::{Places, Plan};
use super::{GenerateError, Random};
use crate::deduce::Place;
use gridpuzzle_engine::Lit;
use gridpuzzle_families::{Cell, Grid, Implied, Solution, Value};
use gridpuzzle_model::constraint::{all_of, implies};
use gridpuzzle_model::{Constraint, Role};

pub(super) fn attempt(plan: &Plan, judge: &mut Judge, random: &mut Random) -> Attempt {
    let Some(mut crowded) = Crowded::new(plan, judge, random)? else { return Ok(None) };
    crowded.resample(&|_| true, random);
    let Some((_, solution)) = make_unique(&mut crowded, judge, random)? else { return Ok(None) };
    let shown: Vec<Option<Value>> = crowded.chosen.iter().map(|clue| clue.map(|(value, _)| value)).collect();
    let orbits = crowded.orbits.iter().filter(|orbit| shown[orbit[0]].is_some()).collect();
    judge.finish(Thinned { plan, shown: &shown, solution: &solution, orbits }, Start::Loose, random)
}

/// A value, and the literal that makes it a clue of its cell.
type Choice = (Value, Lit);

/// A set of clues that has a solution, and has room for no more.
struct Crowded<'a> {
    plan: &'a Plan<'a>,
    /// The sets of cells that have clues together. A layout's own clues are in none.
    orbits: Vec<Places>,
    choices: Vec<Vec<Choice>>,
    chosen: Vec<Option<Choice>>,
    wishes: Wishes,
}

impl<'a> Crowded<'a> {
    fn new(plan: &'a Plan, judge: &Judge, random: &mut Random) -> Result<Option<Self>, GenerateError> {
        let blank = &plan.blank;
        let lattice = blank.lattice();
        let Some(mut spec) = blank.search_spec(Implied::Included, &|| true) else { return Ok(None) };
        let mut selectors = Vec::new();
        for &cell in &plan.cells {
            let mut own = Vec::new();
            for value in blank.clue_values(cell) {
                let first = spec.statements().len();
                blank.state_given(&lattice, cell, value, &mut spec);
                let statements = spec.split_off(first).into_iter().map(|it| Constraint::from_primitive(it.primitive));
                let selector = spec.variable(0..=1, Role::Auxiliary).into();
                spec.imply().that(implies(selector, all_of(statements)));
                own.push((value, selector));
            }
            selectors.push(own);
        }
        let Some(mut lowered) = spec.lower(&|| true) else { return Ok(None) };
        let mut lower = |own: Vec<_>| own.into_iter().map(|(value, it)| (value, lowered.literal(it))).collect();
        let choices = selectors.into_iter().map(&mut lower).collect();
        let is_free = |orbit: &Places| orbit.iter().all(|&place| blank.given(plan.cells[place]).is_none());
        let orbits = plan.orbits().filter(is_free).collect();
        let chosen = vec![None; plan.cells.len()];
        Ok(Wishes::new(lowered, judge, random)?.map(|wishes| Self { plan, orbits, choices, chosen, wishes }))
    }

    /// Gives a clue to every cell of an orbit, or to none.
    fn fill(&mut self, orbit: &[Place], random: &mut Random) {
        for (done, &place) in orbit.iter().enumerate() {
            let choices = shuffled(self.choices[place].iter().copied(), random);
            self.chosen[place] = choices.into_iter().find(|&(_, selector)| self.wishes.grant(selector));
            if self.chosen[place].is_none() {
                orbit[..done].iter().for_each(|&place| self.chosen[place] = None);
                return self.wishes.take_back(done);
            }
        }
    }
}

impl Resample for Crowded<'_> {
    fn grid(&self) -> Grid {
        let clues = self.chosen.iter().enumerate().filter_map(|(place, clue)| Some((place, (*clue)?.0)));
        with_clues(self.plan, clues)
    }

    fn resample(&mut self, is_inside: &dyn Fn(Cell) -> bool, random: &mut Random) {
        let reaches = |orbit: &&Places| orbit.iter().any(|&place| is_inside(self.plan.cells[place]));
        let orbits = shuffled(self.orbits.iter().filter(reaches).cloned(), random);
        orbits.iter().flatten().for_each(|&place| self.chosen[place] = None);
        self.wishes.keep_only(self.chosen.iter().flatten().map(|&(_, selector)| selector));
        for orbit in orbits {
            self.fill(&orbit, random);
        }
    }
}

fn with_clues(plan: &Plan, clues: impl Iterator<Item = (Place, Value)>) -> Grid {
    let builder =
        clues.fold(plan.blank.to_builder(), |builder, (place, value)| builder.given(plan.cells[place], value));
    builder.build().expect("a genre's own clues are well formed")
}

/// Some of the clues of a crowded puzzle.
#[derive(Clone)]
struct Thinned<'a> {
    plan: &'a Plan<'a>,
    shown: &'a [Option<Value>],
    solution: &'a Solution,
    orbits: Vec<&'a Places>,
}

impl<'a> Draft for Thinned<'a> {
    type Move = &'a Places;

    fn grid(&self) -> Grid {
        let places = self.orbits.iter().copied().flatten();
        with_clues(self.plan, places.filter_map(|&place| Some((place, self.shown[place]?))))
    }

    fn solution(&self) -> Solution {
        self.solution.clone()
    }

    fn moves(&self) -> Vec<&'a Places> {
        self.orbits.clone()
    }

    fn after(&self, dropped: &&'a Places, _: &mut Random) -> Option<Self> {
        let mut next = self.clone();
        next.orbits.retain(|orbit| orbit != dropped);
        Some(next)
    }
}
