//! The removals behind the fault that a survey finds.

use super::survey::{Fault, Standing, Survey};
use super::{Link, Node};
use crate::bits::{self, Mask};
use crate::store::{Removal, Word};
use smallvec::SmallVec;

impl<D: Fn(Word) -> Mask> Survey<'_, D> {
    pub fn cite_fault(&mut self, root: Node, reason: &mut Vec<Removal>) {
        let outcome = self.gather(root).and_then(|()| self.grow(true));
        let members = SmallVec::<[Node; 32]>::from_slice(self.members());
        match outcome.expect_err("a survey that knows more finds a fault too") {
            Fault::Parted(member) => self.cite_parting(member, reason),
            Fault::Exhausted(member) => self.cite_exhaustion(member, &members, reason),
            Fault::TooLarge => self.cite_group(&members[..=self.regions.size], reason),
            Fault::Cramped => {
                self.cite_border(&members, reason);
                let is_unreached = |&&member: &&Node| !self.marks[usize::from(member)].is_reached;
                if let Some(&member) =
                    members.iter().find(is_unreached).filter(|_| self.reached.all().len() >= self.regions.size)
                {
                    self.cite_way(member, reason);
                }
            }
            Fault::Lacking(values) => {
                self.cite_border(&members, reason);
                let words = self.reached.all().iter().map(|&node| self.regions.words[usize::from(node)]);
                reason.extend(words.map(|word| Removal { word, values }));
            }
        }
    }

    /// The true links from a node back to the first of its group.
    fn cite_way(&self, mut node: Node, reason: &mut Vec<Removal>) {
        while self.cite_parent(node, reason) {
            node = self.marks[usize::from(node)].parent;
        }
    }

    /// False for the first of a group.
    fn cite_parent(&self, node: Node, reason: &mut Vec<Removal>) -> bool {
        let parent = self.marks[usize::from(node)].parent;
        let link = self.links(node).iter().find(|link| link.to == parent && self.is_true(link));
        reason.extend(link.map(|link| (!link.literal).falsified_by()));
        link.is_some()
    }

    /// That the start of a group is joined up.
    fn cite_group(&self, nodes: &[Node], reason: &mut Vec<Removal>) {
        for &node in nodes {
            self.cite_parent(node, reason);
        }
    }

    fn cite_parting(&self, node: Node, reason: &mut Vec<Removal>) {
        let parts = |link: &&Link| self.marks[usize::from(link.to)].standing == Standing::Member && self.is_false(link);
        if let Some(link) = self.links(node).iter().find(parts) {
            reason.push(link.literal.falsified_by());
            self.cite_way(node, reason);
            self.cite_way(link.to, reason);
        }
    }

    /// That others among the `holders` are fixed to all the values of a node.
    fn cite_exhaustion(&self, node: Node, holders: &[Node], reason: &mut Vec<Removal>) {
        let holder_of =
            |bit: usize| holders.iter().copied().find(|&other| other != node && self.values(other) == 1 << bit);
        for node in bits::ones(self.values(node)).filter_map(holder_of).chain([node]) {
            reason.push(Removal { word: self.regions.words[usize::from(node)], values: !self.values(node) });
            self.cite_way(node, reason);
        }
    }

    /// That the region lies within the nodes that were reached.
    fn cite_border(&mut self, members: &[Node], reason: &mut Vec<Removal>) {
        let is_full = members.len() == self.regions.size;
        let mut needs_size = false;
        // These could be short cuts, which matter if it has run out of steps.
        let mut inner_walls = SmallVec::<[Removal; 16]>::new();
        let mut is_out_of_steps = false;
        for place in 0..self.reached.all().len() {
            for link in self.links(self.reached.all()[place]).iter().take_while(|link| link.is_edge) {
                if self.mark(link.to).is_reached {
                    inner_walls.extend(self.is_false(link).then(|| link.literal.falsified_by()));
                } else if is_full && self.mark(link.to).standing != Standing::Member {
                    needs_size = true;
                } else if self.is_false(link) {
                    reason.push(link.literal.falsified_by());
                } else if self.standing(link.to) == Standing::Free {
                    is_out_of_steps = true;
                } else {
                    needs_size |= self.cite_bar(link.to, members, reason);
                }
            }
        }
        if is_out_of_steps {
            reason.extend(inner_walls);
        }
        if needs_size || is_out_of_steps {
            self.cite_group(members, reason);
        }
    }

    /// That a node cannot join. Returns whether that rests on the number of members.
    fn cite_bar(&self, node: Node, members: &[Node], reason: &mut Vec<Removal>) -> bool {
        let is_first = |&node: &Node| self.marks[usize::from(node)].parent == node;
        let all = self.grouped.all();
        let place = all.iter().position(|&other| other == node).unwrap_or(0);
        let start = all[..=place].iter().rposition(is_first).unwrap_or(0);
        let end = all[place + 1..].iter().position(is_first).map_or(all.len(), |later| place + 1 + later);
        let group = &all[start..end];
        self.cite_way(node, reason);
        if let Some(&parted) = group.iter().find(|&&other| self.marks[usize::from(other)].is_parted) {
            self.cite_parting(parted, reason);
        } else if let Some(other) = self.exhausted_among(group, self.placed) {
            self.cite_exhaustion(other, members, reason);
        } else if let Some(member) = self.exhausted_among(members, self.placed_in(group)) {
            self.cite_exhaustion(member, group, reason);
        } else {
            self.cite_group(&group[..=self.regions.size - members.len()], reason);
            return true;
        }
        false
    }
}
