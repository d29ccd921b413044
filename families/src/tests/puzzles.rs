//! Seeded random puzzles.

use crate::{Cell, Clue, ClueKind, Family, Grid, GridBuilder, Key, Solver, Value};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg32;

pub fn pick<T: Clone>(random: &mut Pcg32, items: &[T]) -> T {
    items.choose(random).unwrap().clone()
}

fn with_givens(random: &mut Pcg32, grid: &Grid, most: usize, values: &[Value]) -> GridBuilder {
    let cells: Vec<Cell> = grid.cells().collect();
    (0..random.random_range(0..=most))
        .fold(grid.to_builder(), |builder, _| builder.given(pick(random, &cells), pick(random, values)))
}

fn digits_of(grid: &Grid) -> Vec<Value> {
    grid.digits().iter().collect()
}

fn random_solution(random: &mut Pcg32, grid: &Grid) -> Vec<Value> {
    Solver::new().seed(random.random()).max_solutions(Some(1)).solve(grid).solutions[0].values().to_vec()
}

/// Cells that are mostly side by side. Now and then it jumps, perhaps back onto itself.
pub fn random_line(random: &mut Pcg32, grid: &Grid, length: usize) -> Vec<Cell> {
    let all: Vec<Cell> = grid.cells().collect();
    let mut line = vec![pick(random, &all)];
    while line.len() < length {
        let fresh: Vec<Cell> = grid.neighbours(line[line.len() - 1]).filter(|cell| !line.contains(cell)).collect();
        let options = if fresh.is_empty() || random.random_ratio(1, 6) { &all } else { &fresh };
        line.push(pick(random, options));
    }
    line
}

/// A clue of any kind, on cells of any number and shape. It may be malformed.
fn random_clue(random: &mut Pcg32, grid: &Grid, depth: usize) -> Clue {
    let number = if random.random() { random.random_range(0..=3) } else { random.random_range(0..=12) };
    let size = random.random_range(1..=3);
    let digits: Vec<Value> = (0..size).map(|_| pick(random, &digits_of(grid))).collect();
    // Rules about rules are few kinds, but need many trials.
    let nests = depth < 2 && random.random_ratio(1, 5);
    let parts: Vec<Clue> =
        (0..if nests { size } else { 0 }).map(|_| well_formed_clue(random, grid, depth + 1)).collect();
    let kinds = ClueKind::every(if nests { number % 3 } else { number }, &digits, &parts);
    let kinds: Vec<ClueKind> = kinds.filter(|kind| !nests || !Clue::from(kind.clone()).parts().is_empty()).collect();
    let kind = pick(random, &kinds);
    let length = random.random_range(1..=5);
    let mut shapes = [
        Vec::new(),
        random_line(random, grid, 2),
        pick(random, &grid.family_houses()).cells,
        random_line(random, grid, length),
    ];
    shapes.shuffle(random);
    let fits = |cells: &Vec<Cell>| grid.to_builder().clue(Clue::new(kind.clone(), cells.clone())).build().is_ok();
    let cells = shapes.into_iter().find(fits).unwrap_or_default();
    Clue::new(kind, cells)
}

fn well_formed_clue(random: &mut Pcg32, grid: &Grid, depth: usize) -> Clue {
    let mut clues = std::iter::repeat_with(|| random_clue(random, grid, depth));
    clues.find(|clue| grid.to_builder().clue(clue.clone()).build().is_ok()).unwrap()
}

fn with_clues(random: &mut Pcg32, mut grid: Grid, count: usize, acceptable: impl Fn(&Grid) -> bool) -> Grid {
    let wanted = grid.clues().len() + count;
    while grid.clues().len() < wanted {
        let clue = random_clue(random, &grid, 0);
        grid = grid.to_builder().clue(clue).build().ok().filter(&acceptable).unwrap_or(grid);
    }
    grid
}

pub fn variant(random: &mut Pcg32) -> Grid {
    let jigsaw = ["AAAB", "CABB", "CCDB", "CDDD"].concat();
    let region = |name| jigsaw.match_indices(name).map(|(place, _)| Cell::new(place / 4, place % 4)).collect();
    let sudoku = Grid::builder(Family::Sudoku, 4, 4);
    let layouts = [
        sudoku.clone(),
        sudoku.clone().digits((0..4).collect()),
        sudoku.clone().digits([1, 2, 5, 9].into_iter().collect()),
        sudoku.regions(['A', 'B', 'C', 'D'].map(region).into()),
        Grid::builder(Family::Futoshiki, 4, 4),
        Grid::builder(Family::Towers, 3, 3).digits((0..4).collect()),
    ];
    let (blank, count) = (pick(random, &layouts).build().unwrap(), random.random_range(1..=2));
    let grid = with_givens(random, &blank, 3, &digits_of(&blank)).build().unwrap();
    with_clues(random, grid, count, |_| true)
}

