//! Random puzzles of every family and variant: a random solution, clues that it satisfies, and few givens.

use super::genres;
use gridpuzzle_families::ClueKind::{self, *};
use gridpuzzle_families::{Cell, Clue, Family, Grid, GridBuilder, Key, Outcome, Solver, Value};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use std::collections::BTreeMap;

pub type Recipe = fn(&mut Setter) -> Grid;

pub const RECIPES: &[(&str, Recipe)] = &[
    ("sudoku", |s| s.fill(square(Family::Sudoku, 9))),
    ("zero-based", |s| s.fill(square(Family::Sudoku, 8).digits((0..8).collect()))),
    ("spare digits", |s| s.fill(square(Family::Sudoku, 6).digits([1, 2, 3, 5, 6, 7, 9].into_iter().collect()))),
    ("diagonals", |s| s.fill(square(Family::Sudoku, 9).clue(Diagonal).clue(AntiDiagonal))),
    ("windoku", |s| s.fill(square(Family::Sudoku, 9).clue(Windoku))),
    ("anti-knight", |s| s.fill(square(Family::Sudoku, 6).clue(AntiKnight))),
    ("anti-king", |s| s.fill(square(Family::Sudoku, 9).clue(AntiKing))),
    ("non-consecutive", |s| s.fill(square(Family::Sudoku, 6).clue(NonConsecutive))),
    ("overlapping", |s| s.fill(square(Family::Sudoku, 12).grids([Cell::new(0, 0), Cell::new(3, 3)]))),
    ("jigsaw", Setter::jigsaw),
    ("oblong", |s| s.fill(Grid::builder(Family::RectangularSudoku, 4, 6))),
    ("freeform", |s| s.with_clues(Grid::builder(Family::Freeform, 3, 4), 8, 2..=3, |n| vec![Cage(Some(n))])),
    ("lines", |s| s.with_clues(square(Family::Sudoku, 6), 6, 3..=4, every_kind)),
    ("pairs", |s| s.with_clues(square(Family::Sudoku, 6), 8, 2..=2, every_kind)),
    ("pencil marks", |s| {
        s.with_clues(square(Family::Sudoku, 9), 20, 1..=2, |n| {
            vec![Allowed((1..=9).filter(|&d| u64::from(d) % 4 != n % 4).collect())]
        })
    }),
    ("killer", |s| s.with_clues(square(Family::KillerSudoku, 6), 60, 2..=4, |n| vec![Cage(Some(n))])),
    ("kenken", |s| s.with_clues(square(Family::KenKen, 5), 40, 2..=3, |n| vec![Sum(n), Product(n), AnyOperation(n)])),
    ("futoshiki", |s| s.with_clues(square(Family::Futoshiki, 6), 40, 2..=2, |_| vec![Less])),
    ("latin", |s| s.fill(square(Family::LatinSquare, 8))),
    ("diagonal latin", |s| s.fill(square(Family::DiagonalLatinSquare, 7))),
    ("pandiagonal", |s| s.fill(square(Family::PandiagonalLatinSquare, 7))),
    ("towers", Setter::towers),
    ("coloured", |s| s.fill(square(Family::ColouredSudoku, 4).colours(["r", "g", "b", "y"].map(String::from)))),
    ("kakuro", Setter::kakuro),
    ("map", Setter::map),
    ("hidato", |s| s.fill(square(Family::Hidato, 5).block(Cell::new(2, 2)))),
    ("numbrix", |s| s.fill(square(Family::Numbrix, 6))),
    ("long numbrix", |s| s.fill(Grid::builder(Family::Numbrix, 4, 17))),
    ("slitherlink", |s| s.slitherlink(6, 7)),
    ("small slitherlink", |s| s.slitherlink(2, 3)),
    ("hitori", |s| s.hitori(6)),
    ("masyu", |s| s.masyu(6)),
    ("nurikabe", |s| s.nurikabe(6)),
    ("nonogram", |s| s.pencil(Family::Nonogram, 6)),
    ("heyawake", |s| s.pencil(Family::Heyawake, 5)),
    ("kurodoko", |s| s.pencil(Family::Kurodoko, 5)),
    ("lits", |s| s.pencil(Family::Lits, 6)),
    ("norinori", |s| s.pencil(Family::Norinori, 5)),
    ("tapa", |s| s.pencil(Family::Tapa, 5)),
    ("cave", |s| s.pencil(Family::Cave, 5)),
    ("yin-yang", |s| s.pencil(Family::YinYang, 5)),
    ("akari", |s| s.pencil(Family::Akari, 6)),
    ("star battle", |s| s.pencil(Family::StarBattle, 6)),
    ("tents", |s| s.pencil(Family::Tents, 6)),
    ("slant", |s| s.pencil(Family::Slant, 5)),
    ("fillomino", |s| s.pencil(Family::Fillomino, 5)),
    ("suguru", |s| s.pencil(Family::Suguru, 4)),
    ("ripple effect", |s| s.pencil(Family::RippleEffect, 4)),
    ("easy as abc", |s| s.pencil(Family::EasyAsAbc, 5)),
    ("yajilin", |s| s.pencil(Family::Yajilin, 5)),
    ("country road", |s| s.pencil(Family::CountryRoad, 5)),
    ("simple loop", |s| s.pencil(Family::SimpleLoop, 7)),
    ("hashi", |s| s.pencil(Family::Hashi, 6)),
    ("shikaku", |s| s.pencil(Family::Shikaku, 5)),
    ("galaxies", |s| s.pencil(Family::Galaxies, 6)),
    ("negative numbers", |s| s.custom(genres::negative_numbers())),
    ("wide numbers", |s| s.custom(genres::wide_numbers())),
    ("auxiliaries", |s| s.custom(genres::auxiliaries())),
    ("dominoes", |s| s.custom(genres::dominoes())),
    ("fenced shading", |s| s.custom(genres::fenced_shading())),
    ("numbered loop", |s| s.custom(genres::numbered_links(true))),
    ("numbered path", |s| s.custom(genres::numbered_links(false))),
];

