//! How far a connected set of nodes reaches, when it may have only so many.
//!
//! A path costs 1 for each node that is not yet in the set, and the set can afford its limit less what it has.

use super::network::{Network, View};
use super::refutation::Refutation;
use super::topology::Arc;
use crate::store::{Literal, NONE, Store};
use std::collections::VecDeque;

/// A set of a network's nodes, with a literal for each that says whether it is in the set.
pub trait NodeSet {
    fn network(&self) -> &Network;

    fn has(&self, node: u32) -> Literal;

    /// The nodes that may be in it.
    fn candidates(&self) -> impl Iterator<Item = u32>;

    /// Whether an arc may yet lead to a node of the set.
    #[inline(always)]
    fn may_take(&self, arc: Arc, view: &(impl View + ?Sized)) -> bool {
        !view.is_false(self.has(arc.to)) && !self.network().is_dropped(arc.edge, view)
    }

    fn members(&self, view: &impl View) -> Vec<u32> {
        self.candidates().filter(|&node| view.is_true(self.has(node))).collect()
    }
}

impl NodeSet for Network {
    fn network(&self) -> &Network {
        self
    }

    #[inline(always)]
    fn has(&self, node: u32) -> Literal {
        self.node(node)
    }

    fn candidates(&self) -> impl Iterator<Item = u32> {
        self.nodes()
    }
}

/// Sets the mark of each node that a path from `start` reaches at a cost of at most `spare`.
/// `stacks` has room for each node twice.
pub fn mark_within(set: &impl NodeSet, start: u32, spare: u32, marks: &mut [u32], stacks: &mut [u32], store: &Store) {
    let (mut layer, mut next_layer) = stacks.split_at_mut(marks.len());
    marks[start as usize] = 1;
    layer[0] = start;
    let mut waiting = 1;
    for cost in 0..=spare {
        let mut found = 0;
        while waiting > 0 {
            waiting -= 1;
            for &arc in set.network().arcs(layer[waiting]) {
                if marks[arc.to as usize] == 1 || !set.may_take(arc, store) {
                    continue;
                }
                if store.is_true(set.has(arc.to)) {
                    layer[waiting] = arc.to;
                    waiting += 1;
                } else if cost < spare {
                    next_layer[found] = arc.to;
                    found += 1;
                } else {
                    continue;
                }
                marks[arc.to as usize] = 1;
            }
        }
        if found == 0 {
            return;
        }
        std::mem::swap(&mut layer, &mut next_layer);
        waiting = found;
    }
}

/// Explains that a set of at most `most` nodes cannot join its member `witness` to one of the goals.
/// Returns that goal, unless the set is simply too large.
pub fn cite_too_far(
    set: &impl NodeSet,
    witness: u32,
    goals: &[u32],
    most: u32,
    refutation: &mut Refutation<'_>,
) -> Option<u32> {
    refutation.cite_true(set.has(witness));
    // The members use up some of the limit, but they are cited only if the distance alone is no proof.
    if let Some(goal) = (Paths { set, budget: most, cost: |_| 1 }).cite_blocked(witness, goals, refutation) {
        return Some(goal);
    }
    let members = set.members(refutation);
    members.iter().for_each(|&node| refutation.cite_true(set.has(node)));
    let spare = most.checked_sub(members.len() as u32)?;
    let mut costs = vec![1u8; set.network().node_count()];
    members.iter().for_each(|&node| costs[node as usize] = 0);
    let paths = Paths { set, budget: spare, cost: |node| costs[node as usize].into() };
    Some(paths.cite_blocked(witness, goals, refutation).expect("a goal is out of reach"))
}

/// The paths within a budget, when each node costs 0 or 1.
struct Paths<'a, S, C> {
    set: &'a S,
    budget: u32,
    cost: C,
}

/// The result of a search by least cost.
struct Costs {
    /// For each node, the cost of the cheapest path to it, both ends included; `NONE` if it is over the budget.
    to: Vec<u32>,
    /// The arcs that could not be taken, each with the cost of the path up to it.
    blocked: Vec<(Arc, u32)>,
}

impl<S: NodeSet, C: Fn(u32) -> u32> Paths<'_, S, C> {
    /// Finds a goal that no path from `start` reaches, and cites what blocks the paths that did before the search.
    fn cite_blocked(&self, start: u32, goals: &[u32], refutation: &mut Refutation<'_>) -> Option<u32> {
        let root = refutation.root();
        let Costs { to, mut blocked } = self.search(start, self.budget, refutation);
        let goal = goals.iter().copied().find(|&goal| to[goal as usize] == NONE)?;
        blocked.retain(|&(arc, cost)| cost + (self.cost)(arc.to) < to[arc.to as usize] && self.set.may_take(arc, root));
        if let Some(least) = blocked.iter().map(|&(_, cost)| cost).min() {
            let from_goal = self.search(goal, self.budget - least, root).to;
            for (arc, _) in blocked.into_iter().filter(|&(arc, cost)| from_goal[arc.to as usize] <= self.budget - cost)
            {
                refutation.cite_blocked(self.set.network().edge(arc.edge), self.set.has(arc.to));
            }
        }
        Some(goal)
    }

    fn search(&self, start: u32, budget: u32, view: &(impl View + ?Sized)) -> Costs {
        let network = self.set.network();
        let mut costs = Costs { to: vec![NONE; network.node_count()], blocked: Vec::with_capacity(32) };
        let mut queue = VecDeque::with_capacity(32);
        if (self.cost)(start) <= budget {
            costs.to[start as usize] = (self.cost)(start);
            queue.push_back(start);
        }
        while let Some(node) = queue.pop_front() {
            let so_far = costs.to[node as usize];
            for &arc in network.arcs(node) {
                let total = so_far + (self.cost)(arc.to);
                if total > budget || costs.to[arc.to as usize] != NONE {
                    continue;
                }
                if !self.set.may_take(arc, view) {
                    costs.blocked.push((arc, so_far));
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
