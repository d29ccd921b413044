//! Following the chosen edges as they join into strands, so that none closes early.
//!
//! With the degree rules, which run first, this is enough to be exact.

use super::Graph;
use crate::advice::Advice;
use crate::bits::Mask;
use crate::filter::{Cost, Global, Run};
use crate::reason::Past;
use crate::store::{Cause, Conflict, NONE, Removal, Store, Word};
use std::sync::Arc;

pub struct Strands {
    graph: Arc<Graph>,
    /// From here on the slots hold the numbers of chosen and of dropped edges, then for each node that ends a strand
    /// its other end and its length.
    first_slot: u32,
}

impl Strands {
    pub fn new(graph: Arc<Graph>, slots: &mut Vec<u32>) -> Self {
        let first_slot = slots.len() as u32;
        slots.extend([0, 0].into_iter().chain((0..graph.arcs.len() as u32).flat_map(|node| [node, 0])));
        Self { graph, first_slot }
    }

    fn end_slot(&self, node: u32) -> u32 {
        self.first_slot + 2 + 2 * node
    }

    /// Takes note of a decided edge. Returns whether it closes a loop.
    fn record(&self, edge: u32, store: &mut Store) -> bool {
        let chosen = store.domain(self.graph.word(edge)) == self.graph.on;
        let counter = self.first_slot + u32::from(!chosen);
        store.set_slot(counter, store.slot(counter) + 1);
        if !chosen {
            return false;
        }
        let [a, b] = self.graph.ends[edge as usize];
        let [far_a, far_b] = [a, b].map(|node| store.slot(self.end_slot(node)));
        let [length_a, length_b] = [a, b].map(|node| store.slot(self.end_slot(node) + 1));
        if far_a == b {
            return true;
        }
        for (end, other) in [(far_a, far_b), (far_b, far_a)] {
            store.set_slot(self.end_slot(end), other);
            store.set_slot(self.end_slot(end) + 1, length_a + length_b + 1);
        }
        false
    }

    /// Walks the chosen edges from the end of a strand, or once round a loop.
    fn strand(&self, start: u32, domain: impl Fn(Word) -> Mask, mut visit: impl FnMut(u32)) {
        let (mut node, mut came_by) = (start, NONE);
        let is_chosen = |edge: u32| domain(self.graph.word(edge)) == self.graph.on;
        while let Some(&(edge, next)) =
            self.graph.arcs[node].iter().find(|&&(edge, _)| edge != came_by && is_chosen(edge))
        {
            visit(edge);
            (node, came_by) = (next, edge);
            if node == start {
                break;
            }
        }
    }

    /// A loop is closed, so every other edge goes. The tag is a node of the loop.
    fn drop_the_rest(&self, node: u32, run: Run<'_>, store: &mut Store) -> Result<(), Conflict> {
        run.scratch.fill(0);
        self.strand(node, |word| store.domain(word), |edge| run.scratch[edge as usize] = 1);
        let others = || self.graph.words.iter().zip(&*run.scratch).filter(|&(_, &on_loop)| on_loop == 0);
        let cause = Cause { source: run.id, tag: node };
        // Looking for a clash first saves dropping edges in vain.
        if let Some((&word, _)) = others().find(|&(&word, _)| store.domain(word) == self.graph.on) {
            return store.keep(word, self.graph.off, cause);
        }
        others().try_for_each(|(&word, _)| store.keep(word, self.graph.off, cause))
    }

    /// Drops any edge that would close the strand that ends at `node`, if some chosen edge lies elsewhere.
    fn keep_open(&self, node: u32, id: u32, store: &mut Store) -> Result<(), Conflict> {
        let (far, length) = (store.slot(self.end_slot(node)), store.slot(self.end_slot(node) + 1));
        let is_end = |node: u32| {
            self.graph.arcs[node]
                .iter()
                .filter(|&&(edge, _)| store.domain(self.graph.word(edge)) == self.graph.on)
                .count()
                == 1
        };
        if length == store.slot(self.first_slot) || !is_end(node) {
            return Ok(());
        }
        for &(edge, _) in self.graph.arcs[node].iter().filter(|&&(_, other)| other == far) {
            if store.domain(self.graph.word(edge)) != self.graph.on {
                store.keep(self.graph.word(edge), self.graph.off, Cause { source: id, tag: NONE })?;
            }
        }
        Ok(())
    }
}

impl Global for Strands {
    fn propagate(&self, run: Run<'_>, store: &mut Store) -> Result<(), Conflict> {
        let graph = &self.graph;
        let (mut joined, mut closed) = (0, None);
        let news = run.seen.map_or(0..graph.words.len(), |seen| seen..store.trail.len());
        store.ticks += news.len() as u64 / 2;
        for index in news {
            let edge = match run.seen {
                Some(_) => graph.edge_of.get(store.trail[index].word as usize).copied().unwrap_or(NONE),
                None if crate::bits::is_fixed(store.domain(graph.words[index])) => index as u32,
                None => NONE,
            };
            if edge != NONE {
                let node = graph.ends[edge as usize][0];
                if store.domain(graph.word(edge)) == graph.on {
                    run.scratch[joined] = store.slot(self.end_slot(node));
                    joined += 1;
                }
                closed = closed.or(self.record(edge, store).then_some(node));
            }
        }
        if let Some(node) = closed {
            return self.drop_the_rest(node, run, store);
        }
        let before = store.trail.len();
        run.scratch[..joined].iter().try_for_each(|&end| self.keep_open(end, run.id, store))?;
        let dropped = store.slot(self.first_slot + 1) + (store.trail.len() - before) as u32;
        store.set_slot(self.first_slot + 1, dropped);
        if dropped as usize == graph.words.len() {
            Err(store.fail(Cause { source: run.id, tag: NONE }))
        } else {
            Ok(())
        }
    }

    fn explain(&self, word: Word, _: Mask, tag: u32, past: &Past<'_>, reason: &mut Vec<Removal>) {
        let graph = &self.graph;
        if word == NONE {
            return reason.extend(graph.words.iter().map(|&word| Removal { word, values: graph.on }));
        }
        let start = if tag == NONE { graph.ends[graph.edge_of[word as usize] as usize][0] } else { tag };
        let mut strand = Vec::new();
        self.strand(start, |word| past.domain(word), |edge| strand.push(edge));
        reason.extend(strand.iter().map(|&edge| Removal { word: graph.word(edge), values: graph.off }));
        if tag == NONE {
            strand.sort_unstable();
            reason.extend(graph.earliest_chosen(past, |edge| strand.binary_search(&edge).is_err()));
        }
    }

    fn scratch_len(&self) -> usize {
        self.graph.words.len()
    }

    fn cost(&self) -> Cost {
        Cost::Medium
    }

    fn advice(&self) -> Advice {
        Advice::PREFER_LEARNING
    }
}
