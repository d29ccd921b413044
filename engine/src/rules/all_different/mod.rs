//! Integers of any range that all differ.

mod singles;

pub(crate) use singles::WideGroup;

use super::Linear;
use crate::bits::Mask;
use crate::blocks::{Blocks, Columns};
use crate::constraint::{Post, into_constraint};
use crate::filter::{Filter, restrict};
use crate::model::Scope;
use crate::{Int, Lit, Model, ModelError};

/// Integers held as digits are compared in pairs, so there may be only this many.
const MOST_PAIRED_INTEGERS: usize = 256;

/// No two integers have the same value.
#[derive(Clone, Debug)]
pub struct Distinct(Vec<Int>);

impl Distinct {
    /// The rule over these integers. If one of them has more than 4,096 values, there may be at most 256.
    pub fn new(integers: impl IntoIterator<Item = impl Into<Int>>) -> Self {
        Self(integers.into_iter().map(Into::into).collect())
    }

    /// If some integer is held as digits: for each pair, the literal that says that they are equal.
    fn equalities(&self, model: &mut Model) -> Option<Vec<Lit>> {
        if !self.0.iter().any(|int| int.has_digits()) {
            return None;
        }
        let mut equalities = Vec::new();
        if self.0.len() > MOST_PAIRED_INTEGERS {
            model.reject(ModelError::TooLarge("at most 256 integers can differ if one has over 4,096 values"));
            return Some(equalities);
        }
        for (place, &a) in self.0.iter().enumerate() {
            equalities.extend(self.0[..place].iter().map(|&b| model.reify(Linear::new([(1, a), (-1, b)], 0..=0))));
        }
        Some(equalities)
    }

    fn members(&self, model: &mut Model) -> Vec<Blocks> {
        self.0.iter().map(|&int| model.blocks(int)).collect()
    }
}

into_constraint!(Distinct);

impl Post for Distinct {
    fn post_if(self: Box<Self>, model: &mut Model, condition: Lit) {
        if let Some(equalities) = self.equalities(model) {
            return equalities.into_iter().for_each(|equal| model.post_clause([!condition, !equal]));
        }
        let members = self.members(model);
        let is_aligned = |member: &Blocks| member[0].real == Mask::MAX && member[0].first == members[0][0].first;
        if condition != Lit::TRUE {
            let (scope, filter) = FixedValues::over(&members);
            model.post_filter_if(condition, scope, filter);
        } else if members.iter().all(is_aligned) {
            model.post_group(members.iter().map(|member| member[0].word).collect());
        } else {
            model.post_wide_group(&members);
        }
    }

    fn reify(self: Box<Self>, model: &mut Model) -> Lit {
        if let Some(equalities) = self.equalities(model) {
            return !model.any_of(&equalities);
        }
        let (scope, filter) = FixedValues::over(&self.members(model));
        model.reify_filter(scope, filter)
    }
}

/// The filter for where the rule is only supposed: a fixed integer's value leaves the others.
struct FixedValues(Columns);

impl FixedValues {
    fn over(members: &[Blocks]) -> (Scope, Box<dyn Filter>) {
        let mut columns = Columns::default();
        members.iter().for_each(|member| columns.push(member));
        columns.into_filter(Self)
    }
}

impl Filter for FixedValues {
    fn narrow(&self, domains: &mut [Mask], _: &mut [Mask]) -> Option<Mask> {
        let blocks = &self.0.blocks;
        for (place, block) in blocks.iter().enumerate() {
            let Some(value) = block.fixed(domains[place]) else { continue };
            for other in (0..blocks.len()).filter(|&other| other != place) {
                restrict(&mut domains[other], !blocks[other].only(value))?;
            }
        }
        Some(0)
    }
}
