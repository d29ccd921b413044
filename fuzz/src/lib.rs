//! What every fuzz target does with its input: read it, write it back, and solve it within a budget.

use gridpuzzle_families::{Family, Grid, Layer, Solver};
use gridpuzzle_formats::{ReadOptions, Reader, Target, read_answer, read_str, solution_json, write};
use std::time::Duration;

const TARGETS: [Target; 8] = [
    Target::Pzl,
    Target::Clp,
    Target::Line,
    Target::FPuzzles,
    Target::SudokuPad,
    Target::PuzzLink,
    Target::Pzprv3,
    Target::Non,
];

/// Larger puzzles are only read and written, to keep the fuzzer quick.
const MOST_SOLVED_CELLS: usize = 150;

/// Reads the input after a prefix that steers it to one reader.
pub fn with_prefix(prefix: &str, data: &[u8]) {
    exercise(&[prefix.as_bytes(), data].concat(), &ReadOptions::default());
}

/// Reads the text as the payload of a link.
pub fn as_sudokupad_link(payload: &str) {
    with_prefix("https://sudokupad.app/scl", lz_str::compress_to_base64(payload).as_bytes());
}

/// Reads the input with options that its first byte chooses.
pub fn with_options(data: &[u8]) {
    let Some((&choice, text)) = data.split_first() else { return };
    let mut options = ReadOptions::default();
    options.class = Family::all().nth(usize::from(choice / 4));
    options.space_separated = choice & 1 != 0;
    options.column_wise = choice & 2 != 0;
    exercise(text, &options);
}

fn exercise(data: &[u8], options: &ReadOptions) {
    let results: Vec<_> = Reader::new(data, "fuzz", options).take(20).collect();
    assert!(!results.is_empty(), "neither a puzzle nor an error");
    for entry in results.iter().flatten().take(2) {
        let grid = entry.grid();
        assert!(entry.answer().is_none_or(|answer| answer.values().len() == grid.keys().len()));
        write_back(grid);
        if grid.rows() * grid.columns() <= MOST_SOLVED_CELLS {
            solve(grid);
        }
    }
}

fn write_back(grid: &Grid) {
    let read = |text: &str| read_str(text, &ReadOptions::default()).unwrap_or_else(|error| panic!("{error} in {text}"));
    assert_eq!(read(&write(grid, Target::Json).unwrap()), std::slice::from_ref(grid));
    for text in TARGETS.into_iter().filter_map(|target| write(grid, target).ok()) {
        assert_eq!(read(&text).len(), 1, "{text}");
    }
}

/// Every solution found must keep the givens and the plain meaning of each rule.
fn solve(grid: &Grid) {
    let solver = Solver::new().max_solutions(Some(2)).max_conflicts(20).timeout(Some(Duration::from_millis(50)));
    for solution in solver.solve(grid).solutions {
        let values: Vec<_> = solution.values().iter().copied().map(Some).collect();
        assert_eq!(read_answer(grid, &solution_json(grid, &solution).to_string()), Ok(values));
        if grid.givens_are_answers() && grid.lattice().has(Layer::Numbers) && !grid.is_layered() {
            let cells: Vec<_> = grid.cells().collect();
            let value = |cell| solution.values()[cells.binary_search(&cell).unwrap()];
            assert!(cells.iter().all(|&cell| grid.given(cell).is_none_or(|given| given == value(cell))));
            assert!(grid.clues().iter().all(|clue| grid.clue_holds(clue, &value)), "{solution:?} breaks {grid:?}");
        }
    }
}
