//! Rules about the components of a graph.

mod components;
mod owners;
mod region;
mod regions;
mod size;
mod violation;

use super::Graph;
use super::network::{Network, View};
use super::rule::GraphRule;
use crate::bits::Mask;
use crate::model::Kind;
use crate::rules::Linear;
use crate::store::{Literal, Word};
use crate::{Int, Lit, Model, ModelError};
use components::Components;
use owners::{Channel, Owners};
use regions::Regions;
use size::Size;
use std::sync::Arc;

/// Rules about the components that the present nodes and edges of a graph form. By itself it says nothing.
///
/// It deduces more if the literals that are known to be true or false are posted before it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Division {
    graph: Graph,
    sizes: Vec<(usize, Int)>,
    anchors: Option<Vec<usize>>,
    has_exact_borders: bool,
}

impl Division {
    /// A division with no rules yet.
    pub fn new(graph: Graph) -> Self {
        Self { graph, sizes: Vec::new(), anchors: None, has_exact_borders: false }
    }

    /// If the node is present, its component has this many nodes. The integer's range may hold up to 4,096 values.
    pub fn size(mut self, node: usize, size: impl Into<Int>) -> Self {
        self.sizes.push((node, size.into()));
        self
    }

    /// Every component holds exactly one of these nodes, its anchor. A second call adds to the list.
    pub fn one_each(mut self, nodes: Vec<usize>) -> Self {
        self.anchors.get_or_insert_default().extend(nodes);
        self
    }

    /// An edge whose literal is false, between two present nodes, joins two different components.
    pub fn exact_borders(self) -> Self {
        Self { has_exact_borders: true, ..self }
    }

    /// For each node, whether it is an anchor.
    fn anchor_flags(&self) -> Option<Vec<bool>> {
        let anchors = self.anchors.as_ref()?;
        let mut flags = vec![false; self.graph.nodes.len()];
        anchors.iter().for_each(|&anchor| flags[anchor] = true);
        Some(flags)
    }
}

impl GraphRule for Division {
    fn graph(&self) -> &Graph {
        &self.graph
    }

    fn integers(&self) -> Vec<Int> {
        self.sizes.iter().map(|&(_, size)| size).collect()
    }

    fn check(&self) -> Result<(), ModelError> {
        let mut nodes = self.sizes.iter().map(|(node, _)| node).chain(self.anchors.iter().flatten());
        if nodes.any(|&node| node >= self.graph.nodes.len()) {
            return Err(ModelError::BadRule("a division names a node that its graph does not have"));
        }
        self.graph.check()
    }

    fn holds(&self, is_true: &dyn Fn(Lit) -> bool, sizes: &[i64]) -> bool {
        let present = self.graph.subgraph(is_true);
        let labels = &present.labels;
        let anchor_flags = self.anchor_flags();
        let mut node_counts = vec![0; labels.len()];
        let mut anchor_counts = vec![0; labels.len()];
        for node in present.nodes() {
            node_counts[labels[node]] += 1;
            anchor_counts[labels[node]] += usize::from(anchor_flags.as_ref().is_some_and(|flags| flags[node]));
        }
        let mut sizes = self.sizes.iter().map(|&(node, _)| node).zip(sizes);
        let mut borders = self.graph.edges.iter().filter(|&&(.., edge)| self.has_exact_borders && !is_true(edge));
        sizes.all(|(node, &size)| !present.is_present[node] || size == node_counts[labels[node]])
            && (self.anchors.is_none() || present.nodes().all(|node| anchor_counts[labels[node]] == 1))
            && borders.all(|&(a, b, _)| labels[a] != labels[b])
    }

    fn post(&self, condition: Lit, model: &mut Model) {
        let network = self.graph.lower(condition, model);
        let mut first_sizes = vec![None; network.node_count()];
        for &(node, size) in &self.sizes {
            let first = *first_sizes[node].get_or_insert(size);
            if first != size {
                let is_present = Lit::from_literal(network.node(node as u32));
                model.post_if(is_present, Linear::new([(1, first), (-1, size)], 0..=0));
            }
        }
        let sizes = first_sizes.into_iter().map(|size| size.map(|size| Size(model.blocks(size)))).collect();
        let layout = Layout { network, sizes, anchors: self.anchor_flags(), has_exact_borders: self.has_exact_borders };
        layout.post(model);
    }
}

/// A division as its propagators see it.
struct Layout {
    network: Network,
    sizes: Vec<Option<Size>>,
    /// For each node whether it is an anchor, if every component must have one.
    anchors: Option<Vec<bool>>,
    has_exact_borders: bool,
}

impl Layout {
    fn post(self, model: &mut Model) {
        let layout = Arc::new(self);
        let network = &layout.network;
        let mut scope: Vec<Word> = network.scope().collect();
        scope.extend(network.nodes().flat_map(|node| layout.size_words(node)));
        let mut is_exact = false;
        if layout.anchors.is_some() {
            let absences = network.nodes().map(|node| network.node(node));
            let absences = absences.map(|present| Literal { values: !present.values, ..present });
            model.spans.note_at_most(layout.most_absent(&model.domains), absences);
            let owners = Arc::new(Owners::new(layout.clone(), model));
            let mut sized = network.nodes().filter(|&node| layout.size(node).is_some());
            is_exact = owners.is_complete && sized.all(|node| layout.is_anchor(node));
            let regions = Regions::new(owners.clone(), &mut model.slots);
            model.post_kind(network.scope().chain(owners.words()), Kind::Global(Box::new(Channel(owners.clone()))));
            model.post_kind(scope.iter().copied().chain(owners.words()), Kind::Global(Box::new(regions)));
        }
        if !is_exact {
            let components = Components::new(layout.clone(), model.domains.len(), &mut model.slots);
            model.post_kind(scope, Kind::Global(Box::new(components)));
        }
    }

    /// The nodes that are left over when the present anchors' components are at their smallest.
    fn most_absent(&self, domains: &[Mask]) -> usize {
        let anchors = self.network.nodes().filter(|&node| self.is_anchor(node));
        let present = anchors.filter(|&anchor| self.network.is_present(anchor, domains));
        present
            .fold(self.network.node_count(), |left, anchor| left.saturating_sub(self.least(anchor, domains) as usize))
    }

    fn is_anchor(&self, node: u32) -> bool {
        self.anchors.as_ref().is_some_and(|flags| flags[node as usize])
    }

    fn size(&self, node: u32) -> Option<&Size> {
        self.sizes[node as usize].as_ref()
    }

    fn size_words(&self, node: u32) -> impl Iterator<Item = Word> + Clone {
        self.size(node).into_iter().flat_map(Size::words)
    }

    /// The fewest nodes that a node's component may have, by that node's own size.
    fn least(&self, node: u32, view: &(impl View + ?Sized)) -> u32 {
        self.size(node).map_or(0, |size| size.least(view))
    }

    /// The most nodes that a node's component may have, by that node's own size.
    fn most(&self, node: u32, view: &(impl View + ?Sized)) -> u32 {
        self.size(node).map_or(self.network.node_count() as u32, |size| size.most(view))
    }
}
