//! Failed-literal probing: before any search, each value of a two-value word is tried alone. Local patterns, such as
//! those that solvers of loop puzzles know by heart, fall out of this at a fraction of the cost of searching.

use crate::bits::{self, Mask};
use crate::model::Kind;
use crate::plan::Plan;
use crate::store::{Literal, Store, TrailEntry, Word};
use std::collections::VecDeque;

pub struct Probing {
    queue: VecDeque<Word>,
    /// For each word, the values still worth trying.
    untried: Vec<Mask>,
}

impl Probing {
    /// Starts with every word that is in a truth table.
    pub fn new(plan: &Plan, store: &Store) -> Self {
        let mut probes = Self { queue: VecDeque::new(), untried: vec![0; store.domains.len()] };
        (0..plan.propagators.len()).for_each(|id| probes.add_scope(plan, store, id));
        probes
    }

    pub fn is_done(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn next(&mut self, store: &Store) -> Option<Literal> {
        loop {
            let word = *self.queue.front()?;
            let (domain, untried) = (store.domain(word), &mut self.untried[word as usize]);
            if !bits::is_fixed(domain) && domain & *untried != 0 {
                let values = bits::lowest(domain & *untried);
                *untried &= !values;
                return Some(Literal { word, values });
            }
            *untried = 0;
            self.queue.pop_front();
        }
    }

    /// What a harmless probe implied is harmless too.
    pub fn skip_implied(&mut self, store: &Store) {
        store.trail.iter().for_each(|entry| self.untried[entry.word as usize] &= entry.values);
    }

    /// A loss at the root may make the words around it fail.
    pub fn reopen_around(&mut self, plan: &Plan, store: &Store, entry: &TrailEntry) {
        for wake in &plan.wakes[entry.word] {
            bits::ones(wake.propagators).for_each(|bit| self.add_scope(plan, store, 64 * wake.index as usize + bit));
        }
    }

    fn add_scope(&mut self, plan: &Plan, store: &Store, id: usize) {
        let propagator = &plan.propagators[id];
        let scope = if matches!(propagator.kind, Kind::Truth(_)) { &plan.scopes[propagator.scope] } else { &[] };
        for &word in scope.iter().filter(|&&word| !bits::is_fixed(store.domain(word))) {
            if std::mem::replace(&mut self.untried[word as usize], store.domain(word)) == 0 {
                self.queue.push_back(word);
            }
        }
    }
}
