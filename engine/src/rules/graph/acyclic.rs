//! No cycle among the present edges: nothing may join a component to itself.

use super::network::{Element, Network, forbid};
use super::partition::Partition;
use super::refutation::Refutation;
use crate::bits::Mask;
use crate::filter::{Cost, Global, Run};
use crate::reason::Past;
use crate::store::{Cause, Conflict, Removal, Store, Word};
use std::sync::Arc;

pub struct Acyclic {
    network: Arc<Network>,
    components: Partition,
    /// From here on, the slots say for each edge whether it has joined two components. If the edges are fixed, they say
    /// for each node whether it has been joined to its neighbours.
    first_slot: u32,
    has_parallel_edges: bool,
}

impl Acyclic {
    pub fn new(network: Arc<Network>, slots: &mut Vec<u32>) -> Self {
        let components = Partition::new(network.node_count(), slots);
        let first_slot = slots.len() as u32;
        let watched = if network.has_fixed_edges { network.node_count() } else { network.topology.ends.len() };
        slots.resize(slots.len() + watched, 0);
        let has_parallel_edges = network.has_fixed_edges && network.topology.has_parallel_edges();
        Self { network, components, first_slot, has_parallel_edges }
    }

    /// Looks at an edge whose literal or one of whose ends has changed.
    fn examine(&self, edge: u32, id: u32, store: &mut Store) -> Result<(), Conflict> {
        let network = &self.network;
        let ends = network.ends(edge);
        let is_present = network.is_chosen(edge, store) && ends.iter().all(|&end| network.is_present(end, store));
        if !is_present || store.slot(self.first_slot + edge) == 1 {
            return self.keep_open(edge, id, store);
        }
        let [a, b] = ends.map(|end| self.components.leader(end, store));
        if a == b {
            return Err(store.fail(Cause { source: id, tag: edge }));
        }
        store.set_slot(self.first_slot + edge, 1);
        // Any new way to close a cycle touches the smaller of the two components.
        let (larger, smaller) = self.components.join(a, b, store);
        let mut node = larger;
        for _ in 0..self.components.size(smaller, store) {
            node = self.components.next(node, store);
            network.arcs(node).iter().try_for_each(|arc| self.keep_open(arc.edge, id, store))?;
        }
        Ok(())
    }

    /// Joins a node to its neighbours, in a graph whose edges are all there.
    fn add_node(&self, node: u32, id: u32, store: &mut Store) -> Result<(), Conflict> {
        let network = self.network.as_ref();
        if !network.is_present(node, store) || store.slot(self.first_slot + node) == 1 {
            return Ok(());
        }
        store.set_slot(self.first_slot + node, 1);
        if self.has_parallel_edges {
            self.keep_apart(node, node, id, store)?;
        }
        for arc in network.arcs(node) {
            if store.slot(self.first_slot + arc.to) == 1 {
                let own = self.components.leader(node, store);
                let other = self.components.leader(arc.to, store);
                if own == other {
                    return Err(store.fail(Cause { source: id, tag: arc.edge }));
                }
                let (larger, smaller) = self.components.join(own, other, store);
                let mut member = larger;
                for _ in 0..self.components.size(smaller, store) {
                    member = self.components.next(member, store);
                    self.keep_apart(member, larger, id, store)?;
                }
            }
        }
        Ok(())
    }

    /// Makes absent each open neighbour of a member that has another neighbour in the member's component.
    #[inline(always)]
    fn keep_apart(&self, member: u32, leader: u32, id: u32, store: &mut Store) -> Result<(), Conflict> {
        let network = self.network.as_ref();
        for arc in network.arcs(member) {
            if network.node(arc.to).is_undecided(&store.domains) {
                let mut others = network.arcs(arc.to).iter().filter(|other| other.edge != arc.edge);
                if others.any(|other| self.components.leader(other.to, store) == leader) {
                    forbid(store, network.node(arc.to), Cause { source: id, tag: arc.edge })?;
                }
            }
        }
        Ok(())
    }

    /// If one more literal would put the edge on a cycle, makes that literal false.
    fn keep_open(&self, edge: u32, id: u32, store: &mut Store) -> Result<(), Conflict> {
        let network = &self.network;
        let cause = Cause { source: id, tag: edge };
        let [a, b] = network.ends(edge);
        if !network.is_chosen(edge, store) {
            let closes = network.edge(edge).is_undecided(&store.domains)
                && self.components.leader(a, store) == self.components.leader(b, store);
            return if closes { forbid(store, network.edge(edge), cause) } else { Ok(()) };
        }
        let (inner, outer) = match [a, b].map(|end| network.is_present(end, store)) {
            [true, false] => (a, b),
            [false, true] => (b, a),
            _ => return Ok(()),
        };
        let leader = self.components.leader(inner, store);
        let mut others = network.arcs(outer).iter().filter(|arc| arc.edge != edge);
        if others.any(|arc| network.is_chosen(arc.edge, store) && self.components.leader(arc.to, store) == leader) {
            forbid(store, network.node(outer), cause)?;
        }
        Ok(())
    }
}

impl Global for Acyclic {
    fn propagate(&self, run: Run<'_>, store: &mut Store) -> Result<(), Conflict> {
        let network = &self.network;
        let mut seen = run.seen.unwrap_or(store.trail.len());
        if run.seen.is_none() && network.has_fixed_edges {
            network.nodes().try_for_each(|node| self.add_node(node, run.id, store))?;
        } else if run.seen.is_none() {
            (0..network.topology.ends.len() as u32).try_for_each(|edge| self.examine(edge, run.id, store))?;
        }
        while seen < store.trail.len() {
            store.ticks += 1;
            for element in network.elements_on(store.trail[seen].word) {
                match element {
                    Element::Edge(edge) => self.examine(edge, run.id, store)?,
                    Element::Node(node) if network.has_fixed_edges => self.add_node(node, run.id, store)?,
                    Element::Node(node) => {
                        network.arcs(node).iter().try_for_each(|arc| self.examine(arc.edge, run.id, store))?;
                    }
                }
            }
            seen += 1;
        }
        Ok(())
    }

    /// The tag is an edge of the cycle.
    fn explain(&self, word: Word, values: Mask, tag: u32, past: &Past<'_>, reason: &mut Vec<Removal>) {
        let mut refutation = Refutation::new(word, values, past, reason);
        refutation.cite_cycle(&self.network, tag);
    }

    fn scratch_len(&self) -> usize {
        0
    }

    fn cost(&self) -> Cost {
        Cost::Medium
    }
}
