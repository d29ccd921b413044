//! One harness for every primitive. Given a constraint and its plain definition, it checks against brute force:
//!
//! - the solutions, in each search, and the candidates;
//! - every removal and its reason, along random descents;
//! - all of that with the constraint posted, under a condition, and reified;
//! - the solutions again, with some variables auxiliary.
//!
//! A reason is right if no solution has all of its removals and also one of the values that it explains.

use super::Dice;
use crate::bits::{self, Mask};
use crate::plan::Plan;
use crate::reason::Past;
use crate::rules::Clause;
use crate::store::{Cause, NONE, Removal, Store, TrailEntry, Word};
use crate::{Config, Constraint, Int, Lit, Model, Search, Strategy, Value};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

const DESCENTS: usize = 10;

/// A variable of any range that is held to a few values.
#[derive(Clone, Debug)]
pub struct Variable {
    pub range: RangeInclusive<i64>,
    /// In rising order.
    pub values: Vec<i64>,
}

impl Variable {
    /// A variable with these values, whose range is no wider than they need.
    pub fn of(values: impl IntoIterator<Item = i64>) -> Self {
        let values: Vec<i64> = values.into_iter().collect::<BTreeSet<_>>().into_iter().collect();
        Self { range: values[0]..=values[values.len() - 1], values }
    }
}

/// A plain definition. It is given the value of every variable of the case.
type Definition = Box<dyn Fn(&[i64]) -> bool>;

/// A constraint and its plain definition.
pub struct Statement {
    constraint: Constraint,
    holds: Definition,
    /// The definition reads only this many variables, so brute force may apply it to a prefix.
    reads: usize,
}

impl Statement {
    pub fn new(constraint: impl Into<Constraint>, holds: impl Fn(&[i64]) -> bool + 'static) -> Self {
        Self { constraint: constraint.into(), holds: Box::new(holds), reads: usize::MAX }
    }

    /// Says that the definition reads only the first `count` variables.
    pub fn reading(self, count: usize) -> Self {
        Self { reads: count, ..self }
    }
}

/// A random problem. The last statement is the one under test; any others are simply posted.
pub struct Case<R = fn(&mut Dice, &mut Model, &[Int]) -> Vec<Statement>> {
    pub lowest: Value,
    pub variables: Vec<Variable>,
    /// Makes the same statements each time that it is given the same random numbers.
    pub recipe: R,
}

/// The plain meaning of a literal.
#[derive(Clone, Debug)]
pub struct Test {
    variable: usize,
    ranges: Vec<RangeInclusive<i64>>,
    is_negated: bool,
}

impl Test {
    pub fn holds(&self, values: &[i64]) -> bool {
        self.ranges.iter().any(|range| range.contains(&values[self.variable])) != self.is_negated
    }
}

/// A literal on one of the integers, which should have values near 0. Now and then it is a constant.
pub fn random_literal(dice: &mut Dice, model: &mut Model, ints: &[Int]) -> (Lit, Test) {
    let variable = dice.below(ints.len());
    let ranges = match dice.below(12) {
        0 => vec![],
        1 => vec![i64::MIN..=0, 2..=2],
        2 => vec![2..=i64::MAX],
        3 => vec![-70..=-1, 1..=1, 64..=130],
        _ => vec![1..=1],
    };
    let lit = model.literal(ints[variable], ranges.clone());
    let is_negated = dice.one_in(3);
    (if is_negated { !lit } else { lit }, Test { variable, ranges, is_negated })
}

/// How the statement under test enters the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Posted,
    /// Under a condition on a further variable.
    Conditional,
    /// Under a condition on one of the variables that it may read itself.
    SelfConditional,
    /// Its truth is a further variable.
    Reified,
}

/// A case in one form, as a model and by definition.
struct Built {
    model: Model,
    ints: Vec<Int>,
    domains: Vec<Vec<i64>>,
    /// Each with the number of variables that it reads.
    definitions: Vec<(usize, Definition)>,
}

