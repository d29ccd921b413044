//! Connected graphs, trees and forests.

use super::Graph;
use super::acyclic::Acyclic;
use super::cuts::Cuts;
use super::growth::Growth;
use super::network::Network;
use super::rule::GraphRule;
use crate::model::Kind;
use crate::{Lit, Model};
use std::sync::Arc;

/// The present nodes of a graph form at most one component. There may be none.
#[derive(Clone, Debug)]
pub struct Connected {
    graph: Graph,
}

impl Connected {
    /// Any two present nodes are joined by present edges.
    pub fn new(graph: Graph) -> Self {
        Self { graph }
    }
}

impl GraphRule for Connected {
    fn graph(&self) -> &Graph {
        &self.graph
    }

    fn holds(&self, is_true: &dyn Fn(Lit) -> bool, _: &[i64]) -> bool {
        let present = self.graph.subgraph(is_true);
        present.component_count(present.nodes()) <= 1
    }

    fn post(&self, condition: Lit, model: &mut Model) {
        post_connected(&Arc::new(self.graph.lower(condition, model)), model);
    }
}

/// The present nodes and edges of a graph form a tree, or there are none.
#[derive(Clone, Debug)]
pub struct Tree {
    graph: Graph,
}

impl Tree {
    /// Any two present nodes are joined by exactly one path of present edges.
    pub fn new(graph: Graph) -> Self {
        Self { graph }
    }
}

impl GraphRule for Tree {
    fn graph(&self) -> &Graph {
        &self.graph
    }

    fn holds(&self, is_true: &dyn Fn(Lit) -> bool, _: &[i64]) -> bool {
        let present = self.graph.subgraph(is_true);
        let nodes = present.nodes().count();
        present.component_count(present.nodes()) <= 1 && present.edge_count() == nodes.saturating_sub(1)
    }

    fn post(&self, condition: Lit, model: &mut Model) {
        let network = Arc::new(self.graph.lower(condition, model));
        post_acyclic(&network, model);
        post_connected(&network, model);
    }
}

/// The present nodes and edges of a graph form a forest.
#[derive(Clone, Debug)]
pub struct NoCycle {
    graph: Graph,
}

impl NoCycle {
    /// Any two present nodes are joined by at most one path of present edges.
    pub fn new(graph: Graph) -> Self {
        Self { graph }
    }
}

impl GraphRule for NoCycle {
    fn graph(&self) -> &Graph {
        &self.graph
    }

    fn holds(&self, is_true: &dyn Fn(Lit) -> bool, _: &[i64]) -> bool {
        let present = self.graph.subgraph(is_true);
        present.edge_count() + present.component_count(present.nodes()) == present.nodes().count()
    }

    fn post(&self, condition: Lit, model: &mut Model) {
        post_acyclic(&Arc::new(self.graph.lower(condition, model)), model);
    }
}

fn post_acyclic(network: &Arc<Network>, model: &mut Model) {
    let acyclic = Acyclic::new(network.clone(), &mut model.slots);
    model.post_kind(network.scope(), Kind::Global(Box::new(acyclic)));
}

fn post_connected(network: &Arc<Network>, model: &mut Model) {
    model.post_kind(network.scope(), Kind::Global(Box::new(Growth(network.clone()))));
    model.post_kind(network.scope(), Kind::Global(Box::new(Cuts(network.clone()))));
    model.spans.note_connected(network.clone());
}
