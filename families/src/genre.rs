//! Everything that is particular to one family, as data and a function or two. The files of `genres/` fill it in.

use crate::recipe::Recipe;
use crate::{Cell, Grid, Lattice, Layer, Value};
use gridpuzzle_model::Spec;
use std::borrow::Cow;

/// The description of a family.
#[derive(Debug)]
pub struct Genre {
    /// The name used in JSON and on the command line.
    pub name: &'static str,
    /// Other names that people use, in lower case with no spaces.
    pub aliases: &'static [&'static str],
    /// The name in print.
    pub title: &'static str,
    /// The rules as a puzzle book would print them. Empty if they go without saying.
    pub rules: fn(&Grid) -> String,
    /// The grids that it is played on.
    pub shape: Shape,
    /// What is printed in its cells.
    pub givens: Givens,
    /// What a solver writes or draws.
    pub answer: &'static [Layer],
    /// States the rules that hold whatever is printed, and those that read several clues at once.
    pub state: fn(&Grid, &Lattice, &mut Spec),
    /// States what one printed clue says by itself, if the genre's clues can stand alone.
    pub clue: Option<StateClue>,
    /// Adds what follows from the rules and helps search.
    pub strengthen: fn(&Grid, &Lattice, &mut Spec),
    /// How puzz.link writes it.
    pub link: Option<Link>,
    /// How its puzzles are generated. With none, they can only be made by adding givens to a layout.
    pub recipe: Option<Recipe>,
}

/// States what a value says when it is printed in a cell.
pub type StateClue = fn(&Lattice, Cell, Value, &mut Spec);

impl Genre {
    /// What a genre need not say: a plain rectangle with givens that are part of its answer, and no rules.
    pub(crate) const PLAIN: Self = Self {
        name: "",
        aliases: &[],
        title: "",
        rules: |_| String::new(),
        shape: Shape::Rectangle,
        givens: Givens::Answers,
        answer: &[Layer::Numbers],
        state: |_, _, _| {},
        clue: None,
        strengthen: |_, _, _| {},
        link: None,
        recipe: None,
    };
}

/// The grids that a family is played on, and the numbers that fill them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A square whose rows and columns, and perhaps further houses, hold different digits.
    Square(Houses),
    /// Blocks and runs of the digits 1 to 9, with a clue row and a clue column.
    Runs,
    /// One row of countries, which take four colours unless the puzzle has others.
    Countries,
    /// A rectangle with holes, whose cells are numbered along a path.
    Path {
        /// Whether cells that share only a corner are neighbours.
        corners: bool,
    },
    /// A whole rectangle.
    Rectangle,
    /// Whatever its author chose.
    Any,
}

impl Shape {
    /// Whether the cells hold a few digits, which the clues of [`ClueKind`](crate::ClueKind) can speak of.
    pub fn has_digits(self) -> bool {
        match self {
            Self::Square(_) | Self::Runs | Self::Countries => true,
            Self::Path { .. } | Self::Rectangle | Self::Any => false,
        }
    }
}

/// The houses of a square, besides its rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Houses {
    /// No others.
    Lines,
    /// Boxes, or the regions that replace them.
    Boxes,
    /// The two long diagonals.
    LongDiagonals,
    /// Every diagonal, wrapping round the edges.
    BrokenDiagonals,
}

/// What [`Grid::given`] stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Givens {
    /// The answer of its cell.
    Answers,
    /// A number that is a clue.
    Numbers {
        /// The lowest that can be printed.
        low: Value,
        /// The highest.
        high: Value,
        /// Whether a `?` can stand for it, as [`Givens::HIDDEN`].
        may_hide: bool,
    },
    /// One of these symbols, counted from 1. Those named `white` and `black` are circles, and the rest are their names.
    Symbols(Cow<'static, [Cow<'static, str>]>),
}

impl Givens {
    /// A `?`: a clue whose number is not shown.
    pub const HIDDEN: Value = Value::MAX;

    /// The name of a given that is not a number.
    pub fn name(&self, value: Value) -> Option<&str> {
        match self {
            Self::Answers => None,
            Self::Numbers { may_hide, .. } => (*may_hide && value == Self::HIDDEN).then_some("?"),
            Self::Symbols(names) => names.get(usize::from(value).checked_sub(1)?).map(AsRef::as_ref),
        }
    }

    /// The given that has a name.
    pub fn named(&self, name: &str) -> Option<Value> {
        match self {
            Self::Answers => None,
            Self::Numbers { may_hide, .. } => (*may_hide && name == "?").then_some(Self::HIDDEN),
            Self::Symbols(names) => names.iter().zip(1..).find(|(known, _)| *known == name).map(|(_, value)| value),
        }
    }
}

/// A family's puzz.link links.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// The names of its type. The first is written.
    pub names: &'static [&'static str],
    /// How its givens are packed.
    pub body: Body,
}

/// The ways in which puzz.link packs what is printed. Many genres share each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    /// Hexadecimal numbers, with letters for runs of blanks.
    Hexadecimal,
    /// A base-36 digit for every cell.
    Base36,
    /// Numbers up to 4, each packed with the blanks after it.
    SmallNumbers,
    /// Two kinds of symbol, three cells to a character.
    Circles,
    /// Blocks with the sums of their runs.
    Runs,
    /// Numbers round the outside, then perhaps hexadecimal givens.
    Outside,
}
