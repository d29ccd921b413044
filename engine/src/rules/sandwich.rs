//! The sum between two marker values.

use super::digit_sets::cage;
use super::linear::Linear;
use crate::bits::{self, Mask};
use crate::filter::{Cost, Filter, restrict};
use crate::{Model, Rule, Value, Var};

/// Each of two crust values occurs once in a line, and the values between them add up to a target.
#[derive(Clone, Debug)]
pub struct Sandwich {
    line: Vec<Var>,
    crusts: [Value; 2],
    target: u64,
}

impl Sandwich {
    /// The values between the two `crusts`, which must be different, add up to `target`.
    pub fn new(line: impl IntoIterator<Item = Var>, crusts: [Value; 2], target: u64) -> Self {
        Self { line: line.into_iter().collect(), crusts, target }
    }
}

impl Rule for Sandwich {
    fn scope(&self) -> &[Var] {
        &self.line
    }

    fn holds(&self, values: &[Value]) -> bool {
        let places: Vec<usize> = (0..values.len()).filter(|&place| self.crusts.contains(&values[place])).collect();
        let &[start, end] = places.as_slice() else { return false };
        values[start] != values[end] && values[start + 1..end].iter().map(|&v| u64::from(v)).sum::<u64>() == self.target
    }

    fn into_filter(self: Box<Self>, model: &Model) -> Box<dyn Filter> {
        let crusts = model.mask(self.crusts);
        let distinct = model.must_all_differ(&self.line);
        let inner = model.union(&self.line) & !crusts;
        let filling = |length: usize| -> Box<dyn Filter> {
            let target = self.target.min(1 << 32) as i64 - length as i64 * i64::from(model.lowest());
            if distinct { cage(inner, length, target) } else { Box::new(Linear::plain(length, target)) }
        };
        let lengths = if crusts.count_ones() == 2 { self.line.len().saturating_sub(1) } else { 0 };
        let fits = |(length, filling): &(usize, Box<dyn Filter>)| {
            (inner != 0 || *length == 0)
                && filling.narrow(&mut vec![inner; *length], &mut vec![0; filling.scratch_len()]).is_some()
        };
        let fillings = (0..lengths).map(|length| (length, filling(length))).filter(fits).collect();
        Box::new(Placements { crusts, places: self.line.len(), fillings })
    }
}

/// Tries each pair of places for the crusts.
struct Placements {
    crusts: Mask,
    places: usize,
    /// How many values can lie between them, each with the filter for those values.
    fillings: Vec<(usize, Box<dyn Filter>)>,
}

impl Placements {
    /// The crusts that each of two places can take if the other takes the other.
    fn ends(&self, start: Mask, end: Mask) -> [Mask; 2] {
        let opposite = |mask: Mask| if bits::is_fixed(mask) && mask != 0 { self.crusts & !mask } else { mask };
        let start = start & self.crusts;
        let end = end & self.crusts;
        [start & opposite(end), end & opposite(start)]
    }
}

impl Filter for Placements {
    fn narrow(&self, domains: &mut [Mask], scratch: &mut [Mask]) -> Option<Mask> {
        self.fillings.first()?;
        let (supports, scratch) = scratch.split_at_mut(domains.len());
        let (trial, scratch) = scratch.split_at_mut(domains.len());
        supports.fill(0);
        let is_crust = |domain: &Mask| domain & !self.crusts == 0;
        let sure_crusts = domains.iter().filter(|domain| is_crust(domain)).count();
        // Everything before the latest start and after the earliest end is outside in some placement.
        let mut latest_start = 0;
        let mut earliest_end = usize::MAX;
        for start in (0..domains.len()).filter(|&start| domains[start] & self.crusts != 0) {
            let placements = self.fillings.iter().map(|(length, filling)| (filling, start + 1 + length));
            for (filling, end) in placements.take_while(|&(_, end)| end < self.places) {
                let ends = self.ends(domains[start], domains[end]);
                let sure_at_ends = usize::from(is_crust(&domains[start])) + usize::from(is_crust(&domains[end]));
                if ends[0] == 0 || sure_at_ends < sure_crusts {
                    continue;
                }
                let inside = &mut trial[start + 1..end];
                inside
                    .iter_mut()
                    .zip(&domains[start + 1..end])
                    .for_each(|(values, domain)| *values = domain & !self.crusts);
                if filling.narrow(inside, scratch).is_some() {
                    [trial[start], trial[end]] = ends;
                    (start..=end).for_each(|place| supports[place] |= trial[place]);
                    latest_start = start;
                    earliest_end = earliest_end.min(end);
                }
            }
        }
        if earliest_end == usize::MAX {
            return None;
        }
        for (place, (domain, &support)) in domains.iter_mut().zip(&*supports).enumerate() {
            restrict(domain, support | if place < latest_start || place > earliest_end { !self.crusts } else { 0 })?;
        }
        Some(0)
    }

    fn scratch_len(&self) -> usize {
        let inner = self.fillings.iter().map(|(_, filling)| filling.scratch_len()).max();
        inner.map_or(0, |inner| inner + 2 * self.places)
    }

    fn cost(&self) -> Cost {
        Cost::High
    }
}
