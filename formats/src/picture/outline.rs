//! The rim of a group of cells.

use super::pen::{CELL, point, through};
use gridpuzzle_families::Cell;
use std::collections::{BTreeSet, HashSet};

/// East, south, west and north: each is a right turn from the one before.
const WAYS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
/// Where in a cell the clockwise side that runs each way starts.
const STARTS: [(i32, i32); 4] = [(0, 0), (1, 0), (1, 1), (0, 1)];

/// Path data for closed lines `inset` inside the rim, holes included.
pub fn outline(cells: &[Cell], inset: f64) -> String {
    let inside: HashSet<(i32, i32)> = cells.iter().map(|cell| (cell.column.into(), cell.row.into())).collect();
    let mut sides = BTreeSet::new();
    for (&(x, y), way) in inside.iter().flat_map(|cell| (0..4).map(move |way| (cell, way))) {
        let outward = WAYS[(way + 3) % 4];
        if !inside.contains(&(x + outward.0, y + outward.1)) {
            sides.insert((x + STARTS[way].0, y + STARTS[way].1, way));
        }
    }
    let mut data = String::new();
    while let Some(&first) = sides.first() {
        data += &trace(&mut sides, first, inset);
    }
    data
}

/// Follows one loop and uses up its sides. Turning right first keeps cells that only share a corner apart.
fn trace(sides: &mut BTreeSet<(i32, i32, usize)>, first: (i32, i32, usize), inset: f64) -> String {
    let inward = |way: usize| point(WAYS[way].0.into(), WAYS[way].1.into()).turned() * inset;
    let ((mut x, mut y, mut way), mut corners) = (first, Vec::new());
    loop {
        (x, y) = (x + WAYS[way].0, y + WAYS[way].1);
        let Some(next) = [1, 0, 3].map(|turn| (way + turn) % 4).into_iter().find(|&next| sides.remove(&(x, y, next)))
        else {
            unreachable!("as many sides leave a grid point as reach it")
        };
        if next != way {
            corners.push(point(x.into(), y.into()) * CELL + inward(way) + inward(next));
        }
        way = next;
        if (x, y, way) == first {
            return through(corners) + "Z";
        }
    }
}
