//! Integers at sizes that brute force cannot reach, and models that must be refused.

use super::Dice;
use crate::rules::{Cardinality, Clause, Distinct, Ineq, Linear, Nfa, Table};
use crate::{Int, Lit, Model, ModelError, Search, Strategy};
use std::ops::RangeInclusive;

const I32: RangeInclusive<i64> = i32::MIN as i64..=i32::MAX as i64;

#[test]
fn equations_over_all_of_i32_take_few_guesses() {
    for strategy in [Strategy::Light, Strategy::Learning] {
        let mut model = Model::new(1);
        let [x, y] = [(); 2].map(|()| model.integer(I32));
        model.post(Linear::new([(1, x), (1, y)], 1_000_000_007..=1_000_000_007));
        model.post(Linear::new([(3, x), (-2, y)], -3_999_999_999..=-3_999_999_999));
        let (solutions, summary) = Search::new().strategy(strategy).max_conflicts(Some(5000)).solve(model).unwrap();
        let values: Vec<[i64; 2]> = solutions.iter().map(|solution| [x.value(solution), y.value(solution)]).collect();
        assert_eq!(values, [[-399_999_997, 1_400_000_004]]);
        assert!(summary.complete);
    }
}

#[test]
fn a_common_factor_refutes_an_equation_at_once() {
    let mut model = Model::new(0);
    let [x, y] = [(); 2].map(|()| model.integer(I32));
    model.post(Linear::new([(2, x), (-4, y)], 1..=1));
    let summary = Search::new().count(model).unwrap();
    assert_eq!((summary.count, summary.stats.guesses), (0, 0));
}

#[test]
fn every_value_of_a_range_is_one_solution() {
    for range in [-5..=58, -5..=59, 1..=126, 1..=127, 0..=4095, 0..=4096, (1 << 56) - 5000..=1 << 56] {
        let mut model = Model::new(1);
        let int = model.integer(range.clone());
        let (solutions, _) = Search::new().solve(model).unwrap();
        let mut values: Vec<i64> = solutions.iter().map(|solution| int.value(solution)).collect();
        values.sort_unstable();
        assert!(values.into_iter().eq(range));
    }
}

#[test]
fn only_a_range_in_the_window_is_a_plain_variable() {
    let mut model = Model::new(1);
    let is_plain = [1..=64, 7..=7, 0..=5, 2..=65].map(|range| model.integer(range).as_var().is_some());
    assert_eq!(is_plain, [true, true, false, false]);
}

/// A shuffled square with boxes, of which about `percent` of the cells are given. Returns the cells and the groups.
fn boxed_square(model: &mut Model, root: usize, percent: usize, dice: &mut Dice) -> (Vec<Int>, Vec<Vec<usize>>) {
    let side = root * root;
    let mut shuffled = |count: usize| dice.some(&Vec::from_iter(0..count), count, count);
    let digits = shuffled(side);
    let [rows, columns] = [(); 2].map(|()| {
        let bands = shuffled(root).into_iter();
        bands.flat_map(|band| shuffled(root).into_iter().map(move |line| band * root + line)).collect::<Vec<_>>()
    });
    let mut cells = Vec::new();
    for cell in 0..side * side {
        let row = rows[cell / side];
        let digit = 1 + digits[(row % root * root + row / root + columns[cell % side]) % side] as i64;
        cells.push(model.integer(if dice.below(100) < percent { digit..=digit } else { 1..=side as i64 }));
    }
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for line in 0..side {
        let corner = line / root * root * side + line % root * root;
        groups.push((0..side).map(|at| line * side + at).collect());
        groups.push((0..side).map(|at| at * side + line).collect());
        groups.push((0..side).map(|at| corner + at / root * side + at % root).collect());
    }
    groups.iter().for_each(|group| model.post(Distinct::new(group.iter().map(|&cell| cells[cell]))));
    (cells, groups)
}

