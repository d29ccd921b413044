//! Products.

use super::distinct::differing_places;
use crate::bits::{self, Mask};
use crate::filter::{Filter, restrict};
use crate::{Model, Rule, Value, Var};

/// The most steps that one call spends on listing factorisations, before it settles for divisibility and bounds.
const MOST_STEPS: u32 = 2000;

/// The product of some variables equals a target. Values may repeat.
#[derive(Clone, Debug)]
pub struct Prod {
    variables: Vec<Var>,
    target: u64,
}

impl Prod {
    /// The variables multiply to `target`.
    pub fn new(variables: impl IntoIterator<Item = Var>, target: u64) -> Self {
        Self { variables: variables.into_iter().collect(), target }
    }
}

impl Rule for Prod {
    fn scope(&self) -> &[Var] {
        &self.variables
    }

    fn holds(&self, values: &[Value]) -> bool {
        let product = values.iter().try_fold(1u64, |product, &value| product.checked_mul(value.into()));
        if values.contains(&0) { self.target == 0 } else { product == Some(self.target) }
    }

    fn into_filter(self: Box<Self>, model: &Model) -> Box<dyn Filter> {
        if self.target == 0 {
            let count = self.variables.len();
            return Box::new(super::count::Count::new(vec![model.mask([0]); count], 1..=count));
        }
        let lowest = u64::from(model.lowest());
        let divides = |&bit: &usize| self.target.checked_rem(lowest + bit as u64) == Some(0);
        let divisors = bits::ones(model.union(&self.variables)).filter(divides).fold(0, |all, bit| all | 1 << bit);
        Box::new(Factors { lowest, divisors, target: self.target, differing: differing_places(model, &self.variables) })
    }
}

struct Factors {
    lowest: u64,
    divisors: Mask,
    target: u64,
    differing: Vec<u64>,
}

/// A listing of factorisations in progress.
struct Listing<'a> {
    domains: &'a [Mask],
    chosen: &'a mut [Mask],
    supports: &'a mut [Mask],
    /// The greatest product of the places from each one on.
    ceilings: &'a [u64],
    required: Mask,
    steps_left: u32,
}

impl Factors {
    fn value(&self, bit: i64) -> u64 {
        self.lowest + bit as u64
    }

    /// Tries every way for the places from `place` on to multiply to `target`. `None` if that takes too long.
    fn list(&self, listing: &mut Listing<'_>, place: usize, target: u64) -> Option<()> {
        listing.steps_left = listing.steps_left.checked_sub(1)?;
        if place == listing.domains.len() {
            listing.supports.iter_mut().zip(&*listing.chosen).for_each(|(support, value)| *support |= value);
            listing.required &= listing.chosen.iter().fold(0, |all, value| all | value);
            return Some(());
        }
        let earlier_peers = self.differing[place] & bits::up_to(place as i64 - 1);
        let options = bits::ones(earlier_peers).fold(listing.domains[place], |left, peer| left & !listing.chosen[peer]);
        for bit in bits::ones(options) {
            let rest = target / self.value(bit as i64);
            let remainder = target % self.value(bit as i64);
            if remainder == 0 && rest <= listing.ceilings[place + 1] {
                listing.chosen[place] = 1 << bit;
                self.list(listing, place + 1, rest)?;
            }
        }
        Some(())
    }
}

impl Filter for Factors {
    fn narrow(&self, domains: &mut [Mask], scratch: &mut [Mask]) -> Option<Mask> {
        let count = domains.len();
        let (ceilings, scratch) = scratch.split_at_mut(count + 1);
        let (chosen, supports) = scratch[..2 * count].split_at_mut(count);
        let mut unplaced = self.target;
        ceilings[count] = 1;
        for (place, domain) in domains.iter_mut().enumerate().rev() {
            restrict(domain, self.divisors)?;
            let highest = self.value(bits::last(*domain));
            ceilings[place] = ceilings[place + 1].saturating_mul(highest);
            if bits::is_fixed(*domain) {
                if !unplaced.is_multiple_of(highest) {
                    return None;
                }
                unplaced /= highest;
            }
        }
        if ceilings[0] < self.target {
            return None;
        }
        supports.fill(0);
        let mut listing = Listing { domains, chosen, supports, ceilings, required: Mask::MAX, steps_left: MOST_STEPS };
        if count < 64 && self.list(&mut listing, 0, self.target).is_some() {
            let required = listing.required;
            for (domain, &kept) in domains.iter_mut().zip(&*supports) {
                restrict(domain, kept)?;
            }
            return Some(required);
        }
        for domain in domains.iter_mut().filter(|domain| !bits::is_fixed(**domain)) {
            let divides = |&bit: &usize| unplaced.is_multiple_of(self.value(bit as i64));
            restrict(domain, bits::ones(*domain).filter(divides).fold(0, |all, bit| all | 1 << bit))?;
        }
        Some(0)
    }

    fn scratch_len(&self) -> usize {
        3 * self.differing.len() + 1
    }

    fn reports_required(&self) -> bool {
        true
    }
}
