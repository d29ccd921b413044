//! A player's answer to a known puzzle.

mod reply;
mod symbols;
pub(crate) mod tables;

pub use reply::find_answer;

use crate::error::{Fault, Parsed, Place};
use crate::json::{self, node::Node};
use crate::text::{characters, has_word, is_comment, tidy};
use crate::values::TOO_MANY_CELLS;
use crate::{ReadError, coloured, input};
use gridpuzzle_families::genre::{Look, Shape};
use gridpuzzle_families::{Grid, Key, Lattice, Layer, Table, Value, draw};
use symbols::Notation;

/// More values than any answer has: a number and two segments for each cell.
const TOO_MANY_VALUES: usize = 3 * TOO_MANY_CELLS;

/// Reads a full or partial answer: a solution or a result as JSON, one line of cells, rows of numbers, symbols or
/// labels, or a solution as we draw it. The values are in the order of [`Grid::keys`], with `None` for a blank.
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
    if let Some(solution) = draw::read_solution(grid, text) {
        return Ok(solution.values().iter().copied().map(Some).collect());
    }
    let lattice = grid.lattice();
    let has_lines = lattice.tables().iter().any(|table| !matches!(table.layer, Layer::Numbers | Layer::Shading));
    if has_lines && grid.genre().shape == Shape::Rectangle && text.contains(['┌', '┏']) {
        let cause = "this is not a drawing of a solution of this puzzle as we print it; give a changed one as JSON";
        return Err(Fault::new(text.trim_start(), cause));
    }
    let is_layer = |ch| "═║".contains(ch) || draw::FLAG_MARKS.iter().any(|&(_, mark)| mark == ch && mark != '*');
    let has_walls = lattice.has(Layer::Walls) && text.contains(['┌', '┏']);
    if !grid.layers().is_empty() && (has_walls || text.contains(is_layer)) {
        return Err(Fault::new(text.trim_start(), "give an answer that has layers as JSON, or on one line"));
    }
    let words = words(grid, &lattice, text);
    if lattice.has(Layer::Colours) && words.len() == grid.cells().count() {
        return with_colours(grid, &lattice, &words);
    }
    let letters: Vec<_> = words.iter().flat_map(|word| characters(word)).take(TOO_MANY_VALUES).collect();
    if let Some(values) = [&words, &letters].into_iter().find_map(|tokens| from_tokens(grid, &lattice, tokens)) {
        return values;
    }
    let wanted = match lattice.tables() {
        _ if is_only_walls(grid) => grid.rows() * grid.columns(),
        tables if lattice.has(Layer::Bridges) => tables.iter().map(area).sum(),
        _ => lattice.len(),
    };
    let found = if words.iter().all(|word| word.len() <= 2) { words.len() } else { letters.len() };
    Err(Fault::new(text.trim_start(), format!("expected an answer of {wanted} values, found {found}")))
}

fn is_only_walls(grid: &Grid) -> bool {
    grid.genre().answer == [Layer::Walls]
}

fn area(table: &Table) -> usize {
    table.rows * table.columns
}

/// Reads a label for each cell, a token for each unknown, or one for each place of the cells or of all the tables.
/// `None` if there are as many as none of these need.
fn from_tokens(grid: &Grid, lattice: &Lattice, mut tokens: &[&str]) -> Option<Parsed<Vec<Option<Value>>>> {
    let is_one_a_cell = tokens.len() == grid.rows() * grid.columns();
    if is_only_walls(grid) && is_one_a_cell {
        return Some(Ok(tables::read_regions(lattice, tokens)));
    }
    if tokens.len() == lattice.len() && !lattice.has(Layer::Bridges) {
        let keyed = lattice.keys().into_iter().zip(tokens.iter().copied());
        let notation = Notation::of(grid, lattice, keyed.clone());
        return Some(keyed.map(|(key, token)| notation.value(key, token)).collect());
    }
    let written = match lattice.tables() {
        _ if is_only_walls(grid) => return None,
        all if tokens.len() == all.iter().map(area).sum::<usize>() => all,
        all if is_one_a_cell && matches!(all.first()?.layer, Layer::Numbers | Layer::Shading) => &all[..1],
        _ => return None,
    };
    let mut found = vec![None; lattice.len()];
    let read = written.iter().try_for_each(|table| {
        let own = tokens.split_off(..area(table)).unwrap_or_default();
        tables::read_table(grid, lattice, table, own, &mut found)
    });
    Some(read.map(|()| found))
}

/// The words of the text, without its frames, titles and comments.
fn words<'a>(grid: &Grid, lattice: &Lattice, text: &'a str) -> Vec<&'a str> {
    let is_cell = |ch: char| ch.is_ascii_alphanumeric() || ch == '#' || ch == '*' && lattice.has(Layer::Shading);
    let is_frame = |line: &str| line.contains("---") && !line.contains(is_cell);
    let has_holes = grid.cells().count() < grid.rows() * grid.columns();
    let may_be_row = |line: &str| has_holes || lattice.has(Layer::Shading) && !has_word(line);
    let is_title = |line: &str| line.trim_end().ends_with(':') || is_comment(line) && !may_be_row(line);
    let lines = text.lines().filter(|line| !is_frame(line) && !is_title(line));
    let is_diagonal = |ch: char| grid.genre().look == Look::Diagonals && "/╱╲".contains(ch);
    let is_rule = |ch: char| ",;|!/\"".contains(ch) || ('─'..='╿').contains(&ch);
    let separates = |ch: char| ch.is_whitespace() || is_rule(ch) && !is_diagonal(ch);
    let words = lines.flat_map(|line| line.split(separates)).filter(|word| !word.is_empty());
    words.take(TOO_MANY_VALUES).collect()
}

/// Cells such as `5r`, `*g` or `1#`.
fn with_colours(grid: &Grid, lattice: &Lattice, words: &[&str]) -> Parsed<Vec<Option<Value>>> {
    let halves = words.iter().map(|word| coloured::halves(word));
    let numbers = grid
        .cells()
        .zip(halves.clone())
        .map(|(cell, (number, _))| symbols::number(grid, lattice, Key::Cell(cell), number));
    let colour = |name: &str| if name.is_empty() { Ok(None) } else { coloured::colour(grid.colours(), name) };
    numbers.chain(halves.map(|(_, name)| colour(name))).collect()
}
