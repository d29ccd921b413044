//! Counting on the answer alone, against brute force with the auxiliary variables dropped.

use super::{Dice, Problem, problems};
use crate::rules::{AtMostOnce, Relation};
use crate::{Config, Heuristic, Model, Search, Value, Var};
use std::collections::BTreeSet;

struct Projected {
    problem: Problem,
    is_auxiliary: Vec<bool>,
}

impl Projected {
    fn new(make: fn(u64) -> Problem, seed: u64) -> Self {
        let problem = make(seed);
        let mut dice = Dice::new(!seed);
        let eighths = 1 + dice.below(8);
        let is_auxiliary = problem.domains.iter().map(|_| dice.below(8) < eighths).collect();
        Self { problem, is_auxiliary }
    }

    fn model(&self) -> Model {
        let mut model = self.problem.model();
        for variable in model.variables().filter(|variable| self.is_auxiliary[variable.index()]) {
            model.auxiliary(variable);
        }
        model
    }

    fn answer(&self, solution: &[Value]) -> Vec<Value> {
        (0..solution.len()).filter(|&index| !self.is_auxiliary[index]).map(|index| solution[index]).collect()
    }
}

fn agree_with_brute_force(make: fn(u64) -> Problem, seeds: u64) {
    let mut merged = 0;
    for seed in 0..seeds {
        let case = Projected::new(make, seed);
        let solutions = case.problem.brute_force();
        let answers: BTreeSet<Vec<Value>> = solutions.iter().map(|solution| case.answer(solution)).collect();
        merged += u64::from(answers.len() < solutions.len());
        let small = Config::for_tests();
        let alone = [Heuristic::Learning, Heuristic::DepthFirst].map(|other| small.clone().without(other));
        for config in [Config::default(), small.clone()].into_iter().chain(alone) {
            let search = Search::new().config(config).seed(seed.is_multiple_of(2).then_some(seed));
            let (found, summary) = search.solve(case.model()).unwrap();
            assert!(found.iter().all(|solution| solutions.binary_search(solution).is_ok()), "seed {seed}");
            let mut found_answers: Vec<_> = found.iter().map(|solution| case.answer(solution)).collect();
            found_answers.sort_unstable();
            assert!(summary.complete && found_answers.iter().eq(&answers), "seed {seed}: {search:?}");
            assert_eq!(search.count(case.model()).unwrap().count, answers.len() as u64, "seed {seed}: {search:?}");
        }
        let search = Search::new().config(small);
        if seed.is_multiple_of(8) {
            assert_eq!(search.clone().threads(3).solve(case.model()), search.solve(case.model()), "seed {seed}");
        }
        for (index, values) in search.candidates(case.model()).unwrap().values.iter().enumerate() {
            let column = solutions.iter().map(|solution| solution[index]).filter(|_| !case.is_auxiliary[index]);
            assert!(column.collect::<BTreeSet<_>>().iter().eq(values), "seed {seed}");
        }
    }
    assert!(merged > seeds / 10, "only {merged} problems had solutions that share an answer");
}

#[test]
fn single_rules() {
    agree_with_brute_force(problems::single_rule, 200);
}

#[test]
fn latin_squares() {
    agree_with_brute_force(problems::latin_square, 300);
}

#[test]
fn loops() {
    agree_with_brute_force(problems::single_loop, 200);
}

#[test]
fn paths() {
    agree_with_brute_force(problems::path, 80);
}

/// Four free digits, and an auxiliary pigeonhole problem that has too few holes when the first digit is 1.
/// Only a search can tell that, so 4 * 5 * 5 * 5 of the answers have a solution.
fn digits_and_pigeons() -> Model {
    let mut model = Model::new(1);
    let digits = [(); 4].map(|()| model.variable(1..=5));
    let pigeons: [Var; 5] = [(); 5].map(|()| model.variable(1..=6));
    for (index, &pigeon) in pigeons.iter().enumerate() {
        model.auxiliary(pigeon);
        model.add(Relation::new(digits[0], pigeon, |digit, hole| digit > 1 || hole <= 4));
        pigeons[..index].iter().for_each(|&other| model.add(AtMostOnce::new([pigeon, other])));
    }
    model
}

#[test]
fn an_answer_that_is_hard_to_complete_counts_once_or_not_at_all() {
    for without in [Heuristic::Learning, Heuristic::DepthFirst, Heuristic::Probing] {
        for threads in [1, 3] {
            let search = Search::new().config(Config::for_tests().without(without)).threads(threads);
            assert_eq!(search.count(digits_and_pigeons()).unwrap().count, 500);
        }
    }
}

#[test]
fn an_estimate_counts_answers() {
    let estimate = Search::new().estimate(digits_and_pigeons(), 2000).unwrap();
    let ratio = 10f64.powf(estimate.log10) / 500.0;
    assert!((ratio - 1.0).abs() < 4.0 * estimate.relative_error && estimate.relative_error < 0.02, "{estimate:?}");
}
