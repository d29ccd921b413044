//! The constraints that have no clue of their own, written out with rules about rules.

use super::board::{Constraint, Layout, bits};
use super::direct::{Clues, first};
use crate::error::{Fault, Parsed};
use crate::shapes::all_cells;
use crate::text::{characters, is_digits, number};
use gridpuzzle_families::{Cell, Clue, ClueKind, Value, ValueSet};

/// The most cells of a constraint whose clues grow faster than its cells.
const MOST_CELLS: usize = 40;
/// The most that the weights of a sum add up to, without their signs.
const MOST_WEIGHT: usize = 240;
/// The most cuts of a sum line that are written out.
const MOST_CUTS: usize = 100_000;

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

fn exactly(count: usize, digits: ValueSet, cells: &[Cell]) -> Clue {
    ClueKind::Exactly(count, cells.iter().map(|&cell| allowed(digits, &[cell])).collect()).into()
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
    Ok(Some(match name {
        "globalentropy" | "dutchflatmates" if !usual_digits => {
            return Err(constraint.unsupported(" without the digits 1 to 9"));
        }
        "antitaxicab" | "globalmod" if board.digits.contains(0) => {
            return Err(constraint.unsupported(" with the digit 0"));
        }
        "globalentropy" => each_square_has(board, |digit| (digit - 1) / 3),
        "globalmod" => each_square_has(board, |digit| digit % 3),
        "dutchflatmates" => dutch_flatmates(board),
        "antitaxicab" => anti_taxicab(board),
        "lunchbox" => lunchbox(board, &few(rest)?, number(argument, "a sum")?, false),
        "rellikcage" => rellik_cage(board, &few(rest)?, number(argument, "a sum")?),
        "equalitycage" => equality_cage(board, &few(arguments)?),
        "containexact" => contain_exactly(board, argument, &board.cells(rest)?)?,
        "lookandsay" => look_and_say(board, argument, &board.cells(rest)?)?,
        "countingcircles" => counting_circles(board, &board.cells(arguments)?),
        "countdistinct" => vec![count_distinct(board, board.cell(argument)?, &board.cells(rest)?)],
        "valueindexing" => vec![value_indexing(board, &few(arguments)?)],
        "samevalues" => same_values(board, argument, &board.cells(rest)?)?,
        "equalsum" => equal_sums(board, arguments.split(|name| *name == "-").map(few).collect::<Parsed<_>>()?),
        "sum" => vec![weighted_sum(board, argument, &board.cells(rest)?, constraint)?],
        "sumline" => {
            let cells = few(rest.strip_suffix(&["LOOP"]).unwrap_or(rest))?;
            vec![sum_line(board, argument, cells, rest.ends_with(&["LOOP"]), constraint)?]
        }
        "pair" | "pairx" | "binary" | "binaryx" => {
            let swapped = argument.replace('-', " ").replace('_', "-").replace(' ', "_");
            let table = bits(if name.starts_with("binary") { &swapped } else { argument })?;
            let groups = rest.split(|name| name.is_empty() || name.starts_with('_')).filter(|names| !names.is_empty());
            let reach = if name.ends_with('x') { MOST_CELLS } else { 1 };
            let groups = groups.map(|names| if reach > 1 { few(names) } else { board.cells(names) });
            groups.collect::<Parsed<Vec<_>>>()?.iter().flat_map(|cells| related(board, &table, cells, reach)).collect()
        }
        _ => return Ok(None),
    }))
}

/// Every 2x2 square has a digit of each of three classes.
fn each_square_has(board: &Layout, class_of: fn(Value) -> Value) -> Vec<Clue> {
    let class = |class| board.digits.iter().filter(|&digit| class_of(digit) == class).collect();
    let square = |corner: Cell| all_cells(2, 2).filter_map(move |at| corner.offset(at.row as i16, at.column as i16));
    let has = |corner, digits| any_of(square(corner).map(|cell| allowed(digits, &[cell])));
    all_cells(board.side - 1, board.side - 1).flat_map(|corner| [0, 1, 2].map(|at| has(corner, class(at)))).collect()
}

