use crate::{Difficulty, GenerateError, Generated, Generator, Setter, Symmetry, Verdict};
use gridpuzzle_families::Family::{self, *};
use gridpuzzle_families::{Cancel, Cell, Clue, ClueKind, Grid, Outcome, Solver};
use gridpuzzle_logic::{Explainer, Level, Technique};
use std::collections::HashSet;

const SMALL: [(Family, usize); 12] = [
    (Sudoku, 9),
    (KillerSudoku, 6),
    (KenKen, 5),
    (Futoshiki, 5),
    (LatinSquare, 6),
    (DiagonalLatinSquare, 6),
    (PandiagonalLatinSquare, 5),
    (Towers, 4),
    (Hidato, 6),
    (Numbrix, 7),
    (Kakuro, 7),
    (Slitherlink, 6),
];

fn square(family: Family, side: usize) -> Generator {
    Generator::new(family).size(side, side)
}

/// A batch, once the solver has found each puzzle unique and its solution has passed the plain rules.
#[track_caller]
pub(super) fn proved(generator: &Generator, count: u64) -> Vec<Grid> {
    let batch = generator.batch(count).unwrap_or_else(|error| panic!("{error}: {generator:?}"));
    assert_eq!(batch.iter().map(|puzzle| &puzzle.grid).collect::<HashSet<_>>().len() as u64, count);
    for Generated { grid, solution } in &batch {
        let report = Solver::new().max_solutions(Some(2)).solve(grid);
        assert_eq!((report.outcome, &report.solutions[0]), (Outcome::Unique, solution), "{grid:?}");
        let answer: Vec<_> = solution.values().iter().copied().map(Some).collect();
        assert_eq!(Setter::new().check(grid, &answer).verdict, Verdict::Correct);
    }
    batch.into_iter().map(|puzzle| puzzle.grid).collect()
}

#[test]
fn every_family_gives_different_unique_puzzles_alike_on_any_threads() {
    for (family, side) in SMALL {
        let generator = square(family, side).seed(3);
        let grids = proved(&generator, 20);
        assert_eq!(proved(&generator.clone().processes(3), 20), grids);
        assert_ne!(proved(&generator.seed(4), 1)[0], grids[0]);
    }
}

#[test]
fn sudokus_come_in_every_size_and_shape() {
    for side in [4, 5, 6, 7, 8, 10, 12, 16, 25] {
        assert_eq!(proved(&square(Sudoku, side), 1)[0].regions().len(), side);
    }
    for side in [6, 9, 12] {
        let jigsaw = &proved(&square(Sudoku, side).jigsaw(true), 1)[0];
        assert!(jigsaw.custom_regions().unwrap().iter().all(|region| is_connected(jigsaw, region)));
    }
    assert_eq!(proved(&square(Sudoku, 9).diagonal(true).difficulty(Level::Medium.into()), 3)[0].houses().len(), 29);
}

/// Easy and medium are mostly settled without the rater, so this holds the two together.
#[test]
fn the_rater_agrees_with_the_level_asked_for() {
    for (family, side) in SMALL.into_iter().filter(|&(family, _)| !matches!(family, PandiagonalLatinSquare | Towers)) {
        let many = if matches!(family, KenKen | Futoshiki) { 100 } else { 5 };
        // Hard ones are rare in these families.
        let hard = u64::from(!matches!(family, KillerSudoku | Numbrix | Kakuro));
        for (level, count) in [(Level::Easy, many), (Level::Medium, many), (Level::Hard, hard)] {
            for grid in proved(&square(family, side).difficulty(level.into()), count) {
                assert_eq!(Explainer::new().rate(&grid).level(), Some(level), "{grid:?}");
            }
        }
    }
}

#[test]
fn a_range_holds_the_rating() {
    for (family, side, text, range) in [
        (Sudoku, 9, "1-1.2", 1.0..=1.2),
        (Sudoku, 9, "3.2-3.8", 3.2..=3.8),
        (Sudoku, 9, "7-", 7.0..=13.0),
        (Futoshiki, 5, "hard-", 4.0..=13.0),
    ] {
        for grid in proved(&square(family, side).difficulty(text.parse().unwrap()), 4) {
            assert!(range.contains(&Explainer::new().rate(&grid).value.unwrap()), "{text}: {grid:?}");
        }
    }
}

#[test]
fn any_difficulty_leaves_no_spare_clue() {
    for (family, side) in [(Sudoku, 9), (Sudoku, 6), (Futoshiki, 5), (LatinSquare, 6), (Slitherlink, 5)] {
        for grid in proved(&square(family, side).difficulty(Difficulty::ANY).symmetry(Symmetry::None), 10) {
            assert_eq!(Setter::new().minimise(&grid).redundant, [], "{grid:?}");
        }
    }
}

