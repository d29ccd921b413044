//! Innies and outies: the sums that follow when cages are taken away from whole houses.

use crate::{Cell, Clue, ClueKind, Grid, House, HouseKind, Lattice, ValueSet};
use gridpuzzle_model::Spec;
use gridpuzzle_model::constraint::linear;
use smallvec::SmallVec;

/// Longer equations cost more than they prune.
const LONGEST_EQUATION: usize = 5;
/// The innies of one house all differ, so they prune like a cage and may be longer.
const MOST_INNIES_OF_A_HOUSE: usize = 8;
/// The most rows or columns in one area.
const LONGEST_RUN: usize = 8;
/// Regions past this many are taken only one at a time.
const MOST_COMBINED_REGIONS: usize = 64;

struct Cage<'a> {
    cells: &'a [Cell],
    /// How many of them are not given.
    open: usize,
    target: i64,
}

/// Indices of houses.
type Area = SmallVec<[usize; LONGEST_RUN]>;

/// Cells, each with a weight, and what they add up to. The first weight is positive.
type Equation = (SmallVec<[(Cell, i32); 8]>, i64);

struct Ledger<'a> {
    grid: &'a Grid,
    houses: &'a [House],
    cages: Vec<Cage<'a>>,
    /// For each house, how many open cells it has, and the cage of each that has one.
    contents: Vec<(usize, SmallVec<[u32; 12]>)>,
    house_sum: i64,
    /// Scratch space: a weight for each place of the rectangle, and for each cage its open cells in an area.
    weights: Vec<i32>,
    overlaps: Vec<usize>,
}

/// What the cells of a clue add up to, if it says.
pub(super) fn sum_of(clue: &Clue) -> Option<i64> {
    let is_sum =
        matches!(clue.kind, ClueKind::Cage(_) | ClueKind::Sum(_) | ClueKind::LittleKiller(_) | ClueKind::Xv(_));
    let target = clue.kind.target().filter(|_| is_sum && clue.cells.iter().all(|cell| cell.is_plain()));
    Some(i32::try_from(target?).ok()?.into())
}

/// The digits that the cells can hold, if those are just enough for a house. Pencil marks may leave out some of a grid's.
pub(super) fn digits_of_every_house(grid: &Grid) -> Option<ValueSet> {
    let mut digits = grid.digits();
    if digits.len() > grid.side() {
        let mut allowed = vec![digits; grid.rows() * grid.columns()];
        for clue in grid.clues() {
            let ClueKind::Allowed(values) = clue.kind else { continue };
            for &cell in clue.cells.iter().filter(|cell| cell.is_plain()) {
                allowed[grid.index(cell)] = allowed[grid.index(cell)] & values;
            }
        }
        let left = |cell| grid.given(cell).map_or(allowed[grid.index(cell)], |given| ValueSet::from_iter([given]));
        digits = grid.cells().fold(ValueSet::default(), |all, cell| all | left(cell));
    }
    (digits.len() == grid.side()).then_some(digits)
}

pub(crate) fn imply(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let sums_read_digits = grid.multipliers().next().is_none();
    if !sums_read_digits || !grid.clues().iter().any(|clue| sum_of(clue).is_some()) {
        return;
    }
    let Some(digits) = digits_of_every_house(grid) else { return };
    let houses = grid.family_houses();
    let mut ledger = Ledger::new(grid, &houses, digits);
    let mut equations = Vec::new();
    areas(grid, &houses).iter().for_each(|area| ledger.audit(area, &mut equations));
    equations.sort_unstable();
    equations.dedup();
    spec.imply().each(equations.into_iter().map(|(terms, target)| {
        linear(terms.into_iter().map(|(cell, weight)| (weight.into(), lattice.number(cell))), target..=target)
    }));
}

/// Single houses, runs of neighbouring rows and of columns, and groups of two or three regions that touch.
fn areas(grid: &Grid, houses: &[House]) -> Vec<Area> {
    let mut areas = Vec::new();
    for (first, house) in houses.iter().enumerate() {
        let is_line = matches!(house.kind, HouseKind::Row | HouseKind::Column);
        let alike = houses[first..]
            .iter()
            .take(if is_line { LONGEST_RUN } else { 1 })
            .take_while(|other| other.kind == house.kind);
        areas.extend((1..=alike.count()).map(|count| (first..first + count).collect::<Area>()));
    }
    let regions: Vec<usize> = (0..houses.len())
        .filter(|&house| houses[house].kind == HouseKind::Region)
        .take(MOST_COMBINED_REGIONS)
        .collect();
    let mut region_at = vec![0u64; grid.rows() * grid.columns()];
    for (index, &house) in regions.iter().enumerate() {
        houses[house].cells.iter().for_each(|&cell| region_at[grid.index(cell)] |= 1 << index);
    }
    for (index, &middle) in regions.iter().enumerate() {
        let around = houses[middle].cells.iter().flat_map(|&cell| grid.neighbours(cell));
        let touching = around.fold(0, |all, cell| all | region_at[grid.index(cell)]) & !(1 << index);
        let neighbours: Area =
            (0..regions.len()).filter(|other| touching >> other & 1 == 1).map(|other| regions[other]).collect();
        for (rank, &first) in neighbours.iter().enumerate() {
            areas.extend((first > middle).then(|| Area::from_slice(&[middle, first])));
            areas.extend(neighbours[rank + 1..].iter().map(|&second| Area::from_slice(&[middle, first, second])));
        }
    }
    areas
}

