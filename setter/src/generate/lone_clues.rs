//! Any puzzle whose clues each say something alone: add clues until no more fit, then take away those that are spare.

use super::described::{Resample, Wishes, make_unique, switched};
use super::judge::{Attempt, Judge, shuffled};
use super::plan::{Places, Plan};
use super::{GenerateError, Random, thinning};
use crate::deduce::Place;
use gridpuzzle_engine::Lit;
use gridpuzzle_families::{Cell, Grid, Implied, Value};

pub(super) fn attempt(plan: &Plan, layout: &Grid, judge: &mut Judge, random: &mut Random) -> Attempt {
    let Some(mut crowded) = Crowded::new(plan, layout, judge, random)? else { return Ok(None) };
    crowded.resample(&|_| true, random);
    let Some((grid, solution)) = make_unique(&mut crowded, judge, random)? else { return Ok(None) };
    thinning::finish(plan, &grid, &solution, true, judge, random)
}

/// A value, and the literal that makes it a clue of its cell.
type Choice = (Value, Lit);

/// A set of clues that has a solution, and has room for no more.
struct Crowded<'a> {
    plan: &'a Plan<'a>,
    layout: &'a Grid,
    /// The sets of cells that have clues together. A layout's own clues are in none.
    orbits: Vec<Places>,
    choices: Vec<Vec<Choice>>,
    chosen: Vec<Option<Choice>>,
    wishes: Wishes,
}

impl<'a> Crowded<'a> {
    fn new(plan: &'a Plan, blank: &'a Grid, judge: &Judge, random: &mut Random) -> Result<Option<Self>, GenerateError> {
        let lattice = blank.lattice();
        let Some(mut spec) = blank.search_spec(Implied::Included, &|| true) else { return Ok(None) };
        let mut selectors = Vec::new();
        for &cell in &plan.cells {
            let mut own = Vec::new();
            for value in blank.clue_values(cell) {
                own.push((value, switched(&mut spec, |spec| blank.state_given(&lattice, cell, value, spec))));
            }
            selectors.push(own);
        }
        let Some(mut lowered) = spec.lower(&|| true) else { return Ok(None) };
        let mut lower = |own: Vec<_>| own.into_iter().map(|(value, it)| (value, lowered.literal(it))).collect();
        let choices = selectors.into_iter().map(&mut lower).collect();
        let is_free = |orbit: &Places| orbit.iter().all(|&place| blank.given(plan.cells[place]).is_none());
        let orbits = plan.orbits().filter(is_free).collect();
        let chosen = vec![None; plan.cells.len()];
        Ok(Wishes::new(lowered, judge, random)?.map(|wishes| Self {
            plan,
            layout: blank,
            orbits,
            choices,
            chosen,
            wishes,
        }))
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
        let clues = self.plan.cells.iter().zip(&self.chosen).filter_map(|(&cell, clue)| Some((cell, (*clue)?.0)));
        let builder = clues.fold(self.layout.to_builder(), |builder, (cell, value)| builder.given(cell, value));
        builder.build().expect("a genre's own clues are well formed")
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
