//! The characters for givens, and for what a solver puts in a cell.

use super::printable;
use crate::genre::{Frame, Genre, Givens, Look};
use crate::{Grid, Value};

/// Longer symbols are cut, so that one cannot stretch every cell.
pub(super) const WIDEST_TEXT: usize = 11;

/// A black cell that has no number.
pub const WALL: &str = "▒";

/// Each sign of an arrow's name, and how it is printed.
pub const ARROWS: [(char, &str); 4] = [('^', "↑"), ('v', "↓"), ('<', "←"), ('>', "→")];

/// How a symbol with this name is printed.
pub fn glyph(name: &str) -> &str {
    match name {
        "white" => "○",
        "black" => "●",
        "tree" => "♣",
        "block" => WALL,
        other => other,
    }
}

/// A given as one word: the numbers of a list close up, and an arrow is drawn.
pub fn given_text(grid: &Grid, value: Value) -> String {
    let name = grid.given_name(value);
    match grid.kind_of_givens() {
        _ if is_bare_wall(grid.genre(), value) => WALL.to_owned(),
        Givens::Lists => name.replace(' ', ""),
        Givens::Arrows => ARROWS.iter().fold(name, |name, (sign, arrow)| name.replace(*sign, arrow)),
        _ => printable(glyph(&name)).chars().take(WIDEST_TEXT).collect(),
    }
}

fn is_bare_wall(genre: &Genre, value: Value) -> bool {
    genre.frame == Frame::Wall && value == Givens::HIDDEN
}

pub(super) const SHADED: &str = "█";

/// What is drawn in a cell that holds 0, if anything is, and in one that holds 1.
pub(super) fn states(look: Look) -> [Option<&'static str>; 2] {
    match look {
        Look::Plain | Look::Letters => [None, Some(SHADED)],
        Look::Circles => [Some("○"), Some("●")],
        Look::Bulbs => [None, Some("☼")],
        Look::Stars => [None, Some("★")],
        Look::Tents => [None, Some("▲")],
        Look::Diagonals => [Some("╲"), Some("╱")],
    }
}

/// No line, one and two: across, and down.
pub(super) const STRANDS: [[char; 3]; 2] = [[' ', '─', '═'], [' ', '│', '║']];
