//! One cycle, stated on variables instead of literals.

use super::edges::Edges;
use crate::rules::graph::SIZE_LIMIT;
use crate::rules::graph::topology::Topology;
use crate::store::NONE;
use crate::{Model, ModelError, Rule, Value, Var};
use std::collections::HashSet;

/// The chosen edges of a graph form exactly one loop, which is not empty and never branches or touches itself.
///
/// An edge is chosen if its variable is 1, and not if it is 0. The rule forbids other values.
/// [`Cycle`](crate::rules::Cycle) says the same of any literals.
#[derive(Clone, Debug)]
pub struct SingleLoop {
    variables: Vec<Var>,
    ends: Vec<[usize; 2]>,
}

impl SingleLoop {
    /// Each edge is its own variable and two different nodes. Nodes are numbered from 0.
    pub fn new(edges: impl IntoIterator<Item = (Var, usize, usize)>) -> Self {
        let (variables, ends) = edges.into_iter().map(|(variable, a, b)| (variable, [a, b])).unzip();
        Self { variables, ends }
    }
}

impl Rule for SingleLoop {
    fn scope(&self) -> &[Var] {
        &self.variables
    }

    fn holds(&self, values: &[Value]) -> bool {
        if values.iter().any(|&value| value > 1) {
            return false;
        }
        let chosen = self.ends.iter().zip(values).filter(|&(_, &value)| value == 1);
        let mut unwalked: Vec<[usize; 2]> = chosen.map(|(&ends, _)| ends).collect();
        let Some([start, mut node]) = unwalked.pop() else { return false };
        let mut visited = HashSet::new();
        while node != start {
            let Some(next) = unwalked.iter().position(|ends| ends.contains(&node)) else { return false };
            if !visited.insert(node) {
                return false;
            }
            let [a, b] = unwalked.swap_remove(next);
            node = if a == node { b } else { a };
        }
        unwalked.is_empty()
    }

    fn post(self: Box<Self>, model: &mut Model) {
        let words = model.words(&self.variables).into_vec();
        let on = model.mask([1]);
        let off = model.mask([0]);
        let mut edge_of = vec![NONE; model.domains.len()];
        for (&word, edge) in words.iter().zip(0..) {
            let [a, b] = self.ends[edge as usize];
            if edge_of[word as usize] != NONE || a == b || a.max(b) >= SIZE_LIMIT {
                let fault = "each edge of a loop needs its own variable and two different nodes";
                return model.reject(ModelError::BadRule(fault));
            }
            edge_of[word as usize] = edge;
            model.keep(word, on | off);
        }
        let ends: Vec<[u32; 2]> = self.ends.iter().map(|ends| ends.map(|node| node as u32)).collect();
        let nodes = ends.iter().flatten().max().map_or(0, |&node| node as usize + 1);
        Edges { topology: Topology::new(nodes, ends), words, edge_of, on, off, may_be_empty: false }.post(model);
    }
}
