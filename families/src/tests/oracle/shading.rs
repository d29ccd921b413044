//! Puzzles in which cells are shaded.

use super::{QUESTION, common, givens, markings, says};
use crate::genre::NumberList;
use crate::tests::geometry::{
    apart, from_side, in_sight, is_connected, islands, lines, pairs, room, rooms, share_side, touch,
};
use crate::{Cell, Grid, Spot, Value};

fn unshaded(grid: &Grid, shaded: &[Cell]) -> Vec<Cell> {
    grid.cells().filter(|cell| !shaded.contains(cell)).collect()
}

fn stands_apart(shaded: &[Cell], cell: Cell) -> bool {
    !shaded.iter().any(|&other| share_side(other, cell))
}

/// Whether a cell is the bottom right one of a 2x2 block whose other three are among some cells.
fn ends_block(cells: &[Cell], cell: Cell) -> bool {
    let has = |&(down, right): &(i16, i16)| cell.offset(down, right).is_some_and(|other| cells.contains(&other));
    [(-1, -1), (-1, 0), (0, -1)].iter().all(has)
}

/// The lengths of the runs of `true`.
fn runs(line: &[bool]) -> Vec<Value> {
    line.split(|&is_shaded| !is_shaded).map(|run| run.len() as Value).filter(|&len| len > 0).collect()
}

pub fn nonograms(grid: &Grid) -> Vec<Vec<Value>> {
    let listed = |(spot, list)| match spot {
        Spot::Outside(side, line) => (from_side(grid, side, line), list),
        _ => panic!("{spot} is not outside"),
    };
    let lists: Vec<(Vec<Cell>, &[Value])> = grid.marks().map(listed).collect();
    let has_room = |shaded: &[Cell], cell: Cell| {
        let mut through = lists.iter().filter(|(line, _)| line.contains(&cell));
        through.all(|(line, list)| common(line, shaded) < list.iter().map(|&run| usize::from(run)).sum())
    };
    markings(grid.cells(), has_room, |shaded| {
        lists.iter().all(|(line, list)| runs(&Vec::from_iter(line.iter().map(|cell| shaded.contains(cell)))) == *list)
    })
}

pub fn nurikabes(grid: &Grid) -> Vec<Vec<Value>> {
    let fits = |island: &Vec<Cell>| {
        let numbers: Vec<Value> = island.iter().filter_map(|&cell| grid.given(cell)).collect();
        numbers.len() == 1 && says(numbers[0], island.len())
    };
    markings(
        grid.cells(),
        |shaded, cell| grid.given(cell).is_none() && !ends_block(shaded, cell),
        |shaded| is_connected(shaded) && islands(unshaded(grid, shaded)).iter().all(fits),
    )
}

pub fn hitoris(grid: &Grid) -> Vec<Vec<Value>> {
    let number = |cell| grid.given(cell).filter(|&number| number != QUESTION);
    let mut repeats = pairs(grid);
    repeats.retain(|&(a, b)| (a.row == b.row || a.column == b.column) && number(a).is_some() && number(a) == number(b));
    markings(grid.cells(), stands_apart, |shaded| {
        repeats.iter().all(|(a, b)| shaded.contains(a) || shaded.contains(b)) && is_connected(&unshaded(grid, shaded))
    })
}

pub fn heyawakes(grid: &Grid) -> Vec<Vec<Value>> {
    let lines = lines(grid);
    let numbers = givens(grid);
    let walls = |run: &[Cell]| run.windows(2).filter(|pair| !room(grid, pair[0]).contains(&pair[1])).count();
    markings(grid.cells(), stands_apart, |shaded| {
        numbers.iter().all(|&(cell, number)| says(number, common(room(grid, cell), shaded)))
            && lines.iter().flat_map(|line| line.split(|cell| shaded.contains(cell))).all(|run| walls(run) < 2)
            && is_connected(&unshaded(grid, shaded))
    })
}

/// Whether each number sees that many unshaded cells, itself included.
fn sights_fit(grid: &Grid, numbers: &[(Cell, Value)], shaded: &[Cell]) -> bool {
    numbers.iter().all(|&(cell, number)| says(number, 1 + in_sight(grid, cell, shaded).count()))
}

pub fn kurodokos(grid: &Grid) -> Vec<Vec<Value>> {
    let numbers = givens(grid);
    markings(
        grid.cells(),
        |shaded, cell| grid.given(cell).is_none() && stands_apart(shaded, cell),
        |shaded| sights_fit(grid, &numbers, shaded) && is_connected(&unshaded(grid, shaded)),
    )
}

