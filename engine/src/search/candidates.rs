//! The values that occur in some solution, found without listing the solutions.

use super::branching::Weights;
use super::portfolio::Portfolio;
use super::{Random, Search};
use crate::bits::Mask;
use crate::cdcl::{Cdcl, Progress};
use crate::plan::Plan;
use crate::store::{Literal, Store};
use crate::{Model, ModelError, Value};
use std::ops::ControlFlow;

/// A model with fewer solutions than this is simply enumerated, with both searches to draw on.
const FEW_SOLUTIONS: u64 = if cfg!(test) { 2 } else { 16 };

/// The values that occur in some solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidates {
    /// A sorted list for each variable. They are all empty if there is no solution.
    pub values: Vec<Vec<Value>>,
    /// False if the search was stopped: the values listed are certain, but there may be more.
    pub complete: bool,
}

impl Search {
    /// Finds, for each variable, exactly the values that it has in some solution.
    pub fn candidates(&self, model: Model) -> Result<Candidates, ModelError> {
        let mut values = vec![Vec::new(); model.variables.len()];
        let Some((plan, store)) = Plan::prepare(model, &self.config)? else {
            return Ok(Candidates { values, complete: true });
        };
        let mut seen = vec![0; store.domains.len()];
        let mut mark = |solution: &[Value]| {
            for (variable, &value) in solution.iter().enumerate() {
                for (word, real, first) in plan.words_of(variable) {
                    seen[word as usize] |= real & crate::bits::only(i64::from(value) - i64::from(first));
                }
            }
            ControlFlow::Continue(())
        };
        let few = self.clone().max_solutions(Some(FEW_SOLUTIONS));
        let summary = Portfolio::new(&few, &plan, &store, Some(&mut mark)).run();
        let complete = summary.complete || !summary.interrupted && self.witness_the_rest(&plan, store, &mut seen);
        for (variable, list) in values.iter_mut().enumerate() {
            list.extend(plan.values_of(variable, &seen));
        }
        Ok(Candidates { values, complete })
    }

    /// Asks for a solution with an unseen value until there is none. Clauses carry over from one question to the next.
    fn witness_the_rest(&self, plan: &Plan, store: Store, seen: &mut [Mask]) -> bool {
        let mut random = Random::new(self.seed.or(Some(0)));
        let scores = Weights::from_pressure(plan, &store, &mut random);
        let mut learner = Cdcl::new(plan, store, &scores.words, random);
        let mut clock = self.budget.meter();
        for (word, real, _) in (0..plan.variable_count()).flat_map(|variable| plan.words_of(variable)) {
            loop {
                let unseen = Literal { word, values: real & !seen[word as usize] };
                let progress = learner.run(Some(unseen), learner.ticks() + (1 << 18), &mut clock);
                if clock.ran_out() || !self.budget.allows_conflicts(learner.stats.conflicts) {
                    return false;
                }
                if progress == Progress::Exhausted {
                    learner.restart();
                    break;
                }
                if progress == Progress::Solution {
                    seen.iter_mut().zip(&learner.store.domains).for_each(|(seen, domain)| *seen |= domain);
                    learner.restart();
                    learner.steer(seen.iter().map(|seen| !seen));
                }
            }
        }
        true
    }
}
