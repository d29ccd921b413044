//! Both searches, alone and together, against brute force.
//!
//! [`Config::for_tests`] verifies every reason, and shrinks the thresholds so that splitting, clause deletion and
//! hand-overs all happen on small problems.

use super::{Problem, problems};
use crate::rules::{AtMostOnce, ConsecutiveAdjacency, Ineq, SingleLoop};
use crate::{Cancel, Config, Heuristic, Model, ModelError, Search, Value};
use std::collections::BTreeSet;

fn small_scale() -> Search {
    Search::new().config(Config::for_tests())
}

fn assert_finds(expected: &[Vec<Value>], problem: &Problem, config: &Config, seed: u64) {
    let search = Search::new().config(config.clone()).seed(seed.is_multiple_of(2).then_some(seed));
    let (mut found, summary) = search.solve(problem.model()).unwrap();
    found.sort_unstable();
    let counts = (found.len(), expected.len());
    assert!(found == expected && summary.complete, "seed {seed}: {counts:?} with {config:?}");
}

fn agree_with_brute_force(make: fn(u64) -> Problem, seeds: u64) {
    let mut verdicts = BTreeSet::new();
    for seed in 0..seeds {
        let problem = make(seed);
        let expected = problem.brute_force();
        verdicts.insert(expected.len().min(2));
        assert_finds(&expected, &problem, &Config::default(), seed);
        // Each problem also goes without one heuristic, and each heuristic has its turn.
        let switched_off = Heuristic::ALL[seed as usize / 2 % Heuristic::ALL.len()];
        for config in [Config::for_tests(), Config::for_tests().without(switched_off)] {
            assert_finds(&expected, &problem, &config, seed);
            assert_finds(&expected, &problem, &config.clone().without(Heuristic::Learning), seed);
            assert_finds(&expected, &problem, &config.without(Heuristic::DepthFirst), seed);
        }
        assert_eq!(small_scale().count(problem.model()).unwrap().count, expected.len() as u64, "seed {seed}");
        let column = |variable: usize| {
            expected.iter().map(|solution| solution[variable]).collect::<BTreeSet<_>>().into_iter().collect()
        };
        let columns: Vec<Vec<Value>> = (0..problem.domains.len()).map(column).collect();
        assert_eq!(small_scale().candidates(problem.model()).unwrap().values, columns, "seed {seed}");
    }
    assert_eq!(verdicts.len(), 3, "the problems must include ones with no solution, one and many");
}

#[test]
fn single_rules() {
    agree_with_brute_force(problems::single_rule, 700);
}

#[test]
fn latin_squares_with_further_rules() {
    agree_with_brute_force(problems::latin_square, 500);
}

#[test]
fn large_groups() {
    agree_with_brute_force(problems::large_group, 300);
}

#[test]
fn loops() {
    agree_with_brute_force(problems::single_loop, 600);
}

#[test]
fn paths() {
    agree_with_brute_force(problems::path, 200);
}

#[test]
fn threads_change_neither_the_solutions_nor_their_order() {
    for (seed, cap) in (0..60).zip([None, Some(1), Some(7), Some(40)].into_iter().cycle()) {
        let problem = [problems::latin_square, problems::path][seed as usize / 4 % 2](seed);
        let run = |threads| small_scale().threads(threads).max_solutions(cap).solve(problem.model()).unwrap();
        assert_eq!(run(1), run(3), "seed {seed}");
    }
}

/// A ladder of two rows, whose paths from a corner number as many as its rungs.
fn ladder(rungs: usize) -> Model {
    let mut model = Model::new(1);
    let cells: Vec<_> =
        (0..2 * rungs).map(|cell| model.variable(1..=if cell == 0 { 1 } else { 2 * rungs as Value })).collect();
    let adjacent =
        (0..2 * rungs).flat_map(|cell| [(cell, cell ^ 1), (cell, cell + 2)]).filter(|&(_, other)| other < 2 * rungs);
    model.add(ConsecutiveAdjacency::new(cells, adjacent));
    model
}

#[test]
fn paths_run_across_blocks_of_numbers() {
    for rungs in [31, 32, 33, 66] {
        for config in [Config::default(), Config::for_tests(), Config::for_tests().without(Heuristic::DepthFirst)] {
            assert_eq!(Search::new().config(config).count(ladder(rungs)).unwrap().count, rungs as u64);
        }
    }
}

fn open_square(order: usize) -> Model {
    let mut model = Model::new(1);
    let cells: Vec<_> = (0..order * order).map(|_| model.variable(1..=order as Value)).collect();
    for line in 0..order {
        model.add(AtMostOnce::new(cells[line * order..][..order].to_vec()));
        model.add(AtMostOnce::new(cells.iter().copied().skip(line).step_by(order)));
    }
    model
}

#[test]
fn a_stopped_search_says_so() {
    let cancel = Cancel::new();
    cancel.cancel();
    let stops = [Search::new().cancel(Some(cancel)), Search::new().deadline(Some(std::time::Instant::now()))];
    for search in stops {
        let summary = search.count(open_square(8)).unwrap();
        assert!(summary.interrupted && !summary.complete);
        assert!(!search.candidates(open_square(8)).unwrap().complete);
    }
}

#[test]
fn an_estimate_is_near_the_count() {
    let estimate = Search::new().estimate(open_square(5), 2000).unwrap();
    let ratio = 10f64.powf(estimate.log10) / 161_280.0;
    assert!((ratio - 1.0).abs() < 4.0 * estimate.relative_error && estimate.relative_error < 0.05, "{estimate:?}");
}

#[test]
fn the_loop_drops_bridges_and_other_blocks_without_search() {
    // Two triangles, 0-1-2 and 3-4-5, joined by the bridge 2-3.
    let ends = [(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (4, 5), (5, 3)];
    let mut model = Model::new(0);
    let edges = ends.map(|(a, b)| (model.variable(Value::from((a, b) == (0, 1))..=1), a, b));
    model.add(SingleLoop::new(edges));
    let (solutions, summary) = Search::new().solve(model).unwrap();
    assert_eq!((solutions, summary.stats.guesses), (vec![vec![1, 1, 1, 0, 0, 0, 0]], 0));
}

#[test]
fn a_faulty_model_is_an_error() {
    let mut model = Model::new(1);
    let wide = model.variable(1..=100);
    let narrow = model.variable(1..=9);
    model.add(Ineq::new(wide, narrow));
    assert_eq!(Search::new().count(model), Err(ModelError::TooWide(0)));
    let mut other = Model::new(1);
    other.add(Ineq::new(wide, narrow));
    assert_eq!(Search::new().count(other), Err(ModelError::ForeignVariable(0)));
}
