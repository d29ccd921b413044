//! The values that occur in some solution, found without listing the solutions.

use super::portfolio::Portfolio;
use super::{Search, Summary};
use crate::bits::{self, Mask};
use crate::cdcl::Progress;
use crate::plan::Plan;
use crate::store::{Literal, Store};
use crate::{Int, Model, ModelError, Value};
use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;

/// The values that occur in some solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidates {
    /// A sorted list for each variable. They are all empty if there is no solution; an auxiliary variable's always is.
    pub values: Vec<Vec<Value>>,
    /// False if the search was stopped: the values listed are certain, but there may be more.
    pub complete: bool,
    /// The values of each integer that is held as digits, which its digits' own lists cannot give.
    pub(crate) positional: Vec<(Int, BTreeSet<i64>)>,
}

impl Search {
    /// Finds, for each variable, exactly the values that it has in some solution.
    pub fn candidates(&self, model: Model) -> Result<Candidates, ModelError> {
        let mut values = vec![Vec::new(); model.variables.len()];
        let Some((plan, store)) = Plan::for_portfolio(model, &self.config)? else {
            return Ok(Candidates { values, complete: true, positional: Vec::new() });
        };
        let mut seen = vec![0; store.domains.len()];
        let mut mark = |solution: &[Value]| {
            for (variable, &value) in solution.iter().enumerate() {
                for (word, real, first) in plan.words_of(variable) {
                    seen[word as usize] |= real & bits::only(i64::from(value) - i64::from(first));
                }
            }
            ControlFlow::Continue(())
        };
        // A model with few solutions is simply enumerated, with both searches to draw on.
        let few = self.clone().max_solutions(Some(self.config.thresholds.few_solutions));
        let summary = Portfolio::new(&few, &plan, &store, Some(&mut mark)).run(Summary::default());
        let mut positional = Vec::new();
        let complete = self.list_positional(&plan, &store, &mut positional)
            & (summary.complete || !summary.interrupted && self.witness_the_rest(&plan, store, &mut seen));
        for variable in plan.answer_variables() {
            values[variable].extend(plan.values_of(variable, &seen));
        }
        Ok(Candidates { values, complete, positional })
    }

    /// Lists the values of the answer's integers that are held as digits. False if some list is not complete.
    fn list_positional(&self, plan: &Arc<Plan>, root: &Store, lists: &mut Vec<(Int, BTreeSet<i64>)>) -> bool {
        if plan.positional.is_empty() {
            return true;
        }
        let mut cdcl = Self::cdcl(plan.clone(), root.clone(), None);
        let limit = Self::limit(&cdcl, &self.budget);
        let mut meter = self.budget.meter();
        let mut complete = true;
        for integer in &plan.positional {
            let variable = integer.int.first_variable().index();
            if !plan.projection.as_ref().is_some_and(|projection| projection.is_auxiliary(variable)) {
                let mut values = BTreeSet::new();
                complete &= integer.list_values(&mut cdcl, limit, &mut meter, &mut values);
                lists.push((integer.int, values));
            }
        }
        complete
    }

    /// Asks for a solution with an unseen value until there is none. Clauses carry over from one question to the next.
    /// False if the budget ran out.
    fn witness_the_rest(&self, plan: &Arc<Plan>, root: Store, seen: &mut [Mask]) -> bool {
        let mut cdcl = Self::cdcl(plan.clone(), root, self.seed.or(Some(0)));
        let limit = Self::limit(&cdcl, &self.budget);
        let mut meter = self.budget.meter();
        for (word, real, _) in plan.answer_variables().flat_map(|variable| plan.words_of(variable)) {
            loop {
                cdcl.assume(&[Literal { word, values: real & !seen[word as usize] }]);
                match cdcl.run(limit, &mut meter) {
                    Progress::Paused => return false,
                    Progress::Exhausted => break,
                    Progress::Solution => {
                        seen.iter_mut().zip(&cdcl.store.domains).for_each(|(seen, domain)| *seen |= domain);
                        cdcl.assume(&[]);
                        cdcl.restart();
                        cdcl.prefer(seen.iter().map(|seen| !seen));
                    }
                }
            }
        }
        true
    }
}
