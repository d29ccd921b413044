//! The regions of a Jigsaw Sudoku, written as a label for each cell.

use crate::shapes::{all_cells, share_a_side};
use crate::values::side_of;
use gridpuzzle_families::{Cell, limits};
use std::collections::BTreeMap;

/// The regions, if the text is a layout. A solution has each symbol as often, but never in two cells that touch.
pub(crate) fn regions(labels: &str) -> Option<Vec<Vec<Cell>>> {
    let side = side_of(labels.len()).filter(|side| (4..=limits::SYMBOLS).contains(side))?;
    if !may_be_layout(labels.as_bytes(), side) {
        return None;
    }
    let mut regions = BTreeMap::<u8, Vec<Cell>>::new();
    labels.bytes().zip(all_cells(side, side)).for_each(|(label, cell)| regions.entry(label).or_default().push(cell));
    let mut regions: Vec<_> = regions.into_values().collect();
    regions.sort_unstable();
    let is_joined = |cells: &[Cell]| cells.iter().all(|&cell| cells.iter().any(|&other| share_a_side(cell, other)));
    regions.iter().all(|cells| cells.len() == side && is_joined(cells)).then_some(regions)
}

/// Whether the first cell has the label of a neighbour, and as many cells have that label as a region does.
#[inline]
pub(crate) fn may_be_layout(labels: &[u8], side: usize) -> bool {
    // Counting in bytes lets the compiler vectorise the loop, and a chunk is short enough for a byte.
    let count = |chunk: &[u8]| chunk.iter().fold(0u8, |count, &label| count + u8::from(label == labels[0]));
    let first_size = || labels.chunks(u8::MAX.into()).map(|chunk| usize::from(count(chunk))).sum::<usize>();
    (labels[0] == labels[1] || labels[0] == labels[side]) && first_size() == side
}
