//! Holding an answer against the plain meaning of each statement. Search only says whether blanks can be filled.

mod auxiliary;
mod wording;

use crate::Setter;
use gridpuzzle_families::{Grid, Key, Outcome, Value};
use gridpuzzle_model::{Breach, Number, Partial, Spec};
use std::collections::BTreeMap;
use std::fmt;
use wording::Wording;

/// How an answer stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It is full and breaks no rule.
    Correct,
    /// It breaks a rule.
    Wrong,
    /// It has blanks, and they can be filled.
    Completable,
    /// It breaks no rule yet, but its blanks cannot be filled.
    DeadEnd,
    /// It breaks no rule yet, and the time ran out on filling its blanks.
    TimedOut,
}

impl Verdict {
    /// The name used in JSON.
    pub fn name(self) -> &'static str {
        ["correct", "wrong", "completable", "dead-end", "timed-out"][self as usize]
    }
}

/// The result of checking an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checked {
    /// How the answer stands.
    pub verdict: Verdict,
    /// The number of cells, colours or edges that it leaves open.
    pub blanks: usize,
    /// Each rule that it breaks.
    pub violations: Vec<Violation>,
}

/// A broken rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violation {
    /// The kind of rule, such as `row`, `given`, `loop` or the type of a clue.
    pub rule: &'static str,
    /// Its index in [`Grid::clues`], if it is there.
    pub clue: Option<usize>,
    /// Where it is broken.
    pub keys: Vec<Key>,
    /// What is wrong, in a sentence.
    pub message: String,
}

impl Violation {
    fn new(rule: &'static str, keys: impl IntoIterator<Item = Key>, message: String) -> Self {
        Self { rule, clue: None, keys: keys.into_iter().collect(), message }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Setter {
    /// Checks an answer: a value or a blank for each of [`Grid::keys`]. A blank where the puzzle has a given stands
    /// for that given. Any solution is correct, whether or not the puzzle has others.
    pub fn check(&self, grid: &Grid, answer: &[Option<Value>]) -> Checked {
        let keys = grid.keys();
        if answer.len() != keys.len() {
            let message = format!("the answer has {} values, not {}", answer.len(), keys.len());
            return Checked {
                verdict: Verdict::Wrong,
                blanks: 0,
                violations: vec![Violation::new("size", [], message)],
            };
        }
        let blanks = keys.iter().zip(answer).filter(|&(&key, value)| value.or(grid.printed(key)).is_none()).count();
        // Most answers are right, and need no sentence.
        let spec = grid.wordless_spec();
        let mut violations = violations_of(grid, &spec, answer);
        if !violations.is_empty() {
            return Checked { verdict: Verdict::Wrong, blanks, violations };
        }
        if blanks == 0 && spec.variables().len() == keys.len() {
            return Checked { verdict: Verdict::Correct, blanks, violations };
        }
        let solver = self.solver(&self.budget(), 1);
        let verdict = match (solver.complete(grid, answer).outcome, blanks) {
            (Outcome::TimedOut, _) => Verdict::TimedOut,
            (Outcome::Unsatisfiable, 0) => {
                violations = auxiliary::clash(grid, answer, &solver);
                Verdict::Wrong
            }
            (Outcome::Unsatisfiable, _) => Verdict::DeadEnd,
            (_, 0) => Verdict::Correct,
            (_, _) => Verdict::Completable,
        };
        Checked { verdict, blanks, violations }
    }
}

/// The rules that an answer of the right length breaks, however its blanks are filled.
pub(crate) fn violations(grid: &Grid, answer: &[Option<Value>]) -> Vec<Violation> {
    violations_of(grid, &grid.wordless_spec(), answer)
}

fn violations_of(grid: &Grid, spec: &Spec, answer: &[Option<Value>]) -> Vec<Violation> {
    let keys = grid.keys();
    let mut found = Vec::new();
    let mut values = read(grid, spec, &keys, answer, &mut found);
    grid.derive(&mut values);
    let partial = Partial { variables: spec.variables(), values: &values };
    let mut broken: Vec<(usize, Vec<Breach>)> = Vec::new();
    for (index, statement) in spec.statements().iter().enumerate() {
        let breaches = statement.primitive.breaches(partial);
        broken.extend((!breaches.is_empty()).then_some((index, breaches)));
    }
    if broken.is_empty() {
        return found;
    }
    let worded = grid.spec();
    let mut by_sentence: BTreeMap<usize, Vec<Breach>> = BTreeMap::new();
    for (index, breaches) in broken {
        let sentence = worded.statements()[index].sentence.expect("only implied statements lack a sentence");
        // The rule that is broken along with a definition says it better.
        if worded.sentences()[sentence].name != "definition" {
            by_sentence.entry(sentence).or_default().extend(breaches);
        }
    }
    let wording = Wording { grid, keys: &keys, values: &values };
    for (sentence, breaches) in by_sentence {
        found.extend(wording.violations(&worded.sentences()[sentence], breaches));
    }
    found
}

/// A number or a blank for each variable. A value that its key cannot have is a violation, and then a blank.
fn read(
    grid: &Grid,
    spec: &Spec,
    keys: &[Key],
    answer: &[Option<Value>],
    found: &mut Vec<Violation>,
) -> Vec<Option<Number>> {
    let mut numbers: Vec<Option<Number>> = spec.variables().iter().map(|variable| variable.given).collect();
    let own_digits = grid.custom_digits();
    for (index, (&key, value)) in keys.iter().zip(answer).enumerate() {
        let Some(value) = *value else { continue };
        let number = grid.number(key, value);
        let variable = spec.variables()[index];
        let is_digit = !matches!(key, Key::Cell(_)) || own_digits.is_none_or(|digits| digits.contains(value));
        let fits = is_digit && (variable.low..=variable.high).contains(&number);
        if let Some(given) = variable.given.filter(|&given| given != number) {
            found.push(Violation::new("given", [key], format!("{key} is given as {given}, not {number}")));
        } else if !fits {
            found.push(Violation::new("value", [key], format!("{key} cannot hold {number}")));
        }
        numbers[index] = fits.then_some(number);
    }
    numbers
}
