//! Brute force from the rules as a puzzle book states them. It reads only what a grid prints, and has its own geometry.

use super::definitions;
use super::geometry::{islands, pairs, share_house, share_side};
use crate::{Cell, ClueKind, Family, Grid, Value};

/// Every solution, sorted.
pub fn solutions(grid: &Grid) -> Vec<Vec<Value>> {
    use Family::*;
    let mut all = match grid.family() {
        Sudoku
        | KillerSudoku
        | KenKen
        | Futoshiki
        | LatinSquare
        | DiagonalLatinSquare
        | PandiagonalLatinSquare
        | Towers => digits(grid, |a, b| share_house(grid, a, b)),
        Kakuro | Map => digits(grid, |_, _| false),
        ColouredSudoku => {
            let squares = digits(grid, |a, b| share_house(grid, a, b));
            squares.into_iter().flat_map(|digits| colourings(grid, digits)).collect()
        }
        Hidato | Numbrix => paths(grid),
        Slitherlink => slitherlinks(grid),
        Masyu => masyus(grid),
        Hitori => shadings(grid, is_hitori),
        Nurikabe => shadings(grid, is_nurikabe),
        Custom => panic!("only its author knows its rules"),
    };
    all.sort_unstable();
    all
}

/// Every list of `len` values whose every prefix is acceptable.
fn extend(start: Vec<Value>, len: usize, values: &[Value], acceptable: impl Fn(&[Value]) -> bool) -> Vec<Vec<Value>> {
    (start.len()..len).fold(vec![start], |prefixes, _| {
        let longer =
            prefixes.iter().flat_map(|prefix| values.iter().map(move |&value| [prefix, &[value][..]].concat()));
        longer.filter(|prefix| acceptable(prefix)).collect()
    })
}

fn digits(grid: &Grid, share_house: impl Fn(Cell, Cell) -> bool) -> Vec<Vec<Value>> {
    let cells: Vec<Cell> = grid.cells().collect();
    let place = |cell: Cell| cells.binary_search(&cell).unwrap();
    let cages = || grid.clues().iter().filter(|clue| matches!(clue.kind, ClueKind::Cage(_)));
    let differ = |a, b| share_house(a, b) || cages().any(|cage| cage.cells.contains(&a) && cage.cells.contains(&b));
    let peers = |last: usize| (0..last).filter(|&other| differ(cells[other], cells[last])).collect();
    let earlier_peers: Vec<Vec<usize>> = (0..cells.len()).map(peers).collect();
    let mut all = extend(Vec::new(), cells.len(), &grid.digits().iter().collect::<Vec<_>>(), |prefix| {
        let last = prefix.len() - 1;
        grid.given(cells[last]).is_none_or(|given| given == prefix[last])
            && earlier_peers[last].iter().all(|&peer| prefix[peer] != prefix[last])
    });
    all.retain(|values| grid.clues().iter().all(|clue| definitions::holds(grid, clue, &|cell| values[place(cell)])));
    all
}

fn colourings(grid: &Grid, digits: Vec<Value>) -> Vec<Vec<Value>> {
    let (cells, colours) = (grid.cells().collect::<Vec<_>>(), (1..=grid.colours().len() as Value).collect::<Vec<_>>());
    extend(digits, 2 * cells.len(), &colours, |prefix| {
        let (digits, colours) = prefix.split_at(cells.len());
        let last = colours.len() - 1;
        let mut earlier = (0..last).filter(|&other| share_side(cells[other], cells[last]));
        grid.given_colour(cells[last]).is_none_or(|given| given == colours[last])
            && earlier.all(|other| colours[other].cmp(&colours[last]) == digits[last].cmp(&digits[other]))
    })
}

fn paths(grid: &Grid) -> Vec<Vec<Value>> {
    let cells: Vec<Cell> = grid.cells().collect();
    let touch = |a: Cell, b: Cell| {
        let (rows, columns) = (a.row.abs_diff(b.row), a.column.abs_diff(b.column));
        if grid.family() == Family::Hidato { rows.max(columns) == 1 } else { rows + columns == 1 }
    };
    let routes = extend(Vec::new(), cells.len(), &(0..cells.len() as Value).collect::<Vec<_>>(), |route| {
        let (&last, before) = route.split_last().unwrap();
        let cell = cells[usize::from(last)];
        !before.contains(&last)
            && before.last().is_none_or(|&previous| touch(cells[usize::from(previous)], cell))
            && grid.given(cell).is_none_or(|given| usize::from(given) == route.len())
    });
    let numbers = |route: Vec<Value>| {
        (0..).take(cells.len()).map(|cell| 1 + route.iter().position(|&at| at == cell).unwrap() as Value).collect()
    };
    routes.into_iter().map(numbers).collect()
}

