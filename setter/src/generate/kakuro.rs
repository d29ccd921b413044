//! Kakuro: a pattern of blocks, then digits that are changed one at a time until their sums fix them.

use super::cages::clue;
use super::fill::any_digit;
use super::judge::{Attempt, Draft, Glance, Judge, Start, shuffled};
use super::plan::Plan;
use super::{GenerateError, Random};
use crate::deduce::{Cage, Houses, Operation, Pencil, Place, Strength};
use gridpuzzle_families::{Cell, Family, Grid, Solution, Value};
use gridpuzzle_logic::Level;
use rand::{Rng, seq::IndexedRandom};

/// The share of the playing area that is white, in percent.
const LEAST_WHITE: usize = 55;
const MOST_WHITE: usize = 76;
const CHANGES_A_CELL: usize = 150;
/// After so many changes with no gain, the digits round an open cell are drawn afresh.
const STALL: usize = 400;
const MOST_SHAKES: usize = 20;

pub(super) fn attempt(plan: &Plan, judge: &mut Judge, random: &mut Random) -> Attempt {
    let (strength, longest) = if judge.wants_at_most(Level::Easy) { (Strength::Easy, 5) } else { (Strength::Full, 8) };
    let Some(pattern) = Pattern::random(plan, longest, random) else { return Ok(None) };
    let Some(mut runs) = Runs::filled(&pattern, random) else { return Ok(None) };
    if !runs.settle(strength, judge, random)? {
        return Ok(None);
    }
    judge.finish(runs, Start::Deduced, random)
}

#[derive(Clone)]
struct Pattern<'a> {
    plan: &'a Plan<'a>,
    white: Vec<bool>,
}

impl<'a> Pattern<'a> {
    /// Blocks cells of long runs and wide open areas first, since those are what make sums ambiguous.
    fn random(plan: &'a Plan, longest: usize, random: &mut Random) -> Option<Self> {
        let mut pattern = Self { plan, white: vec![true; plan.cells.len()] };
        let places = shuffled(0..plan.cells.len(), random);
        let is_long = |pattern: &Self, place: Place| pattern.lengths(place).iter().any(|&length| length > longest);
        for &place in &places {
            if is_long(&pattern, place) || pattern.is_in_open_area(place) {
                pattern.try_to_block(place);
            }
        }
        for &place in &places {
            if pattern.share() > MOST_WHITE {
                pattern.try_to_block(place);
            }
        }
        // A few runs may stay longer than wanted, as large grids always have some that cannot be cut.
        places.iter().all(|&place| pattern.lengths(place).iter().all(|&length| length <= 9)).then_some(pattern)
    }

    fn whites(&self) -> impl Iterator<Item = Place> {
        (0..self.white.len()).filter(|&place| self.white[place])
    }

    fn share(&self) -> usize {
        100 * self.whites().count() / self.white.len()
    }

    fn step(&self, place: Place, down: i16, right: i16) -> Option<Place> {
        let cell = self.plan.cells[place].offset(down, right).filter(|&cell| self.plan.blank.contains(cell))?;
        Some(usize::from(cell.row) * self.plan.blank.columns() + usize::from(cell.column)).filter(|&at| self.white[at])
    }

    /// The white cells from this one on, in one direction.
    fn ray(&self, place: Place, down: i16, right: i16) -> impl Iterator<Item = Place> {
        std::iter::successors(self.step(place, 0, 0), move |&from| self.step(from, down, right))
    }

    /// Of the two runs through a cell; 0 for a block.
    fn lengths(&self, place: Place) -> [usize; 2] {
        let both_ways = |(down, right)| self.ray(place, down, right).chain(self.ray(place, -down, -right)).count();
        [(0, 1), (1, 0)].map(|way| both_ways(way).saturating_sub(1))
    }

    /// Whether the cell is the middle of nine white ones, on runs that go further.
    fn is_in_open_area(&self, place: Place) -> bool {
        (0..9).all(|at| self.step(place, at / 3 - 1, at % 3 - 1).is_some())
            && self.lengths(place).iter().sum::<usize>() > 8
    }

    /// Blocks a cell, its images and any cells left in runs of one, if the rest stays in one large piece.
    fn try_to_block(&mut self, place: Place) {
        let (plan, mut next, mut due) = (self.plan, self.clone(), vec![place]);
        while let Some(place) = due.pop() {
            plan.images[place].iter().for_each(|&image| next.white[image] = false);
            let beside = plan.images[place].iter().flat_map(|&image| &plan.neighbours[image]);
            due.extend(beside.filter(|&&at| next.lengths(at).contains(&1)));
        }
        let lost = self.whites().count() - next.whites().count();
        let is_connected = |first| plan.reach(first, |at| next.white[at]).len() == next.whites().count();
        let is_modest = lost <= 4 * plan.images[place].len() && next.share() >= LEAST_WHITE;
        if is_modest && next.uses_every_line() && next.whites().next().is_some_and(is_connected) {
            *self = next;
        }
    }

    fn uses_every_line(&self) -> bool {
        let columns = self.plan.blank.columns();
        self.white.chunks(columns).all(|row| row.contains(&true))
            && (0..columns).all(|column| self.white[column..].iter().step_by(columns).any(|&white| white))
    }
}

/// Digits in the white cells, which alone have places here.
#[derive(Clone)]
struct Runs<'a> {
    pattern: &'a Pattern<'a>,
    cells: Vec<Cell>,
    runs: Vec<Cage>,
    /// For each cell, its run across and its run down.
    crossing: Vec<[usize; 2]>,
    values: Vec<Value>,
}

