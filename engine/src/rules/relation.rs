//! Rules between two variables.

use crate::bits::{self, Mask};
use crate::filter::{Cost, Filter, restrict};
use crate::vectors::filled_lanes;
use crate::{Model, Rule, Value, Var};
use smallvec::SmallVec;
use wide::u16x16;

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

/// Like [`Relation`], for a condition that gives a whole row of the table at once.
#[doc(hidden)]
pub struct Partners<F> {
    pair: [Var; 2],
    row: F,
}

impl<F: Fn(Value) -> u128 + Send + Sync + 'static> Partners<F> {
    /// Bit `b` of `row(a)` is set.
    pub fn new(a: Var, b: Var, row: F) -> Self {
        Self { pair: [a, b], row }
    }
}

/// A rule that is turned into a table.
trait PairRule: Rule {
    /// The bits among `options` whose values go with a value of the first variable.
    fn partners(&self, first: Value, options: Mask, lowest: Value) -> Mask {
        bits::ones(options).fold(0, |row, bit| row | u64::from(self.holds(&[first, lowest + bit as Value])) << bit)
    }
}

impl<F: Fn(Value, Value) -> bool + Send + Sync + 'static> PairRule for Relation<F> {}
impl PairRule for Diff {}
impl PairRule for DiffGe2 {}
impl PairRule for Div {}

impl PairRule for Ineq {
    fn partners(&self, first: Value, options: Mask, lowest: Value) -> Mask {
        options & !bits::up_to((first - lowest).into())
    }
}

impl<F: Fn(Value) -> u128 + Send + Sync + 'static> PairRule for Partners<F> {
    fn partners(&self, first: Value, options: Mask, lowest: Value) -> Mask {
        options & (self.row)(first).unbounded_shr(lowest.into()) as Mask
    }
}

macro_rules! pair_rule {
    ($rule:ty $(where $f:ident: Fn $arguments:tt -> $result:ty)?, |$this:ident, $a:ident, $b:ident| $holds:expr) => {
        impl$(<$f: (Fn $arguments -> $result) + Send + Sync + 'static>)? Rule for $rule {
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
                Table::new(&*self, model).into_filter()
            }

            fn post(self: Box<Self>, model: &mut Model) {
                Table::new(&*self, model).post(self.pair, model);
            }
        }
    };
}

pair_rule!(Partners<F> where F: Fn(Value) -> u128, |rule, a, b| (rule.row)(a).unbounded_shr(b.into()) & 1 == 1);
pair_rule!(Relation<F> where F: Fn(Value, Value) -> bool, |rule, a, b| (rule.fits)(a, b));
pair_rule!(Diff, |rule, a, b| u64::from(a.abs_diff(b)) == rule.difference);
pair_rule!(DiffGe2, |_rule, a, b| a.abs_diff(b) >= 2);
pair_rule!(Ineq, |_rule, a, b| a < b);
pair_rule!(Div, |rule, a, b| {
    [(a, b), (b, a)].iter().any(|&(small, large)| rule.quotient.checked_mul(small.into()) == Some(large.into()))
});

/// For each value of the first variable, the values of the second that go with it.
struct Table {
    partners: SmallVec<[Mask; 10]>,
}

impl Table {
    fn new(rule: &dyn PairRule, model: &Model) -> Self {
        let a = rule.scope()[0];
        let b = rule.scope()[1];
        let first = model.domain(a);
        let second = model.domain(b);
        let differ = model.must_differ(a, b);
        let mut partners = smallvec::smallvec![0; (bits::last(first) + 1) as usize];
        for x in bits::ones(first) {
            let possible = if a == b { 1 << x } else { second & !(u64::from(differ) << x) };
            partners[x] = rule.partners(model.lowest() + x as Value, possible, model.lowest());
        }
        Self { partners }
    }

    /// If the table never allows equal values, other rules are told that the two differ.
    fn post(self, pair: [Var; 2], model: &mut Model) {
        let words = model.words(&pair);
        let is_never_equal = self.partners.iter().enumerate().all(|(bit, row)| row >> bit & 1 == 0);
        if is_never_equal && !model.must_differ(pair[0], pair[1]) {
            model.post_group(words.clone());
        }
        model.post_filter(words, self.into_filter());
    }

    fn into_filter(self) -> Box<dyn Filter> {
        let mut forward = [0; 16];
        if self.partners.len() > forward.len() || self.partners.iter().any(|&row| row > u16::MAX.into()) {
            return Box::new(self);
        }
        forward.iter_mut().zip(&self.partners).for_each(|(short, &row)| *short = row as u16);
        let backward = std::array::from_fn(|bit| PairTable::supported(&forward, 1 << bit));
        Box::new(PairTable { rows: [forward, backward] })
    }
}

/// A table for variables of at most sixteen values, which takes a few vector instructions.
pub struct PairTable {
    /// For each variable and each of its values, the values of the other that go with it.
    pub rows: [[u16; 16]; 2],
}

impl PairTable {
    /// The values of one variable that go with some of these values of the other.
    #[inline(always)]
    pub fn supported(rows: &[u16; 16], others: u16) -> u16 {
        filled_lanes(u16x16::new(*rows) & u16x16::splat(others)) as u16
    }

    fn partners(&self, place: usize, others: Mask) -> Mask {
        Self::supported(&self.rows[place], others as u16).into()
    }
}

impl Filter for PairTable {
    fn narrow(&self, domains: &mut [Mask], _: &mut [Mask]) -> Option<Mask> {
        let [first, second] = domains else { return None };
        let partners = self.partners(1, *first);
        *first &= self.partners(0, *second);
        restrict(second, partners).map(|()| 0)
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn as_pairs(&self) -> Option<&PairTable> {
        Some(self)
    }

    fn relax(&self, domains: &mut [Mask], widest: &[Mask], _: &mut [Mask]) {
        domains[1] = widest[1] & !self.partners(1, domains[0]);
        domains[0] = widest[0] & !self.partners(0, domains[1]);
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
