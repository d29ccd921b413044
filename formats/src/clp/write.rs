//! Writing a CSP-Rules form.

use super::forms::MAP_COLOURS;
use crate::writer::{Lost, Written, given_rows, number_rows, require, require_no_clues, require_usual_layout, rows};
use crate::{classic, runs, signs, tatham};
use gridpuzzle_families::{Cell, ClueKind, Family, Grid};
use std::collections::{BTreeMap, BTreeSet};

pub(crate) fn write(grid: &Grid) -> Written {
    if grid.family() == Family::Map {
        return map(grid);
    }
    require_usual_layout(grid)?;
    let (height, width) = (grid.rows(), grid.columns());
    let bare = |head: &str| require_no_clues(grid).map(|()| format!("({head}\n{}\n)", number_rows(grid)));
    let run = || given_rows(grid).replace('\n', if width > 25 { " " } else { "" });
    match grid.family() {
        Family::Sudoku | Family::KillerSudoku if !grid.clues().is_empty() => sukaku(grid),
        Family::Sudoku | Family::KillerSudoku if width == 9 => Ok(format!("(solve \"{}\")", run())),
        Family::Sudoku | Family::KillerSudoku => bare("solve-grid-as-list"),
        Family::LatinSquare => bare("solve-list"),
        Family::Futoshiki => {
            Ok(format!("(solve {width}\n\"{}\"\n\"{}\"\n)", run(), signs::write(grid)?.join("\"\n\"")))
        }
        Family::Hidato | Family::Numbrix => {
            require(height == width, || Lost::new("a board that is not square"))?;
            let name = if grid.family() == Family::Hidato { "Hidato" } else { "Numbrix" };
            bare(&format!("solve {name} topological {width} {}", grid.max_value()))
        }
        tatham::LOOPY => bare(&format!("solve {height} {width}")),
        Family::Kakuro => kakuro(grid),
        _ => Err(Lost::family(grid)),
    }
}

fn sukaku(grid: &Grid) -> Written {
    let sets: BTreeMap<_, _> = grid.cells().zip(classic::pencil_marks(grid)?).collect();
    let group = |cell| sets[&cell].iter().map(|digit| digit.to_string()).collect();
    Ok(format!("(solve-sukaku-list\n{}\n)", rows(grid, " ", group)))
}

/// The form is square, so a shorter side is filled up with black cells.
fn kakuro(grid: &Grid) -> Written {
    let ([across, down], side) = (runs::sums(grid)?, grid.rows().max(grid.columns()));
    if let Some(clue) = grid.clues().iter().find(|clue| clue.kind == ClueKind::Cage(None)) {
        return Err(Lost::rule(clue));
    }
    let half = |sums: &BTreeMap<Cell, u64>, cell: fn(usize, usize) -> Cell| {
        let token =
            |cell| sums.get(&cell).map_or(if grid.contains(cell) { "." } else { "B" }.to_owned(), u64::to_string);
        let line = |line| (0..side).map(|place| token(cell(line, place))).collect::<Vec<_>>().join(" ");
        (1..side).map(line).collect::<Vec<_>>().join(" /\n")
    };
    let (rows, columns) = (half(&across, Cell::new), half(&down, |line, place| Cell::new(place, line)));
    Ok(format!("(solve {side}\n{rows} //\n\n{columns} //\n)"))
}

fn map(grid: &Grid) -> Written {
    let colours = grid.max_value();
    require(grid.digits() == (1..=colours).collect(), || Lost::new(format!("the colours {:?}", grid.digits())))?;
    let letter = |cell| match grid.given(cell) {
        Some(colour) => {
            MAP_COLOURS.chars().nth(usize::from(colour) - 1).ok_or(Lost::new("a given colour beyond the fourth"))
        }
        None => Ok('.'),
    };
    let givens: String = grid.cells().map(letter).collect::<Written<_>>()?;
    let mut neighbours = BTreeMap::<u16, BTreeSet<u16>>::new();
    for clue in grid.clues() {
        let is_border = matches!(clue.kind, ClueKind::AllDifferent | ClueKind::Cage(None));
        require(is_border && clue.cells.len() <= colours.into(), || Lost::rule(clue))?;
        for a in &clue.cells {
            let later = clue.cells.iter().filter(|&b| a < b);
            later.for_each(|b| _ = neighbours.entry(a.column + 1).or_default().insert(b.column + 1));
        }
    }
    let list = |(country, others): (&u16, &BTreeSet<u16>)| {
        [country].into_iter().chain(others).map(|number| format!("{number} ")).collect::<String>() + ":\n"
    };
    Ok(format!(
        "(solve {colours} {}\n\"{givens}\"\n{})",
        grid.columns(),
        neighbours.iter().map(list).collect::<String>()
    ))
}
