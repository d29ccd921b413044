//! What a player can know of a puzzle while fog covers part of it.

use crate::{Cell, Clue, ClueKind, Grid};
use std::collections::BTreeSet;

impl Grid {
    /// The puzzle as far as it shows once the digits in `correct` have been entered. Every solution of the whole
    /// puzzle solves it.
    ///
    /// Rules about the whole grid, regions and clues outside it always show. A clue that runs into the fog says only
    /// what holds however it goes on.
    #[must_use]
    pub fn revealed(&self, correct: &[Cell]) -> Self {
        let covered = Covered(self.cells_under_fog(correct).into_iter().collect());
        if covered.0.is_empty() || !self.givens_are_answers() {
            return self.clone();
        }
        let clues = self.clues().iter().flat_map(|clue| covered.visible_part(self, clue));
        let hidden_givens = covered.0.iter().filter(|&&cell| self.given(cell).is_some());
        let builder = hidden_givens.fold(self.to_builder(), |builder, &cell| builder.blank(cell));
        // A family that needs a clue in every cell, such as KenKen, cannot leave any out.
        builder.without_clues().clues(clues).build().unwrap_or_else(|_| self.clone())
    }
}

struct Covered(BTreeSet<Cell>);

impl Covered {
    fn is_clear(&self, cell: Cell) -> bool {
        !self.0.contains(&cell.place())
    }

    fn shows_whole(&self, clue: &Clue) -> bool {
        clue.cells.iter().all(|&cell| self.is_clear(cell)) && clue.parts().iter().all(|part| self.shows_whole(part))
    }

    fn visible_part(&self, grid: &Grid, clue: &Clue) -> Vec<Clue> {
        use ClueKind::*;
        let cells = &clue.cells[..];
        let same_over = |cells: Vec<Cell>| Clue::new(clue.kind.clone(), cells);
        let clear = || cells.iter().copied().filter(|&cell| self.is_clear(cell));
        match clue.kind {
            NegativeWhiteDot(_) | NegativeBlackDot(_) | NegativeXv => {
                vec![same_over([cells.to_vec(), self.hidden_borders()].concat())]
            }
            _ if clue.kind.is_outside() || self.shows_whole(clue) => vec![clue.clone()],
            _ if clear().next().is_none() => Vec::new(),
            // Half of a mark on a border tells what it is.
            WhiteDot(_) | BlackDot(_) | Xv(_) | Less => vec![clue.clone()],
            Allowed(_) | Odd | Even | RowIndex | ColumnIndex | BoxIndex => vec![same_over(clear().collect())],
            Whispers(_) | Entropic | Modular(_) | Nabner | ParityLine | SameDifference | Sequence | GroupLine(_) => {
                self.stretches(cells).into_iter().map(same_over).collect()
            }
            // Without its bulb, a stretch has no direction.
            Thermometer | SlowThermometer => self.first_stretch(cells).into_iter().map(same_over).collect(),
            Renban => self.stretches(cells).into_iter().map(|cells| Clue::new(AllDifferent, cells)).collect(),
            Arrow(1) => self.first_stretch(cells).into_iter().map(|cells| arrow_so_far(grid, cells)).collect(),
            Cage(total) => self.cage_so_far(cells, total),
            _ => Vec::new(),
        }
    }

    /// The pairs of side neighbours that are both covered, two by two.
    fn hidden_borders(&self) -> Vec<Cell> {
        let pairs = |&cell: &Cell| [cell.offset(0, 1), cell.offset(1, 0)].map(|other| Some([cell, other?]));
        self.0.iter().flat_map(pairs).flatten().filter(|[_, other]| self.0.contains(other)).flatten().collect()
    }

    /// Each run of a line's clear cells, with the covered cells that it is seen to lead into.
    fn stretches(&self, line: &[Cell]) -> Vec<Vec<Cell>> {
        let mut stretches = Vec::new();
        let mut start = 0;
        for run in line.chunk_by(|&a, &b| self.is_clear(a) == self.is_clear(b)) {
            let end = start + run.len();
            if self.is_clear(run[0]) {
                stretches.push(line[start.saturating_sub(1)..line.len().min(end + 1)].to_vec());
            }
            start = end;
        }
        stretches
    }

    fn first_stretch(&self, line: &[Cell]) -> Option<Vec<Cell>> {
        self.stretches(line).into_iter().next().filter(|_| self.is_clear(line[0]))
    }