impl<R: Fn(&mut Dice, &mut Model, &[Int]) -> Vec<Statement>> Case<R> {
    fn build(&self, seed: u64, form: Form) -> Built {
        let mut dice = Dice::new(!seed);
        let mut model = Model::new(self.lowest);
        let mut ints = Vec::new();
        for variable in &self.variables {
            let int = model.integer(variable.range.clone());
            let listed = model.literal(int, variable.values.iter().map(|&value| value..=value));
            model.post(Clause::new([listed]));
            ints.push(int);
        }
        let mut domains: Vec<Vec<i64>> = self.variables.iter().map(|variable| variable.values.clone()).collect();
        let mut statements = (self.recipe)(&mut dice, &mut model, &ints);
        let Statement { constraint, holds, reads } = statements.pop().unwrap();
        let mut definitions = Vec::new();
        for statement in statements {
            model.post(statement.constraint);
            definitions.push((statement.reads, statement.holds));
        }
        let count = ints.len();
        let mut switch = |model: &mut Model| {
            ints.push(model.integer(0..=1));
            domains.push(vec![0, 1]);
            model.literal(ints[count], [1..=1])
        };
        definitions.push(match form {
            Form::Posted => {
                model.post(constraint);
                (reads, holds)
            }
            Form::Conditional => {
                let condition = switch(&mut model);
                model.post_if(condition, constraint);
                (usize::MAX, Box::new(move |values| values[count] == 0 || holds(&values[..count])))
            }
            Form::SelfConditional => {
                let (condition, test) = random_literal(&mut dice, &mut model, &ints);
                model.post_if(condition, constraint);
                (usize::MAX, Box::new(move |values| !test.holds(values) || holds(values)))
            }
            Form::Reified => {
                let copy = switch(&mut model);
                let truth = model.reify(constraint);
                model.post(Clause::new([!copy, truth]));
                model.post(Clause::new([copy, !truth]));
                (usize::MAX, Box::new(move |values| (values[count] == 1) == holds(&values[..count])))
            }
        });
        Built { model, ints, domains, definitions }
    }

    /// Checks propagation and reasons. Returns the number of reasons checked.
    pub fn check_reasons(&self, seed: u64, form: Form) -> usize {
        self.check_descents(seed, form, false)
    }

    fn check_descents(&self, seed: u64, form: Form, is_tight: bool) -> usize {
        let built = self.build(seed, form);
        let expected = built.brute_force();
        let context = format!("seed {seed}, {form:?}");
        let Some((plan, root)) = Plan::prepare(built.model, &Config::for_tests()).unwrap() else {
            assert!(expected.is_empty(), "{context}: every solution was lost at the root");
            return 0;
        };
        let mut solutions = Vec::new();
        enumerate(&plan, &mut root.clone(), &mut solutions);
        let decode = |domains: &Vec<Mask>| {
            let mut values = Vec::new();
            plan.decode(domains, &mut values);
            read(&built.ints, &values)
        };
        let found: BTreeSet<Vec<i64>> = solutions.iter().map(decode).collect();
        assert!(found.iter().eq(&expected), "{context}: propagation leaves {} of {}", found.len(), expected.len());
        let descents = Descents { plan: &plan, root: &root, solutions: &solutions, is_tight, context };
        let mut dice = Dice::new(seed);
        (0..DESCENTS).map(|_| descents.descend(&mut dice)).sum()
    }

