//! Connectivity, locally: a component with no way out is the only one, and one with a single way out must take it.
//!
//! This alone is exact. It looks only at the components that a change touches, and leaves each as soon as it has
//! seen two ways out.

use super::network::{Element, Exits, Network, forbid};
use super::refutation::Refutation;
use super::separator::cite_separation;
use crate::advice::Advice;
use crate::bits::Mask;
use crate::filter::{Cost, Global, Run};
use crate::reason::Past;
use crate::store::{Cause, Conflict, Removal, Store, Word};
use std::sync::Arc;

pub struct Growth(pub Arc<Network>);

/// Floods of components. Each marks its nodes with a number of its own, so the marks need no clearing.
struct Floods<'a> {
    network: &'a Network,
    id: u32,
    latest: &'a mut u32,
    /// The floods after this one have seen all of the changes now being handled.
    round_start: u32,
    marks: &'a mut [u32],
    queue: &'a mut [u32],
}

impl Floods<'_> {
    fn begin_round(&mut self) {
        if *self.latest > u32::MAX / 2 {
            *self.latest = 0;
            self.marks.fill(0);
        }
        self.round_start = *self.latest;
    }

    fn on_change(&mut self, element: Element, store: &mut Store) -> Result<(), Conflict> {
        let network = self.network;
        match element {
            Element::Node(node) if network.is_absent(node, store) => {
                network.arcs(node).iter().try_for_each(|arc| self.examine(arc.to, store))
            }
            Element::Node(node) => self.examine(node, store),
            Element::Edge(edge) => network.ends(edge).into_iter().try_for_each(|end| self.examine(end, store)),
        }
    }

    #[inline(always)]
    fn examine(&mut self, node: u32, store: &mut Store) -> Result<(), Conflict> {
        if self.marks[node as usize] > self.round_start || !self.network.is_present(node, store) {
            return Ok(());
        }
        match self.flood(node, store) {
            Some(size) => self.leave(size, store),
            None => Ok(()),
        }
    }

    /// Lists a component in the queue and returns its size, unless it shows two ways out or was seen in this round.
    fn flood(&mut self, start: u32, store: &mut Store) -> Option<usize> {
        let network = self.network;
        *self.latest += 1;
        let mark = *self.latest;
        self.marks[start as usize] = mark;
        self.queue[0] = start;
        let mut size = 1;
        let mut next = 0;
        let mut exits = Exits::None;
        while next < size {
            store.ticks += 1;
            for &arc in network.arcs(self.queue[next]) {
                let seen_by = self.marks[arc.to as usize];
                if seen_by == mark || !network.is_possible(arc, store) {
                    continue;
                }
                if !network.is_present(arc.to, store) {
                    exits = exits.and(arc);
                    if matches!(exits, Exits::Many) {
                        return None;
                    }
                } else if network.is_chosen(arc.edge, store) {
                    if seen_by > self.round_start {
                        return None;
                    }
                    self.marks[arc.to as usize] = mark;
                    self.queue[size] = arc.to;
                    size += 1;
                }
            }
            next += 1;
        }
        Some(size)
    }

    /// Draws the consequences for the component in the queue. Only now is it known which open edges stay inside it.
    fn leave(&self, size: usize, store: &mut Store) -> Result<(), Conflict> {
        let network = self.network;
        let is_outside = |node: u32| self.marks[node as usize] != *self.latest;
        let arcs = self.queue[..size].iter().flat_map(|&node| network.arcs(node)).copied();
        let exits = arcs.filter(|&arc| is_outside(arc.to) && network.is_possible(arc, store));
        let exits = exits.fold(Exits::None, Exits::and);
        if matches!(exits, Exits::Many) {
            return Ok(());
        }
        let cause = Cause { source: self.id, tag: self.queue[0] };
        let mut outside = network.nodes().filter(|&node| is_outside(node));
        if outside.clone().any(|node| network.is_present(node, store)) {
            exits.take(network, store, cause)
        } else if matches!(exits, Exits::None) {
            outside.try_for_each(|node| forbid(store, network.node(node), cause))
        } else {
            Ok(())
        }
    }
}

impl Global for Growth {
    fn propagate(&self, run: Run<'_>, store: &mut Store) -> Result<(), Conflict> {
        let network = self.0.as_ref();
        let (latest, arrays) = run.scratch.split_at_mut(1);
        let (marks, queue) = arrays.split_at_mut(network.node_count());
        let mut floods = Floods { network, id: run.id, latest: &mut latest[0], round_start: 0, marks, queue };
        let mut seen = run.seen.unwrap_or(store.trail.len());
        if run.seen.is_none() {
            floods.begin_round();
            network.nodes().try_for_each(|node| floods.examine(node, store))?;
        }
        while seen < store.trail.len() {
            floods.begin_round();
            let news = seen..store.trail.len();
            seen = news.end;
            for position in news {
                let word = store.trail[position].word;
                network.elements_on(word).try_for_each(|element| floods.on_change(element, store))?;
            }
        }
        Ok(())
    }

    /// The tag is a node of the component.
    fn explain(&self, word: Word, values: Mask, tag: u32, past: &Past<'_>, reason: &mut Vec<Removal>) {
        cite_separation(&self.0, tag, &mut Refutation::new(word, values, past, reason));
    }

    fn scratch_len(&self) -> usize {
        1 + 2 * self.0.node_count()
    }

    fn cost(&self) -> Cost {
        Cost::Medium
    }

    fn advice(&self) -> Advice {
        Advice::PREFER_LEARNING
    }
}
