//! Different values that together form one of a list of sets: cages and consecutive runs.

use super::distinct::{Distinct, all_differ};
use super::linear::Linear;
use super::short_sets::ShortSets;
use crate::bits::{self, Mask};
use crate::filter::{Filter, restrict};
use crate::{Model, Rule, Value, Var};
use smallvec::SmallVec;

/// A cage with more sets than this is handled by bounds.
const MOST_SETS: usize = 600;

/// The variables differ and add up to a target.
#[derive(Clone, Debug)]
pub struct SumAndAtMostOnce {
    variables: Vec<Var>,
    target: u64,
}

impl SumAndAtMostOnce {
    /// The variables differ and add up to `target`.
    pub fn new(variables: impl IntoIterator<Item = Var>, target: u64) -> Self {
        Self { variables: variables.into_iter().collect(), target }
    }
}

/// The variables differ and form an unbroken range, in any order.
#[derive(Clone, Debug)]
pub struct ConsecutiveSet {
    variables: Vec<Var>,
}

impl ConsecutiveSet {
    /// The rule over these variables.
    pub fn new(variables: impl IntoIterator<Item = Var>) -> Self {
        Self { variables: variables.into_iter().collect() }
    }
}

/// The variables differ, and together take one of some sets of values, in any order.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct OneOfSets {
    variables: Vec<Var>,
    /// Bit `v` stands for the value `v`.
    sets: Vec<u128>,
}

impl OneOfSets {
    /// The rule over these variables.
    pub fn new(variables: impl IntoIterator<Item = Var>, sets: impl IntoIterator<Item = u128>) -> Self {
        Self { variables: variables.into_iter().collect(), sets: sets.into_iter().collect() }
    }
}

impl Rule for OneOfSets {
    fn scope(&self) -> &[Var] {
        &self.variables
    }

    fn holds(&self, values: &[Value]) -> bool {
        let held = values.iter().try_fold(0u128, |held, &value| Some(held | 1u128.checked_shl(value.into())?));
        all_differ(values) && held.is_some_and(|held| self.sets.contains(&held))
    }

    fn into_filter(self: Box<Self>, model: &Model) -> Box<dyn Filter> {
        let union = model.union(&self.variables);
        let is_whole = |set: u32| set as usize == self.variables.len();
        let sets = self.sets.iter().filter(|set| is_whole(set.count_ones()));
        let masks = sets.map(|set| set.unbounded_shr(model.lowest().into()) as Mask & union);
        one_of(self.variables.len(), masks.filter(|mask| is_whole(mask.count_ones())))
    }

    fn post(self: Box<Self>, model: &mut Model) {
        post_distinct(self, model);
    }
}

pub(super) fn post_distinct(rule: Box<impl Rule>, model: &mut Model) {
    let words = model.words(rule.scope());
    model.post_group(words.clone());
    let filter = rule.into_filter(model);
    model.post_filter(words, filter);
}

impl Rule for SumAndAtMostOnce {
    fn scope(&self) -> &[Var] {
        &self.variables
    }

    fn holds(&self, values: &[Value]) -> bool {
        all_differ(values) && values.iter().map(|&value| u64::from(value)).sum::<u64>() == self.target
    }

    fn into_filter(self: Box<Self>, model: &Model) -> Box<dyn Filter> {
        let count = self.variables.len();
        let target = i64::try_from(self.target).unwrap_or(i64::MAX) - count as i64 * i64::from(model.lowest());
        cage(model.union(&self.variables), count, target)
    }

    fn post(self: Box<Self>, model: &mut Model) {
        post_distinct(self, model);
    }
}

impl Rule for ConsecutiveSet {
    fn scope(&self) -> &[Var] {
        &self.variables
    }

    fn holds(&self, values: &[Value]) -> bool {
        all_differ(values) && values.iter().all(|a| values.iter().all(|b| usize::from(a.abs_diff(*b)) < values.len()))
    }

    fn into_filter(self: Box<Self>, model: &Model) -> Box<dyn Filter> {
        let count = self.variables.len() as i64;
        let union = model.union(&self.variables);
        let ranges = (0..=bits::last(union) + 1 - count).map(|start| bits::span(start, start + count - 1));
        one_of(self.variables.len(), ranges.filter(|range| range & !union == 0))
    }

