//! Failed-literal probing: before any search, each value of a yes-or-no word is tried alone.
//!
//! It finds the local patterns that people know by heart, at a fraction of the cost of searching.

use crate::Heuristic;
use crate::bits::{self, Mask};
use crate::model::Kind;
use crate::plan::Plan;
use crate::store::{Literal, Store, Word};
use std::collections::VecDeque;

pub struct Probing {
    queue: VecDeque<Word>,
    /// For each word, the values still worth trying.
    untried: Vec<Mask>,
    /// Whether the decision at level 1, if there is one, is a probe.
    pub is_trying: bool,
}

impl Probing {
    /// Starts with the yes-or-no words of the rules that want it.
    pub fn new(plan: &Plan, store: &Store) -> Self {
        let mut probing = Self { queue: VecDeque::new(), untried: vec![0; store.domains.len()], is_trying: false };
        let is_wanted = plan.config.uses(Heuristic::Probing) && !store.is_probed;
        for propagator in plan.propagators.iter().filter(|_| is_wanted) {
            if matches!(&propagator.kind, Kind::Global(rule) if rule.wants_probing()) {
                plan.scopes[propagator.scope].iter().for_each(|&word| probing.add(store, word));
            }
        }
        probing
    }

    pub fn is_done(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn next(&mut self, store: &Store) -> Option<Literal> {
        while let Some(&word) = self.queue.front() {
            let domain = store.domain(word);
            let untried = &mut self.untried[word as usize];
            if !bits::is_fixed(domain) && domain & *untried != 0 {
                let values = bits::lowest(domain & *untried);
                *untried &= !values;
                self.is_trying = true;
                return Some(Literal { word, values });
            }
            *untried = 0;
            self.queue.pop_front();
        }
        self.is_trying = false;
        None
    }

    /// What a probe implied without failing would not fail either.
    pub fn skip_implied(&mut self, store: &Store) {
        for entry in &store.trail {
            self.untried[entry.word as usize] &= entry.values;
        }
    }

    /// A removal at the root may make the words around it fail.
    pub fn reopen_around(&mut self, plan: &Plan, store: &Store, word: Word) {
        plan.links().for_each_reader(word, |id| {
            if let Kind::Global(rule) = &plan.propagators[id].kind {
                rule.visit_neighbours(word, store, &mut |near| self.add(store, near));
            }
        });
    }

    fn add(&mut self, store: &Store, word: Word) {
        let domain = store.domain(word);
        if bits::is_fixed(domain) || !bits::is_fixed(domain ^ bits::lowest(domain)) {
            return;
        }
        if self.untried[word as usize] == 0 {
            self.queue.push_back(word);
        }
        self.untried[word as usize] = domain;
    }
}
