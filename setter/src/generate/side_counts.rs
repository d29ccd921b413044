//! One loop along the edges, with counts of the sides of a cell that it takes.

use super::Random;
use super::clues::{Answer, Clues, Hint};
use super::judge::{Attempt, Glance, Judge, Start, shuffled};
use super::plan::Plan;
use crate::deduce::{Edges, Place};
use gridpuzzle_families::Value;
use gridpuzzle_logic::Level;
use rand::{Rng, seq::IndexedRandom};

/// The chance in 16 of moving a cell across the loop, by how many of its sides are on the loop. The loop tends to
/// grow longer, and so winds through the whole grid.
const CHANCES: [u32; 5] = [0, 16, 5, 1, 0];
const STIRS_A_CELL: usize = 8;
const MOST_REPAIRS: usize = 40;

pub(super) fn attempt(plan: &Plan, judge: &mut Judge, random: &mut Random) -> Attempt {
    let (rows, columns) = (plan.blank.rows(), plan.blank.columns());
    let (mut shape, blank) = (Shape::grown(rows, columns, random), Edges::new(rows, columns));
    let mut unsettled: Vec<Place> = (0..rows * columns).collect();
    for _ in 0..MOST_REPAIRS {
        shape.stir(&unsettled, random);
        let (counts, mut edges) = (shape.counts(), blank.clone());
        counts.iter().enumerate().for_each(|(place, &count)| edges.give(place, count));
        if !edges.solve() {
            unsettled = (0..counts.len()).filter(|&place| edges.is_open(place)).collect();
        } else if shape.fills_grid() {
            let hints = shuffled(plan.orbits().map(Hint::Givens), random);
            let answer = Answer { plan, base: &plan.blank, shown: &counts, solution: &shape.edges(), houses: None };
            let draft = Clues { answer: &answer, hints: hints.iter().collect() };
            return judge.finish(draft.thinned(blank), Start::Easy, random);
        } else {
            break;
        }
    }
    Ok(None)
}

/// Looking this many rounds ahead finds about what the rater finds at each level.
pub(super) fn glance(mut edges: Edges, solution: &[Value], top: Level) -> Glance {
    let depths = [(Level::Easy, 1), (Level::Medium, 3), (Level::Hard, 10)].into_iter();
    let mut depths = depths.skip(usize::from(top == Level::Hard));
    match depths.find(|&(level, rounds)| level <= top && edges.solve_looking_ahead(rounds, solution)) {
        Some((level, _)) => Glance::AtMost(level),
        None if top <= Level::Hard => Glance::Stuck,
        None => Glance::Unknown,
    }
}

/// The cells inside the loop, with a rim of outside cells round the grid.
struct Shape {
    rows: usize,
    columns: usize,
    inside: Vec<bool>,
}

impl Shape {
    /// A tree that branches from one cell until it has no room.
    fn grown(rows: usize, columns: usize, random: &mut Random) -> Self {
        let mut shape = Self { rows, columns, inside: vec![false; (rows + 2) * (columns + 2)] };
        let root = shape.at(random.random_range(0..rows * columns));
        shape.inside[root] = true;
        let mut frontier = shape.sides(root).to_vec();
        while !frontier.is_empty() {
            let at = frontier.swap_remove(random.random_range(0..frontier.len()));
            let is_cell = (1..=rows).contains(&(at / (columns + 2))) && (1..=columns).contains(&(at % (columns + 2)));
            if is_cell && !shape.inside[at] && shape.count(at) == 1 && shape.may_flip(at) {
                shape.inside[at] = true;
                frontier.extend(shape.sides(at));
            }
        }
        shape
    }

    fn stir(&mut self, places: &[Place], random: &mut Random) {
        for _ in 0..STIRS_A_CELL * places.len() {
            let Some(at) = places.choose(random).map(|&place| self.at(place)) else { return };
            if random.random_range(0..16) < CHANCES[usize::from(self.count(at))] && self.may_flip(at) {
                self.inside[at] ^= true;
            }
        }
    }

    fn at(&self, place: Place) -> usize {
        (place / self.columns + 1) * (self.columns + 2) + place % self.columns + 1
    }

    fn sides(&self, at: usize) -> [usize; 4] {
        [at - 1, at + 1, at - self.columns - 2, at + self.columns + 2]
    }

    fn count(&self, at: usize) -> Value {
        self.sides(at).into_iter().map(|side| Value::from(self.inside[side] != self.inside[at])).sum()
    }

    /// For a cell beside the loop: it stays one loop if the eight cells around change side just twice.
    fn may_flip(&self, at: usize) -> bool {
        let [left, right, up, down] = self.sides(at);
        let ring = [up - 1, up, up + 1, right, down + 1, down, down - 1, left, up - 1].map(|at| self.inside[at]);
        ring.windows(2).filter(|pair| pair[0] != pair[1]).count() == 2
    }

    fn counts(&self) -> Vec<Value> {
        (0..self.rows * self.columns).map(|place| self.count(self.at(place))).collect()
    }

    /// Whether the loop reaches all four sides.
    fn fills_grid(&self) -> bool {
        let (count, columns) = (self.rows * self.columns, self.columns);
        let sides = [
            (0, 1, columns),
            (count - columns, 1, columns),
            (0, columns, self.rows),
            (columns - 1, columns, self.rows),
        ];
        sides
            .into_iter()
            .all(|(first, step, length)| (0..length).any(|index| self.inside[self.at(first + index * step)]))
    }

    /// In the order of a grid's keys.
    fn edges(&self) -> Vec<Value> {
        let width = self.columns + 2;
        let block = |rows: usize, columns: usize, step: usize| {
            let cells = (1..=rows).flat_map(move |row| (1..=columns).map(move |column| row * width + column));
            cells.map(move |at| Value::from(self.inside[at] != self.inside[at - step]))
        };
        block(self.rows + 1, self.columns, width).chain(block(self.rows, self.columns + 1, 1)).collect()
    }
}
