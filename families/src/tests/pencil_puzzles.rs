//! Seeded random pencil puzzles, small enough for brute force.
//!
//! Clues at random nearly always contradict each other, so a puzzle mostly keeps only those that leave it a solution.
//! The solver is asked about that. So that it cannot hide a solution that it loses, some are kept whatever it says.

use super::geometry::share_side;
use super::oracle::QUESTION;
use super::puzzles::pick;
use crate::genre::{Arrow, Direction, NumberList};
use crate::{Cell, ClueKind, Family, Grid, GridBuilder, Side, Solver, Spot, Value};
use rand::Rng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

/// A puzzle with more solutions takes too long to compare.
const MOST_SOLUTIONS: u64 = 400;

type Size = (usize, usize);

const THIN: [Size; 5] = [(1, 1), (1, 2), (1, 5), (4, 1), (2, 2)];
const SMALL: [Size; 4] = [(2, 5), (3, 3), (3, 4), (4, 3)];
const MEDIUM: [Size; 5] = [(2, 5), (3, 3), (3, 4), (5, 3), (4, 4)];
const LARGE: [Size; 6] = [(3, 3), (3, 4), (5, 3), (4, 4), (4, 5), (5, 4)];

fn count(grid: &Grid, most: u64) -> u64 {
    Solver::new().max_solutions(Some(most)).count(grid).count
}

/// An empty grid of one of the sizes, or now and then a thin one.
fn blank(random: &mut Pcg32, family: Family, sizes: &[Size]) -> Grid {
    let sizes = if random.random_ratio(1, 8) { &THIN } else { sizes };
    let (rows, columns) = pick(random, sizes);
    Grid::builder(family, rows, columns).build().unwrap()
}

/// Makes a `layout`, mostly one that has a solution, and then tries up to `most` of a `change`.
fn grown(
    random: &mut Pcg32,
    layout: impl Fn(&mut Pcg32) -> Grid,
    most: usize,
    change: impl Fn(&mut Pcg32, &Grid) -> GridBuilder,
) -> Grid {
    loop {
        let mut grid = mostly_solvable(random, &layout);
        let changes = if random.random_ratio(1, 8) { 0 } else { random.random_range(0..=most) };
        for left in (0..changes).rev() {
            let changed = change(random, &grid).build().unwrap();
            if left == 0 && random.random_ratio(1, 3) || count(&changed, 1) > 0 {
                grid = changed;
            }
        }
        if count(&grid, MOST_SOLUTIONS) < MOST_SOLUTIONS {
            return grid;
        }
    }
}

fn mostly_solvable(random: &mut Pcg32, layout: impl Fn(&mut Pcg32) -> Grid) -> Grid {
    let tries = if random.random_ratio(1, 5) { 0 } else { 30 };
    let solvable = (0..tries).map(|_| layout(random)).find(|grid| count(grid, 1) > 0);
    solvable.unwrap_or_else(|| layout(random))
}

fn any_cell(random: &mut Pcg32, grid: &Grid) -> Cell {
    Cell::new(random.random_range(0..grid.rows()), random.random_range(0..grid.columns()))
}

/// Prints one of the values in any cell.
fn given(values: &[Value]) -> impl Fn(&mut Pcg32, &Grid) -> GridBuilder {
    |random, grid| grid.to_builder().given(any_cell(random, grid), pick(random, values))
}

/// Prints one of the values in place of any given.
fn replaced(values: &[Value]) -> impl Fn(&mut Pcg32, &Grid) -> GridBuilder {
    |random, grid| {
        let printed: Vec<Cell> = grid.cells().filter(|&cell| grid.given(cell).is_some()).collect();
        let cell = if printed.is_empty() { any_cell(random, grid) } else { pick(random, &printed) };
        grid.to_builder().given(cell, pick(random, values))
    }
}

/// Prints a value in up to `most` cells.
fn strewn(random: &mut Pcg32, grid: Grid, most: usize, value: Value) -> Grid {
    let cells: Vec<Cell> = (0..random.random_range(0..=most)).map(|_| any_cell(random, &grid)).collect();
    cells.into_iter().fold(grid.to_builder(), |builder, cell| builder.given(cell, value)).build().unwrap()
}

fn beside(random: &mut Pcg32, grid: &Grid, sides: &[Side]) -> Spot {
    let side = pick(random, sides);
    let lines = if side.has_rows() { grid.rows() } else { grid.columns() };
    Spot::Outside(side, random.random_range(0..lines as u16))
}