#[test]
fn a_required_technique_cannot_be_done_without() {
    for technique in [Technique::NakedSubset, Technique::XyWing, Technique::Skyscraper] {
        let grid = &proved(&square(Sudoku, 9).technique(technique), 1)[0];
        let rating = Explainer::new().rate(grid);
        assert_eq!(rating.hardest, Some(technique));
        assert!(Explainer::new().disable(technique).rate(grid).value > rating.value);
    }
}

#[test]
fn givens_have_the_symmetry_asked_for() {
    type Motion = fn(u16, u16) -> (u16, u16);
    let motions: [(Symmetry, Motion); 6] = [
        (Symmetry::Rotate180, |row, column| (8 - row, 8 - column)),
        (Symmetry::Rotate90, |row, column| (column, 8 - row)),
        (Symmetry::Mirror, |row, column| (row, 8 - column)),
        (Symmetry::Flip, |row, column| (8 - row, column)),
        (Symmetry::Diagonal, |row, column| (column, row)),
        (Symmetry::Full, |row, column| (8 - column, 8 - row)),
    ];
    for ((symmetry, motion), family) in
        motions.into_iter().flat_map(|it| [Sudoku, Hidato, Slitherlink].map(|family| (it, family)))
    {
        let grid = &proved(&square(family, 9).symmetry(symmetry), 1)[0];
        let image = |cell: Cell| motion(cell.row, cell.column);
        let is_given = |(row, column): (u16, u16)| grid.given(Cell::new(row.into(), column.into())).is_some();
        assert!(grid.cells().all(|cell| grid.given(cell).is_some() == is_given(image(cell))), "{symmetry}: {grid:?}");
    }
}

fn is_connected(grid: &Grid, cells: &[Cell]) -> bool {
    let mut reached = HashSet::from([cells[0]]);
    for &cell in cells.iter().cycle().take(cells.len() * cells.len()) {
        if grid.neighbours(cell).any(|other| reached.contains(&other)) {
            reached.insert(cell);
        }
    }
    reached.len() == cells.len()
}

#[test]
fn cages_are_small_connected_and_cover_the_grid() {
    for grid in [KillerSudoku, KenKen].into_iter().flat_map(|family| proved(&square(family, 9), 5)) {
        let sizes = || grid.clues().iter().map(|cage| cage.cells.len());
        assert!(grid.clues().iter().all(|cage| is_connected(&grid, &cage.cells)));
        assert!(
            sizes().sum::<usize>() == 81 && sizes().max() <= Some(5) && sizes().filter(|&size| size == 1).count() < 9
        );
    }
}

#[test]
fn a_kakuro_is_symmetric_and_has_no_run_of_one_cell() {
    for grid in proved(&Generator::new(Kakuro).size(8, 10), 5) {
        assert!(is_connected(&grid, &grid.cells().collect::<Vec<_>>()));
        for cell in grid.cells() {
            assert!(grid.contains(Cell::new(8 - usize::from(cell.row), 10 - usize::from(cell.column))));
            assert_eq!(grid.clues().iter().filter(|run| run.cells.len() > 1 && run.cells.contains(&cell)).count(), 2);
        }
    }
}

#[test]
fn a_loop_visits_most_points() {
    for puzzle in square(Slitherlink, 10).batch(10).unwrap() {
        assert!(puzzle.solution.values().iter().sum::<u16>() > 90);
    }
}

#[test]
fn a_layout_keeps_its_rules_and_givens() {
    let thermometer = Clue::new(ClueKind::Thermometer, (0..4).map(|at| Cell::new(at, at)));
    let layout = Grid::builder(Sudoku, 6, 6).given(Cell::new(5, 0), 2).clue(thermometer).build().unwrap();
    for grid in proved(&Generator::for_layout(layout.clone()), 5) {
        assert_eq!((grid.clues(), grid.given(Cell::new(5, 0))), (layout.clues(), Some(2)));
    }
}

#[test]
fn requests_that_cannot_be_met_end() {
    let clashing = Grid::builder(LatinSquare, 2, 2).givens(&[1, 1, 0, 0]).build().unwrap();
    for generator in [
        square(Sudoku, 26),
        square(PandiagonalLatinSquare, 6),
        square(Hidato, 6).jigsaw(true),
        square(Slitherlink, 6).technique(Technique::Fish),
        square(Sudoku, 9).technique(Technique::XyWing).difficulty(Level::Easy.into()),
        square(Sudoku, 9).difficulty(Difficulty::between(14.0, 15.0)),
        Generator::new(Numbrix).size(4, 5).symmetry(Symmetry::Rotate90),
        Generator::for_layout(clashing),
    ] {
        assert!(matches!(generator.batch(1), Err(GenerateError::Impossible(_))), "{generator:?}");
    }
    assert!(matches!(square(LatinSquare, 3).difficulty(Level::Hard.into()).batch(1), Err(GenerateError::NotFound(_))));
    assert_eq!(square(LatinSquare, 2).batch(5), Err(GenerateError::TooFew(4)));
    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(square(Sudoku, 9).cancel(cancel).batch(1), Err(GenerateError::TimedOut));
}
