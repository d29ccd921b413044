//! The description of a puzzle, as plain data. It knows nothing of grids.
//!
//! A [`Spec`] has variables and statements. A statement is a [`Primitive`], the sentence that a person would read, and
//! the clue that it comes from. Each primitive has one plain definition ([`Primitive::holds`]), which checks answers,
//! and one translation to the engine ([`Spec::lower`]), which finds them.

mod automaton;
mod breach;
pub mod constraint;
mod definition;
mod digits;
mod graph;
mod lower;
mod packed;
mod primitive;
mod spec;
#[cfg(test)]
mod tests;
mod validate;
mod variable;

pub use automaton::Automaton;
pub use breach::{Breach, Fault, Partial};
pub use constraint::Constraint;
pub use digits::{DigitRule, PairTable};
pub use graph::{Division, Graph, GraphRule, Size};
pub use lower::Lowered;
pub use primitive::Primitive;
pub use spec::{Label, Saying, Sentence, Spec, Statement};
pub use validate::{SpecError, limits};
pub use variable::{Lit, Number, Role, Var, Variable};
