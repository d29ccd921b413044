//! Posting a constraint: outright, under a condition, or as a literal that says whether it holds.

use crate::bits::Mask;
use crate::filter::{Cost, Filter, restrict};
use crate::model::Scope;
use crate::store::Literal;
use crate::{Lit, Model, Rule};

/// Anything that [`Model::post`] takes: one of the [`rules`](crate::rules), or a [`Rule`] of your own.
pub struct Constraint(pub(crate) Box<dyn Post>);

impl std::fmt::Debug for Constraint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Constraint").finish_non_exhaustive()
    }
}

/// How a constraint enters a model. The variables must determine every word that it makes, or counts go wrong.
pub(crate) trait Post: Send {
    /// Requires the constraint whenever the condition holds. A condition known to be true is [`Lit::TRUE`].
    fn post_if(self: Box<Self>, model: &mut Model, condition: Lit);

    /// Returns a literal that holds exactly when the constraint does.
    fn reify(self: Box<Self>, model: &mut Model) -> Lit;
}

/// Lets types that implement [`Post`] be passed as a [`Constraint`].
macro_rules! into_constraint {
    ($($rule:ty),+) => {$(
        impl From<$rule> for $crate::Constraint {
            fn from(rule: $rule) -> Self {
                Self(Box::new(rule))
            }
        }
    )+};
}
pub(crate) use into_constraint;

into_constraint!(Box<dyn Rule>);

impl<R: Rule> From<R> for Constraint {
    fn from(rule: R) -> Self {
        let rule: Box<dyn Rule> = Box::new(rule);
        rule.into()
    }
}

impl Post for Box<dyn Rule> {
    fn post_if(self: Box<Self>, model: &mut Model, condition: Lit) {
        let rule = *self;
        if condition == Lit::TRUE {
            model.add_boxed(rule);
        } else if model.accepts(rule.scope()) {
            let scope = model.words(rule.scope());
            let filter = rule.into_filter(model);
            model.post_filter_if(condition, scope, filter);
        }
    }

    fn reify(self: Box<Self>, model: &mut Model) -> Lit {
        let rule = *self;
        if !model.accepts(rule.scope()) {
            return Lit::FALSE;
        }
        Lit::from_literal(Literal { word: Rule::reify(rule, model), values: 0b10 })
    }
}

impl Model {
    /// Requires a constraint. A fault in it is reported when the model is searched.
    pub fn post(&mut self, constraint: impl Into<Constraint>) {
        constraint.into().0.post_if(self, Lit::TRUE);
    }

    /// Requires a constraint whenever the condition holds (half reification).
    pub fn post_if(&mut self, condition: Lit, constraint: impl Into<Constraint>) {
        let condition = self.truth_of(condition).map_or(condition, Lit::from);
        constraint.into().0.post_if(self, condition);
    }

    /// Returns a literal that holds exactly when the constraint does (full reification).
    pub fn reify(&mut self, constraint: impl Into<Constraint>) -> Lit {
        constraint.into().0.reify(self)
    }

    /// Posts a filter that applies only while the condition holds, and that falsifies the condition when it fails.
    pub(crate) fn post_filter_if(&mut self, condition: Lit, mut scope: Scope, filter: Box<dyn Filter>) {
        match self.truth_of(condition) {
            Some(true) => self.post_filter(scope, filter),
            Some(false) => {}
            None => {
                let Literal { word, values } = self.resolve(condition);
                let width = scope.len();
                scope.push(word);
                self.post_filter(scope, Box::new(Conditional { filter, width, condition: values }));
            }
        }
    }

    /// Returns a literal that says whether the filter's rule holds.
    pub(crate) fn reify_filter(&mut self, scope: Scope, filter: Box<dyn Filter>) -> Lit {
        Lit::from_literal(Literal { word: crate::rules::reified(self, scope, filter), values: 0b10 })
    }
}

/// A filter, with the word of its condition as one more place.
struct Conditional {
    filter: Box<dyn Filter>,
    width: usize,
    condition: Mask,
}

impl Filter for Conditional {
    fn narrow(&self, domains: &mut [Mask], scratch: &mut [Mask]) -> Option<Mask> {
        let (switch, domains) = domains.split_last_mut()?;
        if *switch & !self.condition == 0 {
            self.filter.narrow(domains, scratch)?;
        } else if *switch & self.condition != 0 {
            let (trial, scratch) = scratch.split_at_mut(self.width);
            trial.copy_from_slice(domains);
            if self.filter.narrow(trial, scratch).is_none() {
                restrict(switch, !self.condition)?;
            }
        }
        Some(0)
    }

    fn scratch_len(&self) -> usize {
        self.width + self.filter.scratch_len()
    }

    fn cost(&self) -> Cost {
        self.filter.cost().min(Cost::High)
    }

    fn is_idempotent(&self) -> bool {
        self.filter.is_idempotent()
    }

    fn relax(&self, domains: &mut [Mask], widest: &[Mask], scratch: &mut [Mask]) {
        if domains[self.width] & !self.condition == 0 {
            domains[self.width] = widest[self.width] & self.condition;
            self.filter.relax(&mut domains[..self.width], &widest[..self.width], scratch);
        }
    }
}
