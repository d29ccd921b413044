//! The two ways in which forums write a 9x9 Killer on one line.

use crate::error::{Fault, Parsed};
use crate::shapes::all_cells;
use crate::text::number;
use crate::{Entry, ReadOptions};
use gridpuzzle_families::{Cell, Clue, ClueKind, Family, Grid};
use std::collections::BTreeMap;

/// The sums from 0, which is none, to 45.
const SUMS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";

/// The step to another cell of the same cage.
fn pointer(symbol: u8) -> Option<(i16, i16)> {
    let at = b"`^'< >,v.".iter().position(|&known| known == symbol && known != b' ')? as i16;
    Some((at / 3 - 1, at % 3 - 1))
}

fn sum(symbol: u8) -> Option<u64> {
    SUMS.bytes().position(|known| known == symbol).map(|sum| sum as u64)
}

fn has_pointers(line: &str) -> bool {
    let is_known = |symbol| pointer(symbol).is_some() || sum(symbol).is_some();
    line.len() == 81 && line.matches(['<', '^', '`']).count() >= 9 && line.bytes().all(is_known)
}

/// Whether the diagonals count, and the numbers.
fn numbered(line: &str) -> Option<(bool, &str)> {
    let rest = line.strip_prefix("3x3:")?;
    Some((rest.starts_with('d'), rest.strip_prefix('d').unwrap_or(rest).strip_prefix(":k:")?))
}

pub(crate) fn recognises(line: &str) -> bool {
    has_pointers(line) || numbered(line).is_some()
}

pub(crate) fn read(line: &str, options: &ReadOptions) -> Parsed<Entry> {
    let (has_diagonals, sums) = match numbered(line) {
        Some((has_diagonals, numbers)) => (has_diagonals, numbered_cages(numbers)?),
        None => (false, pointed_cages(line)?),
    };
    let mut cages = BTreeMap::<Label, Vec<Cell>>::new();
    for (label, cell) in sums.into_iter().zip(all_cells(9, 9)) {
        label.into_iter().for_each(|label| cages.entry(label).or_default().push(cell));
    }
    let cage = |((_, sum), cells): (Label, _)| Clue::new(ClueKind::Cage((sum > 0).then_some(sum)), cells);
    let diagonals = [ClueKind::Diagonal, ClueKind::AntiDiagonal].into_iter().filter(|_| has_diagonals);
    let clues = cages.into_iter().map(cage).chain(diagonals.map(Clue::from));
    options.finish(Grid::builder(Family::KillerSudoku, 9, 9).clues(clues), line)
}

/// What tells a cage from the others, and its sum.
type Label = (usize, u64);

/// Each number is 256 times the sum, plus the number of the cage. A cell with no sum is in no cage.
fn numbered_cages(numbers: &str) -> Parsed<Vec<Option<Label>>> {
    let fields: Vec<_> = numbers.trim_end_matches(':').split(':').take(100).collect();
    if fields.len() != 81 {
        return Err(Fault::expected("81 numbers between colons", numbers));
    }
    let label = |field: &str| {
        let code: usize = number(field, "a cage's number plus 256 times its sum")?;
        Ok((code >= 256).then_some((code % 256, code as u64 / 256)))
    };
    fields.into_iter().map(label).collect()
}

/// One cell of each cage holds its sum, and the others point the way to it.
fn pointed_cages(line: &str) -> Parsed<Vec<Option<Label>>> {
    let index = |cell: Cell| usize::from(9 * cell.row + cell.column);
    let symbol = |cell: Cell| line.as_bytes()[index(cell)];
    let follow = |cell: &Cell| {
        let (down, right) = pointer(symbol(*cell))?;
        cell.offset(down, right).filter(|next| next.row < 9 && next.column < 9)
    };
    let label = |cell| {
        let mut way = std::iter::successors(Some(cell), follow).take(81);
        let label = way.find_map(|cell| Some((index(cell), sum(symbol(cell))?)));
        label.map(Some).ok_or_else(|| Fault::new(&line[index(cell)..], format!("the way from {cell} leads to no sum")))
    };
    all_cells(9, 9).map(label).collect()
}