/// Which of the eight cells round a cell are inside, clockwise from the top.
fn around(inside: &[Cell], cell: Cell) -> [bool; 8] {
    let ring = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];
    ring.map(|(down, right)| cell.offset(down, right).is_some_and(|other| inside.contains(&other)))
}

fn square(family: Family, side: usize) -> GridBuilder {
    Grid::builder(family, side, side)
}

/// One of every kind of clue, with this number where it takes one.
pub fn every_kind(number: u64) -> Vec<ClueKind> {
    let parts = [(Odd, 0), (Even, 3)].map(|(kind, at)| Clue::new(kind, [Cell::new(at, at)]));
    ClueKind::every(number as Value, &[1, 2], &parts).collect()
}

pub struct Setter {
    pub random: Pcg64,
    /// How many more givens to take from a puzzle that needs all it has.
    pub loosen: usize,
}

impl Setter {
    pub fn new(seed: u64, loosen: usize) -> Self {
        Self { random: Pcg64::seed_from_u64(seed), loosen }
    }

    pub fn solution(&mut self, grid: &Grid) -> BTreeMap<Key, Value> {
        let report = Solver::new().seed(self.random.random()).max_solutions(Some(1)).solve(grid);
        grid.values_by_key(&report.solutions[0])
    }

    pub fn fill(&mut self, rules: GridBuilder) -> Grid {
        let solution = self.solution(&rules.clone().build().unwrap());
        self.thin(rules, solution)
    }

    /// Gives every value, then takes away all that uniqueness can spare, and `loosen` more.
    pub fn thin(&mut self, rules: GridBuilder, givens: impl IntoIterator<Item = (Key, Value)>) -> Grid {
        let with = |givens: &[(Key, Value)]| {
            let give = |rules: GridBuilder, &(key, value)| match key {
                Key::Cell(cell) => rules.given(cell, value),
                Key::Colour(cell) => rules.given_colour(cell, Some(value)),
                _ => rules,
            };
            givens.iter().fold(rules.clone(), give).build().unwrap()
        };
        let mut givens: Vec<_> = givens.into_iter().collect();
        givens.shuffle(&mut self.random);
        for at in (0..givens.len()).rev() {
            let given = givens.remove(at);
            if Solver::new().max_solutions(Some(2)).count(&with(&givens)).outcome != Outcome::Unique {
                givens.insert(at, given);
            }
        }
        with(&givens[self.loosen.min(givens.len())..])
    }

    /// Draws clues along random walks. Cages do not overlap.
    fn with_clues(
        &mut self,
        rules: GridBuilder,
        tries: usize,
        lengths: std::ops::RangeInclusive<usize>,
        kinds: fn(u64) -> Vec<ClueKind>,
    ) -> Grid {
        let blank = rules.clone().build().unwrap();
        let (solution, mut clues) = (self.solution(&blank), Vec::<Clue>::new());
        for _ in 0..tries {
            let cells: Vec<Cell> = blank.cells().collect();
            let mut walk = vec![*cells.choose(&mut self.random).unwrap()];
            for _ in 1..self.random.random_range(lengths.clone()) {
                let onward: Vec<Cell> =
                    blank.neighbours(walk[walk.len() - 1]).filter(|cell| !walk.contains(cell)).collect();
                walk.extend(onward.choose(&mut self.random));
            }
            let caged = |clue: &Clue| clue.kind.target().is_some() && clue.cells.iter().any(|cell| walk.contains(cell));
            let over = |kind: ClueKind| [Clue::new(kind.clone(), walk.clone()), kind.into()];
            let is_well_formed = |clue: &Clue| rules.clone().clue(clue.clone()).build().is_ok();
            let holds = |clue: &Clue| blank.clue_holds(clue, &|cell| solution[&Key::Cell(cell)]);
            // The meaning of a rule about the whole grid may change with the clues that come later.
            let stands_alone = |clue: &Clue| !clue.cells.is_empty() || !clue.parts().is_empty();
            let mut all: Vec<Clue> = (1..40).flat_map(kinds).flat_map(over).filter(stands_alone).collect();
            all.shuffle(&mut self.random);
            if !clues.iter().any(caged) {
                clues.extend(all.into_iter().filter(is_well_formed).find(holds));
            }
        }
        clues.truncate(clues.len().saturating_sub(self.loosen));
        self.thin(rules.clues(clues), solution)
    }

