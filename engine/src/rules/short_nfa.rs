//! Automata of at most 64 states over yes-or-no variables, where a set of states is one machine word.
//!
//! Transitions that move on by the same number of states are taken together, by one shift. An automaton that counts
//! along a line has only two or three such moves.

use crate::bits::Mask;
use crate::filter::{Cost, Filter};
use crate::model::Scope;
use crate::store::NONE;
use crate::{Lit, Model, Var};
use smallvec::SmallVec;
use std::ops::RangeInclusive;

const MOST_MOVES: usize = 8;

/// From each state in `sources`, reading the bit leads to the state so many further on, counting round from 63 to 0.
#[derive(Clone, Copy)]
struct Move {
    bit: u32,
    distance: u32,
    sources: u64,
}

impl Model {
    /// Like posting an [`Nfa`](super::Nfa) that starts in state 0, under a condition, with far less work. Posts nothing
    /// and returns false unless the automaton is simple enough.
    #[doc(hidden)]
    pub fn post_short_nfa(
        &mut self,
        variables: &[Var],
        transitions: &[(u32, RangeInclusive<i32>, u32)],
        accepting: &[u32],
        condition: Lit,
    ) -> bool {
        let narrow_word = |variable: &Var| {
            let word = self.variables.get(variable.index()).copied().filter(|&word| word != NONE)?;
            (self.domains[word as usize] <= 0b11).then_some(word)
        };
        let Some(scope) = variables.iter().map(narrow_word).collect::<Option<Scope>>() else { return false };
        let mut moves: SmallVec<[Move; MOST_MOVES]> = SmallVec::new();
        for (from, read, to) in transitions {
            if *from.max(to) > 63 || moves.len() > MOST_MOVES {
                return false;
            }
            let distance = to.wrapping_sub(*from) % 64;
            for bit in (0..2).filter(|&bit| read.contains(&(i32::from(self.lowest()) + bit as i32))) {
                match moves.iter_mut().find(|known| known.bit == bit && known.distance == distance) {
                    Some(known) => known.sources |= 1 << from,
                    None => moves.push(Move { bit, distance, sources: 1 << from }),
                }
            }
        }
        let accepting = accepting.iter().filter(|&&state| state < 64).fold(0, |states, state| states | 1 << state);
        let len = scope.len();
        self.post_filter_if(condition, scope, Box::new(ShortNfa { moves, accepting, len }));
        true
    }
}

struct ShortNfa {
    moves: SmallVec<[Move; MOST_MOVES]>,
    accepting: u64,
    len: usize,
}

/// All ones if the domain has the bit.
#[inline(always)]
fn if_has(domain: Mask, bit: u32) -> u64 {
    (domain >> bit & 1).wrapping_neg()
}

impl ShortNfa {
    /// For each place, the states after it from which the rest can be accepted. Says whether the whole can.
    #[inline(always)]
    fn look_back(&self, domains: &[Mask], viable: &mut [u64]) -> bool {
        let mut states = self.accepting;
        for (&domain, viable) in domains.iter().zip(viable).rev() {
            *viable = states;
            let before = |step: &Move| states.rotate_right(step.distance) & step.sources & if_has(domain, step.bit);
            states = self.moves.iter().fold(0, |all, step| all | before(step));
        }
        states & 1 == 1
    }

    /// The states that reading each bit leads to.
    #[inline(always)]
    fn after(&self, states: u64) -> [u64; 2] {
        let mut reached = [0; 2];
        for step in &self.moves {
            reached[step.bit as usize % 2] |= (states & step.sources).rotate_left(step.distance);
        }
        reached
    }
}

/// The bits that lead to a viable state.
#[inline(always)]
fn leading_on(reached: [u64; 2], viable: u64) -> Mask {
    Mask::from(reached[0] & viable != 0) | Mask::from(reached[1] & viable != 0) << 1
}

#[inline(always)]
fn reached_by(reached: [u64; 2], domain: Mask) -> u64 {
    reached[0] & if_has(domain, 0) | reached[1] & if_has(domain, 1)
}

impl Filter for ShortNfa {
    fn narrow(&self, domains: &mut [Mask], viable: &mut [Mask]) -> Option<Mask> {
        if !self.look_back(domains, viable) {
            return None;
        }
        let mut states = 1;
        for (domain, &viable) in domains.iter_mut().zip(&*viable) {
            let reached = self.after(states);
            *domain &= leading_on(reached, viable);
            states = reached_by(reached, *domain);
        }
        Some(0)
    }

    fn scratch_len(&self) -> usize {
        self.len
    }

    fn cost(&self) -> Cost {
        Cost::Medium
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    /// Place by place, gives back every value that opens no way to accept.
    fn relax(&self, domains: &mut [Mask], widest: &[Mask], viable: &mut [Mask]) {
        if self.look_back(domains, viable) {
            return;
        }
        let mut states = 1;
        for ((domain, &wide), &viable) in domains.iter_mut().zip(widest).zip(&*viable) {
            let reached = self.after(states);
            *domain = wide & !leading_on(reached, viable);
            states = reached_by(reached, *domain);
        }
    }
}
