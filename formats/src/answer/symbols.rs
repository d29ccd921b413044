//! What one token of an answer stands for.

use crate::error::{Fault, Parsed};
use crate::values::{is_blank, is_null, letter_value, symbol_value};
use gridpuzzle_families::draw::given_text;
use gridpuzzle_families::genre::Look;
use gridpuzzle_families::{Grid, Key, Lattice, Layer, Value};
use gridpuzzle_model::Number;

/// What is drawn in a cell that holds 0, and in one that holds 1. The first of each is the one that messages name.
fn symbols(look: Look) -> [&'static str; 2] {
    match look {
        Look::Plain | Look::Letters => [".+o○□", "#█■"],
        Look::Circles => ["wWoO○", "bB#●█■"],
        Look::Bulbs => [".+-xX", "*oOL○☼"],
        Look::Stars => [".+-xX", "*★☆#"],
        Look::Tents => [".+-xX", "*A^▲△"],
        Look::Diagonals => ["\\╲", "/╱"],
    }
}

fn is_made_of(token: &str, symbols: &str) -> bool {
    !token.is_empty() && token.chars().all(|ch| symbols.contains(ch))
}

pub(super) fn is_undecided(token: &str) -> bool {
    matches!(token, "" | "." | "?" | "_" | "-") || is_null(token)
}

/// How one answer writes its cells: as numbers, among which a dot is a blank, or as a drawing.
pub(super) struct Notation<'a> {
    grid: &'a Grid,
    lattice: &'a Lattice,
    is_drawn: bool,
}

impl<'a> Notation<'a> {
    pub(super) fn of<'t>(
        grid: &'a Grid,
        lattice: &'a Lattice,
        mut tokens: impl Iterator<Item = (Key, &'t str)>,
    ) -> Self {
        let look = grid.genre().look;
        let [empty, filled] = symbols(look);
        let is_drawing = |token: &str| match look {
            Look::Letters => letter_value(token).is_some(),
            _ if !lattice.has(Layer::Shading) => false,
            _ => is_made_of(token, filled) || !empty.contains('.') && is_made_of(token, empty),
        };
        Self { grid, lattice, is_drawn: tokens.any(|(key, token)| !key.is_segment() && is_drawing(token)) }
    }

    /// Whether a token puts something in its cell. Where cells are not shaded, `#` may be a black cell of the puzzle.
    pub(super) fn is_filled(&self, token: &str) -> bool {
        matches!(token, "1" | "true") || is_made_of(token, symbols(self.grid.genre().look)[1])
    }

    pub(super) fn value(&self, key: Key, token: &str) -> Parsed<Option<Value>> {
        match key {
            Key::Cell(_) if self.is_drawn && self.grid.genre().look == Look::Letters => self.letter(token),
            Key::Cell(_) if self.is_drawn => self.drawn(key, token),
            _ => number(self.grid, self.lattice, key, token),
        }
    }

    /// In a drawing the cell's own clue is unshaded, and `?` or `_` is undecided.
    fn drawn(&self, key: Key, token: &str) -> Parsed<Option<Value>> {
        let grid = self.grid;
        let [empty, filled] = symbols(grid.genre().look);
        let clue = grid.given(key.cell()).filter(|_| !grid.givens_are_answers());
        if is_made_of(token, filled) {
            Ok(Some(1))
        } else if is_made_of(token, empty) || clue.is_some_and(|clue| given_text(grid, clue) == token) {
            Ok(Some(0))
        } else if is_undecided(token) {
            Ok(None)
        } else {
            let what =
                format!("`{}`, `{}`, the cell's clue, or `?` for a cell that is undecided", &filled[..1], &empty[..1]);
            Err(Fault::expected(what, token))
        }
    }

    fn letter(&self, token: &str) -> Parsed<Option<Value>> {
        let last = self.grid.max_value();
        match letter_value(token).filter(|&letter| letter <= last) {
            Some(letter) => Ok(Some(letter)),
            None if matches!(token, "." | "-" | "0" | "x" | "X") => Ok(Some(0)),
            None if is_undecided(token) => Ok(None),
            None => {
                let last = Look::Letters.number(last.into());
                Err(Fault::expected(format_args!("a letter up to {last}, `-` for a gap, or `?`"), token))
            }
        }
    }
}

/// One number, which need not be right but must be possible in a grid of this size.
pub(super) fn number(grid: &Grid, lattice: &Lattice, key: Key, token: &str) -> Parsed<Option<Value>> {
    let (low, high) = lattice.range(lattice.layer_of(key).unwrap_or(Layer::Numbers)).into_inner();
    // A digit that a built-in grid lacks is a mistake for the check to name.
    let least = if grid.custom().is_some() { low } else { low.min(1) };
    let is_marked_blank = is_blank(token, if grid.family().is_latin() { high as usize } else { 0 });
    let lettered = || symbol_value(token).filter(|_| !is_marked_blank).map(Number::from);
    let truth = || token.parse::<bool>().ok().filter(|_| (low, high) == (0, 1)).map(Number::from);
    match token.parse::<Number>().ok().or_else(lettered).or_else(truth) {
        Some(number) if (least..=high).contains(&number) => Ok(grid.value_for(key, number)),
        Some(0) => Ok(None),
        _ if is_marked_blank => Ok(None),
        _ if matches!(least, 0 | 1) => Err(Fault::expected(format_args!("a value up to {high} or a blank"), token)),
        _ => Err(Fault::expected(format_args!("a value from {least} to {high} or a blank"), token)),
    }
}