#[test]
fn squares_of_side_81_and_100_are_completed() {
    for (root, percent) in [(9, 95), (9, 75), (10, 80)] {
        let mut model = Model::new(1);
        let (cells, groups) = boxed_square(&mut model, root, percent, &mut Dice::new(percent as u64));
        let (solutions, _) = Search::new().max_solutions(Some(1)).max_conflicts(Some(1000)).solve(model).unwrap();
        for group in groups {
            let mut values: Vec<i64> = group.iter().map(|&cell| cells[cell].value(&solutions[0])).collect();
            values.sort_unstable();
            assert!(values.into_iter().eq(1..=(root * root) as i64));
        }
    }
}

fn fault(build: impl FnOnce(&mut Model)) -> ModelError {
    let mut model = Model::new(0);
    build(&mut model);
    Search::new().count(model).unwrap_err()
}

#[test]
fn another_models_variables_are_refused() {
    let mut other = Model::new(0);
    let plain = other.variable(0..=1);
    let foreign = [0..=1, 0..=100, I32].map(|range| other.integer(range));
    for int in foreign {
        let builds: [&dyn Fn(&mut Model); 6] = [
            &|model| model.auxiliary(int),
            &|model| _ = model.literal(int, [1..=1]),
            &|model| model.post(Linear::new([(1, int)], 0..=0)),
            &|model| _ = model.reify(Distinct::new([int, int])),
            &|model| model.post_if(Lit::FALSE, Table::new([int], vec![vec![1]])),
            &|model| model.post(Nfa::new([int], vec![0], vec![(0, 1..=1, 0)], vec![0])),
        ];
        for build in builds {
            assert!(matches!(fault(build), ModelError::ForeignVariable(_)));
        }
    }
    assert_eq!(fault(|model| _ = model.reify(Ineq::new(plain, plain))), ModelError::ForeignVariable(0));
    let lit = other.literal(foreign[0], [1..=1]);
    assert_eq!(fault(|model| model.post(Clause::new([Lit::TRUE, lit]))), ModelError::ForeignLiteral);
    assert_eq!(fault(|model| model.post(Cardinality::new([lit], [0]))), ModelError::ForeignLiteral);
    assert_eq!(fault(|model| model.post_if(lit, Clause::new([]))), ModelError::ForeignLiteral);
}

#[test]
fn a_sum_that_could_overflow_is_refused() {
    for (weight, range) in [(i64::MAX, 0..=2), (i64::MIN, -9..=0), (1 << 31, I32), (64, 1 << 56..=1 << 56)] {
        let refused = fault(|model| {
            let int = model.integer(range);
            model.post(Linear::new([(weight, int)], 0..=0));
        });
        assert_eq!(refused, ModelError::Overflow);
    }
}

#[test]
fn a_row_of_the_wrong_length_is_refused() {
    let refused = fault(|model| {
        let pair = [(); 2].map(|()| model.integer(0..=1));
        model.post(Table::new(pair, vec![vec![0, 1], vec![0]]));
    });
    assert!(matches!(refused, ModelError::BadRule(_)));
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let builds: [fn(&mut Model); 6] = [
        |model| _ = model.integer(i64::MIN..=i64::MAX),
        |model| model.post(Cardinality::new([Lit::TRUE], 1..)),
        |model| {
            let line: Vec<Int> = (0..300).map(|_| model.integer(0..=1)).collect();
            let transitions = (0..10_000).map(|pair| (pair / 100, 0..=1, pair % 100)).collect();
            model.post(Nfa::new(line, vec![0], transitions, vec![0]));
        },
        |model| {
            let int = model.integer(0..=4095);
            model.post(Table::new([int], (0..140_000).map(|row| vec![row % 4096]).collect()));
        },
        |model| {
            let int = model.integer(I32);
            model.post(Table::new([int], (0..5000).map(|row| vec![row]).collect()));
        },
        |model| {
            let ints: Vec<Int> = (0..257).map(|_| model.integer(I32)).collect();
            model.post(Distinct::new(ints));
        },
    ];
    for build in builds {
        assert!(matches!(fault(build), ModelError::TooLarge(_)));
    }
}
