//! Depth-first search by copying against that with a trail, on models too large for brute force.

use super::{Dice, problems};
use crate::plan::Plan;
use crate::rules::AtMostOnce;
use crate::{Config, Heuristic, Model, Search, Value, Var};

/// A square whose cells have few values besides those of one solution. A prime side lets diagonals be houses too.
fn square(seed: u64) -> Model {
    let mut dice = Dice::new(seed);
    let side = [7, 9, 11, 13, 16][seed as usize % 5];
    let values: Vec<Value> = (1..=side as Value).collect();
    let mut model = Model::new(1);
    let cells: Vec<Var> = (0..side * side).map(|_| model.variable(1..=side as Value)).collect();
    let slopes: &[usize] = if [9, 16].contains(&side) { &[0] } else { &[0, 1, side - 1] };
    for (place, &cell) in cells.iter().enumerate() {
        let planted = values[(place / side * (1 + slopes.len() / 3) + place) % side];
        model.restrict(cell, dice.some(&values, 1, side / 3 + slopes.len()).into_iter().chain([planted]));
    }
    for (line, row) in cells.chunks(side).enumerate() {
        model.add(AtMostOnce::new(row.iter().copied()));
        for slope in slopes {
            model.add(AtMostOnce::new((0..side).map(|row| cells[row * side + (line + slope * row) % side])));
        }
    }
    for _ in 0..dice.below(3) {
        model.add_boxed(problems::rule_of_kind(dice.below(problems::KINDS), &mut dice, &cells));
    }
    model
}

#[test]
fn boards_of_both_sizes_find_what_the_trail_does() {
    let mut copied = 0;
    let mut solvable = 0;
    for seed in 0..100 {
        let solve = |config: Config| {
            let (mut solutions, summary) =
                Search::new().config(config).max_solutions(Some(300)).solve(square(seed)).unwrap();
            solutions.sort_unstable();
            summary.complete.then_some(solutions)
        };
        let config = Config::default().without(Heuristic::Learning);
        let expected = solve(config.clone().without(Heuristic::Copying));
        solvable += usize::from(expected.as_ref().is_some_and(|solutions| !solutions.is_empty()));
        assert!(solve(config.clone()) == expected, "seed {seed}");
        let prepared = Plan::for_portfolio(square(seed), &config).unwrap();
        copied += usize::from(prepared.is_some_and(|(plan, _)| plan.layout.is_some()));
    }
    assert!(copied > 40 && solvable > 30, "only {copied} were copied, and {solvable} had a few solutions");
}
