//! Each switch must reach the code that it names, or the comparisons with it switched off would prove nothing.

use super::{Dice, problems};
use crate::rules::{AtMostOnce, Cardinality, ConsecutiveAdjacency, SumAndAtMostOnce};
use crate::{Config, Heuristic, Model, Search, Value, Var};

/// A Latin square of order 6, alone or with boxes and a few sums.
fn square(seed: u64) -> Model {
    let mut model = Model::new(1);
    let cells: Vec<Var> = (0..36).map(|_| model.variable(1..=6)).collect();
    for line in 0..6 {
        model.add(AtMostOnce::new((0..6).map(|at| cells[6 * line + at])));
        model.add(AtMostOnce::new((0..6).map(|at| cells[6 * at + line])));
    }
    model.restrict(cells[seed as usize % 36], [3]);
    if seed % 2 == 1 {
        for corner in [0, 3, 12, 15, 24, 27] {
            model.add(AtMostOnce::new([0, 1, 2, 6, 7, 8].map(|at| cells[corner + at])));
            model.add(SumAndAtMostOnce::new([0, 1, 6].map(|at| cells[corner + at]), 7 + (seed + corner as u64) % 8));
        }
    }
    model
}

/// A Latin square of order 10 whose cells each have a few random values, which takes many conflicts.
fn tight_square(seed: u64) -> Model {
    let mut dice = Dice::new(seed);
    let mut model = Model::new(1);
    let values: Vec<Value> = (1..=10).collect();
    let cells: Vec<Var> = (0..100).map(|_| model.variable(1..=10)).collect();
    cells.iter().for_each(|&cell| model.restrict(cell, dice.some(&values, 5, 6)));
    for line in 0..10 {
        model.add(AtMostOnce::new((0..10).map(|at| cells[10 * line + at])));
        model.add(AtMostOnce::new((0..10).map(|at| cells[10 * at + line])));
    }
    model
}

/// A path from the rim of a board, large enough at side 10 to count as having hardly any givens.
fn path(seed: u64, has_diagonals: bool) -> Model {
    let side = if seed.is_multiple_of(8) { 10 } else { 5 };
    let count = side * side;
    let mut model = Model::new(1);
    let cells: Vec<Var> = (0..count).map(|_| model.variable(1..=count as Value)).collect();
    model.restrict(cells[seed as usize % side], [1]);
    let touch = |&(a, b): &(usize, usize)| match [(a / side).abs_diff(b / side), (a % side).abs_diff(b % side)] {
        [1, 1] => has_diagonals,
        [down, across] => down + across == 1,
    };
    let pairs = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
    model.add(ConsecutiveAdjacency::new(cells, pairs.filter(touch)));
    model
}

/// Random triples of yes-or-no variables, with one yes in each.
fn triples(seed: u64) -> Model {
    let mut dice = Dice::new(seed);
    let mut model = Model::new(0);
    let ints: Vec<_> = (0..24).map(|_| model.integer(0..=1)).collect();
    let literals: Vec<_> = ints.iter().map(|&int| model.literal(int, [1..=1])).collect();
    (0..14).for_each(|_| model.post(Cardinality::new(dice.some(&literals, 3, 3), [1])));
    model
}

fn changes_some_search(heuristic: Heuristic) -> bool {
    let models: [fn(u64) -> Model; 8] = [
        triples,
        square,
        tight_square,
        |seed| problems::latin_square(seed).model(),
        |seed| problems::large_group(seed).model(),
        |seed| problems::single_loop(seed).model(),
        |seed| path(seed, true),
        |seed| path(seed, false),
    ];
    let mut small = Config::for_tests();
    small.verifies_reasons = false;
    let configs = [small.clone(), small.without(Heuristic::DepthFirst)];
    (0..40).any(|seed| {
        models.iter().any(|model| {
            let solve = |config| Search::new().config(config).max_solutions(Some(60)).solve(model(seed));
            configs.iter().any(|config| solve(config.clone()) != solve(config.clone().without(heuristic)))
        })
    })
}

#[test]
fn switching_off_any_heuristic_changes_some_search() {
    let idle: Vec<_> = Heuristic::ALL.iter().filter(|&&heuristic| !changes_some_search(heuristic)).collect();
    assert!(idle.is_empty(), "{idle:?} changed nothing: add a model that they bear on");
}
