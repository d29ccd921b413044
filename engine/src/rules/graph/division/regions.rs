//! The nodes that an anchor owns are connected to it, and as many as its size says.

use super::owners::Owners;
use super::region::{Region, Violation};
use crate::advice::Advice;
use crate::bits::{self, Mask};
use crate::filter::{Cost, Global, Run};
use crate::lists::Lists;
use crate::reason::Past;
use crate::rules::graph::distance::{NodeSet, mark_within};
use crate::rules::graph::forest::Forest;
use crate::rules::graph::network::{Element, View, forbid, require};
use crate::rules::graph::refutation::Refutation;
use crate::store::{Cause, Conflict, NONE, Removal, Store, Word};
use std::sync::Arc;

/// One propagator for all anchors, which reads the trail once and looks again only at the regions that it touches.
pub struct Regions {
    owners: Arc<Owners>,
    /// For each node, the anchors that may own it.
    claimants: Lists<u32>,
    /// For each word that the owners came after, the anchors whose size is on it.
    sized: Lists<u32>,
    /// Where each anchor's nodes start in [`Scratch::members`].
    starts: Vec<u32>,
    /// From here on, the slots say for each anchor how many of its members it may still own.
    first_slot: u32,
}

struct Scratch<'a> {
    /// A bit for each anchor that must be looked at.
    dirty: &'a mut [u32],
    /// Each anchor's reach, with the nodes that it has lost moved to the back.
    members: &'a mut [u32],
    /// Zero between uses.
    marks: &'a mut [u32],
    stacks: &'a mut [u32],
    forest: &'a mut [u32],
}

impl Scratch<'_> {
    fn mark_dirty(&mut self, anchor: u32) {
        self.dirty[anchor as usize / 32] |= 1 << (anchor % 32);
    }

    fn take_dirty(&mut self) -> Option<u32> {
        let index = self.dirty.iter().position(|&bits| bits != 0)?;
        let bit = self.dirty[index].trailing_zeros();
        self.dirty[index] &= !(1 << bit);
        Some(32 * index as u32 + bit)
    }
}

impl Regions {
    pub fn new(owners: Arc<Owners>, slots: &mut Vec<u32>) -> Self {
        let layout = &owners.layout;
        let reaches = owners.reaches.iter().zip(0u32..);
        let claims = reaches.flat_map(|(reach, anchor)| reach.iter().map(move |&node| (node, anchor)));
        let claimants = Lists::grouped(layout.network.node_count(), claims);
        let anchors = owners.anchors.iter().zip(0u32..);
        let sizes = anchors.flat_map(|(anchor, index)| layout.size_words(anchor.node).map(move |word| (word, index)));
        let sized = Lists::grouped(owners.words().start as usize, sizes);
        let mut starts = vec![0];
        owners.reaches.iter().for_each(|reach| starts.push(starts[starts.len() - 1] + reach.len() as u32));
        let first_slot = slots.len() as u32;
        slots.extend(owners.reaches.iter().map(|reach| reach.len() as u32));
        Self { owners, claimants, sized, starts, first_slot }
    }

