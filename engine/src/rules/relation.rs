//! Rules between two variables.

use crate::bits::{self, Mask};
use crate::filter::{Cost, Filter, restrict};
use crate::{Model, Rule, Value, Var};
use smallvec::SmallVec;

/// Any condition on two variables. It is turned into a table.
#[derive(Clone)]
pub struct Relation<F> {
    pair: [Var; 2],
    fits: F,
}

impl<F: Fn(Value, Value) -> bool + Send + Sync + 'static> Relation<F> {
    /// `fits(a, b)` holds.
    pub fn new(a: Var, b: Var, fits: F) -> Self {
        Self { pair: [a, b], fits }
    }
}

impl<F> std::fmt::Debug for Relation<F> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Relation").field(&self.pair).finish()
    }
}

/// Two variables differ by a given amount, either way round.
#[derive(Clone, Debug)]
pub struct Diff {
    pair: [Var; 2],
    difference: u64,
}

impl Diff {
    /// `|a - b| == difference`.
    pub fn new(a: Var, b: Var, difference: u64) -> Self {
        Self { pair: [a, b], difference }
    }
}

/// One of two variables is a given multiple of the other.
#[derive(Clone, Debug)]
pub struct Div {
    pair: [Var; 2],
    quotient: u64,
}

impl Div {
    /// `a == quotient * b` or `b == quotient * a`.
    pub fn new(a: Var, b: Var, quotient: u64) -> Self {
        Self { pair: [a, b], quotient }
    }
}

/// Two variables differ by at least 2.
#[derive(Clone, Debug)]
pub struct DiffGe2 {
    pair: [Var; 2],
}

impl DiffGe2 {
    /// `|a - b| >= 2`.
    pub fn new(a: Var, b: Var) -> Self {
        Self { pair: [a, b] }
    }
}

/// One variable is less than another.
#[derive(Clone, Debug)]
pub struct Ineq {
    pair: [Var; 2],
}

impl Ineq {
    /// `smaller < larger`.
    pub fn new(smaller: Var, larger: Var) -> Self {
        Self { pair: [smaller, larger] }
    }
}

macro_rules! pair_rule {
    ($rule:ty $(where $f:ident)?, |$this:ident, $a:ident, $b:ident| $holds:expr) => {
        impl$(<$f: Fn(Value, Value) -> bool + Send + Sync + 'static>)? Rule for $rule {
            fn scope(&self) -> &[Var] {
                &self.pair
            }

            fn holds(&self, values: &[Value]) -> bool {
                let $this = self;
let $a = values[0];
let $b = values[1];
                $holds
            }

            fn into_filter(self: Box<Self>, model: &Model) -> Box<dyn Filter> {
                Box::new(Table::new(&*self, model))
            }

            fn post(self: Box<Self>, model: &mut Model) {
                let words = model.words(&self.pair);
let table = Table::new(&*self, model);
                table.post(words, model.must_differ(self.pair[0], self.pair[1]), model);
            }
        }
    };
}

pair_rule!(Relation<F> where F, |rule, a, b| (rule.fits)(a, b));
pair_rule!(Diff, |rule, a, b| u64::from(a.abs_diff(b)) == rule.difference);
pair_rule!(DiffGe2, |_rule, a, b| a.abs_diff(b) >= 2);
pair_rule!(Ineq, |_rule, a, b| a < b);
pair_rule!(Div, |rule, a, b| {
    [(a, b), (b, a)].iter().any(|&(small, large)| rule.quotient.checked_mul(small.into()) == Some(large.into()))
});

/// For each value of the first variable, the values of the second that go with it.
pub(super) struct Table {
    partners: SmallVec<[Mask; 10]>,
}

impl Table {
    pub fn new(rule: &impl Rule, model: &Model) -> Self {
        let a = rule.scope()[0];
        let b = rule.scope()[1];
        let first = model.domain(a);
        let second = model.domain(b);
        let differ = model.must_differ(a, b);
        let value = |bit: usize| model.lowest() + bit as Value;
        let mut partners = smallvec::smallvec![0; (bits::last(first) + 1) as usize];
        for x in bits::ones(first) {
            let possible = if a == b { 1 << x } else { second & !(u64::from(differ) << x) };
            partners[x] =
                bits::ones(possible).fold(0, |row, y| row | u64::from(rule.holds(&[value(x), value(y)])) << y);
        }
        Self { partners }
    }

    /// If the table never allows equal values, other rules are told that the two differ.
    fn post(self, words: crate::model::Scope, known_to_differ: bool, model: &mut Model) {
        if !known_to_differ && self.partners.iter().enumerate().all(|(bit, row)| row >> bit & 1 == 0) {
            model.post_group(words.clone());
        }
        model.post_filter(words, Box::new(self));
    }
}

impl Filter for Table {
    fn narrow(&self, domains: &mut [Mask], _: &mut [Mask]) -> Option<Mask> {
        let [first, second] = domains else { return None };
        let mut supported = 0;
        let mut partners = 0;
        for (bit, &row) in self.partners.iter().enumerate() {
            let row = row & *second & (*first >> bit & 1).wrapping_neg();
            supported |= u64::from(row != 0) << bit;
            partners |= row;
        }
        *first = supported;
        restrict(second, partners).map(|()| 0)
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn relax(&self, domains: &mut [Mask], widest: &[Mask], _: &mut [Mask]) {
        let partners = |mask: Mask| bits::ones(mask).fold(0, |all, bit| all | self.partners.get(bit).unwrap_or(&0));
        domains[1] = widest[1] & !partners(domains[0]);
        domains[0] = bits::ones(widest[0])
            .filter(|&bit| partners(1 << bit) & domains[1] == 0)
            .fold(0, |all, bit| all | 1 << bit);
    }
}