fn shadings(grid: &Grid, is_solution: fn(&Grid, &[Cell], &[Cell]) -> bool) -> Vec<Vec<Value>> {
    let cells: Vec<Cell> = grid.cells().collect();
    let mut all = extend(Vec::new(), cells.len(), &[0, 1], |_| true);
    all.retain(|values| {
        let with = |wanted| cells.iter().zip(values).filter(move |(_, value)| **value == wanted).map(|(&cell, _)| cell);
        is_solution(grid, &with(1).collect::<Vec<_>>(), &with(0).collect::<Vec<_>>())
    });
    all
}

fn is_hitori(grid: &Grid, shaded: &[Cell], unshaded: &[Cell]) -> bool {
    let number = |cell| grid.given(cell).filter(|&number| number != Value::MAX && unshaded.contains(&cell));
    let repeats = |(a, b): (Cell, Cell)| {
        (a.row == b.row || a.column == b.column) && number(a).is_some() && number(a) == number(b)
    };
    islands(shaded.to_vec()).len() == shaded.len()
        && islands(unshaded.to_vec()).len() <= 1
        && !pairs(grid).into_iter().any(repeats)
}

fn is_nurikabe(grid: &Grid, shaded: &[Cell], unshaded: &[Cell]) -> bool {
    let starts_block = |cell: &Cell| {
        [(0, 1), (1, 0), (1, 1)].iter().all(|&(down, right)| shaded.contains(&cell.offset(down, right).unwrap()))
    };
    let fits = |island: Vec<Cell>| {
        let numbers: Vec<Value> = island.iter().filter_map(|&cell| grid.given(cell)).collect();
        numbers == [island.len() as Value] || numbers == [Value::MAX]
    };
    shaded.iter().all(|&cell| grid.given(cell).is_none())
        && !shaded.iter().any(starts_block)
        && islands(shaded.to_vec()).len() <= 1
        && islands(unshaded.to_vec()).into_iter().all(fits)
}

type Point = (i32, i32);

/// Every loop on a rectangle of points, as the points that it visits in turn.
fn loops(rows: usize, columns: usize) -> Vec<Vec<Point>> {
    let points: Vec<Point> = (0..rows as i32).flat_map(|row| (0..columns as i32).map(move |at| (row, at))).collect();
    let touch = |a: Point, b: Point| (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1;
    let mut walks: Vec<Vec<Point>> = points.iter().map(|&start| vec![start]).collect();
    let mut found = Vec::new();
    while let Some(walk) = walks.pop() {
        let last = walk[walk.len() - 1];
        let next = points.iter().filter(|&&next| next > walk[0] && touch(last, next) && !walk.contains(&next));
        walks.extend(next.map(|&next| [&walk[..], &[next]].concat()));
        // Each loop is found from its first point, once each way round.
        if walk.len() > 2 && touch(last, walk[0]) && walk[1] < last {
            found.push(walk);
        }
    }
    found
}

fn joins(walk: &[Point], a: Point, b: Point) -> bool {
    (0..walk.len()).map(|at| [walk[at], walk[(at + 1) % walk.len()]]).any(|step| step == [a, b] || step == [b, a])
}

/// The loops that pass a test, each as its segments across and then its segments down.
fn drawings(
    grid: &Grid,
    rows: usize,
    columns: usize,
    fits: impl Fn(&[Point], Point, Value) -> bool,
) -> Vec<Vec<Value>> {
    let is_solution = |walk: &Vec<Point>| {
        let visits_enough = grid.clues().is_empty() || walk.len() == rows * columns;
        let fits = |cell: Cell| grid.given(cell).is_none_or(|it| fits(walk, (cell.row.into(), cell.column.into()), it));
        visits_enough && grid.cells().all(fits)
    };
    let segments = |walk: Vec<Point>| {
        let mut values = Vec::new();
        for (down, right) in [(0, 1), (1, 0)] {
            for row in 0..rows as i32 - down {
                let drawn = |column| Value::from(joins(&walk, (row, column), (row + down, column + right)));
                values.extend((0..columns as i32 - right).map(drawn));
            }
        }
        values
    };
    loops(rows, columns).into_iter().filter(is_solution).map(segments).collect()
}

fn slitherlinks(grid: &Grid) -> Vec<Vec<Value>> {
    drawings(grid, grid.rows() + 1, grid.columns() + 1, |walk, (row, column), count| {
        let corners = [(row, column), (row, column + 1), (row + 1, column + 1), (row + 1, column)];
        (0..4).filter(|&at| joins(walk, corners[at], corners[(at + 1) % 4])).count() == count.into()
    })
}

fn masyus(grid: &Grid) -> Vec<Vec<Value>> {
    drawings(grid, grid.rows(), grid.columns(), |walk, circle, colour| {
        let Some(at) = walk.iter().position(|&point| point == circle) else { return false };
        let turns = |at: usize| {
            let (before, after) = (walk[(at + walk.len() - 1) % walk.len()], walk[(at + 1) % walk.len()]);
            before.0 != after.0 && before.1 != after.1
        };
        let turns_beside = turns(at + walk.len() - 1) || turns(at + 1);
        if colour == 1 { !turns(at) && turns_beside } else { turns(at) && !turns_beside }
    })
}
