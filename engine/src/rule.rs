//! The interface through which rules, ours and users', enter a model.

use crate::bits::{self, Mask};
use crate::filter::Filter;
use crate::store::Word;
use crate::{Model, Value, Var};

/// A condition on some variables.
///
/// [`scope`](Self::scope) and [`holds`](Self::holds) are all that a rule needs. [`narrow`](Self::narrow) makes it
/// faster. Both searches work with any rule: the engine works out the reasons for its removals by itself.
///
/// ```
/// use gridpuzzle_engine::{Model, Rule, Search, Value, Var};
///
/// struct Pythagorean([Var; 3]);
///
/// impl Rule for Pythagorean {
///     fn scope(&self) -> &[Var] {
///         &self.0
///     }
///
///     fn holds(&self, sides: &[Value]) -> bool {
///         sides[0] < sides[1] && sides[0].pow(2) + sides[1].pow(2) == sides[2].pow(2)
///     }
/// }
///
/// let mut model = Model::new(1);
/// let sides = [(); 3].map(|()| model.variable(1..=9));
/// model.add(Pythagorean(sides));
/// assert_eq!(Search::new().solve(model)?.0, [[3, 4, 5]]);
/// # Ok::<(), gridpuzzle_engine::ModelError>(())
/// ```
pub trait Rule: Send + Sync + 'static {
    /// The variables that the rule reads.
    fn scope(&self) -> &[Var];

    /// The plain definition: whether these values, one for each variable of the scope, obey the rule.
    fn holds(&self, values: &[Value]) -> bool;

    /// Removes values that cannot obey the rule, whatever the other variables take from their domains.
    /// It must depend on nothing but `domains`. Removing a value that can obey the rule loses solutions.
    fn narrow(&self, _domains: &mut Domains<'_>) {}

    /// The rule as a pure function on domains. It may use what the model knows, such as which variables differ.
    #[doc(hidden)]
    fn into_filter(self: Box<Self>, model: &Model) -> Box<dyn Filter> {
        Box::new(Custom { rule: self, lowest: model.lowest() })
    }

    /// Requires the rule outright, which lets a built-in rule choose a faster form than a filter.
    #[doc(hidden)]
    fn post(self: Box<Self>, model: &mut Model) {
        let scope = model.words(self.scope());
        let filter = self.into_filter(model);
        model.post_filter(scope, filter);
    }

    /// Returns a new word that is bit 1 if the rule holds and bit 0 if not.
    #[doc(hidden)]
    fn reify(self: Box<Self>, model: &mut Model) -> Word {
        let scope = model.words(self.scope());
        let filter = self.into_filter(model);
        crate::rules::reified(model, scope, filter)
    }
}

/// The values that each variable of a rule's scope can still take. Variables go by their place in the scope.
#[derive(Debug)]
pub struct Domains<'a> {
    masks: &'a mut [Mask],
    lowest: Value,
}

impl Domains<'_> {
    /// The values left at a place, smallest first. There may be none, once the rule has removed them all.
    pub fn values(&self, place: usize) -> impl Iterator<Item = Value> + use<> {
        let lowest = self.lowest;
        bits::ones(self.masks[place]).map(move |bit| lowest + bit as Value)
    }

    /// The value at a place, if exactly one is left.
    pub fn fixed(&self, place: usize) -> Option<Value> {
        self.values(place).next().filter(|_| bits::is_fixed(self.masks[place]))
    }

    /// Keeps only the values at a place that pass the test.
    pub fn retain(&mut self, place: usize, mut keep: impl FnMut(Value) -> bool) {
        for value in self.values(place).filter(|&value| !keep(value)) {
            self.masks[place] &= !(1 << (value - self.lowest));
        }
    }
}

/// Runs a rule through its public methods.
struct Custom<R: ?Sized> {
    rule: Box<R>,
    lowest: Value,
}

impl<R: Rule + ?Sized> Filter for Custom<R> {
    fn narrow(&self, masks: &mut [Mask], _: &mut [Mask]) -> Option<Mask> {
        let mut domains = Domains { masks, lowest: self.lowest };
        self.rule.narrow(&mut domains);
        if domains.masks.contains(&0) {
            return None;
        }
        let mut open = (0..domains.masks.len()).filter(|&place| !bits::is_fixed(domains.masks[place]));
        let last_open = open.next();
        // The plain definition can only be asked once at most one place is open.
        if open.next().is_some() {
            return Some(0);
        }
        let mut values: smallvec::SmallVec<[Value; 128]> =
            domains.masks.iter().map(|&mask| self.lowest + bits::first(mask) as Value).collect();
        let Some(place) = last_open else {
            return self.rule.holds(&values).then_some(0);
        };
        domains.retain(place, |value| {
            values[place] = value;
            self.rule.holds(&values)
        });
        (domains.masks[place] != 0).then_some(0)
    }
}

/// One rule's own deductions, outside any search.
pub struct Deducer {
    filter: Box<dyn Filter>,
}

impl Deducer {
    /// The rule may use what the model knows: the domains, and which variables differ.
    pub fn new(rule: Box<dyn Rule>, model: &Model) -> Self {
        Self { filter: rule.into_filter(model) }
    }

    /// Narrows one bit set for each variable of the scope, to a fixpoint. False if the rule cannot hold.
    pub fn narrow(&self, domains: &mut [u64]) -> bool {
        let mut scratch: smallvec::SmallVec<[Mask; 64]> =
            smallvec::smallvec![0; domains.len() + self.filter.scratch_len()];
        let (before, scratch) = scratch.split_at_mut(domains.len());
        loop {
            before.copy_from_slice(domains);
            if domains.contains(&0) || self.filter.narrow(domains, scratch).is_none() {
                return false;
            }
            if before == domains || self.filter.is_idempotent() {
                return true;
            }
        }
    }
}