    fn split<'a>(&self, scratch: &'a mut [u32]) -> Scratch<'a> {
        let nodes = self.claimants.len();
        let (dirty, scratch) = scratch.split_at_mut(self.owners.anchors.len().div_ceil(32));
        let (members, scratch) = scratch.split_at_mut(self.owners.reaches.total_len());
        let (marks, scratch) = scratch.split_at_mut(nodes);
        let (stacks, forest) = scratch.split_at_mut(2 * nodes);
        Scratch { dirty, members, marks, stacks, forest }
    }

    /// Marks the anchors that the trail touches from `seen` on.
    fn read_trail(&self, seen: usize, id: u32, scratch: &mut Scratch<'_>, store: &Store) {
        let owners = &self.owners;
        let network = &owners.layout.network;
        for entry in &store.trail[seen..] {
            if let Some(node) = owners.node_of(entry.word) {
                let gained = bits::if_fixed(store.domain(entry.word));
                // A region is not changed by losing what it found that it could not reach.
                let is_pruning = entry.cause.source == id && bits::is_fixed(entry.values);
                let lost = if is_pruning && self.is_pruning(entry.cause.tag, entry.values) { 0 } else { entry.values };
                self.touch(node, lost | gained, scratch);
            } else if (entry.word as usize) < self.sized.len() {
                self.sized[entry.word].iter().for_each(|&anchor| scratch.mark_dirty(anchor));
                if network.has_fixed_edges {
                    continue;
                }
                for element in network.elements_on(entry.word) {
                    match element {
                        Element::Edge(edge) if network.is_dropped(edge, store) => {
                            let [a, b] = network.ends(edge);
                            self.touch(a, owners.colours(a, store) & owners.colours(b, store), scratch);
                        }
                        Element::Edge(_) | Element::Node(_) => {}
                    }
                }
            }
        }
    }

    fn is_pruning(&self, tag: u32, values: Mask) -> bool {
        let (_, anchor, _) = self.decode(tag);
        self.owners.anchors[anchor as usize].colour == values
    }

    #[inline(always)]
    fn touch(&self, node: u32, colours: Mask, scratch: &mut Scratch<'_>) {
        for &anchor in &self.claimants[node] {
            if self.owners.anchors[anchor as usize].colour & colours != 0 {
                scratch.mark_dirty(anchor);
            }
        }
    }

    /// A tag names a violation, a node that shows it, and the anchor by its colour's bit.
    fn encode(violation: Violation, region: &Region<'_>, witness: u32) -> u32 {
        witness << 8 | region.colour.trailing_zeros() << 2 | violation as u32
    }

    fn decode(&self, tag: u32) -> (Violation, u32, u32) {
        let violation = [Violation::TooLarge, Violation::TooSmall, Violation::TooFar][tag as usize & 3];
        let colour = 1 << (tag >> 2 & 63);
        let witness = tag >> 8;
        let mut claimants = self.claimants[witness].iter().copied();
        let anchor = claimants.find(|&anchor| self.owners.anchors[anchor as usize].colour == colour);
        (violation, anchor.expect("a witness lies in its anchor's reach"), witness)
    }

    fn examine(&self, anchor: u32, id: u32, scratch: &mut Scratch<'_>, store: &mut Store) -> Result<(), Conflict> {
        let region = Region::new(&self.owners, anchor);
        let slot = self.first_slot + anchor;
        let members = &mut scratch.members[self.starts[anchor as usize] as usize..][..store.slot(slot) as usize];
        store.ticks += 2 + 2 * members.len() as u64;
        let (possible, owned) = sweep(&region, members, store);
        if possible < members.len() {
            store.set_slot(slot, possible as u32);
        }
        let members = &members[..possible];
        let mut step = Step { region, id, members, store };
        if step.store.is_false(region.has(region.anchor)) {
            return step.prune(|_| false);
        }
        let is_rooted = step.store.is_true(region.has(region.anchor));
        if let Some(&node) = members.iter().find(|&&node| !is_rooted && step.store.is_true(region.has(node))) {
            return require(step.store, region.has(region.anchor), step.cause(Violation::TooFar, node));
        }
        let owned = owned.max(1);
        step.limit_size(owned, Violation::TooLarge)?;
        let Some(spare) = region.most(step.store).checked_sub(owned) else { return Ok(()) };
        if (spare + owned) < possible as u32 {
            mark_within(&region, region.anchor, spare, scratch.marks, scratch.stacks, step.store);
            let pruned = step.prune(|node| scratch.marks[node as usize] == 1);
            members.iter().for_each(|&node| scratch.marks[node as usize] = 0);
            pruned?;
        }
        let mut forest = Forest::new(scratch.forest);
        forest.walk(&region.network.topology, region.anchor, NONE, |arc| region.may_take(arc, step.store));
        step.prune(|node| forest.contains(node))?;
        step.limit_size(forest.len() as u32, Violation::TooSmall)?;
        if is_rooted { step.force_cuts(&mut forest) } else { Ok(()) }
    }
}

/// Moves the members that the region has lost to the back. Returns how many are left, and how many of those it owns.
fn sweep(region: &Region<'_>, members: &mut [u32], store: &Store) -> (usize, u32) {
    let mut possible = members.len();
    let mut owned = 0;
    for place in (0..members.len()).rev() {
        let literal = region.has(members[place]);
        owned += u32::from(store.is_true(literal));
        if store.is_false(literal) {
            possible -= 1;
            members.swap(place, possible);
        }
    }
    (possible, owned)
}

/// One look at one region.
struct Step<'a> {
    region: Region<'a>,
    id: u32,
    members: &'a [u32],
    store: &'a mut Store,
}

