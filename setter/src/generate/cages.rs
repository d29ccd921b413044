//! Killer Sudoku and KenKen: cages are cut until quick deductions solve them, and joined to make them harder.

use super::Random;
use super::fill::{Filled, fill};
use super::judge::{Attempt, Draft, Glance, Judge, Start, shuffled};
use super::plan::Plan;
use crate::deduce::{Cage, Houses, Operation, Pencil, Place, Strength};
use gridpuzzle_families::{Cell, Clue, ClueKind, Family, Grid, Solution, Value};
use gridpuzzle_logic::Level;
use rand::Rng;

/// The most cells in a cage of a first draft, and in one that was made harder.
const USUAL_CAGE: usize = 4;
const LARGEST_CAGE: usize = 5;

pub(super) fn attempt(plan: &Plan, judge: &mut Judge, random: &mut Random) -> Attempt {
    let Some(Filled { grid, houses: Some(houses), values }) = fill(plan, judge, random)? else { return Ok(None) };
    let is_easy = grid.family() == Family::KenKen || judge.wants_at_most(Level::Easy);
    let (strength, start) = if is_easy { (Strength::Easy, Start::Easy) } else { (Strength::Full, Start::Deduced) };
    let mut cages = Cages::single_cells(Board { plan, base: &grid, houses: &houses, values: &values, strength });
    cages.gather(random);
    cages.cut_until_solved(random);
    // Published puzzles have few cages of one cell. The limit eases, since some symmetries and sizes need more.
    let most_singles = plan.cells.len() / if is_easy { 12 } else { 27 } + judge.attempts as usize / 8;
    // With many digits a sum says little.
    let most_singles = most_singles + plan.cells.len() * grid.side().saturating_sub(12) / 200;
    if !cages.absorb_singles(most_singles, random) {
        return Ok(None);
    }
    judge.finish(cages, start, random)
}

#[derive(Clone, Copy)]
struct Board<'a> {
    plan: &'a Plan<'a>,
    base: &'a Grid,
    houses: &'a Houses,
    values: &'a [Value],
    strength: Strength,
}

#[derive(Clone)]
struct Cages<'a> {
    board: Board<'a>,
    cages: Vec<Cage>,
    owner: Vec<usize>,
}

impl<'a> Cages<'a> {
    fn single_cells(board: Board<'a>) -> Self {
        let places = 0..board.values.len();
        let operation = if board.base.family() == Family::KenKen { Operation::Sum } else { Operation::Distinct };
        let cages = places.clone().map(|place| Cage::new([place], operation, board.values));
        Self { board, cages: cages.collect(), owner: places.collect() }
    }

    fn size(&self, place: Place) -> usize {
        self.cages[self.owner[place]].cells.len()
    }

    /// Pairs cells off, attaches those left over, then joins a few pairs.
    fn gather(&mut self, random: &mut Random) {
        let borders = shuffled(self.board.plan.borders(), random);
        for &[a, b] in &borders[..borders.len() / 3] {
            self.join([a, b], 2, random);
        }
        for most in [3, USUAL_CAGE] {
            for &[a, b] in &borders {
                if self.size(a).min(self.size(b)) == 1 {
                    self.join([a, b], most, random);
                }
            }
        }
        for &border in borders.iter().rev().take(borders.len() / 16) {
            self.join(border, USUAL_CAGE, random);
        }
    }

    /// Joins the cages at a border and at its images, unless one would be too large or repeat a Killer's digit.
    fn join(&mut self, [a, b]: [Place; 2], most: usize, random: &mut Random) -> bool {
        if self.owner[a] == self.owner[b] || !self.may_join(a, b, most) {
            return false;
        }
        let images = &self.board.plan.images;
        let before = (images[a].len() > 1).then(|| self.clone());
        for (&a, &b) in images[a].iter().zip(&images[b]) {
            if self.owner[a] == self.owner[b] {
                continue;
            }
            if let Some(before) = before.as_ref().filter(|_| !self.may_join(a, b, most)) {
                self.clone_from(before);
                return false;
            }
            let leaving = self.remove(self.owner[b]);
            let staying = self.remove(self.owner[a]);
            self.add(staying.places().chain(leaving.places()), random);
        }
        true
    }

    fn may_join(&self, a: Place, b: Place, most: usize) -> bool {
        let digits =
            |at: Place| self.cages[self.owner[at]].places().fold(0u32, |set, at| set | 1 << self.board.values[at]);
        self.size(a) + self.size(b) <= most
            && (self.board.base.family() == Family::KenKen || digits(a) & digits(b) == 0)
    }

    fn remove(&mut self, index: usize) -> Cage {
        let cage = self.cages.swap_remove(index);
        self.cages.get(index).into_iter().flat_map(Cage::places).for_each(|place| self.owner[place] = index);
        cage
    }

    fn add(&mut self, places: impl Iterator<Item = Place> + Clone, random: &mut Random) {
        places.clone().for_each(|place| self.owner[place] = self.cages.len());
        let values = self.board.values;
        let operation = match self.board.base.family() == Family::KenKen {
            true => choose_operation(places.clone().map(|place| values[place]), random),
            false => Operation::Distinct,
        };
        self.cages.push(Cage::new(places, operation, values));
    }

    /// Takes some cells, and their images, out of their cage. What is left of it may fall apart.
    fn cut(&mut self, piece: &[Place], random: &mut Random) {
        let plan = self.board.plan;
        for motion in 0..plan.images[piece[0]].len() {
            let is_cut = |place: Place| piece.iter().any(|&own| plan.images[own][motion] == place);
            for &own in piece {
                let mut left: Vec<Place> = self.remove(self.owner[plan.images[own][motion]]).places().collect();
                while let Some(&first) = left.first() {
                    let part = plan.reach(first, |place| left.contains(&place) && is_cut(place) == is_cut(first));
                    left.retain(|place| !part.contains(place));
                    self.add(part.into_iter(), random);
                }
            }
        }
    }

