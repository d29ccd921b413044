//! Puzzles in which the grid is cut into regions.

use super::{common, says, subsets};
use crate::tests::geometry::{is_connected, share_side};
use crate::{Cell, Grid, Spot, Value};

/// The regions of one way to cut a grid.
type Division<'a> = Vec<&'a [Cell]>;

/// Every way to cover the grid with some of the pieces, any two of which must `agree`. Each is in reading order.
fn divisions<'a>(grid: &Grid, pieces: &'a [Vec<Cell>], agree: fn(&[Cell], &[Cell]) -> bool) -> Vec<Division<'a>> {
    let mut found = Vec::new();
    let mut unfinished: Vec<Division> = vec![Vec::new()];
    while let Some(placed) = unfinished.pop() {
        let Some(open) = grid.cells().find(|cell| !placed.iter().any(|region| region.contains(cell))) else {
            found.push(placed);
            continue;
        };
        for piece in pieces.iter().filter(|piece| piece[0] == open) {
            if placed.iter().all(|region| common(region, piece) == 0 && agree(region, piece)) {
                unfinished.push([&placed[..], &[piece.as_slice()]].concat());
            }
        }
    }
    found
}

fn region_of<'a>(division: &Division<'a>, cell: Cell) -> &'a [Cell] {
    division.iter().find(|region| region.contains(&cell)).unwrap()
}

/// Whether there is a wall above each cell that has one above it, and then likewise to the left.
fn walls(grid: &Grid, division: &Division) -> Vec<Value> {
    let mut values = Vec::new();
    for (down, right) in [(-1, 0), (0, -1)] {
        let pairs = grid.cells().filter_map(|cell| Some((cell, cell.offset(down, right)?)));
        values.extend(pairs.map(|(cell, other)| Value::from(!region_of(division, cell).contains(&other))));
    }
    values
}

pub fn fillominoes(grid: &Grid) -> Vec<Vec<Value>> {
    let is_region = |piece: &[Cell]| {
        let mut numbers = piece.iter().filter_map(|&cell| grid.given(cell));
        !piece.is_empty() && numbers.all(|number| usize::from(number) == piece.len()) && is_connected(piece)
    };
    let pieces = subsets(&Vec::from_iter(grid.cells()), |_, _| true, is_region);
    let agree = |a: &[Cell], b: &[Cell]| {
        a.len() != b.len() || !a.iter().any(|&own| b.iter().any(|&other| share_side(own, other)))
    };
    let sizes = |division: &Division| grid.cells().map(|cell| region_of(division, cell).len() as Value).collect();
    divisions(grid, &pieces, agree).iter().map(sizes).collect()
}

pub fn shikakus(grid: &Grid) -> Vec<Vec<Value>> {
    let rectangle = |first: Cell, last: Cell| -> Vec<Cell> {
        let is_inside =
            |it: &Cell| (first.row..=last.row).contains(&it.row) && (first.column..=last.column).contains(&it.column);
        grid.cells().filter(is_inside).collect()
    };
    let is_region = |piece: &Vec<Cell>| {
        let numbers: Vec<Value> = piece.iter().filter_map(|&cell| grid.given(cell)).collect();
        numbers.len() == 1 && says(numbers[0], piece.len())
    };
    let rectangles = grid.cells().flat_map(|first| grid.cells().map(move |last| rectangle(first, last)));
    let pieces: Vec<Vec<Cell>> = rectangles.filter(is_region).collect();
    divisions(grid, &pieces, |_, _| true).iter().map(|division| walls(grid, division)).collect()
}

/// A dot is held as twice its row and twice its column, so that it may lie between cells.
pub fn galaxies(grid: &Grid) -> Vec<Vec<Value>> {
    let doubled = |(spot, _)| match spot {
        Spot::Between(a, b) => (a.row + b.row, a.column + b.column),
        _ => panic!("{spot} is no place for a dot"),
    };
    let dots: Vec<(u16, u16)> = grid.marks().map(doubled).collect();
    let is_under = |cell: Cell, (row, column): (u16, u16)| {
        row.abs_diff(2 * cell.row) <= 1 && column.abs_diff(2 * cell.column) <= 1
    };
    let mut pieces = Vec::new();
    for &dot in &dots {
        let is_free = |&cell: &Cell| dots.iter().all(|&other| other == dot || !is_under(cell, other));
        let opposite = |cell: Cell| {
            let other = Cell { row: dot.0.checked_sub(cell.row)?, column: dot.1.checked_sub(cell.column)? };
            (grid.contains(other) && is_free(&other)).then_some(other)
        };
        // Half of a galaxy gives the other half.
        let half: Vec<Cell> = grid.cells().filter(is_free).filter(|&cell| opposite(cell) >= Some(cell)).collect();
        for chosen in subsets(&half, |_, _| true, |_| true) {
            let is_in = |cell: &Cell| chosen.contains(cell) || chosen.iter().any(|&it| opposite(it) == Some(*cell));
            let piece: Vec<Cell> = grid.cells().filter(is_in).collect();
            if is_connected(&piece) && grid.cells().all(|cell| !is_under(cell, dot) || piece.contains(&cell)) {
                pieces.push(piece);
            }
        }
    }
    let mut all = divisions(grid, &pieces, |_, _| true);
    all.retain(|division| division.len() == dots.len());
    all.iter().map(|division| walls(grid, division)).collect()
}
