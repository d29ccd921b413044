//! Why a removal happened, worked out only when a conflict asks.
//!
//! A reason is a list of earlier removals that, with the rules, imply it. Anything lost before the search began
//! may be left out or put in freely.

use crate::bits::{self, Mask};
use crate::filter::Filter;
use crate::model::Kind;
use crate::plan::Plan;
use crate::store::{Cause, Removal, Store, TrailEntry, Word};

/// The store as it was just before one trail position.
pub struct Past<'a> {
    pub store: &'a Store,
    /// The domains that need no reason.
    pub root: &'a [Mask],
    pub position: usize,
}

impl Past<'_> {
    #[inline]
    pub fn domain(&self, word: Word) -> Mask {
        let mut domain = self.store.domain(word);
        let mut position = self.store.latest[word as usize] as usize;
        while position >= self.position
            && let Some(entry) = self.store.trail.get(position)
        {
            domain |= entry.values;
            position = entry.previous as usize;
        }
        domain
    }

    /// The values that the reason for a propagator's or a peer's removal rules out, which can be more than were left.
    pub fn covered(plan: &Plan, entry: &TrailEntry) -> Mask {
        match plan.propagators.get(entry.cause.source as usize).map(|propagator| &propagator.kind) {
            Some(Kind::House(_)) => !(1 << entry.cause.tag),
            _ => entry.values,
        }
    }

    /// Appends the reason why `values` left the word of an entry, or why a propagator failed.
    pub fn explain(
        &self,
        plan: &Plan,
        entry: &TrailEntry,
        values: Mask,
        scratch: &mut [Mask],
        reason: &mut Vec<Removal>,
    ) {
        let Cause { source, tag } = entry.cause;
        if source == Cause::PEER {
            return reason.push(Removal { word: tag, values: !entry.values });
        }
        let propagator = &plan.propagators[source as usize];
        let scope = &plan.scopes[propagator.scope];
        let removed = |place: usize| if scope[place] == entry.word { values } else { Mask::MAX };
        match &propagator.kind {
            Kind::House(_) => {
                let others =
                    scope.iter().filter(|&&word| word != entry.word && self.root[word as usize] >> tag & 1 == 1);
                reason.extend(others.map(|&word| Removal { word, values: 1 << tag }));
            }
            Kind::Global(rule) => rule.explain(entry.word, values, tag, self, reason),
            Kind::Filter(filter) if tag == 0 => self.refute(filter.as_ref(), scope, removed, scratch, reason),
            Kind::Filter(filter) => {
                let seen = plan.links().seen_places[tag as usize - 1];
                for bit in bits::ones(values) {
                    self.refute(filter.as_ref(), scope, |place| !((seen >> place & 1) << bit), scratch, reason);
                }
            }
        }
    }

    /// Appends removals under which the filter has no solution once each place is held to `supposed`.
    fn refute(
        &self,
        filter: &(impl Filter + ?Sized),
        scope: &[Word],
        supposed: impl Fn(usize) -> Mask,
        scratch: &mut [Mask],
        reason: &mut Vec<Removal>,
    ) {
        let (domains, scratch) = scratch.split_at_mut(scope.len());
        let (widest, scratch) = scratch.split_at_mut(scope.len());
        for (place, &word) in scope.iter().enumerate() {
            widest[place] = self.root[word as usize] & supposed(place);
            domains[place] = self.domain(word) & widest[place];
            if domains[place] == 0 {
                return reason.push(Removal { word, values: widest[place] });
            }
        }
        filter.relax(domains, widest, scratch);
        let lost =
            scope.iter().enumerate().map(|(place, &word)| Removal { word, values: widest[place] & !domains[place] });
        reason.extend(lost.filter(|removal| removal.values != 0));
    }
}
