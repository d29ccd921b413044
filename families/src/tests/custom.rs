//! Puzzles whose rules their author states.

use crate::{Cell, Family, Grid, Key, Lattice, Outcome, Puzzle, Solver};
use gridpuzzle_model::constraint::{all_different, count, count_in, cycle, iff, linear, sum, table};
use gridpuzzle_model::{Number, Var};

fn numbers(grid: &Grid) -> Vec<Vec<Number>> {
    let read =
        |solution| grid.values_by_key(solution).into_iter().map(|(key, value)| grid.number(key, value)).collect();
    let mut all: Vec<Vec<Number>> = Solver::new().solve(grid).solutions.iter().map(read).collect();
    all.sort_unstable();
    all
}

#[test]
fn a_magic_square_of_negative_and_large_numbers() {
    for middle in [0, -1000, 1_000_000] {
        let lattice = Lattice::numbers(3, 3, middle - 4..=middle + 4);
        let mut puzzle = Puzzle::new("Magic square", &lattice);
        puzzle.say("The numbers differ").that(all_different(lattice.cells().map(|cell| lattice.number(cell))));
        let diagonals = [[0, 1, 2], [2, 1, 0]].map(|columns| (0..3).map(|row| Cell::new(row, columns[row])).collect());
        let total = 3 * i64::from(middle);
        for line in lattice.lines().map(|line| line.cells).chain(diagonals) {
            puzzle.say("A line has the magic sum").that(sum(lattice.numbers_at(&line), total..=total));
        }
        assert_eq!(numbers(&puzzle.build().unwrap()).len(), 8);

        let grid = puzzle.given(Cell::new(0, 0), middle - 3).given(Cell::new(0, 1), middle + 2).build().unwrap();
        assert_eq!(numbers(&grid), [[-3, 2, 1, 4, 0, -4, -1, -2, 3].map(|number| number + middle)]);
        let last = Key::Cell(Cell::new(2, 2));
        assert_eq!(Solver::new().candidates(&grid).values[8], [grid.value_for(last, middle + 3).unwrap()]);
    }
}

#[test]
fn loose_auxiliary_variables_do_not_make_more_solutions() {
    let lattice = Lattice::numbers(1, 1, 1..=500);
    let mut puzzle = Puzzle::new("Sum of two", &lattice);
    let [a, b] = ["a", "b"].map(|name| puzzle.variable(name, 250..=400));
    puzzle.variable("unused", -5..=5);
    let cell = lattice.number(Cell::new(0, 0));
    puzzle.say("It is at least their sum").that(linear([(1, cell), (-1, a), (-1, b)], 0..));
    let report = Solver::new().solve(&puzzle.build().unwrap());
    assert_eq!((report.outcome, report.solutions[0].values()), (Outcome::Unique, &[500][..]));
}

#[test]
fn only_printed_clues_count() {
    let lattice = Lattice::edges(1, 2);
    let mut puzzle = Puzzle::new("Fences", &lattice);
    puzzle.say("One loop").that(cycle(lattice.line_graph()));
    for cell in lattice.cells() {
        for sides in 1..=4 {
            puzzle.clue(cell, sides, "A number counts sides").that(count_in(lattice.sides(cell), [sides.into()]));
        }
    }
    let blank = puzzle.build().unwrap();
    let with = |sides| blank.to_builder().given(Cell::new(0, 0), sides).build();
    assert_eq!(numbers(&blank).len(), 3);
    assert_eq!([1, 2, 3, 4].map(|sides| numbers(&with(sides).unwrap()).len()), [1, 0, 1, 1]);
    assert_eq!(with(0).unwrap_err().to_string(), "r1c1 holds 0, but no statement says what that means there");
}

#[test]
fn a_loop_goes_round_holes_and_shaded_cells() {
    let lattice = Lattice::shading(3, 4).with_links().without([Cell::new(1, 1)]);
    let mut puzzle = Puzzle::new("Detour", &lattice);
    puzzle.say("One loop").that(cycle(lattice.line_graph()));
    for cell in lattice.cells() {
        puzzle.say("A cell is shaded or visited").that(iff(lattice.shaded(cell), count(lattice.links_at(cell), ..=0)));
    }
    puzzle.say("One cell is shaded").that(count(lattice.cells().map(|cell| lattice.shaded(cell)), 1..=1));
    let grid = puzzle.given(Cell::new(1, 2), 1).build().unwrap();
    let report = Solver::new().solve(&grid);
    assert_eq!(report.outcome, Outcome::Unique);
    let expected = [
        "┌───────────────┐",
        "│ ┌───────────┐ │",
        "│ │           │ │",
        "│ │   ▒   █   │ │",
        "│ │           │ │",
        "│ └───────────┘ │",
        "└───────────────┘",
    ];
    assert_eq!(grid.format_solution(&report.solutions[0]), expected.join("\n"));
}

#[test]
fn faults_name_their_statement() {
    let lattice = Lattice::numbers(2, 2, 1..=4);
    let cell = lattice.number(Cell::new(0, 0));
    let fault = |constraint| {
        let mut puzzle = Puzzle::new("Faulty", &lattice);
        puzzle.say("Fine").that(cell.is(1));
        puzzle.say("Mine").that(constraint);
        let error = puzzle.build().unwrap_err();
        assert_eq!(error.statement(), Some(1));
        error.to_string().strip_prefix("statement 2 (\"Mine\"): ").unwrap().to_owned()
    };
    let unknown = "it names a cell or a variable that the puzzle does not have";
    assert_eq!(fault(lattice.number(Cell::new(2, 0)).is(1).into()), unknown);
    assert_eq!(fault(count(lattice.sides(Cell::new(0, 0)), 1..)), unknown);
    assert_eq!(fault(!sum([Var::from_index(4)], 1..)), unknown);
    assert!(fault(linear([(i64::MAX, cell)], 0..)).starts_with("its sum could overflow"));
    assert_eq!(fault(sum([cell], 3..3)), "its range of totals, 3 to 2, is empty");
    assert_eq!(fault(table([cell], [vec![1], vec![1, 2]])), "row 2 of its table has 2 values for 1 variables");
}

#[test]
fn other_faults_are_errors_too() {
    let error = |puzzle: &Puzzle| puzzle.build().unwrap_err().to_string();
    let numbers = |low, high| Puzzle::new("Faulty", &Lattice::numbers(2, 2, low..=high));
    assert_eq!(error(&numbers(3, 2)), "the cells have the empty range 3 to 2");
    assert!(error(&numbers(Number::MIN, Number::MAX)).ends_with("past the limit of 65535 values"));
    assert_eq!(error(numbers(1, 4).given(Cell::new(0, 0), 5)), "r1c1 holds 5, outside 1 to 4");
    assert_eq!(error(numbers(1, 4).given(Cell::new(0, 0), -1)), "r1c1 cannot hold -1");
    for (rows, columns) in [(0, 3), (201, 1), (usize::MAX, 2)] {
        assert!(error(&Puzzle::new("Faulty", &Lattice::edges(rows, columns))).contains("at most 200 rows"));
    }
    let mut puzzle = numbers(1, 4);
    let (low, high) = (1, 0);
    puzzle.variable("x", low..=high);
    assert_eq!(error(&puzzle), "the variable \"x\" has the empty range 1 to 0");
    assert!(Grid::builder(Family::Custom, 2, 2).build().is_err());
    assert!(numbers(1, 4).build().unwrap().to_builder().family(Family::LatinSquare).build().is_err());
}
