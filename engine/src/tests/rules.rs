//! Propagation and reasons.
//!
//! A reason is right if no solution has all of its losses and also one of the values that it removes.

use super::{Dice, Problem, problems};
use crate::bits::{self, Mask};
use crate::plan::Plan;
use crate::reason::Past;
use crate::store::{Cause, NONE, Removal, Store, TrailEntry, Word};

/// Each solution as the domain of every word, the rules' own included.
fn as_words(plan: &Plan, root: &Store, solutions: &[Vec<crate::Value>]) -> Vec<Vec<Mask>> {
    let mut store = root.clone();
    let complete = |solution: &Vec<crate::Value>| {
        store.backtrack(0);
        store.push_level();
        for (variable, &value) in solution.iter().enumerate() {
            let (word, _, first) = plan.words_of(variable).next().unwrap();
            assert!(
                store.keep(word, 1 << (value - first), Cause::DECISION).is_ok(),
                "{solution:?} was lost at the root"
            );
        }
        assert!(store.propagate(plan, &mut ()).is_ok(), "{solution:?} was rejected");
        store.domains.clone()
    };
    solutions.iter().map(complete).collect()
}

fn check_reason(plan: &Plan, past: &Past<'_>, entry: &TrailEntry, values: Mask, solutions: &[Vec<Mask>]) {
    let mut reason = Vec::new();
    past.explain(plan, entry, values, &mut past.store.scratch.clone(), &mut reason);
    for &Removal { word, values } in &reason {
        assert_eq!(past.domain(word) & values, 0, "{entry:?} blames a loss that had not happened");
    }
    let has_losses =
        |words: &&Vec<Mask>| reason.iter().all(|removal| words[removal.word as usize] & removal.values == 0);
    for words in solutions.iter().filter(has_losses) {
        assert!(entry.word != NONE && words[entry.word as usize] & values == 0, "{reason:?} does not imply {entry:?}");
    }
}

/// Narrows at random until nothing is left to decide, checking each step. Returns the number of reasons checked.
fn dive(plan: &Plan, root: &Store, solutions: &[Vec<Mask>], dice: &mut Dice) -> usize {
    let (mut store, mut checked) = (root.clone(), 0);
    loop {
        let open: Vec<Word> =
            (0..store.domains.len() as Word).filter(|&word| !bits::is_fixed(store.domain(word))).collect();
        if open.is_empty() {
            assert!(solutions.contains(&store.domains), "a false solution was accepted");
            return checked;
        }
        let (word, start) = (open[dice.below(open.len())], store.trail.len() + 1);
        let value = 1 << dice.some(&bits::ones(store.domain(word)).collect::<Vec<_>>(), 1, 1)[0];
        store.push_level();
        store.keep(word, if dice.one_in(2) { value } else { !value }, Cause::DECISION).unwrap();
        let failed = store.propagate(plan, &mut ()).is_err();
        let failure = failed.then_some((store.trail.len(), &store.failure));
        for (position, entry) in store.trail.iter().enumerate().skip(start).chain(failure) {
            let past = Past { store: &store, root: &root.domains, position };
            let covered = if entry.word == NONE { 0 } else { Past::covered(plan, entry) };
            check_reason(plan, &past, entry, covered, solutions);
            check_reason(plan, &past, entry, bits::lowest(entry.values), solutions);
            checked += 1;
        }
        if failed {
            return checked;
        }
    }
}

fn check_all(make: fn(u64) -> Problem, seeds: u64) {
    let mut checked = 0;
    for seed in 0..seeds {
        let problem = make(seed);
        let solutions = problem.brute_force();
        let Some((plan, root)) = Plan::prepare(problem.model(), &crate::Config::for_tests()).unwrap() else {
            assert!(solutions.is_empty(), "seed {seed}: every solution was lost at the root");
            continue;
        };
        let (solutions, mut dice) = (as_words(&plan, &root, &solutions), Dice::new(seed));
        checked += (0..12).map(|_| dive(&plan, &root, &solutions, &mut dice)).sum::<usize>();
    }
    assert!(checked > 10 * seeds as usize, "only {checked} reasons were checked");
}

#[test]
fn each_rule_keeps_every_solution_and_gives_true_reasons() {
    check_all(problems::single_rule, 2500);
}

#[test]
fn houses_and_onlookers_give_true_reasons() {
    check_all(problems::latin_square, 300);
}

#[test]
fn matching_gives_true_reasons() {
    check_all(problems::large_group, 300);
}

#[test]
fn the_loop_gives_true_reasons() {
    check_all(problems::single_loop, 600);
}

#[test]
fn the_path_gives_true_reasons() {
    check_all(problems::path, 200);
}
