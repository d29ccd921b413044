//! Connectivity, over the whole graph: what no present node can reach is absent, and the cut vertices and bridges
//! between present nodes are present.

use super::forest::Forest;
use super::network::{Network, forbid, require};
use super::refutation::Refutation;
use super::separator::cite_separation;
use crate::bits::Mask;
use crate::filter::{Cost, Global, Run};
use crate::reason::Past;
use crate::store::{Cause, Conflict, NONE, Removal, Store, Word};
use std::sync::Arc;

pub struct Cuts(pub Arc<Network>);

impl Global for Cuts {
    fn propagate(&self, run: Run<'_>, store: &mut Store) -> Result<(), Conflict> {
        let network = self.0.as_ref();
        let Some(root) = network.nodes().find(|&node| network.is_present(node, store)) else { return Ok(()) };
        let mut forest = Forest::new(run.scratch);
        forest.walk(&network.topology, root, NONE, |arc| network.is_possible(arc, store));
        store.ticks += 2 * forest.len() as u64;

        let root_side_is_smaller = 2 * forest.len() < network.node_count() / 2;
        for node in network.nodes().filter(|&node| !forest.contains(node)) {
            let tag = if root_side_is_smaller { root } else { node };
            forbid(store, network.node(node), Cause { source: run.id, tag })?;
        }

        // Each node's note becomes a present node of its subtree, or `NONE`.
        for place in 0..forest.len() {
            let node = forest.node(place);
            forest.note[node as usize] = if network.is_present(node, store) { node } else { NONE };
        }
        for place in (1..forest.len()).rev() {
            let node = forest.node(place);
            let witness = forest.note[node as usize];
            if witness == NONE {
                continue;
            }
            let edge = forest.parent_edge[node as usize];
            let parent = network.topology.other_end(edge, node);
            forest.note[parent as usize] = witness;
            if forest.hangs_on(node, parent) {
                let is_smaller = 2 * forest.subtree_size(node) as usize <= forest.len();
                let cause = Cause { source: run.id, tag: if is_smaller { witness } else { root } };
                require(store, network.node(parent), cause)?;
                if forest.hangs_on_bridge(node) {
                    require(store, network.edge(edge), cause)?;
                }
            }
        }
        Ok(())
    }

    /// The tag is a present node, on what is likely to be the smaller side of the cut.
    fn explain(&self, word: Word, values: Mask, tag: u32, past: &Past<'_>, reason: &mut Vec<Removal>) {
        cite_separation(&self.0, tag, &mut Refutation::new(word, values, past, reason));
    }

    fn scratch_len(&self) -> usize {
        Forest::ARRAYS * self.0.node_count()
    }

    fn cost(&self) -> Cost {
        Cost::Optional
    }
}
