//! Rules about rules.

use super::count::Count;
use crate::bits::{self, Mask};
use crate::filter::{Cost, Filter, restrict};
use crate::model::Scope;
use crate::store::Word;
use crate::{Model, Rule, Value, Var};
use std::ops::RangeInclusive;

const BROKEN: Mask = 0b01;
const HOLDS: Mask = 0b10;
/// Alternatives over at most this many variables are weighed together, which deduces more than a flag for each.
const LARGEST_JOINT_SCOPE: usize = 20;
/// A rule that must be broken is tried on every completion once there are at most this many.
const MOST_COMPLETIONS: u64 = 100;

/// Says how many of some rules hold.
pub struct Combination {
    parts: Vec<Box<dyn Rule>>,
    holding: RangeInclusive<usize>,
    /// Every variable of the parts, sorted.
    scope: Vec<Var>,
}

impl Combination {
    /// The rule is broken.
    pub fn not(rule: Box<dyn Rule>) -> Self {
        Self::new(vec![rule], 0..=0)
    }

    /// Every rule holds.
    pub fn all_of(rules: Vec<Box<dyn Rule>>) -> Self {
        Self::exactly(rules.len(), rules)
    }

    /// At least one rule holds.
    pub fn any_of(rules: Vec<Box<dyn Rule>>) -> Self {
        let count = rules.len();
        Self::new(rules, 1..=count.max(1))
    }

    /// Exactly `count` of the rules hold.
    pub fn exactly(count: usize, rules: Vec<Box<dyn Rule>>) -> Self {
        Self::new(rules, count..=count)
    }

    fn new(parts: Vec<Box<dyn Rule>>, holding: RangeInclusive<usize>) -> Self {
        let mut scope: Vec<Var> = parts.iter().flat_map(|part| part.scope()).copied().collect();
        scope.sort_unstable();
        scope.dedup();
        Self { parts, holding, scope }
    }

    /// A flag for each part, and the filter that counts them.
    fn flags(self, model: &mut Model) -> (Scope, Box<dyn Filter>) {
        let flags: Scope = self.parts.into_iter().map(|part| part.reify(model)).collect();
        let count = Count::new(flags.iter().map(|_| HOLDS), self.holding);
        (flags, Box::new(count))
    }
}

fn places_in(scope: &[Var], part: &dyn Rule) -> Vec<usize> {
    part.scope().iter().map(|variable| scope.partition_point(|other| other < variable)).collect()
}

impl std::fmt::Debug for Combination {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Combination")
            .field("holding", &self.holding)
            .field("scope", &self.scope)
            .finish_non_exhaustive()
    }
}

impl Rule for Combination {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn holds(&self, values: &[Value]) -> bool {
        let read =
            |part: &dyn Rule| places_in(&self.scope, part).into_iter().map(|place| values[place]).collect::<Vec<_>>();
        self.holding.contains(&self.parts.iter().filter(|part| part.holds(&read(part.as_ref()))).count())
    }

    fn into_filter(self: Box<Self>, model: &Model) -> Box<dyn Filter> {
        let Self { parts, holding, scope } = *self;
        let parts = parts.into_iter().map(|part| (places_in(&scope, part.as_ref()), part.into_filter(model))).collect();
        Box::new(Joint { parts, holding, width: scope.len() })
    }

    fn post(self: Box<Self>, model: &mut Model) {
        let least = *self.holding.start();
        let most = *self.holding.end();
        if least == self.parts.len() {
            self.parts.into_iter().for_each(|part| part.post(model));
        } else if least == 1 && most >= self.parts.len() && self.scope.len() <= LARGEST_JOINT_SCOPE {
            let words = model.words(&self.scope);
            let filter = self.into_filter(model);
            model.post_filter(words, filter);
        } else {
            let (flags, count) = self.flags(model);
            model.post_filter(flags, count);
        }
    }

    fn reify(self: Box<Self>, model: &mut Model) -> Word {
        let (flags, count) = self.flags(model);
        reified(model, flags, count)
    }
}

/// Returns a new word that says whether the filter's rule holds.
pub(crate) fn reified(model: &mut Model, mut scope: Scope, filter: Box<dyn Filter>) -> Word {
    let flag = model.word(BROKEN | HOLDS);
    let width = scope.len();
    scope.push(flag);
    model.post_filter(scope, Box::new(Flagged { filter, width }));
    flag
}

/// A filter, with its flag as one more place.
struct Flagged {
    filter: Box<dyn Filter>,
    width: usize,
}

