//! The sums that a description states outright.

use crate::model::Model;
use crate::snapshot::Var;
use gridpuzzle_model::{DigitRule, Primitive, Spec, Statement};
use std::collections::BTreeMap;

/// Larger weights and totals come from reading cells as long numbers, which nobody adds up.
const LARGEST_WEIGHT: i64 = 100;
const LARGEST_TOTAL: i64 = 1 << 30;

/// The cells, each times its weight, add up to the total.
pub(crate) struct Equation {
    /// Each cell once, in order.
    pub terms: Vec<(Var, i64)>,
    pub total: i64,
    pub sentence: usize,
}

impl Equation {
    pub fn all_of(spec: &Spec, model: &Model) -> Vec<Self> {
        let is_of_cells = |equation: &Self| equation.terms.iter().all(|(var, _)| model.open.answers().contains(var));
        spec.statements().iter().filter_map(Self::of).filter(is_of_cells).collect()
    }

    fn of(statement: &Statement) -> Option<Self> {
        let (stated, total): (Vec<_>, i64) = match &statement.primitive {
            Primitive::Digits { variables, rule: DigitRule::DistinctSum(total) } => {
                (variables.iter().map(|&variable| (1, variable)).collect(), i64::try_from(*total).ok()?)
            }
            Primitive::Linear { terms, low, high } if low == high => (terms.to_vec(), *low),
            _ => return None,
        };
        let mut weights: BTreeMap<Var, i64> = BTreeMap::new();
        for (weight, variable) in stated {
            *weights.entry(variable.index()).or_default() += Some(weight).filter(|it| it.abs() <= LARGEST_WEIGHT)?;
        }
        let terms: Vec<(Var, i64)> = weights.into_iter().filter(|&(_, weight)| weight != 0).collect();
        let fits = !terms.is_empty() && total.unsigned_abs() <= LARGEST_TOTAL as u64;
        fits.then_some(Self { terms, total, sentence: statement.sentence? })
    }

    pub fn name(&self, model: &Model) -> String {
        let cells: Vec<Var> = self.terms.iter().map(|&(var, _)| var).collect();
        let rule = model.linking.iter().chain(&model.rules).find(|rule| rule.sentence() == Some(self.sentence));
        rule.map_or_else(|| format!("the sum at {}", model.cells_text(&cells)), |rule| rule.name_at(model, &cells))
    }
}
