//! Lines that a finite automaton accepts.

use crate::bits::{self, Mask};
use crate::filter::{Cost, Filter, restrict};
use crate::{Model, Rule, Value, Var};
use std::ops::Range;

/// An automaton with more arcs than this is unrolled afresh, over the values that are left, each time it runs.
const MOST_STORED_ARCS: usize = 20_000;

/// Read in order, the values lead a deterministic automaton from state 0 to an accepting state.
#[derive(Clone)]
pub struct Automaton<S, A> {
    variables: Vec<Var>,
    step: S,
    accepts: A,
}

impl<S, A> Automaton<S, A>
where
    S: Fn(usize, u16, Value) -> Option<u16> + Send + Sync + 'static,
    A: Fn(u16) -> bool + Send + Sync + 'static,
{
    /// `step(place, state, value)` gives the next state, or `None` to reject. Keep the states small numbers.
    pub fn new(variables: impl IntoIterator<Item = Var>, step: S, accepts: A) -> Self {
        Self { variables: variables.into_iter().collect(), step, accepts }
    }

    /// The arcs that can be reached over these domains; `None` if there are more than `most`.
    fn unroll(&self, domains: &[Mask], lowest: Value, most: usize) -> Option<Unrolled> {
        // For each node its state, and for each state its latest node.
        let mut states = vec![0u16];
        let mut nodes = Vec::<u32>::new();
        let mut arcs = Vec::<Arc>::new();
        let mut layers = Vec::new();
        let mut sources = 0..1;
        for (place, &domain) in domains.iter().enumerate() {
            let first_arc = arcs.len();
            for from in sources.clone() {
                for bit in bits::ones(domain) {
                    let Some(state) = (self.step)(place, states[from], lowest + bit as Value) else { continue };
                    nodes.resize(nodes.len().max(usize::from(state) + 1), 0);
                    let node = &mut nodes[usize::from(state)];
                    if (*node as usize) < sources.end {
                        *node = states.len() as u32;
                        states.push(state);
                    }
                    match arcs.last_mut().filter(|arc| (arc.from, arc.to) == (from as u32, *node)) {
                        Some(arc) => arc.values |= 1 << bit,
                        None => arcs.push(Arc { from: from as u32, to: *node, values: 1 << bit }),
                    }
                }
                if arcs.len() > most {
                    return None;
                }
            }
            layers.push(first_arc..arcs.len());
            sources = sources.end..states.len();
        }
        let accepting = sources.filter(|&node| (self.accepts)(states[node])).collect();
        Some(Unrolled { arcs, layers, accepting, nodes: states.len() }.without_dead_ends())
    }
}

impl<S, A> std::fmt::Debug for Automaton<S, A> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Automaton").field(&self.variables).finish()
    }
}

impl<S, A> Rule for Automaton<S, A>
where
    S: Fn(usize, u16, Value) -> Option<u16> + Send + Sync + 'static,
    A: Fn(u16) -> bool + Send + Sync + 'static,
{
    fn scope(&self) -> &[Var] {
        &self.variables
    }

    fn holds(&self, values: &[Value]) -> bool {
        values
            .iter()
            .enumerate()
            .try_fold(0, |state, (place, &value)| (self.step)(place, state, value))
            .is_some_and(&self.accepts)
    }

    fn into_filter(self: Box<Self>, model: &Model) -> Box<dyn Filter> {
        let domains: Vec<Mask> = self.variables.iter().map(|&variable| model.domain(variable)).collect();
        match self.unroll(&domains, model.lowest(), MOST_STORED_ARCS) {
            Some(unrolled) => Box::new(unrolled),
            None => Box::new(Lazy { automaton: *self, lowest: model.lowest() }),
        }
    }
}

#[derive(Clone, Copy)]
struct Arc {
    from: u32,
    to: u32,
    values: Mask,
}

/// A layered graph with a node for each state at each place. Node 0 is the start.
struct Unrolled {
    arcs: Vec<Arc>,
    layers: Vec<Range<usize>>,
    accepting: Vec<usize>,
    nodes: usize,
}

impl Unrolled {
    fn without_dead_ends(mut self) -> Self {
        let mut alive = vec![false; self.nodes];
        self.accepting.iter().for_each(|&node| alive[node] = true);
        self.arcs.iter().rev().for_each(|arc| alive[arc.from as usize] |= alive[arc.to as usize]);
        let mut kept = Vec::new();
        for layer in &mut self.layers {
            let start = kept.len();
            kept.extend(self.arcs[layer.clone()].iter().filter(|arc| alive[arc.to as usize]));
            *layer = start..kept.len();
        }
        Self { arcs: kept, ..self }
    }
}

impl Filter for Unrolled {
    fn narrow(&self, domains: &mut [Mask], scratch: &mut [Mask]) -> Option<Mask> {
        // Each node is marked by a mask of all ones, so that both passes need no branches.
        scratch[..2 * self.nodes].fill(0);
        let (reached, alive) = scratch.split_at_mut(self.nodes);
        let mark = |values: Mask| u64::from(values != 0).wrapping_neg();
        reached[0] = Mask::MAX;
        for (layer, &domain) in self.layers.iter().zip(&*domains) {
            for arc in &self.arcs[layer.clone()] {
                reached[arc.to as usize] |= mark(reached[arc.from as usize] & arc.values & domain);
            }
        }
        self.accepting.iter().for_each(|&node| alive[node] = Mask::MAX);
        for (layer, domain) in self.layers.iter().zip(domains).rev() {
            let mut supported = 0;
            for arc in &self.arcs[layer.clone()] {
                let values = reached[arc.from as usize] & alive[arc.to as usize] & arc.values & *domain;
                alive[arc.from as usize] |= mark(values);
                supported |= values;
            }
            restrict(domain, supported)?;
        }
        (alive[0] != 0).then_some(0)
    }

    fn scratch_len(&self) -> usize {
        2 * self.nodes
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}

struct Lazy<S, A> {
    automaton: Automaton<S, A>,
    lowest: Value,
}

impl<S, A> Filter for Lazy<S, A>
where
    S: Fn(usize, u16, Value) -> Option<u16> + Send + Sync + 'static,
    A: Fn(u16) -> bool + Send + Sync + 'static,
{
    fn narrow(&self, domains: &mut [Mask], _: &mut [Mask]) -> Option<Mask> {
        // A fixed line has one arc a place, so it is always checked.
        match self.automaton.unroll(domains, self.lowest, MOST_STORED_ARCS.max(domains.len())) {
            Some(unrolled) => unrolled.narrow(domains, &mut vec![0; unrolled.scratch_len()]),
            None => Some(0),
        }
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn relax(&self, _: &mut [Mask], _: &[Mask], _: &mut [Mask]) {}
}