    fn cut_until_solved(&mut self, random: &mut Random) {
        // A cut can lose what was deduced from the whole cage, so the last word goes to a fresh start.
        loop {
            let mut pencil = Pencil::new(self.board.houses);
            if self.solve(&mut pencil) {
                return;
            }
            while let Some(piece) = self.piece_to_cut(&pencil, random) {
                self.cut(&piece, random);
                self.solve(&mut pencil);
            }
        }
    }

    /// Half of a large cage that is still open, or else one open cell.
    fn piece_to_cut(&self, pencil: &Pencil, random: &mut Random) -> Option<Vec<Place>> {
        let open = shuffled(pencil.open_cells(), random);
        let half = open.iter().filter(|&&place| self.size(place) >= 4).find_map(|&place| {
            let mut mates = self.board.plan.neighbours[place].iter().filter(|&&at| self.owner[at] == self.owner[place]);
            mates.next().filter(|_| mates.next().is_none()).map(|&mate| vec![place, mate])
        });
        let telling = open.iter().take(8).max_by_key(|&&place| (self.size(place), pencil.marks[place].count_ones()));
        half.or(telling.map(|&place| vec![place]))
    }

    /// Joins cages of one cell to others while the puzzle stays solved, until few enough are left.
    fn absorb_singles(&mut self, most: usize, random: &mut Random) -> bool {
        let singles = |cages: &Self| cages.cages.iter().filter(|cage| cage.cells.len() == 1).count();
        let mut borders = shuffled(self.board.plan.borders(), random);
        borders.retain(|&[a, b]| self.size(a).min(self.size(b)) == 1);
        borders.sort_by_key(|&[a, b]| self.size(a) + self.size(b));
        for [a, b] in borders {
            if singles(self) <= most {
                break;
            }
            if self.size(a).min(self.size(b)) == 1 {
                let mut joined = self.clone();
                if joined.join([a, b], USUAL_CAGE, random) && joined.solve(&mut Pencil::new(self.board.houses)) {
                    *self = joined;
                }
            }
        }
        singles(self) <= most
    }

    fn solve(&self, pencil: &mut Pencil) -> bool {
        let strength = self.board.strength;
        pencil.solve_with(&self.cages, strength)
            || strength == Strength::Full && pencil.solve_with(&[&self.cages[..], &self.innies()].concat(), strength)
    }

    /// What is left of each house without the cages that lie wholly in it: the rule of 45.
    fn innies(&self) -> Vec<Cage> {
        let mut within = vec![0; self.cages.len()];
        let innies = self.board.houses.full.iter().map(|house| {
            let places = || house.iter().map(|&place| usize::from(place));
            places().for_each(|place| within[self.owner[place]] += 1);
            let rest = places().filter(|&place| within[self.owner[place]] < self.size(place));
            let cage = Cage::new(rest, Operation::Distinct, self.board.values);
            places().for_each(|place| within[self.owner[place]] = 0);
            cage
        });
        innies.filter(|cage| cage.cells.len() <= LARGEST_CAGE).collect()
    }
}

fn choose_operation(mut digits: impl Iterator<Item = Value>, random: &mut Random) -> Operation {
    use Operation::*;
    let choices: &[Operation] = match (digits.next(), digits.next(), digits.next()) {
        (_, None, _) => &[Sum],
        (Some(a), Some(b), None) if a.max(b) % a.min(b) == 0 => {
            &[Quotient, Quotient, Quotient, Difference, Product, Sum]
        }
        (_, _, None) => &[Difference, Difference, Product, Sum],
        _ => &[Sum, Product],
    };
    choices[random.random_range(0..choices.len())]
}

/// The clue for a cage, with its cells in reading order.
pub(super) fn clue(cage: &Cage, cell_at: impl Fn(Place) -> Cell) -> Clue {
    let target = cage.target.into();
    let kind = match cage.operation {
        Operation::Distinct => ClueKind::Cage(Some(target)),
        Operation::Sum => ClueKind::Sum(target),
        Operation::Product => ClueKind::Product(target),
        Operation::Difference => ClueKind::Difference(target),
        Operation::Quotient => ClueKind::Quotient(target),
    };
    let mut clue = Clue::new(kind, cage.places().map(cell_at));
    clue.cells.sort_unstable();
    clue
}

impl Draft for Cages<'_> {
    type Move = [Place; 2];

    fn grid(&self) -> Grid {
        let mut clues: Vec<Clue> = self.cages.iter().map(|cage| clue(cage, |at| self.board.plan.cells[at])).collect();
        clues.sort_unstable_by_key(|clue| clue.cells[0]);
        self.board.base.to_builder().clues(clues).build().expect("cages read off a solution are well formed")
    }

    fn solution(&self) -> Solution {
        Solution::new(self.board.values.to_vec())
    }

    fn moves(&self) -> Vec<[Place; 2]> {
        self.board.plan.borders().collect()
    }

    fn after(&self, &border: &[Place; 2], random: &mut Random) -> Option<Self> {
        let mut joined = self.clone();
        joined.join(border, LARGEST_CAGE, random).then_some(joined)
    }

    fn glance(&self, top: Level) -> Glance {
        let mut pencil = Pencil::new(self.board.houses);
        match pencil.level(&self.cages) {
            None if self.board.strength == Strength::Full && self.solve(&mut pencil) => Glance::AtMost(Level::Medium),
            level => Glance::of_digits(level, top, true),
        }
    }
}
