//! The givens that would each make a solution unique: those that exactly one solution agrees with.

use crate::Part;
use crate::clock::Clock;
use gridpuzzle_families::{Cell, Family, Grid, Key, Solution, Value};
use std::collections::HashMap;
use std::ops::ControlFlow;
use std::rc::Rc;

/// Up to this many solutions are simply listed.
const FEW_SOLUTIONS: u64 = if cfg!(test) { 3 } else { 500 };

/// For each possible given, the one solution known to agree with it, or none once two do.
struct Witnesses<'a> {
    grid: &'a Grid,
    places: Vec<Key>,
    only: HashMap<(usize, Value), Option<Rc<[Value]>>>,
}

impl Witnesses<'_> {
    fn note(&mut self, solution: &Solution) -> ControlFlow<()> {
        let values: Rc<[Value]> = solution.values().into();
        for (place, value) in shown(self.grid, &values).into_iter().enumerate() {
            let witness = self.only.entry((place, value)).or_insert_with(|| Some(Rc::clone(&values)));
            witness.take_if(|known| *known != values);
        }
        ControlFlow::Continue(())
    }

    fn given(&self, place: usize, value: Value) -> Option<Part> {
        match self.places[place] {
            Key::Cell(cell) if self.grid.given(cell).is_none() => Some(Part::Given(cell, value)),
            Key::Colour(cell) => Part::colour(self.grid, cell, value),
            _ => None,
        }
    }
}

/// What a given would show at each place: the solution itself, or a Slitherlink's counts.
fn shown(grid: &Grid, solution: &[Value]) -> Vec<Value> {
    let count = |cell: Cell| crate::check::sides(grid, cell).into_iter().map(|edge| solution[edge]).sum();
    if grid.family() == Family::Slitherlink { grid.cells().map(count).collect() } else { solution.to_vec() }
}

pub(super) fn find(grid: &Grid, clock: &Clock, threads: usize) -> Vec<Part> {
    let is_loop = grid.family() == Family::Slitherlink;
    let places = if is_loop { grid.cells().map(Key::Cell).collect() } else { grid.keys() };
    let mut witnesses = Witnesses { grid, places, only: HashMap::new() };
    let solver = |most| clock.solver(most).processes(threads);
    let is_listed = solver(FEW_SOLUTIONS).for_each(grid, |solution| witnesses.note(solution)).complete;
    let mut possible: Vec<(usize, Value)> = if is_listed {
        witnesses.only.keys().copied().collect()
    } else {
        let values =
            if is_loop { vec![(0..=4).collect(); witnesses.places.len()] } else { solver(2).candidates(grid).values };
        values
            .into_iter()
            .enumerate()
            .flat_map(|(place, values)| values.into_iter().map(move |value| (place, value)))
            .collect()
    };
    possible.sort_unstable();
    let mut fixes = Vec::new();
    for ((place, value), seed) in possible.into_iter().zip(0..) {
        let is_shared = witnesses.only.get(&(place, value)).is_some_and(Option::is_none);
        let Some(given) = witnesses.given(place, value).filter(|_| !is_shared) else { continue };
        // Random solutions settle many other givens on the way.
        let mut is_unique = |grid: Grid| {
            let report = solver(2).seed(seed).for_each(&grid, |solution| witnesses.note(solution));
            report.complete && report.count == 1
        };
        if is_listed || !clock.has_run_out() && given.write(grid, grid.to_builder()).build().is_ok_and(&mut is_unique) {
            fixes.push(given);
        }
    }
    fixes
}
