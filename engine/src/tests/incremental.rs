//! Long series of calls under changing assumptions, against brute force.

use super::{Dice, Problem, problems};
use crate::rules::Uneq;
use crate::{Answer, Budget, Cancel, Config, Heuristic, Incremental, Lit, Model, Search, Value, Var};

/// A literal, and what it means.
#[derive(Clone, Copy)]
struct Claim {
    lit: Lit,
    variable: Var,
    low: Value,
    high: Value,
    is_inside: bool,
}

impl Claim {
    fn random(dice: &mut Dice, problem: &Problem, model: &mut Model) -> Self {
        let variable = model.variables().nth(dice.below(problem.domains.len())).unwrap();
        let domain = &problem.domains[variable.index()];
        let low = domain[dice.below(domain.len())];
        let high = low + Value::from(dice.one_in(3));
        let inside = model.literal(variable, [i64::from(low)..=i64::from(high)]);
        let is_inside = dice.one_in(3);
        Self { lit: if is_inside { inside } else { !inside }, variable, low, high, is_inside }
    }

    fn holds(&self, solution: &[Value]) -> bool {
        (self.low..=self.high).contains(&solution[self.variable.index()]) == self.is_inside
    }
}

fn fitting<'a>(solutions: &'a [Vec<Value>], claims: &[Claim]) -> Vec<&'a Vec<Value>> {
    solutions.iter().filter(|solution| claims.iter().all(|claim| claim.holds(solution))).collect()
}

/// Returns whether the call gave a core that leaves some assumption out.
fn check_solve(solver: &mut Incremental, assumed: &[Claim], solutions: &[Vec<Value>], budget: &Budget) -> bool {
    let lits: Vec<Lit> = assumed.iter().map(|claim| claim.lit).collect();
    match solver.solve(&lits, budget) {
        Answer::Satisfiable(solution) => assert!(fitting(solutions, assumed).contains(&&solution)),
        Answer::Interrupted => assert!(budget.conflict_limit().is_some()),
        Answer::Unsatisfiable(core) => {
            assert!(core.iter().all(|lit| lits.contains(lit)));
            let blamed: Vec<Claim> = assumed.iter().copied().filter(|claim| core.contains(&claim.lit)).collect();
            assert!(fitting(solutions, &blamed).is_empty(), "the core has a solution");
            return !core.is_empty() && blamed.len() < assumed.len();
        }
    }
    false
}

fn check_propagate(solver: &mut Incremental, assumed: &[Claim], solutions: &[Vec<Value>], all: &[Claim]) {
    let lits: Vec<Lit> = assumed.iter().map(|claim| claim.lit).collect();
    let expected = fitting(solutions, assumed);
    let Some(left) = solver.propagate(&lits) else { return assert!(expected.is_empty()) };
    assert!(lits.iter().all(|&lit| left.truth(lit) == Some(true)));
    for solution in expected.iter().take(20) {
        for claim in all {
            assert!(left.truth(claim.lit).is_none_or(|truth| truth == claim.holds(solution)));
            assert!(left.values(claim.variable).any(|value| value == solution[claim.variable.index()].into()));
        }
    }
}

fn agree_with_brute_force(make: fn(u64) -> Problem, seeds: u64) {
    let mut small_cores = 0;
    for seed in 0..seeds {
        let problem = make(seed);
        let solutions = problem.brute_force();
        let mut dice = Dice::new(!seed);
        let mut model = problem.model();
        let claims: Vec<Claim> = (0..16).map(|_| Claim::random(&mut dice, &problem, &mut model)).collect();
        let config = match seed % 3 {
            0 => Config::default(),
            1 => Config::for_tests(),
            _ => Config::for_tests().without(Heuristic::ALL[dice.below(Heuristic::ALL.len())]),
        };
        let mut solver = Search::new().config(config).incremental(model).unwrap();
        let mut assumed = Vec::new();
        for _ in 0..40 {
            // A call keeps a prefix of the last one's assumptions, as a caller's would.
            assumed.truncate(dice.below(assumed.len() + 2));
            assumed.extend(dice.some(&claims, 0, 4));
            if dice.one_in(3) {
                check_propagate(&mut solver, &assumed, &solutions, &claims);
            } else {
                let budget = Budget::new().max_conflicts(dice.one_in(4).then_some(0));
                small_cores += u64::from(check_solve(&mut solver, &assumed, &solutions, &budget));
            }
        }
    }
    assert!(small_cores > seeds, "only {small_cores} cores left an assumption out");
}

#[test]
fn single_rules() {
    agree_with_brute_force(problems::single_rule, 200);
}

#[test]
fn latin_squares() {
    agree_with_brute_force(problems::latin_square, 400);
}

#[test]
fn loops() {
    agree_with_brute_force(problems::single_loop, 400);
}

#[test]
fn paths() {
    agree_with_brute_force(problems::path, 100);
}

/// Six pigeons in six holes, and for each the literal that keeps it out of the last.
fn pigeons() -> (Incremental, Vec<Lit>) {
    let mut model = Model::new(1);
    let pigeons = [(); 6].map(|()| model.variable(1..=6));
    for (index, &pigeon) in pigeons.iter().enumerate() {
        pigeons[..index].iter().for_each(|&other| model.add(Uneq::new(pigeon, other)));
    }
    let crowded = pigeons.map(|pigeon| model.literal(pigeon, [1..=5]));
    (Search::new().incremental(model).unwrap(), crowded.to_vec())
}

#[test]
fn what_one_call_learns_serves_the_next() {
    let (mut solver, crowded) = pigeons();
    assert_eq!(solver.solve(&crowded, &Budget::new()), Answer::Unsatisfiable(crowded.clone()));
    let first = solver.stats().conflicts;
    assert!(matches!(solver.solve(&crowded[1..], &Budget::new()), Answer::Satisfiable(_)));
    assert_eq!(solver.solve(&crowded, &Budget::new()), Answer::Unsatisfiable(crowded.clone()));
    assert!(solver.stats().conflicts - first < first / 4, "{first} conflicts, then {:?}", solver.stats());
}

#[test]
fn a_call_stops_with_its_budget_and_the_next_goes_on() {
    let (mut solver, crowded) = pigeons();
    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(solver.solve(&crowded, &Budget::new().cancel(Some(cancel))), Answer::Interrupted);
    assert_eq!(solver.solve(&crowded, &Budget::new().max_conflicts(Some(3))), Answer::Interrupted);
    assert!((4..10).contains(&solver.stats().conflicts));
    assert_eq!(solver.solve(&crowded, &Budget::new()), Answer::Unsatisfiable(crowded));
}

#[test]
fn constants_and_unknown_literals_need_no_search() {
    fn assert_send(_: &impl Send) {}
    let (_, foreign) = pigeons();
    let mut model = Model::new(1);
    let wide = model.integer(-100_000..=100_000);
    let is_seven = model.literal(wide, [7..=7]);
    let mut solver = Search::new().incremental(model).unwrap();
    assert_send(&solver);
    assert_eq!(solver.solve(&[Lit::TRUE, Lit::FALSE], &Budget::new()), Answer::Unsatisfiable(vec![Lit::FALSE]));
    assert_eq!(solver.propagate(&[Lit::TRUE, is_seven]).unwrap().fixed(wide), Some(7));
    let mut empty = Search::new().incremental(Model::new(1)).unwrap();
    assert_eq!(empty.solve(&foreign, &Budget::new()), Answer::Unsatisfiable(vec![foreign[0]]));
    assert_eq!(empty.propagate(&[]).unwrap().values(wide).next(), None);
}
