//! Houses, clues and colours.

use super::{Layer, Violation, list};
use crate::part::marked_cells;
use gridpuzzle_families::{Cell, Clue, ClueKind, Grid, House, HouseKind, Key, Value};
use std::borrow::Cow;
use std::collections::HashSet;

/// A clue with blanks is tried with every filling of them, if there are no more than this.
const MOST_FILLINGS: usize = 1000;

pub(super) fn check(grid: &Grid, values: &[Option<Value>], found: &mut Vec<Violation>) {
    let (digits, colours) = values.split_at(grid.cells().count());
    let mut digits = Layer::new(grid, digits);
    // The houses that clues add are reported under the names of those clues.
    let bare =
        (grid.family().is_latin() && !grid.clues().is_empty()).then(|| grid.to_builder().without_clues().build());
    let bare = bare.and_then(Result::ok).map_or(Cow::Borrowed(grid), Cow::Owned);
    for house in bare.houses() {
        for (value, cells) in digits.repeats(house.cells.iter().copied()) {
            let (rule, name) = house_name(&house);
            found.push(Violation::at(rule, &cells, format!("{name} repeats {value} at {}", list(&cells))));
        }
    }
    for (index, clue) in grid.clues().iter().enumerate() {
        for (cells, fault) in faults(grid, clue, &mut digits) {
            let message = format!("rule {} ({clue}) {fault}", index + 1);
            found.push(Violation { clue: Some(index), ..Violation::at(clue.kind.name(), &cells, message) });
        }
    }
    if !colours.is_empty() {
        check_colours(grid, &digits, &Layer::new(grid, colours), found);
    }
}

fn house_name(house: &House) -> (&'static str, String) {
    let first = house.cells[0];
    match house.kind {
        HouseKind::Row => ("row", format!("row {}", first.row + 1)),
        HouseKind::Column => ("column", format!("column {}", first.column + 1)),
        HouseKind::Diagonal => ("diagonal", format!("the diagonal from {first}")),
        _ => ("region", format!("the region of {first}")),
    }
}

/// Where and how a clue is broken.
fn faults(grid: &Grid, clue: &Clue, digits: &mut Layer) -> Vec<(Vec<Cell>, String)> {
    let repeats = grid.distinct_groups(clue).into_iter().flat_map(|group| digits.repeats(group));
    let mut faults: Vec<_> =
        repeats.map(|(value, cells)| (cells.clone(), format!("repeats {value} at {}", list(cells)))).collect();
    let held = |cells: &[Cell], digits: &Layer| {
        list(cells.iter().map(|&cell| digits.get(cell).map_or(".".into(), |value| value.to_string())))
    };
    for pair in clashing_pairs(grid, clue, digits) {
        faults.push((pair.into(), format!("is broken by {} at {}", held(&pair, digits), list(pair))));
    }
    if faults.is_empty() && !may_hold(grid, clue, digits, &mut 0) {
        let by = if clue.cells.is_empty() { String::new() } else { format!(" by {}", held(&clue.cells, digits)) };
        faults.push((clue.cells.clone(), format!("is broken{by}")));
    }
    faults
}

/// The pairs of filled cells that break a rule about the whole grid, which would otherwise go without a place.
fn clashing_pairs(grid: &Grid, clue: &Clue, digits: &Layer) -> Vec<[Cell; 2]> {
    use ClueKind::*;
    let forbidden = match clue.kind {
        NonConsecutive | Miracle => vec![WhiteDot(1)],
        NegativeWhiteDot(gap) => vec![WhiteDot(gap)],
        NegativeBlackDot(ratio) => vec![BlackDot(ratio)],
        NegativeXv => vec![Xv(5), Xv(10)],
        AntiQueen(queens) => {
            let same = digits.repeats(grid.cells()).into_iter().filter(|&(value, _)| queens.contains(value));
            let pairs = same.flat_map(|(_, cells)| all_pairs(&cells).collect::<Vec<_>>());
            return pairs.filter(|[a, b]| a.row.abs_diff(b.row) == a.column.abs_diff(b.column)).collect();
        }
        _ => return Vec::new(),
    };
    let marked =
        if matches!(clue.kind, NonConsecutive | Miracle) { Vec::new() } else { marked_cells(grid.clues(), &clue.kind) };
    let exempt: HashSet<_> =
        marked.chunks(2).chain(clue.cells.chunks(2)).flat_map(|two| [[two[0], two[1]], [two[1], two[0]]]).collect();
    let is_forbidden = |pair: [Cell; 2]| {
        forbidden
            .iter()
            .any(|kind| grid.clue_holds(&Clue::new(kind.clone(), pair), &|cell| digits.get(cell).unwrap_or(0)))
    };
    let filled = side_pairs(grid).filter(|pair| pair.iter().all(|&cell| digits.get(cell).is_some()));
    filled.filter(|&pair| !exempt.contains(&pair) && is_forbidden(pair)).collect()
}

fn all_pairs(cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    cells.iter().enumerate().flat_map(|(at, &a)| cells[at + 1..].iter().map(move |&b| [a, b]))
}

fn side_pairs(grid: &Grid) -> impl Iterator<Item = [Cell; 2]> {
    grid.cells().flat_map(|a| grid.neighbours(a).filter(move |&b| a < b).map(move |b| [a, b]))
}

/// False only if the clue fails for every filling of the blanks that its definition reads.
/// It assumes the best of a rule about the whole grid, and once it has tried too many fillings.
fn may_hold(grid: &Grid, clue: &Clue, digits: &mut Layer, fillings: &mut usize) -> bool {
    let (blank, lowest) = (std::cell::Cell::new(None), grid.digits().min().unwrap_or(1));
    let value_of = |cell: Cell| {
        digits.get(cell).unwrap_or_else(|| {
            blank.set(blank.get().or(Some(cell)));
            lowest
        })
    };
    *fillings += 1;
    let is_global = clue.cells.is_empty() && clue.parts().is_empty();
    if grid.clue_holds(clue, &value_of) || *fillings > MOST_FILLINGS {
        return true;
    }
    let Some(cell) = blank.get() else { return false };
    let holds = is_global
        || grid.digits().iter().any(|digit| {
            digits.set(cell, Some(digit));
            may_hold(grid, clue, digits, fillings)
        });
    digits.set(cell, None);
    holds
}

/// Side neighbours differ in colour, and the colour that is named first holds the larger number.
fn check_colours(grid: &Grid, digits: &Layer, colours: &Layer, found: &mut Vec<Violation>) {
    for [a, b] in side_pairs(grid) {
        let Some((first, second)) = colours.get(a).zip(colours.get(b)) else { continue };
        let [high, low] = if first < second { [a, b] } else { [b, a] };
        let message = match digits.get(high).zip(digits.get(low)) {
            _ if first == second => format!("{a} and {b} have the same colour"),
            Some((larger, smaller)) if larger <= smaller => {
                format!("{high} outranks {low} in colour but not in number")
            }
            _ => continue,
        };
        found.push(Violation::new("colour", [Key::Colour(a), Key::Colour(b), Key::Cell(a), Key::Cell(b)], message));
    }
}
