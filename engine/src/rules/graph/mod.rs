//! Rules on graphs whose nodes and edges are literals.
//!
//! Under a condition, a rule is posted on a copy of its graph in which nothing is present unless the condition holds.
//! So the propagators know nothing of conditions, and have their full strength once it does.

mod acyclic;
mod connected;
mod cuts;
mod cycle;
mod distance;
mod division;
mod forest;
mod found_regions;
mod growth;
mod network;
mod partition;
mod refutation;
mod rule;
mod separator;
mod span;
mod topology;

pub use connected::{Connected, NoCycle, Tree};
pub use cycle::{Cycle, Path, SingleLoop};
pub use division::Division;
pub use found_regions::FoundRegions;
pub(crate) use span::Spans;

use crate::constraint::into_constraint;
use crate::{Lit, Model, ModelError};
use network::Network;
use petgraph::unionfind::UnionFind;
use topology::Topology;

into_constraint!(Connected, Cycle, Division, NoCycle, Path, Tree);

/// Nodes and edges are numbered below this, which leaves a tag eight bits beside one of them.
const SIZE_LIMIT: usize = 1 << 24;

/// An undirected graph, part of which is present in each solution.
///
/// A node is present if its literal holds. An edge is present if its own literal and those of both ends hold.
#[derive(Clone, Debug)]
pub struct Graph {
    nodes: Vec<Lit>,
    edges: Vec<(usize, usize, Lit)>,
}

impl Graph {
    /// Each edge joins two different nodes, which go by their place in `nodes`. Edges may be parallel, and a literal
    /// may serve any number of nodes and edges.
    pub fn new(nodes: Vec<Lit>, edges: Vec<(usize, usize, Lit)>) -> Self {
        Self { nodes, edges }
    }

    fn literals(&self) -> impl Iterator<Item = Lit> {
        self.nodes.iter().copied().chain(self.edges.iter().map(|&(.., literal)| literal))
    }

    fn check(&self) -> Result<(), ModelError> {
        if self.nodes.len() + self.edges.len() >= SIZE_LIMIT {
            return Err(ModelError::BadRule("a graph has 16,777,216 or more nodes and edges"));
        }
        for &(a, b, _) in &self.edges {
            if a.max(b) >= self.nodes.len() {
                return Err(ModelError::BadRule("an edge ends at a node that its graph does not have"));
            }
            if a == b {
                return Err(ModelError::BadRule("an edge joins a node to itself"));
            }
        }
        Ok(())
    }

    fn ends(&self) -> Vec<[u32; 2]> {
        self.edges.iter().map(|&(a, b, _)| [a as u32, b as u32]).collect()
    }

    /// The graph for propagators to work on, with every node absent unless the condition holds.
    fn lower(&self, condition: Lit, model: &mut Model) -> Network {
        let resolve_node = |&node: &Lit| {
            let node = if condition == Lit::TRUE { node } else { !model.any_of(&[!node, !condition]) };
            model.resolve(node)
        };
        let nodes = self.nodes.iter().map(resolve_node).collect();
        let has_fixed_edges = self.edges.iter().all(|&(.., edge)| edge == Lit::TRUE);
        let edges = match has_fixed_edges {
            true => vec![model.resolve(Lit::TRUE); self.edges.len()],
            false => self.edges.iter().map(|&(.., edge)| model.resolve(edge)).collect(),
        };
        Network::new(Topology::new(self.nodes.len(), self.ends()), nodes, edges, &model.domains)
    }

    fn subgraph(&self, is_true: &dyn Fn(Lit) -> bool) -> Subgraph {
        let is_present: Vec<bool> = self.nodes.iter().map(|&node| is_true(node)).collect();
        let mut components = UnionFind::new(self.nodes.len());
        let mut degrees = vec![0; self.nodes.len()];
        for &(a, b, _) in self.edges.iter().filter(|&&(a, b, edge)| is_present[a] && is_present[b] && is_true(edge)) {
            components.union(a, b);
            degrees[a] += 1;
            degrees[b] += 1;
        }
        Subgraph { is_present, degrees, labels: components.into_labeling() }
    }
}

/// What is present of a graph once every literal is known. The rules' plain definitions are stated on it.
struct Subgraph {
    is_present: Vec<bool>,
    degrees: Vec<usize>,
    /// For each node, one node of its component.
    labels: Vec<usize>,
}

impl Subgraph {
    fn nodes(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.labels.len()).filter(|&node| self.is_present[node])
    }

    fn nodes_of_degree(&self, degrees: impl std::ops::RangeBounds<usize>) -> impl Iterator<Item = usize> {
        self.nodes().filter(move |&node| degrees.contains(&self.degrees[node]))
    }

    fn edge_count(&self) -> usize {
        self.degrees.iter().sum::<usize>() / 2
    }

    /// The number of components among some nodes, which must be whole components.
    fn component_count(&self, nodes: impl Iterator<Item = usize>) -> usize {
        nodes.filter(|&node| self.labels[node] == node).count()
    }
}
