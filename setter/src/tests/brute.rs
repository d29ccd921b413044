//! Small random puzzles, whose solutions are found by sieving a list of all the fillings of their empty grid.

use gridpuzzle_families::{Cell, Clue, ClueKind, Family, Grid, Key, Value};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg as Random;
use std::sync::LazyLock;

pub struct World {
    blank: Grid,
    pub fillings: Vec<Vec<Value>>,
}

static WORLDS: LazyLock<Vec<World>> = LazyLock::new(|| {
    let empty = |family, rows, columns| Grid::builder(family, rows, columns).build().unwrap();
    let digits = [Family::Sudoku, Family::KillerSudoku, Family::KenKen, Family::Futoshiki, Family::Towers];
    let mut blanks: Vec<Grid> = digits.into_iter().map(|family| empty(family, 4, 4)).collect();
    blanks.extend([empty(Family::Hidato, 3, 3), empty(Family::Numbrix, 3, 4), empty(Family::Slitherlink, 3, 3)]);
    let edge = (0..3).flat_map(|at| [Cell::new(0, at), Cell::new(at, 0)]);
    let runs = (1..3).flat_map(|at| [[(at, 1), (at, 2)], [(1, at), (2, at)]]);
    let runs = runs.map(|run| Clue::new(ClueKind::Cage(None), run.map(|(row, column)| Cell::new(row, column))));
    let kakuro = edge.fold(Grid::builder(Family::Kakuro, 3, 3), |builder, cell| builder.block(cell));
    blanks.push(kakuro.clues(runs).build().unwrap());
    blanks.into_iter().map(|blank| World { fillings: fillings(&blank), blank }).collect()
});

fn fillings(blank: &Grid) -> Vec<Vec<Value>> {
    let cells: Vec<Cell> = blank.cells().collect();
    match blank.family() {
        Family::Slitherlink => loops(blank),
        Family::Hidato | Family::Numbrix => {
            let steps_on = |path: &[Value], next: Value| {
                let is_beside = |&last: &Value| {
                    blank.neighbours(cells[last as usize - 1]).any(|cell| cell == cells[next as usize - 1])
                };
                !path.contains(&next) && path.last().is_none_or(is_beside)
            };
            let numbered = |path: Vec<Value>| {
                (1..)
                    .take(cells.len())
                    .map(|cell| path.iter().position(|&at| at == cell).unwrap() as Value + 1)
                    .collect()
            };
            lists(cells.len(), blank.max_value(), steps_on).into_iter().map(numbered).collect()
        }
        family => lists(cells.len(), blank.max_value(), |before, digit| {
            let b = cells[before.len()];
            let sees = |a: Cell| {
                a.row == b.row
                    || a.column == b.column
                    || family.has_boxes() && (a.row / 2, a.column / 2) == (b.row / 2, b.column / 2)
            };
            !before.iter().zip(&cells).any(|(&other, &a)| other == digit && sees(a))
        }),
    }
}

/// Every list of values from 1 to `highest` in which each may follow those before it.
fn lists(length: usize, highest: Value, may_follow: impl Fn(&[Value], Value) -> bool) -> Vec<Vec<Value>> {
    (0..length).fold(vec![Vec::new()], |lists, _| {
        let pairs = lists.iter().flat_map(|list| (1..=highest).map(move |value| (list, value)));
        pairs
            .filter(|(list, value)| may_follow(list, *value))
            .map(|(list, value)| [&list[..], &[value]].concat())
            .collect()
    })
}

/// The outlines of the sets of cells of a 3x3 grid that are in one piece and leave the outside in one piece.
fn loops(blank: &Grid) -> Vec<Vec<Value>> {
    let outline = |set: u32| {
        // The grid has a rim here, so that it is 5x5.
        let inside = |row: usize, column: usize| {
            (1..4).contains(&row) && (1..4).contains(&column) && set >> (row * 3 + column - 4) & 1 == 1
        };
        let mut piece: Vec<usize> = (0..25).collect();
        for at in (0..25).cycle().take(25 * 25) {
            for next in [at + 1, at + 5]
                .into_iter()
                .filter(|&next| next < 25 && inside(next / 5, next % 5) == inside(at / 5, at % 5))
            {
                (piece[at], piece[next]) = (piece[at].min(piece[next]), piece[at].min(piece[next]));
            }
        }
        let edge = |key| match key {
            Key::Horizontal(Cell { row, column }) => {
                inside(row as usize, column as usize + 1) != inside(row as usize + 1, column as usize + 1)
            }
            Key::Vertical(Cell { row, column }) => {
                inside(row as usize + 1, column as usize) != inside(row as usize + 1, column as usize + 1)
            }
            _ => unreachable!(),
        };
        let pieces = (0..25).filter(|&at| piece[at] == at).count();
        (pieces == 2).then(|| blank.keys().into_iter().map(|key| Value::from(edge(key))).collect())
    };
    (0..512).filter_map(outline).collect()
}