impl<'a> Ledger<'a> {
    fn new(grid: &'a Grid, houses: &'a [House], digits: ValueSet) -> Self {
        let open =
            |cells: &'a [Cell]| cells.iter().filter(|&&cell| grid.given(cell).is_none()).map(|&cell| grid.index(cell));
        let as_cage =
            |clue: &'a Clue| Some(Cage { target: sum_of(clue)?, cells: &clue.cells, open: open(&clue.cells).count() });
        let cages: Vec<Cage<'a>> = grid.clues().iter().filter_map(as_cage).collect();
        let mut cages_at = vec![SmallVec::<[u32; 4]>::new(); grid.rows() * grid.columns()];
        for (cage, index) in cages.iter().zip(0..) {
            open(cage.cells).for_each(|place| cages_at[place].push(index));
        }
        let content = |house: &'a House| {
            (open(&house.cells).count(), open(&house.cells).flat_map(|place| &cages_at[place]).copied().collect())
        };
        let contents = houses.iter().map(content).collect();
        let house_sum = digits.iter().map(i64::from).sum();
        Self {
            grid,
            houses,
            overlaps: vec![0; cages.len()],
            weights: vec![0; cages_at.len()],
            cages,
            contents,
            house_sum,
        }
    }

    /// Takes from an area the cages that lie wholly in it (leaving its innies), those that lie mostly in it (innies
    /// minus outies), and all that touch it (its outies). Keeps the equations that are short enough.
    fn audit(&mut self, area: &[usize], equations: &mut Vec<Equation>) {
        let mut touching = SmallVec::<[usize; 64]>::new();
        for &cage in area.iter().flat_map(|&house| &self.contents[house].1) {
            if self.overlaps[cage as usize] == 0 {
                touching.push(cage as usize);
            }
            self.overlaps[cage as usize] += 1;
        }
        let open: usize = area.iter().map(|&house| self.contents[house].0).sum();
        let innies = if area.len() == 1 { MOST_INNIES_OF_A_HOUSE } else { LONGEST_EQUATION };
        type Counts = fn(usize, usize) -> bool;
        let choices: [(Counts, usize); 3] = [
            (|inside, all| inside == all, innies),
            (|inside, all| 2 * inside > all, LONGEST_EQUATION),
            (|_, _| true, LONGEST_EQUATION),
        ];
        for (counts, longest) in choices {
            let taken = touching.iter().copied().filter(|&cage| counts(self.overlaps[cage], self.cages[cage].open));
            let (inside, all) = taken
                .clone()
                .fold((0, 0), |(inside, all), cage| (inside + self.overlaps[cage], all + self.cages[cage].open));
            // This is the equation's length unless cages overlap, and saves writing out most of them.
            if all > 0 && open.abs_diff(inside) + all.saturating_sub(inside) <= longest {
                let equation = self.subtract(area, &taken.collect::<SmallVec<[usize; 64]>>());
                equations.extend((equation.0.len() <= longest).then_some(equation));
            }
        }
        touching.into_iter().for_each(|cage| self.overlaps[cage] = 0);
    }

    fn subtract(&mut self, area: &[usize], cages: &[usize]) -> Equation {
        let grid = self.grid;
        let added = area.iter().flat_map(|&house| &self.houses[house].cells).map(|&cell| (cell, 1));
        let entries = added.chain(cages.iter().flat_map(|&cage| self.cages[cage].cells).map(|&cell| (cell, -1)));
        entries.clone().for_each(|(cell, weight)| self.weights[grid.index(cell)] += weight);
        let mut target =
            self.house_sum * area.len() as i64 - cages.iter().map(|&cage| self.cages[cage].target).sum::<i64>();
        let mut terms = SmallVec::<[(Cell, i32); 8]>::new();
        entries.for_each(|(cell, _)| match std::mem::take(&mut self.weights[grid.index(cell)]) {
            0 => {}
            weight => match grid.given(cell) {
                Some(value) => target -= i64::from(weight) * i64::from(value),
                None => terms.push((cell, weight)),
            },
        });
        terms.sort_unstable();
        let sign = terms.first().map_or(1, |&(_, weight)| weight.signum());
        terms.iter_mut().for_each(|(_, weight)| *weight *= sign);
        (terms, target * i64::from(sign))
    }
}