/// Grows rooms from `count` cells, up to `largest` cells each. What they cannot reach starts further rooms.
/// Now and then a room jumps, and so is in several parts.
fn with_rooms(random: &mut Pcg32, grid: Grid, count: usize, largest: usize) -> Grid {
    let mut left: Vec<Cell> = grid.cells().collect();
    left.shuffle(random);
    let mut rooms: Vec<Vec<Cell>> = left.drain(..count.min(left.len())).map(|cell| vec![cell]).collect();
    while !left.is_empty() {
        rooms.shuffle(random);
        let jumps = random.random_ratio(1, 60);
        let next = |room: &[Cell]| left.iter().position(|&cell| jumps || room.iter().any(|&own| share_side(own, cell)));
        let mut open = rooms.iter_mut().filter(|room| room.len() < largest);
        match open.find_map(|room| Some((next(room)?, room))) {
            Some((at, room)) => room.push(left.remove(at)),
            None => rooms.push(vec![left.remove(0)]),
        }
    }
    grid.to_builder().regions(rooms).build().unwrap()
}

/// An empty grid with up to `most` rooms of any size.
fn roomy(family: Family, sizes: &[Size], most: usize) -> impl Fn(&mut Pcg32) -> Grid {
    move |random| {
        let grid = blank(random, family, sizes);
        let count = random.random_range(1..=most);
        with_rooms(random, grid, count, usize::MAX)
    }
}

/// Cuts a rectangle, given by its first and last cells, into smaller ones.
fn rectangles(random: &mut Pcg32, [first, last]: [Cell; 2], depth: u32) -> Vec<[Cell; 2]> {
    let halves = if depth == 0 || random.random_ratio(1, 20) {
        None
    } else if random.random() {
        let cut = random.random_range(first.row..=last.row);
        (cut < last.row).then_some([[first, Cell { row: cut, ..last }], [Cell { row: cut + 1, ..first }, last]])
    } else {
        let cut = random.random_range(first.column..=last.column);
        let halves = [[first, Cell { column: cut, ..last }], [Cell { column: cut + 1, ..first }, last]];
        (cut < last.column).then_some(halves)
    };
    match halves {
        Some(halves) => halves.into_iter().flat_map(|half| rectangles(random, half, depth - 1)).collect(),
        None => vec![[first, last]],
    }
}

fn sometimes_full(random: &mut Pcg32, grid: Grid) -> Grid {
    grid.to_builder().clues(random.random_ratio(1, 10).then(|| ClueKind::VisitsEveryPoint.into())).build().unwrap()
}

pub fn nonogram(random: &mut Pcg32) -> Grid {
    let list = |random: &mut Pcg32, grid: &Grid| {
        let len = pick(random, &[0, 1, 1, 1, 2, 2, 3]);
        let runs: Vec<Value> = (0..len).map(|_| pick(random, &[1, 1, 1, 1, 2, 2, 3, 4, 5, Value::MAX])).collect();
        grid.to_builder().mark(beside(random, grid, &[Side::Top, Side::Left]), &runs)
    };
    grown(random, |random| blank(random, Family::Nonogram, &MEDIUM), 20, list)
}

pub fn heyawake(random: &mut Pcg32) -> Grid {
    grown(random, roomy(Family::Heyawake, &LARGE, 9), 10, given(&[0, 1, 1, 2, 2, 3, 4, 40_000, QUESTION]))
}

const SIGHTS: [Value; 12] = [1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 399, QUESTION];

pub fn kurodoko(random: &mut Pcg32) -> Grid {
    grown(random, |random| blank(random, Family::Kurodoko, &LARGE), 12, given(&SIGHTS))
}

pub fn cave(random: &mut Pcg32) -> Grid {
    grown(random, |random| blank(random, Family::Cave, &MEDIUM), 14, given(&SIGHTS))
}

/// Only the walls are tried again, or else nearly every puzzle with a solution would have a single room.
fn rooms_alone(random: &mut Pcg32, family: Family, cells_a_room: &[usize]) -> Grid {
    let grid = blank(random, family, &LARGE);
    let cells = grid.cells().count();
    let count = (cells / pick(random, cells_a_room)).max(1);
    let largest = if random.random() { usize::MAX } else { cells.div_ceil(count) + 1 };
    mostly_solvable(random, |random| with_rooms(random, grid.clone(), count, largest))
}

pub fn lits(random: &mut Pcg32) -> Grid {
    rooms_alone(random, Family::Lits, &[4, 5, 5, 6, 6, 8, 20])
}