    /// Cells that are seen to share a cage differ, and those with its total add up to no more.
    fn cage_so_far(&self, cage: &[Cell], total: Option<u64>) -> Vec<Clue> {
        let corner = cage.iter().min().filter(|&&corner| self.is_clear(corner));
        let mut unseen: BTreeSet<Cell> = cage.iter().copied().filter(|&cell| self.is_clear(cell)).collect();
        let mut clues = Vec::new();
        while let Some(first) = unseen.pop_first() {
            let piece = self.piece_of(cage, first);
            unseen.retain(|cell| !piece.contains(cell));
            if let Some(total) = total.filter(|_| corner == Some(&first)) {
                let sums = (0..=total).map(|sum| Clue::new(ClueKind::Sum(sum), piece.clone()));
                clues.push(ClueKind::AnyOf(sums.collect()).into());
            }
            clues.extend((piece.len() > 1).then(|| Clue::new(ClueKind::Cage(None), piece)));
        }
        clues
    }

    /// The cells that open borders join to a clear cell of a cage.
    fn piece_of(&self, cage: &[Cell], first: Cell) -> Vec<Cell> {
        let touch = |a: Cell, b: Cell| a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1;
        let mut piece = vec![first];
        let mut next = 0;
        while let Some(&cell) = piece.get(next) {
            let joins = |&&other: &&Cell| touch(cell, other) && (self.is_clear(cell) || self.is_clear(other));
            let joined: Vec<Cell> = cage.iter().filter(joins).filter(|it| !piece.contains(it)).copied().collect();
            piece.extend(joined);
            next += 1;
        }
        piece
    }
}

/// The bulb is at least the sum of the cells that follow it.
fn arrow_so_far(grid: &Grid, cells: Vec<Cell>) -> Clue {
    let weights: Vec<i32> = std::iter::once(1).chain(vec![-1; cells.len() - 1]).collect();
    let leaves = |rest: i32| Clue::new(ClueKind::WeightedSum(rest, weights.clone()), cells.clone());
    ClueKind::AnyOf((0..=grid.max_value().into()).map(leaves).collect()).into()
}

#[cfg(test)]
mod tests {
    use crate::{Cell, Clue, ClueKind, Family, Fog, Grid, Solver};

    fn row(row: usize, columns: std::ops::Range<usize>) -> Vec<Cell> {
        columns.map(|column| Cell::new(row, column)).collect()
    }

    fn fogged(clue: Clue, lit: Vec<Cell>) -> Grid {
        let builder = Grid::builder(Family::Sudoku, 4, 4).given(Cell::new(3, 3), 1).clue(clue);
        builder.build().unwrap().with_fog(Some(Fog::new(lit)))
    }

    #[test]
    fn a_line_shows_as_far_as_it_is_seen_to_go() {
        let thermometer = Clue::new(ClueKind::Thermometer, row(0, 0..4));
        let from_bulb = fogged(thermometer.clone(), row(0, 0..1)).revealed(&[]);
        assert_eq!(from_bulb.clues(), [Clue::new(ClueKind::Thermometer, row(0, 0..2))]);
        assert_eq!(from_bulb.given(Cell::new(3, 3)), None);
        assert_eq!(fogged(thermometer.clone(), row(0, 2..3)).revealed(&[]).clues(), []);
        let cleared = fogged(thermometer.clone(), row(0, 0..1)).revealed(&[Cell::new(1, 2), Cell::new(2, 2)]);
        assert_eq!((cleared.clues(), cleared.given(Cell::new(3, 3))), (&[thermometer][..], Some(1)));
    }

    #[test]
    fn what_is_revealed_keeps_every_solution() {
        let bent = [row(0, 0..2), row(1, 1..2)].concat();
        let kinds = [ClueKind::Cage(Some(7)), ClueKind::Arrow(1), ClueKind::Renban, ClueKind::Whispers(2)];
        let clues = kinds.into_iter().map(|kind| Clue::new(kind, bent.clone())).chain([ClueKind::NegativeXv.into()]);
        for clue in clues {
            let grid = fogged(clue.clone(), row(0, 0..1));
            let revealed = grid.revealed(&[]);
            let solutions = |grid: &Grid| Solver::new().max_solutions(None).solve(grid).solutions;
            let (all, possible) = (solutions(&grid), solutions(&revealed));
            assert!(all.len() < possible.len(), "{clue:?}");
            assert!(all.iter().all(|it| possible.iter().any(|other| other.values() == it.values())), "{clue:?}");
        }
    }
}
