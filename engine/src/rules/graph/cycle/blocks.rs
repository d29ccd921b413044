//! A cycle lies inside one biconnected block of the edges that are left.

use super::edges::Edges;
use crate::bits::Mask;
use crate::filter::{Cost, Global, Run};
use crate::reason::Past;
use crate::rules::graph::forest::Forest;
use crate::store::{Cause, Conflict, NONE, Removal, Store, Word};
use std::sync::Arc;

/// The tag of a bridge. Any other tag is the node that cuts an edge off from a chosen one, or `NONE` if no node does.
const BRIDGE: u32 = NONE - 1;

pub struct Blocks(pub Arc<Edges>);

impl Blocks {
    fn walk(&self, root: u32, first_edge: u32, forest: &mut Forest<'_>, store: &Store) {
        let edges = self.0.as_ref();
        forest.walk(&edges.topology, root, first_edge, |arc| store.domain(edges.word(arc.edge)) != edges.off);
    }

    fn drop_bridges(&self, forest: &Forest<'_>, id: u32, store: &mut Store) -> Result<(), Conflict> {
        for node in (0..forest.len()).map(|place| forest.node(place)).filter(|&node| forest.hangs_on_bridge(node)) {
            let edge = forest.parent_edge[node as usize];
            if edge != NONE {
                store.keep(self.0.word(edge), self.0.off, Cause { source: id, tag: BRIDGE })?;
            }
        }
        Ok(())
    }

    /// Drops every edge outside the block of the forest's first edge.
    fn drop_other_blocks(&self, forest: &mut Forest<'_>, id: u32, store: &mut Store) -> Result<(), Conflict> {
        let edges = self.0.as_ref();
        // Each node's note becomes the node that cuts it off from that block, or `NONE`.
        for place in 0..forest.len() {
            let node = forest.node(place);
            let mut cut = NONE;
            if place > 1 {
                let parent = edges.topology.other_end(forest.parent_edge[node as usize], node);
                cut = forest.note[parent as usize];
                if cut == NONE && forest.hangs_on(node, parent) {
                    cut = parent;
                }
            }
            forest.note[node as usize] = cut;
        }
        for (&word, &[a, b]) in edges.words.iter().zip(&edges.topology.ends) {
            let deeper = if forest.time[a as usize] > forest.time[b as usize] { a } else { b };
            let is_reached = forest.contains(deeper);
            let tag = if is_reached { forest.note[deeper as usize] } else { NONE };
            if !is_reached || tag != NONE {
                store.keep(word, edges.off, Cause { source: id, tag })?;
            }
        }
        Ok(())
    }
}

impl Global for Blocks {
    fn propagate(&self, run: Run<'_>, store: &mut Store) -> Result<(), Conflict> {
        let edges = self.0.as_ref();
        store.ticks += edges.words.len() as u64;
        let mut forest = Forest::new(run.scratch);
        if let Some(chosen) = edges.words.iter().position(|&word| store.domain(word) == edges.on) {
            self.walk(edges.topology.ends[chosen][0], chosen as u32, &mut forest, store);
            self.drop_other_blocks(&mut forest, run.id, store)?;
        } else {
            for node in 0..edges.topology.node_count() as u32 {
                if !forest.contains(node) {
                    self.walk(node, NONE, &mut forest, store);
                }
            }
        }
        self.drop_bridges(&forest, run.id, store)
    }

    /// The dropped edges that fence in the edge's side of the cut and, unless it is a bridge, a chosen edge outside.
    fn explain(&self, word: Word, _: Mask, tag: u32, past: &Past<'_>, reason: &mut Vec<Removal>) {
        let edges = self.0.as_ref();
        let topology = &edges.topology;
        let own = edges.edge_of(word);
        let [a, b] = topology.ends[own as usize];
        let mut frontier = vec![if a == tag { b } else { a }];
        if tag != BRIDGE && a != tag && b != tag {
            frontier.push(b);
        }
        let mut inside = vec![false; topology.node_count()];
        frontier.iter().for_each(|&node| inside[node as usize] = true);
        let mut fence = Vec::new();
        while let Some(node) = frontier.pop() {
            for &arc in topology.arcs[node].iter().filter(|arc| arc.edge != own && arc.to != tag) {
                if past.domain(edges.word(arc.edge)) == edges.off {
                    fence.push(arc);
                } else if !inside[arc.to as usize] {
                    inside[arc.to as usize] = true;
                    frontier.push(arc.to);
                }
            }
        }
        reason.extend(fence.iter().filter(|arc| !inside[arc.to as usize]).map(|arc| edges.dropped(arc.edge)));
        if tag != BRIDGE {
            let is_outside = |edge: u32| topology.ends[edge as usize].iter().all(|&end| !inside[end as usize]);
            reason.extend(edges.earliest_chosen(past, is_outside));
        }
    }

    fn scratch_len(&self) -> usize {
        Forest::ARRAYS * self.0.topology.node_count()
    }

    fn cost(&self) -> Cost {
        Cost::Optional
    }
}
