//! Writing a puzz.link link.

use super::SUMS;
use crate::runs;
use crate::shapes::all_cells;
use crate::writer::{Lost, Written, require, require_no_clues, require_usual_layout};
use gridpuzzle_families::{Cell, Family, Grid, Value};
use std::collections::BTreeMap;

/// The sides for which the site draws the usual boxes.
const SUDOKU_SIDES: [usize; 5] = [4, 6, 9, 16, 25];

pub(crate) fn write(grid: &Grid) -> Written {
    require_usual_layout(grid)?;
    let (rows, columns) = (grid.rows(), grid.columns());
    let query = match grid.family() {
        Family::Sudoku | Family::KillerSudoku => {
            require_no_clues(grid)?;
            require(SUDOKU_SIDES.contains(&rows), || Lost::new(format!("a Sudoku of side {rows}")))?;
            let token = |value: Value| if value < 16 { format!("{value:x}") } else { format!("-{value:x}") };
            format!("sudoku/{columns}/{rows}/{}", with_runs('g', grid.cells().map(|cell| grid.given(cell).map(token))))
        }
        Family::Slitherlink => {
            let flag = if grid.clues().is_empty() { "" } else { "f/" };
            format!("slither/{flag}{columns}/{rows}/{}", slitherlink(grid))
        }
        Family::Kakuro => format!("kakuro/{}/{}/{}", columns - 1, rows - 1, kakuro(grid)?),
        _ => return Err(Lost::family(grid)),
    };
    Ok(format!("https://puzz.link/p?{query}"))
}

/// Joins tokens, and writes each run of missing ones with the letters from `first`, for one, to `z`.
fn with_runs(first: char, tokens: impl IntoIterator<Item = Option<String>>) -> String {
    let (mut text, mut run) = (String::new(), None::<char>);
    for token in tokens {
        match (token, run.take()) {
            (Some(token), ended) => text.extend(ended.into_iter().chain(token.chars())),
            (None, Some(letter)) if letter < 'z' => run = (letter..).nth(1),
            (None, full) => {
                text.extend(full);
                run = Some(first);
            }
        }
    }
    text.extend(run);
    text
}

/// A clue takes up to two blanks after it into its own character.
fn slitherlink(grid: &Grid) -> String {
    let mut clues = grid.cells().map(|cell| grid.given(cell)).peekable();
    let tokens = std::iter::from_fn(|| {
        let Some(clue) = clues.next()? else { return Some(None) };
        let blanks = (0..2).take_while(|_| clues.next_if_eq(&None).is_some()).count();
        Some(Some(format!("{:x}", usize::from(clue) + 5 * blanks)))
    });
    with_runs('g', tokens)
}

fn kakuro(grid: &Grid) -> Written {
    let [across, down] = runs::sums(grid)?;
    if let Some(sum) = across.values().chain(down.values()).find(|&&sum| sum > 45) {
        return Err(Lost::new(format!("the sum {sum}")));
    }
    let sum =
        |sums: &BTreeMap<Cell, u64>, cell| sums.get(&cell).map_or('-', |&sum| SUMS.as_bytes()[sum as usize].into());
    let black = |cell| match [sum(&down, cell), sum(&across, cell)] {
        ['-', '-'] => ".".to_owned(),
        both => String::from_iter(both),
    };
    let inner = all_cells(grid.rows() - 1, grid.columns() - 1).filter_map(|cell| cell.offset(1, 1));
    let mut data = with_runs('k', inner.map(|cell| (!grid.contains(cell)).then(|| black(cell))));
    data.extend(grid.cells().filter(|cell| cell.row == 1).map(|cell| sum(&down, Cell { row: 0, ..cell })));
    data.extend(grid.cells().filter(|cell| cell.column == 1).map(|cell| sum(&across, Cell { column: 0, ..cell })));
    Ok(data)
}
