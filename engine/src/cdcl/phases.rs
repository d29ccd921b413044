//! Phases: for each word, the values that CDCL tries first. Targets and rephasing follow CaDiCaL.

use crate::bits::{self, Mask};
use crate::store::{Literal, Store};

pub struct Phases {
    /// The value that each word had when it was last undone.
    pub saved: Vec<Mask>,
    /// The value that it had in the deepest assignment without a conflict.
    pub target: Vec<Mask>,
    /// The length of that assignment's trail.
    target_depth: usize,
}

impl Phases {
    pub fn new(words: usize) -> Self {
        Self { saved: vec![0; words], target: vec![0; words], target_depth: 0 }
    }

    /// Lets the next assignment replace the target, however shallow it is.
    pub fn reopen_target(&mut self) {
        self.target_depth = 0;
    }

    pub fn forget_target(&mut self) {
        self.target.fill(0);
        self.target_depth = 0;
    }

    /// At a conflict, makes the levels below it the target if they go deeper than that.
    pub fn update_target(&mut self, store: &Store) {
        let consistent = store.level_start(store.level());
        if consistent <= self.target_depth {
            return;
        }
        self.target_depth = consistent;
        for entry in &store.trail[..consistent] {
            let domain = store.domain(entry.word);
            if bits::is_fixed(domain) && (store.latest[entry.word as usize] as usize) < consistent {
                self.target[entry.word as usize] = domain;
            }
        }
    }

    /// Starts afresh from what a local search has found.
    pub fn adopt(&mut self, literals: &[Literal]) {
        for literal in literals {
            self.saved[literal.word as usize] = literal.values;
        }
        self.forget_target();
    }
}
