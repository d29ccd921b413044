//! Writing a puzz.link link.

use super::{SUMS, sight_lines};
use crate::runs;
use crate::shapes::all_cells;
use crate::writer::{Lost, Written, require, require_no_clues, require_usual_layout};
use gridpuzzle_families::{Cell, ClueKind, Family, Grid, Value};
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
            format!("sudoku/{columns}/{rows}/{}", hexadecimals(grid.cells().map(|cell| grid.given(cell))))
        }
        Family::Towers => format!("skyscrapers/{columns}/{rows}/{}", skyscrapers(grid)?),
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

fn hexadecimals(values: impl IntoIterator<Item = Option<Value>>) -> String {
    let token = |value: Value| if value < 16 { format!("{value:x}") } else { format!("-{value:x}") };
    with_runs('g', values.into_iter().map(|value| value.map(token)))
}

/// The clues round the grid, then the givens if there are any.
fn skyscrapers(grid: &Grid) -> Written {
    let lines = sight_lines(grid.rows(), grid.columns());
    let mut counts = vec![None; lines.len()];
    for clue in grid.clues() {
        let place = lines.iter().position(|(_, line)| *line == clue.cells);
        let (&ClueKind::Skyscraper(count @ 1..=255), Some(place)) = (&clue.kind, place) else {
            return Err(Lost::rule(clue));
        };
        require(*counts[place].get_or_insert(count) == count, || Lost::rule(clue))?;
    }
    let mut data = hexadecimals(counts);
    if grid.cells().any(|cell| grid.given(cell).is_some()) {
        data += &hexadecimals(grid.cells().map(|cell| grid.given(cell)));
    }
    Ok(data)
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
