//! A Futoshiki's signs: those across, row by row, then those down, column by column.

use crate::error::{Fault, Parsed};
use crate::shapes::share_a_side;
use crate::writer::{Lost, Written, require};
use gridpuzzle_families::{Cell, Clue, ClueKind, Grid};
use std::collections::BTreeMap;

/// The pairs of side neighbours, in the order of the signs. Tatham's wall lists use the same order.
pub(crate) fn inner_edges(side: usize) -> impl Iterator<Item = [Cell; 2]> + Clone {
    let lines = move || (0..side).flat_map(move |line| (1..side).map(move |place| (line, place)));
    let across = lines().map(|(row, column)| [Cell::new(row, column - 1), Cell::new(row, column)]);
    across.chain(lines().map(|(column, row)| [Cell::new(row - 1, column), Cell::new(row, column)]))
}

pub(crate) fn require_count(found: usize, count: usize, place: &str) -> Parsed<()> {
    if found == count { Ok(()) } else { Err(Fault::new(place, format!("expected {count} signs, found {found}"))) }
}

pub(crate) fn read(signs: &[&str], side: usize, place: &str) -> Parsed<Vec<Clue>> {
    require_count(signs.len(), 2 * side * (side - 1), place)?;
    let clue = |(&sign, [first, second]): (&&str, [Cell; 2])| match sign {
        "-" => None,
        "<" => Some(Ok(Clue::new(ClueKind::Less, [first, second]))),
        ">" => Some(Ok(Clue::new(ClueKind::Less, [second, first]))),
        _ => Some(Err(Fault::expected("`<`, `>` or `-`", sign))),
    };
    signs.iter().zip(inner_edges(side)).filter_map(clue).collect()
}

/// The signs across and the signs down, if the grid has no other rule.
pub(crate) fn write(grid: &Grid) -> Written<[String; 2]> {
    let mut signs = BTreeMap::new();
    for clue in grid.clues() {
        let (ClueKind::Less, &[small, large]) = (&clue.kind, &clue.cells[..]) else { return Err(Lost::rule(clue)) };
        let sign = if small < large { '<' } else { '>' };
        let on_edge = *signs.entry([small.min(large), small.max(large)]).or_insert(sign);
        require(share_a_side(small, large) && on_edge == sign, || Lost::rule(clue))?;
    }
    let mut across: String = inner_edges(grid.side()).map(|edge| signs.get(&edge).unwrap_or(&'-')).collect();
    let down = across.split_off(across.len() / 2);
    Ok([across, down])
}
