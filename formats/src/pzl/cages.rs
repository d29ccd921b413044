//! Cage labels and their targets. A label may be a digit, so the targets can often be cut in several ways.

use crate::ReadOptions;
use crate::error::{Fault, Parsed, quote};
use crate::text::{characters, is_digits, offset};
use crate::values::{self, TOO_MANY_CELLS, require_size};
use gridpuzzle_families::{Cell, Clue, ClueKind, Family, Grid, GridBuilder, limits};
use std::collections::{BTreeMap, BTreeSet};

/// Cuts tried before the search gives up.
const MOST_STEPS: usize = 200_000;

pub(super) fn read(family: Family, payload: &str, options: &ReadOptions) -> Parsed<GridBuilder> {
    let missing = || Fault::expected("cage labels, then `:` and the targets", payload);
    let (layout, targets) = payload.split_once(':').ok_or_else(missing)?;
    let letters = |text| values::tokens(text).flat_map(characters).take(TOO_MANY_CELLS).collect::<Vec<_>>();
    let labels = letters(layout);
    let side = require_size(values::require_side(labels.len(), payload)?, limits::SQUARE_SIDE, payload)?;
    let mut cages = BTreeMap::<&str, Vec<Cell>>::new();
    for (index, label) in labels.into_iter().enumerate() {
        cages.entry(label).or_default().push(values::cell_at(index, side, options));
    }
    if !targets.contains('.') {
        cages.remove(".");
    }
    let targets = Targets { family, side: side as u64, cages, text: targets, letters: letters(targets) };
    Ok(Grid::builder(family, side, side).clues(targets.only_reading()?))
}

/// The rule that the sign of a KenKen's cage stands for.
pub(crate) fn operation(sign: &str) -> Option<fn(u64) -> ClueKind> {
    Some(match sign {
        "+" | "=" => ClueKind::Sum,
        "-" => ClueKind::Difference,
        "*" | "x" | "X" | "×" => ClueKind::Product,
        "/" | ":" | "÷" => ClueKind::Quotient,
        "?" => ClueKind::AnyOperation,
        _ => return None,
    })
}

struct Targets<'a> {
    family: Family,
    side: u64,
    cages: BTreeMap<&'a str, Vec<Cell>>,
    text: &'a str,
    letters: Vec<&'a str>,
}

/// How much a reading must make sense. Each is tried only if the one before finds nothing.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Demand {
    /// Feasible targets, none with a space inside.
    Unbroken,
    Feasible,
    WellFormed,
}

/// A label and its target, with the place in the letters at which the next label begins.
#[derive(Clone)]
struct Item<'a> {
    label: &'a str,
    kind: ClueKind,
    end: usize,
}

impl<'a> Targets<'a> {
    fn only_reading(&self) -> Parsed<Vec<Clue>> {
        let mut longest = Vec::new();
        for demand in [Demand::Unbroken, Demand::Feasible, Demand::WellFormed] {
            let mut readings = self.readings(demand, &mut longest)?;
            if readings.iter().any(|reading| self.adds_up(reading)) {
                readings.retain(|reading| self.adds_up(reading));
            }
            match readings.as_slice() {
                [] => {}
                [only] => return Ok(only.iter().map(|item| self.clue(item)).collect()),
                [first, second, ..] => return Err(self.ambiguity(first, second)),
            }
        }
        Err(self.dead_end(&longest))
    }

