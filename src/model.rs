//! State a puzzle of your own. It is then a [`Grid`](crate::Grid) like any other.

pub use gridpuzzle_families::{Lattice, Puzzle};
pub use gridpuzzle_model::constraint::{
    accepted, all_different, all_of, among, any_of, clause, connected, count, count_in, cycle, forest, holding, iff,
    implies, linear, path, sum, table, tree,
};
pub use gridpuzzle_model::{Automaton, Constraint, Division, Graph, Lit, Number, Saying, Size, Var, limits};

/// Runs the guide's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../docs/own-puzzles.md")]
struct Guide;