pub fn norinori(random: &mut Pcg32) -> Grid {
    rooms_alone(random, Family::Norinori, &[3, 4, 4, 5, 5, 8, 20])
}

pub fn tapa(random: &mut Pcg32) -> Grid {
    let list = |random: &mut Pcg32, grid: &Grid| {
        let len: Value = pick(random, &[1, 1, 1, 2, 2, 3, 4]);
        let number =
            |_| random.random_ratio(4, 5).then(|| random.random_range(Value::from(len > 1)..=(8 / len).max(3)));
        let list = NumberList::new((0..len).map(number)).unwrap();
        grid.to_builder().given(any_cell(random, grid), list.pack())
    };
    grown(random, |random| blank(random, Family::Tapa, &MEDIUM), 14, list)
}

pub fn yin_yang(random: &mut Pcg32) -> Grid {
    grown(random, |random| blank(random, Family::YinYang, &MEDIUM), 10, given(&[1, 2]))
}

pub fn akari(random: &mut Pcg32) -> Grid {
    grown(random, |random| blank(random, Family::Akari, &LARGE), 12, given(&[0, 1, 1, 2, 2, 3, 4, QUESTION, QUESTION]))
}

pub fn star_battle(random: &mut Pcg32) -> Grid {
    mostly_solvable(random, |random| {
        let grid = blank(random, Family::StarBattle, &[(4, 4), (5, 5), (5, 5), (6, 6), (4, 5)]);
        let count = if random.random_ratio(1, 8) { random.random_range(1..=7) } else { grid.rows() };
        let stars = pick(random, &[1, 1, 1, 1, 1, 1, 2, 50]);
        with_rooms(random, grid, count, usize::MAX).to_builder().parameter(stars).build().unwrap()
    })
}

/// The smallest grid that has room for two stars in each line. Its rooms are its rows, with a few cells moved.
pub fn two_star_battle(random: &mut Pcg32) -> Grid {
    let mut rooms = vec![Vec::new(); 8];
    for (row, column) in (0..8).flat_map(|row| (0..8).map(move |column| (row, column))) {
        let room = if random.random_ratio(1, 25) { random.random_range(0..8) } else { row };
        rooms[room].push(Cell::new(row, column));
    }
    Grid::builder(Family::StarBattle, 8, 8).regions(rooms).build().unwrap()
}

pub fn tents(random: &mut Pcg32) -> Grid {
    let forest = |random: &mut Pcg32| {
        let grid = blank(random, Family::Tents, &LARGE);
        if grid.rows().min(grid.columns()) < 3 || random.random_ratio(5, 6) {
            return strewn(random, grid, 6, 1);
        }
        // Trees in a ring can be paired with the same tents in two ways, which are one solution.
        let ring = [(0, 1), (1, 0), (1, 2), (2, 1)].map(|(row, column)| Cell::new(row, column));
        let planted = ring.into_iter().fold(grid.to_builder(), |builder, tree| builder.given(tree, 1));
        strewn(random, planted.build().unwrap(), 2, 1)
    };
    grown(random, forest, 5, |random, grid| {
        let most = pick(random, &[2, 2, 5]).min(grid.rows().max(grid.columns()) as Value);
        grid.to_builder().mark(beside(random, grid, &[Side::Top, Side::Left]), &[random.random_range(0..=most)])
    })
}

pub fn slant(random: &mut Pcg32) -> Grid {
    let number = |random: &mut Pcg32, grid: &Grid| {
        let point = Cell::new(random.random_range(0..=grid.rows()), random.random_range(0..=grid.columns()));
        grid.to_builder().mark(Spot::Point(point), &[pick(random, &[0, 1, 1, 2, 2, 3, 4])])
    };
    grown(random, |random| blank(random, Family::Slant, &SMALL), 24, number)
}

pub fn fillomino(random: &mut Pcg32) -> Grid {
    let numbers = given(&[1, 1, 2, 2, 3, 3, 4, 5, 6, 9, 12, 70, 300]);
    grown(random, |random| blank(random, Family::Fillomino, &SMALL), 12, numbers)
}

fn numbered_rooms(random: &mut Pcg32, family: Family) -> Grid {
    let layout = |random: &mut Pcg32| {
        let grid = blank(random, family, &MEDIUM);
        let count = random.random_range(1..=4);
        let largest = random.random_range(3..=5);
        with_rooms(random, grid, count, largest)
    };
    grown(random, layout, 8, given(&[1, 1, 2, 2, 3, 3, 4, 5, 6, 70]))
}

