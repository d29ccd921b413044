//! What the value of a given stands for.

use crate::Value;
use std::borrow::Cow;

/// What [`Grid::given`](crate::Grid::given) stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Givens {
    /// Nothing is printed in the cells.
    None,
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
    /// One of these symbols, counted from 1. `white` and `black` are drawn as circles, `tree` as a tree, `block` as a
    /// black cell, and the rest as their names.
    Symbols(Cow<'static, [Cow<'static, str>]>),
    /// Up to four small numbers: see [`NumberList`].
    Lists,
    /// A number with an arrow, or a bare `?`: see [`Arrow`].
    Arrows,
}

impl Givens {
    /// A `?`: a clue whose number is not shown.
    pub const HIDDEN: Value = Value::MAX;

    /// Whether a given can be [`Self::HIDDEN`].
    pub fn may_hide(&self) -> bool {
        matches!(self, Self::Numbers { may_hide: true, .. } | Self::Arrows)
    }

    /// The name of a given that is not a plain number, such as `?`, `white`, `1 3` or `2>`.
    pub fn name(&self, value: Value) -> Option<String> {
        match self {
            _ if self.may_hide() && value == Self::HIDDEN => Some("?".to_owned()),
            Self::None | Self::Answers | Self::Numbers { .. } => None,
            Self::Symbols(names) => names.get(usize::from(value).checked_sub(1)?).map(ToString::to_string),
            Self::Lists => {
                let names: Vec<String> = NumberList::unpack(value)?.numbers().map(number_name).collect();
                Some(names.join(" "))
            }
            Self::Arrows => Arrow::unpack(value).map(|it| format!("{}{}", number_name(it.count), it.direction.sign())),
        }
    }

    /// The given that has a name.
    pub fn named(&self, name: &str) -> Option<Value> {
        match self {
            _ if self.may_hide() && name == "?" => Some(Self::HIDDEN),
            Self::None | Self::Answers | Self::Numbers { .. } => None,
            Self::Symbols(names) => names.iter().zip(1..).find(|(known, _)| *known == name).map(|(_, value)| value),
            Self::Lists => {
                NumberList::new(name.split(' ').map(named_number).collect::<Option<Vec<_>>>()?).map(NumberList::pack)
            }
            Self::Arrows => {
                let direction = Direction::ALL.into_iter().find(|direction| name.ends_with(direction.sign()))?;
                Arrow { direction, count: named_number(&name[..name.len() - 1])? }.pack()
            }
        }
    }
}

fn number_name(number: Option<Value>) -> String {
    number.map_or("?".to_owned(), |number| number.to_string())
}

fn named_number(name: &str) -> Option<Option<Value>> {
    if name == "?" { Some(None) } else { name.parse().ok().map(Some) }
}

/// One to four numbers from 1 to 8 in no order, or a lone 0. `None` is a `?`. They are the decimal digits of the
/// given, in rising order with 9 for `?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NumberList(Value);

const QUESTION_DIGIT: Value = 9;

impl NumberList {
    /// `None` unless the numbers make such a list.
    pub fn new(numbers: impl IntoIterator<Item = Option<Value>>) -> Option<Self> {
        let digit =
            |number: Option<Value>| number.map_or(Some(QUESTION_DIGIT), |it| (it < QUESTION_DIGIT).then_some(it));
        let mut digits: Vec<Value> = numbers.into_iter().map(digit).collect::<Option<_>>()?;
        digits.sort_unstable();
        let fits = digits == [0] || (1..=4).contains(&digits.len()) && digits[0] > 0;
        fits.then(|| Self(digits.iter().fold(0, |packed, digit| 10 * packed + digit)))
    }

    /// The list that a given stands for.
    pub fn unpack(given: Value) -> Option<Self> {
        Self::new(Self(given).numbers()).filter(|list| list.0 == given)
    }

    /// The given that stands for it.
    pub fn pack(self) -> Value {
        self.0
    }

    /// In rising order, with each `?` last.
    pub fn numbers(self) -> impl Iterator<Item = Option<Value>> + Clone {
        let places = (0..=self.0.checked_ilog10().unwrap_or(0)).rev();
        places.map(move |place| Some(self.0 / 10u16.pow(place) % 10).filter(|&digit| digit != QUESTION_DIGIT))
    }
}

/// Where an arrow points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The rows down and the columns to the right of one step.
    pub fn step(self) -> (i16, i16) {
        [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize]
    }

    fn sign(self) -> char {
        ['^', 'v', '<', '>'][self as usize]
    }
}

/// A number with an arrow. The given is the number, plus 1,000 for each direction up to its own in [`Direction::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrow {
    /// Where it points.
    pub direction: Direction,
    /// Below 999. `None` is a `?`.
    pub count: Option<Value>,
}

const QUESTION_COUNT: Value = 999;

impl Arrow {
    /// The arrow that a given stands for.
    pub fn unpack(given: Value) -> Option<Self> {
        let direction = *Direction::ALL.get(usize::from(given / 1000).checked_sub(1)?)?;
        Some(Self { direction, count: Some(given % 1000).filter(|&count| count != QUESTION_COUNT) })
    }

    /// The given that stands for it, unless the number is too large.
    pub fn pack(self) -> Option<Value> {
        let count = self.count.map_or(Some(QUESTION_COUNT), |count| (count < QUESTION_COUNT).then_some(count))?;
        Some(1000 * (self.direction as Value + 1) + count)
    }
}
