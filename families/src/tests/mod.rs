//! Every family and every clue against brute force, and against counts known from elsewhere.

mod custom;
mod definitions;
mod genres;
mod geometry;
mod known_counts;
mod layers;
mod oracle;
mod paths;
mod pencil_puzzles;
mod printing;
mod puzzles;
mod shared_proofs;
mod variants;

use crate::{Cell, Clue, ClueKind, Family, FastPaths, Grid, Implied, Report, Solver, Value};
use gridpuzzle_engine::{Search, Strategy};
use gridpuzzle_model::Number;
use rand::SeedableRng;
use rand_pcg::Pcg32;
use std::collections::BTreeSet;

fn count_with(search: Search, grid: &Grid) -> u64 {
    let spec = grid.search_spec(Implied::Included, &|| true).unwrap();
    let (model, _) = spec.lower(&|| true).unwrap().into_parts();
    search.count(model).unwrap().count
}

/// Thresholds low enough that small puzzles pass through every stage.
fn hasty() -> FastPaths {
    FastPaths { first_try: Some(1), many_solutions: 24, second_chance: 4, ..FastPaths::default() }
}

fn sorted_solutions(grid: &Grid, fast_paths: FastPaths) -> Vec<Vec<Value>> {
    sorted(Solver::new().fast_paths(fast_paths).solve(grid))
}

fn sorted(report: Report) -> Vec<Vec<Value>> {
    assert!(report.complete);
    let mut found: Vec<Vec<Value>> = report.solutions.iter().map(|solution| solution.values().to_vec()).collect();
    found.sort_unstable();
    found
}

/// Whether an answer obeys the givens and the plain definition of every statement.
fn is_described(grid: &Grid, values: &[Value]) -> bool {
    let spec = grid.spec();
    let value_of = |variable: gridpuzzle_model::Var| Number::from(values[variable.index()]);
    spec.variables().iter().zip(values).all(|(variable, &value)| variable.given.is_none_or(|it| it == value.into()))
        && spec.statements().iter().all(|statement| statement.primitive.holds(&value_of))
}

/// Whether the product takes a whole answer for a solution. Only search can tell if the rules need further variables.
fn is_accepted(grid: &Grid, values: &[Value]) -> bool {
    if grid.spec().variables().len() == values.len() {
        return is_described(grid, values);
    }
    let answer: Vec<Option<Value>> = values.iter().copied().map(Some).collect();
    !Solver::new().complete(grid, &answer).solutions.is_empty()
}

fn assert_candidates(grid: &Grid, solutions: &[Vec<Value>]) {
    let candidates = Solver::new().candidates(grid);
    assert!(candidates.complete);
    for (index, key) in grid.keys().into_iter().enumerate() {
        let expected: BTreeSet<Value> = solutions.iter().map(|values| values[index]).collect();
        assert_eq!(candidates.values[index], Vec::from_iter(expected), "the candidates of {key} in {grid:?}");
    }
}

fn agree_with_brute_force(make: fn(&mut Pcg32) -> Grid, seeds: u64) {
    let mut verdicts = BTreeSet::new();
    let mut earlier = std::collections::HashMap::new();
    for seed in 0..seeds {
        let grid = make(&mut Pcg32::seed_from_u64(seed));
        let expected = oracle::solutions(&grid);
        verdicts.insert(expected.len().min(2));
        // The description for people has further statements, and lacks the implied ones.
        let described = sorted(Solver::new().solve_spec(&grid, grid.spec()));
        for found in [sorted_solutions(&grid, hasty()), sorted_solutions(&grid, FastPaths::none()), described] {
            assert!(found == expected, "seed {seed}: {} of {} in {grid:?}", found.len(), expected.len());
        }
        // The solutions of the last puzzle of this shape are near misses for this one.
        let shape = (grid.keys(), grid.digits(), grid.max_value());
        let near_misses = earlier.insert(shape, expected.clone()).unwrap_or_default();
        for values in near_misses.iter().take(20).chain(expected.iter().take(3)) {
            assert_eq!(is_accepted(&grid, values), expected.contains(values), "seed {seed}: {values:?} in {grid:?}");
        }
        let counts = [count_with(Search::new().strategy(Strategy::Learning), &grid), Solver::new().count(&grid).count];
        assert_eq!(counts, [expected.len() as u64; 2], "seed {seed}: {grid:?}");
        if seed.is_multiple_of(4) {
            assert_candidates(&grid, &expected);
        }
    }
    assert_eq!(verdicts.len(), 3, "the puzzles must include ones with no solution, one and many");
}

