//! The search on bit boards against the engine, on boards of every size, and the handover between them.

use crate::{Cancel, Cell, Family, FastPaths, Grid, Outcome, Solver, Value};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use std::collections::BTreeSet;
use std::ops::ControlFlow::Continue;

const CAP: u64 = 150;

/// A snake whose end bites a neighbour, again and again.
fn winding_path(blank: &Grid, bites_a_cell: usize, random: &mut Pcg32) -> Vec<Cell> {
    let mut path: Vec<Cell> = blank.cells().collect();
    path.chunks_mut(blank.columns()).step_by(2).for_each(<[Cell]>::reverse);
    for _ in 0..bites_a_cell * path.len() {
        let bitten = blank.neighbours(path[path.len() - 1]).collect::<Vec<_>>().choose(random).copied();
        let at = path.iter().position(|&cell| Some(cell) == bitten).unwrap();
        path[at + 1..].reverse();
    }
    path
}

/// A path with blocked cells and some numbers left out. Now and then a given is wrong.
fn puzzle(seed: u64, shapes: &[(usize, usize)]) -> Grid {
    let random = &mut Pcg32::seed_from_u64(seed);
    let family = if random.random() { Family::Hidato } else { Family::Numbrix };
    let (rows, columns) = shapes[seed as usize % shapes.len()];
    let blank = Grid::builder(family, rows, columns).build().unwrap();
    let path = winding_path(&blank, 3, random);
    let (holes, path) = path.split_at(random.random_range(0..=path.len() / 5));
    let mut builder = holes.iter().fold(blank.to_builder(), |builder, &hole| builder.block(hole));
    let percent = if family == Family::Hidato { 30 } else { 12 } + (path.len() as u32 / 12).min(35);
    for (&cell, number) in path.iter().zip(1..) {
        if random.random_ratio(percent, 100) {
            builder = builder.given(cell, number);
        }
    }
    if random.random_ratio(1, 5) {
        builder = builder.given(*path.choose(random).unwrap(), random.random_range(1..=path.len() as Value));
    }
    builder.build().unwrap()
}

/// Holds the solutions and their count against the engine's, and returns how many there are.
fn check(grid: &Grid, board_work: u64) -> u64 {
    let solver = Solver::new().max_solutions(Some(CAP));
    let expected = solver.clone().fast_paths(FastPaths::none()).solve(grid);
    let solver = solver.fast_paths(FastPaths { board_work, ..super::hasty() });
    let mut found = BTreeSet::new();
    let visited = solver.for_each(grid, |solution| {
        assert!(found.insert(solution.clone()), "a solution came twice in {grid:?}");
        Continue(())
    });
    for report in [visited, solver.count(grid)] {
        assert_eq!((report.count, report.complete), (expected.count, expected.complete), "{grid:?}");
    }
    assert_eq!(found.len() as u64, expected.count);
    assert!(!expected.complete || found == expected.solutions.into_iter().collect(), "{grid:?}");
    expected.count
}

#[test]
fn boards_of_every_size_agree_with_the_engine() {
    let shapes =
        [(1, 9), (9, 1), (8, 8), (5, 13), (2, 63), (63, 2), (8, 16), (12, 12), (16, 16), (7, 63), (22, 21), (32, 32)];
    let verdicts: BTreeSet<u64> = (0..360).map(|seed| check(&puzzle(seed, &shapes), u64::MAX).min(2)).collect();
    assert_eq!(verdicts.len(), 3, "the puzzles must include ones with no solution, one and many");
}

#[test]
fn the_engine_takes_over_at_any_point() {
    let counts = (0..400).map(|seed| check(&puzzle(seed, &[(6, 6), (7, 8), (9, 9)]), 100 << (seed % 8)));
    assert!(counts.filter(|count| (10..CAP).contains(count)).count() > 40);
}

/// Without the local search this runs out of its budget of dead ends.
#[test]
fn sparse_paths_are_found_by_local_search() {
    for (family, side) in [(Family::Hidato, 20), (Family::Numbrix, 24)] {
        let blank = Grid::builder(family, side, side).build().unwrap();
        let path = winding_path(&blank, 40, &mut Pcg32::seed_from_u64(1));
        let givens = path.into_iter().zip(1..).step_by(17);
        let grid = givens.fold(blank.to_builder(), |builder, (cell, number)| builder.given(cell, number));
        let report = Solver::new().max_solutions(Some(2)).max_conflicts(600).solve(&grid.build().unwrap());
        assert_eq!(report.outcome, Outcome::Multiple, "{family}");
    }
}

#[test]
fn threads_count_paths_alike() {
    let grid = Grid::builder(Family::Hidato, 4, 4).given(Cell::new(0, 0), 1).build().unwrap();
    let count = |processes, cap| Solver::new().processes(processes).max_solutions(cap).count(&grid);
    for processes in [1, 3] {
        assert_eq!((count(processes, None).count, count(processes, None).complete), (37_948, true));
        assert_eq!((count(processes, Some(20_000)).count, count(processes, Some(20_000)).complete), (20_000, false));
    }
}

#[test]
fn an_endless_count_can_be_stopped() {
    let (grid, cancel) = (Grid::builder(Family::Hidato, 9, 9).build().unwrap(), Cancel::new());
    cancel.cancel();
    let timeout = Some(std::time::Duration::from_millis(200));
    for solver in [Solver::new().cancel(cancel), Solver::new().max_conflicts(50), Solver::new().timeout(timeout)] {
        assert_eq!(solver.processes(2).count(&grid).outcome, Outcome::TimedOut);
    }
}

#[test]
fn a_large_numbrix_with_three_givens_takes_few_dead_ends() {
    for seed in 0..4 {
        let random = &mut Pcg32::seed_from_u64(seed);
        let blank = Grid::builder(Family::Numbrix, 26, 26 + seed as usize % 2).build().unwrap();
        let path = winding_path(&blank, 3, random);
        let places = [0, random.random_range(1..300), random.random_range(300..path.len())];
        let builder = places.iter().fold(blank.to_builder(), |builder, &at| builder.given(path[at], at as Value + 1));
        let report = Solver::new().max_solutions(Some(2)).max_conflicts(500).solve(&builder.build().unwrap());
        assert_eq!(report.outcome, Outcome::Multiple, "seed {seed}");
    }
}