    fn post(self: Box<Self>, model: &mut Model) {
        post_distinct(self, model);
    }
}

/// The filter for `count` different bits of `union` whose indices add up to `target`.
pub(super) fn cage(union: Mask, count: usize, target: i64) -> Box<dyn Filter> {
    if union < 1 << SMALL {
        let (sets, starts) = &SMALL_SETS;
        let key =
            (count <= SMALL && (0..SMALL_SUMS as i64).contains(&target)).then(|| count * SMALL_SUMS + target as usize);
        let sets = key.map_or(&[][..], |key| &sets[starts[key].into()..starts[key + 1].into()]);
        return one_of(count, sets.iter().map(|&set| Mask::from(set)).filter(|set| set & !union == 0));
    }
    let mut sets = SmallVec::new();
    let mut steps_left = 16 * MOST_SETS;
    match list_sets(union, count as i64, target, 0, &mut sets, &mut steps_left) {
        Some(()) => one_of(count, sets.iter().copied()),
        None => Box::new(LargeCage(Linear::of_distinct(count, target))),
    }
}

type Sets = SmallVec<[Mask; 12]>;

const SMALL: usize = 9;
const SMALL_SUMS: usize = SMALL * (SMALL - 1) / 2 + 1;

/// Every set of the lowest nine bits, sorted by size and then by sum, and where each size and sum starts.
static SMALL_SETS: ([u16; 1 << SMALL], [u16; (SMALL + 1) * SMALL_SUMS + 2]) = {
    const fn key(set: usize) -> usize {
        if set == 0 { 0 } else { SMALL_SUMS + set.trailing_zeros() as usize + key(set & (set - 1)) }
    }
    let mut sets = [0; 1 << SMALL];
    let mut starts = [0; (SMALL + 1) * SMALL_SUMS + 2];
    let mut index = 0;
    while index < sets.len() {
        starts[key(index) + 2] += 1;
        index += 1;
    }
    index = 1;
    while index < starts.len() {
        starts[index] += starts[index - 1];
        index += 1;
    }
    index = 0;
    while index < sets.len() {
        sets[starts[key(index) + 1] as usize] = index as u16;
        starts[key(index) + 1] += 1;
        index += 1;
    }
    (sets, starts)
};

/// Appends `chosen` with each set of `count` bits of `pool` that add up to `target`. `None` if there are too many.
fn list_sets(pool: Mask, count: i64, target: i64, chosen: Mask, sets: &mut Sets, steps_left: &mut usize) -> Option<()> {
    if *steps_left == 0 || sets.len() >= MOST_SETS {
        return None;
    }
    *steps_left -= 1;
    if count <= 1 {
        let last = pool & bits::only(target);
        if count == 0 && target == 0 {
            sets.push(chosen);
        } else if count == 1 && last != 0 {
            sets.push(chosen | last);
        }
        return Some(());
    }
    // The next bit is the lowest of those still to choose, which bounds it from both sides.
    let others = count - 1;
    let most_of_others = others * bits::last(pool) - others * (others - 1) / 2;
    let options = bits::span(target.saturating_sub(most_of_others), (target - count * others / 2).div_euclid(count));
    bits::ones(pool & options).try_for_each(|bit| {
        list_sets(pool & !bits::up_to(bit as i64), others, target - bit as i64, chosen | 1 << bit, sets, steps_left)
    })
}

/// The filter for `count` different bits that form one of some sets.
fn one_of(count: usize, sets: impl Iterator<Item = Mask> + Clone) -> Box<dyn Filter> {
    match ShortSets::new(count, sets.clone()) {
        Some(short) => Box::new(short),
        None => Box::new(DigitSets(sets.collect())),
    }
}

struct DigitSets(Sets);