/// Covers the grid with cages that fit a solution, but for a slip now and then.
fn cages(random: &mut Pcg32, grid: &Grid, values: &[Value], slips: bool) -> Vec<Clue> {
    let mut left: Vec<Cell> = grid.cells().collect();
    let mut clues = Vec::new();
    while let Some(first) = left.pop() {
        let mut cells = vec![first];
        for _ in 0..random.random_range(1..=4) {
            let is_new =
                |cell: &Cell| cells.iter().all(|&other| values[grid.index(other)] != values[grid.index(*cell)]);
            let next = left
                .iter()
                .rposition(|cell| is_new(cell) && grid.neighbours(*cell).any(|other| cells.contains(&other)));
            cells.extend(next.map(|place| left.remove(place)));
        }
        let numbers = cells.iter().map(|&cell| u64::from(values[grid.index(cell)]));
        let (sum, product) =
            (numbers.clone().sum::<u64>() + u64::from(slips && random.random_ratio(1, 25)), numbers.product());
        let kinds = [
            ClueKind::Sum(sum),
            ClueKind::Product(product),
            ClueKind::AnyOperation(sum),
            ClueKind::AnyOperation(product),
        ];
        let kind = if grid.family() == Family::KenKen { pick(random, &kinds) } else { ClueKind::Cage(Some(sum)) };
        clues.extend((!random.random_ratio(1, 8)).then(|| Clue::new(kind, cells)));
    }
    clues
}

pub fn caged(random: &mut Pcg32) -> Grid {
    let blank = Grid::builder(pick(random, &[Family::KillerSudoku, Family::KenKen]), 4, 4).build().unwrap();
    let values = random_solution(random, &blank);
    with_givens(random, &blank, 1, &[1, 2, 3, 4]).clues(cages(random, &blank, &values, true)).build().unwrap()
}

/// A 9x9 Sudoku with few enough solutions to list. Now and then a given is wrong.
pub fn classic(random: &mut Pcg32) -> Grid {
    let blank = Grid::builder(Family::Sudoku, 9, 9).build().unwrap();
    let mut values = random_solution(random, &blank);
    values.iter_mut().filter(|_| random.random_ratio(1, 2)).for_each(|value| *value = 0);
    let grid = blank.to_builder().givens(&values).build().unwrap();
    let marks = Clue::new(ClueKind::Allowed((1..=8).collect()), random_line(random, &grid, 2));
    with_givens(random, &grid, 1, &digits_of(&grid)).clue(marks).build().unwrap()
}

pub fn diagonal(random: &mut Pcg32) -> Grid {
    let (diagonal, pandiagonal) = (Family::DiagonalLatinSquare, Family::PandiagonalLatinSquare);
    let (family, side) = pick(random, &[(diagonal, 4), (pandiagonal, 4), (pandiagonal, 5), (pandiagonal, 5)]);
    let blank = Grid::builder(family, side, side).build().unwrap();
    with_givens(random, &blank, 6, &digits_of(&blank)).build().unwrap()
}

pub fn coloured(random: &mut Pcg32) -> Grid {
    let blank = Grid::builder(Family::ColouredSudoku, 3, 3).colours(["r", "g", "b"].map(String::from)).build().unwrap();
    let cells: Vec<Cell> = blank.cells().collect();
    let values = random_solution(random, &blank);
    let colour = |builder: GridBuilder, (&cell, &colour): (&Cell, &Value)| builder.given_colour(cell, Some(colour));
    let builder = with_givens(random, &blank, 2, &[1, 2, 3]);
    cells.iter().zip(&values[9..]).take(random.random_range(0..=9)).fold(builder, colour).build().unwrap()
}

pub fn map(random: &mut Pcg32) -> Grid {
    let blank = Grid::builder(Family::Map, 1, 7).digits((1..=3).collect()).build().unwrap();
    let borders =
        (0..7).flat_map(|a| (0..a).map(move |b| Clue::new(ClueKind::AllDifferent, [Cell::new(0, a), Cell::new(0, b)])));
    with_givens(random, &blank, 3, &[1, 2, 3]).clues(borders.filter(|_| random.random_ratio(2, 5))).build().unwrap()
}

pub fn kakuro(random: &mut Pcg32) -> Grid {
    let white = |cell: &Cell| cell.row > 0 && cell.column > 0 && (cell.row, cell.column) != (1, 3);
    let cells = || (0..12).map(|place| Cell::new(place / 4, place % 4));
    let values: Vec<u64> = (0..12).map(|_| random.random_range(1..=9)).collect();
    let rows = (1..3).map(|row| cells().filter(white).filter(|cell| cell.row == row).collect::<Vec<_>>());
    let runs = rows.chain((1..4).map(|column| cells().filter(white).filter(|cell| cell.column == column).collect()));
    let cage = |run: Vec<Cell>| {
        let sum = run.iter().map(|cell| values[usize::from(4 * cell.row + cell.column)]).sum();
        Clue::new(ClueKind::Cage((!random.random_ratio(1, 6)).then_some(sum)), run)
    };
    cells()
        .filter(|cell| !white(cell))
        .fold(Grid::builder(Family::Kakuro, 3, 4), GridBuilder::block)
        .clues(runs.map(cage))
        .build()
        .unwrap()
}

