//! Writing class-prefixed text, within what GridPuzzle reads: that is less than the reader here takes.

use crate::error::quote;
use crate::signs;
use crate::values::symbol;
use crate::writer::{Lost, Written, number_rows, require, require_no_clues, require_usual_layout, rows};
use gridpuzzle_families::{Clue, ClueKind, Family, Grid};
use std::collections::{BTreeMap, BTreeSet};

/// The largest side whose values each have a character. Beyond it, GridPuzzle needs `--space-separated`.
const LARGEST_COMPACT: usize = 35;

pub(crate) fn write(grid: &Grid) -> Written {
    require_usual_layout(grid)?;
    let side = grid.side();
    let has_oblong_boxes = grid.family().has_boxes() && side.isqrt().pow(2) != side;
    require(!has_oblong_boxes, || Lost::new(format!("a Sudoku of side {side}, whose boxes are not square")))?;
    let bare = || require_no_clues(grid).map(|()| given_rows(grid));
    let (class, payload) = match grid.family() {
        Family::Sudoku | Family::KillerSudoku if grid.clues().is_empty() => ("Sudoku", bare()?),
        Family::Sudoku | Family::KillerSudoku => ("KillerSudoku", cages(grid)?),
        Family::KenKen => ("KenKen", cages(grid)?),
        Family::Futoshiki => ("Futoshiki", futoshiki(grid)?),
        Family::LatinSquare => ("LatinSquare", bare()?),
        Family::DiagonalLatinSquare => ("DiagonalLatinSquare", bare()?),
        Family::PandiagonalLatinSquare => ("PandiagonalLatinSquare", bare()?),
        _ => return Err(Lost::family(grid)),
    };
    Ok(format!("{class}::\n{payload}"))
}

fn given_rows(grid: &Grid) -> String {
    if grid.side() > LARGEST_COMPACT {
        return number_rows(grid);
    }
    rows(grid, "", |cell| symbol(grid.given(cell)).into_iter().collect())
}

fn futoshiki(grid: &Grid) -> Written {
    let separator = if grid.side() > LARGEST_COMPACT { " " } else { "" };
    let spaced = |signs: String| signs.chars().map(String::from).collect::<Vec<_>>().join(separator);
    Ok(format!("{}\n{}", given_rows(grid), signs::write(grid)?.map(spaced).join("\n")))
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
        _ => return Err(Lost::rule(clue)),
    })
}

/// GridPuzzle tells where a target ends by what its cage can make, so it refuses any other target.
fn is_reachable(clue: &Clue, side: u64) -> bool {
    let count = clue.cells.len() as u64;
    let spread = count * (count - 1) / 2;
    match clue.kind {
        ClueKind::Cage(Some(sum)) => (count + spread..=(count * side).saturating_sub(spread)).contains(&sum),
        ClueKind::Sum(sum) => (count..=count * side).contains(&sum),
        ClueKind::Difference(difference) => difference < side,
        ClueKind::Quotient(quotient) => (1..=side).contains(&quotient),
        ClueKind::Product(product) => is_product(product, clue.cells.len(), side),
        _ => false,
    }
}

/// Whether at most `count` digits multiply to the product.
fn is_product(product: u64, count: usize, side: u64) -> bool {
    let mut rests = BTreeSet::from([product]);
    for _ in 0..count {
        let divide = |rest: u64| (2..=side).filter(move |&digit| rest.is_multiple_of(digit)).map(move |d| rest / d);
        if rests.contains(&1) || rests.is_empty() {
            break;
        }
        rests = rests.into_iter().flat_map(divide).collect();
    }
    rests.contains(&1)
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
        let unreachable = || Lost::new(format!("the rule {}, which no digits can meet", quote(&clue.to_string())));
        require(is_reachable(clue, grid.side() as u64), unreachable)?;
        if let Some(cell) = clue.cells.iter().find(|&&cell| label_of.insert(cell, label).is_some()) {
            return Err(Lost::new(format!("{cell}, which is in two cages or is a given in a cage")));
        }
    }
    for cell in grid.cells() {
        require(label_of.contains_key(&cell), || Lost::new(format!("{cell}, which is in no cage")))?;
    }
    Ok(format!("{}\n:\n{targets}", rows(grid, "", |cell| label_of[&cell].to_string())))
}