impl DigitSets {
    /// The sets that hold the placed values and no value outside the union.
    #[inline(always)]
    fn fitting(&self, placed: Mask, union: Mask) -> impl Iterator<Item = Mask> {
        self.0.chunks(64).flat_map(move |chunk| {
            let fits = |set: &Mask| u64::from((set & !union) | (placed & !set) == 0);
            bits::ones(chunk.iter().rev().fold(0, |fitting, set| fitting << 1 | fits(set))).map(move |bit| chunk[bit])
        })
    }

    /// Narrows domains of which at most one is open.
    fn complete(&self, placed: Mask, domains: &mut [Mask]) -> Option<Mask> {
        let fitting = self.0.iter().fold(0, |union, &set| union | if placed & !set == 0 { set } else { 0 });
        match domains.iter_mut().find(|domain| !bits::is_fixed(**domain)) {
            Some(open) => restrict(open, fitting & !placed).map(|()| placed),
            None => (fitting == placed).then_some(placed),
        }
    }
}

impl Filter for DigitSets {
    fn narrow(&self, domains: &mut [Mask], scratch: &mut [Mask]) -> Option<Mask> {
        if self.0.is_empty() {
            return None;
        }
        let mut placed = 0;
        let mut clashing = 0;
        let mut union = 0;
        let mut open = 0;
        let (masks, scratch) = scratch.split_at_mut(domains.len() + 1);
        for &domain in domains.iter() {
            let fixed = bits::if_fixed(domain);
            clashing |= placed & fixed;
            placed |= fixed;
            union |= domain;
            masks[open] = domain;
            open += usize::from(fixed == 0);
        }
        if clashing != 0 {
            return None;
        }
        let masks = &masks[..open];
        let (supports, trial) = scratch[..2 * open].split_at_mut(open);
        if open <= 1 {
            return self.complete(placed, domains);
        }
        supports.fill(0);
        // A set that has all the required values and none of the unsupported ones can change nothing.
        let mut required = Mask::MAX;
        let mut unsupported = Mask::MAX;
        let mut feasible = false;
        for set in self.fitting(placed, union) {
            if (required & !set) | (unsupported & set) != 0 && arrange(set & !placed, masks, trial) {
                unsupported = 0;
                for ((support, values), mask) in supports.iter_mut().zip(&*trial).zip(masks) {
                    *support |= values;
                    unsupported |= mask & !*support & !placed;
                }
                required &= set;
                feasible = true;
            }
        }
        if !feasible {
            return None;
        }
        let open_domains = domains.iter_mut().filter(|domain| !bits::is_fixed(**domain));
        open_domains.zip(&*supports).try_for_each(|(domain, &support)| restrict(domain, support))?;
        Some(required)
    }

    fn scratch_len(&self) -> usize {
        3 * self.0.first().map_or(0, |set| set.count_ones() as usize) + 1
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn reports_required(&self) -> bool {
        true
    }
}

/// Deals the values of one set out to the open places, by naked and hidden singles. False if they do not go round.
#[inline(always)]
fn arrange(set: Mask, masks: &[Mask], trial: &mut [Mask]) -> bool {
    trial.iter_mut().zip(masks).for_each(|(values, mask)| *values = mask & set);
    loop {
        let mut once = 0;
        let mut twice = 0;
        let mut placed = 0;
        let mut broken = false;
        for &values in trial.iter() {
            let fixed = bits::if_fixed(values);
            broken |= (values == 0) | (placed & fixed != 0);
            twice |= once & values;
            once |= values;
            placed |= fixed;
        }
        if broken | (once != set) {
            return false;
        }
        let hidden = set & !twice & !placed;
        if hidden | placed & twice == 0 {
            return true;
        }
        for values in trial.iter_mut() {
            let unplaced = if bits::is_fixed(*values) { *values } else { *values & !placed };
            *values = if *values & hidden == 0 { unplaced } else { bits::if_fixed(*values & hidden) };
        }
    }
}

struct LargeCage(Linear);

impl Filter for LargeCage {
    fn narrow(&self, domains: &mut [Mask], scratch: &mut [Mask]) -> Option<Mask> {
        let required = Distinct.narrow(domains, scratch)?;
        self.0.narrow(domains, scratch).map(|_| required)
    }

    fn scratch_len(&self) -> usize {
        self.0.scratch_len()
    }
}
