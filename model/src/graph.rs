//! Graphs whose nodes and edges may be absent, and the plain meaning of the rules about them.

use crate::{Lit, Number, Var};
use petgraph::unionfind::UnionFind;
use std::sync::Arc;

/// A graph in which a node is present if its literal holds, and an edge if its literal and those of both ends do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Graph {
    nodes: Vec<Lit>,
    edges: Vec<(usize, usize, Lit)>,
}

impl Graph {
    /// Nodes are numbered from 0. Use [`Lit::TRUE`] for a node or an edge that is always there.
    pub fn new(nodes: impl IntoIterator<Item = Lit>, edges: impl IntoIterator<Item = (usize, usize, Lit)>) -> Self {
        Self { nodes: nodes.into_iter().collect(), edges: edges.into_iter().collect() }
    }

    /// The literal of each node.
    pub fn nodes(&self) -> &[Lit] {
        &self.nodes
    }

    /// The two ends and the literal of each edge.
    pub fn edges(&self) -> &[(usize, usize, Lit)] {
        &self.edges
    }

    pub(crate) fn literals(&self) -> impl Iterator<Item = Lit> + '_ {
        self.nodes.iter().copied().chain(self.edges.iter().map(|&(_, _, literal)| literal))
    }
}

/// The number of nodes in a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Size {
    /// This many.
    Fixed(Number),
    /// As many as a variable says.
    Of(Var),
}

impl From<Number> for Size {
    fn from(size: Number) -> Self {
        Self::Fixed(size)
    }
}

impl From<Var> for Size {
    fn from(variable: Var) -> Self {
        Self::Of(variable)
    }
}

/// Rules about the regions of a graph: the connected groups of the nodes that are present.
#[derive(Clone, Debug)]
#[must_use]
pub struct Division {
    graph: Graph,
    sizes: Vec<(usize, Size)>,
    one_each: Option<Vec<usize>>,
    exact_borders: bool,
}

impl Division {
    /// Any regions will do.
    pub fn new(graph: Graph) -> Self {
        Self { graph, sizes: Vec::new(), one_each: None, exact_borders: false }
    }

    /// If the node is present, its region has this many nodes: a number or a [`Var`].
    pub fn size(mut self, node: usize, size: impl Into<Size>) -> Self {
        self.sizes.push((node, size.into()));
        self
    }

    /// Every region holds exactly one of these nodes.
    pub fn one_each(self, nodes: impl IntoIterator<Item = usize>) -> Self {
        let mut nodes: Vec<usize> = nodes.into_iter().collect();
        nodes.sort_unstable();
        nodes.dedup();
        Self { one_each: Some(nodes), ..self }
    }

    /// An edge whose literal is false, between two nodes that are present, parts two different regions.
    pub fn exact_borders(self) -> Self {
        Self { exact_borders: true, ..self }
    }

    pub(crate) fn into_parts(self) -> (Graph, GraphRule) {
        let Self { graph, sizes, one_each, exact_borders } = self;
        (graph, GraphRule::Division { sizes: sizes.into(), one_each: one_each.map(Arc::from), exact_borders })
    }
}

/// What is said of a graph. The functions of [`constraint`](crate::constraint) and [`Division`] give the meanings.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum GraphRule {
    Connected,
    Tree,
    Forest,
    Cycle,
    Path(Option<[usize; 2]>),
    Division { sizes: Arc<[(usize, Size)]>, one_each: Option<Arc<[usize]>>, exact_borders: bool },
}

