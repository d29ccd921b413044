//! The faults of a model.

/// Why a model cannot be searched.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// A variable was made by another model.
    #[error("variable {0} belongs to another model")]
    ForeignVariable(usize),
    /// A variable can be smaller than the model's lowest value.
    #[error("variable {0} has a value below the model's lowest")]
    BelowLowest(usize),
    /// A variable reaches past the 64 values from the model's lowest, and is not in exactly one path and nothing else.
    #[error("variable {0} reaches past 64 values, which only a single ConsecutiveAdjacency rule supports")]
    TooWide(usize),
    /// A rule was given arguments that make no sense.
    #[error("{0}")]
    BadRule(&'static str),
    /// A literal was made by another model.
    #[error("a literal belongs to another model")]
    ForeignLiteral,
    /// The terms of a linear rule could add up to more than it can compute with.
    #[error("a sum could overflow: the sizes of its terms must add up to at most 2^61")]
    Overflow,
    /// A variable or a rule is past the limit that the message states.
    #[error("{0}")]
    TooLarge(&'static str),
}
