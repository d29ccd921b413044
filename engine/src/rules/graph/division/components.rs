//! A division's rules, checked on the components that the present nodes and edges have formed so far.
//!
//! This alone is exact. It looks only at the components that a change touches.

use super::Layout;
use super::violation::Violation;
use crate::advice::Advice;
use crate::bits::Mask;
use crate::filter::{Cost, Global, Run};
use crate::lists::Lists;
use crate::reason::Past;
use crate::rules::graph::network::{Element, Exits, forbid, require};
use crate::rules::graph::partition::Partition;
use crate::rules::graph::refutation::Refutation;
use crate::rules::graph::topology;
use crate::store::{Conflict, NONE, Removal, Store, Word};
use std::sync::Arc;

pub struct Components {
    layout: Arc<Layout>,
    partition: Partition,
    /// From here on, the slots hold for each leader its component's anchor, and its node with the least room to grow.
    /// Either may be `NONE`.
    first_slot: u32,
    /// For each word, the nodes whose size is on it.
    sized: Lists<u32>,
}

/// The leaders to look at, each at most once.
struct Agenda<'a> {
    is_listed: &'a mut [u32],
    nodes: &'a mut [u32],
    len: usize,
}

impl Agenda<'_> {
    fn push(&mut self, node: u32) {
        if std::mem::replace(&mut self.is_listed[node as usize], 1) == 0 {
            self.nodes[self.len] = node;
            self.len += 1;
        }
    }

    fn pop(&mut self) -> Option<u32> {
        self.len = self.len.checked_sub(1)?;
        let node = self.nodes[self.len];
        self.is_listed[node as usize] = 0;
        Some(node)
    }
}

/// Leaves the scratch space zero, after a conflict too.
impl Drop for Agenda<'_> {
    fn drop(&mut self) {
        while self.pop().is_some() {}
    }
}

impl Components {
    pub fn new(layout: Arc<Layout>, words: usize, slots: &mut Vec<u32>) -> Self {
        let network = &layout.network;
        let partition = Partition::new(network.node_count(), slots);
        let first_slot = slots.len() as u32;
        for node in network.nodes() {
            slots.push(if layout.is_anchor(node) { node } else { NONE });
            slots.push(if layout.size(node).is_some() { node } else { NONE });
        }
        let sizes = network.nodes().flat_map(|node| layout.size_words(node).map(move |word| (word, node)));
        let sized = Lists::grouped(words, sizes);
        Self { layout, partition, first_slot, sized }
    }

    fn anchor_slot(&self, leader: u32) -> u32 {
        self.first_slot + 2 * leader
    }

    fn tightest_slot(&self, leader: u32) -> u32 {
        self.first_slot + 2 * leader + 1
    }

    /// Of two nodes, the one whose size has the lower upper bound. Either may be `NONE`.
    fn tighter(&self, a: u32, b: u32, store: &Store) -> u32 {
        if a == NONE || b != NONE && self.layout.most(b, store) < self.layout.most(a, store) { b } else { a }
    }

    /// Takes note of a change to an edge or to one of its ends.
    fn on_edge(&self, edge: u32, id: u32, agenda: &mut Agenda<'_>, store: &mut Store) -> Result<(), Conflict> {
        let network = &self.layout.network;
        let ends = network.ends(edge);
        let [a, b] = ends.map(|end| self.partition.leader(end, store));
        agenda.push(a);
        agenda.push(b);
        if a == b || !network.is_chosen(edge, store) || !ends.iter().all(|&end| network.is_present(end, store)) {
            return Ok(());
        }
        let anchors = [a, b].map(|leader| store.slot(self.anchor_slot(leader)));
        if !anchors.contains(&NONE) {
            return Err(store.fail(Violation::TwoAnchors.cause(id, anchors[0])));
        }
        let (leader, _) = self.partition.join(a, b, store);
        store.set_slot(self.anchor_slot(leader), anchors[0].min(anchors[1]));
        Ok(())
    }

    fn on_node(&self, node: u32, id: u32, agenda: &mut Agenda<'_>, store: &mut Store) -> Result<(), Conflict> {
        agenda.push(self.partition.leader(node, store));
        self.layout.network.arcs(node).iter().try_for_each(|arc| self.on_edge(arc.edge, id, agenda, store))
    }