pub fn suguru(random: &mut Pcg32) -> Grid {
    numbered_rooms(random, Family::Suguru)
}

pub fn ripple_effect(random: &mut Pcg32) -> Grid {
    numbered_rooms(random, Family::RippleEffect)
}

pub fn easy_as_abc(random: &mut Pcg32) -> Grid {
    let layout = |random: &mut Pcg32| {
        let grid = blank(random, Family::EasyAsAbc, &[(3, 3), (4, 4), (4, 4), (3, 4)]);
        grid.to_builder().parameter(pick(random, &[1, 2, 2, 3, 3, 4, 5])).build().unwrap()
    };
    grown(random, layout, 8, |random, grid| {
        let letters = grid.parameter().unwrap();
        if random.random_ratio(1, 4) {
            return grid.to_builder().given(any_cell(random, grid), random.random_range(0..=letters));
        }
        grid.to_builder().mark(beside(random, grid, &Side::ALL), &[random.random_range(1..=letters)])
    })
}

const LOOPY: [Size; 6] = [(2, 5), (3, 3), (3, 4), (4, 4), (5, 4), (5, 5)];

pub fn yajilin(random: &mut Pcg32) -> Grid {
    let layout = |random: &mut Pcg32| {
        let grid = blank(random, Family::Yajilin, &LOOPY);
        let grid = strewn(random, grid, 3, QUESTION);
        sometimes_full(random, grid)
    };
    grown(random, layout, 8, |random, grid| {
        let count = pick(random, &[Some(0), Some(1), Some(1), Some(2), Some(3), Some(998), None]);
        let arrow = [Arrow { direction: pick(random, &Direction::ALL), count }.pack().unwrap()];
        if random.random() { given(&arrow)(random, grid) } else { replaced(&arrow)(random, grid) }
    })
}

pub fn country_road(random: &mut Pcg32) -> Grid {
    let layout = |random: &mut Pcg32| {
        let grid = roomy(Family::CountryRoad, &LOOPY, 8)(random);
        sometimes_full(random, grid)
    };
    grown(random, layout, 8, given(&[0, 1, 1, 2, 2, 3, 4, 5, 6, 8, 40_000, QUESTION]))
}

pub fn simple_loop(random: &mut Pcg32) -> Grid {
    mostly_solvable(random, |random| {
        let grid = blank(random, Family::SimpleLoop, &LOOPY);
        strewn(random, grid, 5, 1)
    })
}

pub fn hashi(random: &mut Pcg32) -> Grid {
    let islands = |random: &mut Pcg32| {
        let grid = blank(random, Family::Hashi, &LARGE);
        strewn(random, grid, 10, QUESTION)
    };
    grown(random, islands, 20, replaced(&[0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8]))
}

pub fn shikaku(random: &mut Pcg32) -> Grid {
    let questions = |random: &mut Pcg32| {
        let grid = blank(random, Family::Shikaku, &LARGE);
        strewn(random, grid, 7, QUESTION)
    };
    grown(random, questions, 16, replaced(&[1, 2, 2, 3, 3, 4, 4, 5, 6, 8, 9, 12, 40_000]))
}

pub fn galaxies(random: &mut Pcg32) -> Grid {
    let dot = |[first, last]: [Cell; 2]| {
        let [rows, columns] = [first.row + last.row, first.column + last.column];
        let after = Cell { row: rows.div_ceil(2), column: columns.div_ceil(2) };
        Spot::Between(Cell { row: rows / 2, column: columns / 2 }, after)
    };
    let layout = |random: &mut Pcg32| {
        let grid = blank(random, Family::Galaxies, &[(3, 4), (5, 3), (4, 4), (4, 5), (5, 4), (5, 5)]);
        let whole = [Cell::new(0, 0), Cell::new(grid.rows() - 1, grid.columns() - 1)];
        let dots = rectangles(random, whole, 7).into_iter().map(dot);
        dots.fold(grid.to_builder(), |builder, spot| builder.mark(spot, &[])).build().unwrap()
    };
    // Adds a dot, takes one away, or does both.
    grown(random, layout, 60, |random, grid| {
        let spots: Vec<Spot> = grid.marks().map(|(spot, _)| spot).collect();
        let mut builder = grid.to_builder();
        if !spots.is_empty() && random.random() {
            builder = builder.without_mark(pick(random, &spots));
        }
        if random.random_ratio(2, 3) {
            builder = builder.mark(dot([any_cell(random, grid), any_cell(random, grid)]), &[]);
        }
        builder
    })
}
