//! Innies and outies: the sums that follow when cages are taken away from whole houses.

use super::Board;
use crate::{Cell, ClueKind, House, HouseKind};
use gridpuzzle_engine::Model;
use gridpuzzle_engine::rules::Sum;
use std::collections::HashSet;

/// The most houses in one area.
const LARGEST_AREA: usize = 8;

struct Cage<'a> {
    cells: &'a [Cell],
    target: i64,
}

/// Cells, each with a weight, and what they add up to.
type Equation = (Vec<(i32, Cell)>, i64);

struct Ledger<'a> {
    board: &'a Board<'a>,
    cages: Vec<Cage<'a>>,
    /// For each place of the rectangle, the cages that hold it.
    cages_at: Vec<Vec<usize>>,
    house_sum: i64,
    weights: Vec<i32>,
    /// For each cage, how many of its cells are in the area.
    overlaps: Vec<usize>,
}

/// The houses must each hold every digit.
pub(super) fn add(board: &Board<'_>, houses: &[House], model: &mut Model) {
    let Some(mut ledger) = Ledger::new(board).filter(|_| !houses.is_empty()) else { return };
    let mut posted = HashSet::new();
    let (mixed, pure, rest) = (5, 5, 8);
    for area in areas(houses) {
        for (kind, (terms, target)) in ledger.equations(&area).into_iter().enumerate() {
            let longest = match kind {
                0 if area.len() == 1 => rest,
                1 => mixed,
                _ => pure,
            };
            if terms.len() <= longest && posted.insert(canonical(&terms, target)) {
                model.add(Sum::weighted(terms.into_iter().map(|(weight, cell)| (weight, board.var(cell))), target));
            }
        }
    }
}

/// The same for an equation and its negation.
fn canonical(terms: &[(i32, Cell)], target: i64) -> Equation {
    let sign = terms.first().map_or(1, |&(weight, _)| weight.signum());
    (terms.iter().map(|&(weight, cell)| (sign * weight, cell)).collect(), i64::from(sign) * target)
}

/// Runs of neighbouring rows and of columns, and groups of up to three regions that touch.
fn areas(houses: &[House]) -> Vec<Vec<&House>> {
    let mut areas: Vec<Vec<&House>> = houses.iter().map(|house| vec![house]).collect();
    for lines in
        houses.chunk_by(|a, b| a.kind == b.kind).filter(|run| matches!(run[0].kind, HouseKind::Row | HouseKind::Column))
    {
        areas.extend(
            (2..=LARGEST_AREA.min(lines.len() - 1))
                .flat_map(|count| lines.windows(count))
                .map(|run| run.iter().collect()),
        );
    }
    let regions: Vec<&House> = houses.iter().filter(|house| house.kind == HouseKind::Region).take(16).collect();
    let touch = |a: &House, b: &House| {
        a.cells.iter().any(|x| b.cells.iter().any(|y| x.row.abs_diff(y.row) + x.column.abs_diff(y.column) == 1))
    };
    for (index, &middle) in regions.iter().enumerate() {
        let neighbours: Vec<usize> =
            (0..regions.len()).filter(|&other| other != index && touch(middle, regions[other])).collect();
        for (rank, &first) in neighbours.iter().enumerate() {
            areas.extend((first > index).then(|| vec![middle, regions[first]]));
            areas.extend(neighbours[rank + 1..].iter().map(|&second| vec![middle, regions[first], regions[second]]));
        }
    }
    areas
}

impl<'a> Ledger<'a> {
    fn new(board: &'a Board<'a>) -> Option<Self> {
        let grid = board.grid;
        let as_cage = |clue: &'a crate::Clue| match clue.kind {
            ClueKind::Cage(_) | ClueKind::Sum(_) | ClueKind::LittleKiller(_) | ClueKind::Xv(_) => {
                Some(Cage { cells: &clue.cells, target: i32::try_from(clue.kind.target()?).ok()?.into() })
            }
            _ => None,
        };
        let cages: Vec<Cage<'a>> = grid.clues().iter().filter_map(as_cage).collect();
        cages.first().filter(|_| grid.family().is_latin())?;
        let mut cages_at = vec![Vec::new(); board.variables.len()];
        for (index, cage) in cages.iter().enumerate() {
            cage.cells.iter().for_each(|&cell| cages_at[grid.index(cell)].push(index));
        }
        let house_sum = grid.digits().iter().map(i64::from).sum();
        Some(Self {
            board,
            overlaps: vec![0; cages.len()],
            weights: vec![0; cages_at.len()],
            cages,
            cages_at,
            house_sum,
        })
    }

    /// The area less the cages that lie wholly in it (its innies), less those that lie mostly in it (innies minus
    /// outies), and less all that touch it (its outies). There are none if no cage counts.
    fn equations(&mut self, area: &[&House]) -> Vec<Equation> {
        let mut touching = Vec::new();
        for &cage in
            area.iter().flat_map(|house| &house.cells).flat_map(|&cell| &self.cages_at[self.board.grid.index(cell)])
        {
            touching.extend((self.overlaps[cage] == 0).then_some(cage));
            self.overlaps[cage] += 1;
        }
        let tests: [fn(usize, usize) -> bool; 3] =
            [|inside, all| inside == all, |inside, all| 2 * inside > all, |_, _| true];
        let equations = tests.map(|counts| {
            let taken: Vec<usize> = touching
                .iter()
                .copied()
                .filter(|&cage| counts(self.overlaps[cage], self.cages[cage].cells.len()))
                .collect();
            self.subtract(area, &taken)
        });
        touching.into_iter().for_each(|cage| self.overlaps[cage] = 0);
        equations.into()
    }

    fn subtract(&mut self, area: &[&House], cages: &[usize]) -> Equation {
        let grid = self.board.grid;
        let added = area.iter().flat_map(|house| &house.cells).map(|&cell| (1, cell));
        let entries = added.chain(cages.iter().flat_map(|&cage| self.cages[cage].cells).map(|&cell| (-1, cell)));
        entries.clone().for_each(|(weight, cell)| self.weights[grid.index(cell)] += weight);
        let mut target =
            self.house_sum * area.len() as i64 - cages.iter().map(|&cage| self.cages[cage].target).sum::<i64>();
        let mut terms = Vec::new();
        for (_, cell) in entries {
            match (std::mem::take(&mut self.weights[grid.index(cell)]), grid.given(cell)) {
                (0, _) => {}
                (weight, Some(value)) => target -= i64::from(weight) * i64::from(value),
                (weight, None) => terms.push((weight, cell)),
            }
        }
        terms.sort_unstable_by_key(|&(_, cell)| cell);
        if cages.is_empty() { (Vec::new(), 0) } else { (terms, target) }
    }
}
