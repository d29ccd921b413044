//! Everything that is particular to one family, as data and a function or two. The files of `genres/` fill it in.

use crate::recipe::Recipe;
use crate::{Cell, Grid, Lattice, Layer, Spot, Value};
use gridpuzzle_model::Spec;
use std::ops::RangeInclusive;

pub use crate::givens::{Arrow, Direction, Givens, NumberList};
pub use crate::look::{Frame, Look};
pub use crate::marks::Marks;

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
    /// How a given is printed.
    pub frame: Frame,
    /// Whether a cell with a given is out of play: it has no unknown, and no link.
    pub givens_block: bool,
    /// What is printed outside the cells.
    pub marks: Marks,
    /// Whether the grid is cut into rooms.
    pub rooms: bool,
    /// A number that the rules depend on.
    pub parameter: Option<Parameter>,
    /// What a solver writes or draws.
    pub answer: &'static [Layer],
    /// The numbers that a cell can hold, if they are not the digits of its shape.
    pub numbers: Option<fn(&Grid) -> RangeInclusive<Value>>,
    /// What a solver puts in a cell.
    pub look: Look,
    /// How its printed labels can change and leave the same puzzle.
    pub labels: Labels,
    /// States the rules that hold whatever is printed, and those that read several clues at once.
    pub state: fn(&Grid, &Lattice, &mut Spec),
    /// States what one printed clue says by itself, if the genre's clues can stand alone.
    pub clue: Option<StateClue>,
    /// States what one mark says by itself, if the genre's marks can stand alone.
    pub mark: Option<StateMark>,
    /// Where the rules need auxiliary variables, says them again without any, as far as that goes. Search does not
    /// need it, but a check can then name the cells at fault.
    pub restate: fn(&Grid, &Lattice, &mut Spec),
    /// Adds what follows from the rules and helps search.
    pub strengthen: fn(&Grid, &Lattice, &mut Spec),
    /// About how many literals the statements have, where that can be far more than the grid has cells. It may stop
    /// counting once it is past [`limits::LITERALS`](crate::limits::LITERALS).
    pub literals: Option<fn(&Grid) -> usize>,
    /// How puzz.link writes it.
    pub link: Option<Link>,
    /// How its puzzles are generated. With none, they can only be made by adding givens to a layout.
    pub recipe: Option<Recipe>,
}

/// States what a value says when it is printed in a cell.
pub type StateClue = fn(&Grid, &Lattice, Cell, Value, &mut Spec);

/// States what some numbers say when they are printed at a spot.
pub type StateMark = fn(&Lattice, Spot, &[Value], &mut Spec);

/// A number that a genre's rules depend on.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// Its key in JSON, which says what it counts.
    pub name: &'static str,
    /// Its value in a puzzle that does not say.
    pub usual: Value,
    /// Its highest value. The lowest is 1.
    pub most: Value,
    /// Its value in a new puzzle with this side.
    pub for_side: fn(usize) -> Value,
}

impl Genre {
    /// What a genre need not say: a plain rectangle with givens that are part of its answer, and no rules.
    pub(crate) const PLAIN: Self = Self {
        name: "",
        aliases: &[],
        title: "",
        rules: |_| String::new(),
        shape: Shape::Rectangle,
        givens: Givens::Answers,
        frame: Frame::None,
        givens_block: false,
        marks: Marks::None,
        rooms: false,
        parameter: None,
        answer: &[Layer::Numbers],
        numbers: None,
        look: Look::Plain,
        labels: Labels::Fixed,
        state: |_, _, _| {},
        clue: None,
        mark: None,
        restate: |_, _, _| {},
        strengthen: |_, _, _| {},
        literals: None,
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
    /// Digits in any rectangle, which differ in each of its regions.
    Open {
        /// Whether they also differ in each row and column.
        lines: bool,
    },
}

impl Shape {
    /// Whether the cells hold a few digits, which the clues of [`ClueKind`](crate::ClueKind) can speak of.
    pub fn has_digits(self) -> bool {
        match self {
            Self::Square(_) | Self::Runs | Self::Countries | Self::Open { .. } => true,
            Self::Path { .. } | Self::Rectangle | Self::Any => false,
        }
    }
}

/// The relabellings that turn a puzzle into an equivalent one, unless it has a rule about the size of its digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Labels {
    /// None.
    Fixed,
    /// Any: only whether two are equal counts.
    Interchangeable,
    /// They can run the other way.
    Reversible,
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
    /// The lists of the columns, then those of the rows.
    Lists,
    /// The walls of the rooms.
    Rooms,
    /// The walls, then a hexadecimal number or a blank for each room, which is printed in the room's first cell.
    RoomCounts,
    /// The walls, then hexadecimal givens.
    RoomsAndNumbers,
    /// The parameter and a `/`, then the walls.
    ParameterAndRooms,
    /// The parameter and a `/`, then letters round the outside, then perhaps hexadecimal givens.
    ParameterAndLetters,
    /// Up to four numbers in a cell.
    NumberLists,
    /// Counts above and left of the grid, then the runs between the trees.
    Trees,
    /// Numbers up to 4 at the points.
    Points,
    /// Numbers with arrows.
    Arrows,
    /// A bit for each cell.
    Blocks,
    /// Dots on cells, edges and points.
    Dots,
}
