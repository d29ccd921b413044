//! A finite-domain constraint engine. It knows nothing of grids, files or printing.
//!
//! Make variables in a [`Model`], add [`rules`] or a [`Rule`] of your own, and run a [`Search`].
//!
//! ```
//! use gridpuzzle_engine::{Model, Search, rules::{Ineq, SumAndAtMostOnce}};
//!
//! let mut model = Model::new(1);
//! let [a, b, c] = [(); 3].map(|()| model.variable(1..=9));
//! model.add(SumAndAtMostOnce::new([a, b, c], 7));
//! model.add(Ineq::new(a, b));
//! model.add(Ineq::new(b, c));
//! let (solutions, summary) = Search::new().solve(model)?;
//! assert_eq!(solutions, [[1, 2, 4]]);
//! assert!(summary.complete);
//! # Ok::<(), gridpuzzle_engine::ModelError>(())
//! ```

mod advice;
mod bits;
mod blocks;
mod budget;
mod cdcl;
mod config;
mod constraint;
mod copying;
mod digits;
mod error;
mod filter;
mod int;
mod links;
mod lists;
mod literal;
mod model;
mod negotiation;
mod plan;
mod presolve;
mod projection;
mod propagate;
mod reason;
mod rule;
pub mod rules;
mod search;
mod store;
#[cfg(test)]
mod tests;
mod vectors;

pub use budget::{Budget, Cancel, Meter};
pub use config::{Config, Heuristic};
pub use constraint::Constraint;
pub use error::ModelError;
pub use int::Int;
pub use literal::Lit;
pub use model::{Model, Var};
#[doc(hidden)]
pub use rule::Deducer;
pub use rule::{Domains, Rule};
#[doc(hidden)]
pub use search::Strategy;
pub use search::{Answer, Candidates, Estimate, Incremental, Propagated, Search, Stats, Summary};

/// What a variable holds.
pub type Value = u16;
