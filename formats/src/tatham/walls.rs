//! Wall lists, which cut a square into cages or regions.

use super::encodings::run_length;
use crate::error::{Fault, Parsed};
use crate::signs::inner_edges;
use crate::text::Scanner;
use gridpuzzle_families::Cell;
use nom::character::complete::{satisfy, u16};
use petgraph::unionfind::UnionFind;
use std::collections::BTreeMap;

/// The one letter that has no wall after it, and the open edges that it stands for.
#[derive(Clone, Copy)]
pub(super) struct LongRun(char, usize);

pub(super) const SOLO: LongRun = LongRun('z', 26);
pub(super) const KEEN: LongRun = LongRun('y', 25);
/// Both games write long runs in a way that their own readers do not share.
const AS_WRITTEN: LongRun = LongRun('z', 25);

/// The groups of cells that open edges join, ordered by their first cells.
pub(super) fn groups(side: usize, text: &str, long_run: LongRun) -> Parsed<Vec<Vec<Cell>>> {
    let open = open_edges(side, text, long_run).or_else(|fault| open_edges(side, text, AS_WRITTEN).or(Err(fault)))?;
    let index = |cell: Cell| usize::from(cell.row) * side + usize::from(cell.column);
    let mut joined = UnionFind::new(side * side);
    for ([a, b], _) in inner_edges(side).zip(open).filter(|(_, open)| *open) {
        joined.union(index(a), index(b));
    }
    let mut groups = BTreeMap::<usize, Vec<Cell>>::new();
    for at in 0..side * side {
        groups.entry(joined.find_mut(at)).or_default().push(Cell::new(at / side, at % side));
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_unstable();
    Ok(groups)
}

fn open_edges(side: usize, text: &str, LongRun(long_letter, long_length): LongRun) -> Parsed<Vec<bool>> {
    let (count, mut open, mut scanner) = (2 * side * (side - 1) + 1, Vec::new(), Scanner::new(text));
    while !scanner.is_done() && open.len() <= count {
        let symbol =
            scanner.expect("`_` or a letter of a wall list", satisfy(|ch| ch == '_' || ch.is_ascii_lowercase()))?;
        for _ in 0..usize::from(scanner.accept(u16).unwrap_or(1)).min(count + 1) {
            if symbol == long_letter {
                open.resize(open.len() + long_length, true);
            } else {
                open.resize(open.len() + if symbol == '_' { 0 } else { run_length(symbol) }, true);
                open.push(false);
            }
        }
    }
    if open.len() == count {
        return Ok(open);
    }
    let found = if open.len() > count { "more".to_owned() } else { open.len().to_string() };
    Err(Fault::new(text, format!("expected a wall list of {count} edges, found {found}")))
}