    fn on_word(&self, word: Word, id: u32, agenda: &mut Agenda<'_>, store: &mut Store) -> Result<(), Conflict> {
        if (word as usize) < self.sized.len() {
            self.sized[word].iter().for_each(|&node| agenda.push(self.partition.leader(node, store)));
        }
        self.layout.network.elements_on(word).try_for_each(|element| match element {
            Element::Node(node) => self.on_node(node, id, agenda, store),
            Element::Edge(edge) => self.on_edge(edge, id, agenda, store),
        })
    }

    fn examine(&self, leader: u32, id: u32, scratch: &mut [u32], store: &mut Store) -> Result<(), Conflict> {
        let (marks, queue) = scratch.split_at_mut(self.layout.network.node_count());
        let count = self.partition.size(leader, store) as usize;
        store.ticks += 2 + 2 * count as u64;
        queue[0] = leader;
        for place in 1..count {
            queue[place] = self.partition.next(queue[place - 1], store);
        }
        let members = &queue[..count];
        let neediest = self.bound_sizes(members, id, store)?;
        if self.layout.has_exact_borders {
            self.mark_parted(members, 1, marks, store);
        }
        let exits = self.check_arcs(members, id, marks, store);
        if self.layout.has_exact_borders {
            self.mark_parted(members, 0, marks, store);
        }
        let exits = exits?;
        if self.layout.anchors.is_some() && store.slot(self.anchor_slot(leader)) == NONE {
            exits.take(&self.layout.network, store, Violation::NoAnchor.cause(id, leader))?;
        }
        if neediest == NONE {
            return Ok(());
        }
        let least = self.layout.least(neediest, store) as usize;
        if count < least && !matches!(exits, Exits::None) {
            exits.take(&self.layout.network, store, Violation::TooSmall.cause(id, neediest))?;
        }
        match self.room(count, least, marks, queue, store) {
            Some(room) => self.cap_sizes(&queue[..count], room, id, store),
            None => Ok(()),
        }
    }

    /// Raises each size to the number of members. Returns the member whose size has the highest lower bound.
    fn bound_sizes(&self, members: &[u32], id: u32, store: &mut Store) -> Result<u32, Conflict> {
        let layout = &self.layout;
        let mut neediest = NONE;
        let mut tightest = NONE;
        for &node in members {
            let Some(size) = layout.size(node) else { continue };
            size.keep_at_least(members.len() as u32, store, Violation::TooLarge.cause(id, node))?;
            if neediest == NONE || size.least(store) > layout.least(neediest, store) {
                neediest = node;
            }
            tightest = self.tighter(tightest, node, store);
        }
        if store.slot(self.tightest_slot(members[0])) != tightest {
            store.set_slot(self.tightest_slot(members[0]), tightest);
        }
        Ok(neediest)
    }

    fn cap_sizes(&self, members: &[u32], room: u32, id: u32, store: &mut Store) -> Result<(), Conflict> {
        for &node in members {
            if let Some(size) = self.layout.size(node) {
                size.keep_at_most(room, store, Violation::TooSmall.cause(id, node))?;
            }
        }
        Ok(())
    }

    /// For each component that a dropped edge parts from this one, sets its leader's mark to that edge plus 1, times
    /// `scale`. A scale of 0 clears the marks, whatever has been dropped since.
    fn mark_parted(&self, members: &[u32], scale: u32, marks: &mut [u32], store: &Store) {
        let network = &self.layout.network;
        for arc in members.iter().flat_map(|&node| network.arcs(node)) {
            if network.is_dropped(arc.edge, store) {
                marks[self.partition.leader(arc.to, store) as usize] = (arc.edge + 1) * scale;
            }
        }
    }

    /// Makes the arcs inside a component agree with it, shuts those out of it that it cannot take, and sums up the rest.
    fn check_arcs(&self, members: &[u32], id: u32, parted: &[u32], store: &mut Store) -> Result<Exits, Conflict> {
        let layout = &self.layout;
        let network = &layout.network;
        let leader = members[0];
        let mut exits = Exits::None;
        for &node in members {
            for &arc in network.arcs(node) {
                if self.partition.leader(arc.to, store) == leader {
                    if layout.has_exact_borders {
                        require(store, network.edge(arc.edge), Violation::InnerBorder.cause(id, arc.edge))?;
                    }
                    if network.is_chosen(arc.edge, store)
                        && let (Some(size), Some(other)) = (layout.size(node), layout.size(arc.to))
                        && let Some([from, to]) = size.aligned_with(other)
                    {
                        store.keep(to, store.domain(from), Violation::UnequalSizes.cause(id, arc.edge))?;
                    }
                } else if network.is_possible(arc, store) {
                    self.shut_if_barred(leader, arc, id, parted, store)?;
                    if network.is_possible(arc, store) {
                        exits = exits.and(arc);
                    }
                }
            }
        }
        Ok(exits)
    }

