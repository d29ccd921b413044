//! Solves a puzzle as a person would, easiest deduction first: steps, hints and ratings. Search never calls it.
//!
//! Start at [`Explainer`]. Inside, a `Model` holds the groups and the rules that the description gives, a [`Snapshot`] holds the candidates,
//! and a `Run` climbs the `ladder` of techniques from the bottom for each step.

mod chains;
mod clues;
mod draw;
mod explainer;
mod form;
mod grounds;
mod hidden;
mod hint;
mod json;
mod ladder;
mod ledger;
mod limit;
mod memo;
mod model;
mod nets;
mod patterns;
mod rating;
mod rules;
mod run;
mod search;
mod snapshot;
mod stated_groups;
mod step;
mod technique;
#[cfg(test)]
mod tests;
mod tidy;
mod walk;
mod words;

pub use explainer::{Explainer, Explanation};
pub use form::Form;
pub use hint::{Hint, Mistake};
pub use limit::TooLarge;
pub use rating::{Level, Rating};
pub use run::TechniqueStats;
pub use snapshot::Snapshot;
pub use step::{Candidate, Link, Step};
pub use technique::{Profile, Technique, UnknownName};
pub use walk::FogReport;
