//! Heyawake: shade cells in rooms, so that no unshaded line spans three.

use super::shading;
use crate::genre::{Body, Frame, Genre, Givens, Link};
use crate::recipe::{Finish, Printed, Sample, Sampled};
use crate::{Cell, Grid, Lattice, Layer, Value};
use gridpuzzle_model::constraint::table;
use gridpuzzle_model::{Number, Spec};

/// A room's ways of being shaded are listed if there are no more than this, and they are found within so many steps.
const MOST_WAYS: usize = 64;
const MOST_STEPS: usize = 2000;

/// With more cells than this for each that is shaded, a list says little that the count does not.
const SPARSEST: usize = 4;

pub(super) static GENRE: Genre = Genre {
    name: "heyawake",
    title: "Heyawake",
    rules: |_| {
        "Shade cells that do not share a side, and leave the rest connected. A number counts the shaded cells of \
         its room. No straight line of unshaded cells crosses two walls."
            .to_owned()
    },
    givens: Givens::Numbers { low: 0, high: 40_000, may_hide: true },
    frame: Frame::Corner,
    rooms: true,
    answer: &[Layer::Shading],
    state,
    clue: Some(clue),
    strengthen,
    link: Some(Link { names: &["heyawake"], body: Body::RoomCounts }),
    recipe: Sampled::new(print, Finish::AddClues).recipe(10, 4..=20),
    ..Genre::PLAIN
};

fn state(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    shading::apart_and_connected(grid, lattice, spec);
    let mut saying = spec.say("No straight line of unshaded cells crosses two walls").named("span");
    for line in lattice.lines().map(|line| line.cells) {
        let mut last_wall = None;
        for wall in (1..line.len()).filter(|&at| grid.room_of(line[at - 1]) != grid.room_of(line[at])) {
            if let Some(earlier) = last_wall.replace(wall) {
                saying.clause(shading::shaded(lattice, &line[earlier - 1..=wall]));
            }
        }
    }
}

fn clue(grid: &Grid, lattice: &Lattice, cell: Cell, number: Value, spec: &mut Spec) {
    if number != Givens::HIDDEN {
        let room = &grid.rooms()[grid.room_of(cell)];
        spec.say(format_args!("The room of {cell} has {number} of its cells shaded"))
            .named("count")
            .count(shading::shaded(lattice, room), &[number.into()]);
    }
}

/// A crowded room has few ways to be shaded, which search would otherwise have to find again and again.
fn strengthen(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    for (cell, number) in grid.printed_cells() {
        let room = &grid.rooms()[grid.room_of(cell)];
        if room.len() <= (SPARSEST * usize::from(number)).min(64)
            && (2..=room.len()).contains(&number.into())
            && let Some(ways) = ways(lattice, room, number.into())
        {
            let rows = ways.iter().map(|way| (0..room.len()).map(|place| (way >> place & 1) as Number).collect());
            spec.imply().that(table(lattice.numbers_at(room), rows));
        }
    }
}

/// The sets of so many cells of a room that do not touch, and shut in no single cell. Bit `n` is the room's cell `n`.
fn ways(lattice: &Lattice, room: &[Cell], number: u32) -> Option<Vec<u64>> {
    let bit = |cell: Cell| room.binary_search(&cell).map_or(0, |place| 1 << place);
    let beside: Vec<u64> = room.iter().map(|&cell| lattice.neighbours(cell).map(bit).sum()).collect();
    let is_inner = |&(&cell, beside): &(&Cell, &u64)| lattice.neighbours(cell).count() == beside.count_ones() as usize;
    // In a tiny grid, the cell that is shut in may be the only unshaded one.
    let has_more = lattice.len() > 5;
    let fences: Vec<u64> =
        room.iter().zip(&beside).filter(is_inner).map(|(_, &fence)| fence).filter(|_| has_more).collect();

    let mut ways = Vec::with_capacity(MOST_WAYS + 1);
    // Each has the cells that are shaded, those that may yet be, and the number that is missing.
    let mut stack = Vec::with_capacity(room.len() + 1);
    stack.push((0, u64::MAX >> (64 - room.len()), number));
    for _ in 0..MOST_STEPS {
        let Some((shaded, free, missing)) = stack.pop() else { return (ways.len() <= MOST_WAYS).then_some(ways) };
        if missing == 0 {
            ways.extend(fences.iter().all(|fence| fence & !shaded != 0).then_some(shaded));
        } else if ways.len() > MOST_WAYS {
            break;
        } else if free.count_ones() >= missing {
            let first = free & free.wrapping_neg();
            stack.push((shaded, free ^ first, missing));
            stack.push((shaded | first, free & !first & !beside[first.trailing_zeros() as usize], missing - 1));
        }
    }
    None
}

fn print(sample: &Sample) -> Printed {
    Ok(sample.builder().regions(sample.rectangles(&[2, 3, 4, 4, 6, 6, 8, 9])?))
}
