//! One loop in a graph.

mod blocks;
mod strands;

use super::count::Count;
use crate::bits::Mask;
use crate::lists::Lists;
use crate::model::{Kind, Scope};
use crate::store::{NONE, Word};
use crate::{Model, ModelError, Rule, Value, Var};
use std::sync::Arc;

/// The chosen edges of a graph form exactly one loop, which is not empty and never branches or touches itself.
///
/// An edge is chosen if its variable is 1, and not if it is 0. The rule forbids other values.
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
        let mut unwalked: Vec<[usize; 2]> =
            self.ends.iter().zip(values).filter(|&(_, &value)| value == 1).map(|(&ends, _)| ends).collect();
        let Some([start, mut node]) = unwalked.pop().filter(|_| values.iter().all(|&value| value <= 1)) else {
            return false;
        };
        let mut visited = std::collections::HashSet::new();
        while node != start {
            let Some(next) = unwalked.iter().position(|ends| ends.contains(&node)).filter(|_| visited.insert(node))
            else {
                return false;
            };
            let [a, b] = unwalked.swap_remove(next);
            node = if a == node { b } else { a };
        }
        unwalked.is_empty()
    }

    fn post(self: Box<Self>, model: &mut Model) {
        let (words, on, off) = (model.words(&self.variables).into_vec(), model.mask([1]), model.mask([0]));
        let mut edge_of = vec![NONE; model.domains.len()];
        for (&word, edge) in words.iter().zip(0..) {
            let [a, b] = self.ends[edge as usize];
            if std::mem::replace(&mut edge_of[word as usize], edge) != NONE || a == b || a.max(b) >= 1 << 24 {
                return model
                    .reject(ModelError::BadRule("each edge of a loop needs its own variable and two different nodes"));
            }
            model.keep(word, on | off);
        }
        let ends: Vec<[u32; 2]> = self.ends.iter().map(|ends| ends.map(|node| node as u32)).collect();
        let nodes = ends.iter().flatten().max().map_or(0, |&node| node as usize + 1);
        let arcs = ends.iter().zip(0u32..).flat_map(|(&[a, b], edge)| [(a, (edge, b)), (b, (edge, a))]);
        let graph = Arc::new(Graph { arcs: Lists::grouped(nodes, arcs), words, ends, edge_of, on, off });
        for arcs in graph.arcs.iter().filter(|arcs| !arcs.is_empty()) {
            let words: Scope = arcs.iter().map(|&(edge, _)| graph.word(edge)).collect();
            if !(on == 0b10 && model.try_post_truth(&words, |degree| matches!(degree, 0 | 2))) {
                model.post_filter(words, Box::new(Count::new(arcs.iter().map(|_| on), [0, 2])));
            }
        }
        let strands = strands::Strands::new(graph.clone(), &mut model.slots);
        model.post_kind(graph.words.iter().copied(), Kind::Global(Box::new(strands)));
        model.post_kind(graph.words.iter().copied(), Kind::Global(Box::new(blocks::Blocks(graph.clone()))));
    }
}

struct Graph {
    words: Vec<Word>,
    ends: Vec<[u32; 2]>,
    /// For each node, its edges and where they lead.
    arcs: Lists<(u32, u32)>,
    /// For each word made before the rule, its edge or `NONE`.
    edge_of: Vec<u32>,
    on: Mask,
    off: Mask,
}

impl Graph {
    fn word(&self, edge: u32) -> Word {
        self.words[edge as usize]
    }

    /// The edge that was chosen earliest among those that pass the test, as the loss that chose it.
    fn earliest_chosen(
        &self,
        past: &crate::reason::Past<'_>,
        eligible: impl Fn(u32) -> bool,
    ) -> Option<crate::store::Removal> {
        let from_the_start =
            self.words.iter().zip(0..).any(|(&word, edge)| past.root[word as usize] == self.on && eligible(edge));
        let mut trail = past.store.trail[..past.position].iter().filter(|_| !from_the_start);
        let chosen = trail.find(|entry| {
            entry.values == self.off
                && self.edge_of.get(entry.word as usize).is_some_and(|&edge| edge != NONE && eligible(edge))
        });
        chosen.map(|entry| crate::store::Removal { word: entry.word, values: self.off })
    }
}