    /// Checks each search, with no auxiliary variable or with some. Returns the number of solutions.
    pub fn check_searches(&self, seed: u64, form: Form, projects: bool) -> usize {
        let built = self.build(seed, form);
        let mut dice = Dice::new(seed);
        let is_answer: Vec<bool> = built.ints.iter().map(|_| !projects || dice.one_in(2)).collect();
        let project = |values: &[i64]| -> Vec<i64> {
            values.iter().zip(&is_answer).filter(|(_, is_answer)| **is_answer).map(|(&value, _)| value).collect()
        };
        let model = || {
            let mut model = self.build(seed, form).model;
            let auxiliary = built.ints.iter().zip(&is_answer).filter(|(_, is_answer)| !**is_answer);
            auxiliary.for_each(|(&int, _)| model.auxiliary(int));
            model
        };
        let whole = built.brute_force();
        let expected: BTreeSet<Vec<i64>> = whole.iter().map(|values| project(values)).collect();
        let context = format!("seed {seed}, {form:?}, answer {is_answer:?}");
        let search = Search::new().config(Config::for_tests());
        for strategy in [Strategy::Light, Strategy::Learning, Strategy::Both] {
            let (solutions, summary) = search.clone().strategy(strategy).solve(model()).unwrap();
            let mut found = Vec::new();
            for solution in solutions {
                let values = read(&built.ints, &solution);
                assert!(whole.binary_search(&values).is_ok(), "{context}, {strategy:?}: {values:?} is no solution");
                found.push(project(&values));
            }
            found.sort_unstable();
            let agrees = summary.complete && found.iter().eq(&expected);
            assert!(agrees, "{context}, {strategy:?}: {} of {}", found.len(), expected.len());
        }
        let candidates = search.candidates(model()).unwrap();
        for (index, &int) in built.ints.iter().enumerate().filter(|&(index, _)| is_answer[index]) {
            let column: BTreeSet<i64> = whole.iter().map(|values| values[index]).collect();
            assert_eq!(candidates.of(int), Vec::from_iter(column), "{context}: the candidates of variable {index}");
        }
        expected.len()
    }
}

impl Built {
    /// Every solution, in order, by the plain definitions alone.
    fn brute_force(&self) -> Vec<Vec<i64>> {
        let mut prefixes = vec![Vec::new()];
        for (len, domain) in (1..).zip(&self.domains) {
            let is_due = |reads: usize| reads.clamp(1, self.domains.len()) == len;
            let due: Vec<_> = self.definitions.iter().filter(|(reads, _)| is_due(*reads)).collect();
            let longer =
                prefixes.iter().flat_map(|prefix| domain.iter().map(move |&value| [prefix, &[value][..]].concat()));
            prefixes = longer.filter(|values| due.iter().all(|(_, holds)| holds(values))).collect();
        }
        prefixes
    }
}

fn read(ints: &[Int], solution: &[Value]) -> Vec<i64> {
    ints.iter().map(|int| int.value(solution)).collect()
}

/// Lists the solutions as the domain of every word, the rules' own included, by propagation and splitting alone.
fn enumerate(plan: &Plan, store: &mut Store, solutions: &mut Vec<Vec<Mask>>) {
    // The last words are the rules' flags and the leading digits, which narrow the most.
    let Some(word) = store.domains.iter().rposition(|&domain| !bits::is_fixed(domain)) else {
        return solutions.push(store.domains.clone());
    };
    for bit in bits::ones(store.domains[word]) {
        store.push_level();
        store.keep(word as Word, 1 << bit, Cause::DECISION).unwrap();
        if store.propagate(plan, &mut ()).is_ok() {
            enumerate(plan, store, solutions);
        }
        store.backtrack(store.level() - 1);
    }
}

struct Descents<'a> {
    plan: &'a Plan,
    root: &'a Store,
    solutions: &'a [Vec<Mask>],
    /// Whether propagation must leave no value without a solution, and no reason may have a part to spare.
    is_tight: bool,
    context: String,
}

