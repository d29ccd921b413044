//! Lines that a nondeterministic finite automaton accepts, unrolled into a layered graph.

use crate::bits::Mask;
use crate::blocks::Columns;
use crate::constraint::{Post, into_constraint};
use crate::filter::{Cost, Filter, restrict};
use crate::model::Scope;
use crate::{Int, Lit, Model, ModelError};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// The most transitions that unrolling may try, over all places of the line.
const MOST_ARCS: usize = 2_000_000;

/// Read in order, the integers can lead an automaton from a starting state to an accepting one.
#[derive(Clone, Debug)]
pub struct Nfa {
    integers: Vec<Int>,
    starts: Vec<u32>,
    /// Sorted by the state that they leave.
    transitions: Vec<(u32, RangeInclusive<i64>, u32)>,
    accepting: Vec<u32>,
}

impl Nfa {
    /// A transition is a state, the values on which it applies, and the next state. States are any numbers.
    /// It is a fault if the states that can be reached at each place have over two million transitions in all.
    pub fn new(
        integers: impl IntoIterator<Item = impl Into<Int>>,
        starts: Vec<u32>,
        mut transitions: Vec<(u32, RangeInclusive<i64>, u32)>,
        accepting: Vec<u32>,
    ) -> Self {
        transitions.retain(|(_, values, _)| !values.is_empty());
        transitions.sort_by_key(|&(from, _, to)| (from, to));
        Self { integers: integers.into_iter().map(Into::into).collect(), starts, transitions, accepting }
    }

    fn leaving(&self, state: u32) -> &[(u32, RangeInclusive<i64>, u32)] {
        let start = self.transitions.partition_point(|transition| transition.0 < state);
        let end = self.transitions.partition_point(|transition| transition.0 <= state);
        &self.transitions[start..end]
    }

    fn unroll(&self, model: &mut Model) -> Result<(Scope, Box<dyn Filter>), ModelError> {
        let mut columns = Columns::default();
        let mut arcs: Vec<Vec<Arc>> = Vec::new();
        let mut tried = 0;
        // The node of each state that the line so far can reach. The starting states share node 0.
        let mut layer: BTreeMap<u32, u32> = self.starts.iter().map(|&state| (state, 0)).collect();
        let mut nodes = 1;
        for &int in &self.integers {
            let classes = model.classify(int, self.transitions.iter().map(|(_, values, _)| values.clone()));
            let mut next_layer = BTreeMap::new();
            for block in classes.blocks.iter() {
                let mut own: Vec<Arc> = Vec::new();
                for (&state, &from) in &layer {
                    let leaving = self.leaving(state);
                    tried += leaving.len();
                    if tried > MOST_ARCS {
                        return Err(ModelError::TooLarge("an automaton unrolls to more than two million arcs"));
                    }
                    for (_, range, next) in leaving {
                        let values = block.between(classes.of(*range.start()), classes.of(*range.end()));
                        if values & model.domains[block.word as usize] == 0 {
                            continue;
                        }
                        let unused = nodes + next_layer.len() as u32;
                        let to = *next_layer.entry(*next).or_insert(unused);
                        match own.last_mut().filter(|arc| arc.from == from && arc.to == to) {
                            Some(arc) => arc.values |= values,
                            None => own.push(Arc { from, to, values }),
                        }
                    }
                }
                arcs.push(own);
            }
            columns.push(&classes.blocks);
            nodes += next_layer.len() as u32;
            layer = next_layer;
        }
        let accepting: Vec<u32> = self.accepting.iter().filter_map(|state| layer.get(state).copied()).collect();
        drop_dead_ends(&mut arcs, &accepting, nodes as usize);
        Ok(columns.into_filter(|columns| Layers { columns, arcs, accepting, nodes: nodes as usize }))
    }
}

into_constraint!(Nfa);

impl Post for Nfa {
    fn post_if(self: Box<Self>, model: &mut Model, condition: Lit) {
        match self.unroll(model) {
            Ok((scope, filter)) => model.post_filter_if(condition, scope, filter),
            Err(fault) => model.reject(fault),
        }
    }

    fn reify(self: Box<Self>, model: &mut Model) -> Lit {
        match self.unroll(model) {
            Ok((scope, filter)) => model.reify_filter(scope, filter),
            Err(fault) => {
                model.reject(fault);
                Lit::FALSE
            }
        }
    }
}

struct Arc {
    from: u32,
    to: u32,
    values: Mask,
}

fn drop_dead_ends(arcs: &mut [Vec<Arc>], accepting: &[u32], nodes: usize) {
    let mut alive = vec![false; nodes];
    accepting.iter().for_each(|&node| alive[node as usize] = true);
    for own in arcs.iter_mut().rev() {
        own.retain(|arc| alive[arc.to as usize]);
        own.iter().for_each(|arc| alive[arc.from as usize] = true);
    }
}

/// A node for each state before each integer. Node 0 is the start.
struct Layers {
    columns: Columns,
    /// For each place of the scope, the arcs that read it.
    arcs: Vec<Vec<Arc>>,
    accepting: Vec<u32>,
    nodes: usize,
}

/// A node is marked by a mask of all ones, so that the passes need no branches.
#[inline(always)]
fn mark(values: Mask) -> Mask {
    u64::from(values != 0).wrapping_neg()
}

impl Layers {
    /// Marks the nodes that lead to an accepting one. Then, place by place from the start, hands `narrow` the
    /// values that lead from a reached node to such a node, and follows the domain that it leaves.
    /// `None` if whether the line can be accepted differs from `expected`.
    #[inline(always)]
    fn sweep(
        &self,
        domains: &mut [Mask],
        scratch: &mut [Mask],
        expected: bool,
        narrow: impl Fn(usize, &mut Mask, Mask) -> Option<()>,
    ) -> Option<()> {
        scratch[..2 * self.nodes].fill(0);
        let (reached, alive) = scratch.split_at_mut(self.nodes);
        self.accepting.iter().for_each(|&node| alive[node as usize] = Mask::MAX);
        for (arcs, &domain) in self.arcs.iter().zip(&*domains).rev() {
            for arc in arcs {
                alive[arc.from as usize] |= mark(alive[arc.to as usize] & arc.values & domain);
            }
        }
        if (alive[0] != 0) != expected {
            return None;
        }
        reached[0] = Mask::MAX;
        for (place, (arcs, domain)) in self.arcs.iter().zip(domains).enumerate() {
            let useful = |arc: &Arc| reached[arc.from as usize] & alive[arc.to as usize] & arc.values;
            narrow(place, domain, arcs.iter().fold(0, |values, arc| values | useful(arc)))?;
            for arc in arcs {
                reached[arc.to as usize] |= mark(reached[arc.from as usize] & arc.values & *domain);
            }
        }
        Some(())
    }
}

impl Filter for Layers {
    fn narrow(&self, domains: &mut [Mask], scratch: &mut [Mask]) -> Option<Mask> {
        let blocks = &self.columns.blocks;
        self.sweep(domains, scratch, true, |place, domain, useful| restrict(domain, useful | !blocks[place].real))?;
        Some(0)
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

    /// From the start on, gives back every value that opens no way to an accepting node.
    fn relax(&self, domains: &mut [Mask], widest: &[Mask], scratch: &mut [Mask]) {
        self.sweep(domains, scratch, false, |place, domain, useful| {
            *domain = widest[place] & !useful;
            Some(())
        });
    }
}