    /// Boxes that have traded cells with equal digits.
    fn jigsaw(&mut self) -> Grid {
        let blank = square(Family::Sudoku, 8).build().unwrap();
        let (solution, mut regions) = (self.solution(&blank), blank.regions());
        regions.iter_mut().for_each(|region| region.sort_by_key(|&cell| solution[&Key::Cell(cell)]));
        for first in 0..7 {
            let (digit, [a, b]) =
                (self.random.random_range(0..8), regions.get_disjoint_mut([first, first + 1]).unwrap());
            std::mem::swap(&mut a[digit], &mut b[digit]);
        }
        self.thin(blank.to_builder().regions(regions), solution)
    }

    fn towers(&mut self) -> Grid {
        let blank = square(Family::Towers, 5).build().unwrap();
        let solution = self.solution(&blank);
        let each = blank
            .houses()
            .into_iter()
            .flat_map(|house| (1..=5).map(move |seen| Clue::new(Skyscraper(seen), house.cells.clone())));
        let clues: Vec<Clue> = each.filter(|clue| blank.clue_holds(clue, &|cell| solution[&Key::Cell(cell)])).collect();
        self.thin(blank.to_builder().clues(clues), solution)
    }

    fn kakuro(&mut self) -> Grid {
        let is_open = |cell: &Cell| {
            [cell.row, cell.column].iter().all(|at| (1..6).contains(at)) && cell.row.abs_diff(cell.column) < 3
        };
        let line = |at: usize, down: bool| {
            (0..6).map(move |along| if down { Cell::new(along, at) } else { Cell::new(at, along) })
        };
        let runs = (1..6).flat_map(|at| [false, true].map(|down| line(at, down).filter(is_open).collect::<Vec<_>>()));
        let black = (0..6).flat_map(|row| line(row, false)).filter(|cell| !is_open(cell));
        let shape = black.fold(square(Family::Kakuro, 6), GridBuilder::block);
        let solution = self.solution(&square(Family::LatinSquare, 9).build().unwrap());
        let sum = |run: &[Cell]| run.iter().map(|&cell| u64::from(solution[&Key::Cell(cell)])).sum();
        let rules = shape.clues(runs.map(|run| Clue::new(Cage(Some(sum(&run))), run)));
        self.thin(rules, solution.into_iter().filter(|(key, _)| matches!(key, Key::Cell(cell) if is_open(cell))))
    }

    /// A lattice of countries, with one diagonal border in each square.
    fn map(&mut self) -> Grid {
        let mut rules = Grid::builder(Family::Map, 1, 30);
        for at in (0..24).filter(|at| at % 6 < 5) {
            let diagonal = if self.random.random() { [at, at + 7] } else { [at + 1, at + 6] };
            for border in [[at, at + 1], [at, at + 6], [at + 1, at + 7], [at + 6, at + 7], diagonal] {
                rules = rules.clue(Clue::new(AllDifferent, border.map(|country| Cell::new(0, country))));
            }
        }
        self.fill(rules)
    }

    /// A random tree of cells, grown so that it never touches itself.
    pub fn tree_of_cells(&mut self, rows: usize, columns: usize) -> Vec<Cell> {
        let cells: Vec<Cell> = (0..rows * columns).map(|at| Cell::new(at / columns, at % columns)).collect();
        let mut inside = vec![*cells.choose(&mut self.random).unwrap()];
        for _ in 0..self.random.random_range(0..cells.len() * 12) {
            let cell = *cells.choose(&mut self.random).unwrap();
            let ring = around(&inside, cell);
            let changes = (0..8).filter(|&at| ring[at] != ring[(at + 1) % 8]).count();
            if !inside.contains(&cell) && changes == 2 && ring.iter().step_by(2).filter(|&&is| is).count() == 1 {
                inside.push(cell);
            }
        }
        inside
    }

    /// The loop goes round a tree of cells.
    fn slitherlink(&mut self, rows: usize, columns: usize) -> Grid {
        let rules = Grid::builder(Family::Slitherlink, rows, columns);
        let cells: Vec<Cell> = rules.clone().build().unwrap().cells().collect();
        let inside = self.tree_of_cells(rows, columns);
        let clue =
            |cell: Cell| around(&inside, cell).iter().step_by(2).filter(|&&is| is != inside.contains(&cell)).count();
        self.thin(rules, cells.iter().map(|&cell| (Key::Cell(cell), clue(cell) as Value)))
    }
}
