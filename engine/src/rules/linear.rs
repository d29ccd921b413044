//! Weighted sums.

use super::digit_sets::cage;
use super::distinct::differing_places;
use crate::bits::{self, Mask};
use crate::filter::{Filter, restrict};
use crate::{Model, Rule, Value, Var};
use smallvec::SmallVec;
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
        match (linear.cliques, &linear.groups[..]) {
            (1, &[(weight @ (1 | -1), _)]) => cage(model.union(&self.variables), self.variables.len(), weight * target),
            _ => Box::new(linear),
        }
    }
}

/// A place of a sum, in its *clique*: places of one weight that all differ.
struct Term {
    place: u32,
    clique: u32,
    /// All ones, unless it is the first of its clique.
    joins: Mask,
}

/// A weighted sum of bit indices.
pub(super) struct Linear {
    weights: Vec<i64>,
    differing: Vec<u64>,
    /// Sorted by weight, and then into cliques.
    terms: Vec<Term>,
    /// The terms of each weight.
    groups: SmallVec<[(i64, Range<usize>); 2]>,
    cliques: usize,
    target: i64,
}

impl Linear {
    fn new(weights: Vec<i64>, differing: Vec<u64>, target: i64) -> Self {
        let terms = Vec::with_capacity(weights.len());
        let mut sum = Self { weights, differing, terms, groups: SmallVec::new(), cliques: 0, target };
        let mut left = bits::up_to(sum.weights.len() as i64 - 1);
        while left != 0 {
            let weight = sum.weights[bits::first(left) as usize];
            let alike = bits::ones(left).fold(0, |all, place| all | u64::from(sum.weights[place] == weight) << place);
            sum.add_group(weight, alike);
            left &= !alike;
        }
        for place in sum.terms.len()..sum.weights.len() {
            sum.terms.push(Term { place: place as u32, clique: sum.cliques as u32, joins: 0 });
            sum.groups.push((sum.weights[place], place..place + 1));
            sum.cliques += 1;
        }
        sum
    }

    /// A greedy cover by cliques: each takes next the place that leaves it the most to join.
    fn add_group(&mut self, weight: i64, mut left: u64) {
        let start = self.terms.len();
        while left != 0 {
            let mut joinable = left;
            let mut joins = 0;
            while let Some(place) = bits::ones(joinable).max_by_key(|&at| (self.differing[at] & joinable).count_ones())
            {
                self.terms.push(Term { place: place as u32, clique: self.cliques as u32, joins });
                joins = Mask::MAX;
                left &= !(1 << place);
                joinable &= self.differing[place] & left;
            }
            self.cliques += 1;
        }
        self.groups.push((weight, start..self.terms.len()));
    }

    pub fn plain(count: usize, target: i64) -> Self {
        Self::new(vec![1; count], vec![0; count], target)
    }

    pub fn of_distinct(count: usize, target: i64) -> Self {
        let others = |place: usize| bits::up_to(count as i64 - 1) & !bits::only(place as i64);
        Self::new(vec![1; count], (0..count).map(others).collect(), target)
    }

    /// Narrows by the least and the greatest sum that each clique can have.
    ///
    /// The places of a clique take in turn the first free bit from their lowest up, which one addition finds by its
    /// carry. The greatest sum is found in the same way, on mirrored bits.
    #[inline(always)]
    fn bound(&self, domains: &mut [Mask], scratch: &mut [Mask]) -> Option<()> {
        let taken = scratch.as_chunks_mut::<2>().0;
        let mut least = 0;
        let mut most = 0;
        let mut union = 0;
        for (weight, range) in &self.groups {
            let mut sets = [0; 2];
            let mut sums = [0; 2];
            for term in &self.terms[range.clone()] {
                let domain = domains[term.place as usize];
                union |= domain;
                for (end, bit) in ends(domain).into_iter().enumerate() {
                    let set = sets[end] & term.joins;
                    let free = first_free(set, bit);
                    sums[end] += bits::first(free);
                    sets[end] = set | free;
                }
                taken[term.clique as usize] = sets;
            }
            let (low, high) = (weight * sums[0], weight * (63 * range.len() as i64 - sums[1]));
            least += if *weight > 0 { low } else { high };
            most += if *weight > 0 { high } else { low };
        }
        let room_above = self.target - least;
        let room_below = most - self.target;
        if room_above < 0 || room_below < 0 {
            return None;
        }
        let mut has_emptied = false;
        for (weight, range) in &self.groups {
            let (rise, fall) = if *weight > 0 { (room_above, room_below) } else { (room_below, room_above) };
            let (rise, fall) =
                if weight.abs() == 1 { (rise, fall) } else { (rise / weight.abs(), fall / weight.abs()) };
            if rise.min(fall) >= bits::last(union) {
                continue;
            }
            let (rise, fall) = (rise.min(63), fall.min(63));
            for term in &self.terms[range.clone()] {
                let domain = &mut domains[term.place as usize];
                let [lowest, highest] = ends(*domain);
                let [low_set, high_set] = taken[term.clique as usize];
                // Taking a place out of the least set lowers the rest by at most the top of its run there.
                let too_high = (first_free(low_set, lowest) << rise).wrapping_neg();
                let too_low = Mask::MAX.unbounded_shr(first_free(high_set, highest).trailing_zeros()) >> fall;
                *domain &= !(too_high | too_low);
                has_emptied |= *domain == 0;
            }
        }
        (!has_emptied).then_some(())
    }

