//! Unknowns, and the simplest things that can be said of one.

use std::ops::{Bound, Not, RangeBounds};

/// What a variable holds.
pub type Number = i32;

/// An unknown of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(u32);

impl Var {
    /// Stands for a place that a puzzle does not have. A statement that names it is refused.
    #[doc(hidden)]
    pub const UNKNOWN: Self = Self(u32::MAX);

    #[doc(hidden)]
    #[inline]
    pub fn from_index(index: usize) -> Self {
        u32::try_from(index).map_or(Self::UNKNOWN, Self)
    }

    /// Variables are numbered from 0, in the order they were made.
    #[doc(hidden)]
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The variable has this value.
    #[inline]
    pub fn is(self, value: Number) -> Lit {
        self.within(value..=value)
    }

    /// The variable lies in this range.
    #[inline]
    pub fn within(self, values: impl RangeBounds<Number>) -> Lit {
        let (low, high) = closed(&values);
        // A range that is empty at an end of the numbers is written as another empty one.
        let fitted = Number::try_from(low).ok().zip(Number::try_from(high).ok());
        let (low, high) = fitted.unwrap_or((1, 0));
        Lit { variable: self, is_constant: false, low, high, negated: false }
    }
}

#[inline]
fn closed(values: &impl RangeBounds<Number>) -> (i64, i64) {
    let low = match values.start_bound() {
        Bound::Included(&low) => low.into(),
        Bound::Excluded(&below) => i64::from(below) + 1,
        Bound::Unbounded => Number::MIN.into(),
    };
    let high = match values.end_bound() {
        Bound::Included(&high) => high.into(),
        Bound::Excluded(&above) => i64::from(above) - 1,
        Bound::Unbounded => Number::MAX.into(),
    };
    (low, high)
}

/// A literal: something true or false about one variable, such as that a cell is shaded. `!` gives its opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lit {
    /// Ignored in a constant.
    pub(crate) variable: Var,
    pub(crate) is_constant: bool,
    pub(crate) low: Number,
    pub(crate) high: Number,
    pub(crate) negated: bool,
}

impl Lit {
    /// Always true.
    pub const TRUE: Self = Self { variable: Var(0), is_constant: true, low: 0, high: 0, negated: false };
    /// Always false.
    pub const FALSE: Self = Self { negated: true, ..Self::TRUE };

    /// The variable that it speaks of, unless it is a constant.
    #[inline]
    pub fn variable(self) -> Option<Var> {
        (!self.is_constant).then_some(self.variable)
    }

    /// The lowest and the highest value for which it holds or, if it [is negated](Self::is_negated), fails.
    #[doc(hidden)]
    pub fn bounds(self) -> (Number, Number) {
        (self.low, self.high)
    }

    #[doc(hidden)]
    pub fn is_negated(self) -> bool {
        self.negated
    }

    /// Whether it holds when its variable has this value. A constant ignores the value.
    #[doc(hidden)]
    pub fn allows(self, value: Number) -> bool {
        let inside = self.is_constant || (self.low..=self.high).contains(&value);
        inside != self.negated
    }

    #[doc(hidden)]
    pub fn holds(self, value_of: &dyn Fn(Var) -> Number) -> bool {
        self.allows(self.variable().map_or(0, value_of))
    }
}

impl Not for Lit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self { negated: !self.negated, ..self }
    }
}

/// A variable of 0 and 1 is true when it is 1.
impl From<Var> for Lit {
    #[inline]
    fn from(variable: Var) -> Self {
        variable.is(1)
    }
}

/// What a variable is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// It is part of the answer.
    Answer,
    /// It only helps to state the rules. Solutions that differ in nothing else are one solution.
    Auxiliary,
    /// An auxiliary variable that the answer is known to determine, which spares the search from making sure.
    Determined,
}

/// How a variable was declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variable {
    /// Its lowest value.
    pub low: Number,
    /// Its highest value.
    pub high: Number,
    /// The value that the puzzle prints for it.
    pub given: Option<Number>,
    /// What it is for.
    pub role: Role,
}
