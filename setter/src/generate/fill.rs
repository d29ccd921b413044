//! Random full grids.

use super::judge::{Judge, shuffled};
use super::plan::Plan;
use super::{GenerateError, Random, jigsaw};
use crate::deduce::{Digits, Houses, LARGEST_SEARCHED, Pencil};
use gridpuzzle_families::genre::{Houses as Groups, Shape};
use gridpuzzle_families::{Grid, Outcome, Value};
use gridpuzzle_kernel::{Start, search};
use rand::Rng;
use std::borrow::Cow;

/// A solution, with the empty grid that it solves.
pub(super) struct Filled<'a> {
    pub grid: Cow<'a, Grid>,
    pub houses: Option<Cow<'a, Houses>>,
    pub values: Vec<Value>,
}

pub(super) fn fill<'a>(
    plan: &'a Plan,
    judge: &mut Judge,
    random: &mut Random,
) -> Result<Option<Filled<'a>>, GenerateError> {
    let blank = &plan.blank;
    if plan.jigsaw {
        return Ok(jigsaw::fill(plan, judge, random)?.map(|(grid, values)| Filled {
            houses: Houses::of(&grid).map(Cow::Owned),
            grid: Cow::Owned(grid),
            values,
        }));
    }
    let is_plain = plan.options.layout.is_none() && blank.clues().is_empty();
    let values = match blank.genre().shape {
        Shape::Square(Groups::Boxes) if is_plain => sudoku(blank.box_shape(), random),
        Shape::Square(Groups::Lines) if is_plain => latin_square(blank.side(), random),
        Shape::Square(Groups::BrokenDiagonals) if is_plain => pandiagonal_square(blank.side(), random),
        Shape::Square(_)
        | Shape::Open { .. }
        | Shape::Runs
        | Shape::Countries
        | Shape::Path { .. }
        | Shape::Rectangle
        | Shape::Any => {
            let Some(values) = searched(plan, judge, random)? else { return Ok(None) };
            values
        }
    };
    Ok(Some(Filled { grid: Cow::Borrowed(blank), houses: plan.houses.as_ref().map(Cow::Borrowed), values }))
}

fn searched(plan: &Plan, judge: &mut Judge, random: &mut Random) -> Result<Option<Vec<Value>>, GenerateError> {
    let houses = plan.houses.as_ref().filter(|_| plan.options.layout.is_none() && plan.cells.len() <= LARGEST_SEARCHED);
    let pick = |digits| any_digit(digits, random).unwrap_or(0) as u32;
    if let Some(values) = houses.and_then(|houses| Pencil::new(houses).filled(pick)) {
        return Ok(Some(values));
    }
    let report = judge.fill(&plan.blank, random)?;
    if report.outcome == Outcome::Unsatisfiable {
        return Err(GenerateError::no_grid());
    }
    Ok(report.solutions.first().map(|solution| solution.values().to_vec()))
}

/// For boxes of this height and width.
pub(super) fn sudoku((height, width): (usize, usize), random: &mut Random) -> Vec<Value> {
    let side = height * width;
    let pattern = |place: usize| (place / side % height * width + place / side / height + place) % side + 1;
    let mut values =
        if side == 9 { classic(random) } else { (0..side * side).map(|at| pattern(at) as Value).collect() };
    for _ in 0..if side == 9 { side } else { 2 * side * side } {
        swap_cycle(&mut values, side, height, [side, 1], random);
        swap_cycle(&mut values, side, width, [1, side], random);
    }
    let mut lines = |group: usize| -> Vec<usize> {
        let groups = shuffled(0..side / group, random);
        groups.into_iter().flat_map(|first| shuffled(first * group..(first + 1) * group, random)).collect()
    };
    let (rows, columns, digits) = (lines(height), lines(width), shuffled(1..=side as Value, random));
    let places = rows.iter().flat_map(|row| columns.iter().map(move |column| row * side + column));
    places.map(|place| digits[usize::from(values[place]) - 1]).collect()
}

/// The three boxes of a diagonal share no house, and can always be completed.
fn classic(random: &mut Random) -> Vec<Value> {
    let (mut givens, mut values) = ([0; 81], Vec::new());
    for corner in [0, 30, 60] {
        for (place, digit) in shuffled(1..=9, random).into_iter().enumerate() {
            givens[corner + place / 3 * 9 + place % 3] = digit;
        }
    }
    let mut keep = |digits: &[u8; 81]| {
        values.extend(digits.map(Value::from));
        true
    };
    search(Start::Givens(&givens), 1, &mut || true, Some(&mut keep));
    values
}

/// Swaps digits between two lines that cross the same boxes, until neither has a repeat.
fn swap_cycle(values: &mut [Value], side: usize, group: usize, [across, along]: [usize; 2], random: &mut Random) {
    let line = random.random_range(0..side);
    let other = line / group * group + (line + random.random_range(1..group)) % group;
    let mut next = Some(random.random_range(0..side));
    while let Some(at) = next {
        let value = |at: usize| line * across + at * along;
        values.swap(value(at), other * across + at * along);
        next = (0..side).find(|&twin| twin != at && values[value(twin)] == values[value(at)]);
    }
}

/// Row by row, each a random matching of columns to the digits that they lack. By Hall's theorem there always is one.
pub(super) fn latin_square(side: usize, random: &mut Random) -> Vec<Value> {
    let (mut lacking, mut values) = (vec![(1 << side) - 1; side], vec![0; side * side]);
    for row in shuffled(0..side, random) {
        let mut column_of = [None; 32];
        for column in shuffled(0..side, random) {
            find_digit(column, &lacking, &mut column_of, &mut 0, random);
        }
        for (digit, column) in column_of.into_iter().enumerate().filter_map(|(digit, column)| Some((digit, column?))) {
            values[row * side + column] = digit as Value + 1;
            lacking[column] &= !(1 << digit);
        }
    }
    values
}

/// Gives a column a digit, moving other columns on to other digits if it must.
fn find_digit(
    column: usize,
    lacking: &[Digits],
    column_of: &mut [Option<usize>; 32],
    tried: &mut Digits,
    random: &mut Random,
) -> bool {
    while let Some(digit) = any_digit(lacking[column] & !*tried, random) {
        *tried |= 1 << digit;
        if column_of[digit].is_none_or(|holder| find_digit(holder, lacking, column_of, tried, random)) {
            column_of[digit] = Some(column);
            return true;
        }
    }
    false
}

pub(super) fn any_digit(digits: Digits, random: &mut Random) -> Option<usize> {
    let rank = random.random_range(0..digits.count_ones().max(1));
    crate::deduce::each_digit(digits).nth(rank as usize).map(|digit| digit as usize)
}

/// Each row is the one above, shifted. Below a side of 13 there are no other pandiagonal squares.
fn pandiagonal_square(side: usize, random: &mut Random) -> Vec<Value> {
    let is_coprime =
        |number: usize| (2..=number).all(|factor| !(number.is_multiple_of(factor) && side.is_multiple_of(factor)));
    let shifts = shuffled(2..side - 1, random);
    let shift = shifts.into_iter().find(|&shift| (shift - 1..=shift + 1).all(is_coprime)).unwrap_or(2);
    let digits = shuffled(1..=side as Value, random);
    (0..side * side).map(|place| digits[(place / side * shift + place) % side]).collect()
}
