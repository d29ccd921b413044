//! Reasons by refutation: suppose that a word took the values that it lost, and show that the rule is then broken.
//!
//! So a removal and a conflict are explained by the same code, and it does not matter how many nodes and edges share
//! a word. A propagator's tag only has to say where to look for the violation.

use super::network::{Network, View};
use super::topology::Arc;
use crate::bits::Mask;
use crate::reason::Past;
use crate::store::{Literal, NONE, Removal, Word};
use std::collections::VecDeque;

/// A node with more edges than this is a hub, such as the outside of a grid.
const HUB_DEGREE: usize = 8;

pub struct Refutation<'a> {
    past: &'a Past<'a>,
    supposed: Literal,
    reason: &'a mut Vec<Removal>,
}

impl View for Refutation<'_> {
    #[inline(always)]
    fn values(&self, word: Word) -> Mask {
        if word == self.supposed.word { self.supposed.values } else { self.past.domain(word) }
    }

    fn supposes(&self, word: Word) -> bool {
        word == self.supposed.word
    }
}

impl<'a> Refutation<'a> {
    pub fn new(word: Word, values: Mask, past: &'a Past<'a>, reason: &'a mut Vec<Removal>) -> Self {
        Self { past, supposed: Literal { word, values }, reason }
    }

    /// The domains that need no reason.
    pub fn root(&self) -> &'a [Mask] {
        self.past.root
    }

    /// Adds to the reason that a literal is false.
    pub fn cite_false(&mut self, literal: Literal) {
        debug_assert!(self.is_false(literal));
        let values = literal.values & self.root()[literal.word as usize];
        if values != 0 && literal.word != self.supposed.word {
            self.reason.push(Removal { word: literal.word, values });
        }
    }

    /// Adds to the reason that a literal is true.
    pub fn cite_true(&mut self, literal: Literal) {
        self.cite_false(Literal { values: !literal.values, ..literal });
    }

    /// Cites the false literal that blocks an arc. A node is preferred, since it may block other arcs too.
    pub fn cite_blocked(&mut self, edge: Literal, node: Literal) {
        if !self.root().is_false(edge) {
            self.cite_false(if self.is_false(node) { node } else { edge });
        }
    }

    /// Among some nodes, the present one that has been so for longest. It makes a clause that jumps back furthest.
    pub fn oldest_present(&self, network: &Network, nodes: impl Iterator<Item = u32>) -> Option<u32> {
        let mut oldest = None;
        let mut oldest_position = NONE;
        for node in nodes.filter(|&node| network.is_present(node, self)) {
            let literal = network.node(node);
            if literal.word == self.supposed.word || self.root().is_true(literal) {
                return Some(node);
            }
            let position = self.past.store.latest[literal.word as usize];
            if position <= oldest_position {
                oldest = Some(node);
                oldest_position = position;
            }
        }
        oldest
    }

    /// Cites the nodes and edges of a shortest present path from `start` to another node that passes the test,
    /// without the edge `avoided`.
    pub fn cite_path(&mut self, network: &Network, start: u32, avoided: u32, is_goal: impl Fn(u32) -> bool) {
        let mut came_by = vec![NONE; network.node_count()];
        let mut queue = vec![start];
        let mut next = 0;
        while next == 0 || !is_goal(queue[next]) {
            for &arc in network.arcs(queue[next]) {
                let is_new = arc.to != start && came_by[arc.to as usize] == NONE;
                if is_new && arc.edge != avoided && network.is_sure(arc, self) {
                    came_by[arc.to as usize] = arc.edge;
                    queue.push(arc.to);
                }
            }
            next += 1;
        }
        let mut node = queue[next];
        while node != start {
            let edge = came_by[node as usize];
            self.cite_true(network.node(node));
            self.cite_true(network.edge(edge));
            node = network.topology.other_end(edge, node);
        }
        self.cite_true(network.node(start));
    }

    /// Cites a cycle through an edge, which must exist. It searches from both ends and leaves hubs until last, since the
    /// two sides mostly meet at a hub or before it.
    pub fn cite_cycle(&mut self, network: &Network, edge: u32) {
        let ends = network.ends(edge);
        // For each node that was reached, twice the edge that led to it, plus the end that the way began at.
        let mut came_by = vec![NONE; network.node_count()];
        let mut queue = VecDeque::with_capacity(network.node_count().min(128));
        let mut hubs = Vec::new();
        for (end, side) in ends.into_iter().zip(0..) {
            came_by[end as usize] = 2 * edge + side;
            queue.push_back(end);
        }
        let meeting = 'search: loop {
            let node = queue.pop_front().or_else(|| hubs.pop()).expect("the edge lies on a cycle");
            let side = came_by[node as usize] % 2;
            for &arc in network.arcs(node) {
                let reached = came_by[arc.to as usize];
                if arc.edge == edge || reached != NONE && reached % 2 == side || !network.is_sure(arc, self) {
                    continue;
                }
                if reached != NONE {
                    break 'search arc.edge;
                }
                came_by[arc.to as usize] = 2 * arc.edge + side;
                if network.arcs(arc.to).len() > HUB_DEGREE { hubs.push(arc.to) } else { queue.push_back(arc.to) }
            }
        };
        self.cite_true(network.edge(edge));
        self.cite_true(network.edge(meeting));
        for mut node in network.ends(meeting) {
            self.cite_true(network.node(node));
            while came_by[node as usize] / 2 != edge {
                let last = came_by[node as usize] / 2;
                node = network.topology.other_end(last, node);
                self.cite_true(network.edge(last));
                self.cite_true(network.node(node));
            }
        }
    }
}

/// The nodes that a node may yet be joined to, and the blocked arcs that fence them in.
pub struct Enclosure {
    pub nodes: Vec<u32>,
    pub inside: Vec<bool>,
    pub fence: Vec<Arc>,
}

impl Enclosure {
    pub fn around(start: u32, network: &Network, is_possible: impl Fn(Arc) -> bool) -> Self {
        let mut nodes = Vec::with_capacity(32);
        let mut fence = Vec::with_capacity(32);
        let mut inside = vec![false; network.node_count()];
        nodes.push(start);
        inside[start as usize] = true;
        let mut next = 0;
        while let Some(&node) = nodes.get(next) {
            next += 1;
            for &arc in network.arcs(node) {
                if inside[arc.to as usize] {
                    continue;
                }
                if is_possible(arc) {
                    inside[arc.to as usize] = true;
                    nodes.push(arc.to);
                } else {
                    fence.push(arc);
                }
            }
        }
        fence.retain(|arc| !inside[arc.to as usize]);
        Self { nodes, inside, fence }
    }
}
