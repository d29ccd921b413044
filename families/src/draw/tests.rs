use crate::{Cell, Clue, ClueKind, Family, Grid, GridBuilder, Solution, Value};

fn cells(names: &str) -> Vec<Cell> {
    names.split(' ').map(|name| name.parse().unwrap()).collect()
}

fn clue(kind: ClueKind, names: &str) -> Clue {
    Clue::new(kind, cells(names))
}

#[track_caller]
fn assert_drawn(actual: String, expected: &[&str]) {
    assert!(actual == expected.join("\n"), "drawn as\n{actual}");
}

fn puzzle(builder: GridBuilder) -> String {
    builder.build().unwrap().to_string()
}

fn solved(builder: GridBuilder, values: &[Value]) -> String {
    builder.build().unwrap().format_solution(&Solution::new(values.to_vec()))
}

#[test]
fn a_sudoku_has_boxes_and_lists_the_rules_it_cannot_draw() {
    let builder = Grid::builder(Family::Sudoku, 4, 4).given(Cell::new(0, 1), 3).name("Tiny").author("Us");
    #[rustfmt::skip]
    let expected = [
        "Tiny by Us",
        "┌─────┬─────┐",
        "│ . 3 │ . . │",
        "│ . . │ . . │",
        "├─────┼─────┤",
        "│ . . │ . . │",
        "│ . . │ . . │",
        "└─────┴─────┘",
        "thermometer at r1c1 r2c2",
    ];
    assert_drawn(puzzle(builder.clue(clue(ClueKind::Thermometer, "r1c1 r2c2"))), &expected);
}

#[test]
fn a_jigsaw_has_its_regions() {
    let regions = ["r1c1 r1c2 r2c1", "r1c3 r2c2 r2c3", "r3c1 r3c2 r3c3"].map(cells).to_vec();
    #[rustfmt::skip]
    let expected = [
        "┌───────┬───┐",
        "│ .   . │ . │",
        "│   ┌───┘   │",
        "│ . │ .   . │",
        "├───┴───────┤",
        "│ .   .   . │",
        "└───────────┘",
    ];
    assert_drawn(puzzle(Grid::builder(Family::Sudoku, 3, 3).regions(regions)), &expected);
}

#[test]
fn cages_are_walled_unless_they_overlap() {
    let cages = [(12, "r1c1 r1c2 r1c3"), (3, "r2c1 r3c1"), (5, "r1c1 r2c1")];
    let cages = cages.map(|(sum, names)| clue(ClueKind::Cage(Some(sum)), names));
    #[rustfmt::skip]
    let expected = [
        "┏12━━━━━┳━━━┯━━━┓",
        "┃ .   . ╏ . │ . ┃",
        "┠3──┬───╂───┘   ┃",
        "┃ . │ . ┃ .   . ┃",
        "┣╍╍╍┿━━━╋━━━━━━━┫",
        "┃ . │ . ┃ .   . ┃",
        "┠───┘   ┃       ┃",
        "┃ .   . ┃ .   . ┃",
        "┗━━━━━━━┻━━━━━━━┛",
        "cage 5 at r1c1 r2c1",
    ];
    assert_drawn(puzzle(Grid::builder(Family::KillerSudoku, 4, 4).clues(cages)), &expected);
}

#[test]
fn a_kenken_shows_its_operations() {
    let cages = [clue(ClueKind::Quotient(2), "r1c1 r1c2"), clue(ClueKind::Difference(1), "r2c1 r2c2")];
    #[rustfmt::skip]
    let expected = [
        "┏2÷━━━━━┓",
        "┃ 1   2 ┃",
        "┠1−─────┨",
        "┃ 2   1 ┃",
        "┗━━━━━━━┛",
    ];
    assert_drawn(solved(Grid::builder(Family::KenKen, 2, 2).clues(cages), &[1, 2, 2, 1]), &expected);
}

#[test]
fn signs_point_at_the_smaller_cell() {
    let signs = ["r1c1 r1c2", "r2c2 r2c1", "r1c1 r2c1", "r2c2 r1c2"].map(|names| clue(ClueKind::Less, names));
    #[rustfmt::skip]
    let expected = [
        "┌───────┐",
        "│ 1 < 2 │",
        "│ ∧   ∨ │",
        "│ 2 > 1 │",
        "└───────┘",
    ];
    assert_drawn(solved(Grid::builder(Family::Futoshiki, 2, 2).clues(signs), &[1, 2, 2, 1]), &expected);
}

#[test]
fn towers_have_their_clues_outside() {
    let lines = [(2, "r1c1 r1c2"), (1, "r1c2 r1c1"), (2, "r1c1 r2c1"), (2, "r2c2 r1c2")];
    let clues = lines.map(|(count, names)| clue(ClueKind::Skyscraper(count), names));
    #[rustfmt::skip]
    let expected = [
        "    2",
        "  ┌─────┐",
        "2 │ . . │ 1",
        "  │ . . │",
        "  └─────┘",
        "      2",
    ];
    assert_drawn(puzzle(Grid::builder(Family::Towers, 2, 2).clues(clues)), &expected);
}

