//! Disjoint sets of nodes, kept in the store's slots so that backtracking parts them again.

use crate::store::Store;

/// Each set is a ring of nodes that all name one leader.
#[derive(Clone, Copy)]
pub struct Partition {
    /// From here on, the slots hold for each node its leader, the next node of its ring, and if it leads, the size.
    first_slot: u32,
}

impl Partition {
    pub fn new(nodes: usize, slots: &mut Vec<u32>) -> Self {
        let first_slot = slots.len() as u32;
        slots.extend((0..nodes as u32).flat_map(|node| [node, node, 1]));
        Self { first_slot }
    }

    pub fn leader(self, node: u32, store: &Store) -> u32 {
        store.slot(self.first_slot + 3 * node)
    }

    pub fn next(self, node: u32, store: &Store) -> u32 {
        store.slot(self.first_slot + 3 * node + 1)
    }

    pub fn size(self, leader: u32, store: &Store) -> u32 {
        store.slot(self.first_slot + 3 * leader + 2)
    }

    /// Joins the sets of two leaders, and returns the one that still leads and the one that no longer does.
    /// The nodes of the latter come straight after the former in the ring.
    pub fn join(self, a: u32, b: u32, store: &mut Store) -> (u32, u32) {
        let (larger, smaller) = if self.size(a, store) >= self.size(b, store) { (a, b) } else { (b, a) };
        let moved = self.size(smaller, store);
        let mut node = smaller;
        for _ in 0..moved {
            store.set_slot(self.first_slot + 3 * node, larger);
            node = self.next(node, store);
        }
        let after_larger = self.next(larger, store);
        store.set_slot(self.first_slot + 3 * larger + 1, self.next(smaller, store));
        store.set_slot(self.first_slot + 3 * smaller + 1, after_larger);
        store.set_slot(self.first_slot + 3 * larger + 2, self.size(larger, store) + moved);
        store.ticks += u64::from(moved);
        (larger, smaller)
    }
}
