//! The places of one value form one of a list of patterns.

use crate::bits::{self, Mask};
use crate::filter::{Cost, Filter, restrict};
use crate::{Model, Rule, Value, Var};

/// The variables that take a value are exactly those of one of some patterns.
#[derive(Clone, Debug)]
pub struct Patterns {
    variables: Vec<Var>,
    value: Value,
    /// Bit sets over the variables, end to end.
    patterns: Vec<u64>,
}

/// The words in a bit set over `places` places.
fn width(places: usize) -> usize {
    places / 64 + 1
}

impl Patterns {
    /// Each pattern lists indices into `variables`. One with an index past their end can never match.
    pub fn new<P: IntoIterator<Item = usize>>(
        variables: impl IntoIterator<Item = Var>,
        value: Value,
        patterns: impl IntoIterator<Item = P>,
    ) -> Self {
        let variables = variables.into_iter().collect::<Vec<_>>();
        let mut sets = Vec::new();
        for pattern in patterns {
            let start = sets.len();
            sets.resize(start + width(variables.len()), 0);
            for place in pattern {
                let place = place.min(variables.len());
                sets[start + place / 64] |= 1 << (place % 64);
            }
        }
        Self { variables, value, patterns: sets }
    }
}

impl Rule for Patterns {
    fn scope(&self) -> &[Var] {
        &self.variables
    }

    fn holds(&self, values: &[Value]) -> bool {
        let matches = |pattern: &[u64], place: usize| {
            (pattern[place / 64] >> (place % 64) & 1 == 1) == (values.get(place) == Some(&self.value))
        };
        self.patterns.chunks(width(values.len())).any(|pattern| (0..=values.len()).all(|place| matches(pattern, place)))
    }

    fn into_filter(self: Box<Self>, model: &Model) -> Box<dyn Filter> {
        Box::new(Overlay {
            value: model.mask([self.value]),
            width: width(self.variables.len()),
            patterns: self.patterns,
        })
    }
}

struct Overlay {
    value: Mask,
    width: usize,
    patterns: Vec<u64>,
}

impl Filter for Overlay {
    fn narrow(&self, domains: &mut [Mask], scratch: &mut [Mask]) -> Option<Mask> {
        // For each 64 places: those that may hold the value, that must, that some pattern uses, and that all use.
        let sets = &mut scratch.as_chunks_mut::<4>().0[..self.width];
        sets.fill([0, 0, 0, Mask::MAX]);
        for ([possible, sure, ..], domains) in sets.iter_mut().zip(domains.chunks(64)) {
            for &domain in domains.iter().rev() {
                *possible = *possible << 1 | u64::from(domain & self.value != 0);
                *sure = *sure << 1 | u64::from(domain == self.value);
            }
        }
        let mut feasible = false;
        for pattern in self.patterns.chunks(self.width) {
            let mut clashes = 0;
            for (used, [possible, sure, ..]) in pattern.iter().zip(&*sets) {
                clashes |= used & !possible | sure & !used;
            }
            if clashes == 0 {
                for (used, [.., some, all]) in pattern.iter().zip(&mut *sets) {
                    *some |= used;
                    *all &= used;
                }
                feasible = true;
            }
        }
        if !feasible {
            return None;
        }
        for (&[possible, sure, some, all], domains) in sets.iter().zip(domains.chunks_mut(64)) {
            bits::ones(possible & !some).try_for_each(|place| restrict(&mut domains[place], !self.value))?;
            bits::ones(all & !sure).try_for_each(|place| restrict(&mut domains[place], self.value))?;
        }
        Some(0)
    }

    fn scratch_len(&self) -> usize {
        4 * self.width
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
