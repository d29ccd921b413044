//! The reason why two present nodes cannot be joined: a small cut of absent nodes and edges between them.

use super::network::Network;
use super::refutation::{Enclosure, Refutation};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Unknown,
    Inside,
    /// An absent node beside the inside.
    Fence,
    /// It leads nowhere but to the inside and the fence.
    Pocket,
    /// It may lead to the present node outside.
    Outside,
}

/// Explains that the present node `witness` is cut off from some other. It costs in proportion to the witness's side.
pub fn cite_separation(network: &Network, witness: u32, refutation: &mut Refutation<'_>) {
    let enclosure = Enclosure::around(witness, network, |arc| network.is_possible(arc, refutation));
    let outsiders = network.nodes().filter(|&node| !enclosure.inside[node as usize]);
    let outsider = refutation.oldest_present(network, outsiders).expect("a present node is cut off");
    let insider = refutation.oldest_present(network, enclosure.nodes.iter().copied()).unwrap_or(witness);
    refutation.cite_true(network.node(outsider));
    refutation.cite_true(network.node(insider));

    let mut sides = Sides {
        network,
        root: refutation.root(),
        sides: enclosure.inside.iter().map(|&inside| if inside { Side::Inside } else { Side::Unknown }).collect(),
        largest_pocket: enclosure.nodes.len(),
        queue: enclosure.nodes,
    };
    sides.sides[outsider as usize] = Side::Outside;
    for arc in enclosure.fence.iter().filter(|arc| network.is_absent(arc.to, refutation)) {
        sides.sides[arc.to as usize] = Side::Fence;
    }
    // Blocked arcs into holes and dead ends would make the reason longer and no truer.
    for &arc in enclosure.fence.iter().filter(|&&arc| network.is_possible(arc, sides.root)) {
        let is_needed = match sides.sides[arc.to as usize] {
            Side::Fence => sides.borders_outside(arc.to),
            _ => sides.leads_outside(arc.to),
        };
        if is_needed {
            refutation.cite_blocked(network.edge(arc.edge), network.node(arc.to));
        }
    }
}

struct Sides<'a> {
    network: &'a Network,
    root: &'a [crate::bits::Mask],
    sides: Vec<Side>,
    /// Anything larger counts as outside, which bounds the work.
    largest_pocket: usize,
    queue: Vec<u32>,
}

impl Sides<'_> {
    fn borders_outside(&mut self, node: u32) -> bool {
        let network = self.network;
        network.arcs(node).iter().any(|&arc| network.is_possible(arc, self.root) && self.leads_outside(arc.to))
    }

    fn leads_outside(&mut self, start: u32) -> bool {
        if self.sides[start as usize] == Side::Unknown && !self.is_pocket(start) {
            self.queue.iter().for_each(|&node| self.sides[node as usize] = Side::Outside);
        }
        self.sides[start as usize] == Side::Outside
    }

    /// Marks the nodes around `start` as a pocket and leaves them in the queue, until it finds that they are none.
    fn is_pocket(&mut self, start: u32) -> bool {
        self.queue.clear();
        self.queue.push(start);
        self.sides[start as usize] = Side::Pocket;
        let mut next = 0;
        while let Some(&node) = self.queue.get(next) {
            next += 1;
            if next > self.largest_pocket {
                return false;
            }
            for &arc in self.network.arcs(node).iter().filter(|&&arc| self.network.is_possible(arc, self.root)) {
                match self.sides[arc.to as usize] {
                    Side::Outside => return false,
                    Side::Unknown => {
                        self.sides[arc.to as usize] = Side::Pocket;
                        self.queue.push(arc.to);
                    }
                    Side::Inside | Side::Fence | Side::Pocket => {}
                }
            }
        }
        true
    }
}
