//! The sum between the lowest and the highest of some different values.

use super::distinct::{Distinct, all_differ};
use crate::bits::{self, Mask};
use crate::filter::{Cost, Filter, restrict};
use crate::{Model, Rule, Value, Var};

/// The values of a line differ, and those that lie between its lowest and its highest add up to a target.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Lunchbox {
    line: Vec<Var>,
    target: u64,
}

impl Lunchbox {
    /// The most values that the variables may have between them, since every set of those is tried.
    pub const MOST_VALUES: usize = 12;

    /// The rule over a line of at least two variables.
    pub fn new(line: impl IntoIterator<Item = Var>, target: u64) -> Self {
        Self { line: line.into_iter().collect(), target }
    }
}

impl Rule for Lunchbox {
    fn scope(&self) -> &[Var] {
        &self.line
    }

    fn holds(&self, values: &[Value]) -> bool {
        let places = 0..values.len();
        let crusts = places.clone().min_by_key(|&at| values[at]).zip(places.max_by_key(|&at| values[at]));
        let filling = crusts.and_then(|(low, high)| values.get(low.min(high) + 1..low.max(high)));
        all_differ(values) && filling.is_some_and(|it| it.iter().map(|&it| u64::from(it)).sum::<u64>() == self.target)
    }

    fn into_filter(self: Box<Self>, model: &Model) -> Box<dyn Filter> {
        let all = model.union(&self.line);
        let inner = all & !bits::lowest(all) & !bits::only(bits::last(all));
        let sum = |set: Mask| bits::ones(set).map(|bit| bit as u64 + u64::from(model.lowest())).sum::<u64>();
        let mut fillings = vec![Vec::new(); self.line.len().saturating_sub(1)];
        for set in std::iter::successors(Some(inner), |&set| Some(set.checked_sub(1)? & inner)) {
            if let Some(sets) = fillings.get_mut(set.count_ones() as usize).filter(|_| sum(set) == self.target) {
                sets.push(set);
            }
        }
        Box::new(Fillings(fillings))
    }

    fn post(self: Box<Self>, model: &mut Model) {
        super::digit_sets::post_distinct(self, model);
    }
}

/// For each length, the sets of values that add up to the target.
struct Fillings(Vec<Vec<Mask>>);

/// Adds to `supports` what each place can take with this filling between these two places.
#[inline(always)]
fn support(domains: &[Mask], [start, end]: [usize; 2], filling: Mask, supports: &mut [Mask]) -> Option<()> {
    let inside = start + 1..end;
    let outside = || (0..start).chain(end + 1..domains.len());
    if domains[inside.clone()].iter().any(|domain| domain & filling == 0) {
        return None;
    }
    let mut lows = if filling == 0 { Mask::MAX } else { bits::lowest(filling) - 1 };
    let mut highs = !bits::up_to(bits::last(filling));
    let mut spare = 0;
    for values in outside().map(|place| domains[place] & !filling) {
        lows &= bits::up_to(bits::last(values) - 1);
        highs &= !bits::up_to(bits::first(values));
        spare |= values;
    }
    let mut middle = 0;
    for [low, high] in [[start, end], [end, start]] {
        let least = bits::first(domains[low] & lows);
        let most = bits::last(domains[high] & highs);
        let between = bits::span(least + 1, most - 1) & spare;
        if least < most && between.count_ones() as usize >= domains.len() - (end + 1 - start) {
            supports[low] |= lows & bits::up_to(most - 1);
            supports[high] |= highs & !bits::up_to(least);
            middle |= between | filling | 1 << least;
        }
    }
    if middle != 0 {
        supports[inside].iter_mut().for_each(|support| *support |= filling);
        outside().for_each(|place| supports[place] |= middle & !filling & !bits::lowest(middle));
    }
    Some(())
}

impl Filter for Fillings {
    fn narrow(&self, domains: &mut [Mask], scratch: &mut [Mask]) -> Option<Mask> {
        let required = Distinct.narrow(domains, scratch)?;
        let supports = &mut scratch[..domains.len()];
        supports.fill(0);
        for start in 0..domains.len() {
            let mut union = 0;
            let mut placed = 0;
            for (end, sets) in (start + 1..domains.len()).zip(&self.0) {
                for &filling in sets.iter().filter(|&&set| set & !union == 0 && placed & !set == 0) {
                    support(domains, [start, end], filling, supports);
                }
                union |= domains[end];
                placed |= bits::if_fixed(domains[end]);
            }
        }
        domains.iter_mut().zip(supports).try_for_each(|(domain, support)| restrict(domain, *support))?;
        Some(required)
    }

    fn scratch_len(&self) -> usize {
        self.0.len() + 1
    }

    fn cost(&self) -> Cost {
        Cost::High
    }
}
