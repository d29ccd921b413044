//! Counts that others have published.

use crate::{Cell, ClueKind, Family, Grid, GridBuilder, Outcome, Solver};

fn blank(family: Family, side: usize) -> GridBuilder {
    Grid::builder(family, side, side)
}

fn count(builder: GridBuilder) -> u64 {
    let grid = builder.build().unwrap();
    let [alone, shared] = [1, 3].map(|processes| Solver::new().processes(processes).count(&grid));
    assert!(alone.complete && shared.complete && alone.count == shared.count);
    alone.count
}

#[test]
fn empty_4x4_sudoku() {
    assert_eq!(count(blank(Family::Sudoku, 4)), 288);
}

#[test]
fn latin_squares_of_order_5() {
    assert_eq!(count(blank(Family::LatinSquare, 5)), 161_280);
}

#[test]
fn miracle_grids() {
    assert_eq!(count(blank(Family::Sudoku, 9).clue(ClueKind::Miracle)), 72);
}

#[test]
fn loops_on_blank_grids() {
    assert_eq!([3, 4].map(|side| count(blank(Family::Slitherlink, side))), [213, 9349]);
    assert_eq!(count(blank(Family::Slitherlink, 5).clue(ClueKind::VisitsEveryPoint)), 1072);
}

#[test]
fn directed_paths_through_a_square() {
    assert_eq!([count(blank(Family::Numbrix, 5)), count(blank(Family::Hidato, 3))], [8648, 784]);
}

#[test]
fn pandiagonal_squares_of_order_7() {
    assert_eq!(count(blank(Family::PandiagonalLatinSquare, 7)), 4 * 5040);
}

#[test]
fn the_kernel_and_the_engine_count_alike() {
    let solved = Solver::new().seed(1).max_solutions(Some(1)).solve(&blank(Family::Sudoku, 9).build().unwrap());
    let cell = |place: usize| Cell::new(place / 9, place % 9);
    let givens = solved.solutions[0].values().iter().enumerate().filter(|(place, _)| place * 7 % 81 < 23);
    let open = givens.fold(blank(Family::Sudoku, 9), |builder, (place, &digit)| builder.given(cell(place), digit));
    // The same boxes, written out as regions, keep the puzzle from the kernel.
    let as_regions = open.clone().regions(open.clone().build().unwrap().regions());
    let by_kernel = count(open);
    assert!(by_kernel > 10_000, "{by_kernel} solutions are too few to be split over threads");
    assert_eq!(by_kernel, count(as_regions));
}

#[test]
fn the_largest_grids_can_be_filled() {
    for builder in [blank(Family::LatinSquare, 64), blank(Family::Slitherlink, 100)] {
        let report = Solver::new().max_solutions(Some(1)).solve(&builder.build().unwrap());
        assert_eq!(report.outcome, Outcome::Solved);
    }
}

#[test]
fn a_long_path_with_hardly_any_givens_is_found_without_a_struggle() {
    for family in [Family::Hidato, Family::Numbrix] {
        let grid = blank(family, 20).given(Cell::new(4, 6), 77).build().unwrap();
        let report = Solver::new().max_solutions(Some(2)).max_conflicts(100).solve(&grid);
        assert_eq!(report.outcome, Outcome::Multiple);
    }
}

/// Numbers past 64 are held differently. The long region leaves four cells, in five ways, and stretches of 0 to 4
/// cells have 1, 1, 1, 3 and 4 fillings: the Carlitz compositions.
#[test]
fn a_fillomino_with_a_long_region() {
    assert_eq!(count(Grid::builder(Family::Fillomino, 1, 70).given(Cell::new(0, 35), 66)), 4 + 3 + 1 + 3 + 4);
}
