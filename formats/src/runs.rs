//! A Kakuro as it is drawn: white cells, and sums in the black cell before each run.

use crate::shapes::all_cells;
use crate::writer::{Lost, Written, require};
use gridpuzzle_families::{Cell, Clue, ClueKind, Family, Grid, GridBuilder};
use std::collections::{BTreeMap, BTreeSet};

/// The steps along a run across and a run down.
const WAYS: [(i16, i16); 2] = [(0, 1), (1, 0)];

/// Makes a cage of each run. `sums` has those across, then those down, each keyed by its black cell; 0 is no sum.
pub(crate) fn kakuro(
    rows: usize,
    columns: usize,
    white: &BTreeSet<Cell>,
    sums: [&BTreeMap<Cell, u64>; 2],
) -> GridBuilder {
    let all = all_cells(rows, columns);
    let black: Vec<_> = all.filter(|cell| !white.contains(cell)).collect();
    let mut builder = black.iter().fold(Grid::builder(Family::Kakuro, rows, columns), |all, &cell| all.block(cell));
    let mut in_a_run = BTreeSet::new();
    for ((down, right), sums) in WAYS.into_iter().zip(sums) {
        let next = |cell: &Cell| cell.offset(down, right).filter(|next| white.contains(next));
        for start in &black {
            let run: Vec<_> = std::iter::successors(next(start), next).collect();
            let sum = sums.get(start).copied().filter(|&sum| sum > 0);
            if run.len() > 1 || run.len() == 1 && sum.is_some() {
                in_a_run.extend(run.iter().copied());
                builder = builder.clue(Clue::new(ClueKind::Cage(sum), run));
            }
        }
    }
    builder.clues(white.difference(&in_a_run).map(|&lone| Clue::new(ClueKind::Cage(None), [lone])))
}

/// The sums of a Kakuro that has nothing else, as [`kakuro`] takes them.
pub(crate) fn sums(grid: &Grid) -> Written<[BTreeMap<Cell, u64>; 2]> {
    for cell in grid.cells() {
        require(cell.row > 0 && cell.column > 0, || Lost::new(format!("the white cell {cell} on the clue border")))?;
        require(grid.given(cell).is_none(), || Lost::new(format!("the given in {cell}")))?;
    }
    let mut sums = [BTreeMap::new(), BTreeMap::new()];
    for clue in grid.clues() {
        let ClueKind::Cage(target) = clue.kind else { return Err(Lost::rule(clue)) };
        let mut cells = clue.cells.clone();
        cells.sort_unstable();
        let mut place = |((down, right), sums): ((i16, i16), &mut BTreeMap<Cell, u64>)| {
            let start = cells[0].offset(-down, -right).filter(|&start| !grid.contains(start))?;
            let next = |cell: &Cell| cell.offset(down, right).filter(|&next| grid.contains(next));
            std::iter::successors(next(&start), next).eq(cells.iter().copied()).then_some(())?;
            target.is_none_or(|sum| sum > 0 && *sums.entry(start).or_insert(sum) == sum).then_some(())
        };
        WAYS.into_iter().zip(&mut sums).find_map(&mut place).ok_or_else(|| Lost::rule(clue))?;
    }
    Ok(sums)
}