impl World {
    /// What a given in the cell would show.
    pub fn shown(&self, filling: &[Value], cell: Cell) -> Value {
        let (row, column) = (usize::from(cell.row), usize::from(cell.column));
        match self.blank.family() {
            Family::Slitherlink => {
                [row * 3 + column, row * 3 + column + 3, 12 + row * 4 + column, 13 + row * 4 + column]
                    .iter()
                    .map(|&edge| filling[edge])
                    .sum()
            }
            Family::Kakuro => filling[row * 2 + column - 3],
            _ => filling[row * self.blank.columns() + column],
        }
    }

    pub fn solutions(&self, grid: &Grid) -> Vec<&[Value]> {
        let fits = |filling: &&[Value]| {
            let shown = |cell| self.shown(filling, cell);
            grid.cells().all(|cell| grid.given(cell).is_none_or(|given| given == shown(cell)))
                && grid.clues().iter().all(|clue| grid.clue_holds(clue, &shown))
        };
        self.fillings.iter().map(Vec::as_slice).filter(fits).collect()
    }

    /// Most clues are read off one filling, and in half the puzzles a few off another.
    fn puzzle(&self, random: &mut Random) -> Grid {
        let [truth, other] = [(); 2].map(|()| self.fillings.choose(random).unwrap());
        let lies = if random.random() { 0.25 } else { 0.0 };
        let source = |random: &mut Random| if random.random_bool(lies) { other } else { truth };
        let mut cells: Vec<Cell> = self.blank.cells().collect();
        cells.shuffle(random);
        cells.truncate(random.random_range(0..=cells.len() * 2 / 3));
        let mut builder = self.blank.to_builder().without_clues();
        for cell in cells {
            builder = builder.given(cell, self.shown(source(random), cell));
        }
        for run in self.blank.clues() {
            let filling = source(random);
            let sum = run.cells.iter().map(|&cell| u64::from(self.shown(filling, cell))).sum();
            builder = builder.clue(Clue::new(ClueKind::Cage(Some(sum)), run.cells.clone()));
        }
        for _ in 0..if self.blank.family().is_latin() { random.random_range(0..7) } else { 0 } {
            builder = builder.clue(self.rule(source(random), random));
        }
        builder.build().unwrap()
    }

    fn rule(&self, filling: &[Value], random: &mut Random) -> Clue {
        use ClueKind::*;
        loop {
            let (line, start, is_row) = (random.random_range(0..4), random.random_range(0..3), random.random());
            let cell = |at: usize| if is_row { Cell::new(line, at) } else { Cell::new(at, line) };
            let target = random.random_range(1..10);
            let pairs = [Less, Sum(target), Product(target), Difference(target), WhiteDot(1), BlackDot(2), Xv(5), Odd];
            let lines = [Skyscraper(random.random_range(1..5)), Sandwich(target - 1), XSum(target)];
            let tails = [Cage(Some(target)), Thermometer, Renban, Whispers(2), Arrow(1)];
            let clue = match random.random_range(0..4) {
                0 => Clue::new(lines.choose(random).unwrap().clone(), (0..4).map(cell)),
                1 => Clue::new(tails.choose(random).unwrap().clone(), (start..4).map(cell)),
                _ => Clue::new(pairs.choose(random).unwrap().clone(), (start..start + 2).map(cell)),
            };
            if self.blank.clue_holds(&clue, &|cell| self.shown(filling, cell)) {
                return clue;
            }
        }
    }
}

/// The same puzzles each time, with a stream of random numbers for the test's own use.
pub fn puzzles() -> impl Iterator<Item = (&'static World, Grid, Random)> {
    WORLDS.iter().cycle().zip(0..540).map(|(world, seed)| {
        let mut random = Random::seed_from_u64(seed);
        (world, world.puzzle(&mut random), random)
    })
}

#[test]
fn the_fillings_have_their_known_numbers() {
    let counts: Vec<usize> = WORLDS.iter().map(|world| world.fillings.len()).collect();
    assert_eq!(counts, [288, 288, 576, 576, 576, 784, 124, 213, 4104]);
}

#[test]
fn each_family_has_puzzles_with_no_solution_one_and_several() {
    let kinds = puzzles().map(|(world, grid, _)| (grid.family(), world.solutions(&grid).len().min(2)));
    assert_eq!(kinds.collect::<std::collections::HashSet<_>>().len(), 3 * WORLDS.len());
}
