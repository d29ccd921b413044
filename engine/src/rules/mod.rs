//! The built-in rules.

mod automaton;
mod combination;
mod count;
mod digit_sets;
mod distinct;
mod linear;
mod locked_candidates;
mod matching;
mod path;
mod patterns;
mod product;
mod relation;
mod sandwich;
mod single_loop;

pub use automaton::Automaton;
pub use combination::Combination;
pub(crate) use combination::reified;
pub use count::{AllowedValueCount, AtLeastOnce, Parity};
pub use digit_sets::{ConsecutiveSet, SumAndAtMostOnce};
pub use distinct::{AtMostOnce, Uneq};
pub use linear::Sum;
pub(crate) use locked_candidates::LockedCandidates;
pub(crate) use matching::Matching;
pub use path::ConsecutiveAdjacency;
pub(crate) use path::ELSEWHERE;
pub use patterns::Patterns;
pub use product::Prod;
pub use relation::{Diff, DiffGe2, Div, Ineq, Relation};
pub use sandwich::Sandwich;
pub use single_loop::SingleLoop;