#[test]
fn every_clue_on_small_squares() {
    agree_with_brute_force(puzzles::variant, 2500);
}

/// The number of statements that search is given beyond the rules, which must lose no solution.
fn implied_count(grid: &Grid) -> usize {
    let [with, without] = [Implied::Included, Implied::LeftOut].map(|it| grid.search_spec(it, &|| true).unwrap());
    let added = with.statements().len() - without.statements().len();
    let [with, without] = [with, without].map(|spec| sorted(Solver::new().solve_spec(grid, spec)));
    assert!(!with.is_empty() && with == without, "{} of {} in {grid:?}", with.len(), without.len());
    added
}

#[test]
fn sums_are_implied_when_pencil_marks_leave_just_enough_digits() {
    let blank = Grid::builder(Family::Sudoku, 4, 4).digits((1..=6).collect()).build().unwrap();
    let marked = |last: Value| {
        let cells: Vec<Cell> = blank.cells().collect();
        let marks = [(&cells[..15], 5), (&cells[15..], last)];
        let marks = marks.map(|(cells, high)| Clue::new(ClueKind::Allowed((2..=high).collect()), cells.to_vec()));
        let cage = Clue::new(ClueKind::Cage(Some(10)), cells[12..15].to_vec());
        blank.to_builder().clues(marks).clue(cage).build().unwrap()
    };
    assert!(implied_count(&marked(5)) > 0);
    assert_eq!(implied_count(&marked(6)), 0);
}

#[test]
fn counting_circles_imply_what_the_other_cells_hold() {
    let blank = Grid::builder(Family::Sudoku, 4, 4).build().unwrap();
    for places in [&[0, 6, 9, 15][..], &[0, 1, 6, 7, 9, 10, 15]] {
        let circles = Clue::new(ClueKind::CountingCircles, places.iter().map(|place| Cell::new(place / 4, place % 4)));
        assert_eq!(implied_count(&blank.to_builder().clue(circles).build().unwrap()), 1);
    }
}

#[test]
fn the_random_squares_have_every_kind_of_clue() {
    let squares = (0..2500).map(|seed| puzzles::variant(&mut Pcg32::seed_from_u64(seed)));
    let met: BTreeSet<&str> = squares.flat_map(|grid| grid.clues().to_vec()).map(|clue| clue.kind.name()).collect();
    let parts = [Clue::from(ClueKind::AntiKing)];
    let missed: Vec<ClueKind> = ClueKind::every(1, &[1], &parts).filter(|kind| !met.contains(kind.name())).collect();
    assert_eq!(missed, [ClueKind::VisitsEveryPoint], "only the loops' tests have that one");
}

/// A 4x4 has one window and no room for much else, so the groups of larger squares are compared pair by pair.
#[test]
fn the_groups_of_larger_squares_are_the_oracles() {
    for side in [6, 9] {
        let grid = Grid::builder(Family::Sudoku, side, side).build().unwrap();
        let houses = grid.houses();
        let whole_grid = ClueKind::every(1, &[1], &[]).map(Clue::from).filter(|clue| {
            grid.to_builder().clue(clue.clone()).build().is_ok() && !grid.distinct_groups(clue).is_empty()
        });
        let whole_grid: Vec<Clue> = whole_grid.collect();
        assert_eq!(whole_grid.len(), 7);
        for (a, b) in geometry::pairs(&grid) {
            let has_both = |cells: &[Cell]| cells.contains(&a) && cells.contains(&b);
            assert_eq!(houses.iter().any(|house| has_both(&house.cells)), geometry::share_house(&grid, a, b));
            // Only these two cells are equal, and no two values are consecutive.
            let value_of = |cell: Cell| 2 * grid.index(if cell == b { a } else { cell }) as Value;
            for clue in &whole_grid {
                let differ = grid.distinct_groups(clue).iter().any(|group| has_both(group));
                assert_eq!(differ, !definitions::holds(&grid, clue, &value_of), "{clue} at {a} and {b}");
            }
        }
    }
}

