//! The rules over plain variables, through the harness.

use super::harness::{self, Case, Form, Statement, Variable};
use super::{Dice, Problem, problems};
use crate::{Int, Model, Rule, Value, Var};

fn as_statement(rule: Box<dyn Rule>, twin: Box<dyn Rule>) -> Statement {
    let reads = rule.scope().iter().map(|variable| variable.index() + 1).max().unwrap_or(0);
    let holds = move |values: &[i64]| {
        let own: Vec<Value> = twin.scope().iter().map(|variable| values[variable.index()] as Value).collect();
        twin.holds(&own)
    };
    Statement::new(rule, holds).reading(reads)
}

fn as_case(problem: Problem) -> Case<impl Fn(&mut Dice, &mut Model, &[Int]) -> Vec<Statement>> {
    let Problem { lowest, domains, recipe, dice } = problem;
    let variables = domains.iter().map(|domain| Variable::of(domain.iter().map(|&value| value.into()))).collect();
    let recipe = move |_: &mut Dice, _: &mut Model, ints: &[Int]| {
        let variables: Vec<Var> = ints.iter().map(|int| int.as_var().unwrap()).collect();
        let [rules, twins] = [(); 2].map(|()| recipe(&mut dice.clone(), &variables));
        rules.into_iter().zip(twins).map(|(rule, twin)| as_statement(rule, twin)).collect()
    };
    Case { lowest, variables, recipe }
}

/// Checks the reasons of many problems as they are posted, and everything on a few.
fn check_all(make: fn(u64) -> Problem, many: u64, few: u64) {
    let checked: usize = (0..many).map(|seed| as_case(make(seed)).check_reasons(seed, Form::Posted)).sum();
    assert!(checked > 8 * many as usize, "only {checked} reasons were checked");
    harness::check_seeded(few, |seed| as_case(make(seed)));
}

#[test]
fn each_rule_keeps_every_solution_and_gives_true_reasons() {
    check_all(problems::single_rule, 2500, 200);
}

#[test]
fn houses_and_onlookers_give_true_reasons() {
    check_all(problems::latin_square, 300, 40);
}

#[test]
fn rules_in_vector_lanes_give_true_reasons() {
    check_all(problems::long_cage, 150, 10);
    check_all(problems::short_census, 150, 20);
}

#[test]
fn matching_gives_true_reasons() {
    check_all(problems::large_group, 300, 20);
}

#[test]
fn the_loop_gives_true_reasons() {
    check_all(problems::single_loop, 600, 20);
}

#[test]
fn the_path_gives_true_reasons() {
    check_all(problems::path, 200, 10);
}
