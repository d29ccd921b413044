//! One cycle, and one path, which is a cycle through something added to the graph.

mod blocks;
mod edges;
mod single_loop;
mod strands;

pub use single_loop::SingleLoop;

use super::rule::GraphRule;
use super::topology::Topology;
use super::{Graph, Subgraph};
use crate::store::{NONE, Word};
use crate::{Lit, Model, ModelError};
use edges::Edges;

/// The present edges of a graph form exactly one cycle. Nodes off it do not matter.
///
/// The cycle is not empty, and never branches or touches itself. Two parallel edges are a cycle.
#[derive(Clone, Debug)]
pub struct Cycle {
    graph: Graph,
}

impl Cycle {
    /// It is cheapest if all nodes are [`Lit::TRUE`], and each edge says that a 0/1 variable of its own is 1.
    pub fn new(graph: Graph) -> Self {
        Self { graph }
    }
}

impl GraphRule for Cycle {
    fn graph(&self) -> &Graph {
        &self.graph
    }

    fn holds(&self, is_true: &dyn Fn(Lit) -> bool, _: &[i64]) -> bool {
        let present = self.graph.subgraph(is_true);
        is_one_strand(&present) && present.nodes_of_degree(1..=1).count() == 0
    }

    fn post(&self, condition: Lit, model: &mut Model) {
        let edges = EdgeWords::of(&self.graph, condition, model);
        if condition != Lit::TRUE {
            edges.require_one(0, condition, model);
        }
        edges.post(self.graph.nodes.len(), condition != Lit::TRUE, model);
    }
}

/// The present edges of a graph form exactly one simple path, of at least one edge. Nodes off it do not matter.
#[derive(Clone, Debug)]
pub struct Path {
    graph: Graph,
    ends: Option<[usize; 2]>,
}

impl Path {
    /// The path runs between these two different nodes, or between any two.
    pub fn new(graph: Graph, ends: Option<[usize; 2]>) -> Self {
        Self { graph, ends }
    }
}

impl GraphRule for Path {
    fn graph(&self) -> &Graph {
        &self.graph
    }

    fn check(&self) -> Result<(), ModelError> {
        if self.ends.is_some_and(|[a, b]| a == b || a.max(b) >= self.graph.nodes.len()) {
            return Err(ModelError::BadRule("the ends of a path must be two different nodes of its graph"));
        }
        self.graph.check()
    }

    fn holds(&self, is_true: &dyn Fn(Lit) -> bool, _: &[i64]) -> bool {
        let present = self.graph.subgraph(is_true);
        let tips: Vec<usize> = present.nodes_of_degree(1..=1).collect();
        is_one_strand(&present) && tips.len() == 2 && self.ends.iter().flatten().all(|end| tips.contains(end))
    }

    fn post(&self, condition: Lit, model: &mut Model) {
        let mut edges = EdgeWords::of(&self.graph, condition, model);
        let hub = self.graph.nodes.len();
        let first_added = edges.words.len();
        match self.ends {
            Some([a, b]) => edges.push_new(a, b, model),
            // The degree rules settle each edge to the hub once the node's other edges are known.
            None => (0..hub).for_each(|node| edges.push_new(node, hub, model)),
        }
        edges.require_one(first_added, condition, model);
        edges.post(hub + 1, true, model);
    }
}

/// Whether the present edges form one path or one cycle.
fn is_one_strand(present: &Subgraph) -> bool {
    present.nodes_of_degree(3..).count() == 0 && present.component_count(present.nodes_of_degree(1..)) == 1
}

const OFF: u64 = 0b01;
const ON: u64 = 0b10;

/// Gives each edge that may be present a word of its own, which is what the propagators work on.
struct EdgeWords {
    ends: Vec<[u32; 2]>,
    words: Vec<Word>,
    edge_of: Vec<u32>,
}

impl EdgeWords {
    /// No edge is on unless the condition holds.
    fn of(graph: &Graph, condition: Lit, model: &mut Model) -> Self {
        let mut edges = Self {
            ends: Vec::with_capacity(graph.edges.len()),
            words: Vec::with_capacity(graph.edges.len()),
            edge_of: vec![NONE; model.domains.len()],
        };
        let is_unconditional = condition == Lit::TRUE && graph.nodes.iter().all(|&node| node == Lit::TRUE);
        for &(a, b, edge) in graph.edges.iter().filter(|&&(.., edge)| edge != Lit::FALSE) {
            let others = || [graph.nodes[a], graph.nodes[b], condition];
            if (is_unconditional || others() == [Lit::TRUE; 3])
                && let Some(word) = edges.unused_word(edge, model)
            {
                edges.push(a, b, word);
            } else {
                edges.push_new(a, b, model);
                let [first, second, third] = others();
                let chosen = edges.chosen(edges.words.len() - 1);
                model.define_any_of(!chosen, &[!edge, !first, !second, !third]);
            }
        }
        edges
    }

    /// The literal's own word, if it can serve as it is.
    fn unused_word(&self, lit: Lit, model: &Model) -> Option<Word> {
        let literal = lit.as_literal()?;
        let is_unused = *self.edge_of.get(literal.word as usize)? == NONE;
        let domain = model.domains[literal.word as usize];
        (is_unused && domain & !(ON | OFF) == 0 && literal.values & (ON | OFF) == ON).then_some(literal.word)
    }

    #[inline(always)]
    fn push(&mut self, a: usize, b: usize, word: Word) {
        self.edge_of[word as usize] = self.words.len() as u32;
        self.ends.push([a as u32, b as u32]);
        self.words.push(word);
    }

    fn push_new(&mut self, a: usize, b: usize, model: &mut Model) {
        let word = model.word(ON | OFF);
        self.edge_of.resize(model.domains.len(), NONE);
        self.push(a, b, word);
    }

    fn chosen(&self, edge: usize) -> Lit {
        Lit::from_literal(crate::store::Literal { word: self.words[edge], values: ON })
    }

    /// Under the condition, some edge from `first` on is chosen.
    fn require_one(&self, first: usize, condition: Lit, model: &mut Model) {
        model.post_clause((first..self.words.len()).map(|edge| self.chosen(edge)).chain([!condition]));
    }

    fn post(self, nodes: usize, may_be_empty: bool, model: &mut Model) {
        let topology = Topology::new(nodes, self.ends);
        Edges { topology, words: self.words, edge_of: self.edge_of, on: ON, off: OFF, may_be_empty }.post(model);
    }
}
