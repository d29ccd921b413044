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
        let arcs = Lists::filled(nodes, |add| {
            for (&[a, b], edge) in ends.iter().zip(0..) {
                add.push(a, Arc { edge, to: b });
                add.push(b, Arc { edge, to: a });
            }
        });
        Self { ends, arcs }
    }

    pub fn node_count(&self) -> usize {
        self.arcs.len()
    }

    pub fn has_parallel_edges(&self) -> bool {
        let mut last_seen_from = vec![u32::MAX; self.node_count()];
        let mut each_node = self.arcs.iter().zip(0..);
        each_node.any(|(arcs, node)| {
            arcs.iter().any(|arc| std::mem::replace(&mut last_seen_from[arc.to as usize], node) == node)
        })
    }

    pub fn other_end(&self, edge: u32, node: u32) -> u32 {
        let [a, b] = self.ends[edge as usize];
        a ^ b ^ node
    }
}
