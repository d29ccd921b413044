//! Holding an answer against the plain meaning of each rule. Search only says whether blanks can be filled.

mod digits;
mod path;
mod slitherlink;

pub(crate) use slitherlink::sides;

use crate::Setter;
use gridpuzzle_families::{Cell, Family, Grid, Key, Outcome, Value};
use std::fmt;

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

    fn at(rule: &'static str, cells: &[Cell], message: String) -> Self {
        Self::new(rule, cells.iter().copied().map(Key::Cell), message)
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
        let blanks = keys.iter().zip(answer).filter(|&(&key, value)| value.or(printed(grid, key)).is_none()).count();
        let violations = violations(grid, answer);
        let verdict = match (violations.is_empty(), blanks) {
            (false, _) => Verdict::Wrong,
            (true, 0) => Verdict::Correct,
            (true, _) => match self.clock().solver(1).processes(self.processes).complete(grid, answer).outcome {
                Outcome::Unsatisfiable => Verdict::DeadEnd,
                Outcome::TimedOut => Verdict::TimedOut,
                _ => Verdict::Completable,
            },
        };
        Checked { verdict, blanks, violations }
    }
}

fn printed(grid: &Grid, key: Key) -> Option<Value> {
    match key {
        Key::Cell(cell) => grid.given(cell),
        Key::Colour(cell) => grid.given_colour(cell),
        _ => None,
    }
}

/// Values by cell.
struct Layer {
    columns: usize,
    values: Vec<Option<Value>>,
}

impl Layer {
    fn new(grid: &Grid, values: &[Option<Value>]) -> Self {
        let mut layer = Self { columns: grid.columns(), values: vec![None; grid.rows() * grid.columns()] };
        grid.cells().zip(values).for_each(|(cell, &value)| layer.set(cell, value));
        layer
    }

    fn get(&self, cell: Cell) -> Option<Value> {
        self.values[usize::from(cell.row) * self.columns + usize::from(cell.column)]
    }

    fn set(&mut self, cell: Cell, value: Option<Value>) {
        self.values[usize::from(cell.row) * self.columns + usize::from(cell.column)] = value;
    }

    /// Each value that several of the cells hold, with those cells.
    fn repeats(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<(Value, Vec<Cell>)> {
        let mut held: Vec<(Value, Cell)> = cells.into_iter().filter_map(|cell| Some((self.get(cell)?, cell))).collect();
        held.sort_unstable();
        let groups = held.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1);
        groups.map(|group| (group[0].0, group.iter().map(|&(_, cell)| cell).collect())).collect()
    }
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

/// The rules that an answer of the right length breaks, however its blanks are filled.
pub(crate) fn violations(grid: &Grid, answer: &[Option<Value>]) -> Vec<Violation> {
    let mut found = Vec::new();
    let is_known = known_values(grid);
    let mut read = |(key, &value): (Key, &Option<Value>)| {
        let given = printed(grid, key);
        let Some(value) = value else { return given };
        if let Some(given) = given.filter(|&given| given != value) {
            found.push(Violation::new("given", [key], format!("{key} is given as {given}, not {value}")));
        } else if !is_known(key, value) {
            found.push(Violation::new("value", [key], format!("{key} cannot hold {value}")));
        }
        is_known(key, value).then_some(value)
    };
    let values: Vec<Option<Value>> = grid.keys().into_iter().zip(answer).map(&mut read).collect();
    match grid.family() {
        Family::Slitherlink => slitherlink::check(grid, &values, &mut found),
        Family::Hidato | Family::Numbrix => path::check(grid, &Layer::new(grid, &values), &mut found),
        _ => digits::check(grid, &values, &mut found),
    }
    found
}

fn known_values(grid: &Grid) -> impl Fn(Key, Value) -> bool {
    let (digits, highest, colours) = (grid.digits(), grid.max_value(), grid.colours().len());
    move |key, value| match key {
        Key::Cell(_) if digits.is_empty() => (1..=highest).contains(&value),
        Key::Cell(_) => digits.contains(value),
        Key::Colour(_) => (1..=colours).contains(&value.into()),
        _ => value <= 1,
    }
}
