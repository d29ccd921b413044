//! How a genre's puzzles look, and the words for what a solver puts in a cell.

use gridpuzzle_model::Number;

/// What a solver puts in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// Numbers or shading, as the layer has it.
    Plain,
    /// The numbers are letters from A, and 0 is a gap.
    Letters,
    /// A black circle for 1, and a white one for 0.
    Circles,
    /// A light bulb for 1.
    Bulbs,
    /// A star for 1.
    Stars,
    /// A tent for 1.
    Tents,
    /// `/` for 1, and `\` for 0.
    Diagonals,
}

impl Look {
    /// What follows "is" for a cell of [`Layer::Shading`](crate::Layer::Shading) that holds 0, and one that holds 1.
    pub fn states(self) -> [&'static str; 2] {
        match self {
            Self::Plain | Self::Letters => ["unshaded", "shaded"],
            Self::Circles => ["white", "black"],
            Self::Bulbs => ["empty", "a bulb"],
            Self::Stars => ["empty", "a star"],
            Self::Tents => ["empty", "a tent"],
            Self::Diagonals => ["\\", "/"],
        }
    }

    /// What follows "are" for several such cells.
    pub fn plural_states(self) -> [&'static str; 2] {
        match self {
            Self::Bulbs => ["empty", "bulbs"],
            Self::Stars => ["empty", "stars"],
            Self::Tents => ["empty", "tents"],
            Self::Plain | Self::Letters | Self::Circles | Self::Diagonals => self.states(),
        }
    }

    /// A number of [`Layer::Numbers`](crate::Layer::Numbers) as it is written.
    pub fn number(self, number: Number) -> String {
        match (self, u8::try_from(number)) {
            (Self::Letters, Ok(0)) => "-".to_owned(),
            (Self::Letters, Ok(letter @ 1..=26)) => char::from(b'A' + letter - 1).to_string(),
            _ => number.to_string(),
        }
    }
}

/// How a given is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    /// By itself, in the middle of its cell.
    None,
    /// In a circle.
    Circle,
    /// In white on a black cell, which is blank if the number is hidden.
    Wall,
    /// Small, in the corner of its cell, since it speaks of the whole room.
    Corner,
}
