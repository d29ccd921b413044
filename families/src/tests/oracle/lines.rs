//! Puzzles in which a loop or bridges are drawn. A loop is the list of the points that it visits in turn.

use super::{QUESTION, blanks, common, extend, givens, says};
use crate::genre::{Arrow, Direction};
use crate::tests::geometry::{groups, pairs, room, rooms, share_side};
use crate::{Cell, Grid, Value};
use std::sync::LazyLock;

/// The most points across or down that a loop can have.
const SIDE: usize = 5;

static LOOPS: LazyLock<Vec<Vec<Cell>>> = LazyLock::new(|| {
    let points = rectangle(SIDE, SIDE);
    let mut walks: Vec<Vec<Cell>> = points.iter().map(|&start| vec![start]).collect();
    let mut found = Vec::new();
    while let Some(walk) = walks.pop() {
        let last = walk[walk.len() - 1];
        let next = points.iter().filter(|&&next| next > walk[0] && share_side(last, next) && !walk.contains(&next));
        walks.extend(next.map(|&next| [&walk[..], &[next]].concat()));
        // Each loop is found from its first point, once each way round.
        if walk.len() > 2 && share_side(last, walk[0]) && walk[1] < last {
            found.push(walk);
        }
    }
    found
});

fn rectangle(rows: usize, columns: usize) -> Vec<Cell> {
    (0..rows).flat_map(|row| (0..columns).map(move |column| Cell::new(row, column))).collect()
}

/// Every loop that keeps to some points.
fn loops(points: &[Cell]) -> impl Iterator<Item = &'static [Cell]> {
    assert!(points.iter().all(|point| usize::from(point.row.max(point.column)) < SIDE), "the grid is too large");
    LOOPS.iter().map(Vec::as_slice).filter(|walk| walk.iter().all(|point| points.binary_search(point).is_ok()))
}

fn steps(walk: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    (0..walk.len()).map(|at| [walk[at], walk[(at + 1) % walk.len()]])
}

fn joins(walk: &[Cell], a: Cell, b: Cell) -> bool {
    steps(walk).any(|step| step == [a, b] || step == [b, a])
}

/// Whether a loop has each segment between two of the points: those across, and then those down.
fn segments(points: &[Cell], walk: &[Cell]) -> Vec<Value> {
    let mut values = Vec::new();
    for (down, right) in [(0, 1), (1, 0)] {
        let pairs = points.iter().map(|&point| (point, point.offset(down, right).unwrap()));
        values.extend(pairs.filter(|(_, next)| points.contains(next)).map(|(a, b)| Value::from(joins(walk, a, b))));
    }
    values
}

/// The segments of the loops that pass a test. The only further rule that a grid can have is to visit every point.
fn drawings(grid: &Grid, points: &[Cell], is_right: impl Fn(&[Cell]) -> bool) -> Vec<Vec<Value>> {
    let long_enough = loops(points).filter(|walk| grid.clues().is_empty() || walk.len() == points.len());
    long_enough.filter(|walk| is_right(walk)).map(|walk| segments(points, walk)).collect()
}

pub fn slitherlinks(grid: &Grid) -> Vec<Vec<Value>> {
    let numbers = givens(grid);
    let sides = |walk: &[Cell], cell: Cell| {
        let corners = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(down, right)| cell.offset(down, right).unwrap());
        steps(&corners).filter(|&[a, b]| joins(walk, a, b)).count()
    };
    let points = rectangle(grid.rows() + 1, grid.columns() + 1);
    drawings(grid, &points, |walk| numbers.iter().all(|&(cell, number)| says(number, sides(walk, cell))))
}

/// A circle is 1 for white and 2 for black.
pub fn masyus(grid: &Grid) -> Vec<Vec<Value>> {
    let circles = givens(grid);
    let fits = |walk: &[Cell], circle: Cell, colour: Value| {
        let Some(at) = walk.iter().position(|&point| point == circle) else { return false };
        let turns = |at: usize| {
            let before = walk[(at + walk.len() - 1) % walk.len()];
            let after = walk[(at + 1) % walk.len()];
            before.row != after.row && before.column != after.column
        };
        let turns_beside = turns(at + walk.len() - 1) || turns(at + 1);
        if colour == 1 { !turns(at) && turns_beside } else { turns(at) && !turns_beside }
    };
    let cells: Vec<Cell> = grid.cells().collect();
    drawings(grid, &cells, |walk| circles.iter().all(|&(circle, colour)| fits(walk, circle, colour)))
}

pub fn simple_loops(grid: &Grid) -> Vec<Vec<Value>> {
    let white = blanks(grid);
    drawings(grid, &white, |walk| walk.len() == white.len())
}

