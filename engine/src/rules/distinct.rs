//! Variables that differ. The engine propagates these itself, from its lists of peers.

use crate::bits::{self, Mask};
use crate::filter::{Cost, Filter, restrict};
use crate::{Model, Rule, Value, Var};

/// No value occurs twice. With as many values as variables, the engine also knows that each must occur.
#[derive(Clone, Debug)]
pub struct AtMostOnce(Vec<Var>);

impl AtMostOnce {
    /// The rule over these variables.
    pub fn new(variables: impl IntoIterator<Item = Var>) -> Self {
        Self(variables.into_iter().collect())
    }
}

/// Two variables differ.
#[derive(Clone, Debug)]
pub struct Uneq([Var; 2]);

impl Uneq {
    /// `a != b`.
    pub fn new(a: Var, b: Var) -> Self {
        Self([a, b])
    }
}

pub(super) fn all_differ(values: &[Value]) -> bool {
    values.iter().enumerate().all(|(place, value)| !values[..place].contains(value))
}

macro_rules! distinct_rule {
    ($($rule:ty),+) => {$(
        impl Rule for $rule {
            fn scope(&self) -> &[Var] {
                &self.0
            }

            fn holds(&self, values: &[Value]) -> bool {
                all_differ(values)
            }

            fn into_filter(self: Box<Self>, _: &Model) -> Box<dyn Filter> {
                Box::new(Distinct)
            }

            fn post(self: Box<Self>, model: &mut Model) {
                let words = model.words(&self.0);
                model.post_group(words);
            }
        }
    )+};
}

distinct_rule!(AtMostOnce, Uneq);

/// The filter for where the rule is only supposed, as inside a rule about rules.
pub(super) struct Distinct;

impl Filter for Distinct {
    fn narrow(&self, domains: &mut [Mask], _: &mut [Mask]) -> Option<Mask> {
        let (taken, clashing) = bits::once_and_twice(domains.iter().map(|&domain| bits::if_fixed(domain)));
        let union = domains.iter().fold(0, |union, domain| union | domain);
        let values = union.count_ones() as usize;
        if clashing != 0 || values < domains.len() {
            return None;
        }
        for domain in domains.iter_mut().filter(|domain| !bits::is_fixed(**domain)) {
            restrict(domain, !taken)?;
        }
        Some(if values == domains.len() { union } else { 0 })
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }
}

/// For each place of a scope, a bit for each of the first 64 places that is known to differ from it.
pub(super) fn differing_places(model: &Model, scope: &[Var]) -> Vec<u64> {
    let row = |&a: &Var| scope.iter().take(64).rev().fold(0, |row, &b| row << 1 | u64::from(model.must_differ(a, b)));
    scope.iter().map(row).collect()
}
