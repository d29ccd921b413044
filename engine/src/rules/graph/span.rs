//! If other rules leave a connected graph only a few nodes, those lie close together.
//!
//! Neither rule can see that alone, and a search would have to learn it anew for every place in the graph.

use super::distance::{NodeSet, cite_too_far, mark_within};
use super::network::{Network, View, forbid};
use super::refutation::Refutation;
use crate::Model;
use crate::bits::Mask;
use crate::filter::{Cost, Global, Run};
use crate::model::Kind;
use crate::reason::Past;
use crate::store::{Cause, Conflict, Literal, Removal, Store, Word};
use std::sync::Arc;

/// What a model's rules have said that bears on this, in whatever order they were posted.
#[derive(Default)]
pub struct Spans {
    connected: Vec<Arc<Network>>,
    /// Literals, and the most of them that can hold.
    limits: Vec<(Vec<Literal>, usize)>,
}

/// A higher limit rules out too few nodes to pay for the propagator.
fn is_few(most: usize, of: usize) -> bool {
    of > 8 && most <= of / 3
}

impl Spans {
    pub(super) fn note_connected(&mut self, network: Arc<Network>) {
        self.connected.push(network);
    }

    /// Takes note that the model's rules let at most this many of the literals hold.
    pub fn note_at_most(&mut self, most: usize, literals: impl Iterator<Item = Literal>) {
        if is_few(most, literals.size_hint().1.unwrap_or(0)) {
            self.limits.push((literals.collect(), most));
        }
    }

    /// Posts a propagator for each connected graph that a limit applies to.
    pub fn post(self, model: &mut Model) {
        for network in self.connected {
            let limits = self.limits.iter().filter(|(literals, _)| 2 * literals.len() > network.node_count());
            let most = limits.map(|(literals, most)| most_nodes(&network, literals, *most, &model.domains)).min();
            if let Some(most) = most.filter(|&most| is_few(most, network.node_count())) {
                let span = Span { network: network.clone(), most: most as u32 };
                model.post_kind(network.scope(), Kind::Global(Box::new(span)));
            }
        }
    }
}

/// The most nodes that can be present, if at most `most` of the literals hold.
fn most_nodes(network: &Network, literals: &[Literal], most: usize, domains: &[Mask]) -> usize {
    let key = |literal: Literal| (literal.word, literal.values & domains[literal.word as usize]);
    let open = literals.iter().filter(|literal| literal.is_undecided(domains));
    let mut keys: Vec<(Word, Mask)> = open.map(|&literal| key(literal)).collect();
    keys.sort_unstable();
    // Each literal accounts for one node.
    let mut is_matched = vec![false; keys.len()];
    let mut matches = |key| keys.binary_search(&key).is_ok_and(|at| !std::mem::replace(&mut is_matched[at], true));
    let holding = literals.iter().filter(|&&literal| domains.is_true(literal)).count();
    let possible = network.nodes().filter(|&node| !network.is_absent(node, domains));
    most.saturating_sub(holding) + possible.filter(|&node| !matches(key(network.node(node)))).count()
}

struct Span {
    network: Arc<Network>,
    most: u32,
}

impl Global for Span {
    fn propagate(&self, run: Run<'_>, store: &mut Store) -> Result<(), Conflict> {
        let network = self.network.as_ref();
        store.ticks += network.node_count() as u64 / 4;
        let mut present = network.nodes().filter(|&node| network.is_present(node, store));
        let Some(start) = present.next() else { return Ok(()) };
        let Some(spare) = self.most.checked_sub(1 + present.count() as u32) else {
            return Err(store.fail(Cause { source: run.id, tag: start }));
        };
        let (marks, stacks) = run.scratch.split_at_mut(network.node_count());
        marks.fill(0);
        mark_within(network, start, spare, marks, stacks, store);
        for node in network.nodes().filter(|&node| marks[node as usize] == 0) {
            forbid(store, network.node(node), Cause { source: run.id, tag: node })?;
        }
        Ok(())
    }

    /// The tag is a node that is too far from another, or any present node if there are too many.
    fn explain(&self, word: Word, values: Mask, tag: u32, past: &Past<'_>, reason: &mut Vec<Removal>) {
        let network = self.network.as_ref();
        let mut refutation = Refutation::new(word, values, past, reason);
        let present = network.members(&refutation);
        if let Some(goal) = cite_too_far(network, tag, &present, self.most, &mut refutation) {
            refutation.cite_true(network.node(goal));
        }
    }

    fn scratch_len(&self) -> usize {
        3 * self.network.node_count()
    }

    fn cost(&self) -> Cost {
        Cost::Medium
    }
}
