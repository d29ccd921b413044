//! The rules over integers and literals, through the harness.

use super::Dice;
use super::harness::{Case, Statement, Test, Variable, check, check_tightness, random_literal};
use crate::bits::Mask;
use crate::constraint::{Post, into_constraint};
use crate::filter::{Cost, Global, Run};
use crate::model::Kind;
use crate::reason::Past;
use crate::rules::{Cardinality, Clause, Distinct, Equal, Linear, Nfa, SmallNfa, Steps, Table};
use crate::store::{Cause, Conflict, Literal, Removal, Store, Word};
use crate::{Int, Lit, Model, Value};
use std::ops::RangeInclusive;

/// Values near 0, and on both sides of where blocks and digits end.
const VALUES: [i64; 12] = [0, 1, 2, 3, -1, -2, 62, 63, 64, 127, -65, 4096];

fn value(dice: &mut Dice) -> i64 {
    let choices = if dice.one_in(3) { VALUES.len() } else { 5 };
    VALUES[dice.below(choices)]
}

/// A variable in any of the encodings.
fn variable(dice: &mut Dice) -> Variable {
    let mut variable = Variable::of((0..2 + dice.below(4)).map(|_| value(dice)));
    let (low, high) = variable.range.clone().into_inner();
    variable.range = match dice.below(8) {
        0 => low.min(-130)..=high.max(200),
        1 => i32::MIN.into()..=i32::MAX.into(),
        _ => low..=high,
    };
    variable
}

type Recipe = fn(&mut Dice, &mut Model, &[Int]) -> Vec<Statement>;

fn over_integers(dice: &mut Dice, recipe: Recipe) -> Case {
    Case { lowest: dice.below(2) as Value, variables: (0..4).map(|_| variable(dice)).collect(), recipe }
}

/// Mostly yes-or-no variables.
fn over_booleans(dice: &mut Dice, recipe: Recipe) -> Case {
    let variables = (0..6).map(|_| if dice.one_in(5) { variable(dice) } else { Variable::of([0, 1]) }).collect();
    Case { lowest: dice.below(2) as Value, variables, recipe }
}

/// Up to `most` of the integers, now and then with a repeat, and their indices.
fn scope(dice: &mut Dice, ints: &[Int], most: usize) -> (Vec<Int>, Vec<usize>) {
    let all: Vec<usize> = (0..ints.len()).collect();
    let least = if dice.one_in(10) { 0 } else { 2 };
    let mut indices = dice.some(&all, least, most);
    if dice.one_in(8) {
        indices.push(dice.below(ints.len()));
    }
    (indices.iter().map(|&index| ints[index]).collect(), indices)
}

fn literals(dice: &mut Dice, model: &mut Model, ints: &[Int], count: usize) -> (Vec<Lit>, Vec<Test>) {
    (0..count).map(|_| random_literal(dice, model, ints)).unzip()
}

fn clause(dice: &mut Dice, model: &mut Model, ints: &[Int]) -> Statement {
    let count = if dice.one_in(30) { 0 } else { 2 + dice.below(3) };
    let (lits, tests) = literals(dice, model, ints, count);
    Statement::new(Clause::new(lits), move |values| tests.iter().any(|test| test.holds(values)))
}

fn cardinality(dice: &mut Dice, model: &mut Model, ints: &[Int]) -> Statement {
    let count = dice.below(9);
    let (lits, tests) = literals(dice, model, ints, count);
    let allowed: Vec<usize> = (0..count + 2).filter(|_| dice.one_in(2)).collect();
    Statement::new(Cardinality::new(lits, allowed.clone()), move |values| {
        allowed.contains(&tests.iter().filter(|test| test.holds(values)).count())
    })
}

fn range(dice: &mut Dice) -> RangeInclusive<i64> {
    let low = value(dice);
    match dice.below(6) {
        0 => i64::MIN..=low,
        1 => low..=i64::MAX,
        2 => low..=value(dice),
        3 => low..=low + 2,
        _ => low..=low,
    }
}