#[test]
fn a_kakuro_shows_down_then_across() {
    let runs = [(3, "r2c2 r2c3"), (12, "r3c2 r3c3"), (4, "r2c2 r3c2"), (11, "r2c3 r3c3")];
    let builder =
        cells("r1c1 r1c2 r1c3 r2c1 r3c1").into_iter().fold(Grid::builder(Family::Kakuro, 3, 3), GridBuilder::block);
    let builder = builder.clues(runs.map(|(sum, names)| clue(ClueKind::Cage(Some(sum)), names)));
    #[rustfmt::skip]
    let expected = [
        "┌───────┬───────┬───────┐",
        "│ ▒▒▒▒▒ │  4\\   │ 11\\   │",
        "├───────┼───────┼───────┤",
        "│   \\3  │   1   │   2   │",
        "├───────┼───────┼───────┤",
        "│   \\12 │   3   │   9   │",
        "└───────┴───────┴───────┘",
    ];
    assert_drawn(solved(builder, &[1, 2, 3, 9]), &expected);
}

#[test]
fn a_hidato_shows_its_holes() {
    let builder = Grid::builder(Family::Hidato, 3, 4).block(Cell::new(1, 1)).given(Cell::new(0, 0), 11);
    #[rustfmt::skip]
    let expected = [
        "┌─────────────┐",
        "│ 11  .  .  . │",
        "│  . ▒▒  .  . │",
        "│  .  .  .  . │",
        "└─────────────┘",
    ];
    assert_drawn(puzzle(builder), &expected);
}

#[test]
fn the_loop_is_one_line() {
    let builder = Grid::builder(Family::Slitherlink, 1, 3).given(Cell::new(0, 0), 3);
    #[rustfmt::skip]
    let expected = [
        "┌───────┐   ·",
        "│ 3     │",
        "└───────┘   ·",
    ];
    assert_drawn(solved(builder, &[1, 1, 0, 1, 1, 0, 1, 0, 1, 0]), &expected);
}

#[test]
fn a_map_lists_its_borders() {
    let borders = ["r1c1 r1c2", "r1c3 r1c1"].map(|names| clue(ClueKind::AllDifferent, names));
    #[rustfmt::skip]
    let expected = [
        "country 1 2 3",
        "colour  . 4 .",
        "1 borders 2 3",
    ];
    assert_drawn(puzzle(Grid::builder(Family::Map, 1, 3).given(Cell::new(0, 1), 4).clues(borders)), &expected);
}

#[test]
fn a_coloured_sudoku_is_written_as_its_format_writes_it() {
    let builder = Grid::builder(Family::ColouredSudoku, 2, 2).colours(["r".into(), "g".into()]);
    #[rustfmt::skip]
    let expected = [
        "1g 2r",
        "2r 1g",
    ];
    assert_drawn(solved(builder, &[1, 2, 2, 1, 2, 1, 1, 2]), &expected);
}

#[test]
fn overlapping_grids_leave_their_gaps_empty() {
    let text = puzzle(Grid::builder(Family::Sudoku, 15, 15).grids(cells("r1c1 r7c7")));
    assert_eq!(text.matches('.').count(), 2 * 81 - 9);
    assert_eq!(text.lines().next(), Some("┌───────┬───────┬───────┐"));
    assert_eq!(text.lines().last(), Some("                └───────┴───────┴───────┘"));
}

#[test]
fn colour_adds_escapes_and_nothing_else() {
    let grid = Grid::builder(Family::LatinSquare, 2, 2).given(Cell::new(0, 0), 1).build().unwrap();
    let solution = Solution::new(vec![1, 2, 2, 1]);
    let coloured = grid.format_solution_coloured(&solution);
    assert!(coloured.contains("\x1b[1m1\x1b[0m") && coloured.contains("\x1b[36m2\x1b[0m"));
    let stripped: String = coloured.split('\x1b').filter_map(|run| Some(run.split_once('m')?.1)).collect();
    assert_eq!(stripped, grid.format_solution(&solution));
}

#[test]
fn a_title_cannot_steer_the_terminal() {
    let text = puzzle(Grid::builder(Family::LatinSquare, 1, 1).name("a\x1b[2J\nb"));
    assert_eq!(text.lines().next(), Some("a\u{fffd}[2J b"));
}

#[test]
fn a_solution_of_another_grid_leaves_blanks() {
    assert_eq!(solved(Grid::builder(Family::LatinSquare, 2, 2), &[1]).matches('.').count(), 3);
}
