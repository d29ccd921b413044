//! Linear equalities and inequalities over integers, by bounds.

use super::Sum;
use crate::bits::Mask;
use crate::blocks::{self, Blocks, Columns};
use crate::constraint::{Post, into_constraint};
use crate::filter::{Cost, Filter, restrict};
use crate::{Int, Lit, Model, ModelError, Var};
use smallvec::SmallVec;
use std::ops::RangeInclusive;

/// The terms may add up to this much in size. Then the filter can take differences of sums in an `i64`.
const LARGEST_SUM: i128 = 1 << 61;
/// [`Sum`] finds its reasons by trial, which is too slow for more terms than this.
const MOST_TERMS_OF_SUM: usize = 32;

/// A weighted sum lies between two bounds.
#[derive(Clone, Debug)]
pub struct Linear {
    terms: Vec<(i64, Int)>,
    bounds: RangeInclusive<i64>,
}

impl Linear {
    /// The integers, each times its weight, add up to a value within `bounds`. `i64::MIN` and `i64::MAX` stand for
    /// no bound. It is a fault if the sizes of the terms could add up to more than 2<sup>61</sup>.
    pub fn new(terms: impl IntoIterator<Item = (i64, Int)>, bounds: RangeInclusive<i64>) -> Self {
        Self { terms: terms.into_iter().collect(), bounds }
    }

    /// `None` if the model has a fault or no solution.
    fn normalise(&self, model: &mut Model) -> Option<Normal> {
        let mut size: i128 = 0;
        let mut constant: i128 = 0;
        let mut parts: Vec<(Var, i128)> = Vec::with_capacity(self.terms.len());
        for &(weight, int) in &self.terms {
            let mut least = i128::from(int.offset());
            let mut most = least;
            for (scale, digit) in int.digits() {
                let (low, high) = model.blocks(digit.into()).bounds(|word| model.domains[word as usize])?;
                least += i128::from(scale) * i128::from(low);
                most += i128::from(scale) * i128::from(high);
                parts.push((digit, i128::from(weight) * i128::from(scale)));
            }
            size = size.saturating_add(i128::from(weight).abs().saturating_mul(least.abs().max(most.abs())));
            if size > LARGEST_SUM {
                model.reject(ModelError::Overflow);
                return None;
            }
            constant += i128::from(weight) * i128::from(int.offset());
        }
        parts.sort_unstable();
        let mut terms = Vec::with_capacity(parts.len());
        for same in parts.chunk_by(|a, b| a.0 == b.0) {
            let variable = same[0].0;
            let weight: i128 = same.iter().map(|part| part.1).sum();
            let mut blocks = model.blocks(variable.into());
            let (low, high) = blocks.bounds(|word| model.domains[word as usize])?;
            constant += weight * i128::from(low);
            if weight != 0 && low < high {
                blocks.0.iter_mut().for_each(|block| block.first -= low);
                terms.push(Term { weight: weight as i64, variable, blocks, low, span: high - low });
            }
        }
        let low = i128::from(*self.bounds.start()) - constant;
        let high = i128::from(*self.bounds.end()) - constant;
        Some(Normal::new(terms, low, high))
    }
}

into_constraint!(Linear);

impl Post for Linear {
    fn post_if(self: Box<Self>, model: &mut Model, condition: Lit) {
        if let Some(normal) = self.normalise(model) {
            normal.post_within(model, condition);
        }
    }

    fn reify(self: Box<Self>, model: &mut Model) -> Lit {
        let Some(normal) = self.normalise(model) else { return Lit::FALSE };
        if let Some(lit) = normal.as_literal(model) {
            return lit;
        }
        let flag = model.flag();
        normal.post_within(model, flag);
        normal.post_gaps(model, !flag, smallvec::smallvec![(normal.low, normal.high)]);
        flag
    }
}

/// A weight times the distance of a variable from its least value.
struct Term {
    weight: i64,
    variable: Var,
    /// They hold the distance.
    blocks: Blocks,
    /// The variable's least value.
    low: i64,
    /// The greatest distance.
    span: i64,
}

/// A sum of different open variables, whose weights have no common factor.
struct Normal {
    terms: Vec<Term>,
    /// The least and the greatest sum that the domains allow.
    least: i64,
    most: i64,
    /// The sums that the rule allows, cut down to those.
    low: i64,
    high: i64,
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

impl Normal {
    fn new(mut terms: Vec<Term>, low: i128, high: i128) -> Self {
        let factor = terms.iter().fold(0, |factor, term| gcd(factor, term.weight)).max(1);
        terms.iter_mut().for_each(|term| term.weight /= factor);
        let least: i64 = terms.iter().map(|term| term.weight.min(0) * term.span).sum();
        let most: i64 = terms.iter().map(|term| term.weight.max(0) * term.span).sum();
        let low = (-(-low).div_euclid(factor.into())).clamp(least.into(), i128::from(most) + 1) as i64;
        let high = high.div_euclid(factor.into()).clamp(i128::from(least) - 1, most.into()) as i64;
        Self { terms, least, most, low, high }
    }

    /// The literal that says the same, if the rule is decided or has only one term.
    fn as_literal(&self, model: &mut Model) -> Option<Lit> {
        if self.low > self.high {
            return Some(Lit::FALSE);
        }
        if self.low == self.least && self.high == self.most {
            return Some(Lit::TRUE);
        }
        let [term] = &self.terms[..] else { return None };
        let (low, high) = quotients(self.low, self.high, term.weight);
        Some(model.literal_on_blocks(&term.blocks, [low..=high]))
    }