fn linear(dice: &mut Dice, _: &mut Model, ints: &[Int]) -> Statement {
    let (scope, indices) = scope(dice, ints, 5);
    let weights: Vec<i64> = scope.iter().map(|_| [1, 1, -1, -1, 2, -2, -3, 0, 64][dice.below(9)]).collect();
    let bounds = range(dice);
    Statement::new(Linear::new(weights.iter().copied().zip(scope), bounds.clone()), move |values| {
        bounds.contains(&weights.iter().zip(&indices).map(|(weight, &index)| weight * values[index]).sum())
    })
}

fn distinct(dice: &mut Dice, _: &mut Model, ints: &[Int]) -> Statement {
    let (scope, indices) = scope(dice, ints, 5);
    Statement::new(Distinct::new(scope), move |values| {
        (0..indices.len()).all(|a| (0..a).all(|b| values[indices[a]] != values[indices[b]]))
    })
}

fn table(dice: &mut Dice, _: &mut Model, ints: &[Int]) -> Statement {
    let (scope, indices) = scope(dice, ints, 3);
    table_over(dice, scope, indices)
}

fn table_over(dice: &mut Dice, scope: Vec<Int>, indices: Vec<usize>) -> Statement {
    let count = [0, 8, 30, 150][dice.below(4)];
    let rows: Vec<Vec<i64>> = (0..count).map(|_| scope.iter().map(|_| value(dice)).collect()).collect();
    Statement::new(Table::new(scope, rows.clone()), move |values| {
        rows.contains(&indices.iter().map(|&index| values[index]).collect())
    })
}

fn nfa(dice: &mut Dice, _: &mut Model, ints: &[Int]) -> Statement {
    let (scope, indices) = scope(dice, ints, 6);
    nfa_over(dice, scope, indices)
}

fn nfa_over(dice: &mut Dice, scope: Vec<Int>, indices: Vec<usize>) -> Statement {
    const STATES: [u32; 4] = [0, 1, 7, u32::MAX];
    let transition = |_| (STATES[dice.below(4)], range(dice), STATES[dice.below(4)]);
    let transitions: Vec<_> = (0..12).map(transition).collect();
    let starts = dice.some(&STATES, 0, 3);
    let accepting = dice.some(&STATES, 1, 2);
    Statement::new(Nfa::new(scope, starts.clone(), transitions.clone(), accepting.clone()), move |values| {
        let mut states = starts.clone();
        for &index in &indices {
            let taken = transitions.iter().filter(|(from, on, _)| states.contains(from) && on.contains(&values[index]));
            states = taken.map(|transition| transition.2).collect();
        }
        states.iter().any(|state| accepting.contains(state))
    })
}

/// Its states are spread over a table of each width in turn.
fn small_nfa(dice: &mut Dice, model: &mut Model, ints: &[Int]) -> Statement {
    let (scope, indices) = scope(dice, ints, 5);
    let all: Vec<u32> = (1..[16, 32, 64, 128][dice.below(4)]).collect();
    let states = [vec![0], dice.some(&all, 3, 3)].concat();
    let transition = |_| {
        let low = [1, 1, 2, 3, 14][dice.below(5)];
        (states[dice.below(4)], low..=low + dice.below(2) as i32, states[dice.below(4)])
    };
    let transitions: Vec<_> = (0..14).map(transition).collect();
    let accepting = dice.some(&states, 1, 2);
    let variables: Vec<_> = scope.iter().map(|int| int.as_var().unwrap()).collect();
    let steps = Steps::new(model, &transitions, &accepting).unwrap();
    Statement::new(SmallNfa::new(model, &variables, steps).unwrap(), move |values| {
        let after = |states: Vec<u32>, &index: &usize| {
            let reads = |on: &RangeInclusive<i32>| on.contains(&(values[index] as i32));
            transitions.iter().filter(|(from, on, _)| states.contains(from) && reads(on)).map(|it| it.2).collect()
        };
        indices.iter().fold(vec![0], after).iter().any(|state| accepting.contains(state))
    })
}

