//! Tarjan's depth-first search, which finds cut vertices and bridges.

use super::topology::{Arc, Topology};
use crate::store::NONE;

/// A depth-first forest, as arrays over the nodes.
pub struct Forest<'a> {
    /// When each node was reached, from 1; 0 if it was not.
    pub time: &'a mut [u32],
    /// The earliest time that a back edge from its subtree leads to.
    pub low: &'a mut [u32],
    pub parent_edge: &'a mut [u32],
    /// During a walk, the next arc to try. After it, the caller may keep a number for each node here.
    pub note: &'a mut [u32],
    /// The latest time in each node's subtree.
    finish: &'a mut [u32],
    order: &'a mut [u32],
    reached: usize,
}

impl<'a> Forest<'a> {
    /// The scratch space that a forest takes for each node.
    pub const ARRAYS: usize = 6;

    /// An empty forest, in scratch space that is zero or was last used by a forest.
    pub fn new(scratch: &'a mut [u32]) -> Self {
        let nodes = scratch.len() / Self::ARRAYS;
        let mut arrays = scratch.chunks_mut(nodes.max(1));
        let mut next = || arrays.next().unwrap_or_default();
        Self { time: next(), low: next(), parent_edge: next(), note: next(), finish: next(), order: next(), reached: 0 }
    }

    pub fn len(&self) -> usize {
        self.reached
    }

    /// The node that was reached after this many others.
    pub fn node(&self, place: usize) -> u32 {
        self.order[place]
    }

    pub fn contains(&self, node: u32) -> bool {
        self.time[node as usize] != 0
    }

    /// The number of nodes in a node's subtree, itself included.
    pub fn subtree_size(&self, node: u32) -> u32 {
        self.finish[node as usize] - self.time[node as usize] + 1
    }

    /// Whether every way out of a node's subtree passes its parent.
    pub fn hangs_on(&self, node: u32, parent: u32) -> bool {
        self.low[node as usize] >= self.time[parent as usize]
    }

    /// Whether the only way out of a node's subtree is the edge to its parent.
    pub fn hangs_on_bridge(&self, node: u32) -> bool {
        self.low[node as usize] == self.time[node as usize]
    }

    /// Adds the tree of `root` over the usable arcs, leaving by `first_edge` first unless that is `NONE`.
    #[inline(always)]
    pub fn walk(&mut self, topology: &Topology, root: u32, first_edge: u32, usable: impl Fn(Arc) -> bool) {
        let mut node = self.enter(root, NONE);
        if first_edge != NONE {
            node = self.enter(topology.other_end(first_edge, root), first_edge);
        }
        'nodes: loop {
            let index = node as usize;
            let came_by = self.parent_edge[index];
            let mut low = self.low[index];
            for (place, &arc) in topology.arcs[node].iter().enumerate().skip(self.note[index] as usize) {
                if arc.edge == came_by || !usable(arc) {
                    continue;
                }
                let time = self.time[arc.to as usize];
                if time == 0 {
                    self.low[index] = low;
                    self.note[index] = place as u32 + 1;
                    node = self.enter(arc.to, arc.edge);
                    continue 'nodes;
                }
                low = low.min(time);
            }
            self.low[index] = low;
            self.finish[index] = self.reached as u32;
            if came_by == NONE {
                return;
            }
            node = topology.other_end(came_by, node);
            self.low[node as usize] = self.low[node as usize].min(low);
        }
    }

    #[inline(always)]
    fn enter(&mut self, node: u32, by: u32) -> u32 {
        let index = node as usize;
        self.order[self.reached] = node;
        self.reached += 1;
        self.time[index] = self.reached as u32;
        self.low[index] = self.reached as u32;
        self.parent_edge[index] = by;
        self.note[index] = 0;
        node
    }
}

/// Clearing only what was reached keeps a walk of a few nodes cheap in a large graph.
impl Drop for Forest<'_> {
    fn drop(&mut self) {
        for &node in &self.order[..self.reached] {
            self.time[node as usize] = 0;
        }
    }
}
