//! Irregular regions, with a solution.

use super::judge::Judge;
use super::plan::Plan;
use super::{GenerateError, Random, fill};
use crate::deduce::Place;
use gridpuzzle_families::{Grid, Value};
use rand::{Rng, seq::IndexedRandom};

/// Up to this side the solver soon fills regions that were drawn without regard to digits.
const LARGEST_FREE_SIDE: usize = 11;

pub(super) fn fill(
    plan: &Plan,
    judge: &mut Judge,
    random: &mut Random,
) -> Result<Option<(Grid, Vec<Value>)>, GenerateError> {
    let (blank, side) = (&plan.blank, plan.blank.side());
    let shape = blank.box_shape();
    if side > LARGEST_FREE_SIDE && shape.0 > 1 && blank.clues().is_empty() {
        let (values, mut regions) = (fill::sudoku(shape, random), Regions::strips(plan, shape.1));
        (0..40 * side * side).for_each(|_| regions.trade(|a, b| values[a] == values[b], random));
        return Ok(Some((regions.grid(), values)));
    }
    let mut regions = Regions::strips(plan, if shape.0 > 1 { shape.1 } else { side.isqrt() });
    let trades = if side > LARGEST_FREE_SIDE { side } else { 3 * side * side };
    (0..trades).for_each(|_| regions.trade(|_, _| true, random));
    let grid = regions.grid();
    Ok(judge.fill(&grid, random)?.solutions.pop().map(|solution| (grid, solution.values().to_vec())))
}

struct Regions<'a> {
    plan: &'a Plan<'a>,
    region_of: Vec<usize>,
    members: Vec<Vec<Place>>,
}

impl<'a> Regions<'a> {
    /// Cuts upright strips of about this width into regions, each snaking down so that they are connected.
    fn strips(plan: &'a Plan, width: usize) -> Self {
        let side = plan.blank.side();
        let strip = |column: usize| column * (side / width) / side;
        let mut places: Vec<Place> = (0..side * side).collect();
        places.sort_by_key(|place| {
            let (row, column) = (place / side, place % side);
            (strip(column), row, if row % 2 == 0 { column } else { side - column })
        });
        let mut region_of = vec![0; places.len()];
        places.iter().enumerate().for_each(|(rank, &place)| region_of[place] = rank / side);
        Self { plan, region_of, members: places.chunks(side).map(Vec::from).collect() }
    }

    /// Tries to swap a cell each way between two regions that touch.
    fn trade(&mut self, may_swap: impl Fn(Place, Place) -> bool, random: &mut Random) {
        let neighbours = &self.plan.neighbours;
        let given = random.random_range(0..self.region_of.len());
        let own = self.region_of[given];
        let other = neighbours[given].choose(random).map_or(own, |&beside| self.region_of[beside]);
        if own == other {
            return;
        }
        let touches = |place: Place| neighbours[place].iter().any(|&at| at != given && self.region_of[at] == own);
        let offers: Vec<_> = self.members[other].iter().filter(|&&at| may_swap(given, at) && touches(at)).collect();
        let Some(&&taken) = offers.choose(random) else { return };
        self.swap(given, taken);
        let is_whole = |start: Place| {
            let region = self.region_of[start];
            self.plan.reach(start, |place| self.region_of[place] == region).len() == self.members[region].len()
        };
        if !(is_whole(given) && is_whole(taken)) {
            self.swap(given, taken);
        }
    }

    fn swap(&mut self, a: Place, b: Place) {
        for (leaving, joining) in [(a, b), (b, a)] {
            let members = &mut self.members[self.region_of[leaving]];
            members.retain(|&place| place != leaving);
            members.push(joining);
        }
        self.region_of.swap(a, b);
    }

    fn grid(mut self) -> Grid {
        self.members.iter_mut().for_each(|members| members.sort_unstable());
        self.members.sort_unstable();
        let regions = self.members.iter().map(|members| members.iter().map(|&at| self.plan.cells[at]).collect());
        self.plan.blank.to_builder().regions(regions.collect()).build().expect("trades keep the regions' sizes")
    }
}