/// Integers that mostly share one range, so that their bits line up. It may be of one block, several, or digits.
fn over_one_range(dice: &mut Dice, recipe: Recipe) -> Case {
    let range = [1..=3, 0..=63, -2..=64, -65..=127, -65..=4096][dice.below(5)].clone();
    let values: Vec<i64> = VALUES.into_iter().chain([60, 61, 125, 126]).filter(|value| range.contains(value)).collect();
    let shared = dice.some(&values, 3, 5);
    let mut variables = Vec::new();
    for _ in 0..4 {
        let own = Variable::of(dice.some(&shared, 1, 4));
        variables.push(if dice.one_in(8) { own } else { Variable { range: range.clone(), ..own } });
    }
    variables.push(Variable::of([0, 1]));
    Case { lowest: dice.below(2) as Value, variables, recipe }
}

/// Two of the first four integers, which may be the same one.
fn equal(dice: &mut Dice, ints: &[Int]) -> (Equal, [usize; 2]) {
    let [a, b] = [dice.below(4), dice.below(4)];
    (Equal::new(ints[a], ints[b]), [a, b])
}

#[test]
fn equal_agrees_with_its_definition() {
    let recipe: Recipe = |dice, _, ints| {
        let (equal, [a, b]) = equal(dice, ints);
        vec![Statement::new(equal, move |values| values[a] == values[b])]
    };
    check(300, |dice| over_one_range(dice, recipe));
    check(100, |dice| over_integers(dice, recipe));
}

#[test]
fn a_literal_that_is_tied_to_an_equality_agrees_with_its_definition() {
    check(500, |dice| {
        over_one_range(dice, |dice, model, ints| {
            let mut statements = Vec::new();
            for _ in 0..1 + dice.below(2) {
                let (equal, [a, b]) = equal(dice, ints);
                // Mostly the literal is on the last variable, and otherwise it may be on one of the two.
                let first = if dice.one_in(3) { 0 } else { 4 };
                let (literal, test) = random_literal(dice, model, &ints[first..]);
                model.post_equal_iff(literal, equal);
                // It has been posted already, so only its definition is left to state.
                let holds = move |values: &[i64]| test.holds(&values[first..]) == (values[a] == values[b]);
                statements.push(Statement::new(Clause::new([Lit::TRUE]), holds));
            }
            statements.push(clause(dice, model, ints));
            statements
        })
    });
}

#[test]
fn clauses() {
    check(400, |dice| over_booleans(dice, |dice, model, ints| (0..5).map(|_| clause(dice, model, ints)).collect()));
}

#[test]
fn cardinalities() {
    check(500, |dice| over_booleans(dice, |dice, model, ints| vec![cardinality(dice, model, ints)]));
}

/// Short counts under conditions, enough of them for lookahead to find literals that fail.
#[test]
fn many_counts_together() {
    check(600, |dice| {
        let recipe: Recipe = |dice, model, ints| {
            let mut statements = Vec::new();
            for _ in 0..5 + dice.below(6) {
                let (condition, is_on) = random_literal(dice, model, ints);
                let count = 2 + dice.below(3);
                let (lits, tests) = literals(dice, model, ints, count);
                let allowed = dice.some(&[0, 1, 1, 2, 3], 1, 3);
                model.post_if(condition, Cardinality::new(lits, allowed.clone()));
                // It has been posted already, so only its definition is left to state.
                statements.push(Statement::new(Clause::new([Lit::TRUE]), move |values| {
                    !is_on.holds(values) || allowed.contains(&tests.iter().filter(|test| test.holds(values)).count())
                }));
            }
            statements.push(clause(dice, model, ints));
            statements
        };
        Case { lowest: dice.below(2) as Value, variables: vec![Variable::of([0, 1]); 8], recipe }
    });
}

#[test]
fn linear_rules() {
    check(500, |dice| over_integers(dice, |dice, model, ints| vec![linear(dice, model, ints)]));
    check(200, |dice| over_booleans(dice, |dice, model, ints| vec![linear(dice, model, ints)]));
}

#[test]
fn all_different() {
    check(300, |dice| over_integers(dice, |dice, model, ints| vec![distinct(dice, model, ints)]));
}

