//! Writing a Sudoku on one line.

use super::line::is_sukaku;
use crate::values::symbol;
use crate::writer::{Lost, Written, allowed_digits, given_rows, number_rows, require, require_usual_layout};
use gridpuzzle_families::{Grid, ValueSet};

pub(crate) fn write(grid: &Grid) -> Written {
    require(grid.family().has_boxes(), || Lost::family(grid))?;
    require_usual_layout(grid)?;
    if grid.clues().is_empty() {
        let line = given_rows(grid).replace('\n', if grid.side() > 25 { " " } else { "" });
        return Ok(if is_sukaku(&line) { number_rows(grid).replace('\n', " ") } else { line });
    }
    let sets = pencil_marks(grid)?;
    let marks = |set: &ValueSet| {
        grid.digits().iter().filter_map(|digit| symbol(set.contains(digit).then_some(digit))).collect()
    };
    Ok(sets.iter().map::<String, _>(marks).collect())
}

/// The digits that each cell may hold, for a grid of side 4 to 9 whose only rules are `allowed`.
pub(crate) fn pencil_marks(grid: &Grid) -> Written<Vec<ValueSet>> {
    let allowed = allowed_digits(grid.clues())?;
    require((4..=9).contains(&grid.side()), || Lost::new("pencil marks in a grid of this size"))?;
    let set = |cell| {
        let marks = allowed.get(&cell).copied().unwrap_or(grid.digits());
        let left = grid.given(cell).map_or(marks, |given| marks & ValueSet::from_iter([given]));
        require(!left.is_empty(), || Lost::new(format!("{cell}, which may hold no digit"))).map(|()| left)
    };
    grid.cells().map(set).collect()
}