impl<'a> Runs<'a> {
    fn filled(pattern: &'a Pattern, random: &mut Random) -> Option<Self> {
        let whites: Vec<Place> = pattern.whites().collect();
        let (values, mut crossing, mut runs) = (vec![0; whites.len()], vec![[0; 2]; whites.len()], Vec::new());
        for &first in &whites {
            for (way, (down, right)) in [(0, 1), (1, 0)].into_iter().enumerate() {
                if pattern.step(first, -down, -right).is_none() {
                    let places = pattern.ray(first, down, right).filter_map(|at| whites.binary_search(&at).ok());
                    let run = Cage::new(places, Operation::Distinct, &values);
                    run.places().for_each(|place| crossing[place][way] = runs.len());
                    runs.push(run);
                }
            }
        }
        let cells = whites.iter().filter_map(|&place| pattern.plan.cells[place].offset(1, 1)).collect();
        let mut runs = Self { pattern, cells, runs, crossing, values };
        for place in 0..whites.len() {
            let digit =
                (0..20).find_map(|_| runs.other_digit(place, random).or_else(|| runs.make_room(place, random)))?;
            runs.set(place, digit);
        }
        Some(runs)
    }

    fn mates(&self, place: Place) -> impl Iterator<Item = Place> {
        self.crossing[place].into_iter().flat_map(|run| self.runs[run].places())
    }

    /// A digit that neither of the cell's runs has.
    fn other_digit(&self, place: Place, random: &mut Random) -> Option<Value> {
        let free = self.mates(place).fold(0x3fe, |free, mate| free & !(1 << self.values[mate]));
        any_digit(free, random).map(|digit| digit as Value)
    }

    /// Changes an earlier cell of the same runs, which may free a digit for this one.
    fn make_room(&mut self, place: Place, random: &mut Random) -> Option<Value> {
        let mate = *self.mates(place).filter(|&mate| mate < place).collect::<Vec<_>>().choose(random)?;
        self.set(mate, self.other_digit(mate, random)?);
        self.other_digit(place, random)
    }

    fn set(&mut self, place: Place, digit: Value) {
        self.values[place] = digit;
        self.crossing[place].into_iter().for_each(|run| self.runs[run].retarget(&self.values));
    }

    /// Changes all the digits in the runs of one of some cells.
    fn shake(&mut self, open: &[Place], random: &mut Random) {
        let around: Vec<Place> = open.choose(random).into_iter().flat_map(|&place| self.mates(place)).collect();
        for place in around {
            self.other_digit(place, random).into_iter().for_each(|digit| self.set(place, digit));
        }
    }

    /// Changes digits where the deductions stop, and keeps the changes that leave about as few candidates or fewer.
    fn settle(&mut self, strength: Strength, judge: &mut Judge, random: &mut Random) -> Result<bool, GenerateError> {
        let houses = Houses::none(self.values.len());
        let doubt = |runs: &Self| {
            let mut pencil = Pencil::new(&houses);
            pencil.solve_with(&runs.runs, strength);
            let spare = pencil.open_cells().map(|place| pencil.marks[place].count_ones() + 1).sum::<u32>();
            (spare, pencil.open_cells().collect::<Vec<_>>())
        };
        let (mut spare, mut open) = doubt(self);
        let mut best = spare;
        let mut since_best = 0;
        for _ in 0..CHANGES_A_CELL * self.values.len() {
            since_best = if spare < best { 0 } else { since_best + 1 };
            best = best.min(spare);
            if since_best > MOST_SHAKES * STALL {
                break;
            }
            if since_best % STALL == STALL - 1 {
                self.shake(&open, random);
                (spare, open) = doubt(self);
            }
            let Some(&(mut place)) = open.choose(random) else { return Ok(true) };
            if random.random_ratio(1, 4) {
                place = *self.mates(place).collect::<Vec<_>>().choose(random).unwrap_or(&place);
            }
            let (old, Some(new)) = (self.values[place], self.other_digit(place, random)) else { continue };
            judge.spend(self.values.len() as u64 / 4)?;
            self.set(place, new);
            let after = doubt(self);
            if after.0 <= spare + 2 * random.random::<u32>().trailing_zeros() {
                (spare, open) = after;
            } else {
                self.set(place, old);
            }
        }
        Ok(false)
    }
}

impl Draft for Runs<'_> {
    type Move = Place;

    fn grid(&self) -> Grid {
        let area = &self.pattern.plan.blank;
        let (rows, columns) = (area.rows() + 1, area.columns() + 1);
        let all = (0..rows * columns).map(|place| Cell::new(place / columns, place % columns));
        let blocks = all.filter(|cell| self.cells.binary_search(cell).is_err());
        let builder = blocks.fold(Grid::builder(Family::Kakuro, rows, columns), |builder, cell| builder.block(cell));
        let clues = self.runs.iter().map(|run| clue(run, |place| self.cells[place]));
        builder.clues(clues).build().expect("every line of white cells is a run")
    }

    fn solution(&self) -> Solution {
        Solution::new(self.values.clone())
    }

    fn moves(&self) -> Vec<Place> {
        (0..self.values.len()).cycle().take(3 * self.values.len()).collect()
    }

    fn after(&self, &place: &Place, random: &mut Random) -> Option<Self> {
        let mut changed = self.clone();
        changed.set(place, self.other_digit(place, random)?);
        Some(changed)
    }

    fn glance(&self, top: Level) -> Glance {
        let is_solved = Pencil::new(&Houses::none(self.values.len())).solve_with(&self.runs, Strength::Full);
        Glance::of_digits(is_solved.then_some(Level::Medium), top, false)
    }
}
