//! The ways in which a component can break a division's rules, and the reason for each.

use super::Layout;
use crate::rules::graph::network::View;
use crate::rules::graph::refutation::{Enclosure, Refutation};
use crate::store::{Cause, Literal, NONE};

/// Each is about one node or edge, its subject.
#[derive(Clone, Copy)]
pub enum Violation {
    /// The node's component has more nodes than its size allows.
    TooLarge,
    /// The node is fenced in with fewer nodes than its size asks for.
    TooSmall,
    /// The node is fenced in with no anchor.
    NoAnchor,
    /// The anchor is joined to another.
    TwoAnchors,
    /// The edge is dropped, yet its ends are joined.
    InnerBorder,
    /// The edge joins nodes whose sizes differ.
    UnequalSizes,
}

impl Violation {
    const ALL: [Self; 6] =
        [Self::TooLarge, Self::TooSmall, Self::NoAnchor, Self::TwoAnchors, Self::InnerBorder, Self::UnequalSizes];

    pub fn cause(self, source: u32, subject: u32) -> Cause {
        Cause { source, tag: subject << 3 | self as u32 }
    }

    /// Cites what shows the violation that a cause's tag names.
    pub fn cite(tag: u32, layout: &Layout, refutation: &mut Refutation<'_>) {
        let network = &layout.network;
        let subject = tag >> 3;
        match Self::ALL[tag as usize & 7] {
            Self::TooLarge => cite_too_large(subject, layout, refutation),
            Self::TooSmall => {
                let room = cite_enclosure(subject, layout, refutation);
                layout.size(subject).into_iter().for_each(|size| size.cite_above(room, refutation));
            }
            Self::NoAnchor => {
                cite_enclosure(subject, layout, refutation);
            }
            Self::TwoAnchors => refutation.cite_path(network, subject, NONE, |node| layout.is_anchor(node)),
            Self::InnerBorder => {
                let [a, b] = network.ends(subject);
                refutation.cite_false(network.edge(subject));
                refutation.cite_path(network, a, subject, |node| node == b);
            }
            Self::UnequalSizes => cite_unequal_sizes(subject, layout, refutation),
        }
    }
}

/// Cites a present node and the fence around it. Returns the number of nodes inside.
fn cite_enclosure(node: u32, layout: &Layout, refutation: &mut Refutation<'_>) -> u32 {
    let network = &layout.network;
    let enclosure = Enclosure::around(node, network, |arc| network.is_possible(arc, refutation));
    for arc in enclosure.fence {
        refutation.cite_blocked(network.edge(arc.edge), network.node(arc.to));
    }
    refutation.cite_true(network.node(node));
    enclosure.nodes.len() as u32
}

/// Cites a tree around the node that has just one node too many.
fn cite_too_large(start: u32, layout: &Layout, refutation: &mut Refutation<'_>) {
    let network = &layout.network;
    let most = layout.most(start, refutation);
    layout.size(start).into_iter().for_each(|size| size.cite_at_most(most, refutation));
    refutation.cite_true(network.node(start));
    let mut in_tree = vec![false; network.node_count()];
    in_tree[start as usize] = true;
    let mut tree = vec![start];
    let mut next = 0;
    while tree.len() <= most as usize {
        for &arc in network.arcs(tree[next]) {
            if tree.len() <= most as usize && !in_tree[arc.to as usize] && network.is_sure(arc, refutation) {
                in_tree[arc.to as usize] = true;
                tree.push(arc.to);
                refutation.cite_true(network.node(arc.to));
                refutation.cite_true(network.edge(arc.edge));
            }
        }
        next += 1;
    }
}

fn cite_unequal_sizes(edge: u32, layout: &Layout, refutation: &mut Refutation<'_>) {
    let network = &layout.network;
    let ends = network.ends(edge);
    refutation.cite_true(network.edge(edge));
    ends.into_iter().for_each(|end| refutation.cite_true(network.node(end)));
    if let [Some(a), Some(b)] = ends.map(|end| layout.size(end))
        && let Some([a, b]) = a.aligned_with(b)
    {
        // Starting from the supposed size asks the least of the other.
        let (near, far) = if refutation.supposes(b) { (b, a) } else { (a, b) };
        let values = refutation.values(near);
        refutation.cite_true(Literal { word: near, values });
        refutation.cite_false(Literal { word: far, values });
    }
}
