//! All-different by bipartite matching (Régin's filter), on bit sets.
//!
//! On groups of nine it saves dead ends but doubles the cost of each, so it starts at ten.

use crate::bits::{self, Mask};
use crate::filter::{Cost, Filter};

const UNMATCHED: u8 = u8::MAX;

/// Removes every value that no matching of the variables to different values uses.
pub(crate) struct Matching;

/// Which place holds each value.
struct Owners {
    places: [u8; 64],
    taken: Mask,
}

impl Owners {
    /// A matching of every place, or else a set of values that are all that more places can take.
    fn find(domains: &[Mask]) -> Result<Self, Mask> {
        let mut owners = Self { places: [UNMATCHED; 64], taken: 0 };
        for place in 0..domains.len() {
            let mut visited = 0;
            if !owners.augment(domains, place, &mut visited) {
                return Err(visited);
            }
        }
        Ok(owners)
    }

    fn augment(&mut self, domains: &[Mask], place: usize, visited: &mut Mask) -> bool {
        let free = bits::lowest(domains[place] & !self.taken);
        self.taken |= free;
        let mut found = (free != 0).then(|| free.trailing_zeros() as usize);
        while found.is_none() && domains[place] & !*visited != 0 {
            let value = (domains[place] & !*visited).trailing_zeros() as usize;
            *visited |= 1 << value;
            found = self.augment(domains, self.places[value].into(), visited).then_some(value);
        }
        if let Some(value) = found {
            self.places[value] = place as u8;
        }
        found.is_some()
    }

    /// The values among `within` that `start` leads to, where a value leads to all that its owner could take.
    fn reach(&self, domains: &[Mask], start: Mask, within: Mask) -> Mask {
        let mut reached = start;
        let mut done = 0;
        while reached != done {
            let fresh = reached & !done;
            done = reached;
            reached |= bits::ones(fresh).fold(0, |next, value| next | domains[self.places[value] as usize]) & within;
        }
        reached
    }

    /// The values among `within` that lead to `goal`.
    fn reaching(&self, domains: &[Mask], mut goal: Mask, within: Mask) -> Mask {
        loop {
            let before = goal;
            for value in bits::ones(within & !goal) {
                goal |= u64::from(domains[self.places[value] as usize] & goal != 0) << value;
            }
            if goal == before {
                return goal;
            }
        }
    }
}

impl Filter for Matching {
    fn narrow(&self, domains: &mut [Mask], _: &mut [Mask]) -> Option<Mask> {
        let owners = Owners::find(domains).ok()?;
        // The values that are free, or that their owners can give up for a free one.
        let releasable = owners.reaching(domains, !owners.taken, owners.taken);
        let mut left = !releasable;
        for value in bits::ones(owners.taken) {
            let domain = &mut domains[owners.places[value] as usize];
            left &= !bits::if_fixed(*domain);
            *domain &= if releasable >> value & 1 == 1 { releasable } else { Mask::MAX };
        }
        // The rest fall into strongly connected components, and a place keeps only the values of its own.
        while left != 0 {
            let seed = bits::lowest(left);
            let component = owners.reaching(domains, seed, owners.reach(domains, seed, left));
            bits::ones(component).for_each(|value| domains[owners.places[value] as usize] &= component);
            left &= !component;
        }
        Some(0)
    }

    fn cost(&self) -> Cost {
        Cost::Optional
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    /// Keeps only a Hall set narrow: one more place than there are values that they can take.
    fn relax(&self, domains: &mut [Mask], widest: &[Mask], _: &mut [Mask]) {
        let Err(values) = Owners::find(domains) else { return };
        let mut needed = values.count_ones() + 1;
        for (domain, &wide) in domains.iter_mut().zip(widest) {
            let in_hall_set = needed > 0 && *domain & !values == 0;
            needed -= u32::from(in_hall_set);
            *domain = if in_hall_set { wide & values } else { wide };
        }
    }
}
