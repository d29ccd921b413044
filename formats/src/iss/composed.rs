//! The constraints whose arguments are more than a number and cells, and those that take several clues to say.

use super::automata;
use super::board::{Constraint, Layout, bits};
use super::direct::{Clues, first};
use crate::error::{Fault, Parsed};
use crate::text::{characters, is_digits, number};
use gridpuzzle_families::ClueKind::*;
use gridpuzzle_families::{Cell, Clue, ClueKind, Value, ValueSet};
use std::collections::BTreeMap;

/// The most cells of a constraint whose clues grow faster than its cells.
const MOST_CELLS: usize = 40;

pub(super) fn any_of(clues: impl IntoIterator<Item = Clue>) -> Clue {
    ClueKind::AnyOf(clues.into_iter().collect()).into()
}

pub(super) fn all_of(clues: impl IntoIterator<Item = Clue>) -> Clue {
    <[Clue; 1]>::try_from(clues.into_iter().collect::<Vec<_>>())
        .map_or_else(|all| ClueKind::AllOf(all).into(), |[one]| one)
}

pub(super) fn allowed(digits: ValueSet, cells: &[Cell]) -> Clue {
    Clue::new(ClueKind::Allowed(digits), cells.to_vec())
}

fn only(digit: Value) -> ValueSet {
    ValueSet::from_iter([digit])
}

fn holds(cell: Cell, digit: Value) -> Clue {
    allowed(only(digit), &[cell])
}

/// The cells add up to the target. Unlike a sum, a little killer may count a cell twice.
pub(super) fn total(cells: &[Cell], target: u64) -> Clue {
    match cells {
        [] if target == 0 => all_of([]),
        [] => any_of([]),
        _ if (1..cells.len()).any(|at| cells[..at].contains(&cells[at])) => {
            Clue::new(ClueKind::LittleKiller(target), cells.to_vec())
        }
        _ => Clue::new(ClueKind::Sum(target), cells.to_vec()),
    }
}

pub(super) fn read<'a>(board: &Layout, name: &str, arguments: &[&'a str], constraint: Constraint<'a>) -> Clues {
    let (argument, rest) = first(arguments, constraint);
    let few = |names: &[&str]| match board.cells(names)? {
        cells if cells.len() > MOST_CELLS => Err(constraint.past_limit(MOST_CELLS, "cells")),
        cells if cells.is_empty() => Err(Fault::expected("a constraint with cells", constraint.text)),
        cells => Ok(cells),
    };
    let usual_digits = board.digits == (1..=9).collect();
    let set_of =
        |class_of: fn(Value) -> Value, class| board.digits.iter().filter(|&it| class_of(it) == class).collect();
    let entropy = |class_of| Clue::from(GlobalEntropy((0..3).map(|class| set_of(class_of, class)).collect()));
    let clue = match name {
        "globalentropy" | "dutchflatmates" if !usual_digits => {
            return Err(constraint.unsupported(" without the digits 1 to 9"));
        }
        "antitaxicab" if board.digits.contains(0) => {
            return Err(constraint.unsupported(" with the digit 0"));
        }
        "globalentropy" => entropy(|digit| (digit - 1) / 3),
        "globalmod" => entropy(|digit| (digit + 2) % 3),
        "dutchflatmates" => DutchFlatmates.into(),
        "antitaxicab" => AntiTaxicab.into(),
        "fullrankties" => match argument {
            "none" => NoRankTies.into(),
            "only-unclued" | "any" => return Ok(Some(Vec::new())),
            other => return Err(Fault::expected("`none`, `only-unclued` or `any`", other)),
        },
        "lunchbox" => Clue::new(Lunchbox(number(argument, "a sum")?), board.cells(rest)?),
        "rellikcage" => Clue::new(Rellik(number(argument, "a sum")?), board.cells(rest)?),
        "equalitycage" => Clue::new(EqualityCage, board.cells(arguments)?),
        "containexact" => Clue::new(contain_exactly(board, argument)?, board.cells(rest)?),
        "lookandsay" => Clue::new(look_and_say(board, argument)?, board.cells(rest)?),
        "countingcircles" => Clue::new(CountingCircles, board.cells(arguments)?),
        "countdistinct" => Clue::new(CountDistinct, board.cells(arguments)?),
        "valueindexing" => Clue::new(ValueIndex, board.cells(arguments)?),
        "samevalues" => Clue::new(SameValues(number(argument, "a number of sets")?), board.cells(rest)?),
        "equalsum" => match arguments.split(|name| *name == "-").map(few).collect::<Parsed<Vec<_>>>()? {
            groups if groups.len() == 1 => return Ok(Some(Vec::new())),
            groups => Clue::equal_sums(&groups),
        },
        "sum" => weighted_sum(argument, board.cells(rest)?)?,
        "sumline" => match rest.strip_suffix(&["LOOP"]) {
            Some(names) => Clue::new(SumLoop(number(argument, "a sum")?), board.cells(names)?),
            None => Clue::new(SumLine(number(argument, "a sum")?), board.cells(rest)?),
        },
        "regex" => {
            let kind = Regex(automata::pattern(argument)?);
            let clue = |names| Ok(Clue::new(kind.clone(), board.cells(names)?));
            return lines(rest).map(clue).collect::<Parsed<_>>().map(Some);
        }
        "nfa" => return automata::clues(board, argument, lines(rest)).map(Some),
        "pair" | "pairx" | "binary" | "binaryx" => {
            let swapped = argument.replace('-', " ").replace('_', "-").replace(' ', "_");
            let kind = relation(board, &bits(if name.starts_with("binary") { &swapped } else { argument })?);
            let mut clues = Vec::new();
            for names in lines(rest) {
                let related = if name.ends_with('x') { all_pairs(&few(names)?) } else { vec![board.cells(names)?] };
                clues.extend(related.into_iter().map(|cells| related_cells(board, &kind, cells)));
            }
            return Ok(Some(clues));
        }
        _ => return Ok(None),
    };
    Ok(Some(vec![clue]))
}