impl Descents<'_> {
    /// Narrows at random until nothing is left to decide, checking each step. Returns the number of reasons checked.
    fn descend(&self, dice: &mut Dice) -> usize {
        let mut store = self.root.clone();
        let mut checked = 0;
        loop {
            if self.is_tight {
                self.check_supports(&store);
            }
            let words = 0..store.domains.len() as Word;
            let open: Vec<Word> = words.filter(|&word| !bits::is_fixed(store.domain(word))).collect();
            if open.is_empty() {
                assert!(self.solutions.contains(&store.domains), "{}: a false solution was accepted", self.context);
                return checked;
            }
            let word = open[dice.below(open.len())];
            let values: Vec<usize> = bits::ones(store.domain(word)).collect();
            let value = 1 << values[dice.below(values.len())];
            let first_consequence = store.trail.len() + 1;
            store.push_level();
            store.keep(word, if dice.one_in(2) { value } else { !value }, Cause::DECISION).unwrap();
            let failed = store.propagate(self.plan, &mut ()).is_err();
            let failure = failed.then_some((store.trail.len(), &store.failure));
            for (position, entry) in store.trail.iter().enumerate().skip(first_consequence).chain(failure) {
                let past = Past { store: &store, root: &self.root.domains, position };
                let covered = if entry.word == NONE { 0 } else { Past::covered(self.plan, entry) };
                self.check_reason(&past, entry, covered);
                self.check_reason(&past, entry, bits::lowest(entry.values));
                checked += 1;
            }
            if failed {
                return checked;
            }
        }
    }

    fn check_supports(&self, store: &Store) {
        let mut supported = vec![0; store.domains.len()];
        for solution in self.solutions {
            if solution.iter().zip(&store.domains).all(|(value, domain)| value & domain != 0) {
                supported.iter_mut().zip(solution).for_each(|(supported, value)| *supported |= value);
            }
        }
        assert_eq!(store.domains, supported, "{}: a value with no solution is left", self.context);
    }

    /// Whether no solution has all of these removals and also one of the values.
    fn implies(&self, reason: &[Removal], word: Word, values: Mask) -> bool {
        let has_removals =
            |domains: &&Vec<Mask>| reason.iter().all(|removal| domains[removal.word as usize] & removal.values == 0);
        self.solutions.iter().filter(has_removals).all(|domains| word != NONE && domains[word as usize] & values == 0)
    }

    fn check_reason(&self, past: &Past<'_>, entry: &TrailEntry, values: Mask) {
        let context = &self.context;
        let mut reason = Vec::new();
        past.explain(self.plan, entry, values, &mut past.store.scratch.clone(), &mut reason);
        for removal in &reason {
            let left = past.domain(removal.word) & removal.values;
            assert_eq!(left, 0, "{context}: {entry:?} blames a removal that had not happened");
        }
        assert!(self.implies(&reason, entry.word, values), "{context}: {reason:?} does not imply {entry:?}");
        if self.is_tight {
            reason.retain(|removal| removal.values & past.root[removal.word as usize] != 0);
            for index in 0..reason.len() {
                let rest = [&reason[..index], &reason[index + 1..]].concat();
                assert!(!self.implies(&rest, entry.word, values), "{context}: {reason:?} has a part to spare");
            }
        }
    }
}

/// Checks that the one statement of each case has domain strength, and reasons with no part to spare.
pub fn check_tightness(seeds: u64, make: impl Fn(&mut Dice) -> Case) {
    let check = |seed| make(&mut Dice::new(seed)).check_descents(seed, Form::Posted, true);
    let reasons: usize = (0..seeds).map(check).sum();
    assert!(reasons as u64 > seeds, "only {reasons} reasons were checked");
}

/// Runs every check on this many random cases, which take the forms in turn.
pub fn check(seeds: u64, make: impl Fn(&mut Dice) -> Case) {
    check_seeded(seeds, |seed| make(&mut Dice::new(seed)));
}

/// The same as [`check`], for a recipe that is a closure.
pub fn check_seeded<R: Fn(&mut Dice, &mut Model, &[Int]) -> Vec<Statement>>(seeds: u64, make: impl Fn(u64) -> Case<R>) {
    let forms = [Form::Posted, Form::Conditional, Form::Posted, Form::Reified, Form::SelfConditional];
    let mut reasons = 0;
    let mut solvable = 0;
    for (seed, form) in (0..seeds).zip(forms.into_iter().cycle()) {
        let case = make(seed);
        reasons += case.check_reasons(seed, form);
        solvable += u64::from(case.check_searches(seed, form, seed % 2 == 1) > 0);
    }
    assert!(reasons as u64 > seeds, "only {reasons} reasons were checked");
    assert!(4 * solvable > seeds, "only {solvable} cases had a solution");
}
