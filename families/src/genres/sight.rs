//! A clue that counts the unshaded cells in line with it, up to the first shaded ones.

use crate::genre::{Direction, Givens};
use crate::recipe::{Printed, Sample};
use crate::{Cell, Grid, Lattice, Value};
use gridpuzzle_model::constraint::sum;
use gridpuzzle_model::{Number, Role, Spec};

pub(super) fn clue(_: &Grid, lattice: &Lattice, cell: Cell, seen: Value, spec: &mut Spec) {
    spec.say(format_args!("The numbered cell {cell} is unshaded")).named("number").that(!lattice.shaded(cell));
    if seen == Givens::HIDDEN {
        return;
    }
    let others = usize::from(seen) - 1;
    let rays = Direction::ALL.map(|direction| lattice.ray(cell, direction.step()).take(others + 1));
    let arms = Direction::ALL.map(|direction| {
        let longest = lattice.ray(cell, direction.step()).take(others).count() as Number;
        let way = ["up", "down", "left", "right"][direction as usize];
        spec.labelled(0..=longest, Role::Determined, format_args!("the view {way} from {cell}"))
    });
    let mut saying = spec.say(format_args!("{cell} sees {seen} unshaded cells, itself included")).named("sight");
    saying.that(sum(arms, others as i64..=others as i64));
    for (arm, ray) in arms.into_iter().zip(rays) {
        for (other, before) in ray.zip(0..) {
            let shaded = lattice.shaded(other);
            saying.clause([arm.within(..=before), !shaded]);
            saying.clause([!arm.is(before), shaded]);
        }
    }
}

/// A number in so many of a hundred unshaded cells. Most will be taken away, and each makes that slower.
pub(super) fn print(sample: &Sample, percent: usize) -> Printed {
    let seen = |cell: Cell| {
        let arm =
            |direction: Direction| sample.lattice.ray(cell, direction.step()).take_while(|&it| !sample.is_shaded(it));
        let has_number = !sample.is_shaded(cell) && sample.symmetric_roll(cell) % 100 < percent;
        has_number.then(|| 1 + Direction::ALL.into_iter().flat_map(arm).count() as Value)
    };
    Ok(sample.givens(seen))
}

pub(super) fn literals(grid: &Grid) -> usize {
    let numbers = grid.printed_cells().map(|(_, seen)| seen).filter(|&seen| seen != Givens::HIDDEN);
    numbers.map(|seen| 8 * (4 * usize::from(seen)).min(grid.rows() + grid.columns())).sum()
}