pub fn caves(grid: &Grid) -> Vec<Vec<Value>> {
    let numbers = givens(grid);
    let is_on_rim = |cell: &Cell| {
        [0, grid.rows() - 1].contains(&cell.row.into()) || [0, grid.columns() - 1].contains(&cell.column.into())
    };
    markings(
        grid.cells(),
        |_, cell| grid.given(cell).is_none(),
        |shaded| {
            sights_fit(grid, &numbers, shaded)
                && is_connected(&unshaded(grid, shaded))
                && islands(shaded.to_vec()).iter().all(|wall| wall.iter().any(is_on_rim))
        },
    )
}

/// The distances between a tetromino's cells, which tell the shapes apart however they are turned or flipped.
fn shape(cells: &[Cell]) -> Vec<u16> {
    let steps = cells.iter().flat_map(|&a| cells.iter().map(move |&b| apart(a, b)));
    let mut squares: Vec<u16> = steps.map(|(rows, columns)| rows * rows + columns * columns).collect();
    squares.sort_unstable();
    squares
}

/// Whether a cell's room has fewer than `most` shaded cells, and the rooms that end before it have just that many.
fn fills_rooms(grid: &Grid, most: usize, shaded: &[Cell], cell: Cell) -> bool {
    let mut ended = rooms(grid).iter().filter(|room| room.iter().all(|&own| own < cell));
    common(room(grid, cell), shaded) < most && ended.all(|room| common(room, shaded) == most)
}

pub fn litses(grid: &Grid) -> Vec<Vec<Value>> {
    let is_right = |shaded: &[Cell]| {
        if shaded.len() != 4 * rooms(grid).len() {
            return false;
        }
        let piece = |room: &Vec<Cell>| room.iter().copied().filter(|cell| shaded.contains(cell)).collect();
        let pieces: Vec<Vec<Cell>> = rooms(grid).iter().map(piece).collect();
        let clash = |a: &[Cell], b: &[Cell]| a.iter().any(|&cell| !stands_apart(b, cell)) && shape(a) == shape(b);
        pieces.iter().all(|piece| piece.len() == 4 && is_connected(piece))
            && is_connected(shaded)
            && !(0..pieces.len()).any(|a| (0..a).any(|b| clash(&pieces[a], &pieces[b])))
    };
    markings(grid.cells(), |shaded, cell| !ends_block(shaded, cell) && fills_rooms(grid, 4, shaded, cell), is_right)
}

pub fn norinoris(grid: &Grid) -> Vec<Vec<Value>> {
    markings(
        grid.cells(),
        |shaded, cell| fills_rooms(grid, 2, shaded, cell),
        |shaded| {
            rooms(grid).iter().all(|room| common(room, shaded) == 2)
                && islands(shaded.to_vec()).iter().all(|group| group.len() == 2)
        },
    )
}

/// The runs round a cell are the groups of the shaded cells that touch it. No run at all counts as one of length 0.
fn tapa_clue_fits(cell: Cell, clue: Value, shaded: &[Cell]) -> bool {
    let groups = islands(shaded.iter().copied().filter(|&other| touch(cell, other)).collect());
    let runs: Vec<Value> =
        if groups.is_empty() { vec![0] } else { groups.iter().map(|it| it.len() as Value).collect() };
    let listed = NumberList::unpack(clue).unwrap().numbers();
    let is_found = |number: Value| {
        listed.clone().filter(|&it| it == Some(number)).count() <= runs.iter().filter(|&&run| run == number).count()
    };
    listed.clone().count() == runs.len() && listed.clone().flatten().all(is_found)
}

pub fn tapas(grid: &Grid) -> Vec<Vec<Value>> {
    let clues = givens(grid);
    markings(
        grid.cells(),
        |shaded, cell| grid.given(cell).is_none() && !ends_block(shaded, cell),
        |shaded| is_connected(shaded) && clues.iter().all(|&(cell, clue)| tapa_clue_fits(cell, clue, shaded)),
    )
}

/// A given is 1 for white and 2 for black. The black cells are the shaded ones.
pub fn yin_yangs(grid: &Grid) -> Vec<Vec<Value>> {
    let circles = givens(grid);
    let is_right = |black: &[Cell]| {
        if circles.iter().any(|(cell, colour)| black.contains(cell) != (*colour == 2)) {
            return false;
        }
        let white = unshaded(grid, black);
        !white.iter().any(|&cell| ends_block(&white, cell)) && is_connected(black) && is_connected(&white)
    };
    markings(grid.cells(), |black, cell| grid.given(cell) != Some(1) && !ends_block(black, cell), is_right)
}
