//! Taking spare clues from a puzzle of any genre.

use super::judge::{Attempt, Draft, Judge, Start, shuffled};
use super::plan::Plan;
use super::{Random, described};
use crate::part::{Part, Unmarked, only};
use crate::shrink::shrink_by;
use gridpuzzle_engine::{self as engine, Answer, Budget, Config, Heuristic, Incremental, Int, Search};
use gridpuzzle_families::{Grid, Implied, Key, Lattice, Solution};
use gridpuzzle_logic::Level;
use gridpuzzle_model::constraint::clause;
use gridpuzzle_model::{Lit, Spec};
use std::cell::RefCell;

/// A clue stays if proving uniqueness without it takes more dead ends than this.
const MOST_CONFLICTS: u64 = 10;

/// Keeps the clues that propagation needs. If `by_proof`, it keeps only those that a short search needs.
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
        && let Some(mut trials) = Trials::new(&draft, by_proof)
    {
        let mut needed = trials.needed_by_propagation();
        if by_proof {
            needed = trials.needed_by_proof(needed, &judge.budget_to_fill());
        }
        judge.spend(10 * groups.len() as u64)?;
        draft.groups = needed.into_iter().map(|group| &groups[group]).collect();
        start = Start::Deduced;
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

/// One model for every trial. Each clue is stated under a literal, which a trial assumes or leaves open.
struct Trials {
    solver: RefCell<Incremental>,
    /// For each group of clues.
    switches: Vec<Vec<engine::Lit>>,
    /// It rules out the known solution.
    differs: engine::Lit,
    answer: Vec<Int>,
}

impl Trials {
    fn new(draft: &Thinned, by_proof: bool) -> Option<Self> {
        let bare = only(draft.grid, draft.fixed, Unmarked::Constrained)?;
        let lattice = bare.lattice();
        let mut spec = bare.search_spec(Implied::Included, &|| true)?;
        let switches: Vec<Vec<Lit>> =
            draft.groups.iter().map(|group| switches(&bare, &lattice, group, &mut spec)).collect();
        let mut differs = Lit::FALSE;
        if by_proof {
            let known = lattice.keys().into_iter().zip(draft.solution.values());
            let changes = known.map(|(key, &value)| !lattice.variable(key).is(bare.number(key, value)));
            differs = described::switched(&mut spec, |spec| _ = spec.imply().that(clause(changes)));
        }
        let mut lowered = spec.lower(&|| true)?;
        let switches = switches.iter().map(|own| own.iter().map(|&it| lowered.literal(it)).collect()).collect();
        let differs = lowered.literal(differs);
        let (model, mut answer) = lowered.into_parts();
        answer.truncate(spec.answer_len());
        let search = Search::new().config(Config::default().without(Heuristic::Probing));
        Some(Self { solver: RefCell::new(search.incremental(model).ok()?), switches, differs, answer })
    }

    fn assumptions(&self, groups: &[usize]) -> Vec<engine::Lit> {
        let mut assumptions = Vec::with_capacity(2 * groups.len());
        groups.iter().for_each(|&group| assumptions.extend_from_slice(&self.switches[group]));
        assumptions
    }

    /// All the groups, if propagation does not solve the puzzle even with those.
    fn needed_by_propagation(&self) -> Vec<usize> {
        let solves = |groups: &[usize]| {
            let mut solver = self.solver.borrow_mut();
            let left = solver.propagate(&self.assumptions(groups));
            left.is_some_and(|left| self.answer.iter().all(|&variable| left.is_fixed(variable)))
        };
        let all: Vec<usize> = (0..self.switches.len()).collect();
        if solves(&all) { shrink_by(&all, &solves) } else { all }
    }

    /// The last groups are the first to go.
    fn needed_by_proof(&mut self, mut groups: Vec<usize>, budget: &Budget) -> Vec<usize> {
        let budget = budget.clone().max_conflicts(Some(MOST_CONFLICTS));
        for place in (0..groups.len()).rev() {
            let group = groups.remove(place);
            let assumptions = [self.assumptions(&groups), vec![self.differs]].concat();
            if !matches!(self.solver.get_mut().solve(&assumptions, &budget), Answer::Unsatisfiable(_)) {
                groups.insert(place, group);
            }
        }
        groups
    }
}

/// The literals that make some parts hold.
fn switches(bare: &Grid, lattice: &Lattice, parts: &[Part], spec: &mut Spec) -> Vec<Lit> {
    let switch = |part: &Part| match *part {
        Part::Given(cell, value) | Part::Symbol(cell, value, _) if bare.givens_are_answers() => {
            Some(lattice.number(cell).is(bare.number(Key::Cell(cell), value)))
        }
        Part::Given(cell, value) | Part::Symbol(cell, value, _) => {
            Some(described::switched(spec, |spec| bare.state_given(lattice, cell, value, spec)))
        }
        Part::Mark(spot, ref numbers, _) => {
            let state = bare.genre().mark?;
            Some(described::switched(spec, |spec| state(lattice, spot, numbers, spec)))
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
