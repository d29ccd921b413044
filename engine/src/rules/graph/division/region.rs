//! One anchor's region, and the reasons why it cannot be as supposed.

use super::owners::Owners;
use super::size::Size;
use crate::bits::Mask;
use crate::rules::graph::network::{Network, View};
use crate::rules::graph::refutation::{Enclosure, Refutation};
use crate::rules::graph::topology::Arc;
use crate::store::{Literal, NONE};
use std::collections::VecDeque;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Violation {
    /// It owns more nodes than its size allows.
    TooLarge,
    /// It is fenced in with fewer nodes than its size asks for.
    TooSmall,
    /// It owns a node that it cannot reach within its size.
    TooFar,
}

#[derive(Clone, Copy)]
pub struct Region<'a> {
    pub network: &'a Network,
    pub anchor: u32,
    pub colour: Mask,
    pub size: Option<&'a Size>,
    /// That it owns node 0.
    owns_first: Literal,
    reach: &'a [u32],
}

/// The result of a search by least cost.
struct Costs {
    /// For each node, the cost of the cheapest path to it, both ends included; `NONE` if it is over the budget.
    to: Vec<u32>,
    /// The arcs that were not usable, each with the cost of the path that it would have made.
    blocked: Vec<(Arc, u32)>,
}

impl<'a> Region<'a> {
    pub fn new(owners: &'a Owners, index: u32) -> Self {
        let anchor = &owners.anchors[index as usize];
        Self {
            network: &owners.layout.network,
            anchor: anchor.node,
            colour: anchor.colour,
            size: owners.layout.size(anchor.node),
            owns_first: owners.has(0, anchor.colour),
            reach: &owners.reaches[index],
        }
    }

    /// It means that only for the nodes of its reach and beside it. Further off, the colour may be another's.
    #[inline(always)]
    pub fn owns(&self, node: u32) -> Literal {
        Literal { word: self.owns_first.word + node, values: self.colour }
    }

    #[inline(always)]
    pub fn is_possible(&self, arc: Arc, view: &(impl View + ?Sized)) -> bool {
        !view.is_false(self.owns(arc.to)) && !self.network.is_dropped(arc.edge, view)
    }

    pub fn least(&self, view: &impl View) -> u32 {
        self.size.map_or(0, |size| size.least(view))
    }

    pub fn most(&self, view: &impl View) -> u32 {
        self.size.map_or(self.network.node_count() as u32, |size| size.most(view))
    }

    pub fn cite(&self, violation: Violation, witness: u32, refutation: &mut Refutation<'_>) {
        match violation {
            Violation::TooLarge => self.cite_too_large(refutation),
            Violation::TooSmall => self.cite_too_small(refutation),
            Violation::TooFar => self.cite_too_far(witness, refutation),
        }
    }

    fn owned(&self, view: &impl View) -> Vec<u32> {
        self.reach.iter().copied().filter(|&node| view.is_true(self.owns(node))).collect()
    }

    fn cite_most(&self, most: u32, refutation: &mut Refutation<'_>) {
        self.size.into_iter().for_each(|size| size.cite_at_most(most, refutation));
    }

    fn cite_too_large(&self, refutation: &mut Refutation<'_>) {
        let most = self.most(refutation);
        for &node in &self.owned(refutation)[..=most as usize] {
            refutation.cite_true(self.owns(node));
        }
        self.cite_most(most, refutation);
    }

    fn cite_too_small(&self, refutation: &mut Refutation<'_>) {
        let enclosure = Enclosure::around(self.anchor, self.network, |arc| self.is_possible(arc, refutation));
        for arc in enclosure.fence {
            refutation.cite_blocked(self.network.edge(arc.edge), self.owns(arc.to));
        }
        refutation.cite_true(self.owns(self.anchor));
        self.size.into_iter().for_each(|size| size.cite_above(enclosure.nodes.len() as u32, refutation));
    }

    fn cite_too_far(&self, witness: u32, refutation: &mut Refutation<'_>) {
        refutation.cite_true(self.owns(witness));
        if refutation.is_false(self.owns(self.anchor)) {
            return refutation.cite_false(self.owns(self.anchor));
        }
        let most = self.most(refutation);
        self.cite_most(most, refutation);
        // The nodes that it owns use up some of its size, but they are cited only if the distance alone is no proof.
        if self.try_cite_detour(witness, most, |_| 1, refutation) {
            return;
        }
        let owned = self.owned(refutation);
        owned.iter().for_each(|&node| refutation.cite_true(self.owns(node)));
        let Some(spare) = most.checked_sub(owned.len() as u32) else { return };
        let mut costs = vec![1u8; self.network.node_count()];
        owned.iter().for_each(|&node| costs[node as usize] = 0);
        let is_cited = self.try_cite_detour(witness, spare, |node| costs[node as usize].into(), refutation);
        debug_assert!(is_cited);
    }

    /// If no path from the witness to the anchor is within the budget, cites what blocks those that once were.
    fn try_cite_detour(
        &self,
        witness: u32,
        budget: u32,
        cost: impl Fn(u32) -> u32,
        refutation: &mut Refutation<'_>,
    ) -> bool {
        let root = refutation.root();
        let mut outward = self.costs(witness, budget, &cost, |arc| self.is_possible(arc, refutation));
        if outward.to[self.anchor as usize] != NONE {
            return false;
        }
        outward.blocked.retain(|&(arc, total)| total < outward.to[arc.to as usize] && self.is_possible(arc, root));
        let Some(least) = outward.blocked.iter().map(|&(arc, total)| total - cost(arc.to)).min() else { return true };
        let inward = self.costs(self.anchor, budget - least, &cost, |arc| self.is_possible(arc, root));
        for (arc, total) in outward.blocked {
            if inward.to[arc.to as usize] <= budget - (total - cost(arc.to)) {
                refutation.cite_blocked(self.network.edge(arc.edge), self.owns(arc.to));
            }
        }
        true
    }

    /// Breadth-first search in which each node costs 0 or 1.
    fn costs(&self, start: u32, budget: u32, cost: impl Fn(u32) -> u32, is_usable: impl Fn(Arc) -> bool) -> Costs {
        let mut costs = Costs { to: vec![NONE; self.network.node_count()], blocked: Vec::with_capacity(32) };
        let mut queue = VecDeque::with_capacity(32);
        if cost(start) <= budget {
            costs.to[start as usize] = cost(start);
            queue.push_back(start);
        }
        while let Some(node) = queue.pop_front() {
            let so_far = costs.to[node as usize];
            for &arc in self.network.arcs(node) {
                let total = so_far + cost(arc.to);
                if total > budget || costs.to[arc.to as usize] != NONE {
                    continue;
                }
                if !is_usable(arc) {
                    costs.blocked.push((arc, total));
                    continue;
                }
                costs.to[arc.to as usize] = total;
                if total == so_far {
                    queue.push_front(arc.to);
                } else {
                    queue.push_back(arc.to);
                }
            }
        }
        costs
    }
}
