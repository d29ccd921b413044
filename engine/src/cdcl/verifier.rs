//! Replaying reasons during a real search, as Pumpkin does: a reason and the opposite of its conclusion must fail.
//!
//! A wrong reason loses solutions silently, so tests switch this on. It calls no code that gives reasons.

use crate::bits::{self, Mask};
use crate::filter::Filter;
use crate::model::Kind;
use crate::plan::Plan;
use crate::reason::Past;
use crate::store::{Cause, NONE, Removal, Store, TrailEntry, Word};

/// Propagation refutes nearly every reason at once. One that survives this many guesses is taken to be wrong.
const MOST_GUESSES: u32 = 100_000;

pub struct Verifier {
    /// At its first fixpoint between calls.
    store: Store,
}

impl Verifier {
    pub fn new(root: &Store) -> Self {
        let mut store = root.clone();
        store.backs_off = false;
        Self { store }
    }

    /// Panics unless `reason` held in `past`, and implies that the entry's word takes none of `values`.
    #[cold]
    pub fn verify(&mut self, plan: &Plan, past: &Past<'_>, entry: &TrailEntry, values: Mask, reason: &[Removal]) {
        let mut domains = past.root.to_vec();
        for removal in reason {
            let was_lost = past.domain(removal.word) & removal.values == 0;
            assert!(was_lost, "wrong reason: {removal:?} had not happened before {entry:?}");
            domains[removal.word as usize] &= !removal.values;
        }
        if entry.word != NONE {
            domains[entry.word as usize] &= values;
        }
        // A clause is its own reason. It may rest on solutions already found, so the rules need not imply it.
        if entry.cause.source == Cause::CLAUSE || domains.contains(&0) {
            return;
        }
        let mut guesses_left = MOST_GUESSES;
        let refuted = match own_filter(plan, entry.cause) {
            Some((filter, scope)) => {
                let places = scope.iter().map(|&word| domains[word as usize]).collect();
                Local { plan, filter, scope }.refutes(places, &mut guesses_left)
            }
            None => self.refutes(plan, &domains, &mut guesses_left),
        };
        assert!(refuted, "wrong reason: {reason:?} does not rule out {values:#b} for {entry:?}");
    }

    /// Whether the whole model has no solution within these domains.
    fn refutes(&mut self, plan: &Plan, domains: &[Mask], guesses_left: &mut u32) -> bool {
        self.store.push_level();
        let fits =
            domains.iter().zip(0..).all(|(&domain, word)| self.store.keep(word, domain, Cause::DECISION).is_ok());
        let refuted = !fits || self.search_fails(plan, guesses_left);
        self.store.backtrack(0);
        refuted
    }

    fn search_fails(&mut self, plan: &Plan, guesses_left: &mut u32) -> bool {
        let level = self.store.level();
        let mut guesses = Vec::new();
        loop {
            if self.store.propagate(plan, &mut ()).is_ok() {
                let smallest = self.store.open_words().min_by_key(|&word| self.store.domain(word).count_ones());
                let Some(word) = smallest.filter(|_| *guesses_left > 0) else { return false };
                let value = bits::lowest(self.store.domain(word));
                *guesses_left -= 1;
                guesses.push((word, value));
                self.store.push_level();
                self.store.keep(word, value, Cause::DECISION).expect("the word is open");
            } else {
                let Some((word, value)) = guesses.pop() else { return true };
                self.store.backtrack(level + guesses.len() as u32);
                self.store.keep(word, !value, Cause::DECISION).expect("the word is open");
            }
        }
    }
}

/// The filter behind a removal from its own scope. Its reasons get no help from other rules but peers.
fn own_filter(plan: &Plan, cause: Cause) -> Option<(&dyn Filter, &[Word])> {
    let propagator = plan.propagators.get(cause.source as usize)?;
    let scope = &plan.scopes[propagator.scope];
    match &propagator.kind {
        Kind::Filter(filter) if cause.tag == 0 => Some((filter.as_ref(), scope)),
        Kind::Filter(_) | Kind::House(_) | Kind::Global(_) => None,
    }
}

/// One filter, and the knowledge of which of its words differ, which it may have used.
struct Local<'a> {
    plan: &'a Plan,
    filter: &'a dyn Filter,
    scope: &'a [Word],
}

impl Local<'_> {
    /// Whether the filter's rule has no solution within these domains.
    fn refutes(&self, mut domains: Vec<Mask>, guesses_left: &mut u32) -> bool {
        let was_fixed = domains.iter().all(|&domain| bits::is_fixed(domain));
        let outcome = self.filter.narrow(&mut domains, &mut vec![0; self.filter.scratch_len()]);
        if outcome.is_none() || domains.contains(&0) || self.has_clash(&domains) {
            return true;
        }
        if was_fixed || *guesses_left == 0 {
            return false;
        }
        *guesses_left -= 1;
        let Some(place) = domains.iter().position(|&domain| !bits::is_fixed(domain)) else {
            // A filter need only be exact when it starts from fixed domains.
            return self.refutes(domains, guesses_left);
        };
        bits::ones(domains[place]).all(|bit| {
            let mut narrower = domains.clone();
            narrower[place] = 1 << bit;
            self.refutes(narrower, guesses_left)
        })
    }

    /// Whether two peers are fixed to one value, or one word to two.
    fn has_clash(&self, domains: &[Mask]) -> bool {
        let fixed = self.scope.iter().zip(domains).filter(|&(_, &domain)| bits::is_fixed(domain));
        fixed.clone().any(|(&word, value)| {
            let clashes = |(other, other_value): (&Word, &Mask)| {
                if *other == word {
                    value != other_value
                } else {
                    value == other_value && self.plan.links().peers[word].contains(other)
                }
            };
            fixed.clone().any(clashes)
        })
    }
}
