//! Following the chosen edges as they join into strands, so that none closes early.
//!
//! With the degree rules, which run first, this is enough to be exact.

use super::edges::Edges;
use crate::advice::Advice;
use crate::bits::{self, Mask};
use crate::filter::{Cost, Global, Run};
use crate::reason::Past;
use crate::store::{Cause, Conflict, NONE, Removal, Store, Word};
use std::sync::Arc;

pub struct Strands {
    edges: Arc<Edges>,
    /// From here on the slots hold the numbers of chosen and of dropped edges, then for each node that ends a strand
    /// its other end and its length.
    first_slot: u32,
}

impl Strands {
    pub fn new(edges: Arc<Edges>, slots: &mut Vec<u32>) -> Self {
        let first_slot = slots.len() as u32;
        slots.extend([0, 0]);
        slots.extend((0..edges.topology.node_count() as u32).flat_map(|node| [node, 0]));
        Self { edges, first_slot }
    }

    fn chosen_slot(&self) -> u32 {
        self.first_slot
    }

    fn dropped_slot(&self) -> u32 {
        self.first_slot + 1
    }

    fn far_end_slot(&self, node: u32) -> u32 {
        self.first_slot + 2 + 2 * node
    }

    fn length_slot(&self, node: u32) -> u32 {
        self.far_end_slot(node) + 1
    }

    fn is_chosen(&self, edge: u32, store: &Store) -> bool {
        store.domain(self.edges.word(edge)) == self.edges.on
    }

    /// Joins the strands at the ends of a chosen edge. Returns whether it closes a cycle instead.
    fn join(&self, edge: u32, store: &mut Store) -> bool {
        let [a, b] = self.edges.topology.ends[edge as usize];
        let far_a = store.slot(self.far_end_slot(a));
        let far_b = store.slot(self.far_end_slot(b));
        if far_a == b {
            return true;
        }
        let length = store.slot(self.length_slot(a)) + store.slot(self.length_slot(b)) + 1;
        for (end, other) in [(far_a, far_b), (far_b, far_a)] {
            store.set_slot(self.far_end_slot(end), other);
            store.set_slot(self.length_slot(end), length);
        }
        false
    }

    /// Walks the chosen edges from the end of a strand, or once round a cycle.
    fn walk(&self, start: u32, domain: impl Fn(Word) -> Mask, mut visit: impl FnMut(u32)) {
        let edges = self.edges.as_ref();
        let is_chosen = |edge: u32| domain(edges.word(edge)) == edges.on;
        let mut node = start;
        let mut came_by = NONE;
        while let Some(arc) = edges.topology.arcs[node].iter().find(|arc| arc.edge != came_by && is_chosen(arc.edge)) {
            visit(arc.edge);
            node = arc.to;
            came_by = arc.edge;
            if node == start {
                break;
            }
        }
    }

    /// A cycle is closed, so every other edge goes. The tag is a node of the cycle.
    fn drop_the_rest(&self, node: u32, run: Run<'_>, store: &mut Store) -> Result<(), Conflict> {
        let edges = self.edges.as_ref();
        run.scratch.fill(0);
        self.walk(node, |word| store.domain(word), |edge| run.scratch[edge as usize] = 1);
        let others = || edges.words.iter().zip(&*run.scratch).filter(|&(_, &on_cycle)| on_cycle == 0);
        let cause = Cause { source: run.id, tag: node };
        // Looking for a clash first saves dropping edges in vain.
        if let Some((&word, _)) = others().find(|&(&word, _)| store.domain(word) == edges.on) {
            return store.keep(word, edges.off, cause);
        }
        others().try_for_each(|(&word, _)| store.keep(word, edges.off, cause))
    }

    /// Drops any edge that would close the strand that ends at `node`, if some chosen edge lies elsewhere.
    fn keep_open(&self, node: u32, id: u32, store: &mut Store) -> Result<(), Conflict> {
        if store.slot(self.length_slot(node)) == store.slot(self.chosen_slot()) {
            return Ok(());
        }
        let arcs = &self.edges.topology.arcs[node];
        if arcs.iter().filter(|arc| self.is_chosen(arc.edge, store)).count() != 1 {
            return Ok(());
        }
        let far_end = store.slot(self.far_end_slot(node));
        for arc in arcs.iter().filter(|arc| arc.to == far_end) {
            if !self.is_chosen(arc.edge, store) {
                store.keep(self.edges.word(arc.edge), self.edges.off, Cause { source: id, tag: NONE })?;
            }
        }
        Ok(())
    }
}

impl Global for Strands {
    fn propagate(&self, run: Run<'_>, store: &mut Store) -> Result<(), Conflict> {
        let edges = self.edges.as_ref();
        let mut chosen = 0;
        let mut dropped = store.slot(self.dropped_slot()) as usize;
        let mut closed_at = None;
        let news = run.seen.map_or(0..edges.words.len(), |seen| seen..store.trail.len());
        store.ticks += news.len() as u64 / 2;
        for index in news {
            let edge = match run.seen {
                Some(_) => edges.edge_of(store.trail[index].word),
                None if bits::is_fixed(store.domain(edges.words[index])) => index as u32,
                None => NONE,
            };
            if edge == NONE {
                continue;
            }
            if !self.is_chosen(edge, store) {
                dropped += 1;
                continue;
            }
            // The far end is where the longer strand ends too, unless a later edge extends it there.
            let node = edges.topology.ends[edge as usize][0];
            run.scratch[chosen] = store.slot(self.far_end_slot(node));
            chosen += 1;
            if self.join(edge, store) {
                closed_at = closed_at.or(Some(node));
            }
        }
        if chosen > 0 {
            store.set_slot(self.chosen_slot(), store.slot(self.chosen_slot()) + chosen as u32);
        }
        if let Some(node) = closed_at {
            return self.drop_the_rest(node, run, store);
        }
        let before = store.trail.len();
        run.scratch[..chosen].iter().try_for_each(|&end| self.keep_open(end, run.id, store))?;
        dropped += store.trail.len() - before;
        store.set_slot(self.dropped_slot(), dropped as u32);
        if dropped == edges.words.len() && !edges.may_be_empty {
            return Err(store.fail(Cause { source: run.id, tag: NONE }));
        }
        Ok(())
    }

    fn explain(&self, word: Word, _: Mask, tag: u32, past: &Past<'_>, reason: &mut Vec<Removal>) {
        let edges = self.edges.as_ref();
        if word == NONE {
            return reason.extend((0..edges.words.len() as u32).map(|edge| edges.dropped(edge)));
        }
        let start = if tag == NONE { edges.topology.ends[edges.edge_of(word) as usize][0] } else { tag };
        let mut strand = Vec::new();
        self.walk(start, |word| past.domain(word), |edge| strand.push(edge));
        reason.extend(strand.iter().map(|&edge| edges.chosen(edge)));
        if tag == NONE {
            strand.sort_unstable();
            reason.extend(edges.earliest_chosen(past, |edge| strand.binary_search(&edge).is_err()));
        }
    }

    fn scratch_len(&self) -> usize {
        self.edges.words.len()
    }

    fn cost(&self) -> Cost {
        Cost::Medium
    }

    fn advice(&self) -> Advice {
        Advice::PREFER_LEARNING
    }
}
