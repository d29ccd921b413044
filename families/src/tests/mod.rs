//! Every family and every clue against brute force, and against counts known from elsewhere.

mod known_counts;
mod oracle;
mod paths;
mod puzzles;

use crate::{Grid, Solver, Value, model};
use gridpuzzle_engine::{Search, Strategy};
use rand::SeedableRng;
use rand_pcg::Pcg32;
use std::collections::BTreeSet;

fn count_with(strategy: Strategy, grid: &Grid, cap: Option<u64>) -> u64 {
    Search::new()
        .strategy(strategy)
        .max_solutions(cap)
        .count(model::build(grid, model::Implied::Included, &|| true).unwrap())
        .unwrap()
        .count
}

fn agree_with_brute_force(make: fn(&mut Pcg32) -> Grid, seeds: u64) {
    let mut verdicts = BTreeSet::new();
    for seed in 0..seeds {
        let grid = make(&mut Pcg32::seed_from_u64(seed));
        let expected = oracle::solutions(&grid);
        verdicts.insert(expected.len().min(2));
        let report = Solver::new().solve(&grid);
        let mut found: Vec<Vec<Value>> = report.solutions.iter().map(|solution| solution.values().to_vec()).collect();
        found.sort_unstable();
        assert!(found == expected && report.complete, "seed {seed}: {} of {} in {grid:?}", found.len(), expected.len());
        assert_eq!(count_with(Strategy::Learning, &grid, None), expected.len() as u64, "seed {seed}: {grid:?}");
    }
    assert_eq!(verdicts.len(), 3, "the puzzles must include ones with no solution, one and many");
}

#[test]
fn every_clue_on_small_squares() {
    agree_with_brute_force(puzzles::variant, 2500);
}

#[test]
fn killers_and_kenkens() {
    agree_with_brute_force(puzzles::caged, 400);
}

#[test]
fn a_limit_does_not_change_the_order_of_solutions() {
    for make in [puzzles::caged, puzzles::path] {
        for seed in 0..200 {
            let grid = make(&mut Pcg32::seed_from_u64(seed));
            let all = Solver::new().solve(&grid).solutions;
            for limit in 1..=3 {
                let solver = Solver::new().max_solutions(Some(limit as u64));
                assert_eq!(solver.solve(&grid).solutions, all[..limit.min(all.len())], "seed {seed}");
                assert_eq!(solver.count(&grid).count, limit.min(all.len()) as u64, "seed {seed}");
            }
            assert_eq!(Solver::new().count(&grid).count, all.len() as u64, "seed {seed}");
        }
    }
}

#[test]
fn diagonal_and_pandiagonal_squares() {
    agree_with_brute_force(puzzles::diagonal, 150);
}

#[test]
fn coloured_sudokus() {
    agree_with_brute_force(puzzles::coloured, 60);
}

#[test]
fn maps() {
    agree_with_brute_force(puzzles::map, 300);
}

#[test]
fn kakuros() {
    agree_with_brute_force(puzzles::kakuro, 200);
}

#[test]
fn hidatos_and_numbrixes() {
    agree_with_brute_force(puzzles::path, 500);
}

#[test]
fn slitherlinks() {
    agree_with_brute_force(puzzles::slitherlink, 300);
}

/// Too large for brute force, and hard enough that the learner learns long clauses.
#[test]
fn both_searches_agree_on_larger_puzzles() {
    let mut compared = 0;
    for seed in 0..42 {
        let grid = puzzles::loosened(&mut Pcg32::seed_from_u64(seed), seed);
        let counts = [Strategy::Light, Strategy::Learning, Strategy::Both]
            .map(|strategy| count_with(strategy, &grid, Some(1500)));
        assert!(counts[0] > 0 && counts == [counts[0]; 3], "seed {seed}: {counts:?} in {grid:?}");
        compared += usize::from((2..1500).contains(&counts[0]));
    }
    assert!(compared > 15, "only {compared} puzzles had several solutions and were counted in full");
}
