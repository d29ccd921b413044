//! Taking spare clues from a puzzle of any genre.

use super::judge::{Attempt, Draft, Judge, Start, shuffled};
use super::plan::Plan;
use super::{Random, described};
use crate::part::{Part, Unmarked, only};
use crate::shrink::shrink_by;
use gridpuzzle_engine::{Config, Heuristic, Search};
use gridpuzzle_families::{Grid, Implied, Key, Solution};
use gridpuzzle_logic::Level;
use gridpuzzle_model::{Lit, Spec};
use std::cell::RefCell;

/// Unless `by_proof`, it keeps the clues that propagation needs, if that solves the puzzle. This is far quicker, and
/// gives puzzles that need no trial and error.
pub(super) fn finish(
    plan: &Plan,
    grid: &Grid,
    solution: &Solution,
    by_proof: bool,
    judge: &mut Judge,
    random: &mut Random,
) -> Attempt {
    let (fixed, groups) = group(plan, grid, random);
    let mut draft = Thinned { grid, solution, fixed: &fixed, groups: groups.iter().collect() };
    let mut start = Start::Loose;
    // What propagation solves may already be rated above the lower levels.
    if !judge.wants_at_most(Level::Medium)
        && let Some(needed) = draft.needed_by_propagation()
    {
        draft.groups = needed;
        start = if by_proof { Start::Loose } else { Start::Deduced };
    }
    judge.finish(draft, start, random)
}

/// The parts that must stay, and the groups that go together. The marks come first, and so are the last to go.
fn group(plan: &Plan, grid: &Grid, random: &mut Random) -> (Vec<Part>, Vec<Vec<Part>>) {
    let mut fixed = Vec::new();
    let mut marks = Vec::new();
    let mut orbits = vec![Vec::new(); plan.cells.len()];
    for part in Part::all(grid) {
        let place = part.cell().and_then(|cell| plan.cells.binary_search(&cell).ok());
        let images = place.map_or(&[][..], |place| &plan.images[place]);
        match images.iter().min() {
            None if matches!(part, Part::Mark(..)) => marks.push(vec![part]),
            Some(&leader) if images.iter().all(|&image| plan.blank.given(plan.cells[image]).is_none()) => {
                orbits[leader].push(part);
            }
            _ => fixed.push(part),
        }
    }
    orbits.retain(|orbit| !orbit.is_empty());
    (fixed, [shuffled(marks, random), shuffled(orbits, random)].concat())
}

/// Some of the clues of a puzzle.
#[derive(Clone)]
struct Thinned<'a> {
    grid: &'a Grid,
    solution: &'a Solution,
    fixed: &'a [Part],
    groups: Vec<&'a Vec<Part>>,
}

impl<'a> Thinned<'a> {
    /// One model serves every trial: each clue is stated under a literal, which a trial assumes or leaves open.
    fn needed_by_propagation(&self) -> Option<Vec<&'a Vec<Part>>> {
        let bare = only(self.grid, self.fixed, Unmarked::Constrained)?;
        let mut spec = bare.search_spec(Implied::Included, &|| true)?;
        let switches: Vec<Vec<Lit>> = self.groups.iter().map(|group| switches(&bare, group, &mut spec)).collect();
        let mut lowered = spec.lower(&|| true)?;
        let switches: Vec<Vec<_>> =
            switches.iter().map(|own| own.iter().map(|&it| lowered.literal(it)).collect()).collect();
        let (model, mut answer) = lowered.into_parts();
        answer.truncate(spec.answer_len());
        let search = Search::new().config(Config::default().without(Heuristic::Backoff).without(Heuristic::Probing));
        let solver = RefCell::new(search.incremental(model).ok()?);
        let solves = |groups: &[usize]| {
            let assumptions: Vec<_> = groups.iter().flat_map(|&group| &switches[group]).copied().collect();
            let mut solver = solver.borrow_mut();
            solver.propagate(&assumptions).is_some_and(|left| answer.iter().all(|&variable| left.is_fixed(variable)))
        };
        let all: Vec<usize> = (0..self.groups.len()).collect();
        solves(&all).then(|| shrink_by(&all, &solves).into_iter().map(|group| self.groups[group]).collect())
    }
}

/// The literals that make some parts hold.
fn switches(bare: &Grid, parts: &[Part], spec: &mut Spec) -> Vec<Lit> {
    let lattice = bare.lattice();
    let switch = |part: &Part| match *part {
        Part::Given(cell, value) | Part::Symbol(cell, value, _) if bare.givens_are_answers() => {
            Some(lattice.number(cell).is(bare.number(Key::Cell(cell), value)))
        }
        Part::Given(cell, value) | Part::Symbol(cell, value, _) => {
            Some(described::switched(spec, |spec| bare.state_given(&lattice, cell, value, spec)))
        }
        Part::Mark(spot, ref numbers, _) => {
            let state = bare.genre().mark?;
            Some(described::switched(spec, |spec| state(&lattice, spot, numbers, spec)))
        }
        Part::Colour(..) | Part::Rule(..) | Part::Statement(..) => None,
    };
    parts.iter().filter_map(switch).collect()
}

impl<'a> Draft for Thinned<'a> {
    type Move = &'a Vec<Part>;

    fn grid(&self) -> Grid {
        let parts = self.fixed.iter().chain(self.groups.iter().copied().flatten());
        only(self.grid, parts, Unmarked::Constrained).expect("a grid needs none of its clues to be well formed")
    }

    fn solution(&self) -> Solution {
        self.solution.clone()
    }

    fn moves(&self) -> Vec<&'a Vec<Part>> {
        self.groups.clone()
    }

    fn after(&self, dropped: &&'a Vec<Part>, _: &mut Random) -> Option<Self> {
        let mut next = self.clone();
        next.groups.retain(|&group| !std::ptr::eq(group, *dropped));
        Some(next)
    }
}