    /// The same equality as a [`Sum`], which looks inside domains and knows which variables differ.
    fn as_sum(&self, model: &Model) -> Option<Sum> {
        let is_boolean = self.terms.iter().all(|term| term.span == 1);
        if self.low != self.high || self.terms.len() > MOST_TERMS_OF_SUM || is_boolean {
            return None;
        }
        let mut target = self.low;
        let mut terms = Vec::with_capacity(self.terms.len());
        for term in &self.terms {
            if model.wide.contains_key(&term.variable.index()) {
                return None;
            }
            terms.push((i32::try_from(term.weight).ok()?, term.variable));
            target += term.weight * term.low;
        }
        Some(Sum::weighted(terms, target))
    }

    fn post_within(&self, model: &mut Model, condition: Lit) {
        if let Some(lit) = self.as_literal(model) {
            model.post_clause([!condition, lit]);
        } else if let Some(sum) = self.as_sum(model) {
            model.post_if(condition, sum);
        } else {
            let gaps = [(self.least, self.low - 1), (self.high + 1, self.most)];
            self.post_gaps(model, condition, gaps.into_iter().filter(|(start, end)| start <= end).collect());
        }
    }

    fn post_gaps(&self, model: &mut Model, condition: Lit, gaps: Gaps) {
        let mut columns = Columns::default();
        self.terms.iter().for_each(|term| columns.push(&term.blocks));
        let weights = self.terms.iter().map(|term| term.weight).collect();
        let (scope, filter) = columns.into_filter(|columns| SumBounds { columns, weights, gaps });
        model.post_filter_if(condition, scope, filter);
    }
}

/// The least and the greatest number whose product with `weight` lies in `low..=high`.
#[inline(always)]
fn quotients(low: i64, high: i64, weight: i64) -> (i64, i64) {
    let (low, high) = if weight > 0 { (low, high) } else { (-high, -low) };
    match weight.abs() {
        1 => (low, high),
        size => (-(-low).div_euclid(size), high.div_euclid(size)),
    }
}

/// Ranges of sums, each as its first and its last.
type Gaps = SmallVec<[(i64, i64); 2]>;

/// The sum lies in none of the gaps. An inequality has one gap, an equality two, and its negation the one between.
struct SumBounds {
    columns: Columns,
    weights: Vec<i64>,
    gaps: Gaps,
}

impl SumBounds {
    /// The least and the greatest that one term can add.
    #[inline(always)]
    fn term_bounds(&self, term: usize, domains: &[Mask]) -> Option<(i64, i64)> {
        let places = self.columns.places[term].clone();
        let (low, high) = blocks::bounds(places.map(|place| (&self.columns.blocks[place], domains[place])))?;
        let weight = self.weights[term];
        Some(if weight > 0 { (weight * low, weight * high) } else { (weight * high, weight * low) })
    }

    /// The least and the greatest sum, and the most that one term can vary.
    fn sum_bounds(&self, domains: &[Mask]) -> Option<(i64, i64, i64)> {
        let mut least = 0;
        let mut most = 0;
        let mut widest_term = 0;
        for term in 0..self.weights.len() {
            let (low, high) = self.term_bounds(term, domains)?;
            least += low;
            most += high;
            widest_term = widest_term.max(high - low);
        }
        Some((least, most, widest_term))
    }
}

impl Filter for SumBounds {
    fn narrow(&self, domains: &mut [Mask], _: &mut [Mask]) -> Option<Mask> {
        for &(start, end) in &self.gaps {
            let (least, most, widest_term) = self.sum_bounds(domains)?;
            // The sum is inside the gap once its least has risen this far, and its greatest has fallen this far.
            let rise = (start - least).max(0);
            let fall = (most - end).max(0);
            if rise == 0 && fall == 0 {
                return None;
            }
            if rise > widest_term - fall {
                continue;
            }
            for (term, &weight) in self.weights.iter().enumerate() {
                let (low, high) = self.term_bounds(term, domains)?;
                if rise > high - low - fall {
                    continue;
                }
                let (first, last) = quotients(low + rise, high - fall, weight);
                for place in self.columns.places[term].clone() {
                    restrict(&mut domains[place], !self.columns.blocks[place].between(first, last))?;
                }
            }
        }
        Some(0)
    }

    fn cost(&self) -> Cost {
        Cost::Medium
    }

    /// Spends the room between the sum and the ends of its gap: first on freeing terms whole, then on weaker bounds.
    fn relax(&self, domains: &mut [Mask], widest: &[Mask], _: &mut [Mask]) {
        let Some((least, most, _)) = self.sum_bounds(domains) else { return };
        let Some(&(start, end)) = self.gaps.iter().find(|&&(start, end)| start <= least && most <= end) else { return };
        let mut room_below = least - start;
        let mut room_above = end - most;
        for whole_only in [true, false] {
            for (term, &weight) in self.weights.iter().enumerate() {
                let Some((low, high)) = self.term_bounds(term, domains) else { return };
                let Some((lowest, highest)) = self.term_bounds(term, widest) else { return };
                if whole_only && (low - lowest > room_below || highest - high > room_above) {
                    continue;
                }
                let (first, last) = quotients(low - room_below, high + room_above, weight);
                for place in self.columns.places[term].clone() {
                    let block = &self.columns.blocks[place];
                    domains[place] = widest[place] & (block.between(first, last) | !block.real);
                }
                let Some((new_low, new_high)) = self.term_bounds(term, domains) else { return };
                room_below -= low - new_low;
                room_above -= new_high - high;
            }
        }
    }
}
