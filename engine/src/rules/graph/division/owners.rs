//! A word for each node that says which anchor's component it is in.
//!
//! Learnt clauses can then speak of ownership, which makes them shorter and more general than clauses about nodes
//! alone. Bit 0 of a word means that the node is absent. Each other bit is a colour, and anchors share a colour only
//! if their reaches neither overlap nor touch, so that 62 colours serve any number of small components.

use super::Layout;
use crate::Model;
use crate::bits::{self, Mask};
use crate::filter::{Cost, Global, Run};
use crate::lists::Lists;
use crate::reason::Past;
use crate::rules::graph::network::{Element, View, forbid, require};
use crate::rules::graph::refutation::Refutation;
use crate::rules::graph::topology;
use crate::store::{Cause, Conflict, Literal, NONE, Removal, Store, Word};
use std::sync::Arc;

const ABSENT: Mask = 1;
/// The colour of all the anchors for which no other is left.
const SHARED: Mask = 1 << 63;

pub struct Anchor {
    pub node: u32,
    pub colour: Mask,
}

pub struct Owners {
    pub layout: Arc<Layout>,
    /// The word of node 0. The others follow.
    first_word: Word,
    /// Those that have a colour of their own, the smallest reach first.
    pub anchors: Vec<Anchor>,
    /// For each of those, the nodes that it may own.
    pub reaches: Lists<u32>,
    /// Whether every anchor that may be present is among them.
    pub is_complete: bool,
}

impl Owners {
    pub fn new(layout: Arc<Layout>, model: &mut Model) -> Self {
        let network = &layout.network;
        let all_reaches = reaches(&layout, &model.domains);
        let mut order: Vec<u32> = (0..all_reaches.len() as u32).collect();
        order.sort_by_key(|&anchor| all_reaches[anchor].len());

        let absence = |node| if network.is_present(node, &model.domains[..]) { 0 } else { ABSENT };
        let mut domains: Vec<Mask> = network.nodes().map(absence).collect();
        // For each node, the colours on it and beside it.
        let mut nearby = vec![0; network.node_count()];
        let mut colours = vec![0; order.len()];
        for &anchor in order.iter().rev() {
            let reach = &all_reaches[anchor];
            let taken = reach.iter().fold(ABSENT, |taken, &node| taken | nearby[node as usize]);
            let colour = bits::lowest(!taken | SHARED);
            for &node in reach {
                domains[node as usize] |= colour;
                nearby[node as usize] |= colour;
                network.arcs(node).iter().for_each(|arc| nearby[arc.to as usize] |= colour);
            }
            colours[anchor as usize] = colour;
        }

        let first_word = model.domains.len() as Word;
        for domain in domains {
            model.impossible |= domain == 0;
            model.word(domain);
        }
        let mut anchors = Vec::with_capacity(order.len());
        let mut reaches = Lists::default();
        for &anchor in order.iter().filter(|&&anchor| colours[anchor as usize] != SHARED) {
            anchors.push(Anchor { node: all_reaches[anchor][0], colour: colours[anchor as usize] });
            reaches.push(all_reaches[anchor].iter().copied());
        }
        let is_complete = anchors.len() == order.len();
        Self { layout, first_word, anchors, reaches, is_complete }
    }

    pub fn words(&self) -> std::ops::Range<Word> {
        self.first_word..self.first_word + self.layout.network.node_count() as Word
    }

    /// The node whose owner a word holds, if it is such a word.
    #[inline(always)]
    pub fn node_of(&self, word: Word) -> Option<u32> {
        self.words().contains(&word).then(|| word - self.first_word)
    }

    /// "The node has one of these colours".
    #[inline(always)]
    pub fn has(&self, node: u32, colours: Mask) -> Literal {
        Literal { word: self.first_word + node, values: colours }
    }

    #[inline(always)]
    pub fn colours(&self, node: u32, view: &impl View) -> Mask {
        view.values(self.first_word + node)
    }
}

/// For each anchor that may be present, the nodes within its size of it, itself first.
fn reaches(layout: &Layout, domains: &[Mask]) -> Lists<u32> {
    let network = &layout.network;
    let anchors = network.nodes().filter(|&node| layout.is_anchor(node) && !network.is_absent(node, domains));
    // For each node, the only anchor that can own it, if that is plain to see.
    let mut claims = vec![NONE; network.node_count()];
    for anchor in anchors.clone().filter(|&anchor| network.is_present(anchor, domains)) {
        for arc in network.arcs(anchor).iter().filter(|arc| network.is_chosen(arc.edge, domains)) {
            claims[arc.to as usize] = anchor;
        }
    }
    anchors.clone().for_each(|anchor| claims[anchor as usize] = anchor);

    let mut reaches = Lists::default();
    let mut reached_by = vec![NONE; network.node_count()];
    let mut queue = Vec::new();
    for anchor in anchors {
        queue.clear();
        queue.push(anchor);
        reached_by[anchor as usize] = anchor;
        let mut layer = 0..1;
        for _ in 1..layout.most(anchor, domains) {
            for place in layer.clone() {
                for &arc in network.arcs(queue[place]) {
                    let is_free = [NONE, anchor].contains(&claims[arc.to as usize]);
                    if reached_by[arc.to as usize] != anchor && is_free && network.is_possible(arc, domains) {
                        reached_by[arc.to as usize] = anchor;
                        queue.push(arc.to);
                    }
                }
            }
            layer = layer.end..queue.len();
            if layer.is_empty() {
                break;
            }
        }
        reaches.push(queue.iter().copied());
    }
    reaches
}