impl Filter for Flagged {
    fn narrow(&self, domains: &mut [Mask], scratch: &mut [Mask]) -> Option<Mask> {
        let (flag, domains) = domains.split_last_mut()?;
        let (trial, scratch) = scratch.split_at_mut(self.width);
        if *flag & HOLDS != 0 {
            trial.copy_from_slice(domains);
            match self.filter.narrow(trial, scratch) {
                None => return restrict(flag, BROKEN).map(|()| 0),
                Some(_) if *flag == HOLDS => {
                    domains.copy_from_slice(trial);
                    return Some(0);
                }
                Some(_) if trial != domains => return Some(0),
                Some(_) => {}
            }
        }
        trial.copy_from_slice(domains);
        match narrow_to_break(self.filter.as_ref(), trial, scratch) {
            None => restrict(flag, HOLDS)?,
            Some(()) if *flag == BROKEN => domains.copy_from_slice(trial),
            Some(()) => {}
        }
        Some(0)
    }

    fn scratch_len(&self) -> usize {
        3 * self.width + self.filter.scratch_len()
    }

    fn cost(&self) -> Cost {
        self.filter.cost().clamp(Cost::Medium, Cost::High)
    }
}

/// Keeps the values with which the filter's rule can be broken, if there are few enough completions to try.
fn narrow_to_break(filter: &dyn Filter, domains: &mut [Mask], scratch: &mut [Mask]) -> Option<()> {
    let completions = domains.iter().fold(1u64, |product, domain| product.saturating_mul(domain.count_ones().into()));
    if completions > MOST_COMPLETIONS {
        return Some(());
    }
    let (supports, scratch) = scratch.split_at_mut(domains.len());
    let (trial, scratch) = scratch.split_at_mut(domains.len());
    supports.fill(0);
    let mut breakable = false;
    for completion in 0..completions as usize {
        // The number of a completion spells it, with a digit for each place.
        let values = domains.iter().scan(completion, |rest, &domain| {
            let size = domain.count_ones() as usize;
            let digit = *rest % size;
            *rest /= size;
            bits::ones(domain).nth(digit).map(|bit| 1 << bit)
        });
        trial.iter_mut().zip(values.clone()).for_each(|(slot, value)| *slot = value);
        if filter.narrow(trial, scratch).is_none() {
            breakable = true;
            supports.iter_mut().zip(values).for_each(|(support, value): (_, Mask)| *support |= value);
        }
    }
    domains.copy_from_slice(supports);
    breakable.then_some(())
}

/// A combination as one filter.
struct Joint {
    parts: Vec<(Vec<usize>, Box<dyn Filter>)>,
    holding: RangeInclusive<usize>,
    width: usize,
}

impl Joint {
    /// Applies one part, or its opposite, to the domains.
    fn apply(&self, part: usize, holds: bool, domains: &mut [Mask], scratch: &mut [Mask]) -> Option<Mask> {
        let (places, filter) = &self.parts[part];
        let (own, scratch) = scratch.split_at_mut(places.len());
        own.iter_mut().zip(places).for_each(|(domain, &place)| *domain = domains[place]);
        let required = if holds {
            filter.narrow(own, scratch)?
        } else {
            narrow_to_break(filter.as_ref(), own, scratch).map(|()| 0)?
        };
        places.iter().zip(&*own).try_for_each(|(&place, &kept)| restrict(&mut domains[place], kept))?;
        Some(required)
    }
}

impl Filter for Joint {
    fn narrow(&self, domains: &mut [Mask], scratch: &mut [Mask]) -> Option<Mask> {
        let parts = 0..self.parts.len();
        let least = *self.holding.start();
        let most = *self.holding.end();
        if least == parts.len() {
            return parts
                .into_iter()
                .try_fold(0, |required, part| Some(required | self.apply(part, true, domains, scratch)?));
        }
        if most == 0 {
            return parts.into_iter().try_fold(0, |_, part| self.apply(part, false, domains, scratch));
        }
        let (supports, scratch) = scratch.split_at_mut(self.width);
        let (trial, scratch) = scratch.split_at_mut(self.width);
        supports.fill(0);
        let mut possible = 0;
        let mut required = Mask::MAX;
        for part in parts {
            trial.copy_from_slice(domains);
            if let Some(own) = self.apply(part, true, trial, scratch) {
                supports.iter_mut().zip(&*trial).for_each(|(support, kept)| *support |= kept);
                possible += 1;
                required &= own;
            }
        }
        if possible < least || possible > most && domains.iter().all(|&domain| bits::is_fixed(domain)) {
            return None;
        }
        domains.copy_from_slice(supports);
        Some(required)
    }

    fn scratch_len(&self) -> usize {
        2 * self.width
            + self.parts.iter().map(|(places, filter)| 3 * places.len() + filter.scratch_len()).max().unwrap_or(0)
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn reports_required(&self) -> bool {
        true
    }
}
