//! Finite automata over numbers.

use crate::Number;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// A finite automaton, which need not be deterministic. Its states are numbers, and it starts in state 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Automaton {
    transitions: Vec<(u32, RangeInclusive<Number>, u32)>,
    accepting: Vec<u32>,
}

impl Automaton {
    /// Each transition is a state, the values that it reads, and the next state. Any other value is rejected.
    pub fn new(
        transitions: impl IntoIterator<Item = (u32, RangeInclusive<Number>, u32)>,
        accepting: impl IntoIterator<Item = u32>,
    ) -> Self {
        Self { transitions: transitions.into_iter().collect(), accepting: accepting.into_iter().collect() }
    }

    /// Its transitions.
    pub fn transitions(&self) -> &[(u32, RangeInclusive<Number>, u32)] {
        &self.transitions
    }

    /// The states in which it may end.
    pub fn accepting(&self) -> &[u32] {
        &self.accepting
    }

    /// Whether some way of reading the values ends in an accepting state.
    pub fn accepts(&self, values: impl IntoIterator<Item = Number>) -> bool {
        self.accepts_some(values.into_iter().map(|value| (value, value)))
    }

    /// Whether it accepts some values that each lie between a lowest and a highest.
    pub(crate) fn accepts_some(&self, bounds: impl IntoIterator<Item = (Number, Number)>) -> bool {
        let mut states = BTreeSet::from([0]);
        for (low, high) in bounds {
            let overlaps = |read: &RangeInclusive<Number>| low.max(*read.start()) <= high.min(*read.end());
            let taken = self.transitions.iter().filter(|(from, read, _)| states.contains(from) && overlaps(read));
            states = taken.map(|&(_, _, to)| to).collect();
        }
        self.accepting.iter().any(|state| states.contains(state))
    }
}
