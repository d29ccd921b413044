//! A player's answer to a known puzzle.

use crate::error::{Fault, Parsed, Place};
use crate::json::{self, node::Node};
use crate::shapes::all_cells;
use crate::text::{characters, has_word, is_comment, tidy};
use crate::values::{TOO_MANY_CELLS, is_blank, symbol_value};
use crate::{ReadError, coloured, input};
use gridpuzzle_families::draw::glyph;
use gridpuzzle_families::{Cell, Grid, Key, Lattice, Layer, Value};
use gridpuzzle_model::Number;

/// More values than any answer has: a number and two segments for each cell.
const TOO_MANY_VALUES: usize = 3 * TOO_MANY_CELLS;

/// The marks of a shaded cell.
const SHADED: [char; 3] = ['#', '█', '■'];

/// Reads a full or partial answer: a solution or a result as JSON, one line of cells, rows of numbers, or rows of `#`
/// and `.` for shading. The values are in the order of [`Grid::keys`], with `None` for a blank.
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
    let lattice = grid.lattice();
    let words = words(grid, &lattice, text);
    if lattice.has(Layer::Colours) && words.len() == grid.cells().count() {
        return with_colours(grid, &lattice, &words);
    }
    let is_shading_drawn = lattice.has(Layer::Shading) && words.iter().any(|word| word.contains(SHADED));
    let read = |key: Key, token: &str| match key {
        Key::Cell(cell) if is_shading_drawn => drawn_shading(grid, cell, token),
        _ => value(grid, &lattice, key, token),
    };
    let letters: Vec<_> = words.iter().flat_map(|word| characters(word)).take(TOO_MANY_VALUES).collect();
    let keys = lattice.keys();
    let fills_cells = matches!(keys.first(), Some(Key::Cell(_)));
    for tokens in [&words, &letters] {
        if tokens.len() == keys.len() {
            return keys.iter().zip(tokens).map(|(&key, token)| read(key, token)).collect();
        }
        if fills_cells && tokens.len() == grid.rows() * grid.columns() {
            let places = all_cells(grid.rows(), grid.columns()).zip(tokens);
            let values = places.filter(|&(cell, _)| grid.contains(cell)).map(|(cell, it)| read(Key::Cell(cell), it));
            return values.chain(std::iter::repeat_with(|| Ok(None))).take(keys.len()).collect();
        }
    }
    let found = if words.iter().all(|word| word.len() <= 2) { words.len() } else { letters.len() };
    Err(Fault::new(text.trim_start(), format!("expected an answer of {} values, found {found}", keys.len())))
}

/// The words of the text, without its frames, titles and comments.
fn words<'a>(grid: &Grid, lattice: &Lattice, text: &'a str) -> Vec<&'a str> {
    let is_frame =
        |line: &str| line.contains("---") && !line.contains(|ch: char| ch.is_ascii_alphanumeric() || ch == '#');
    let has_holes = grid.cells().count() < grid.rows() * grid.columns();
    let may_be_row = |line: &str| has_holes || lattice.has(Layer::Shading) && !has_word(line);
    let is_title = |line: &str| line.trim_end().ends_with(':') || is_comment(line) && !may_be_row(line);
    let lines = text.lines().filter(|line| !is_frame(line) && !is_title(line));
    let separates = |ch: char| ch.is_whitespace() || ",;|!/\"".contains(ch) || ('─'..='╿').contains(&ch);
    let words = lines.flat_map(|line| line.split(separates)).filter(|word| !word.is_empty());
    words.take(TOO_MANY_VALUES).collect()
}

/// One value, which need not be right but must be possible in a grid of this size.
pub(crate) fn value(grid: &Grid, lattice: &Lattice, key: Key, token: &str) -> Parsed<Option<Value>> {
    let (low, high) = lattice.range(lattice.layer_of(key).unwrap_or(Layer::Numbers)).into_inner();
    // A digit that a built-in grid lacks is a mistake for the check to name.
    let least = if grid.custom().is_some() { low } else { low.min(1) };
    let is_marked_blank = is_blank(token, if grid.family().is_latin() { high as usize } else { 0 });
    let lettered = || symbol_value(token).filter(|_| !is_marked_blank).map(Number::from);
    match token.parse::<Number>().ok().or_else(lettered) {
        Some(number) if (least..=high).contains(&number) => Ok(grid.value_for(key, number)),
        Some(0) => Ok(None),
        _ if is_marked_blank => Ok(None),
        _ if matches!(least, 0 | 1) => Err(Fault::expected(format_args!("a value up to {high} or a blank"), token)),
        _ => Err(Fault::expected(format_args!("a value from {least} to {high} or a blank"), token)),
    }
}

/// A cell of a drawing that has `#`. There a dot or the cell's own clue is unshaded, and `?` or `_` is undecided.
fn drawn_shading(grid: &Grid, cell: Cell, token: &str) -> Parsed<Option<Value>> {
    let clue = grid.given(cell).filter(|_| !grid.givens_are_answers()).map(|value| grid.given_name(value));
    if token.chars().all(|ch| SHADED.contains(&ch)) {
        Ok(Some(1))
    } else if matches!(token, "." | "+" | "o" | "○" | "□") || clue.is_some_and(|name| glyph(&name) == token) {
        Ok(Some(0))
    } else if matches!(token, "?" | "_" | "-") {
        Ok(None)
    } else {
        Err(Fault::expected("`#`, `.`, the cell's clue, or `?` for a cell that is undecided", token))
    }
}

/// Cells such as `5r`, `*g` or `1#`.
fn with_colours(grid: &Grid, lattice: &Lattice, words: &[&str]) -> Parsed<Vec<Option<Value>>> {
    let halves = words.iter().map(|word| coloured::halves(word));
    let numbers =
        grid.cells().zip(halves.clone()).map(|(cell, (number, _))| value(grid, lattice, Key::Cell(cell), number));
    let colour = |name: &str| if name.is_empty() { Ok(None) } else { coloured::colour(grid.colours(), name) };
    numbers.chain(halves.map(|(_, name)| colour(name))).collect()
}
