//! Shorthand for the tests, and a plain search that needs no solver.

use gridpuzzle_families::{Cell, Clue, ClueKind, Grid, Value};
use gridpuzzle_formats::{Entry, ReadError, ReadOptions, Reader, Target, write};
use std::sync::LazyLock;

/// Arto Inkala's puzzle of 2012, and its solution.
pub const PUZZLE: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
pub const SOLUTION: &str = "812753649943682175675491283154237896369845721287169534521974368438526917796318452";

pub fn read_with(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Vec<Result<Entry, ReadError>> {
    Reader::new(bytes.as_ref(), "in", options).collect()
}

pub fn read_all(bytes: impl AsRef<[u8]>) -> Vec<Result<Entry, ReadError>> {
    read_with(bytes, &ReadOptions::default())
}

pub fn class(name: &str) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.class = Some(name.parse().unwrap());
    options
}

#[track_caller]
pub fn only(text: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Entry, ReadError> {
    let mut results = read_with(&text, options);
    assert_eq!(results.len(), 1, "{results:?} from\n{}", String::from_utf8_lossy(text.as_ref()));
    results.remove(0)
}

#[track_caller]
pub fn entry(text: impl AsRef<[u8]>) -> Entry {
    match only(&text, &ReadOptions::default()) {
        Ok(entry) => entry,
        Err(error) => panic!("{error} in\n{}", String::from_utf8_lossy(text.as_ref())),
    }
}

#[track_caller]
pub fn grid(text: impl AsRef<[u8]>) -> Grid {
    entry(text).into_grid()
}

/// Checks that the text is refused with a message that has `words` in it.
#[track_caller]
pub fn refused(text: impl AsRef<[u8]>, words: &str) -> ReadError {
    let error = only(text, &ReadOptions::default()).expect_err(words);
    assert!(error.to_string().contains(words), "{error} lacks {words}");
    error
}

pub fn line(grid: &Grid) -> String {
    write(grid, Target::Line).unwrap()
}

pub fn rules(grid: &Grid) -> Vec<String> {
    grid.clues().iter().map(Clue::to_string).collect()
}

pub fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

/// The nine rows of a line, each through `draw`.
pub fn drawn(cells: &str, draw: impl Fn(usize, &str) -> String) -> String {
    (0..9).map(|row| draw(row, &cells[9 * row..9 * row + 9]) + "\n").collect()
}

/// The characters with a separator between them.
pub fn apart(text: &str, separator: &str) -> String {
    text.chars().map(String::from).collect::<Vec<_>>().join(separator)
}

/// A forum's grid, with a frame round every box.
pub fn framed(cells: &str) -> String {
    let rule = "+-------+-------+-------+";
    let row = |row: usize, text: &str| {
        let [a, b, c] = [0, 3, 6].map(|at| apart(&text[at..at + 3], " "));
        format!("| {a} | {b} | {c} |{}", if row % 3 == 2 { format!("\n{rule}") } else { String::new() })
    };
    format!("{rule}\n{}", drawn(cells, row))
}

/// The 576 Latin squares of order 4.
pub static SQUARES: LazyLock<Vec<Vec<Value>>> = LazyLock::new(|| {
    (0..16).fold(vec![Vec::new()], |squares: Vec<Vec<Value>>, at| {
        let clashes = |square: &[Value], digit| {
            square
                .iter()
                .enumerate()
                .any(|(other, &held)| held == digit && (other / 4 == at / 4 || other % 4 == at % 4))
        };
        let longer = squares.iter().flat_map(|square| (1..=4).map(move |digit| (square, digit)));
        longer
            .filter(|(square, digit)| !clashes(square, *digit))
            .map(|(square, digit)| [square, &[digit][..]].concat())
            .collect()
    })
});

/// Every solution of a 4x4 with the digits 1 to 4.
pub fn solutions(grid: &Grid) -> Vec<&'static [Value]> {
    let houses = grid.houses().into_iter().map(|house| Clue::new(ClueKind::AllDifferent, house.cells));
    let clues: Vec<_> = houses.skip(8).chain(grid.clues().iter().cloned()).collect();
    let solves = |square: &&[Value]| {
        let value = |cell: Cell| square[usize::from(cell.row * 4 + cell.column)];
        grid.cells().all(|cell| grid.given(cell).is_none_or(|given| given == value(cell)))
            && clues.iter().all(|clue| grid.clue_holds(clue, &value))
    };
    SQUARES.iter().map(Vec::as_slice).filter(solves).collect()
}
