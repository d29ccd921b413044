//! One anchor's region, and the reasons why it cannot be as supposed.

use super::owners::Owners;
use super::size::Size;
use crate::bits::Mask;
use crate::rules::graph::distance::{NodeSet, cite_too_far};
use crate::rules::graph::network::{Network, View};
use crate::rules::graph::refutation::{Enclosure, Refutation};
use crate::store::{Literal, Word};

#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(clippy::enum_variant_names, reason = "the names read best whole")]
pub enum Violation {
    /// It owns more nodes than its size allows.
    TooLarge,
    /// It is fenced in with fewer nodes than its size asks for.
    TooSmall,
    /// It owns a node that it cannot reach within its size.
    TooFar,
}

#[derive(Clone, Copy)]
pub struct Region<'a> {
    pub network: &'a Network,
    pub anchor: u32,
    pub colour: Mask,
    pub size: Option<&'a Size>,
    /// The owner of node 0.
    first_word: Word,
    reach: &'a [u32],
}

impl NodeSet for Region<'_> {
    fn network(&self) -> &Network {
        self.network
    }

    /// It means that only for the nodes of the reach and beside it. Further off, the colour may be another anchor's.
    #[inline(always)]
    fn has(&self, node: u32) -> Literal {
        Literal { word: self.first_word + node, values: self.colour }
    }

    fn candidates(&self) -> impl Iterator<Item = u32> {
        self.reach.iter().copied()
    }
}

impl<'a> Region<'a> {
    pub fn new(owners: &'a Owners, index: u32) -> Self {
        let anchor = &owners.anchors[index as usize];
        Self {
            network: &owners.layout.network,
            anchor: anchor.node,
            colour: anchor.colour,
            size: owners.layout.size(anchor.node),
            first_word: owners.words().start,
            reach: &owners.reaches[index],
        }
    }

    pub fn least(&self, view: &impl View) -> u32 {
        self.size.map_or(0, |size| size.least(view))
    }

    pub fn most(&self, view: &impl View) -> u32 {
        self.size.map_or(self.network.node_count() as u32, |size| size.most(view))
    }

    pub fn cite(&self, violation: Violation, witness: u32, refutation: &mut Refutation<'_>) {
        match violation {
            Violation::TooLarge => self.cite_too_large(refutation),
            Violation::TooSmall => self.cite_too_small(refutation),
            Violation::TooFar => self.cite_out_of_reach(witness, refutation),
        }
    }

    fn cite_most(&self, most: u32, refutation: &mut Refutation<'_>) {
        self.size.into_iter().for_each(|size| size.cite_at_most(most, refutation));
    }

    fn cite_too_large(&self, refutation: &mut Refutation<'_>) {
        let most = self.most(refutation);
        for &node in &self.members(refutation)[..=most as usize] {
            refutation.cite_true(self.has(node));
        }
        self.cite_most(most, refutation);
    }

    fn cite_too_small(&self, refutation: &mut Refutation<'_>) {
        let enclosure = Enclosure::around(self.anchor, self.network, |arc| self.may_take(arc, refutation));
        for arc in enclosure.fence {
            refutation.cite_blocked(self.network.edge(arc.edge), self.has(arc.to));
        }
        refutation.cite_true(self.has(self.anchor));
        self.size.into_iter().for_each(|size| size.cite_above(enclosure.nodes.len() as u32, refutation));
    }

    fn cite_out_of_reach(&self, witness: u32, refutation: &mut Refutation<'_>) {
        if refutation.is_false(self.has(self.anchor)) {
            refutation.cite_true(self.has(witness));
            refutation.cite_false(self.has(self.anchor));
        } else {
            let most = self.most(refutation);
            self.cite_most(most, refutation);
            cite_too_far(self, witness, &[self.anchor], most, refutation);
        }
    }
}