/// What a tag says is violated. The rest of the tag is the node or the edge.
const PRESENCE: u32 = 0;
const SAME_OWNER: u32 = 1;
const BORDER: u32 = 2;
const KINDS: u32 = 4;

/// Ties the owners to the nodes' literals, and to each other along the edges.
pub struct Channel(pub Arc<Owners>);

impl Channel {
    fn tie_presence(&self, node: u32, id: u32, store: &mut Store) -> Result<(), Conflict> {
        let cause = Cause { source: id, tag: node * KINDS + PRESENCE };
        let present = self.0.layout.network.node(node);
        let owned = self.0.has(node, !ABSENT);
        if store.is_true(present) {
            require(store, owned, cause)
        } else if store.is_false(present) {
            forbid(store, owned, cause)
        } else if store.is_true(owned) {
            require(store, present, cause)
        } else if store.is_false(owned) {
            forbid(store, present, cause)
        } else {
            Ok(())
        }
    }

    /// Passes what is known of a node's owner over one of its arcs.
    #[inline(always)]
    fn spread(&self, node: u32, arc: topology::Arc, id: u32, store: &mut Store) -> Result<(), Conflict> {
        let owners = &self.0;
        let network = &owners.layout.network;
        let colours = owners.colours(node, store);
        if colours & ABSENT != 0 {
            return Ok(());
        }
        let cause = |kind| Cause { source: id, tag: arc.edge * KINDS + kind };
        if network.is_chosen(arc.edge, store) {
            return require(store, owners.has(arc.to, colours | ABSENT), cause(SAME_OWNER));
        }
        let other_colours = owners.colours(arc.to, store);
        if other_colours & (colours | ABSENT) == 0 {
            forbid(store, network.edge(arc.edge), cause(SAME_OWNER))
        } else if !owners.layout.has_exact_borders || !bits::is_fixed(colours) || colours == SHARED {
            Ok(())
        } else if network.is_dropped(arc.edge, store) {
            forbid(store, owners.has(arc.to, colours), cause(BORDER))
        } else if other_colours == colours {
            require(store, network.edge(arc.edge), cause(BORDER))
        } else {
            Ok(())
        }
    }

    fn on_owner(&self, node: u32, id: u32, store: &mut Store) -> Result<(), Conflict> {
        self.tie_presence(node, id, store)?;
        if self.0.colours(node, store) & ABSENT != 0 {
            return Ok(());
        }
        self.0.layout.network.arcs(node).iter().try_for_each(|&arc| self.spread(node, arc, id, store))
    }

    fn on_edge(&self, edge: u32, id: u32, store: &mut Store) -> Result<(), Conflict> {
        let [a, b] = self.0.layout.network.ends(edge);
        self.spread(a, topology::Arc { edge, to: b }, id, store)?;
        self.spread(b, topology::Arc { edge, to: a }, id, store)
    }
}

impl Global for Channel {
    fn propagate(&self, run: Run<'_>, store: &mut Store) -> Result<(), Conflict> {
        let network = &self.0.layout.network;
        let mut seen = run.seen.unwrap_or(store.trail.len());
        if run.seen.is_none() {
            network.nodes().try_for_each(|node| self.on_owner(node, run.id, store))?;
        }
        while seen < store.trail.len() {
            let word = store.trail[seen].word;
            seen += 1;
            store.ticks += 1;
            if let Some(node) = self.0.node_of(word) {
                self.on_owner(node, run.id, store)?;
            }
            for element in network.elements_on(word) {
                match element {
                    Element::Node(node) => self.tie_presence(node, run.id, store)?,
                    Element::Edge(edge) => self.on_edge(edge, run.id, store)?,
                }
            }
        }
        Ok(())
    }

    fn explain(&self, word: Word, values: Mask, tag: u32, past: &Past<'_>, reason: &mut Vec<Removal>) {
        let owners = &self.0;
        let network = &owners.layout.network;
        let mut refutation = Refutation::new(word, values, past, reason);
        let subject = tag / KINDS;
        if tag % KINDS == PRESENCE {
            if network.is_present(subject, &refutation) {
                refutation.cite_true(network.node(subject));
                refutation.cite_true(owners.has(subject, ABSENT));
            } else {
                refutation.cite_false(network.node(subject));
                refutation.cite_false(owners.has(subject, ABSENT));
            }
            return;
        }
        let [a, b] = network.ends(subject);
        // Starting from the supposed end asks the least of the other.
        let (near, far) = if owners.node_of(word) == Some(b) { (b, a) } else { (a, b) };
        let colours = owners.colours(near, &refutation);
        refutation.cite_true(owners.has(near, colours));
        if tag % KINDS == SAME_OWNER {
            refutation.cite_true(network.edge(subject));
            refutation.cite_false(owners.has(far, colours | ABSENT));
        } else {
            refutation.cite_false(network.edge(subject));
            refutation.cite_true(owners.has(far, colours));
        }
    }

    fn scratch_len(&self) -> usize {
        0
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }
}