pub fn path(random: &mut Pcg32) -> Grid {
    let (family, rows, columns) = pick(
        random,
        &[(Family::Hidato, 3, 3), (Family::Hidato, 2, 5), (Family::Numbrix, 4, 4), (Family::Numbrix, 3, 5)],
    );
    let holes: Vec<Cell> = (0..random.random_range(0..3))
        .map(|_| Cell::new(random.random_range(0..rows), random.random_range(0..columns)))
        .collect();
    let blank = holes.into_iter().fold(Grid::builder(family, rows, columns), GridBuilder::block).build().unwrap();
    with_givens(random, &blank, 3, &(1..=blank.max_value()).collect::<Vec<_>>()).build().unwrap()
}

pub fn slitherlink(random: &mut Pcg32) -> Grid {
    let (rows, columns) = pick(random, &[(1, 1), (1, 4), (3, 3), (3, 4)]);
    let blank = Grid::builder(Family::Slitherlink, rows, columns).build().unwrap();
    let every_point = random.random_ratio(1, 6).then(|| ClueKind::VisitsEveryPoint.into());
    with_givens(random, &blank, 6, &[0, 1, 1, 2, 2, 2, 3, 3, 4]).clues(every_point).build().unwrap()
}

pub fn masyu(random: &mut Pcg32) -> Grid {
    let (rows, columns) = pick(random, &[(1, 3), (2, 2), (3, 4), (4, 4), (4, 5)]);
    let blank = Grid::builder(Family::Masyu, rows, columns).build().unwrap();
    let every_cell = random.random_ratio(1, 6).then(|| ClueKind::VisitsEveryPoint.into());
    with_givens(random, &blank, 4, &[1, 1, 2]).clues(every_cell).build().unwrap()
}

pub fn hitori(random: &mut Pcg32) -> Grid {
    let (rows, columns) = pick(random, &[(1, 1), (1, 4), (3, 3), (3, 4)]);
    let blank = Grid::builder(Family::Hitori, rows, columns).build().unwrap();
    with_givens(random, &blank, 40, &[1, 1, 2, 2, 3, 3, 4, Value::MAX]).build().unwrap()
}

pub fn nurikabe(random: &mut Pcg32) -> Grid {
    let (rows, columns) = pick(random, &[(1, 1), (1, 4), (3, 3), (3, 4)]);
    let blank = Grid::builder(Family::Nurikabe, rows, columns).build().unwrap();
    with_givens(random, &blank, 3, &[1, 2, 2, 3, 4, 6, Value::MAX]).build().unwrap()
}

/// A larger puzzle with too few clues, which all fit one solution.
pub fn loosened(random: &mut Pcg32, kind: u64) -> Grid {
    let (family, side, percent) = [
        (Family::LatinSquare, 12, 55),
        (Family::Sudoku, 6, 10),
        (Family::KillerSudoku, 9, 3),
        (Family::KenKen, 7, 0),
        (Family::Hidato, 12, 42),
        (Family::Numbrix, 9, 10),
        (Family::Slitherlink, 7, 55),
    ][kind as usize % 7];
    let blank = Grid::builder(family, side, side).build().unwrap();
    let values = random_solution(random, &blank);
    let by_key = blank.values_by_key(&crate::Solution::new(values.clone()));
    let clue = |cell: Cell| match by_key.get(&Key::Cell(cell)) {
        Some(&value) => value,
        None => {
            let (below, right) = (cell.offset(1, 0).unwrap(), cell.offset(0, 1).unwrap());
            [Key::Horizontal(cell), Key::Horizontal(below), Key::Vertical(cell), Key::Vertical(right)]
                .iter()
                .map(|edge| by_key[edge])
                .sum()
        }
    };
    let mut cells: Vec<Cell> = blank.cells().collect();
    cells.shuffle(random);
    let given = cells[..cells.len() * percent / 100]
        .iter()
        .fold(blank.to_builder(), |builder, &cell| builder.given(cell, clue(cell)));
    let fits = |grid: &Grid| grid.clues().iter().all(|clue| grid.clue_holds(clue, &|cell| values[grid.index(cell)]));
    match family {
        Family::KillerSudoku | Family::KenKen => given.clues(cages(random, &blank, &values, false)).build().unwrap(),
        Family::Sudoku => with_clues(random, given.build().unwrap(), 10, fits),
        _ => given.build().unwrap(),
    }
}