impl Step<'_> {
    fn cause(&self, violation: Violation, witness: u32) -> Cause {
        Cause { source: self.id, tag: Regions::encode(violation, &self.region, witness) }
    }

    /// Takes from the region the members that it cannot reach.
    fn prune(&mut self, is_reached: impl Fn(u32) -> bool) -> Result<(), Conflict> {
        for &node in self.members.iter().filter(|&&node| !is_reached(node)) {
            let cause = self.cause(Violation::TooFar, node);
            forbid(self.store, self.region.has(node), cause)?;
        }
        Ok(())
    }

    /// The region has at least `count` nodes, or at most, if its anchor is present. Its size must agree.
    fn limit_size(&mut self, count: u32, violation: Violation) -> Result<(), Conflict> {
        let Some(size) = self.region.size else { return Ok(()) };
        let rooted = self.region.has(self.region.anchor);
        let cause = self.cause(violation, self.region.anchor);
        let is_minimum = violation == Violation::TooLarge;
        if !self.store.is_true(rooted) {
            let is_broken = if is_minimum { size.most(self.store) < count } else { size.least(self.store) > count };
            if is_broken { forbid(self.store, rooted, cause) } else { Ok(()) }
        } else if is_minimum {
            size.keep_at_least(count, self.store, cause)
        } else {
            size.keep_at_most(count, self.store, cause)
        }
    }

    /// Takes each node and edge without which the anchor would lose a node that it owns, or the room that it needs.
    fn force_cuts(&mut self, forest: &mut Forest<'_>) -> Result<(), Conflict> {
        let region = &self.region;
        let network = region.network;
        let slack = (forest.len() as u32).saturating_sub(region.least(self.store));
        let too_small = self.cause(Violation::TooSmall, region.anchor);
        // Each node's note becomes an owned node of its subtree, or `NONE`.
        for place in 0..forest.len() {
            let node = forest.node(place);
            if slack == 0 {
                require(self.store, region.has(node), too_small)?;
            }
            forest.note[node as usize] = if self.store.is_true(region.has(node)) { node } else { NONE };
        }
        for place in (1..forest.len()).rev() {
            let node = forest.node(place);
            let edge = forest.parent_edge[node as usize];
            let parent = network.topology.other_end(edge, node);
            let witness = forest.note[node as usize];
            if witness != NONE {
                forest.note[parent as usize] = witness;
            }
            if !forest.hangs_on(node, parent) {
                continue;
            }
            let cut_off = forest.subtree_size(node);
            let cause = if witness == NONE { too_small } else { self.cause(Violation::TooFar, witness) };
            if witness != NONE || cut_off >= slack {
                require(self.store, region.has(parent), cause)?;
            }
            if forest.hangs_on_bridge(node) && (witness != NONE || cut_off > slack) {
                require(self.store, region.has(node), cause)?;
                require(self.store, network.edge(edge), cause)?;
            }
        }
        Ok(())
    }
}

impl Global for Regions {
    fn propagate(&self, run: Run<'_>, store: &mut Store) -> Result<(), Conflict> {
        let mut scratch = self.split(run.scratch);
        if let Some(seen) = run.seen {
            self.read_trail(seen, run.id, &mut scratch, store);
        } else {
            let nodes = self.owners.reaches.iter().flatten();
            scratch.members.iter_mut().zip(nodes).for_each(|(member, &node)| *member = node);
            (0..self.owners.anchors.len() as u32).for_each(|anchor| scratch.mark_dirty(anchor));
        }
        let seen = store.trail.len();
        // Cheaper rules go first after any change. The change wakes this rule again, for the anchors still marked.
        while store.trail.len() == seen
            && let Some(anchor) = scratch.take_dirty()
        {
            if let Err(conflict) = self.examine(anchor, run.id, &mut scratch, store) {
                scratch.dirty.fill(0);
                return Err(conflict);
            }
        }
        self.read_trail(seen, run.id, &mut scratch, store);
        Ok(())
    }

    fn explain(&self, word: Word, values: Mask, tag: u32, past: &Past<'_>, reason: &mut Vec<Removal>) {
        let (violation, anchor, witness) = self.decode(tag);
        Region::new(&self.owners, anchor).cite(violation, witness, &mut Refutation::new(word, values, past, reason));
    }

    fn scratch_len(&self) -> usize {
        let for_nodes = (3 + Forest::ARRAYS) * self.claimants.len();
        self.owners.anchors.len().div_ceil(32) + self.owners.reaches.total_len() + for_nodes
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn advice(&self) -> Advice {
        Advice::PREFER_LEARNING
    }
}
