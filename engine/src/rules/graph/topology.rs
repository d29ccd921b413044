//! Which edges join which nodes.

use crate::lists::Lists;

/// An edge as seen from one of its ends.
#[derive(Clone, Copy, Default)]
pub struct Arc {
    pub edge: u32,
    pub to: u32,
}

pub struct Topology {
    pub ends: Vec<[u32; 2]>,
    /// For each node, the arcs that leave it.
    pub arcs: Lists<Arc>,
}

impl Topology {
    pub fn new(nodes: usize, ends: Vec<[u32; 2]>) -> Self {
        let both_ways = |(&[a, b], edge): (&[u32; 2], u32)| [(a, Arc { edge, to: b }), (b, Arc { edge, to: a })];
        let arcs = Lists::grouped(nodes, ends.iter().zip(0..).flat_map(both_ways));
        Self { ends, arcs }
    }

    pub fn node_count(&self) -> usize {
        self.arcs.len()
    }

    pub fn other_end(&self, edge: u32, node: u32) -> u32 {
        let [a, b] = self.ends[edge as usize];
        a ^ b ^ node
    }
}
