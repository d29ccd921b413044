//! Hidato and Numbrix.

use super::Random;
use super::clues::{Answer, Clues, Hint};
use super::judge::{Attempt, Judge, Start, shuffled};
use super::plan::Plan;
use crate::deduce::{Place, Places};
use gridpuzzle_families::{Family, Value};
use rand::{Rng, seq::IndexedRandom};

const MOVES_A_CELL: usize = 30;

pub(super) fn attempt(plan: &Plan, judge: &mut Judge, random: &mut Random) -> Attempt {
    let (blank, path) = (&plan.blank, random_path(plan, random));
    let mut values = vec![0; path.len()];
    path.iter().zip(1..).for_each(|(&place, number): (_, Value)| values[place] = number);
    // As in print, both ends of the path are always shown.
    let has_end = |orbit: &[Place]| orbit.contains(&path[0]) || orbit.contains(&path[path.len() - 1]);
    let (ends, others): (Vec<_>, Vec<_>) = plan.orbits().partition(|orbit| has_end(orbit));
    let mut places = Places::new(blank.rows(), blank.columns(), blank.family() == Family::Hidato);
    let mut base = blank.to_builder();
    for place in ends.into_iter().flatten() {
        places.give(place, values[place]);
        base = base.given(plan.cells[place], values[place]);
    }
    let base = base.build().expect("the ends of a path are numbers of its grid");
    let hints = shuffled(others.into_iter().map(Hint::Givens), random);
    let answer = Answer { plan, base: &base, shown: &values, solution: &values, houses: None };
    let draft = Clues { answer: &answer, hints: hints.iter().collect() };
    match judge.wants_very_easy() {
        true => judge.finish(draft, Start::Loose, random),
        false => judge.finish(draft.thinned(places), Start::Deduced, random),
    }
}

/// Starts from a snake and lets it bite its own back: an end joins a neighbour, and the loop so made is cut open.
fn random_path(plan: &Plan, random: &mut Random) -> Vec<Place> {
    let (columns, count) = (plan.blank.columns(), plan.cells.len());
    let mut path: Vec<Place> = (0..count).collect();
    path.chunks_mut(columns).step_by(2).for_each(<[Place]>::reverse);
    for _ in 0..MOVES_A_CELL * count {
        if random.random_ratio(1, 8) {
            path.reverse();
        }
        let bitten = plan.neighbours[path[count - 1]].choose(random);
        if let Some(at) = path.iter().rposition(|place| Some(place) == bitten) {
            path[at + 1..].reverse();
        }
    }
    path
}
