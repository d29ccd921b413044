//! A square grid that does not fill its spreadsheet, such as one that starts at B2.

use crate::error::{Fault, Parsed};
use crate::shapes::box_shape;
use crate::text::{has_word, is_comment};
use crate::values::is_null;
use gridpuzzle_families::{Family, limits};
use std::ops::Range;

/// The sides that most Sudokus have.
const USUAL_SIDES: [usize; 5] = [4, 6, 9, 16, 25];

pub(super) struct Square<'a> {
    pub(super) cells: Vec<&'a str>,
    /// Whether the margin could also be the first rows and columns of a larger grid.
    pub(super) could_be_larger: bool,
}

/// The grid in a table whose first or last row is empty.
pub(super) fn square(text: &str, family: Family) -> Option<Parsed<Square<'_>>> {
    let table = table(text)?;
    let width = table[0].len();
    let rows = extent(table.len(), |row| table[row].iter().any(|field| !field.is_empty()))?;
    let columns = extent(width, |column| table.iter().any(|row| !row[column].is_empty()))?;
    let has_corner = rows.start > 0 && columns.start > 0;
    if rows.len() == table.len() || table.len() == width && !has_corner {
        return None;
    }
    let highest = table.iter().flatten().filter_map(|field| field.trim_end_matches(".0").parse().ok()).max()?;
    let sides: Vec<_> = (rows.len().max(columns.len()).max(highest)..=table.len().min(width)).collect();
    let could_be_larger = sides.len() > 1;
    let unclear = |what: &str| {
        let advice = "start the grid in the first row and column, or write its blanks as 0";
        Some(Err(Fault::new(text, format!("the empty rows and columns leave {what} of the grid open; {advice}"))))
    };
    let side = match likely_sides(sides, family)[..] {
        [] => return None,
        [side] => side,
        _ => return unclear("the size"),
    };
    let (Some(top), Some(left)) = (start(&rows, side, table.len()), start(&columns, side, width)) else {
        return unclear("the place");
    };
    // A spreadsheet saves nothing past its last value, so a grid at B2 with an empty last column looks shifted.
    if has_corner && (top == 0) != (left == 0) {
        return unclear("the place");
    }
    let cells = table[top..top + side].iter().flat_map(|row| &row[left..left + side]).copied().collect();
    Some(Ok(Square { cells, could_be_larger: could_be_larger && top > 0 }))
}

/// The rows of equally many short fields, without titles.
fn table(text: &str) -> Option<Vec<Vec<&str>>> {
    let most = 2 * limits::SYMBOLS;
    let is_note = |line: &str| has_word(line) || is_comment(line) && !line.starts_with(';');
    let lines = text.lines().filter(|line| !is_note(line) && !line.trim_matches(' ').is_empty());
    let lines: Vec<_> = lines.take(most).collect();
    let delimiter =
        [',', ';', '\t'].into_iter().find(|&delimiter| lines.iter().all(|line| line.contains(delimiter)))?;
    let fields = |line| str::split(line, delimiter).map(|field| field.trim_matches([' ', '"'])).take(most).collect();
    let table: Vec<Vec<_>> = lines.into_iter().map(fields).collect();
    let width = table.first()?.len();
    let is_short = |field: &&str| field.trim_end_matches(".0").len() <= 2 || is_null(field);
    let is_whole = table.len() < most && (4..most).contains(&width);
    (is_whole && table.iter().all(|row| row.len() == width && row.iter().all(is_short))).then_some(table)
}

/// The rows or columns from the first that is used to the last.
fn extent(count: usize, is_used: impl Fn(usize) -> bool) -> Option<Range<usize>> {
    Some((0..count).find(|&index| is_used(index))?..(0..count).rfind(|&index| is_used(index))? + 1)
}

fn likely_sides(sides: Vec<usize>, family: Family) -> Vec<usize> {
    if !family.has_boxes() {
        return sides;
    }
    let preferences: [fn(&usize) -> bool; 3] =
        [|&side| side == 9, |side| USUAL_SIDES.contains(side), |&side| box_shape(side).0 > 1];
    let mut choices = preferences.iter().map(|is_liked| sides.iter().copied().filter(is_liked).collect::<Vec<_>>());
    choices.find(|choice| !choice.is_empty()).unwrap_or_default()
}

/// Where the grid begins, if only one place lets it cover what is used.
fn start(used: &Range<usize>, side: usize, count: usize) -> Option<usize> {
    let earliest = used.end.saturating_sub(side);
    (earliest == used.start.min(count - side)).then_some(earliest)
}