#[test]
fn the_kernel_agrees_with_the_description() {
    let mut verdicts = BTreeSet::new();
    for seed in 0..60 {
        let grid = puzzles::classic(&mut Pcg32::seed_from_u64(seed));
        let found = sorted_solutions(&grid, FastPaths::default());
        assert_eq!(found, sorted_solutions(&grid, FastPaths::none()), "seed {seed}");
        verdicts.insert(found.len().min(2));
    }
    assert_eq!(verdicts.len(), 3, "the puzzles must include ones with no solution, one and many");
}

#[test]
fn sudokus_of_side_81_and_100() {
    for root in [9, 10] {
        let side = root * root;
        let digit = |cell: Cell| {
            let (row, column) = (usize::from(cell.row), usize::from(cell.column));
            ((row * root + row / root + column) % side + 1) as Value
        };
        let blank = Grid::builder(Family::Sudoku, side, side).build().unwrap();
        let random = &mut Pcg32::seed_from_u64(1);
        let printed = blank.cells().filter(|_| rand::Rng::random_ratio(random, 3, 4));
        let grid = printed.fold(blank.to_builder(), |builder, cell| builder.given(cell, digit(cell))).build().unwrap();
        let report = Solver::new().max_solutions(Some(1)).solve(&grid);
        assert!(is_described(&grid, report.solutions[0].values()));

        let line = Clue::new(ClueKind::Thermometer, [Cell::new(0, 0), Cell::new(0, 1)]);
        let error = blank.to_builder().clue(line).build().unwrap_err();
        assert_eq!(error.to_string(), "rule 1 (thermometer): a grid with this rule has at most 64 digits");
    }
}

#[test]
fn killers_and_kenkens() {
    agree_with_brute_force(puzzles::caged, 400);
}

#[test]
fn a_limit_does_not_change_the_order_of_solutions() {
    for make in [puzzles::caged, puzzles::path] {
        for seed in 0..200 {
            let grid = make(&mut Pcg32::seed_from_u64(seed));
            let all = Solver::new().fast_paths(hasty()).solve(&grid).solutions;
            for limit in 1..=3 {
                let solver = Solver::new().fast_paths(hasty()).max_solutions(Some(limit as u64));
                assert_eq!(solver.solve(&grid).solutions, all[..limit.min(all.len())], "seed {seed}");
                assert_eq!(solver.count(&grid).count, limit.min(all.len()) as u64, "seed {seed}");
            }
            assert_eq!(Solver::new().fast_paths(hasty()).count(&grid).count, all.len() as u64, "seed {seed}");
        }
    }
}

#[test]
fn diagonal_and_pandiagonal_squares() {
    agree_with_brute_force(puzzles::diagonal, 150);
}

#[test]
fn coloured_sudokus() {
    agree_with_brute_force(puzzles::coloured, 60);
}

#[test]
fn maps() {
    agree_with_brute_force(puzzles::map, 300);
}

#[test]
fn kakuros() {
    agree_with_brute_force(puzzles::kakuro, 200);
}

#[test]
fn hidatos_and_numbrixes() {
    agree_with_brute_force(puzzles::path, 500);
}

/// Too large for brute force, and hard enough that CDCL learns long clauses.
#[test]
fn both_searches_agree_on_larger_puzzles() {
    const CAP: u64 = 1500;
    let mut compared = 0;
    let mut cut_short = 0;
    for seed in 0..42 {
        let grid = puzzles::loosened(&mut Pcg32::seed_from_u64(seed), seed);
        let search = Search::new().max_solutions(Some(CAP));
        let expected = count_with(search.clone().strategy(Strategy::Learning), &grid);
        assert!(expected > 0, "seed {seed}: {grid:?}");
        // The light search can spend a minute in one barren branch. It may give up if the count cannot be exact anyway.
        let search = search.max_conflicts((expected == CAP).then_some(60_000));
        for strategy in [Strategy::Light, Strategy::Both] {
            let count = count_with(search.clone().strategy(strategy), &grid);
            assert!(count == expected || expected == CAP, "seed {seed}, {strategy:?}: {count} of {expected}");
            cut_short += usize::from(count != expected);
        }
        compared += usize::from((2..CAP).contains(&expected));
    }
    assert!(cut_short <= 2, "{cut_short} searches gave up");
    assert!(compared > 15, "only {compared} puzzles had several solutions and were counted in full");
}