impl GraphRule {
    pub(crate) fn size_variables(&self) -> impl Iterator<Item = Var> + '_ {
        let sizes = match self {
            Self::Division { sizes, .. } => &sizes[..],
            Self::Connected | Self::Tree | Self::Forest | Self::Cycle | Self::Path(_) => &[],
        };
        sizes.iter().filter_map(|&(_, size)| match size {
            Size::Fixed(_) => None,
            Size::Of(variable) => Some(variable),
        })
    }

    pub(crate) fn holds(&self, graph: &Graph, value_of: &dyn Fn(Var) -> Number) -> bool {
        let drawn = Subgraph::new(graph, value_of);
        match self {
            Self::Connected => drawn.is_one_piece(drawn.nodes()),
            Self::Tree => drawn.is_one_piece(drawn.nodes()) && !drawn.has_cycle,
            Self::Forest => !drawn.has_cycle,
            Self::Cycle => drawn.line_ends().is_some_and(|ends| ends.is_empty()),
            Self::Path(wanted) => drawn.line_ends().is_some_and(|ends| match (wanted, &ends[..]) {
                (None, [_, _]) => true,
                (&Some([a, b]), ends) => ends == [a.min(b), a.max(b)],
                (None, _) => false,
            }),
            Self::Division { sizes, one_each, exact_borders } => {
                drawn.has_sizes(sizes, value_of)
                    && one_each.as_ref().is_none_or(|nodes| drawn.has_one_each(nodes))
                    && (!exact_borders || drawn.has_exact_borders(graph, value_of))
            }
        }
    }
}

/// The part of a graph that is present.
struct Subgraph {
    present: Vec<bool>,
    degrees: Vec<usize>,
    /// For each node, one node of its region that stands for them all.
    regions: Vec<usize>,
    has_cycle: bool,
}

impl Subgraph {
    fn new(graph: &Graph, value_of: &dyn Fn(Var) -> Number) -> Self {
        let present: Vec<bool> = graph.nodes.iter().map(|literal| literal.holds(value_of)).collect();
        let mut degrees = vec![0; present.len()];
        let mut joined = UnionFind::new(present.len());
        let mut has_cycle = false;
        for &(a, b, literal) in &graph.edges {
            if present[a] && present[b] && literal.holds(value_of) {
                degrees[a] += 1;
                degrees[b] += 1;
                has_cycle |= !joined.union(a, b);
            }
        }
        Self { present, degrees, regions: joined.into_labeling(), has_cycle }
    }

    fn nodes(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.present.len()).filter(|&node| self.present[node])
    }

    fn is_one_piece(&self, mut nodes: impl Iterator<Item = usize>) -> bool {
        nodes.next().is_none_or(|first| nodes.all(|node| self.regions[node] == self.regions[first]))
    }

    /// If the edges form one line that never branches, its loose ends in rising order.
    fn line_ends(&self) -> Option<Vec<usize>> {
        let on_line = || self.nodes().filter(|&node| self.degrees[node] > 0);
        let is_line =
            on_line().next().is_some() && self.is_one_piece(on_line()) && on_line().all(|node| self.degrees[node] <= 2);
        is_line.then(|| on_line().filter(|&node| self.degrees[node] == 1).collect())
    }

    /// How many of some nodes are present in each region.
    fn tally(&self, nodes: impl Iterator<Item = usize>) -> Vec<Number> {
        let mut counts = vec![0; self.present.len()];
        for node in nodes.filter(|&node| self.present[node]) {
            counts[self.regions[node]] += 1;
        }
        counts
    }

    fn has_sizes(&self, sizes: &[(usize, Size)], value_of: &dyn Fn(Var) -> Number) -> bool {
        let counts = self.tally(self.nodes());
        sizes.iter().filter(|&&(node, _)| self.present[node]).all(|&(node, size)| {
            let wanted = match size {
                Size::Fixed(size) => size,
                Size::Of(variable) => value_of(variable),
            };
            counts[self.regions[node]] == wanted
        })
    }

    fn has_one_each(&self, nodes: &[usize]) -> bool {
        let counts = self.tally(nodes.iter().copied());
        self.nodes().all(|node| counts[self.regions[node]] == 1)
    }

    fn has_exact_borders(&self, graph: &Graph, value_of: &dyn Fn(Var) -> Number) -> bool {
        let inner = graph.edges.iter().filter(|&&(a, b, _)| self.present[a] && self.regions[a] == self.regions[b]);
        inner.into_iter().all(|(_, _, literal)| literal.holds(value_of))
    }
}