/// Groups with no value to spare, so that hidden singles arise, whose values straddle two blocks.
#[test]
fn wide_houses() {
    check(300, |dice| {
        let variable =
            |_| Variable { range: -(dice.below(2) as i64)..=99, ..Variable::of(dice.some(&[1, 62, 63, 64], 1, 4)) };
        let recipe: Recipe = |dice, model, ints| (0..3).map(|_| distinct(dice, model, ints)).collect();
        Case { lowest: 1, variables: (0..5).map(variable).collect(), recipe }
    });
}

#[test]
fn tables() {
    check(300, |dice| over_integers(dice, |dice, model, ints| vec![table(dice, model, ints)]));
}

#[test]
fn automata() {
    check(300, |dice| over_integers(dice, |dice, model, ints| vec![nfa(dice, model, ints)]));
    check(100, |dice| over_booleans(dice, |dice, model, ints| vec![nfa(dice, model, ints)]));
    check(200, |dice| Case {
        lowest: dice.below(2) as Value,
        variables: (0..5).map(|_| Variable::of(dice.some(&[1, 2, 3, 4, 15], 2, 4))).collect(),
        recipe: |dice, model, ints| vec![small_nfa(dice, model, ints)],
    });
}

#[test]
fn primitives_together() {
    check(400, |dice| {
        over_integers(dice, |dice, model, ints| {
            let kinds = [clause, cardinality, linear, distinct, table, nfa];
            (0..2).map(|_| kinds[dice.below(kinds.len())](dice, model, ints)).collect()
        })
    });
}

#[test]
fn cardinalities_tables_and_automata_are_tight() {
    let recipes: [Recipe; 3] = [
        |dice, model, ints| {
            let lits: Vec<Lit> = ints.iter().map(|&int| model.literal(int, [1..=2])).collect();
            let least = dice.below(5);
            let allowed = least..=least + dice.below(3);
            vec![Statement::new(Cardinality::new(lits, allowed.clone()), move |values| {
                allowed.contains(&values.iter().filter(|value| (1..=2).contains(*value)).count())
            })]
        },
        |dice, _, ints| vec![table_over(dice, ints[..3].to_vec(), vec![0, 1, 2])],
        |dice, _, ints| vec![nfa_over(dice, ints.to_vec(), (0..ints.len()).collect())],
    ];
    for recipe in recipes {
        check_tightness(100, |dice| {
            let variables = (0..5).map(|_| Variable::of(dice.some(&[-1, 0, 1, 2, 3], 2, 4))).collect();
            Case { lowest: 0, variables, recipe }
        });
    }
}

/// A clause of three literals that propagates correctly, but leaves one literal out of its reasons.
struct Forgetful([Literal; 3]);

into_constraint!(Forgetful);

impl Post for Forgetful {
    fn post_if(self: Box<Self>, model: &mut Model, _: Lit) {
        model.post_kind(self.0.map(|literal| literal.word), Kind::Global(self));
    }

    fn reify(self: Box<Self>, _: &mut Model) -> Lit {
        unreachable!("the harness fails at the first form")
    }
}

impl Global for Forgetful {
    fn propagate(&self, run: Run<'_>, store: &mut Store) -> Result<(), Conflict> {
        let cause = Cause { source: run.id, tag: 0 };
        let possible: Vec<Literal> =
            self.0.into_iter().filter(|literal| store.domain(literal.word) & literal.values != 0).collect();
        match possible[..] {
            [] => Err(store.fail(cause)),
            [unit] => store.keep(unit.word, unit.values, cause),
            _ => Ok(()),
        }
    }

    fn explain(&self, word: Word, _: Mask, _: u32, _: &Past<'_>, reason: &mut Vec<Removal>) {
        let others = self.0.iter().filter(|literal| { literal.word } != word);
        reason.extend(others.skip(1).map(|literal| literal.falsified_by()));
    }

    fn scratch_len(&self) -> usize {
        0
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }
}

#[test]
#[should_panic(expected = "does not imply")]
fn the_harness_catches_a_wrong_reason() {
    let recipe: Recipe = |_, model, ints| {
        let literals = [0, 1, 2].map(|index| model.literal(ints[index], [1..=1]).as_literal().unwrap());
        vec![Statement::new(Forgetful(literals), |values| values.contains(&1))]
    };
    check(1, |_| Case { lowest: 0, variables: vec![Variable::of([0, 1]); 3], recipe });
}