pub fn country_roads(grid: &Grid) -> Vec<Vec<Value>> {
    let numbers = givens(grid);
    let mut walls = pairs(grid);
    walls.retain(|&(a, b)| share_side(a, b) && !room(grid, a).contains(&b));
    drawings(grid, &Vec::from_iter(grid.cells()), |walk| {
        let entries =
            |room: &[Cell]| steps(walk).filter(|[from, to]| !room.contains(from) && room.contains(to)).count();
        walls.iter().all(|(a, b)| walk.contains(a) || walk.contains(b))
            && rooms(grid).iter().all(|room| common(room, walk) > 0 && entries(room) <= 1)
            && numbers.iter().all(|&(cell, number)| says(number, common(room(grid, cell), walk)))
    })
}

fn points_at(from: Cell, direction: Direction, cell: Cell) -> bool {
    match direction {
        Direction::Up => cell.column == from.column && cell.row < from.row,
        Direction::Down => cell.column == from.column && cell.row > from.row,
        Direction::Left => cell.row == from.row && cell.column < from.column,
        Direction::Right => cell.row == from.row && cell.column > from.column,
    }
}

/// The shading of the cells with no clue, and then the segments between them.
pub fn yajilins(grid: &Grid) -> Vec<Vec<Value>> {
    let white = blanks(grid);
    let clues = givens(grid);
    let solution = |walk: &[Cell]| {
        let shaded: Vec<Cell> = white.iter().copied().filter(|cell| !walk.contains(cell)).collect();
        let is_met = |&(cell, clue): &(Cell, Value)| {
            clue == QUESTION || {
                let Arrow { direction, count } = Arrow::unpack(clue).unwrap();
                let seen = shaded.iter().filter(|&&other| points_at(cell, direction, other));
                says(count.unwrap_or(QUESTION), seen.count())
            }
        };
        let is_right = !shaded.iter().any(|&a| shaded.iter().any(|&b| share_side(a, b)))
            && clues.iter().all(is_met)
            && (grid.clues().is_empty() || shaded.is_empty());
        let shading = white.iter().map(|cell| Value::from(shaded.contains(cell)));
        is_right.then(|| shading.chain(segments(&white, walk)).collect())
    };
    loops(&white).filter_map(solution).collect()
}

/// Whether a cell lies on the straight line between two others, ends excluded.
fn is_between([a, b]: [Cell; 2], cell: Cell) -> bool {
    a < cell && cell < b && (a.row == b.row || cell.column == a.column)
}

/// The number of bridges between each two islands that see each other.
pub fn hashis(grid: &Grid) -> Vec<Vec<Value>> {
    let numbers = givens(grid);
    let islands: Vec<Cell> = numbers.iter().map(|&(island, _)| island).collect();
    let mut spans: Vec<[Cell; 2]> = pairs(grid).into_iter().map(<[Cell; 2]>::from).collect();
    spans.retain(|&[a, b]| {
        common(&[a, b], &islands) == 2
            && (a.row == b.row || a.column == b.column)
            && !islands.iter().any(|&island| is_between([a, b], island))
    });
    // Only their order is taken from the product.
    let ordered: Vec<[Cell; 2]> = grid.keys().into_iter().map(|key| key.linked().unwrap()).collect();
    assert!(ordered.len() == spans.len() && spans.iter().all(|span| ordered.contains(span)), "{ordered:?} in {grid:?}");
    let spans = ordered;

    let built = |counts: &[Value]| -> Vec<[Cell; 2]> {
        spans.iter().zip(counts).flat_map(|(&span, &count)| std::iter::repeat_n(span, count.into())).collect()
    };
    let at = |island: Cell, counts: &[Value]| -> usize {
        let ending = spans.iter().zip(counts).filter(|(span, _)| span.contains(&island));
        ending.map(|(_, &count)| usize::from(count)).sum()
    };
    let mut all = extend(Vec::new(), spans.len(), &[0, 1, 2], |counts| {
        let is_finished = |island: Cell| !spans[counts.len()..].iter().any(|span| span.contains(&island));
        numbers.iter().all(|&(island, number)| !is_finished(island) || says(number, at(island, counts)))
    });
    all.retain(|counts| {
        let bridges = built(counts);
        let is_crossing = |cell: Cell| {
            let mut over = bridges.iter().filter(|&&bridge| is_between(bridge, cell));
            over.next().is_some_and(|first| over.any(|other| other != first))
        };
        numbers.iter().all(|&(island, number)| says(number, at(island, counts)))
            && groups(&islands, &bridges) <= 1
            && !grid.cells().any(is_crossing)
    });
    all
}
