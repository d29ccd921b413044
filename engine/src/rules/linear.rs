//! Weighted sums.

use super::digit_sets::cage;
use super::distinct::differing_places;
use crate::bits::{self, Mask};
use crate::filter::{Filter, restrict};
use crate::{Model, Rule, Value, Var};
use std::ops::Range;

/// With more open terms than this, only bounds are checked.
const MOST_ENUMERATED_TERMS: usize = 3;
/// No sum can come near this, so a larger target may be cut down to it.
const FAR: i128 = 1 << 61;

/// A weighted sum equals a target. Values may repeat.
#[derive(Clone, Debug)]
pub struct Sum {
    variables: Vec<Var>,
    weights: Vec<i64>,
    target: i64,
}

impl Sum {
    /// The variables add up to `target`.
    pub fn new(variables: impl IntoIterator<Item = Var>, target: u64) -> Self {
        Self::weighted(variables.into_iter().map(|variable| (1, variable)), i64::try_from(target).unwrap_or(i64::MAX))
    }

    /// The variables, each times its weight, add up to `target`. The scope has each variable once, in order.
    pub fn weighted(terms: impl IntoIterator<Item = (i32, Var)>, target: i64) -> Self {
        let mut terms: Vec<(i32, Var)> = terms.into_iter().collect();
        terms.sort_unstable_by_key(|&(_, variable)| variable);
        let merged = terms
            .chunk_by(|a, b| a.1 == b.1)
            .map(|same| (same.iter().map(|term| i64::from(term.0)).sum::<i64>(), same[0].1));
        let (weights, variables): (Vec<i64>, _) = merged.filter(|&(weight, _)| weight != 0).unzip();
        Self { variables, weights, target }
    }
}

impl Rule for Sum {
    fn scope(&self) -> &[Var] {
        &self.variables
    }

    fn holds(&self, values: &[Value]) -> bool {
        let terms = self.weights.iter().zip(values).map(|(&weight, &value)| i128::from(weight) * i128::from(value));
        terms.sum::<i128>() == self.target.into()
    }

    fn into_filter(self: Box<Self>, model: &Model) -> Box<dyn Filter> {
        let offset: i128 = self.weights.iter().map(|&weight| i128::from(weight) * i128::from(model.lowest())).sum();
        let target = (i128::from(self.target) - offset).clamp(-FAR, FAR) as i64;
        let linear = Linear::new(self.weights, differing_places(model, &self.variables), target);
        match linear.cliques.as_slice() {
            &[(weight @ (1 | -1), _)] => cage(model.union(&self.variables), self.variables.len(), weight * target),
            _ => Box::new(linear),
        }
    }
}

/// A weighted sum of bit indices.
pub(super) struct Linear {
    weights: Vec<i64>,
    differing: Vec<u64>,
    /// The places, sorted into cliques.
    places: Vec<usize>,
    /// Places of one weight that all differ.
    cliques: Vec<(i64, Range<usize>)>,
    target: i64,
}

impl Linear {
    fn new(weights: Vec<i64>, differing: Vec<u64>, target: i64) -> Self {
        let mut places = Vec::with_capacity(weights.len());
        let mut cliques = Vec::new();
        let mut left = bits::up_to(weights.len() as i64 - 1);
        let alike = |place: usize| {
            bits::ones(differing[place])
                .filter(|&other| weights[other] == weights[place])
                .fold(0, |all, other| all | 1u64 << other)
        };
        let partners: Vec<u64> = (0..weights.len().min(64)).map(alike).collect();
        // A greedy cover by cliques: each takes next the place that leaves it the most to join.
        while left != 0 {
            let start = places.len();
            let mut joinable = left;
            while let Some(place) = bits::ones(joinable).max_by_key(|&place| (partners[place] & joinable).count_ones())
            {
                places.push(place);
                left &= !(1 << place);
                joinable &= partners[place] & left;
            }
            cliques.push((weights[places[start]], start..places.len()));
        }
        cliques.extend((places.len()..weights.len()).map(|place| (weights[place], place..place + 1)));
        places.extend(places.len()..weights.len());
        Self { weights, differing, places, cliques, target }
    }

    pub fn plain(count: usize, target: i64) -> Self {
        Self::new(vec![1; count], vec![0; count], target)
    }

    pub fn of_distinct(count: usize, target: i64) -> Self {
        let others = |place: usize| bits::up_to(count as i64 - 1) & !bits::only(place as i64);
        Self::new(vec![1; count], (0..count).map(others).collect(), target)
    }

    /// Narrows by the least and the greatest sum that each clique can have.
    fn bound(&self, domains: &mut [Mask], scratch: &mut [Mask]) -> Option<()> {
        let mut least = 0;
        let mut most = 0;
        for ((weight, range), sets) in self.cliques.iter().zip(scratch.as_chunks_mut::<2>().0) {
            let (low_set, high_set, low, high) = extremes(&self.places[range.clone()], domains)?;
            *sets = [low_set, high_set];
            least += weight * if *weight > 0 { low } else { high };
            most += weight * if *weight > 0 { high } else { low };
        }
        let room_above = self.target - least;
        let room_below = most - self.target;
        if room_above < 0 || room_below < 0 {
            return None;
        }
        for ((weight, range), &[low_set, high_set]) in self.cliques.iter().zip(scratch.as_chunks::<2>().0) {
            let (rise, fall) = if *weight > 0 { (room_above, room_below) } else { (room_below, room_above) };
            let (rise, fall) =
                if weight.abs() == 1 { (rise, fall) } else { (rise / weight.abs(), fall / weight.abs()) };
            // No bit lies outside these two, so with this much room every one fits.
            if rise.min(fall) >= bits::last(high_set) - bits::first(low_set) {
                continue;
            }
            for &place in &self.places[range.clone()] {
                let domain = &mut domains[place];
                // Taking a place out of the least set lowers the rest by at most the top of its run there.
                let top = bits::first(!low_set & bits::span(bits::first(*domain), 63)).min(bits::last(low_set) + 1) - 1;
                let bottom =
                    bits::last(!high_set & bits::up_to(bits::last(*domain))).max(bits::first(high_set) - 1) + 1;
                restrict(domain, bits::span(bottom - fall, top + rise))?;
            }
        }
        Some(())
    }

