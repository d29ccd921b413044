//! Puzzles in which things are placed in cells.

use super::{blanks, common, givens, markings, says};
use crate::tests::geometry::{from_side, groups, in_sight, lines, rooms, share_side, touch};
use crate::{Cell, Grid, Spot, Value};

fn touches_none(others: &[Cell], cell: Cell) -> bool {
    !others.iter().any(|&other| touch(other, cell))
}

pub fn akaris(grid: &Grid) -> Vec<Vec<Value>> {
    let numbers = givens(grid);
    let walls: Vec<Cell> = numbers.iter().map(|&(wall, _)| wall).collect();
    let white = blanks(grid);
    let is_lit =
        |bulbs: &[Cell], cell| bulbs.contains(&cell) || in_sight(grid, cell, &walls).any(|it| bulbs.contains(&it));
    let is_right = |bulbs: &[Cell]| {
        let beside = |wall| bulbs.iter().filter(|&&bulb| share_side(bulb, wall)).count();
        numbers.iter().all(|&(wall, number)| says(number, beside(wall))) && white.iter().all(|&it| is_lit(bulbs, it))
    };
    markings(white.clone(), |bulbs, cell| !is_lit(bulbs, cell), is_right)
}

pub fn star_battles(grid: &Grid) -> Vec<Vec<Value>> {
    let wanted = usize::from(grid.parameter().unwrap());
    let houses = [&lines(grid), rooms(grid)].concat();
    let has_room = |stars: &[Cell], cell: Cell| {
        // The stars come in reading order, so the rows above this one are finished.
        stars.len() / wanted == usize::from(cell.row)
            && houses.iter().filter(|house| house.contains(&cell)).all(|house| common(house, stars) < wanted)
    };
    markings(
        grid.cells(),
        |stars, cell| touches_none(stars, cell) && has_room(stars, cell),
        |stars| houses.iter().all(|house| common(house, stars) == wanted),
    )
}

/// Whether each tree can have a tent of its own, with no tent left over.
fn can_pair(trees: &[Cell], tents: &[Cell]) -> bool {
    let Some((&tree, other_trees)) = trees.split_first() else { return tents.is_empty() };
    let mut beside = (0..tents.len()).filter(|&at| share_side(tree, tents[at]));
    beside.any(|at| can_pair(other_trees, &[&tents[..at], &tents[at + 1..]].concat()))
}

pub fn tents(grid: &Grid) -> Vec<Vec<Value>> {
    let trees: Vec<Cell> = givens(grid).into_iter().map(|(tree, _)| tree).collect();
    markings(blanks(grid), touches_none, |tents| {
        let is_met = |(spot, count): (Spot, &[Value])| match spot {
            Spot::Outside(side, line) => says(count[0], common(&from_side(grid, side, line), tents)),
            _ => panic!("{spot} is not outside"),
        };
        can_pair(&trees, tents) && grid.marks().all(is_met)
    })
}

/// The marked cells hold a `/`. A point has the name of the cell below it and to its right.
pub fn slants(grid: &Grid) -> Vec<Vec<Value>> {
    let points =
        Vec::from_iter((0..=grid.rows()).flat_map(|row| (0..=grid.columns()).map(move |at| Cell::new(row, at))));
    let is_right = |rising: &[Cell]| {
        let ends = |cell: Cell| if rising.contains(&cell) { [(0, 1), (1, 0)] } else { [(0, 0), (1, 1)] };
        let diagonal = |cell: Cell| ends(cell).map(|(down, right)| cell.offset(down, right).unwrap());
        let diagonals: Vec<[Cell; 2]> = grid.cells().map(diagonal).collect();
        let is_met = |(spot, count): (Spot, &[Value])| match spot {
            Spot::Point(point) => says(count[0], diagonals.iter().filter(|ends| ends.contains(&point)).count()),
            _ => panic!("{spot} is not a point"),
        };
        // With no loop, each diagonal joins two groups of points into one.
        grid.marks().all(is_met) && groups(&points, &diagonals) == points.len() - diagonals.len()
    };
    markings(grid.cells(), |_, _| true, is_right)
}
