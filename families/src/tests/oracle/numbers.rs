//! Puzzles whose cells are filled with numbers.

use super::extend;
use crate::tests::definitions;
use crate::tests::geometry::{apart, from_side, lines, room, share_side, touch};
use crate::{Cell, ClueKind, Family, Grid, Spot, Value};

pub fn digits(grid: &Grid, share_house: impl Fn(Cell, Cell) -> bool) -> Vec<Vec<Value>> {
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

pub fn colourings(grid: &Grid, digits: Vec<Value>) -> Vec<Vec<Value>> {
    let (cells, colours) = (grid.cells().collect::<Vec<_>>(), (1..=grid.colours().len() as Value).collect::<Vec<_>>());
    extend(digits, 2 * cells.len(), &colours, |prefix| {
        let (digits, colours) = prefix.split_at(cells.len());
        let last = colours.len() - 1;
        let mut earlier = (0..last).filter(|&other| share_side(cells[other], cells[last]));
        grid.given_colour(cells[last]).is_none_or(|given| given == colours[last])
            && earlier.all(|other| colours[other].cmp(&colours[last]) == digits[last].cmp(&digits[other]))
    })
}

pub fn paths(grid: &Grid) -> Vec<Vec<Value>> {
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

/// Each room holds 1 to its size. `clash` says whether two cells are too near to both hold a number.
fn numbered_rooms(grid: &Grid, clash: fn(Cell, Cell, Value) -> bool) -> Vec<Vec<Value>> {
    let cells: Vec<Cell> = grid.cells().collect();
    let rooms: Vec<&[Cell]> = cells.iter().map(|&cell| room(grid, cell)).collect();
    let largest = rooms.iter().map(|room| room.len() as Value).max().unwrap();
    extend(Vec::new(), cells.len(), &Vec::from_iter(1..=largest), |prefix| {
        let last = prefix.len() - 1;
        let number = prefix[last];
        let mut equals = (0..last).filter(|&other| prefix[other] == number).map(|other| cells[other]);
        usize::from(number) <= rooms[last].len()
            && grid.given(cells[last]).is_none_or(|given| given == number)
            && !equals.any(|other| rooms[last].contains(&other) || clash(other, cells[last], number))
    })
}

pub fn sugurus(grid: &Grid) -> Vec<Vec<Value>> {
    numbered_rooms(grid, |a, b, _| touch(a, b))
}

pub fn ripple_effects(grid: &Grid) -> Vec<Vec<Value>> {
    numbered_rooms(grid, |a, b, number| matches!(apart(a, b), (0, steps) | (steps, 0) if steps <= number))
}

/// A gap is 0, and A is 1.
pub fn easy_as_abcs(grid: &Grid) -> Vec<Vec<Value>> {
    let cells: Vec<Cell> = grid.cells().collect();
    let letters = grid.parameter().unwrap();
    let places = |line: &[Cell]| line.iter().map(|cell| cells.binary_search(cell).unwrap()).collect::<Vec<_>>();
    let lines: Vec<Vec<usize>> = lines(grid).iter().map(|line| places(line)).collect();
    let mut all = extend(Vec::new(), cells.len(), &Vec::from_iter(0..=letters), |prefix| {
        let last = prefix.len() - 1;
        let has_every_letter_once = |line: &Vec<usize>| {
            (1..=letters).all(|letter| line.iter().filter(|&&place| prefix[place] == letter).count() == 1)
        };
        let repeats = |line: &Vec<usize>| {
            prefix[last] != 0 && line.iter().any(|&place| place < last && prefix[place] == prefix[last])
        };
        grid.given(cells[last]).is_none_or(|given| given == prefix[last])
            && !lines.iter().filter(|line| line.contains(&last)).any(repeats)
            && lines.iter().filter(|line| line.last() == Some(&last)).all(has_every_letter_once)
    });
    for (spot, letter) in grid.marks() {
        let Spot::Outside(side, line) = spot else { panic!("{spot} is not outside") };
        let line = places(&from_side(grid, side, line));
        all.retain(|values| line.iter().map(|&place| values[place]).find(|&value| value != 0) == Some(letter[0]));
    }
    all
}
