//! A player's answer to a known puzzle.

use crate::error::{Fault, Parsed, Place};
use crate::json::{self, node::Node};
use crate::text::{characters, is_comment, tidy};
use crate::values::{TOO_MANY_CELLS, is_blank, symbol_value};
use crate::{ReadError, coloured, input};
use gridpuzzle_families::{Cell, Family, Grid, Value};

/// Reads a full or partial answer: a solution or a result as JSON, one line of cells, or rows of numbers.
/// The values are in the order of [`Grid::keys`], with `None` for a blank.
pub fn read_answer(grid: &Grid, text: &str) -> Result<Vec<Option<Value>>, ReadError> {
    let text = input::decode_lines(tidy(text).as_bytes());
    let values = if text.trim_start().starts_with(['{', '[']) {
        Node::parse(&text).and_then(|node| json::read_solution(grid, node))
    } else {
        from_text(grid, &text)
    };
    values.map_err(|fault| fault.locate("answer", &text, Place::line_start(1)))
}

pub(crate) fn from_text(grid: &Grid, text: &str) -> Parsed<Vec<Option<Value>>> {
    let is_frame = |line: &str| line.contains("---") && !line.contains(|ch: char| ch.is_ascii_alphanumeric());
    let has_holes = grid.cells().count() < grid.rows() * grid.columns();
    let is_title = |line: &str| line.trim_end().ends_with(':') || is_comment(line) && !has_holes;
    let lines = text.lines().filter(|line| !is_frame(line) && !is_title(line));
    let separates = |ch: char| ch.is_whitespace() || ",;|!/\"".contains(ch) || ('─'..='╿').contains(&ch);
    let words = lines.flat_map(|line| line.split(separates)).filter(|word| !word.is_empty());
    let words: Vec<_> = words.take(2 * TOO_MANY_CELLS).collect();
    if grid.family() == Family::ColouredSudoku && words.len() == grid.cells().count() {
        return with_colours(grid, &words);
    }
    let letters: Vec<_> = words.iter().flat_map(|word| characters(word)).take(2 * TOO_MANY_CELLS).collect();
    let (keys, places) = (grid.keys().len(), grid.rows() * grid.columns());
    for tokens in [&words, &letters] {
        if tokens.len() == keys {
            return tokens.iter().map(|token| value(grid, token)).collect();
        }
        if tokens.len() == places && grid.family() != Family::Slitherlink {
            let inside = |index: &usize| grid.contains(Cell::new(index / grid.columns(), index % grid.columns()));
            let values = (0..places).filter(inside).map(|index| value(grid, tokens[index]));
            return values.chain(std::iter::repeat_with(|| Ok(None))).take(keys).collect();
        }
    }
    let found = if words.iter().all(|word| word.len() <= 2) { words.len() } else { letters.len() };
    Err(Fault::new(text.trim_start(), format!("expected an answer of {keys} values, found {found}")))
}

/// One value, which need not be right but must be possible in a grid of this size.
pub(crate) fn value(grid: &Grid, token: &str) -> Parsed<Option<Value>> {
    let highest = grid.max_value();
    let zero_counts = grid.family() == Family::Slitherlink || grid.digits().contains(0);
    match symbol_value(token) {
        _ if is_blank(token, if grid.family().is_latin() { highest.into() } else { 0 }) => Ok(None),
        Some(0) if !zero_counts => Ok(None),
        Some(value) if value <= highest => Ok(Some(value)),
        _ => Err(Fault::expected(format_args!("a value up to {highest} or a blank"), token)),
    }
}

/// Cells such as `5r`, `*g` or `1#`.
fn with_colours(grid: &Grid, words: &[&str]) -> Parsed<Vec<Option<Value>>> {
    let halves = words.iter().map(|word| coloured::halves(word));
    let colour = |name: &str| if name.is_empty() { Ok(None) } else { coloured::colour(grid.colours(), name) };
    halves.clone().map(|(number, _)| value(grid, number)).chain(halves.map(|(_, name)| colour(name))).collect()
}