    /// If one literal is all that an arc lacks, and the component that it would make breaks a rule, forbids it.
    fn shut_if_barred(
        &self,
        leader: u32,
        arc: topology::Arc,
        id: u32,
        parted: &[u32],
        store: &mut Store,
    ) -> Result<(), Conflict> {
        let network = &self.layout.network;
        let (lacking, beyond) = if network.is_present(arc.to, store) {
            (network.edge(arc.edge), &[][..])
        } else if network.is_chosen(arc.edge, store) {
            (network.node(arc.to), network.arcs(arc.to))
        } else {
            return Ok(());
        };
        let sure = beyond.iter().filter(|&&arc| network.is_sure(arc, store)).map(|arc| arc.to);
        let others = std::iter::once(arc.to).chain(sure).map(|node| self.partition.leader(node, store));
        let mut count = self.partition.size(leader, store);
        let mut anchor = store.slot(self.anchor_slot(leader));
        let mut tightest = store.slot(self.tightest_slot(leader));
        let mut cause = None;
        for (place, other) in others.clone().enumerate() {
            if other == leader || others.clone().take(place).any(|earlier| earlier == other) {
                continue;
            }
            let other_anchor = store.slot(self.anchor_slot(other));
            if anchor != NONE && other_anchor != NONE {
                cause = Some(Violation::TwoAnchors.cause(id, anchor));
            } else if let Some(edge) = parted[other as usize].checked_sub(1) {
                cause = Some(Violation::InnerBorder.cause(id, edge));
            }
            anchor = anchor.min(other_anchor);
            count += self.partition.size(other, store);
            tightest = self.tighter(tightest, store.slot(self.tightest_slot(other)), store);
        }
        if cause.is_none() && tightest != NONE && count > self.layout.most(tightest, store) {
            cause = Some(Violation::TooLarge.cause(id, tightest));
        }
        cause.map_or(Ok(()), |cause| forbid(store, lacking, cause))
    }

    /// How many nodes the component that starts the queue can grow to, unless it is more than both `count` and `least`.
    fn room(&self, count: usize, least: usize, marks: &mut [u32], queue: &mut [u32], store: &Store) -> Option<u32> {
        let network = &self.layout.network;
        queue[..count].iter().for_each(|&node| marks[node as usize] = 1);
        let mut found = count;
        let mut next = 0;
        while next < found && found <= least.max(count) {
            for &arc in network.arcs(queue[next]) {
                if marks[arc.to as usize] == 0 && network.is_possible(arc, store) {
                    marks[arc.to as usize] = 1;
                    queue[found] = arc.to;
                    found += 1;
                }
            }
            next += 1;
        }
        queue[..found].iter().for_each(|&node| marks[node as usize] = 0);
        (next == found).then_some(found as u32)
    }
}

impl Global for Components {
    fn propagate(&self, run: Run<'_>, store: &mut Store) -> Result<(), Conflict> {
        let network = &self.layout.network;
        let (is_listed, scratch) = run.scratch.split_at_mut(network.node_count());
        let (nodes, scratch) = scratch.split_at_mut(network.node_count());
        let mut agenda = Agenda { is_listed, nodes, len: 0 };
        let mut seen = run.seen.unwrap_or(store.trail.len());
        if run.seen.is_none() {
            network.nodes().try_for_each(|node| self.on_node(node, run.id, &mut agenda, store))?;
        }
        loop {
            while seen < store.trail.len() {
                self.on_word(store.trail[seen].word, run.id, &mut agenda, store)?;
                seen += 1;
            }
            let Some(node) = agenda.pop() else { return Ok(()) };
            if self.partition.leader(node, store) == node && network.is_present(node, store) {
                self.examine(node, run.id, scratch, store)?;
            }
        }
    }

    fn explain(&self, word: Word, values: Mask, tag: u32, past: &Past<'_>, reason: &mut Vec<Removal>) {
        Violation::cite(tag, &self.layout, &mut Refutation::new(word, values, past, reason));
    }

    fn scratch_len(&self) -> usize {
        4 * self.layout.network.node_count()
    }

    fn cost(&self) -> Cost {
        Cost::Medium
    }

    fn advice(&self) -> Advice {
        Advice::PREFER_LEARNING
    }
}