    /// Keeps exactly the values that complete the sum, for up to three open places.
    fn enumerate(&self, open: &[usize], target: i64, domains: &mut [Mask]) -> Option<()> {
        let differ = |a: usize, b: usize| self.differing[a] & bits::only(b as i64) != 0;
        let pair =
            |b: usize, c: usize| Pair::new([self.weights[b], self.weights[c]], [domains[b], domains[c]], differ(b, c));
        match *open {
            [a] => restrict(&mut domains[a], exact_quotient(target, self.weights[a])),
            [a, b] => {
                [domains[a], domains[b]] = pair(a, b).solve(target, 0, [0; 2]);
                (domains[a] != 0).then_some(())
            }
            [a, b, c] => {
                let mut kept = [0; 3];
                let apart = [differ(a, b), differ(a, c)].map(u64::from);
                let pair = pair(b, c);
                for bit in bits::ones(domains[a]) {
                    let [second, third] = pair.solve(target - self.weights[a] * bit as i64, bit, apart);
                    kept = [kept[0] | u64::from(second != 0) << bit, kept[1] | second, kept[2] | third];
                }
                [domains[a], domains[b], domains[c]] = kept;
                (kept[0] != 0).then_some(())
            }
            _ => (target == 0).then_some(()),
        }
    }
}

/// The lowest bit of a domain, and that of its mirror image.
#[inline(always)]
fn ends(domain: Mask) -> [Mask; 2] {
    [bits::lowest(domain), 1 << (domain | 1).leading_zeros()]
}

/// The first bit from `bit` up that is not in the set, if there is one.
#[inline(always)]
fn first_free(set: Mask, bit: Mask) -> Mask {
    set.wrapping_add(bit) & !set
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
    let shifted = if by < 0 { mask.wrapping_shr(by.wrapping_neg() as u32) } else { mask.wrapping_shl(by as u32) };
    if by.unsigned_abs() < 64 { shifted } else { 0 }
}

/// Two places of a sum.
struct Pair {
    weights: [i64; 2],
    domains: [Mask; 2],
    /// The mirror images of the domains, if the weights are both 1 or both -1.
    mirrored: Option<[Mask; 2]>,
    differ: bool,
}

impl Pair {
    #[inline(always)]
    fn new(weights: [i64; 2], domains: [Mask; 2], differ: bool) -> Self {
        let mirrored = (weights[0] == weights[1] && weights[0].abs() == 1).then(|| domains.map(Mask::reverse_bits));
        Self { weights, domains, mirrored, differ }
    }

    /// The values whose weighted sum is the target. A place whose flag in `apart` is 1 cannot take the bit `taken`.
    #[inline(always)]
    fn solve(&self, target: i64, taken: usize, apart: [u64; 2]) -> [Mask; 2] {
        let [weight, other_weight] = self.weights;
        let [first, second] = [0, 1].map(|at| self.domains[at] & !(apart[at] << taken));
        if let Some(mirrored) = self.mirrored {
            let total = target * weight;
            let partners = |at: usize| shift(mirrored[at] & !(apart[at] << (63 - taken)), total - 63);
            let halves = if self.differ & (total % 2 == 0) { bits::only(total / 2) } else { 0 };
            [first & partners(1) & !halves, second & partners(0) & !halves]
        } else if weight == -other_weight && weight.abs() == 1 {
            let allowed = if self.differ & (target == 0) { 0 } else { Mask::MAX };
            [allowed & first & shift(second, target * weight), allowed & second & shift(first, -target * weight)]
        } else {
            bits::ones(first).fold([0, 0], |[own, other], bit| {
                let partner = second & exact_quotient(target - weight * bit as i64, other_weight);
                let partner = partner & !(u64::from(self.differ) << bit);
                [own | u64::from(partner != 0) << bit, other | partner]
            })
        }
    }
}

impl Filter for Linear {
    fn narrow(&self, domains: &mut [Mask], scratch: &mut [Mask]) -> Option<Mask> {
        if domains.iter().filter(|&&domain| !bits::is_fixed(domain)).count() > MOST_ENUMERATED_TERMS {
            return self.bound(domains, scratch).map(|()| 0);
        }
        let mut open = [0; MOST_ENUMERATED_TERMS + 1];
        let mut count = 0;
        let mut target = self.target;
        for (place, (&domain, weight)) in domains.iter().zip(&self.weights).enumerate() {
            let fixed = bits::is_fixed(domain);
            target -= weight * bits::first(domain) * i64::from(fixed);
            open[count % open.len()] = place;
            count += usize::from(!fixed);
        }
        self.enumerate(&open[..count], target, domains).map(|()| 0)
    }

    fn scratch_len(&self) -> usize {
        2 * self.cliques
    }

    /// With so few places it is exact.
    fn is_idempotent(&self) -> bool {
        self.weights.len() <= MOST_ENUMERATED_TERMS
    }
}