fn dutch_flatmates(board: &Layout) -> Vec<Clue> {
    let clue = |cell: Cell| {
        let mate =
            |down, digit| cell.offset(down, 0).filter(|&mate| board.contains(mate)).map(|mate| holds(mate, digit));
        any_of([Some(allowed(board.digits - only(5), &[cell])), mate(-1, 1), mate(1, 9)].into_iter().flatten())
    };
    all_cells(board.side, board.side).map(clue).collect()
}

fn anti_taxicab(board: &Layout) -> Vec<Clue> {
    let cells = all_cells(board.side, board.side);
    let clue = |(cell, digit): (Cell, Value)| {
        let is_far = |other: &Cell| cell.row.abs_diff(other.row) + cell.column.abs_diff(other.column) == digit;
        let (far, others) = (cells.clone().filter(is_far).collect::<Vec<_>>(), board.digits - only(digit));
        (!far.is_empty()).then(|| any_of([allowed(others, &[cell]), allowed(others, &far)]))
    };
    cells.clone().flat_map(|cell| board.digits.iter().map(move |digit| (cell, digit))).filter_map(clue).collect()
}

/// Different digits, of which those between the line's own lowest and highest add up to the target.
pub(super) fn lunchbox(board: &Layout, line: &[Cell], target: u64, is_house: bool) -> Vec<Clue> {
    let differ = (!is_house).then(|| Clue::new(ClueKind::AllDifferent, line.to_vec()));
    let crusts = |(first, last): (usize, usize)| {
        let others = line.iter().enumerate().filter(|(at, _)| ![first, last].contains(at)).map(|(_, &cell)| cell);
        let extremes = Clue::new(ClueKind::Between, [line[first]].into_iter().chain(others).chain([line[last]]));
        all_of([extremes, total(&line[first + 1..last], target)])
    };
    let sum = if line.len() == board.digits.len() {
        Clue::new(ClueKind::Sandwich(target), line.to_vec())
    } else {
        any_of((0..line.len()).flat_map(|last| (0..last).map(move |first| (first, last))).map(crusts))
    };
    differ.into_iter().chain([sum]).collect()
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

pub(super) fn hidden_skyscraper(line: &[Cell], digit: Value) -> Clue {
    let rises = |cells: &[Cell]| Clue::new(ClueKind::Thermometer, cells.to_vec());
    any_of(
        (1..line.len())
            .map(|at| all_of([rises(&line[..at]), rises(&[line[at], line[at - 1]]), holds(line[at], digit)])),
    )
}

pub(super) fn numbered_room(board: &Layout, line: &[Cell], digit: Value) -> Clue {
    let places = line.iter().zip(1..).filter(|(_, place)| board.digits.contains(*place));
    any_of(places.map(|(&cell, place)| all_of([holds(line[0], place), holds(cell, digit)])))
}

/// The second cell says how far along the rest the first cell's digit comes again.
fn value_indexing(board: &Layout, cells: &[Cell]) -> Clue {
    let places = cells.iter().skip(2).zip(1..).filter(|(_, place)| board.digits.contains(*place));
    any_of(places.map(|(&cell, place)| all_of([holds(cells[1], place), Clue::new(ClueKind::Clone, [cells[0], cell])])))
}

/// Different digits, of which no selection adds up to the target.
fn rellik_cage(board: &Layout, cells: &[Cell], target: u64) -> Vec<Clue> {
    let sets = (1..=board.digits.bits()).filter(|bits| bits & !board.digits.bits() == 0).map(ValueSet::from_bits);
    let sets = sets.filter(|set| set.len() <= cells.len() && set.iter().map(u64::from).sum::<u64>() == target);
    let absent = |set: ValueSet| any_of(set.iter().map(|digit| allowed(board.digits - only(digit), cells)));
    sets.map(absent).chain([Clue::new(ClueKind::AllDifferent, cells.to_vec())]).collect()
}

/// Different digits: as many odd as even, and as many low as high.
fn equality_cage(board: &Layout, cells: &[Cell]) -> Vec<Clue> {
    let (digits, half) = (board.digits.iter(), board.digits.len() / 2);
    let odd: ValueSet = digits.clone().filter(|digit| digit % 2 == 1).collect();
    let classes = [
        odd,
        board.digits - odd,
        digits.clone().take(half).collect(),
        digits.skip(board.digits.len() - half).collect(),
    ];
    let halves = classes.map(|class| exactly(cells.len().div_ceil(2), class, cells));
    halves.into_iter().chain([Clue::new(ClueKind::AllDifferent, cells.to_vec())]).collect()
}

fn contain_exactly(board: &Layout, list: &str, cells: &[Cell]) -> Parsed<Vec<Clue>> {
    let digits: Vec<_> = list.split('_').map(|digit| board.digit(digit)).collect::<Parsed<_>>()?;
    let clue = |digit| exactly(digits.iter().filter(|&&other| other == digit).count(), only(digit), cells);
    Ok(digits.iter().copied().collect::<ValueSet>().iter().map(clue).collect())
}

/// Pairs of a count and a digit.
fn look_and_say(board: &Layout, pairs: &str, cells: &[Cell]) -> Parsed<Vec<Clue>> {
    if !is_digits(pairs) || pairs.len() % 2 == 1 || pairs.len() > MOST_CELLS {
        return Err(Fault::expected("pairs of a count and a digit", pairs));
    }
    let clue = |pair: &[&str]| Ok(exactly(number(pair[0], "a count")?, only(board.digit(pair[1])?), cells));
    characters(pairs).collect::<Vec<_>>().chunks(2).map(clue).collect()
}

fn counting_circles(board: &Layout, cells: &[Cell]) -> Vec<Clue> {
    let clue = |digit| any_of([allowed(board.digits - only(digit), cells), exactly(digit.into(), only(digit), cells)]);
    board.digits.iter().map(clue).collect()
}

fn count_distinct(board: &Layout, control: Cell, cells: &[Cell]) -> Clue {
    let present =
        || board.digits.iter().map(|digit| Clue::new(ClueKind::Quadruple(vec![digit]), cells.to_vec())).collect();
    let counts = board.digits.iter().filter(|&count| usize::from(count) <= cells.len());
    any_of(counts.map(|count| all_of([holds(control, count), ClueKind::Exactly(count.into(), present()).into()])))
}

/// Equal sets, each of which holds every digit as often as the others.
fn same_values(board: &Layout, count: &str, cells: &[Cell]) -> Parsed<Vec<Clue>> {
    let sets = count.parse().ok().filter(|&sets| !cells.is_empty() && cells.len().is_multiple_of(sets));
    let size = sets.map(|sets: usize| cells.len() / sets).filter(|&size| size <= MOST_CELLS);
    let size = size.ok_or_else(|| Fault::expected("a number of sets that divides the cells", count))?;
    if size == 1 {
        return Ok(cells.windows(2).map(|pair| Clue::new(ClueKind::Clone, pair.to_vec())).collect());
    }
    let each_has = |digit, times| all_of(cells.chunks(size).map(|set| exactly(times, only(digit), set)));
    Ok(board.digits.iter().map(|digit| any_of((0..=size).map(|times| each_has(digit, times)))).collect())
}

fn highest_total(board: &Layout, cells: &[Cell]) -> u64 {
    cells.len() as u64 * u64::from(board.digits.max().unwrap_or(0))
}

fn equal_sums(board: &Layout, mut segments: Vec<Vec<Cell>>) -> Vec<Clue> {
    segments.sort_by_key(Vec::len);
    let others = segments[1..].iter();
    match segments[0][..] {
        [bulb] => others.map(|cells| Clue::new(ClueKind::Arrow(1), [&[bulb], &cells[..]].concat())).collect(),
        [a, b] => others.map(|cells| Clue::new(ClueKind::DoubleArrow, [&[a], &cells[..], &[b]].concat())).collect(),
        _ => {
            let all_make = |sum| all_of(segments.iter().map(|cells| total(cells, sum)));
            vec![any_of((0..=highest_total(board, &segments[0])).map(all_make))]
        }
    }
}

/// `TARGET_=_WEIGHT_WEIGHT...`: a cell counts as often as its weight says, on one side or the other.
fn weighted_sum(board: &Layout, formula: &str, cells: &[Cell], constraint: Constraint) -> Parsed<Clue> {
    let (target, weights) = formula.split_once("_=_").map_or((formula, None), |(target, list)| (target, Some(list)));
    let weights: Vec<i8> = match weights {
        Some(list) => {
            list.split('_').map(|weight| number(weight, "a weight from -100 to 100")).collect::<Parsed<_>>()?
        }
        None => vec![1; cells.len()],
    };
    if weights.len() != cells.len() {
        return Err(Fault::expected("one weight for each cell", formula));
    }
    let side = |sign: i16| -> Vec<Cell> {
        let copies = |(&cell, &weight)| std::iter::repeat_n(cell, (sign * i16::from(weight)).max(0) as usize);
        cells.iter().zip::<&Vec<i8>>(&weights).flat_map(copies).collect()
    };
    let (plus, minus, target) = (side(1), side(-1), number::<i32>(target, "a sum")?);
    if plus.len() + minus.len() > MOST_WEIGHT {
        return Err(constraint.past_limit(MOST_WEIGHT, "on its weights, added up"));
    }
    let balance = |taken: u64| {
        let added = taken.checked_add_signed(target.into()).filter(|&added| added <= highest_total(board, &plus))?;
        Some(all_of([total(&plus, added), total(&minus, taken)]))
    };
    Ok(any_of((0..=highest_total(board, &minus)).filter_map(balance)))
}

/// The line falls into pieces of one sum: its total is a multiple, and each smaller multiple is a running total.
fn sum_line(board: &Layout, sum: &str, mut cells: Vec<Cell>, is_loop: bool, constraint: Constraint) -> Parsed<Clue> {
    let sum = u64::from(number::<std::num::NonZeroU16>(sum, "a sum above 0")?.get());
    let (length, most_pieces) = (cells.len(), (highest_total(board, &cells) / sum).min(cells.len() as u64));
    let starts = if is_loop { length } else { 1 };
    if starts * length * (most_pieces as usize).pow(2) > MOST_CUTS {
        return Err(constraint.past_limit(MOST_CUTS, "ways to cut its line"));
    }
    let mut ways = Vec::new();
    for _ in 0..starts {
        let cut = |pieces: u64| any_of((1..length).map(|end| total(&cells[..end], pieces * sum)));
        ways.extend((0..=most_pieces).map(|pieces| all_of((1..pieces).map(cut).chain([total(&cells, pieces * sum)]))));
        cells.rotate_left(1);
    }
    Ok(any_of(ways))
}

/// Cells up to `reach` apart are related by a table, which has a row for each digit of the earlier one.
fn related(board: &Layout, table: &[bool], cells: &[Cell], reach: usize) -> Vec<Clue> {
    let partners = |row: usize| -> ValueSet {
        let bits = table.iter().skip(row * board.digits.len());
        board.digits.iter().zip(bits).filter(|(_, related)| **related).map(|(digit, _)| digit).collect()
    };
    let rows: Vec<_> = board.digits.iter().enumerate().map(|(row, digit)| (digit, partners(row))).collect();
    let clue =
        |a: Cell, b: Cell| any_of(rows.iter().map(|&(digit, set)| all_of([holds(a, digit), allowed(set, &[b])])));
    let pairs =
        (0..cells.len()).flat_map(|at| cells[at + 1..].iter().take(reach).map(move |&later| (cells[at], later)));
    pairs.map(|(a, b)| clue(a, b)).collect()
}