    /// Keeps exactly the values that complete the sum, for up to three open places.
    fn enumerate(&self, open: &[usize], target: i64, domains: &mut [Mask]) -> Option<()> {
        let differ = |a: usize, b: usize| self.differing[a] & bits::only(b as i64) != 0;
        let pair = |b: usize, c: usize, [own, other]: [Mask; 2], target: i64| {
            solve_pair([self.weights[b], self.weights[c]], [own, other], target, differ(b, c))
        };
        match *open {
            [a] => restrict(&mut domains[a], exact_quotient(target, self.weights[a])),
            [a, b] => {
                [domains[a], domains[b]] = pair(a, b, [domains[a], domains[b]], target);
                (domains[a] != 0).then_some(())
            }
            [a, b, c] => {
                let mut kept = [0; 3];
                let apart = [differ(a, b), differ(a, c)].map(u64::from);
                for bit in bits::ones(domains[a]) {
                    let others = [domains[b] & !(apart[0] << bit), domains[c] & !(apart[1] << bit)];
                    let [second, third] = pair(b, c, others, target - self.weights[a] * bit as i64);
                    kept = [kept[0] | u64::from(second != 0) << bit, kept[1] | second, kept[2] | third];
                }
                [domains[a], domains[b], domains[c]] = kept;
                (kept[0] != 0).then_some(())
            }
            _ => (target == 0).then_some(()),
        }
    }
}

/// The least and the greatest set of different bits that the places could take, judged by their bounds;
/// then the sums of those two sets.
#[inline(always)]
fn extremes(places: &[usize], domains: &[Mask]) -> Option<(Mask, Mask, i64, i64)> {
    let mut low_set = 0;
    let mut high_set = 0;
    let mut low = 0;
    let mut high = 0;
    for &place in places {
        let domain = domains[place];
        let from_below = !low_set & domain.wrapping_neg() | !low_set & domain;
        let from_above = !high_set & bits::up_to(bits::last(domain));
        if from_below == 0 || from_above == 0 {
            return None;
        }
        let lowest = bits::first(from_below);
        let highest = bits::last(from_above);
        low_set |= 1 << lowest;
        high_set |= 1 << highest;
        low += lowest;
        high += highest;
    }
    Some((low_set, high_set, low, high))
}

/// The bit whose index times `weight` is `target`, if there is one.
fn exact_quotient(target: i64, weight: i64) -> Mask {
    match weight {
        1 | -1 => bits::only(target * weight),
        _ if target % weight == 0 => bits::only(target / weight),
        _ => 0,
    }
}

/// Shifts left, or right for a negative amount.
#[inline(always)]
fn shift(mask: Mask, by: i64) -> Mask {
    match by {
        0..64 => mask << by,
        -63..0 => mask >> -by,
        _ => 0,
    }
}

/// The values of two places whose weighted sum is the target.
#[inline(always)]
fn solve_pair(weights: [i64; 2], [first, second]: [Mask; 2], target: i64, differ: bool) -> [Mask; 2] {
    match weights {
        [1, 1] | [-1, -1] => {
            let total = target * weights[0];
            let mirror = |mask: Mask| shift(mask.reverse_bits(), total - 63);
            let halves = if differ && total % 2 == 0 { bits::only(total / 2) } else { 0 };
            [first & mirror(second) & !halves, second & mirror(first) & !halves]
        }
        [1, -1] | [-1, 1] if differ && target == 0 => [0, 0],
        [1, -1] | [-1, 1] => [first & shift(second, target * weights[0]), second & shift(first, -target * weights[0])],
        _ => bits::ones(first).fold([0, 0], |[own, other], bit| {
            let partner =
                second & exact_quotient(target - weights[0] * bit as i64, weights[1]) & !(u64::from(differ) << bit);
            [own | u64::from(partner != 0) << bit, other | partner]
        }),
    }
}

impl Filter for Linear {
    fn narrow(&self, domains: &mut [Mask], scratch: &mut [Mask]) -> Option<Mask> {
        let mut open = [0; MOST_ENUMERATED_TERMS + 1];
        let mut count = 0;
        let mut target = self.target;
        for (place, (&domain, weight)) in domains.iter().zip(&self.weights).enumerate() {
            let fixed = bits::is_fixed(domain);
            target -= weight * bits::first(domain) * i64::from(fixed);
            open[count.min(MOST_ENUMERATED_TERMS)] = place;
            count += usize::from(!fixed);
        }
        if count <= MOST_ENUMERATED_TERMS {
            self.enumerate(&open[..count], target, domains)?;
        } else {
            self.bound(domains, scratch)?;
        }
        Some(0)
    }

    fn scratch_len(&self) -> usize {
        2 * self.cliques.len()
    }
}
