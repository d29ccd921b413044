//! Writing class-prefixed text.

use crate::signs;
use crate::writer::{Lost, Written, given_rows, require, require_no_clues, require_usual_layout, rows};
use gridpuzzle_families::{Clue, ClueKind, Family, Grid};
use std::collections::BTreeMap;

pub(crate) fn write(grid: &Grid) -> Written {
    require_usual_layout(grid)?;
    let bare = || require_no_clues(grid).map(|()| given_rows(grid));
    let (class, payload) = match grid.family() {
        Family::Sudoku | Family::KillerSudoku if grid.clues().is_empty() => ("Sudoku", bare()?),
        Family::Sudoku | Family::KillerSudoku => ("KillerSudoku", cages(grid)?),
        Family::KenKen => ("KenKen", cages(grid)?),
        Family::Futoshiki => ("Futoshiki", format!("{}\n{}", given_rows(grid), signs::write(grid)?.join("\n"))),
        Family::LatinSquare => ("LatinSquare", bare()?),
        Family::DiagonalLatinSquare => ("DiagonalLatinSquare", bare()?),
        Family::PandiagonalLatinSquare => ("PandiagonalLatinSquare", bare()?),
        _ => return Err(Lost::family(grid)),
    };
    Ok(format!("{class}::\n{payload}"))
}

/// Letters only, since a digit as a label can make the targets ambiguous.
fn labels() -> impl Iterator<Item = char> {
    ('a'..='z').chain('A'..='Z').chain('Ā'..='ſ').chain('一'..)
}

fn sign(grid: &Grid, clue: &Clue) -> Written<&'static str> {
    Ok(match (grid.family() == Family::KenKen, &clue.kind) {
        (false, ClueKind::Cage(Some(_))) => "",
        (true, ClueKind::Sum(_)) => "+",
        (true, ClueKind::Difference(_)) => "-",
        (true, ClueKind::Product(_)) => "*",
        (true, ClueKind::Quotient(_)) => "/",
        (true, ClueKind::AnyOperation(_)) => "?",
        _ => return Err(Lost::rule(clue)),
    })
}

/// The cages must cover the grid once. A given can only be written as a cage of its own.
fn cages(grid: &Grid) -> Written {
    let alone =
        |value| if grid.family() == Family::KenKen { ClueKind::Sum(value) } else { ClueKind::Cage(Some(value)) };
    let givens: Vec<_> =
        grid.cells().filter_map(|cell| Some(Clue::new(alone(grid.given(cell)?.into()), [cell]))).collect();
    let mut cages: Vec<_> = grid.clues().iter().chain(&givens).collect();
    cages.sort_by_key(|clue| clue.cells.iter().min());
    cages.dedup();
    let (mut label_of, mut targets) = (BTreeMap::new(), String::new());
    for (clue, label) in cages.into_iter().zip(labels()) {
        targets += &format!("{label}{}{}", sign(grid, clue)?, clue.kind.target().unwrap_or_default());
        if let Some(cell) = clue.cells.iter().find(|&&cell| label_of.insert(cell, label).is_some()) {
            return Err(Lost::new(format!("{cell}, which is in two cages or is a given in a cage")));
        }
    }
    for cell in grid.cells() {
        require(label_of.contains_key(&cell), || Lost::new(format!("{cell}, which is in no cage")))?;
    }
    Ok(format!("{}\n:\n{targets}", rows(grid, "", |cell| label_of[&cell].to_string())))
}