    /// Every way to cut the letters, depth first. `longest` keeps the attempt that came furthest.
    fn readings(&self, demand: Demand, longest: &mut Vec<Item<'a>>) -> Parsed<Vec<Vec<Item<'a>>>> {
        let (mut readings, mut path, mut used) = (Vec::new(), Vec::<Item>::new(), BTreeSet::new());
        let mut choices = vec![self.items_at(0, demand)];
        for _ in 0..MOST_STEPS {
            let Some(level) = choices.last_mut() else { return Ok(readings) };
            let Some(item) = level.pop() else {
                choices.pop();
                path.pop().map(|item| used.remove(item.label));
                continue;
            };
            if !used.insert(item.label) {
                continue;
            }
            let end = item.end;
            path.push(item);
            if longest.last().is_none_or(|last| last.end < end) {
                longest.clone_from(&path);
            }
            if end == self.letters.len() && path.len() == self.cages.len() && readings.len() < 100 {
                readings.push(path.clone());
            }
            choices.push(self.items_at(end, demand));
        }
        Err(Fault::new(self.text, "the targets can be cut in too many ways; use letters as labels"))
    }

    /// The label at `start` with each number that could be its target.
    fn items_at(&self, start: usize, demand: Demand) -> Vec<Item<'a>> {
        let Some((&label, cells)) = self.letters.get(start).and_then(|label| self.cages.get_key_value(label)) else {
            return Vec::new();
        };
        let operation = self.letters.get(start + 1).and_then(|sign| operation(sign));
        let operation = operation.filter(|_| self.family == Family::KenKen);
        let first = start + 1 + usize::from(operation.is_some());
        let unsigned: fn(u64) -> ClueKind = match self.family {
            Family::KillerSudoku => |sum| ClueKind::Cage(Some(sum)),
            _ if cells.len() == 1 => ClueKind::Sum,
            _ => ClueKind::AnyOperation,
        };
        let (mut items, mut target) = (Vec::new(), 0u64);
        for at in (first..self.letters.len()).take_while(|&at| is_digits(self.letters[at])).take(20) {
            let digit = u64::from(self.letters[at].as_bytes()[0] - b'0');
            let broken = offset(self.letters[first], self.letters[at]) != at - first;
            match target.checked_mul(10).and_then(|tens| tens.checked_add(digit)) {
                Some(longer) if !broken || demand > Demand::Unbroken => target = longer,
                _ => break,
            }
            let kind = operation.unwrap_or(unsigned)(target);
            if demand == Demand::WellFormed || self.letters[first] != "0" && self.is_feasible(&kind, cells.len()) {
                items.push(Item { label, kind, end: at + 1 });
            }
        }
        items
    }

    fn is_feasible(&self, kind: &ClueKind, cells: usize) -> bool {
        let (side, count) = (self.side, cells as u64);
        let spread = count * (count - 1) / 2;
        match *kind {
            ClueKind::Cage(Some(sum)) => (count + spread..=(count * side).saturating_sub(spread)).contains(&sum),
            ClueKind::Sum(sum) => (count..=count * side).contains(&sum),
            ClueKind::Difference(target) | ClueKind::Quotient(target) => target <= side,
            _ => kind.target() <= Some(side.saturating_pow(cells as u32).max(count * side)),
        }
    }

    /// Whether the sums come to the total of a whole grid.
    fn adds_up(&self, reading: &[Item]) -> bool {
        let total: u128 = reading.iter().filter_map(|item| item.kind.target()).map(u128::from).sum();
        self.family == Family::KillerSudoku && total == u128::from(self.side * self.side * (self.side + 1) / 2)
    }

    fn clue(&self, item: &Item) -> Clue {
        Clue::new(item.kind.clone(), self.cages[item.label].iter().copied())
    }

    /// The text from one of the letters on.
    fn rest(&self, at: usize) -> &'a str {
        &self.text[self.letters.get(at).map_or(self.text.len(), |letter| offset(self.text, letter))..]
    }

    fn ambiguity(&self, first: &[Item], second: &[Item]) -> Fault {
        let at = first.iter().zip(second).position(|(a, b)| a.end != b.end).unwrap_or(0);
        let [one, other] = [first, second].map(|reading| reading[at].kind.target().unwrap_or_default());
        let label = quote(first[at].label);
        let message = format!("ambiguous: the target of {label} may be {other} or {one}; put spaces between the cages");
        Fault::new(self.rest(at.checked_sub(1).map_or(0, |before| first[before].end)), message)
    }

    fn dead_end(&self, longest: &[Item]) -> Fault {
        let rest = self.rest(longest.last().map_or(0, |item| item.end));
        match self.cages.keys().find(|&&label| longest.iter().all(|item| item.label != label)) {
            Some(label) => {
                Fault::expected(format_args!("a cage's label and target, as {} has none", quote(label)), rest)
            }
            None => Fault::expected("the end, as every cage has its target", rest),
        }
    }
}
