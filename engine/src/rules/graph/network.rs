//! A graph as propagators see it, with a literal for each node and each edge.

use super::topology::{Arc, Topology};
use crate::bits::Mask;
use crate::lists::Lists;
use crate::store::{Cause, Conflict, Literal, Store, Word};

/// Domains to read literals in: those of the present, or of a past that is being explained.
pub trait View {
    fn values(&self, word: Word) -> Mask;

    /// Whether the word's values are supposed rather than known.
    fn supposes(&self, _word: Word) -> bool {
        false
    }

    #[inline(always)]
    fn is_true(&self, literal: Literal) -> bool {
        self.values(literal.word) & !literal.values == 0
    }

    #[inline(always)]
    fn is_false(&self, literal: Literal) -> bool {
        self.values(literal.word) & literal.values == 0
    }
}

impl View for Store {
    #[inline(always)]
    fn values(&self, word: Word) -> Mask {
        self.domain(word)
    }
}

impl View for [Mask] {
    #[inline(always)]
    fn values(&self, word: Word) -> Mask {
        self[word as usize]
    }
}

pub fn require(store: &mut Store, literal: Literal, cause: Cause) -> Result<(), Conflict> {
    store.keep(literal.word, literal.values, cause)
}

pub fn forbid(store: &mut Store, literal: Literal, cause: Cause) -> Result<(), Conflict> {
    store.keep(literal.word, !literal.values, cause)
}

/// A node or an edge.
#[derive(Clone, Copy)]
pub enum Element {
    Node(u32),
    Edge(u32),
}

pub struct Network {
    pub topology: Topology,
    nodes: Vec<Literal>,
    edges: Vec<Literal>,
    /// Whether every edge's literal is true from the start, which saves reading them.
    pub has_fixed_edges: bool,
    /// For each word, the elements whose open literal is on it. Edges are numbered after the nodes.
    elements: Lists<u32>,
}

impl Network {
    pub fn new(topology: Topology, nodes: Vec<Literal>, edges: Vec<Literal>, domains: &[Mask]) -> Self {
        let has_fixed_edges = edges.iter().all(|&edge| domains.is_true(edge));
        let watched_edges = if has_fixed_edges { &[] } else { &edges[..] };
        let literals = nodes.iter().chain(watched_edges).zip(0..);
        let open = literals.filter(|(literal, _)| literal.is_undecided(domains));
        let elements = Lists::grouped(domains.len(), open.map(|(literal, element)| (literal.word, element)));
        Self { topology, nodes, edges, has_fixed_edges, elements }
    }

    /// The words of the literals that were open when the rule was posted.
    pub fn scope(&self) -> impl Iterator<Item = Word> {
        self.elements.iter().zip(0..).filter(|(elements, _)| !elements.is_empty()).map(|(_, word)| word)
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn nodes(&self) -> std::ops::Range<u32> {
        0..self.nodes.len() as u32
    }

    #[inline(always)]
    pub fn node(&self, node: u32) -> Literal {
        self.nodes[node as usize]
    }

    #[inline(always)]
    pub fn edge(&self, edge: u32) -> Literal {
        self.edges[edge as usize]
    }

    #[inline(always)]
    pub fn ends(&self, edge: u32) -> [u32; 2] {
        self.topology.ends[edge as usize]
    }

    #[inline(always)]
    pub fn arcs(&self, node: u32) -> &[Arc] {
        &self.topology.arcs[node]
    }

    #[inline(always)]
    pub fn is_present(&self, node: u32, view: &(impl View + ?Sized)) -> bool {
        view.is_true(self.node(node))
    }

    #[inline(always)]
    pub fn is_absent(&self, node: u32, view: &(impl View + ?Sized)) -> bool {
        view.is_false(self.node(node))
    }

    /// Whether an edge's own literal is true, whatever its ends are.
    #[inline(always)]
    pub fn is_chosen(&self, edge: u32, view: &(impl View + ?Sized)) -> bool {
        self.has_fixed_edges || view.is_true(self.edge(edge))
    }

    /// Whether an edge's own literal is false.
    #[inline(always)]
    pub fn is_dropped(&self, edge: u32, view: &(impl View + ?Sized)) -> bool {
        !self.has_fixed_edges && view.is_false(self.edge(edge))
    }

    /// Whether an arc surely leads to a present node.
    #[inline(always)]
    pub fn is_sure(&self, arc: Arc, view: &(impl View + ?Sized)) -> bool {
        self.is_present(arc.to, view) && self.is_chosen(arc.edge, view)
    }

    /// Whether an arc may yet lead to a present node.
    #[inline(always)]
    pub fn is_possible(&self, arc: Arc, view: &(impl View + ?Sized)) -> bool {
        !self.is_absent(arc.to, view) && !self.is_dropped(arc.edge, view)
    }

    /// The elements whose literal is on a word.
    #[inline(always)]
    pub fn elements_on(&self, word: Word) -> impl Iterator<Item = Element> {
        let elements = if (word as usize) < self.elements.len() { &self.elements[word] } else { &[] };
        elements.iter().map(|&element| match element.checked_sub(self.nodes.len() as u32) {
            None => Element::Node(element),
            Some(edge) => Element::Edge(edge),
        })
    }
}

/// The arcs that lead out of a component, as far as forcing cares.
#[derive(Clone, Copy)]
pub enum Exits {
    None,
    One(Arc),
    /// Several arcs, which all lead to this node.
    OneNode(u32),
    Many,
}

impl Exits {
    #[must_use]
    pub fn and(self, arc: Arc) -> Self {
        match self {
            Self::None => Self::One(arc),
            Self::One(Arc { to, .. }) | Self::OneNode(to) if to == arc.to => Self::OneNode(to),
            Self::One(_) | Self::OneNode(_) | Self::Many => Self::Many,
        }
    }

    /// Requires what all of the exits have in common, for a component that must grow.
    pub fn take(self, network: &Network, store: &mut Store, cause: Cause) -> Result<(), Conflict> {
        match self {
            Self::None => Err(store.fail(cause)),
            Self::One(arc) => {
                require(store, network.node(arc.to), cause)?;
                require(store, network.edge(arc.edge), cause)
            }
            Self::OneNode(node) => require(store, network.node(node), cause),
            Self::Many => Ok(()),
        }
    }
}