/// An empty argument or a `_name` starts another line.
fn lines<'a, 'b>(arguments: &'b [&'a str]) -> impl Iterator<Item = &'b [&'a str]> {
    arguments.split(|name| name.is_empty() || name.starts_with('_')).filter(|names| !names.is_empty())
}

/// Of regions, a table can only say that they are the same or differ, which is far quicker to search.
fn related_cells(board: &Layout, kind: &ClueKind, cells: Vec<Cell>) -> Clue {
    let Relation(pairs) = kind else { return Clue::new(kind.clone(), cells) };
    let numbers = || board.digits.iter().take(board.rows * board.columns / board.region_size);
    let is_just = |equal: bool| numbers().all(|a| numbers().all(|b| pairs.contains(&[a, b]) == ((a == b) == equal)));
    let is_of_regions = cells.len() > 1 && cells.iter().all(|cell| cell.is_region());
    match [(true, Clone), (false, AllDifferent)].into_iter().find(|(equal, _)| is_of_regions && is_just(*equal)) {
        Some((_, kind)) => all_of(cells.windows(2).map(|pair| Clue::new(kind.clone(), pair.to_vec()))),
        None => Clue::new(kind.clone(), cells),
    }
}

fn all_pairs(cells: &[Cell]) -> Vec<Vec<Cell>> {
    (0..cells.len()).flat_map(|at| cells[at + 1..].iter().map(move |&later| vec![cells[at], later])).collect()
}

/// The crusts are the line's own lowest and highest digits, which matters if it lacks some.
pub(super) fn sandwich(board: &Layout, line: Vec<Cell>, target: u64) -> Clue {
    Clue::new(if line.len() == board.digits.len() { Sandwich(target) } else { Lunchbox(target) }, line)
}

/// A zero is no skyscraper, though in first place it would be seen.
pub(super) fn skyscraper(board: &Layout, line: &[Cell], count: Value) -> Clue {
    let seen = |count| Clue::new(ClueKind::Skyscraper(count), line.to_vec());
    if !board.digits.contains(0) {
        return seen(count);
    }
    any_of([
        all_of([holds(line[0], 0), seen(count + 1)]),
        all_of([allowed(board.digits - only(0), &line[..1]), seen(count)]),
    ])
}

fn contain_exactly(board: &Layout, list: &str) -> Parsed<ClueKind> {
    let mut counts = BTreeMap::<Value, Value>::new();
    for digit in list.split('_') {
        let count = counts.entry(board.digit(digit)?).or_default();
        *count = count.saturating_add(1);
    }
    Ok(LookAndSay(counts.into_iter().map(|(digit, count)| (count, digit)).collect()))
}

/// Pairs of a count and a digit.
fn look_and_say(board: &Layout, pairs: &str) -> Parsed<ClueKind> {
    if !is_digits(pairs) || pairs.len() % 2 == 1 || pairs.len() > MOST_CELLS {
        return Err(Fault::expected("pairs of a count and a digit", pairs));
    }
    let count = |pair: &[&str]| Ok((number(pair[0], "a count")?, board.digit(pair[1])?));
    characters(pairs).collect::<Vec<_>>().chunks(2).map(count).collect::<Parsed<_>>().map(LookAndSay)
}

/// `TARGET_=_WEIGHT_WEIGHT...`
fn weighted_sum(formula: &str, cells: Vec<Cell>) -> Parsed<Clue> {
    let (target, weights) = match formula.split_once("_=_") {
        Some((target, list)) => (target, list.split('_').map(|it| number(it, "a weight")).collect::<Parsed<_>>()?),
        None => (formula, vec![1; cells.len()]),
    };
    if weights.len() != cells.len() {
        return Err(Fault::expected("one weight for each cell", formula));
    }
    Ok(Clue::new(WeightedSum(number(target, "a sum")?, weights), cells))
}

/// The table has a row for each digit of the earlier cell.
fn relation(board: &Layout, table: &[bool]) -> ClueKind {
    let pairs = board.digits.iter().flat_map(|a| board.digits.iter().map(move |b| [a, b]));
    Relation(pairs.zip(table).filter(|(_, related)| **related).map(|(pair, _)| pair).collect())
}
