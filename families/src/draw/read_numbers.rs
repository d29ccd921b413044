//! Reading a grid of numbers back from its drawing, in which the clues' numbers stand too.

use crate::{Grid, Solution, Value};
use std::ops::Range;

/// The numbers that some text shows, if it is just what [`Grid::format_solution`] draws for them, right or wrong.
pub(super) fn read_numbers(grid: &Grid, text: &str) -> Option<Solution> {
    let count = grid.cells().count();
    if !grid.has_digits() || grid.clues().is_empty() || grid.lattice().len() != count || text.len() < 2 * count {
        return None;
    }
    let drawn = |values: Vec<Value>| grid.format_solution(&Solution::new(values));
    // The cells are where two fillings look different.
    let [low, high] = [grid.digits().min()?, grid.max_value()].map(|digit| lines(&drawn(vec![digit; count])));
    let places: Vec<Vec<Range<usize>>> = low.iter().zip(&high).map(|(low, high)| differences(low, high)).collect();
    lines(text).windows(high.len()).find_map(|shown| {
        let numbers = shown.iter().zip(&places).flat_map(|(line, places)| places.iter().map(|at| number(line, at)));
        let values: Vec<Value> = numbers.collect::<Option<_>>()?;
        let fits = values.len() == count && values.iter().all(|&value| value <= grid.max_value());
        (fits && lines(&drawn(values.clone())) == shown).then(|| Solution::new(values))
    })
}

/// Our own drawings have minus signs and dots that a reader has usually made plain in the text.
fn lines(text: &str) -> Vec<Vec<char>> {
    let plain = text.replace('−', "-").replace(['·', '•'], ".");
    plain.lines().map(str::trim).filter(|line| !line.is_empty()).map(|line| line.chars().collect()).collect()
}

/// The numbers of `high` that `low` does not have in the same place.
fn differences(low: &[char], high: &[char]) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut start = 0;
    for run in high.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        let place = start..start + run.len();
        start = place.end;
        if run[0].is_ascii_digit() && low.get(place.clone()) != Some(run) {
            found.push(place);
        }
    }
    found
}

fn number(line: &[char], place: &Range<usize>) -> Option<Value> {
    line.get(place.clone())?.iter().collect::<String>().trim().parse().ok()
}
